"""Erasing a person's words for good: the one thing that rewrites the log."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from tableside.log.database import Clash, Session
from tableside.log.entry import Entry, Stored, Write
from tableside.log.line import Line
from tableside.log.rows import ROOM, as_json, decode_entry, decode_record, insert, rows_of
from tableside.log.store import Store

ERASED = "[erased]"
VERB = "erase"
"""Of the empty entry that marks an erasure. A process that meets one reads the table afresh."""

_DISTINCTIVE = 20
"""Words of this length do not recur by chance, as "yes" or "the door" do."""
_MOST_ANSWERS = 12
_NOT_WORDS = ("record", "id", "audience")

Sound = Callable[[Stored], bool]
"""Whether a record is still one that its game can read."""


class _Words:
    """A line's quote, which may be several answers, one to a row."""

    def __init__(self, quote: str, names: set[str], sound: Sound) -> None:
        self._quote = quote
        rows = dict.fromkeys(filter(str.strip, quote.split("\n")))
        # Whole answers are few; the rows of a long text are found as parts of the quote.
        self._pieces = [quote, *sorted(rows, key=len, reverse=True)[:_MOST_ANSWERS]]
        self._needles = [as_json(piece)[1:-1] for piece in self._pieces]
        self._names = names
        self._sound = sound

    def may_be_in(self, body: str, ties: list[str]) -> bool:
        """A quick look at an entry's JSON. Short words count only beside one of the `ties`."""
        if len(self._quote) >= _DISTINCTIVE and self._needles[0] in body:
            return True
        return any(needle in body for needle in self._needles) and any(tie in body for tie in ties)

    def from_text(self, text: str) -> str:
        """For text that is known to come from the same action."""
        if text in self._pieces or (len(text) >= _DISTINCTIVE and text in self._quote):
            return ERASED
        for piece in self._pieces:
            if piece in text:
                text = text.replace(f"“{piece}”", f"“{ERASED}”")
                if len(piece) >= _DISTINCTIVE:
                    text = text.replace(piece, ERASED)
        return text

    def from_line(self, line: Line, *, related: bool) -> Line:
        lead, quote = line.lead, line.quote
        if related:
            lead = self.from_text(lead)
            quote = "\n".join(map(self.from_text, self.from_text(quote).split("\n")))
        elif len(self._quote) >= _DISTINCTIVE:
            lead = lead.replace(f"“{self._quote}”", f"“{ERASED}”")
            quote = quote.replace(self._quote, ERASED)
        return replace(line, text=f"{lead}\n{quote}" if quote else lead)

    def from_record(self, record: Stored | None) -> Stored | None:
        """Changes the record in place. A value that only happens to match is left alone."""
        if record is None:
            return None
        for holder, key in _texts(record):
            text = holder[key]
            erased = text if text in self._names else self.from_text(text)
            if erased != text:
                was_sound = self._sound(record)
                holder[key] = erased
                if was_sound and not self._sound(record):
                    holder[key] = text
        return record


def erase(store: Store, table: str, place: int, line: Line, mark: Entry[Any], sound: Sound) -> bool:
    """Erases the words that a line quotes, and appends the entry that marks it.

    They go from the line, from every version of the records that its entry wrote, and from later
    lines that repeat them. False, and nothing changes, if the mark's number is taken.
    """
    try:
        with store.database.writing() as session:
            # This comes first, so that no other process can append while the log is rewritten.
            insert(session, [rows_of(table, mark)])
            _rewrite(session, table, place // ROOM, line, sound)
            store.database.tell(session, [f"entry {table} {mark.number}"])
            store.owe_scrub(session)
    except Clash:
        return False
    store.scrub()
    return True


def _rewrite(session: Session, table: str, number: int, line: Line, sound: Sound) -> None:
    rows = session.run("SELECT id, body FROM records WHERE table_id = ?", table)
    records: dict[str, str] = dict(rows)
    [(body,)] = session.run(
        "SELECT body FROM entries WHERE table_id = ? AND number = ?", table, number
    )
    source = decode_entry(body)
    written = {write.id for write in source.writes}
    words = _Words(line.quote, {*records, *written, *line.audience, source.by}, sound)

    ties = [as_json(key) for key in (source.id, *written)]
    for body in _bodies(session, table, number):
        if words.may_be_in(body, ties):
            erased = _from_entry(decode_entry(body), words, source, line)
            if as_json(erased) != body:
                _put_back(session, table, erased)
    if written:
        # An edit that quotes a text may have found it in the record already.
        for body in _bodies(session, table, 1, before=number):
            if words.may_be_in(body, ties):
                entry = decode_entry(body)
                _put_back(session, table, replace(entry, writes=_writes(entry, words, written)))
    for key in written & records.keys():
        erased_body = as_json(words.from_record(decode_record(records[key])))
        session.run(
            "UPDATE records SET body = ? WHERE table_id = ? AND id = ?", erased_body, table, key
        )


def _from_entry(
    entry: Entry[Stored], words: _Words, source: Entry[Stored], line: Line
) -> Entry[Stored]:
    written = {write.id for write in source.writes}
    related = (
        entry.id == source.id
        or source.id in entry.undoes
        or not written.isdisjoint([*entry.reads, *(write.id for write in entry.writes)])
    )
    lines = (
        replace(told, text=f"{words.from_text(told.lead)}\n{ERASED}")
        if told.id == line.id
        else words.from_line(told, related=related)
        for told in entry.lines
    )
    return replace(
        entry,
        label=words.from_text(entry.label) if related else entry.label,
        writes=_writes(entry, words, written),
        lines=tuple(lines),
    )


def _writes(entry: Entry[Stored], words: _Words, ids: set[str]) -> tuple[Write[Stored], ...]:
    return tuple(
        Write(write.id, words.from_record(write.before), words.from_record(write.after))
        if write.id in ids
        else write
        for write in entry.writes
    )


def _put_back(session: Session, table: str, entry: Entry[Stored]) -> None:
    session.run(
        "UPDATE entries SET body = ? WHERE table_id = ? AND number = ?",
        as_json(entry),
        table,
        entry.number,
    )
    for _, hearer, place, _, body in rows_of(table, entry).lines:
        session.run(
            "UPDATE lines SET body = ? WHERE table_id = ? AND hearer = ? AND place = ?",
            body,
            table,
            hearer,
            place,
        )


def _bodies(session: Session, table: str, first: int, before: int = 1 << 62) -> Iterator[str]:
    while rows := session.run(
        "SELECT number, body FROM entries WHERE table_id = ? AND number >= ? AND number < ? "
        "ORDER BY number LIMIT 500",
        table,
        first,
        before,
    ):
        yield from (body for _, body in rows)
        first = rows[-1][0] + 1


def _texts(holder: Any) -> Iterator[tuple[Any, Any]]:
    """Where each string stands in some JSON data: its container and its key."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if key in _NOT_WORDS:
            continue
        if isinstance(value, str):
            yield holder, key
        elif isinstance(value, dict | list):
            yield from _texts(value)
