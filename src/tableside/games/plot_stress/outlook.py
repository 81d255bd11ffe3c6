"""Exact odds of a whole Complex Action: Test after Test, until one track or the other gives."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from typing import NamedTuple

from .ladder import Track, as_die, landed
from .odds import Opposition, Pool, hands, wins


class Outlook(NamedTuple):
    """The chance to finish before the track at risk is overcome, and the mean number of Tests."""

    finish: Fraction
    rolls: Fraction


class _Test(NamedTuple):
    """One Test's pairs of rolls: wins by (Stress die, Extraordinary), failures by the GM's die."""

    won: Counter[tuple[int, bool]]
    lost: Counter[int]
    rolls: int


def assumptions(*, risk: bool, stress_dice: bool = True) -> str:
    """What an outlook takes for granted, to be shown beside it."""
    dice = "plus the other side's Stress die" if stress_dice else "without Stress dice"
    failure = "Each failure deals Stress to one track" if risk else "A failure costs nothing"
    return (
        f"Assumes the same pools on every roll, {dice}. {failure}, "
        "and nobody spends Plot Points, buys 1s or recovers."
    )


def outlook(
    pool: Pool, against: Pool, goal: Track, risk: Track | None = None, *, stress_dice: bool = True
) -> Outlook:
    """Wins stress `goal` and failures stress `risk`. Tracks only rise, so one pass back is exact.

    With `stress_dice`, the roller adds the goal's Stress die and the GM adds the risked track's.
    """

    def plus(dice: Pool, stress: int) -> tuple[int, ...]:
        return (*dice, as_die(stress)) if stress and stress_dice else tuple(dice)

    @cache
    def onward(progress: int, harm: int) -> Outlook:
        if progress > goal.cap:
            return Outlook(Fraction(1), Fraction(0))
        if risk and harm > risk.cap:
            return Outlook(Fraction(0), Fraction(0))
        test = _test(plus(pool, progress), plus(against, harm))
        moves: Counter[tuple[int, int]] = Counter()
        for (effect, extraordinary), count in test.won.items():
            moves[landed(progress, effect, extraordinary=extraordinary), harm] += count
        if risk:
            for effect, count in test.lost.items():
                moves[progress, landed(harm, effect)] += count
        # A failure that risks nothing moves nothing: it only adds to the rolls made from here.
        moving = moves.total()
        after = [(onward(*state), count) for state, count in moves.items()]
        return Outlook(
            _mix([(then.finish, count) for then, count in after], 0, moving),
            _mix([(then.rolls, count) for then, count in after], test.rolls, moving),
        )

    return onward(goal.rating, risk.rating if risk else 0)


@lru_cache(maxsize=256)
def _rolled(pool: tuple[int, ...]) -> tuple[Counter[tuple[int, int]], Opposition]:
    return hands(pool), Opposition.pool(pool)


@lru_cache(maxsize=1024)
def _test(pool: tuple[int, ...], against: tuple[int, ...]) -> _Test:
    (mine, my_totals), (theirs, their_totals) = _rolled(pool), _rolled(against)
    lost: Counter[int] = Counter()
    for (total, effect), count in theirs.items():
        lost[effect] += count * my_totals.below(total + 1)
    return _Test(wins(mine, their_totals), lost, my_totals.rolls * their_totals.rolls)


def _mix(parts: list[tuple[Fraction, int]], plus: int, over: int) -> Fraction:
    """(`plus` and the weighted sum of `parts`) / `over`, reduced once and not at every term."""
    common = lcm(*(value.denominator for value, _ in parts))
    total = sum(value.numerator * (common // value.denominator) * count for value, count in parts)
    return Fraction(total + plus * common, over * common)
