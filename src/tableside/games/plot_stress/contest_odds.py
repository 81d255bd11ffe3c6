"""Exact odds of a whole Contest, in which both sides keep their pools and nobody gives in."""

from collections import defaultdict
from fractions import Fraction
from math import prod
from typing import NamedTuple

from .odds import Hands, Opposition, hands
from .reading import EXTRAORDINARY_MARGIN

Blows = dict[tuple[int, bool], Fraction]
"""The chance of each win, by (Stress die, whether Extraordinary)."""


class Side(NamedTuple):
    dice: tuple[int, ...]
    minions: tuple[int, ...] = ()
    """The further dice of a mob that loses its smallest with each raise against it."""

    @property
    def pool(self) -> tuple[int, ...]:
        return (*self.dice, *self.minions)

    def raised_against(self) -> "Side":
        return Side(self.dice, tuple(sorted(self.minions, reverse=True)[:-1]))


def contest(
    mover: Side, other: Side, standing: tuple[int, int] | None = None
) -> tuple[Blows, Blows]:
    """Returns the wins of the side that rolls next, and those of the other.

    `standing` is the total and Stress die of the other's last roll, unless the mover opens.
    Each turn's total is higher than the last, so following the turns comes to an end.
    """
    sides = [mover, other]
    wins: tuple[dict[tuple[int, bool], int], ...] = (defaultdict(int), defaultdict(int))
    turn = 0 if standing else 1
    to_beat: Hands = {standing: 1} if standing else hands(mover.pool)
    # Every count is out of `rolls`, which is all the ways for the turns so far to fall.
    rolls = sum(to_beat.values())
    while to_beat:
        rolling, waiting = sides[turn], sides[1 - turn]
        more = prod(rolling.pool)
        rolls *= more
        for won in wins:
            for blow in won:
                won[blow] *= more
        _count_failures(rolling, to_beat, wins[1 - turn])
        raised = _raises(rolling, to_beat, 1)
        if len(waiting.minions) == 1:
            far = _raises(rolling, to_beat, EXTRAORDINARY_MARGIN)
            for (total, effect), ways in raised.items():
                wins[turn][effect, True] += far.get((total, effect), 0)
                wins[turn][effect, False] += ways - far.get((total, effect), 0)
            break
        sides[1 - turn] = waiting.raised_against()
        to_beat, turn = raised, 1 - turn
    movers, others = (
        {blow: Fraction(ways, rolls) for blow, ways in sorted(won.items()) if ways} for won in wins
    )
    return movers, others


def _count_failures(rolling: Side, to_beat: Hands, winners: dict[tuple[int, bool], int]) -> None:
    totals = Opposition.pool(rolling.pool)
    for (total, effect), ways in to_beat.items():
        routs = totals.routed(total)
        winners[effect, True] += ways * routs
        winners[effect, False] += ways * (totals.below(total + 1) - routs)


def _raises(rolling: Side, to_beat: Hands, margin: int) -> Hands:
    """Returns the rolls that beat the standing one by at least `margin`."""
    by_total = [0] * (max(to_beat)[0] + 1)
    for (total, _), ways in to_beat.items():
        by_total[total] += ways
    standing = Opposition(by_total)
    return {
        (total, effect): ways * beaten
        for (total, effect), ways in hands(rolling.pool).items()
        if (beaten := standing.below(total - margin + 1))
    }
