"""An entry as rows of the database: itself, the records that it wrote and its story lines."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, structs

from tableside.log.database import Database, SqlRow, SqlSession, read_in_chunks
from tableside.log.entry import Entry, Stored, Write
from tableside.log.line import Line
from tableside.log.outbox import enqueue
from tableside.log.usage import add_usage

PLACES_PER_ENTRY = 1 << 20
"""A line's or record's `place` is its entry's number times this, plus its index in the entry."""

_BATCH_BYTES = 300_000
LONG_ENTRY = 300_000
"""One call to msgspec holds up every other thread, so an entry longer than this, such as the
import of a vault, is taken a write at a time."""
_MANY_WRITES = 200

_encode = msgspec.json.Encoder().encode
_decode_whole = msgspec.json.Decoder(Entry[Stored]).decode
_decode_write = msgspec.json.Decoder(Write[Stored]).decode
decode_line = msgspec.json.Decoder(Line).decode
decode_record = msgspec.json.Decoder(Stored).decode


def as_json(value: object) -> str:
    return _encode(value).decode()


def split_entry(body: str | bytes | Raw) -> tuple[bytes, list[Raw]]:
    """Splits an entry's JSON into that of the entry without its writes, and that of each write."""
    fields = msgspec.json.decode(body, type=dict[str, Raw])
    writes = msgspec.json.decode(fields.pop("writes", b"[]"), type=list[Raw])
    return _encode(fields), writes


def decode_entry(body: str | bytes) -> Entry[Stored]:
    if len(body) < LONG_ENTRY:
        return _decode_whole(body)
    rest, writes = split_entry(body)
    return structs.replace(_decode_whole(rest), writes=tuple(_decode_write(w) for w in writes))


def encode_entry(entry: Entry[Any]) -> bytes:
    if len(entry.writes) > _MANY_WRITES:
        entry = structs.replace(entry, writes=[Raw(_encode(write)) for write in entry.writes])
    return _encode(entry)


class EntryRows(NamedTuple):
    table: str
    number: int
    seat: str
    size: int
    """The entry's size in bytes."""
    entry: SqlRow
    kept: list[SqlRow]
    dropped: list[SqlRow]
    lines: list[SqlRow]
    hearers: list[SqlRow]


def size_of(entry: Entry[Any]) -> int:
    """Returns how many bytes the entry counts for against its table's limits."""
    return len(encode_entry(entry))


def rows_of(table: str, entry: Entry[Any], at: int | None = None) -> EntryRows:
    """Turns an entry into rows. `at` is its time in seconds since 1970, if that is not now."""
    first = entry.number * PLACES_PER_ENTRY
    kept: list[SqlRow] = []
    dropped: list[SqlRow] = []
    for place, write in enumerate(entry.writes, first):
        if write.after is None:
            dropped.append((table, write.id))
        else:
            kept.append((table, write.id, place, as_json(write.after)))
    lines: list[SqlRow] = []
    hearers: list[SqlRow] = []
    for place, line in enumerate(entry.lines, first):
        lines.append((table, place, line.id, as_json(line)))
        hearers += [(table, hearer, place) for hearer in set(line.audience)]
    body = encode_entry(entry)
    row = (table, entry.number, entry.request or None, at or int(time.time()), body.decode())
    return EntryRows(table, entry.number, entry.seat, len(body), row, kept, dropped, lines, hearers)


def entry_bodies(
    database: Database, table: str, numbers: range, *, backwards: bool = False
) -> Iterator[str]:
    """Reads the JSON of a table's entries, in order or from the last."""
    sql = (
        "SELECT number, body FROM entries WHERE table_id = ? AND number >= ? AND number < ? "
        f"ORDER BY number {'DESC' if backwards else 'ASC'} LIMIT ?"
    )
    return (body for _, body in read_in_chunks(database, sql, numbers, table, backwards=backwards))


def batches(stream: Iterable[EntryRows]) -> Iterator[list[EntryRows]]:
    """Splits a long log into batches that can be written without holding up other tables."""
    batch: list[EntryRows] = []
    size = 0
    for rows in stream:
        batch.append(rows)
        size += rows.size + 100 * (1 + len(rows.hearers))
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def insert(session: SqlSession, batch: Sequence[EntryRows]) -> None:
    """Writes entries in order. Raises KeyViolation if a number or a request is taken."""
    session.run_on("INSERT INTO entries VALUES ?", [rows.entry for rows in batch])
    session.run_on("INSERT INTO lines VALUES ?", [row for rows in batch for row in rows.lines])
    session.run_on("INSERT INTO hearers VALUES ?", [row for rows in batch for row in rows.hearers])
    add_usage(session, [(rows.table, rows.seat, rows.size) for rows in batch])
    # One statement may touch a record only once, so its writes are folded first.
    kept: dict[SqlRow, SqlRow] = {}
    dropped: set[SqlRow] = set()
    for rows in batch:
        for key in rows.dropped:
            kept.pop(key, None)
            dropped.add(key)
        for row in rows.kept:
            key = row[:2]
            kept[key] = (*kept[key][:3], row[3]) if key in kept else row
    session.run_on(
        "DELETE FROM records WHERE (table_id, id) IN "
        "(SELECT column1, column2 FROM (VALUES ?) AS dropped)",
        list(dropped),
    )
    session.run_on(
        "INSERT INTO records VALUES ? "
        "ON CONFLICT (table_id, id) DO UPDATE SET body = excluded.body",
        list(kept.values()),
    )


def rewrite(session: SqlSession, table: str, entry: Entry[Any]) -> None:
    """Replaces a stored entry and its story lines. The current records are left as they are.

    The entry must keep its number, and its lines their order and audiences.
    """
    rows, where = rows_of(table, entry), "WHERE table_id = ? AND number = ?"
    for (old,) in session.run(f"SELECT body FROM entries {where}", table, entry.number):
        add_usage(session, [(table, entry.seat, rows.size - len(old.encode()))])
    session.run(f"UPDATE entries SET body = ? {where}", rows.entry[-1], table, entry.number)
    for _, place, _, body in rows.lines:
        sql = "UPDATE lines SET body = ? WHERE table_id = ? AND place = ?"
        session.run(sql, body, table, place)
    enqueue(session, table, entry.number)


def rewrite_record(session: SqlSession, table: str, record: Stored) -> None:
    """Replaces a current record, with no entry."""
    sql = "UPDATE records SET body = ? WHERE table_id = ? AND id = ?"
    session.run(sql, as_json(record), table, record["id"])


def delete_rows(table: str, session: SqlSession) -> Iterator[None]:
    """Deletes a table's log from the oldest entry on, and yields after every few rows."""
    one = "SELECT id FROM pictures WHERE table_id = ? LIMIT 1"
    while session.run(
        f"DELETE FROM pictures WHERE table_id = ? AND id IN ({one}) RETURNING 1", table, table
    ):
        yield
    keys = {"hearers": "hearer, place", "lines": "place", "records": "id", "entries": "number"}
    for name, key in ({"discord_posts": "first_place"} | keys).items():
        some = f"SELECT table_id, {key} FROM {name} WHERE table_id = ? ORDER BY {key} LIMIT 16"
        sql = f"DELETE FROM {name} WHERE (table_id, {key}) IN ({some}) RETURNING 1"
        while session.run(sql, table):
            yield
