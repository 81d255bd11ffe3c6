from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d8

from bench.odds import icepool_odds
from tableside.games.contingency import odds
from tableside.games.contingency.shields import burned, survives_brink
from tableside.games.contingency.tiers import read

quick = settings(max_examples=25)


def rolls(dice, sides=8):
    return product(range(1, sides + 1), repeat=dice)


def shares(outcomes):
    ways = Counter(outcomes)
    return {outcome: Fraction(n, ways.total()) for outcome, n in ways.items()}


@pytest.mark.parametrize(("dice", "pressure"), [(1, 0), (1, 4), (2, 3), (3, 2), (4, 1), (5, 0)])
def test_action_odds_equal_reading_every_roll(dice, pressure):
    readings = [read(*roll) for roll in product(rolls(dice), rolls(pressure, 6))]
    assert odds.action(dice, pressure) == shares((r.tier, r.tokens) for r in readings)
    assert odds.tiers(dice, pressure) == shares(r.tier for r in readings)


@quick
@given(st.integers(1, 30), st.integers(0, 20))
def test_action_odds_equal_icepool_on_large_pools(dice, pressure):
    assert odds.action(dice, pressure) == icepool_odds.contingency(dice, pressure)


@pytest.mark.parametrize(("dice", "pressure"), [(1, 0), (1, 3), (4, 0), (4, 6)])
def test_tiers_come_best_first(dice, pressure):
    order = ["triumph", "clean-break", "cost", "tight-spot", "catastrophe"]
    listed = list(odds.tiers(dice, pressure))
    assert listed == sorted(listed, key=order.index)


def test_one_die_cannot_triumph():
    assert "triumph" not in odds.tiers(1)


@pytest.mark.parametrize("shield", range(1, 6))
def test_harm_odds_equal_reading_every_roll(shield):
    assert odds.harm(shield) == shares(shield - burned(roll) for roll in rolls(shield))


def test_the_brink_is_survived_nine_times_in_sixty_four():
    assert (
        shares(map(survives_brink, rolls(2)))[True] == odds.SURVIVING_THE_BRINK == Fraction(9, 64)
    )


@cache
def downed_by_icepool(harms, endurance, morale):
    if 0 in (endurance, morale) or not harms:
        return Die([0 in (endurance, morale)])
    on_endurance = (endurance @ (d8 < 6)).map(lambda e: downed_by_icepool(harms - 1, e, morale))
    on_morale = (morale @ (d8 < 6)).map(lambda m: downed_by_icepool(harms - 1, endurance, m))
    return min(on_endurance, on_morale, key=lambda die: die.probability(True)).simplify()


@quick
@given(st.integers(0, 6), st.integers(0, 6), st.integers(0, 6))
def test_the_chance_of_being_downed_equals_icepool(harms, endurance, morale):
    expected = downed_by_icepool(harms, endurance, morale).probability(True)
    assert odds.downed_within(harms, endurance, morale) == expected


def test_one_harm_downs_only_if_the_larger_shield_burns_whole():
    assert odds.downed_within(1, 4, 3) == Fraction(3, 8) ** 4
