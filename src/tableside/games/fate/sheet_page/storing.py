"""How the parts of the sheet store a change that can alter the refresh."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import structs

from tableside.kit import Play
from tableside.kit.sheets import Spot, is_being_made

from ..rules import ruleset_of
from ..sheet import Sheet

V = TypeVar("V")


def sheet_spot(sheet: Sheet, key: str, value: V, changed: Callable[[V], Sheet]) -> Spot[V]:
    """Makes a spot from a function that returns the sheet with a new value in it."""
    return Spot(key, value, lambda play, new: _store(play, sheet, changed(new)))


def _store(play: Play, old: Sheet, new: Sheet) -> None:
    """Stores a changed sheet.

    While a character is being made, their Fate points follow their refresh.
    """
    if is_being_made(old, play):
        ruleset = ruleset_of(play)
        gained = new.refresh_in(ruleset) - old.refresh_in(ruleset)
        new = new.paid(max(gained, -new.fate_points))
    play.put(new)


def field_spot(sheet: Sheet, key: str, value: V) -> Spot[V]:
    return sheet_spot(sheet, key, value, lambda new: structs.replace(sheet, **{key: new}))
