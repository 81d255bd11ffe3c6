"""The answers about the story, its notes, and posting it to Discord."""

from typing import Literal

from msgspec import Struct

from tableside.log.line import Line


class DiscordDelivery(Struct):
    """Its times are in seconds since 1970, and 0 for never."""

    state: Literal["up to date", "sending", "retrying", "stopped"]
    posted_at: int
    problem: str
    """The last thing that went wrong, which may since have passed."""
    problem_at: int


class DiscordStatus(Struct, omit_defaults=True):
    connected: bool
    user: str
    """This seat's own Discord id, if it has given one."""
    delivery: DiscordDelivery | None = None
    """For the GM only."""


class StoryLines(Struct):
    story: list[Line]
    earlier: str | None


class DrawnNotes(Struct):
    html: dict[str, str]
    """By a line's id, its quote as HTML. A line with no Markdown, or not heard, is left out."""


class ReadMark(Struct):
    line: str
    """The id of the last line that the seat has read. It is blank until one is marked."""
