"""Erasing a person's words for good: the one thing that rewrites the log."""

from collections.abc import Callable, Iterator
from itertools import islice
from time import sleep
from typing import Any

from msgspec.structs import replace

from tableside.log.database import Clash, Row, Session
from tableside.log.entry import Entry, Stored, Write
from tableside.log.line import Line
from tableside.log.quotation import ERASED, Quotation, Sound
from tableside.log.rows import ROOM, as_json, decode_entry, decode_record, insert, rows_of
from tableside.log.store import RECENT, NoSuchTable, Store

VERB = "erase"
"""Of the empty entry that marks an erasure. A process that meets one reads the table afresh."""

_CHUNK = 500
_AT_ONCE = 50
_BREATH = 0.002


class Erasure:
    """Takes the words that a line quotes from the line, from every version of the records that
    its entry wrote, and from later lines that repeat them.

    `sweep` does the bulk of a long log while every table plays on, and `finish` does the rest at
    one stroke. The line itself comes last, so an erasure that is cut short can be seen to be, and
    asked for again.
    """

    def __init__(self, store: Store, table: str, place: int, line: Line, sound: Sound) -> None:
        self._store, self._table, self._line = store, table, line
        with store.database.reading() as session:
            self._source = source = decode_entry(self._body(session, place // ROOM))
            ids = {id for (id,) in session.run("SELECT id FROM records WHERE table_id = ?", table)}
        self._written = written = {write.id for write in source.writes}
        self._words = Quotation(line.quote, {*ids, *written, *line.audience, source.by}, sound)
        self._ties = [as_json(key) for key in (source.id, *written)]
        # An edit that quotes a text may have found it in the record already.
        self._unswept = 1 if written else source.number

    def sweep(self) -> None:
        """Rewrites, in short transactions, the entries that are too old for any process to hold."""
        database = self._store.database
        old = range(self._unswept, self._store.head(self._table) + 1 - RECENT)
        suspects = self._suspects(database.read, old)
        while some := list(islice(suspects, _AT_ONCE)):
            # Alone, or another erasure might put back what it had read before this one wrote.
            with database.writing(alone=True) as session:
                self._rewrite(session, some)
            # A lock keeps no queue, so whoever waits for it needs a moment to take it.
            sleep(_BREATH)
        self._unswept = max(self._unswept, old.stop)

    def finish(self, mark: Entry[Any]) -> bool:
        """Appends the entry that marks it. False, and nothing changes, if its number is taken."""
        store, table = self._store, self._table
        try:
            with store.database.writing(alone=True) as session:
                # This comes first, so that no other process can append meanwhile.
                insert(session, [rows_of(table, mark)])
                rest = self._suspects(session.run, range(self._unswept, mark.number))
                self._rewrite(session, [self._source.number, *rest])
                self._rewrite_records(session)
                store.database.tell(session, [f"entry {table} {mark.number}"])
                store.owe_scrub(session)
        except Clash:
            return False
        store.scrub()
        return True

    def _suspects(self, run: Callable[..., list[Row]], numbers: range) -> Iterator[int]:
        """The entries that may hold the words, but for the line's own."""
        for start in numbers[::_CHUNK]:
            for number, body in run(
                "SELECT number, body FROM entries WHERE table_id = ? AND number BETWEEN ? AND ?",
                self._table,
                start,
                min(start + _CHUNK, numbers.stop) - 1,
            ):
                if self._words.may_be_in(body, self._ties) and number != self._source.number:
                    yield number

    def _rewrite(self, session: Session, numbers: list[int]) -> None:
        for number in numbers:
            body = self._body(session, number)
            entry = decode_entry(body)
            if number < self._source.number:
                erased = replace(entry, writes=_writes(entry, self._words, self._written))
            else:
                erased = _from_entry(entry, self._words, self._source, self._line)
            if as_json(erased) != body:
                _put_back(session, self._table, erased)

    def _rewrite_records(self, session: Session) -> None:
        where = "WHERE table_id = ? AND id = ?"
        for id in self._written:
            for (body,) in session.run(f"SELECT body FROM records {where}", self._table, id):
                erased = as_json(self._words.from_record(decode_record(body)))
                session.run(f"UPDATE records SET body = ? {where}", erased, self._table, id)

    def _body(self, session: Session, number: int) -> str:
        sql = "SELECT body FROM entries WHERE table_id = ? AND number = ?"
        for (body,) in session.run(sql, self._table, number):
            return str(body)
        raise NoSuchTable


def _from_entry(
    entry: Entry[Stored], words: Quotation, source: Entry[Stored], line: Line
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


def _writes(entry: Entry[Stored], words: Quotation, ids: set[str]) -> tuple[Write[Stored], ...]:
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
