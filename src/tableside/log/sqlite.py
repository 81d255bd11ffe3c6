"""A SQLite file: one connection that writes, and as many as needed that read."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from time import monotonic, sleep

from tableside.log.database import Clash, Row, Session, Unavailable, spread

PATIENCE = 20.0
"""Seconds to wait for another process's write."""
POLL = 0.2
QUICK_VACUUM = 200_000_000
"""A file of up to this many bytes is rebuilt in about a second."""
_UNNOTICED = 0.25

_WRITING = (
    "synchronous=FULL",
    # Without it, macOS leaves a commit in the drive's cache.
    "fullfsync=ON",
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",
    "cache_size=-32000",
    "wal_autocheckpoint=4000",
    "journal_size_limit=64000000",
)


class _Session:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def run(self, sql: str, *parameters: object) -> list[Row]:
        return self.connection.execute(sql, parameters).fetchall()

    def run_on(self, sql: str, rows: Sequence[Row]) -> None:
        # `executemany` would give up the interpreter's lock, and queue for it, at every row.
        for statement, values in spread(sql, rows, 64):
            self.connection.execute(statement, values)

    def has_table(self, name: str) -> bool:
        return bool(self.run("SELECT 1 FROM sqlite_schema WHERE name = ?", name))


class SQLite:
    local = True

    def __init__(self, path: Path) -> None:
        self.words = {
            "clustered": "WITHOUT ROWID",
            "like": "LIKE",
            "matches": "GLOB",
            "anything": "*",
            # Curly quotes and dashes begin with these two bytes, and no letter does.
            "beyond_ascii": "length(body) < length(CAST(body AS BLOB)) "
            "AND length(body) < length(CAST(replace(body, x'E280', '') AS BLOB))",
            "text": "json_extract(body, '$.text')",
        }
        self.path = path
        self._lock = Lock()
        self._rested_at = 0.0
        self._readers: list[_Session] = []
        with self._in_words():
            # SQLite gives its side files the same permissions.
            if not path.exists():
                path.touch(mode=0o600)
            self._writer = self._connect()
            self._writer.run("PRAGMA page_size=8192")
            self._start_wal()
            for pragma in _WRITING:
                self._writer.run(f"PRAGMA {pragma}")

    def read(self, sql: str, *parameters: object) -> list[Row]:
        with self._reader() as session:
            return session.run(sql, *parameters)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._reader() as session:
            session.run("BEGIN")
            try:
                yield session
            finally:
                session.connection.rollback()

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[Session]:
        with self._lock, self._in_words():
            self._writer.run("BEGIN IMMEDIATE")
            try:
                yield self._writer
                self._writer.connection.commit()
            finally:
                self._writer.connection.rollback()

    def tell(self, session: Session, notices: Sequence[str]) -> None:
        """SQLite carries no messages: listeners see for themselves that the file has changed."""

    def listen(self, stop: Event) -> Iterator[str | None]:
        seen = None
        while not stop.wait(POLL):
            with suppress(sqlite3.Error):
                # It moves only when a connection other than our writer commits.
                with self._lock:
                    version = self._writer.run("PRAGMA data_version")
                if version != seen:
                    seen = version
                    yield None

    def copy_to(self, path: Path) -> None:
        with self._reader() as session:
            path.touch(mode=0o600, exist_ok=False)
            with closing(sqlite3.connect(path)) as copy:
                session.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")

    def scrub(self, *, patient: bool) -> bool:
        # `secure_delete` zeroes what is freed, but a page that was split may keep stray copies.
        with self._lock, self._in_words():
            small = self.path.stat().st_size <= QUICK_VACUUM
            rebuild = patient or (small and monotonic() >= self._rested_at)
            if rebuild:
                self._vacuum()
            [(blocked, _, _)] = self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
        return rebuild and not blocked

    def close(self) -> None:
        with self._lock:
            while self._readers:
                self._readers.pop().connection.close()
            self._writer.connection.close()

    def _connect(self) -> _Session:
        return _Session(
            sqlite3.connect(
                self.path,
                timeout=PATIENCE,
                isolation_level=None,
                check_same_thread=False,
                cached_statements=512,
            )
        )

    def _vacuum(self) -> None:
        started = monotonic()
        # The copy that it works on is as large as the file.
        self._writer.run("PRAGMA temp_store=FILE")
        try:
            self._writer.run("VACUUM")
        finally:
            self._writer.run("PRAGMA temp_store=MEMORY")
        # Every table waits meanwhile, so nobody's erasing may take much of the server's time.
        took = monotonic() - started
        self._rested_at = started + 50 * took if took > _UNNOTICED else 0

    def _start_wal(self) -> None:
        # When two processes make the file at once, SQLite fails one of them without waiting.
        for _ in range(50):
            try:
                self._writer.run("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                sleep(0.05)
        self._writer.run("PRAGMA journal_mode=WAL")

    @contextmanager
    def _reader(self) -> Iterator[_Session]:
        with self._in_words():
            try:
                session = self._readers.pop()
            except IndexError:
                session = self._connect()
            try:
                yield session
            finally:
                self._readers.append(session)

    @contextmanager
    def _in_words(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise Clash from error
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            raise Unavailable(_trouble(error)) from error


def _trouble(error: Exception) -> str:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return "The host's disk is full, so that was not saved. Try again once there is room."
        case sqlite3.SQLITE_BUSY:
            return "Another program is holding the saved tables. Try again in a moment."
        case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT:
            return "The file of saved tables is damaged, or is not tableside's. Restore a backup."
    reason = getattr(error, "strerror", None) or error
    return f"The host's disk could not be used ({reason}), so nothing was saved."
