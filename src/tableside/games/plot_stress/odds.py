"""Exact odds of a roll, found by counting in integers and never by listing hands.

A pool is a sequence of die sizes. `keep` is how many dice make the total: two, and one more for
each Plot Point spent after the roll.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, prod

from .reading import EXTRAORDINARY_MARGIN, NO_SPARE_DIE, Result

Pool = Sequence[int]
Hands = Mapping[tuple[int, int], int]
"""The number of rolls that make each (total, Stress die)."""


def totals(pool: Pool, keep: int = 2) -> list[int]:
    """Counts the pool's `prod(pool)` rolls that make each total, indexed by the total."""
    if keep == 2:
        return _best_two(pool)
    ways = [0] * (keep * max(pool) + 1)
    for (total, _), count in hands(pool, keep).items():
        ways[total] += count
    return ways


def _best_two(pool: Pool) -> list[int]:
    """Counts the totals of the best two dice, which is the usual case, in closed form.

    A die that shows `high` is at least that large, so whichever die it is, the ways for the others
    to stay at or below a lower face are the same.
    """
    top = max(pool)
    ways = [0] * (2 * top + 1)
    ways[0] = 1
    second = [(0, 1)]  # (what the second die adds, ways for it to be the best of the others)
    able = len(pool)  # dice large enough to show the face
    smaller = 1  # ways for the dice that are not
    all_below = others_below = 1
    for high in range(2, top + 1):
        for low, count in second:
            ways[high + low] += able * count
        others = smaller * high ** (able - 1)
        ways[2 * high] += others * high - all_below - able * others_below
        second.append((high, others - others_below))
        all_below, others_below = others * high, others
        spent = pool.count(high)
        able, smaller = able - spent, smaller * high**spent
    return ways


def hands(pool: Pool, keep: int = 2) -> Hands:
    """Counts the rolls that make each (total, Stress die)."""
    return _hands(tuple(sorted(pool)), keep)


@lru_cache(maxsize=256)
def _hands(pool: tuple[int, ...], keep: int) -> Hands:
    """The Stress die is the largest of the dice that show the first face left unused.

    So for each such face and each size, this counts the rolls in which no larger die shows it.
    The counts of all totals ride in one integer, in a `lane` of bits for each total.
    """
    lane = prod(pool).bit_length()
    by_effect: dict[int, int] = defaultdict(int)
    by_effect[NO_SPARE_DIE] = sum(
        sums << lane * above for above, sums in enumerate(_above(pool, 1, keep, lane)[-1])
    )
    for face in range(2, pool[-1] + 1):
        able = pool[bisect_left(pool, face) :]
        too_small = prod(pool[: -len(able)])
        smallest, largest = _above(able, face, keep, lane), _above(able[::-1], face, keep, lane)
        before = 0
        for size in dict.fromkeys(able):
            within = bisect_right(able, size)
            larger, up_to_size = len(able) - within, 0
            for over, high_sums in enumerate(largest[larger]):
                lower = (face - 1) ** (larger - over) * high_sums
                for more, sums in enumerate(smallest[within][: keep + 1 - over]):
                    showing = _showing(within - more, face, keep + 1 - over - more)
                    up_to_size += lower * showing * sums
            by_effect[size] += (up_to_size - before) * too_small << lane * face * keep
            before = up_to_size
    mask = (1 << lane) - 1
    return {
        (shift // lane, effect): count
        for effect, lanes in by_effect.items()
        for shift in range(0, lanes.bit_length(), lane)
        if (count := lanes >> shift & mask)
    }


def _above(dice: Pool, face: int, most: int, lane: int) -> list[list[int]]:
    """Counts, for the first 0, 1, 2... dice, the ways for any 0 to `most` of them to beat `face`.

    Each count has a lane for every sum by which they beat it.
    """
    found = [[1]]
    for size in dice:
        beats = ((1 << lane * (size - face)) - 1) // ((1 << lane) - 1) << lane
        fewer = found[-1]
        sums = [*fewer, 0] if len(fewer) <= most else fewer.copy()
        for number in range(1, len(sums)):
            sums[number] += fewer[number - 1] * beats
        found.append(sums)
    return found


@lru_cache(maxsize=1024)
def _showing(dice: int, face: int, needed: int) -> int:
    """Counts the rolls in which at least `needed` of some dice show `face`, and none is higher."""
    return sum(comb(dice, n) * (face - 1) ** (dice - n) for n in range(needed, dice + 1))


class Opposition:
    """The totals that a roll may have to beat, weighted: a pool's, or one already rolled."""

    def __init__(self, ways: Sequence[int]) -> None:
        self._below = [0, *accumulate(ways)]
        self._beyond, self.rolls = len(ways), self._below[-1]

    @classmethod
    def pool(cls, pool: Pool) -> "Opposition":
        return _opposition(tuple(pool))

    @classmethod
    def total(cls, total: int) -> "Opposition":
        return cls([0] * total + [1])

    def below(self, total: int) -> int:
        """Counts the opposition's rolls that make less than `total`."""
        return 0 if total < 0 else self._below[total] if total < self._beyond else self.rolls

    def routed(self, total: int) -> int:
        """Counts the opposition's rolls that `total` beats with an Extraordinary Success."""
        return self.below(total - EXTRAORDINARY_MARGIN + 1)


@lru_cache(maxsize=256)
def _opposition(pool: tuple[int, ...]) -> Opposition:
    return Opposition(totals(pool))


def results(pool: Pool, against: Opposition, keep: int = 2) -> dict[Result, Fraction]:
    """Returns the chance of each result, leaving out any that cannot happen."""
    wins = routs = 0
    for total, count in enumerate(totals(pool, keep)):
        wins += count * against.below(total)
        routs += count * against.routed(total)
    rolls = prod(pool) * against.rolls
    ways: dict[Result, int] = {
        "failure": rolls - wins,
        "success": wins - routs,
        "extraordinary": routs,
    }
    return {name: Fraction(count, rolls) for name, count in ways.items() if count}


def wins(rolled: Hands, against: Opposition) -> dict[tuple[int, bool], int]:
    """Counts the pairs of rolls that are won, by (Stress die, whether Extraordinary)."""
    won: dict[int, int] = defaultdict(int)
    routs: dict[int, int] = defaultdict(int)
    for (total, effect), count in rolled.items():
        if beaten := against.below(total):
            won[effect] += count * beaten
            routs[effect] += count * against.routed(total)
    return {
        (effect, extraordinary): count
        for effect in sorted(won)
        for extraordinary, count in ((False, won[effect] - routs[effect]), (True, routs[effect]))
        if count
    }


def losses(pool: Pool, against: Pool) -> dict[int, int]:
    """Counts the pairs of rolls that fail a Test, by the GM's Stress die. The GM wins a tie."""
    mine = Opposition.pool(pool)
    ways: dict[int, int] = defaultdict(int)
    for (total, effect), count in hands(against).items():
        ways[effect] += count * mine.below(total + 1)
    return ways


def stress_dealt(
    pool: Pool, against: Opposition, keep: int = 2
) -> dict[tuple[int, bool], Fraction]:
    """Returns the chance of each win, by (Stress die, whether Extraordinary)."""
    rolls = prod(pool) * against.rolls
    won = wins(hands(pool, keep), against)
    return {blow: Fraction(count, rolls) for blow, count in won.items()}


def stress_taken(pool: Pool, against: Pool) -> dict[tuple[int, bool], Fraction]:
    """Returns the chance of each failed Test, by (the GM's Stress die, False).

    The GM has no Extraordinary Success.
    """
    rolls, lost = prod(pool) * prod(against), losses(pool, against)
    return {(effect, False): Fraction(lost[effect], rolls) for effect in sorted(lost)}
