"""The saved tables. Every method blocks, and may be called from any thread or process."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any, NamedTuple, Self

from tableside.log.appends import Append, write_appends
from tableside.log.credentials import Credential, Credentials, grant, new_code
from tableside.log.database import (
    Database,
    KeyViolation,
    SqlSession,
    Unavailable,
    in_short_transactions,
)
from tableside.log.entry import Entry, Stored
from tableside.log.outbox import NOTICE
from tableside.log.pictures import StoredPicture, StoredPictures, insert_picture
from tableside.log.rows import (
    batches,
    decode_entry,
    decode_record,
    delete_rows,
    entry_bodies,
    insert,
    rows_of,
)
from tableside.log.story import Story
from tableside.refusal import Refusal

RECENT = 100
"""How many of the latest entries come with a table, for undo."""
_PUT_TABLE = (
    "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET game = excluded.game"
)
_UPDATED = "(SELECT at FROM entries WHERE table_id = tables.id ORDER BY number DESC LIMIT 1)"


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no such table here. It may have been deleted.")


class StoredTable(NamedTuple):
    table: str
    game: str
    title: str
    updated: int
    """The time of its last entry, in seconds since 1970."""


class Snapshot(NamedTuple):
    """All that opening a table takes, whatever the length of its log."""

    game: str
    records: list[Stored]
    recent: list[Entry[Stored]]


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.credentials = Credentials(database)
        self.story = Story(database)
        self.scrub: Callable[[], object] = self.scrub_now
        """What to call after `owe_scrub`. A server replaces it, to scrub in the background."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def create(
        self,
        game: str,
        title: str,
        entries: Iterable[Entry[Any]],
        credentials: Sequence[Credential] = (),
        pictures: Iterable[StoredPicture] = (),
    ) -> str:
        """Saves a new table whole or not at all, and gives its id. `entries` may be a stream.

        A long log takes many commits, so that other tables play on. Until the last, the table has
        no game, which hides it.
        """
        table = new_code(10)
        stream = batches(rows_of(table, entry) for entry in entries)
        batch = next(stream, [])
        try:
            for picture in pictures:
                with self.database.writing() as session:
                    session.run(_PUT_TABLE, table, "", title, new_code())
                    insert(session, batch)
                    insert_picture(session, table, picture)
                batch = []
            while True:
                following = next(stream, [])
                with self.database.writing() as session:
                    session.run(_PUT_TABLE, table, "" if following else game, title, new_code())
                    insert(session, batch)
                    if not following:
                        grant(session, table, credentials)
                        return table
                batch = following
        except BaseException:
            with suppress(Refusal):
                self._remove(table)
            raise

    def clear_up(self) -> None:
        """Removes the tables that a crash left half made or half deleted, and unused pictures."""
        with suppress(Unavailable):
            sql = f"SELECT id FROM tables WHERE game = '' AND coalesce({_UPDATED}, 0) < ?"
            for (table,) in self.database.read(sql, int(time.time()) - 3600):
                self._remove(table)
            for (table,) in self.database.read("SELECT DISTINCT table_id FROM pictures"):
                StoredPictures(self.database, table).free_unused()

    def delete(self, table: str) -> None:
        """Deletes a table. It is gone at once for everyone, and then its rows are removed."""
        if not table.isalnum():
            raise NoSuchTable
        with self.database.writing() as session:
            if not session.run("UPDATE tables SET game = '' WHERE id = ? RETURNING id", table):
                raise NoSuchTable
            session.run("DELETE FROM passes WHERE table_id = ?", table)
            session.run("DELETE FROM discord_webhooks WHERE table_id = ?", table)
            # This makes it look long abandoned, so that `clear_up` finishes after a crash.
            last = "(SELECT max(number) FROM entries WHERE table_id = ?)"
            sql = f"UPDATE entries SET at = 0 WHERE table_id = ? AND number = {last}"
            session.run(sql, table, table)
            self.database.tell(session, [f"passes {table}"])
        self._remove(table)
        self.scrub()

    def _remove(self, table: str) -> None:
        # PostgreSQL's other writers do not wait for a long transaction.
        if self.database.local:
            in_short_transactions(self.database, partial(delete_rows, table))
        with self.database.writing() as session:
            session.run("DELETE FROM tables WHERE id = ?", table)
            self.owe_scrub(session)

    def mark_erasure(self, session: SqlSession, table: str, mark: Entry[Stored]) -> None:
        """Adds the entry that follows a rewriting of the log, and tells every process of it."""
        insert(session, [rows_of(table, mark)])
        self.database.tell(session, [f"entry {table} {mark.number}", f"{NOTICE} {table}"])
        self.owe_scrub(session)

    def owe_scrub(self, session: SqlSession) -> None:
        """Notes that the files hold text that should be gone, so that a crash cannot forget it."""
        session.run(
            "INSERT INTO tableside VALUES ('scrub', 1) "
            "ON CONFLICT (name) DO UPDATE SET value = tableside.value + 1"
        )

    def scrub_now(self, stop: Event | None = None) -> None:
        """Clears erased text out of the files. What it cannot do now stays owed."""
        with suppress(Unavailable):
            owed = self.database.read("SELECT value FROM tableside WHERE name = 'scrub'")
            if owed and self.database.scrub(stop or Event()):
                with self.database.writing() as session:
                    sql = "DELETE FROM tableside WHERE name = 'scrub' AND value = ?"
                    session.run(sql, owed[0][0])

    def tables(self) -> list[StoredTable]:
        """Lists the tables, with the most recently played first."""
        rows = self.database.read(
            f"SELECT id, game, title, {_UPDATED} AS updated FROM tables WHERE game <> '' "
            "ORDER BY updated DESC, id"
        )
        return [StoredTable(*row) for row in rows]

    def count(self) -> int:
        return int(self.database.read("SELECT count(*) FROM tables WHERE game <> ''")[0][0])

    def snapshot(self, table: str) -> Snapshot:
        with self.database.reading() as session:
            games = session.run("SELECT game FROM tables WHERE id = ? AND game <> ''", table)
            records = session.run(
                "SELECT body FROM records WHERE table_id = ? ORDER BY place", table
            )
            recent = session.run(
                "SELECT body FROM entries WHERE table_id = ? ORDER BY number DESC LIMIT ?",
                table,
                RECENT,
            )
        if not games:
            raise NoSuchTable
        return Snapshot(
            games[0][0],
            [decode_record(body) for (body,) in records],
            [decode_entry(body) for (body,) in reversed(recent)],
        )

    def usage(self, table: str) -> Counter[str]:
        """By seat, the bytes of the log that it wrote."""
        rows = self.database.read("SELECT seat, bytes FROM usage WHERE table_id = ?", table)
        return Counter(dict(rows))

    def head(self, table: str) -> int:
        """The number of the table's last entry."""
        [(number,)] = self.database.read(
            "SELECT max(number) FROM entries WHERE table_id = ?", table
        )
        if number is None:
            raise NoSuchTable
        return int(number)

    def entries(self, table: str, after: int = 0) -> Iterator[Entry[Stored]]:
        """Reads the log in order, a little at a time."""
        return map(decode_entry, entry_bodies(self.database, table, range(after + 1, 1 << 62)))

    def entry(self, table: str, number: int) -> Entry[Stored]:
        for body in entry_bodies(self.database, table, range(number, number + 1)):
            return decode_entry(body)
        raise NoSuchTable

    def has_request(self, table: str, request: str) -> bool:
        sql = "SELECT 1 FROM entries WHERE table_id = ? AND request = ?"
        return bool(self.database.read(sql, table, request))

    def append(self, appends: Sequence[Append]) -> list[bool]:
        """Adds entries in as few commits as it can, and says of each whether it is now on disk.

        One is left out if its number or its request is taken, or its table has gone.
        """
        try:
            with self.database.writing() as session:
                write_appends(self.database, session, appends)
        except KeyViolation:
            if len(appends) == 1:
                return [False]
            half = len(appends) // 2
            return self.append(appends[:half]) + self.append(appends[half:])
        return [True] * len(appends)
