"""The GM's menu of scenes and people, any of which can be opened out of the players' sight."""

from collections.abc import Callable
from functools import partial

from tableside.table.scenes.preparation import NO_SCENE
from tableside.terminal.modes.menu import Action, Menu
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.seat_session import SeatSession


def prepare_menu(session: SeatSession, prepare: Callable[[str], None]) -> Menu:
    """Makes the GM's menu of scenes and people.

    `prepare` opens the scene or person with an id, or the live table for a blank one.
    """

    def row(id: str, label: str, *hints: str) -> PickerRow[Action]:
        return PickerRow(id or "live", partial(prepare, id), label, " · ".join(hints))

    outline = session.outline()
    rows = [row("", "Back to the live table")] if session.scene else []
    rows += [row(one.id, one.title, "to come", *one.holds) for one in outline.to_come]
    rows += [row(NO_SCENE, "Plan, copy or move a scene")]
    rows += [row(one.id, one.title, "played", *one.holds) for one in reversed(outline.played)]
    rows += [row(one.id, one.name, "cast", *one.scenes) for one in outline.cast]
    return Menu("Prepare", rows, search=True)
