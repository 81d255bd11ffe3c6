"""Erases a picture for good: its bytes, and its name and description all through the log.

The records that showed it stay, blank, in every entry. So the log still follows from entry to
entry, and no undo can bring anything of it back.
"""

import re
from contextlib import suppress
from typing import Any

from msgspec import structs

from tableside.engine.ids import id_after
from tableside.engine.referee import Referee
from tableside.engine.tags import tag_of
from tableside.log.database import KeyViolation
from tableside.log.entry import Entry, Stored, Write
from tableside.log.line import Line
from tableside.log.rows import decode_entry, decode_record, rewrite, rewrite_record
from tableside.log.store import Store
from tableside.table.pictures.records import BackgroundPicture, NotePicture, Picture, pictures_in

_WORDS = ("name", "alt")
_ALT_IN_JSON = r'!\[(?:[^\[\]"\\]|\\.)*+\]'
"""Matches `![words]` within one JSON string."""


def erase_picture(store: Store, table: str, id: str, verb: str) -> None:
    """Removes a picture from a table's log and records.

    `verb` is that of the closing entry, which makes every process open the table afresh.
    """
    while True:
        # The long search holds up no writer. If an action comes meanwhile, the mark's number is
        # taken, and the search is made again.
        head = store.head(table)
        entries = list(map(decode_entry, _bodies(store, "entries", table, id)))
        backgrounds = _backgrounds_of(id, entries)
        if backgrounds:
            entries = list(map(decode_entry, _bodies(store, "entries", table, id, *backgrounds)))
        records = list(map(decode_record, _bodies(store, "records", table, id, *backgrounds)))
        mark = Entry[Stored](number=head + 1, id=id_after(store.entry(table, head).id), verb=verb)
        with suppress(KeyViolation):
            with store.database.writing(alone=True) as session:
                store.mark_erasure(session, table, mark)
                for entry in entries:
                    rewrite(session, table, _entry_without(id, backgrounds, entry))
                for record in records:
                    rewrite_record(session, table, _record_without(id, backgrounds, record))
                session.run("DELETE FROM pictures WHERE table_id = ? AND id = ?", table, id)
            store.scrub()
            return


def goes_with(line: Line, referee: Referee, seat: str) -> bool:
    """Says whether a line is a note whose picture this seat may erase, and nothing else shows."""
    picture = referee.state.get(line.picture)
    if line.style != "note" or not picture or not referee.viewer(seat).sees(picture.audience):
        return False
    records = list(referee.state.records.values())
    uses = [one for one in records if one is not picture and picture.id in pictures_in(one)]
    return len(uses) == 1 and isinstance(uses[0], NotePicture)


def fate_of_picture(line: Line, referee: Referee, seat: str) -> str:
    """Tells someone who is about to erase a line's words what becomes of its picture."""
    if not isinstance(referee.state.get(line.picture), Picture):
        return ""
    if goes_with(line, referee, seat):
        return "The note’s picture is erased with its words."
    return "The picture stays, since something else shows it. Erase it on the Pictures page."


def _bodies(store: Store, name: str, table: str, picture: str, *others: str) -> list[str]:
    """Reads the rows that hold any of these ids, less the picture's description in Markdown."""
    patterns = [f"%{id}%" for id in (picture, *others)]
    holding = " OR ".join("body LIKE ?" for _ in patterns)
    sql = f"SELECT body FROM {name} WHERE table_id = ? AND ({holding})"
    embed = re.compile(rf"{_ALT_IN_JSON}(?=\(picture:{picture}\))")
    return [embed.sub("![]", body) for (body,) in store.database.read(sql, table, *patterns)]


def _backgrounds_of(id: str, entries: list[Entry[Stored]]) -> set[str]:
    """Finds the backgrounds that were this picture. They have its description, but not its id."""
    written = (write.after for entry in entries for write in entry.writes if write.after)
    sources = (one for one in written if one["record"] == tag_of(BackgroundPicture))
    return {one["background"] for one in sources if one["picture"] == id}


def _record_without(id: str, backgrounds: set[str], record: Stored) -> Stored:
    if record["id"] == id:
        return record | {"name": "", "alt": "", "size": 0}
    # The id of a copy that is kept as prepared starts with that of its original.
    if record.get("picture") == id or record["id"].startswith(tuple(backgrounds)):
        return record | {key: "" for key in ("picture", "alt") if key in record}
    return record


def _entry_without(id: str, backgrounds: set[str], entry: Entry[Stored]) -> Entry[Any]:
    def blanked(record: Stored | None) -> Stored | None:
        return record and _record_without(id, backgrounds, record)

    writes = tuple(Write(one.id, blanked(one.before), blanked(one.after)) for one in entry.writes)
    lines = tuple(
        structs.replace(line, picture="", alt="") if line.picture == id else line
        for line in entry.lines
    )
    typed = entry.typed
    if writes != entry.writes:
        typed = {name: text for name, text in typed.items() if name not in _WORDS}
    return structs.replace(entry, writes=writes, lines=lines, typed=typed)
