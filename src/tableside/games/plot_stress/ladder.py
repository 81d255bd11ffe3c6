"""The ladder of die sizes, and Stress tracks that climb it.

A rating is a die's size: 4, 6, 8, 10, 12 and, on a long track, 14, 16 and on. An empty track is
rated 0.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

SIZES = (4, 6, 8, 10, 12)
EMPTY = 0
DEFAULT_CAP = 10
LONGEST_CAP = 30
MOST_DICE = 60


def step_up(rating: int, steps: int = 1) -> int:
    """Returns the rating `steps` higher. An empty track's first step is d4."""
    return max(rating, 2) + 2 * steps if steps else rating


def step_down(rating: int) -> int:
    """Returns the rating one step lower. Below d4 nothing is left."""
    lower = rating - 2
    return lower if lower >= 4 else EMPTY


def stepped_die(size: int, steps: int) -> int:
    """Returns a die some steps larger or smaller, but never past d4 or d12."""
    return min(max(size + 2 * steps, SIZES[0]), SIZES[-1])


def rungs(cap: int) -> range:
    """Returns every rating from d4 to `cap`."""
    return range(4, cap + 1, 2)


def as_die(rating: int) -> int:
    """Returns the die that a rating rolls as: there is none above a d12."""
    return min(rating, 12)


def pool_name(sizes: Iterable[int]) -> str:
    """
    >>> pool_name([6, 10, 6])
    'd10 2d6'
    """
    return _pool_name(tuple(sorted(sizes, reverse=True)))


@lru_cache(maxsize=1024)
def _pool_name(dice: tuple[int, ...]) -> str:
    counts = Counter(dice)
    return " ".join([f"{count if count > 1 else ''}d{size}" for size, count in counts.items()])


def landed(rating: int, effect: int, *, extraordinary: bool = False) -> int:
    """Returns a track's rating after a win whose Stress die is `effect`.

    It ends at that die, or a step above where it stood if that is higher. Ruling: an Extraordinary
    Success makes that two steps and never enlarges the die: only a d12 clears an empty d10 track.
    """
    return max(effect, step_up(rating, 2 if extraordinary else 1))


class Track(Struct, frozen=True):
    """A Stress track: on a character, an NPC, a Complication or the plot itself."""

    name: str
    rating: int = EMPTY
    cap: int = DEFAULT_CAP

    @property
    def overcome(self) -> bool:
        return self.rating > self.cap

    @property
    def die_name(self) -> str:
        """Returns what the track's Stress die is called in a pool."""
        return self.name if self.name.endswith("Stress") else f"{self.name} Stress"

    def at(self, rating: int) -> "Track":
        """Returns this track at another rating. Stress stops one step past the cap."""
        return Track(self.name, min(rating, step_up(self.cap)), self.cap)

    def take(self, effect: int, *, extraordinary: bool = False) -> "Track":
        return self.at(landed(self.rating, effect, extraordinary=extraordinary))
