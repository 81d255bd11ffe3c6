"""Words that were typed with no line in the story, such as on a new sheet or in preparation.

They are offered by the lines that bring their scene or their character into play.
"""

from collections import deque
from collections.abc import Iterator

from tableside.engine.record import has_sheet, mentioned_in
from tableside.engine.seat import Viewer
from tableside.engine.tags import tag_of
from tableside.engine.upgrade import revive
from tableside.log.entry import Entry, Stored
from tableside.log.rows import decode_entry, entry_bodies
from tableside.table.erasing.cursor import LogCursor
from tableside.table.erasing.links import EntryLinks
from tableside.table.erasing.origins import TypedWords, typed_in
from tableside.table.scenes.records import Scene
from tableside.table.sheets.making import BeingMade

MOST_ACTIONS = 300


def untold_words(cursor: LogCursor, viewer: Viewer, entry: Entry[Stored]) -> list[TypedWords]:
    """Returns those that an entry's lines offer to this seat, oldest first. It moves the cursor."""
    subjects = set(_brought_on(cursor, entry))
    words = []
    for untold in deque(_untold_entries(cursor, viewer, subjects), MOST_ACTIONS):
        cursor.go_to(untold.number)
        words += typed_in(EntryLinks(cursor, untold))
    return words


def _brought_on(cursor: LogCursor, entry: Entry[Stored]) -> Iterator[str]:
    """Yields the ids of the scenes and people that an entry makes, finishes or shows."""
    for write in entry.writes:
        before, after = write.before or {}, write.after
        if not after and before.get("record") == tag_of(BeingMade):
            yield before["character"]
        elif after and ("put_away" in before or before.get("audience") != after.get("audience")):
            record = revive(after, cursor.game)
            if not record.stored_with and (isinstance(record, Scene) or has_sheet(record)):
                yield write.id


def _untold_entries(
    cursor: LogCursor, viewer: Viewer, subjects: set[str]
) -> Iterator[Entry[Stored]]:
    numbers = range(1, cursor.store.head(cursor.table) + 1)
    for body in entry_bodies(cursor.store.database, cursor.table, numbers) if subjects else ():
        # Most of a log is passed over without being decoded.
        if '"typed"' in body and any(id in body for id in subjects):
            entry = decode_entry(body)
            is_about = subjects & mentioned_in((entry.prepared_in, entry.writes))
            if is_about and entry.typed and not entry.lines and _may_erase(viewer, entry):
                yield entry


def _may_erase(viewer: Viewer, entry: Entry[Stored]) -> bool:
    """Says whether a viewer may erase an entry's words.

    A player is offered only their own words, so they learn nothing of what was prepared.
    """
    if entry.seat == viewer.seat.id:
        return True
    written = [write.after for write in entry.writes if write.after]
    return viewer.is_gm and all(viewer.sees(one.get("audience", ())) for one in written)
