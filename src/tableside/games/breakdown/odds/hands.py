"""Half hands, from which every question about the Tone is counted.

A pool's dice fall into a high half (4 to 6) and a low half (1 to 3, its successes). Either half
is some dice of three faces, and halves rank as whole hands do: by how many show the top face,
then the middle one, then the last. The Tone goes to the best high half, and among pools with the
very same high half, to the best low half.

The half hands of one size are always listed in one order: first each hand of the size before,
with one more die on the last face, and then the hands without the last face, by their top faces.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import comb
from operator import mul

MOST_DICE = 60
"""The limit on the dice of one pool, all sides together."""

TIE = "tie"


@lru_cache(MOST_DICE + 1)
def picks(dice: int) -> list[int]:
    """Counts the ways to pick each number of `dice` dice, from none to all."""
    return [comb(dice, picked) for picked in range(dice + 1)]


@lru_cache(MOST_DICE + 1)
def ways(size: int) -> list[int]:
    """Counts the ways that `size` dice show each half hand."""
    return [chosen * tops for upper, chosen in enumerate(picks(size)) for tops in picks(upper)]


@lru_cache(512)
def beaten(size: int, dice: int) -> list[int]:
    """Counts, for each half hand of `size` dice, the half hands of `dice` dice that it beats."""
    return beaten_with_one_more(beaten(size - 1, dice), size - 1, dice, 0) if size else [0]


def beaten_with_one_more(counts: list[int], size: int, dice: int, outside: int) -> list[int]:
    """Turns the `counts` of rolls that each half hand of `size` beats into those of the next size.

    The rolls are of `dice` dice, each with `outside` more ways to fall outside that half. With one
    more die on some face, a hand also beats the rolls that were level with it down to that face.
    """
    chosen, left = comb(dice, size), max(dice - size, 0)

    def and_level(counts: list[int], hands: list[int], lower_faces: int) -> list[int]:
        level = chosen * lower_faces**left
        return (
            [n + hand * level for n, hand in zip(counts, hands, strict=True)] if level else counts
        )

    hands, without_last = ways(size), slice(-size - 1, None)
    return [
        *and_level(counts, hands, outside),
        *and_level(counts[without_last], hands[without_last], outside + 1),
        counts[-1] + chosen * (outside + 2) ** left,
    ]


def largest_of(pools: Mapping[str, int]) -> str:
    return max(pools, key=pools.__getitem__)


def low_tones(pools: Mapping[str, int]) -> dict[str, int]:
    """Counts the ways to each Tone, for pools whose dice left to compare are all low."""
    # Only pools of one size can tie. Without a tie, the largest pool has whatever the rest leave.
    rest = TIE if len(set(pools.values())) < len(pools) else largest_of(pools)
    tones = {}
    for pool, size in pools.items():
        if pool != rest:
            counts = iter(ways(size))
            for other, dice in pools.items():
                if other != pool:
                    counts = map(mul, counts, beaten(size, dice))
            tones[pool] = sum(counts)
    tones[rest] = 3 ** sum(pools.values()) - sum(tones.values())
    return tones
