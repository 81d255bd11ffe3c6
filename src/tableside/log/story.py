"""A table's story, a page at a time, as one seat heard it."""

from collections.abc import Collection
from typing import NamedTuple

from tableside.log.database import Database, Session
from tableside.log.line import Line
from tableside.log.rows import ROOM, decode_line
from tableside.refusal import Refusal

PAGE = 60
_LAST = 1 << 40


class Page(NamedTuple):
    lines: list[Line]
    """Oldest first."""
    earlier: str | None
    """The `before` that gives the page before this one, if there is one."""


class Story:
    """`hearers` are the names that a seat answers to in an audience.

    A line that the seat did not hear is treated exactly as one that does not exist.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self,
        table: str,
        hearers: Collection[str],
        before: str | None = None,
        size: int = PAGE,
        through: int = _LAST,
    ) -> Page:
        """The lines just before a line, or else the last ones up to the entry `through`."""
        with self._database.reading() as session:
            end = (
                (through + 1) * ROOM if before is None else find(session, table, hearers, before)[0]
            )
            bodies = {
                place: body
                for hearer in hearers
                for place, body in session.run(
                    "SELECT place, body FROM lines WHERE table_id = ? AND hearer = ? AND place < ? "
                    "ORDER BY place DESC LIMIT ?",
                    table,
                    hearer,
                    end,
                    size + 1,
                )
            }
        lines = [decode_line(bodies[place]) for place in sorted(bodies)[-size:]]
        return Page(lines, lines[0].id if len(bodies) > size else None)

    def line(self, table: str, hearers: Collection[str], line_id: str) -> tuple[int, Line]:
        with self._database.reading() as session:
            return find(session, table, hearers, line_id)


def find(session: Session, table: str, hearers: Collection[str], line_id: str) -> tuple[int, Line]:
    """A line and its place."""
    if line_id.isprintable():
        # Without the body, SQLite answers from the index and does not walk the table's lines.
        for hearer, place in session.run(
            "SELECT hearer, place FROM lines WHERE table_id = ? AND id = ?", table, line_id
        ):
            if hearer in hearers:
                [(body,)] = session.run(
                    "SELECT body FROM lines WHERE table_id = ? AND hearer = ? AND place = ?",
                    table,
                    hearer,
                    place,
                )
                return place, decode_line(body)
    raise Refusal("There is no such line in this table's story.")
