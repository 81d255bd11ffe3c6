"""Exact odds of a whole Complex Action: Test after Test, until one track or the other gives."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from .ladder import Track, as_die, landed
from .odds import Opposition, Pool, hands, wins


class Forecast(NamedTuple):
    """The chance to finish before the track at risk is overcome, and the mean number of Tests."""

    finish: Fraction
    rolls: Fraction


class _Test(NamedTuple):
    """One Test's pairs of rolls: wins by (Stress die, Extraordinary), failures by the GM's die."""

    won: Counter[tuple[int, bool]]
    lost: Counter[int]
    rolls: int


def assumptions(*, risk: bool, stress_dice: bool) -> str:
    """What a forecast takes for granted, to be shown beside it."""
    dice = "plus the other side's Stress die" if stress_dice else "without Stress dice"
    failure = "Each failure deals Stress to one track" if risk else "A failure costs nothing"
    return (
        f"Assumes the same pools on every roll, {dice}. {failure}, "
        "and nobody spends Plot Points, buys 1s or recovers."
    )


def forecast(
    pool: Pool, against: Pool, goal: Track, risk: Track | None = None, *, stress_dice: bool = True
) -> Forecast:
    """Wins stress `goal` and failures stress `risk`. Tracks only rise, so one pass back is exact.

    With `stress_dice`, the roller adds the goal's Stress die and the GM adds the risked track's.
    """

    @cache
    def rolled(mine: bool, extra: int) -> tuple[Counter[tuple[int, int]], Opposition]:
        dice = [*(pool if mine else against), *([extra] if extra else [])]
        return hands(dice), Opposition.pool(dice)

    @cache
    def test(my_extra: int, their_extra: int) -> _Test:
        (mine, my_totals), (theirs, their_totals) = (
            rolled(True, my_extra),
            rolled(False, their_extra),
        )
        lost: Counter[int] = Counter()
        for (total, effect), count in theirs.items():
            lost[effect] += count * my_totals.below(total + 1)
        return _Test(wins(mine, their_totals), lost, my_totals.rolls * their_totals.rolls)

    @cache
    def onward(progress: int, harm: int) -> Forecast:
        if progress > goal.cap:
            return Forecast(Fraction(1), Fraction(0))
        if risk and harm > risk.cap:
            return Forecast(Fraction(0), Fraction(0))
        one = test(as_die(progress), as_die(harm)) if stress_dice else test(0, 0)
        moves: Counter[tuple[int, int]] = Counter()
        for (effect, extraordinary), count in one.won.items():
            moves[landed(progress, effect, extraordinary=extraordinary), harm] += count
        if risk:
            for effect, count in one.lost.items():
                moves[progress, landed(harm, effect)] += count
        # A failure that risks nothing moves nothing: it only adds to the rolls made from here.
        moving = moves.total()
        after = [(onward(*state), count) for state, count in moves.items()]
        return Forecast(
            _mix([(then.finish, count) for then, count in after], 0, moving),
            _mix([(then.rolls, count) for then, count in after], one.rolls, moving),
        )

    return onward(goal.rating, risk.rating if risk else 0)


def _mix(parts: list[tuple[Fraction, int]], plus: int, over: int) -> Fraction:
    """(`plus` and the weighted sum of `parts`) / `over`, reduced once and not at every term."""
    common = lcm(*(value.denominator for value, _ in parts))
    total = sum(value.numerator * (common // value.denominator) * count for value, count in parts)
    return Fraction(total + plus * common, over * common)
