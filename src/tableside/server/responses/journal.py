"""The shapes of the journal routes' answers."""

from msgspec import Struct

from tableside.log.line import Line
from tableside.table.journal.recap import Recap


class ListedSession(Struct):
    id: str
    title: str
    began: int
    """In seconds since 1970."""


class SessionList(Struct):
    sessions: list[ListedSession]
    latest: str


class SceneList(Struct):
    headings: list[Line]


class SceneLines(Struct):
    lines: list[Line]
    more: bool


class FoundLine(Struct):
    line: Line
    session: str
    scene: str
    where: list[str]


class JournalSearch(Struct):
    hits: list[FoundLine]
    more: bool


class RecapMessages(Struct):
    recap: Recap
    messages: list[str]
    draft: str
    """The recap that everyone may read, as text for the GM to rewrite."""
