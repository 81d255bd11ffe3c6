"""An author changing the words of their note. Its readers, speaker and rolls stay as they were."""

from tableside.engine.forms.fields import LONG_TEXT, Text
from tableside.engine.note_edits import NoteEdit, edit_id
from tableside.engine.play import Play
from tableside.log.line import ERASED, Line
from tableside.refusal import NotYours, Refusal
from tableside.table.notes.formatting import has_markdown
from tableside.table.notes.writing import refuse_secret_command

MOST_EDITED = 2000
NOTE_FIELD = Text(name="text", label="Note", limit=LONG_TEXT, long=True, required=True)


def is_editable(line: Line, seat: str) -> bool:
    return line.style == "note" and line.seat == seat and line.quote != ERASED


def edit_note(line: Line, text: str, play: Play) -> None:
    """Replaces the text of a seat's own note. `line` must be one that the acting seat has heard."""
    if play.seat is None or line.seat != play.seat.id:
        raise NotYours("Only whoever wrote a note can edit it.")
    if not is_editable(line, play.seat.id):
        raise Refusal("Only a note can be edited, and not once it has been erased.")
    text, old = NOTE_FIELD.check(text), play.find(NoteEdit, edit_id(line))
    if text == (old.text if old else line.quote):
        return
    refuse_secret_command(text)
    if not old and sum(edit.seat == line.seat for edit in play.all(NoteEdit)) >= MOST_EDITED:
        raise Refusal(f"A seat can edit up to {MOST_EDITED:,} notes. Write a new one.")
    id, markdown = edit_id(line), has_markdown(text)
    play.put(NoteEdit(id=id, audience=line.audience, seat=line.seat, text=text, markdown=markdown))
