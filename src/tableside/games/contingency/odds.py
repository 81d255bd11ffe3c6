"""Exact odds, by counting the ways that dice can fall. Outcomes that cannot happen are left out."""

from collections import defaultdict
from fractions import Fraction
from math import comb
from operator import mul

from .shields import BRINK_DICE, HIGH
from .tiers import ACTION_DIE, PRESSURE_DIE, Tier, lower

_LOW_FACES = HIGH - 1
_HIGH_FACES = ACTION_DIE - _LOW_FACES

SURVIVING_THE_BRINK = Fraction(_HIGH_FACES, ACTION_DIE) ** BRINK_DICE


def action(dice: int, pressure: int = 0) -> dict[tuple[Tier, int], Fraction]:
    """Returns the chance of each tier, best first, together with the tokens that overflow."""
    total = ACTION_DIE**dice * PRESSURE_DIE**pressure
    return {outcome: Fraction(n, total) for outcome, n in _action_ways(dice, pressure).items() if n}


def tiers(dice: int, pressure: int = 0) -> dict[Tier, Fraction]:
    """Returns the chance of each tier, best first, whatever overflows."""
    ways: dict[Tier, int] = defaultdict(int)
    for (tier, _), rolls in _action_ways(dice, pressure).items():
        ways[tier] += rolls
    total = sum(ways.values())
    return {tier: Fraction(n, total) for tier, n in ways.items() if n}


def _action_ways(dice: int, pressure: int) -> dict[tuple[Tier, int], int]:
    ones = _binomial(pressure, 1, PRESSURE_DIE - 1)
    ways: dict[tuple[Tier, int], int] = defaultdict(int)
    for tier, rolls in _ways_to_each_tier(dice).items():
        for count, pressure_rolls in enumerate(ones):
            ways[lower(tier, count)] += rolls * pressure_rolls
    return ways


def harm(shield: int) -> dict[int, Fraction]:
    """Returns the chance of each number of dice left in a shield after one Harm roll."""
    total = ACTION_DIE**shield
    return {left: Fraction(n, total) for left, n in enumerate(_ways_to_keep(shield))}


def downed_within(harms: int, endurance: int, morale: int) -> Fraction:
    """Returns the chance that so many Harms empty a shield, if each goes on the safer one."""
    # Every Harm is counted as a roll of the larger shield, so all counts share a denominator.
    size = max(endurance, morale)
    keep = [
        [n * ACTION_DIE ** (size - dice) for n in _ways_to_keep(dice)] for dice in range(size + 1)
    ]
    ways = [[int(0 in (e, m)) for m in range(morale + 1)] for e in range(endurance + 1)]
    for _ in range(harms):
        by_morale = list(zip(*ways, strict=True))
        ways = [
            [
                min(sum(map(mul, keep[e], column)), sum(map(mul, keep[m], row)))
                for m, column in enumerate(by_morale)
            ]
            for e, row in enumerate(ways)
        ]
    return Fraction(ways[endurance][morale], ACTION_DIE ** (size * harms))


def _ways_to_each_tier(dice: int) -> dict[Tier, int]:
    no_eight, one_eight, all_low = 7**dice, dice * 7 ** (dice - 1), 5**dice
    return {
        Tier.TRIUMPH: ACTION_DIE**dice - no_eight - one_eight,
        Tier.CLEAN_BREAK: one_eight,
        Tier.COST: no_eight - all_low,
        Tier.TIGHT_SPOT: all_low - 1,
        Tier.CATASTROPHE: 1,
    }


def _ways_to_keep(shield: int) -> list[int]:
    return _binomial(shield, _LOW_FACES, _HIGH_FACES)


def _binomial(dice: int, counted: int, others: int) -> list[int]:
    """Counts the ways that 0, 1, 2... of the dice land on one of `counted` faces."""
    return [comb(dice, n) * counted**n * others ** (dice - n) for n in range(dice + 1)]
