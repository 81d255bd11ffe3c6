"""What the store needs of a database. SQLite and PostgreSQL each provide it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Event
from time import monotonic, sleep
from typing import Any, Protocol

from tableside.refusal import Refusal

SqlRow = tuple[Any, ...]

_FIRST_COUNT = 32
"""How many rows a long read starts with."""
_MOST_ROWS = 250
_READ_CHARACTERS = 500_000
_SHORT_SECONDS = 0.004


class Unavailable(Refusal):
    """The database cannot be used just now. The same request may be sent again."""


class Damaged(Unavailable):
    """Some of the file cannot be read."""

    def __init__(self, reason: str = "") -> None:
        super().__init__(
            reason
            or "The file of saved tables is damaged, or is not tableside's. `tableside backup` "
            "saves what can be read of it. Restore that, or an earlier backup, to a new folder."
        )


class KeyViolation(Exception):
    """A write broke a unique or a foreign key, and its transaction was rolled back."""


class SqlSession(Protocol):
    """Runs SQL that both databases understand, with `?` for each parameter."""

    def run(self, sql: str, *parameters: object) -> list[SqlRow]: ...

    def run_on(self, sql: str, rows: Sequence[SqlRow]) -> None:
        """Runs a statement whose `VALUES ?` stands for all of these rows."""

    def has_table(self, name: str) -> bool: ...


class Database(Protocol):
    """Safe to use from any thread."""

    local: bool
    """Whether a look-up by key costs less than handing it to another thread."""
    dialect: dict[str, str]
    """This database's SQL for the schema's placeholders, a caseless `like` and a line's `text`."""

    def read(self, sql: str, *parameters: object) -> list[SqlRow]: ...

    def reading(self) -> AbstractContextManager[SqlSession]:
        """Opens a transaction whose reads all see the same moment."""

    def writing(self, *, alone: bool = False) -> AbstractContextManager[SqlSession]:
        """Opens a transaction that is on disk when the block ends. Those `alone` take turns."""

    def tell(self, session: SqlSession, notices: Sequence[str]) -> None:
        """Sends the notices to every listener if the transaction commits."""

    def listen(self, stop: Event) -> Iterator[str | None]:
        """Yields other processes' notices until stopped. None means anything may have changed."""

    def copy_to(self, path: Path) -> None:
        """Writes a snapshot of the database to a new SQLite file."""

    def scrub(self, stop: Event) -> bool:
        """Clears overwritten text out of its files, and says whether that is finished.

        It takes as long as the files are large, but holds up no writer for long.
        """

    def compact(self) -> None:
        """Gives unused space back to the disk. Every writer waits meanwhile."""

    def close(self) -> None: ...


def in_short_transactions(
    database: Database,
    work: Callable[[SqlSession], Iterator[None]],
    check: Callable[[SqlSession], None] | None = None,
) -> None:
    """Does long work on a `local` database, whose transactions all have the same session.

    Wherever `work` yields, it may be committed so that other writers can have a turn. `check` runs
    at the start of each transaction, and may end the work by raising an exception.
    """
    steps = None
    while True:
        with database.writing() as session:
            started = monotonic()
            if check:
                check(session)
            steps = steps or work(session)
            for _ in steps:
                if monotonic() - started > _SHORT_SECONDS:
                    break
            else:
                return
        # A lock keeps no queue, so this pause lets a waiting writer take it.
        sleep(monotonic() - started)


def read_in_chunks(
    database: Database, sql: str, keys: range, *parameters: object, backwards: bool = False
) -> Iterator[SqlRow]:
    """Reads many rows a few at a time, and holds no lock in between.

    Each row starts with its key and ends with its body. After `parameters`, the query takes the
    first key, the key to stop before, and a limit.
    """
    start, stop, count = keys.start, keys.stop, _FIRST_COUNT
    while True:
        rows = database.read(sql, *parameters, start, stop, count)
        yield from rows
        if len(rows) < count:
            return
        start, stop = (start, rows[-1][0]) if backwards else (rows[-1][0] + 1, stop)
        characters = sum(len(row[-1]) for row in rows)
        count = max(1, min(2 * count, _MOST_ROWS, count * _READ_CHARACTERS // (characters + 1)))


def expand_values(
    sql: str, rows: Sequence[SqlRow], most: int
) -> Iterator[tuple[str, list[object]]]:
    """Yields the statement with `VALUES ?` spelled out, for up to `most` rows at a time."""
    for start in range(0, len(rows), most):
        some = rows[start : start + most]
        yield _spelled_out(sql, len(some[0]), len(some)), list(chain.from_iterable(some))


@lru_cache(maxsize=512)
def _spelled_out(sql: str, width: int, count: int) -> str:
    row = f"({','.join('?' * width)})"
    marks = ",".join(row for _ in range(count))
    return sql.replace("VALUES ?", f"VALUES {marks}")
