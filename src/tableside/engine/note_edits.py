"""Edits of notes. The log keeps a note as it was sent, and a reader gets its latest words."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tableside.engine.record import Id, Record, Words
from tableside.engine.stars import with_stars
from tableside.engine.state import State
from tableside.log.line import Line

EDIT_VERB = "edit-note"
_SUFFIX = "-edit"


class NoteEdit(Record, frozen=True, kw_only=True, tag="note-edit/1"):
    """The latest words of a note. It has that line's audience, and an id made from the line's."""

    seat: Id
    text: Words
    markdown: bool = False

    lasting: ClassVar[bool] = True
    shelved: ClassVar[bool] = True

    @property
    def line(self) -> str:
        return self.id.removesuffix(_SUFFIX)


class EditedQuote(Struct, frozen=True):
    """What a screen is told of an edit."""

    quote: str
    markdown: bool


def edit_id(line: Line) -> str:
    return line.id + _SUFFIX


def edited_line(record_id: str) -> str:
    """Gives the id of the line that a record edits, or a blank if the record is no edit."""
    return record_id.removesuffix(_SUFFIX) if record_id.endswith(_SUFFIX) else ""


def with_edit(line: Line, edit: NoteEdit) -> Line:
    return replace(line, text=f"{line.lead}\n{edit.text}", markdown=edit.markdown, edited=True)


def as_read(line: Line, state: State) -> Line:
    """Gives a line as it stands now, with its stars and any edit, for a reader who has heard it."""
    if line.style == "note" and isinstance(edit := state.get(edit_id(line)), NoteEdit):
        line = with_edit(line, edit)
    return with_stars(line, state)
