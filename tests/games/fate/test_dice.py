from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from tableside.games.fate.dice import chance_of, from_d6, read, shift_odds
from tableside.games.fate.ladder import rung

HANDS = list(product((-1, 0, 1), repeat=4))


def test_the_ladder_runs_from_terrible_to_legendary():
    assert [rung(n) for n in (-2, 0, 3, 8)] == [
        "Terrible (−2)",
        "Mediocre (+0)",
        "Good (+3)",
        "Legendary (+8)",
    ]


def test_an_effort_off_the_ladder_keeps_its_number():
    assert (rung(-4), rung(10)) == ("Below Terrible (−4)", "Beyond Legendary (+10)")


def test_an_ordinary_die_reads_two_minus_two_blank_two_plus():
    assert [from_d6(face) for face in range(1, 7)] == [-1, -1, 0, 0, 1, 1]


def test_four_fate_dice_fall_on_the_known_curve():
    ways = [chance * 81 for chance in shift_odds(0, opposed=False).values()]
    assert ways == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_equal_skills_win_tie_and_win_by_three_as_counted():
    assert chance_of(1, 0, opposed=True) == Fraction(2727, 6561)
    assert shift_odds(0, opposed=True)[0] == Fraction(1107, 6561)
    assert chance_of(3, 0, opposed=True) == Fraction(927, 6561)


@pytest.mark.parametrize("lead", [-3, 0, 2])
def test_opposed_odds_match_reading_every_pair_of_hands(lead):
    counted = Counter(lead + read(one) - read(other) for one in HANDS for other in HANDS)
    assert shift_odds(lead, opposed=True) == {n: Fraction(c, 6561) for n, c in counted.items()}


@pytest.mark.parametrize("lead", [-5, 1])
def test_opposed_odds_match_icepool(lead):
    fate_dice = 4 @ (d(3) - 2)
    die = fate_dice + lead - fate_dice
    assert shift_odds(lead, opposed=True) == {n: die.probability(n) for n in die.outcomes()}


@pytest.mark.parametrize("opposed", [True, False])
def test_the_chance_of_enough_shifts_is_the_tail_of_the_curve(opposed):
    for lead, needed in product(range(-12, 13), range(-3, 6)):
        tail = sum(p for n, p in shift_odds(lead, opposed=opposed).items() if n >= needed)
        assert chance_of(needed, lead, opposed=opposed) == tail
