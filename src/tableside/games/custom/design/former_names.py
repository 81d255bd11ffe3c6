"""Rewrites each use of a field's or a clock's former name, so that it reads as the sheet does."""

from functools import partial
from typing import Any

from msgspec import structs

from .definition import PARTY, Change, Definition, Move, Piece, Question, key_of
from .formulas import with_names
from .names import Names, owner_and_field, question_in

_FORMULAS = ("by", "dice", "success", "if_no_dice", "against", "face", "keep")


def by_present_names(definition: Definition) -> Definition:
    """Rewrites each use of a former name as the present one.

    Each use is looked up on its own sheet, so two sheets may have had the same name.
    """
    names, no_move = Names(definition), Move("")
    return structs.replace(
        definition,
        wins=_present(names, no_move, "opposition", definition.wins),
        loses=_present(names, no_move, "character", definition.loses),
        help=_rewritten(names, no_move, "help", definition.help),
        moves=tuple(_rewritten(names, move, "moves", move) for move in definition.moves),
    )


def _rewritten(names: Names, move: Move, key: str, value: Any) -> Any:
    """Returns the value of one key within a move, or within the rule for help."""
    if isinstance(value, tuple):
        return tuple(_rewritten(names, move, key, one) for one in value)
    if isinstance(value, str) and key in _FORMULAS:
        return with_names(value, partial(_in_formula, names, move))
    if not isinstance(value, Piece):
        return value
    keys = {key: _rewritten(names, move, key, one) for key, one in structs.asdict(value).items()}
    match value:
        case Change(on=on, what=what) if on or not question_in(move, what):
            side = "character" if key_of(on) == PARTY else names.side_of(move, on)
            keys["what"] = _present(names, move, side, what)
        case Question(of=of, among=among):
            side = names.side_of(move, of)
            keys["among"] = tuple(_present(names, move, side, one, clocks=False) for one in among)
        case Move(needs=needs):
            keys["needs"] = _present(names, move, move.by, needs)
    return type(value)(**keys)


def _in_formula(names: Names, move: Move, name: str) -> str:
    if question_in(move, name) or any(key_of(one.name) == key_of(name) for one in move.tallies):
        return name
    who, field = owner_and_field(move, name)
    present = _present(names, move, names.side_of(move, who), field)
    return f"{who}.{present}" if who else present


def _present(names: Names, move: Move, side: str, name: str, *, clocks: bool = True) -> str:
    """Leaves a name as it is if the present one would be taken for a question of the move."""
    field = names.field(side, name) if side else None
    clock = names.clock(name) if clocks else None
    found = [one.name for one in (field, clock) if one and one.name]
    if not found or key_of(name) in map(key_of, found) or question_in(move, found[0]):
        return name
    return found[0]
