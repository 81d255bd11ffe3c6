"""What the store needs of a database. SQLite and PostgreSQL each provide it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event
from typing import Any, Protocol

from tableside.refusal import Refusal

Row = tuple[Any, ...]


class Unavailable(Refusal):
    """The database cannot be used just now. The same request may be sent again."""


class Clash(Exception):
    """A write broke a unique or a foreign key, and its transaction was rolled back."""


class Session(Protocol):
    """Runs SQL that both databases understand, with `?` for each parameter."""

    def run(self, sql: str, *parameters: object) -> list[Row]: ...

    def run_on(self, sql: str, rows: Sequence[Row]) -> None:
        """Runs a statement whose `VALUES ?` stands for all of these rows."""

    def has_table(self, name: str) -> bool: ...


class Database(Protocol):
    """Safe to use from any thread."""

    local: bool
    """Whether a look-up by key costs less than handing it to another thread."""
    words: dict[str, str]
    """Its own spelling of the schema's placeholders, a caseless `like`, and a line's `text`."""

    def read(self, sql: str, *parameters: object) -> list[Row]: ...

    def reading(self) -> AbstractContextManager[Session]:
        """Several reads that all see one moment."""

    def writing(self, *, alone: bool = False) -> AbstractContextManager[Session]:
        """A transaction that is on disk when the block ends. With `alone`, one at a time."""

    def tell(self, session: Session, notices: Sequence[str]) -> None:
        """Passes these to every listener if the transaction commits."""

    def listen(self, stop: Event) -> Iterator[str | None]:
        """What other processes tell, until stopped. None means that anything may have changed."""

    def copy_to(self, path: Path) -> None:
        """Writes all that it holds at one moment to a new SQLite file."""

    def scrub(self, *, patient: bool) -> bool:
        """Clears overwritten text out of its files, and says whether that is finished.

        Unless `patient`, it leaves out whatever would hold up other writers for long.
        """

    def close(self) -> None: ...


def spread(sql: str, rows: Sequence[Row], most: int) -> Iterator[tuple[str, list[object]]]:
    """Spells out a statement's `VALUES ?` for the rows, at most so many at a time."""
    for start in range(0, len(rows), most):
        some = rows[start : start + most]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        yield sql.replace("VALUES ?", f"VALUES {marks}"), [value for row in some for value in row]
