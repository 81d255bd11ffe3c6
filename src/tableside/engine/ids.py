"""Ids for records, lines and entries."""

import re
import time
from collections.abc import Callable

Clock = Callable[[], int]
"""The time in microseconds."""

MADE_ID = re.compile("[0-9a-f]{13}")
"""An id that `Ids` made, as opposed to a fixed one such as "rules"."""


def wall_clock() -> int:
    return time.time_ns() // 1000


class Ids:
    """Ids are times, so they sort by age and, unlike a count, show no gap where a secret is."""

    def __init__(self, clock: Clock = wall_clock) -> None:
        self._clock = clock
        self._last = 0

    def next(self) -> str:
        now = self._clock()
        self._last = now if now > self._last else self._last + 1
        return f"{self._last:013x}"

    def follow(self, id: str) -> None:
        """Makes all later ids sort after this one, even if the clock was put back."""
        self._last = max(self._last, int(id, 16))


def id_after(last: str) -> str:
    """Makes an id for an entry that is written with no referee, and follows the entry `last`."""
    ids = Ids()
    ids.follow(last)
    return ids.next()


def seconds_of(id: str) -> float:
    """When an id was made, in seconds since 1970."""
    return int(id, 16) / 1e6
