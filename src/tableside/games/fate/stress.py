"""Stress and consequences in each edition: how long a track is, and how a hit can be taken."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import inf
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .skills import KINDS, OF_THE_BODY, OF_THE_MIND, Edition, Kind

Track = str
"""The key of a track, which is its name in lower case."""
Severity = Literal["mild", "moderate", "severe"]
# Spirit of the Century's boxes, Fate Core's, or Fate Condensed's boxes of one point each.
Boxes = Literal["sotc", "core", "condensed"]

MOST_BOXES = 20
SEVERITIES: tuple[Severity, ...] = ("mild", "moderate", "severe")
ABSORBS: dict[Severity, int] = {"mild": 2, "moderate": 4, "severe": 6}

# The length of a track whose skill is 0 or less, 1-2, 3-4, and 5 or more.
_LENGTHS: dict[Boxes, tuple[int, int, int, int]] = {
    "sotc": (5, 6, 7, 8),
    "core": (2, 3, 4, 4),
    "condensed": (3, 4, 6, 6),
}


class TrackRule(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A stress track of an edition, of a table, or of one sheet."""

    name: str
    boxes: Annotated[int, Meta(ge=0, le=MOST_BOXES)] = 0
    """How many boxes it has before its skill adds any. With 0 it has the edition's number."""
    skill: str = ""
    """The skill that lengthens it, if one does."""
    kinds: tuple[Kind, ...] = ()
    """The kinds of conflict whose hits it takes."""
    ones: bool = False
    """Whether each box takes one point, as in Fate Condensed."""

    @property
    def key(self) -> Track:
        return self.name.casefold()

    def length(self, rank: int, boxes: Boxes) -> int:
        usual = track_length(rank, boxes)
        return self.boxes + usual - track_length(0, boxes) if self.boxes else usual


HEALTH = TrackRule("Health", skill="Endurance", kinds=OF_THE_BODY)
COMPOSURE = TrackRule("Composure", skill="Resolve", kinds=OF_THE_MIND)
TRACKS: dict[Edition, tuple[TrackRule, ...]] = {
    "sotc": (HEALTH, COMPOSURE),
    "core": (HEALTH, COMPOSURE),
    "accelerated": (TrackRule("Stress", 3, kinds=KINDS),),
}


class Way(Struct, frozen=True):
    """One way to take a whole hit and stay in the conflict."""

    boxes: tuple[int, ...] = ()
    consequences: tuple[Severity, ...] = ()


def track_length(rank: int, boxes: Boxes) -> int:
    """Returns how many boxes a track has, given the rank of its skill."""
    return _LENGTHS[boxes][min(max(rank + 1, 0) // 2, 3)]


def consequence_slots(rank: int, boxes: Boxes) -> tuple[Severity, ...]:
    """Returns the consequences that hits on a track can use, given the rank of its skill."""
    return ("mild", *SEVERITIES) if boxes != "sotc" and rank >= 5 else SEVERITIES


@lru_cache(maxsize=1024)
def slots_left(
    track: Track,
    ranks: tuple[tuple[Track, int], ...],
    taken: tuple[tuple[Track, Severity], ...],
    boxes: Boxes,
) -> tuple[Severity, ...]:
    """Returns the consequences that are left for a track, given the rank of each track's skill."""
    slots = {one: Counter(consequence_slots(rank, boxes)) for one, rank in ranks}
    free = slots[track]
    # A consequence that was taken on a track that the table no longer has still fills a slot.
    slots |= {on: Counter(SEVERITIES) for on, _ in taken if on not in slots}
    for one, its_slots in slots.items():
        used = Counter(severity for on, severity in taken if on == one)
        # The other track's extra mild slot is its own, and fills first.
        free = free - (used if one == track else used - (its_slots - Counter(SEVERITIES)))
    return tuple(free.elements())


def ways_to_take(
    hit: int, free: Collection[int], slots: Sequence[Severity], boxes: Boxes
) -> list[Way]:
    """Lists each way to take `hit` that wastes nothing, gentlest first. There may be none.

    `free` are the numbers of the unmarked boxes, `slots` the consequences not yet taken.
    """
    slots = sorted(slots, key=SEVERITIES.index)
    if boxes == "sotc":
        marked = _boxes_for(hit, free, boxes)
        ways = [Way(marked)] if marked else []
        return [*ways, Way((), (slots[0],))] if slots else ways
    ways = list(dict.fromkeys(_core_ways(hit, free, slots, boxes)))
    ways = [way for way in ways if not any(_spares(other, way) for other in ways)]
    return sorted(ways, key=lambda way: sum(ABSORBS[slot] for slot in way.consequences))


def most_taken(way: Way, boxes: Boxes) -> float:
    """Returns the largest hit that a way could take."""
    if boxes == "sotc":
        return inf if way.consequences else way.boxes[0]
    marked = len(way.boxes) if boxes == "condensed" else sum(way.boxes)
    return marked + sum(ABSORBS[slot] for slot in way.consequences)


def _core_ways(
    hit: int, free: Collection[int], slots: Sequence[Severity], boxes: Boxes
) -> Iterator[Way]:
    for count in range(len(slots) + 1):
        for taken in combinations(slots, count):
            left = hit - sum(ABSORBS[slot] for slot in taken)
            if left <= 0:
                yield Way((), taken)
            elif marked := _boxes_for(left, free, boxes):
                yield Way(marked, taken)


def _boxes_for(hit: int, free: Collection[int], boxes: Boxes) -> tuple[int, ...]:
    """Returns the boxes that take all of `hit`, or none if the free ones cannot."""
    if boxes == "condensed":
        return tuple(sorted(free)[:hit]) if len(free) >= hit else ()
    for box in sorted(free):
        if box >= hit:
            return (box,)
    return ()


def _spares(one: Way, other: Way) -> bool:
    """Says whether `one` marks the same boxes as `other`, with only some of its consequences."""
    return one.boxes == other.boxes and any(
        one.consequences == fewer
        for count in range(len(other.consequences))
        for fewer in combinations(other.consequences, count)
    )
