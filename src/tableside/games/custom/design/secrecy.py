"""Makes the players' copy of a definition, which has nothing that the GM alone may know."""

from collections.abc import Sequence
from itertools import count
from typing import Any, TypeVar

from msgspec import structs

from .definition import (
    PARTY,
    Change,
    Definition,
    Field,
    Formula,
    Move,
    Piece,
    Section,
    SharedClock,
    key_of,
)
from .formulas import names_in
from .names import Names, owner_and_field, question_in

P = TypeVar("P", bound=Piece)

HELPING = Move("Help")
"""Stands for a move in whatever is asked about the cost of help."""

_STAND_IN = "A secret number"


def for_players(names: Names) -> Definition:
    """Leaves out secret clocks, the fields that no player sees, and each effect that names one.

    A roll against one of them is against a stand-in, so the copy is still a playable definition.
    """
    whole = names.definition
    stand_in = SharedClock(_unused_name(names), secret=True)
    moves = [_without_secrets(move, move, names) for move in whole.moves]
    # A clock's first name may date from when it was secret.
    clocks = [structs.replace(one, was="") for one in whole.clocks if not one.secret]
    for place, move in enumerate(moves):
        if _names_a_secret(move.against, move, names):
            moves[place] = structs.replace(move, against=f"[{stand_in.name}]")
            clocks = [*dict.fromkeys((*clocks, stand_in))]
    return structs.replace(
        whole,
        wins=_if_public(whole.wins, names),
        loses=_if_public(whole.loses, names),
        help=whole.help and _without_secrets(whole.help, HELPING, names),
        character=_sections("character", names),
        opposition=_sections("opposition", names),
        clocks=tuple(clocks),
        moves=tuple(moves),
    )


def with_secrets(known: Sequence[Change], whole: Piece | None, *path: str) -> Sequence[Change]:
    """Returns some effects of the players' copy of a move, with their secret ones put back.

    `path` leads to them in the `whole` move by keys and names, as in `("bands", "Hit", "effects")`.
    """
    here: Any = whole
    for step in path:
        if isinstance(here, tuple):
            here = next((one for one in here if key_of(one.name) == key_of(step)), None)
        else:
            here = getattr(here, step, None)
    return here or known


def _without_secrets(piece: P, move: Move, names: Names) -> P:
    def kept(value: Any) -> Any:
        if isinstance(value, tuple):
            shown = (v for v in value if not (isinstance(v, Change) and _is_secret(v, move, names)))
            return tuple(map(kept, shown))
        return _without_secrets(value, move, names) if isinstance(value, Piece) else value

    return type(piece)(*map(kept, structs.astuple(piece)))


def _is_secret(change: Change, move: Move, names: Names) -> bool:
    if _names_a_secret(change.by, move, names):
        return True
    if not change.on and question_in(move, change.what):
        return False
    side = "character" if key_of(change.on) == PARTY else names.side_of(move, change.on)
    return _is_hidden(side, change.what, names)


def _names_a_secret(formula: Formula, move: Move, names: Names) -> bool:
    named = (owner_and_field(move, n) for n in names_in(formula) if not question_in(move, n))
    return any(_is_hidden(names.side_of(move, who), name, names) for who, name in named)


def _is_hidden(side: str, name: str, names: Names) -> bool:
    field, clock = names.field(side, name) if side else None, names.clock(name)
    return _is_the_gms(field, side) if field else bool(clock and clock.secret)


def _is_the_gms(field: Field, side: str) -> bool:
    return field.secret == "gm" or bool(field.secret and side == "opposition")


def _if_public(name: str, names: Names) -> str:
    return "" if any(_is_hidden(side, name, names) for side in names.fields) else name


def _sections(side: str, names: Names) -> tuple[Section, ...]:
    """Returns a sheet's sections without the GM's fields.

    A section that has only secrets goes with them, unless a question names it.
    """
    questions = (one for move in names.definition.moves for one in move.questions)
    asked = {key_of(name) for question in questions for name in question.among}
    sections = []
    for section in names.definition.sections(side):
        fields = tuple(one for one in section.fields if not _is_the_gms(one, side))
        if fields or not section.fields or key_of(section.name) in asked:
            sections.append(structs.replace(section, fields=fields))
    return tuple(sections)


def _unused_name(names: Names) -> str:
    def is_used(name: str) -> bool:
        return bool(names.clock(name)) or any(names.field(side, name) for side in names.fields)

    candidates = (_STAND_IN if n == 1 else f"{_STAND_IN} {n}" for n in count(1))
    return next(name for name in candidates if not is_used(name))
