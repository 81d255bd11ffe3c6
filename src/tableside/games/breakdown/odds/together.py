"""Who wins and the Tone, counted together.

Once we know how many successes each pool has, the two have nothing more in common: the winner
depends on whose dice those are, and the Tone on what the dice show. So both are counted over a
grid of successes, and multiplied cell by cell. A pool that several sides roll has an axis of its
own. The pools that only one side rolls share an axis, since only their sum matters to the winner.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import prod
from operator import floordiv, mul

from .hands import largest_of, picks
from .tones import tones
from .winners import tosses, winners_by_cell

Sides = Sequence[Mapping[str, int]]


class Grid:
    """A cell for each number of successes on each axis of a Conflict."""

    def __init__(self, sides: Sides, pools: Mapping[str, int]) -> None:
        self._pools = pools
        _, *others = axes = _axes(sides, pools)
        self._axes: dict[int, int] = {}
        """The dice of each axis, by its stride."""
        strides: dict[str, int] = {}
        self._cells = 1
        for axis in axes:
            strides.update(dict.fromkeys(axis, self._cells))
            self._axes[self._cells] = dice = sum(map(pools.__getitem__, axis))
            self._cells *= dice + 1
        self._strides = {pool: strides[pool] for axis in others for pool in axis}
        self._sides: list[dict[int, int]] = [defaultdict(int) for _ in sides]
        for by_stride, side in zip(self._sides, sides, strict=True):
            for pool, dice in side.items():
                by_stride[strides[pool]] += dice

    def work(self) -> int:
        """Estimates how many steps `outcomes` would take."""
        steps, scores = 0, 1
        seen: dict[int, int] = {}
        for place, side in enumerate(self._sides):
            standings = prod(seen.values()) * (scores if place > 1 else 1)
            steps += standings * prod([dice + 1 for dice in side.values()])
            scores = max(scores, sum(side.values()) // 2 + 1)
            for stride, dice in side.items():
                seen[stride] = seen.get(stride, 1) + dice
        *smaller, largest = sorted([dice + 1 for dice in self._pools.values()])
        return steps + prod(smaller) * largest * (len(self._pools) + sum(smaller) ** 2 // 400)

    def outcomes(self) -> list[dict[str, int]]:
        """Counts, for each side, the rolls that it wins with each Tone."""
        dice = sum(self._pools.values())
        lane = (6**dice).bit_length()
        mask, shifts = (1 << lane) - 1, range(0, lane * (self._axes[1] + 1), lane)
        wins = winners_by_cell(self._sides, self._cells, lane)
        # Both counts include the ways to pick the dice that succeed, so one of them is divided out.
        (_, first), *others = self._axes.items()
        along, down = picks(first), {row: ways for row, _, ways in tosses(dict(others))}
        found: dict[str, int] = {}
        for tone, rows in tones(self._pools, self._strides, lane).items():
            found[tone] = 0
            for row, lanes in rows.items():
                shown = [lanes >> shift & mask for shift in shifts]
                both = map(mul, shown, wins[row : row + len(shifts)])
                found[tone] += sum(map(floordiv, both, along)) // down[row]
        found[largest_of(self._pools)] = sum(wins) * 3**dice - sum(found.values())
        return [
            {tone: lanes >> lane * side & mask for tone, lanes in found.items()}
            for side in range(len(self._sides))
        ]


def _axes(sides: Sides, pools: Mapping[str, int]) -> list[list[str]]:
    """Returns the pools of each axis. The first axis is counted a whole row at a time."""
    axes: dict[int | str, list[str]] = defaultdict(list)
    for pool in pools:
        owner, *sharing = [place for place, side in enumerate(sides) if pool in side]
        axes[pool if sharing else owner].append(pool)
    # Most of the work is on the rolls that the second largest pool leads, which fix its successes.
    second = sorted(pools, key=pools.__getitem__, reverse=True)[:2][-1]
    return sorted(
        axes.values(), key=lambda axis: -prod([pools[p] + 1 for p in axis if p != second])
    )
