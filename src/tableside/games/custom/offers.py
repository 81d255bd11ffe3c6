"""The moves that are on offer outside a step."""

from collections.abc import Iterator

from tableside.kit import GM, Offer, Sight

from .moves import is_open
from .records import Person, names_at
from .results import move_offer


def person_offers(person: Person, sight: Sight) -> Iterator[Offer]:
    """Yields a person's moves.

    Someone who is hidden makes no moves, since a move is told to everyone.
    """
    if not person.benched and not person.hidden:
        yield from _listed_offers(person.side, person.id, sight)


def gm_offers(sight: Sight) -> Iterator[Offer]:
    yield from _listed_offers("gm", GM, sight)


def _listed_offers(side: str, actor: str, sight: Sight) -> Iterator[Offer]:
    """Yields the moves that one side can make now.

    Even the GM makes the players' copy of a move, since everyone sees the steps that hold it.
    """
    for move in names_at(sight.public()).definition.moves:
        if move.by == side and not move.only_follows and is_open(move, actor, sight):
            yield move_offer(move, actor, {}, about="" if actor == GM else actor)
