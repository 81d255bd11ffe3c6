"""Editing one of this seat's notes."""

from collections.abc import Callable
from functools import partial

from tableside.log.line import Line
from tableside.refusal import Refusal
from tableside.table.notes.editing import NOTE_FIELD, is_editable
from tableside.terminal.modes.inputs.typed import TextInput
from tableside.terminal.modes.menu import Action, Menu
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.modes.text_prompt import TextPrompt
from tableside.terminal.seat_session import SeatSession
from tableside.text.phrases import shorten


def note_menu(session: SeatSession, open: Callable[[Mode], None]) -> Menu:
    def edit(line: Line) -> None:
        save = partial(session.edit_note, line)
        open(TextPrompt("Edit your note", TextInput(NOTE_FIELD, line.quote), "save", save))

    rows: list[PickerRow[Action]] = [
        PickerRow(line.id, partial(edit, line), shorten(line.quote, 100))
        for line in reversed(session.story.lines)
        if is_editable(line, session.viewer.seat.id)
    ]
    if not rows:
        raise Refusal("You have written no note lately.")
    return Menu("Edit which note?", rows)
