"""Counts the rolls that give each Tone, sorted by how many successes they have if that is asked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import comb
from operator import mul

from . import hands


def tones(
    pools: Mapping[str, int], strides: Mapping[str, int], lane: int
) -> dict[str, dict[int, int]]:
    """Counts the rolls of each Tone, by row. It leaves out the Tone of the largest pool.

    That pool has by far the most half hands, and its share is whatever the rest leave.

    Each success of a pool in `strides` moves a roll down by that many rows. Each success of any
    other pool moves it `lane` bits up within the row's integer, so one product or sum serves a
    whole row. With no strides and a `lane` of 0, row 0 has the plain count.
    """
    found: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    largest = hands.largest_of(pools)
    beaten = {pool: [0] for pool in pools if pool not in strides}
    for high in range(sorted([0, *pools.values()])[-2] + 1):
        for pool, fewer in beaten.items() if high else ():
            beaten[pool] = hands.beaten_with_one_more(fewer, high - 1, pools[pool], 3 << lane)
        able = [pool for pool, dice in pools.items() if dice >= high]
        for number in range(1, len(able) + 1):
            for tied in combinations(able, number):
                if tied == (largest,):
                    continue
                rows = _leading(high, tied, pools, strides, lane, beaten)
                for tone, ways in hands.low_tones({p: pools[p] - high for p in tied}).items():
                    if tone != largest:
                        counts = found[tone]
                        for row, count in rows:
                            counts[row] += count * ways
    return found


def _leading(
    high: int,
    tied: Sequence[str],
    pools: Mapping[str, int],
    strides: Mapping[str, int],
    lane: int,
    beaten: Mapping[str, list[int]],
) -> list[tuple[int, int]]:
    """Counts by row the rolls in which just `tied` share the best high half, of `high` dice.

    What the low dice of those pools show is not counted. `beaten` has, for each pool without a
    stride, its rolls that each half hand beats.
    """
    start, shift, chosen = 0, 0, 1
    by_hand: Iterable[int] = hands.ways(high)
    for _ in tied[1:]:
        by_hand = map(mul, by_hand, hands.ways(high))
    for pool, dice in pools.items():
        if pool in tied:
            chosen *= comb(dice, high)
            start += strides.get(pool, 0) * (dice - high)
            shift += 0 if pool in strides else lane * (dice - high)
        elif pool not in strides:
            by_hand = map(mul, by_hand, beaten[pool])
    rows = [(start, chosen, by_hand)]
    for pool in strides.keys() - tied:
        dice, stride = pools[pool], strides[pool]
        splits = [
            (stride * low, comb(dice, low) * 3**low, hands.beaten(high, dice - low))
            for low in range(dice + 1)
        ]
        listed = [(row, ways, list(by_hand)) for row, ways, by_hand in rows]
        rows = [
            (row + step, ways * more, map(mul, by_hand, column))
            for row, ways, by_hand in listed
            for step, more, column in splits
        ]
    return [(row, ways * sum(by_hand) << shift) for row, ways, by_hand in rows]
