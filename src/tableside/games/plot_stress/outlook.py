"""Exact odds of a whole Complex Action: Test after Test, until one track or the other gives."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm, prod
from typing import NamedTuple

from .ladder import Track, as_die, landed
from .odds import Opposition, Pool, hands, losses, wins


class Outlook(NamedTuple):
    finish: Fraction
    """The chance to finish before the track at risk is overcome."""
    rolls: Fraction
    """The mean number of Tests that finishing takes, if failures deal no Stress."""


class _Test(NamedTuple):
    """One Test's pairs of rolls: wins by (Stress die, Extraordinary), failures by the GM's die."""

    won: dict[tuple[int, bool], int]
    lost: dict[int, int]
    rolls: int


def assumptions(*, risk: bool, stress_dice: bool = True) -> str:
    """Says what an outlook takes for granted, to be shown beside it."""
    dice = "plus the other side's Stress die" if stress_dice else "without Stress dice"
    failure = "Each failure deals Stress to one track" if risk else "A failure costs nothing"
    rolls = " The rolls are those that finishing takes if failures deal no Stress."
    return (
        f"Assumes the same pools on every roll, {dice}. {failure}, "
        f"and nobody spends Plot Points, buys 1s or recovers.{rolls if risk else ''}"
    )


def outlook(
    pool: Pool, against: Pool, goal: Track, risk: Track | None = None, *, stress_dice: bool = True
) -> Outlook:
    """Works out the odds when wins stress `goal` and failures stress `risk`. Tracks only rise, so
    one pass back is exact.

    With `stress_dice`, the roller adds the goal's Stress die and the GM adds the risked track's.
    """

    def plus(dice: Pool, stress: int) -> tuple[int, ...]:
        return (*dice, as_die(stress)) if stress and stress_dice else tuple(dice)

    @cache
    def test_at(progress: int, harm: int) -> tuple[_Test, dict[int, int]]:
        """Returns the Test that is made there, and how many of its wins reach each rating."""
        test = _test(plus(pool, progress), plus(against, harm))
        reached: dict[int, int] = defaultdict(int)
        for blow, count in test.won.items():
            reached[_landed(progress, *blow)] += count
        return test, reached

    @cache
    def finish(progress: int, harm: int) -> Fraction:
        if progress > goal.cap or risk is None:
            return Fraction(1)
        if harm > risk.cap:
            return Fraction(0)
        test, reached = test_at(progress, harm)
        after = [(finish(rating, harm), count) for rating, count in reached.items()]
        after += [(finish(progress, _landed(harm, die, False)), n) for die, n in test.lost.items()]
        return _mix(after, 0, test.rolls)

    # Runs that end stressed out are short, and so are the lucky ones that survive. Counting either
    # would make a long track look quick, so the track at risk stays where it stands.
    @cache
    def rolls(progress: int) -> Fraction:
        if progress > goal.cap:
            return Fraction(0)
        test, reached = test_at(progress, start)
        after = [(rolls(rating), count) for rating, count in reached.items()]
        return _mix(after, test.rolls, sum(reached.values()))

    start = risk.rating if risk else 0
    return Outlook(finish(goal.rating, start), rolls(goal.rating))


@lru_cache(maxsize=256)
def _landed(rating: int, effect: int, extraordinary: bool) -> int:
    return landed(rating, effect, extraordinary=extraordinary)


@lru_cache(maxsize=512)
def _test(pool: tuple[int, ...], against: tuple[int, ...]) -> _Test:
    won = wins(hands(pool), Opposition.pool(against))
    return _Test(won, losses(pool, against), prod(pool) * prod(against))


def _mix(parts: list[tuple[Fraction, int]], plus: int, over: int) -> Fraction:
    """Returns (`plus` + the weighted sum of `parts`) / `over`, reducing the fraction only once."""
    ratios = [(*value.as_integer_ratio(), count) for value, count in parts]
    common = lcm(*[under for _, under, _ in ratios])
    total = sum([above * (common // under) * count for above, under, count in ratios])
    return Fraction(total + plus * common, over * common)
