"""The names that can be picked at each place of a definition, so that nobody need type one."""

from collections.abc import Iterator
from typing import Any

from tableside.kit.builder import KeyPath

from ..design.definition import (
    FILLED,
    LISTS,
    NUMERIC,
    PARTY,
    Change,
    Definition,
    Move,
    Question,
    key_of,
)
from ..design.names import SIDE_PICKED, Names, question_in

_ANSWERED_BY_A_NUMBER = ("field", "number", "yes-no", "choice")
_ROLLED = (*NUMERIC, "die")


def names_for(definition: Definition, path: KeyPath) -> Iterator[str]:
    names, move, holder = Names(definition), move_at(definition, path), _at(definition, path[:-1])
    people = [one.name for one in move.questions if one.kind in SIDE_PICKED]
    match path[-1]:
        case "wins" | "loses":
            side = "opposition" if path[-1] == "wins" else "character"
            yield from (clock.name for clock in definition.clocks)
            yield from (field.name for field in names.fields[side] if field.kind in FILLED)
        case "what":
            yield from _changeable(names, move, holder)
        case "on" if not (names.clock(holder.what) or question_in(move, holder.what)):
            # A clock is nobody's, and a question has already said whose stat it picked.
            yield from (PARTY, *people)
        case "of":
            yield from people
        case "among":
            yield from _stats(names, move, holder)
        case "needs":
            yield from (one.name for one in names.fields[move.by] if one.kind in LISTS)
        case "follow":
            others = (one for one in definition.moves if one is not move)
            yield from (one.name for one in others if one.by in (move.by, "gm"))
        case "tally":
            yield from (one.name for one in move.tallies)
        case "after":
            yield from (one.name for one in move.bands)
        case "by" if "bands" in path:
            yield from ("Result", *(one.name for one in move.tallies))
            yield from _numbers(names, move, secrets=True)
        case "dice" | "against" | "success" | "face" | "by":
            yield from _numbers(names, move, secrets=path[-1] in ("against", "by"))


def move_at(definition: Definition, path: KeyPath) -> Move:
    """Returns the move that a place is within. Any other place acts as a character's move does."""
    match path:
        case ("moves", int(at), *_):
            return definition.moves[at]
    return Move("")


def _at(definition: Definition, path: KeyPath) -> Any:
    here: Any = definition
    for step in path:
        here = here[step] if isinstance(step, int) else getattr(here, step)
    return here


def _changeable(names: Names, move: Move, change: Change) -> Iterator[str]:
    side = "character" if key_of(change.on) == PARTY else names.side_of(move, change.on)
    is_line = change.do in ("add", "remove")
    kinds = LISTS if is_line else _ROLLED
    yield from (field.name for field in names.fields.get(side, ()) if field.kind in kinds)
    if not is_line and not change.on:
        yield from (clock.name for clock in names.definition.clocks)
        yield from (one.name for one in move.questions if one.kind in ("field", "clock"))


def _stats(names: Names, move: Move, question: Question) -> Iterator[str]:
    side = names.side_of(move, question.of)
    sections = names.definition.sections(side)
    yield from (one.name for one in sections if names.among(side, (one.name,)))
    for field in names.fields.get(side, ()):
        if field.kind in (*_ROLLED, "ratings") and not field.secret:
            yield field.name


def _numbers(names: Names, move: Move, *, secrets: bool = False) -> Iterator[str]:
    yield from (one.name for one in move.questions if one.kind in _ANSWERED_BY_A_NUMBER)
    if names.definition.help:
        yield "Help"
    owners: list[tuple[str, str]] = [("", move.by)]
    owners += [(f"{o.name}.", SIDE_PICKED[o.kind]) for o in move.questions if o.kind in SIDE_PICKED]
    for prefix, side in owners:
        rolled = (one for one in names.fields[side] if one.kind in _ROLLED)
        yield from (prefix + one.name for one in rolled if secrets or not one.secret)
