"""A page takes the name of its person's sheet, by the same rule as in `sheet_names`."""

from msgspec import structs

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.play import Play, watch
from tableside.engine.record import GM_ONLY, Record
from tableside.table.atlas.editing import write
from tableside.table.cast.people import face_of
from tableside.table.cast.sheet_names import name_notes_after, name_of
from tableside.table.scenes.records import Scene


def name_page_after(person: Record, play: Play) -> None:
    """Renames a person's page to match their sheet.

    `person` is as stored, so someone who is offstage counts as hidden.
    """
    face, name = face_of(person.id, play), name_of(person)
    if face is None or not name:
        return
    name_notes_after(person, name, play)
    if name == face.public_name:
        return
    if face.shown and person.hidden:
        sentence = f"The atlas calls {name} {face.public_name}, until the players meet them."
        play.whisper(GM_ONLY, sentence, style="aside")
        return
    # A remark that was typed into the page's name stays there.
    remarked = face.name.replace(face.public_name, name, 1)
    fits = remarked != face.name and len(remarked) <= SHORT_TEXT
    write(structs.replace(face, name=remarked if fits else name), play)


def name_shown_page_after(person: Record, play: Play) -> None:
    """Gives up a name that was held back, now that its sheet is in sight."""
    if not person.hidden and (face := face_of(person.id, play)) and face.shown:
        name_page_after(person, play)


def _follow_sheet(play: Play, before: Record | None, after: Record | None) -> None:
    if isinstance(after, Scene) and not before:
        for record in play.all(Record):
            if record.kept_with == "cast":
                name_shown_page_after(record, play)
    elif before and before.kept_with == "cast":
        if not (now := play.find(Record, before.id)):
            if not after and (face := face_of(before.id, play)):
                play.remarks.append(f"The page of {face.name} stays in the atlas.")
        elif after and name_of(after) != name_of(before):
            name_page_after(now, play)
        elif before.hidden:
            name_shown_page_after(now, play)


FOLLOW_SHEETS = watch(Record, _follow_sheet)
