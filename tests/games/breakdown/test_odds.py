from collections import Counter
from fractions import Fraction
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.odds import icepool_odds
from tableside.games.breakdown import odds
from tableside.games.breakdown.reading import TONES, read
from tableside.refusal import Refusal


@st.composite
def conflicts(draw, most_dice, most_sides):
    """Dice dealt to any side and any pool, so that pools are shared and some sides are empty."""
    sides = [Counter() for _ in range(draw(st.integers(2, most_sides)))]
    for _ in range(draw(st.integers(1, most_dice))):
        draw(st.sampled_from(sides))[draw(st.sampled_from(TONES))] += 1
    return [dict(side) for side in sides]


def enumerated(sides):
    dice = sum(sum(side.values()) for side in sides)
    found = Counter()
    for roll in map(iter, product(range(1, 7), repeat=dice)):
        reading = read([[(pool, [*islice(roll, n)]) for pool, n in s.items()] for s in sides])
        tone, *tied = reading.tones
        found[reading.winner + 1, "tie" if tied else tone] += 1
    return {outcome: Fraction(ways, 6**dice) for outcome, ways in found.items()}


def assert_all_paths_give(expected, sides):
    wins, tones = [0] * len(sides), Counter()
    for (winner, tone), chance in expected.items():
        wins[winner - 1] += chance
        tones[tone] += chance
    assert odds.outcomes(sides) == expected
    assert odds.win_chances(sides) == wins
    assert odds.tone_chances(sides) == tones


@settings(max_examples=60)
@given(conflicts(most_dice=5, most_sides=5))
def test_odds_equal_reading_every_roll(sides):
    assert_all_paths_give(enumerated(sides), sides)


@settings(max_examples=25)
@given(conflicts(most_dice=12, most_sides=3))
def test_odds_equal_icepool_on_any_mix_of_sides_and_pools(sides):
    assert_all_paths_give(icepool_odds.breakdown(sides), sides)


@pytest.mark.parametrize(
    "sides",
    [
        [{"focus": 7, "fury": 4}, {"darkness": 18}],
        [{"darkness": 9}, {"focus": 9, "compassion": 9}],
        [{"fury": 13}, {"darkness": 2}, {"fury": 3, "focus": 4}],
    ],
)
def test_odds_equal_icepool_on_large_conflicts(sides):
    assert_all_paths_give(icepool_odds.breakdown(sides), sides)


def test_both_routes_agree_on_five_competing_pros():
    pools = ["focus", "focus", "fury", "fury", "compassion"]
    sides = [*({pool: 7} for pool in pools), {"darkness": 18}]
    assert_all_paths_give(odds.outcomes(sides), sides)


def test_four_fury_with_initiative_beats_three_darkness_in_fury():
    assert odds.outcomes([{"fury": 4}, {"darkness": 3}])[1, "fury"] == Fraction(57289, 139968)


def test_one_die_against_one_ties_for_the_tone_one_time_in_six():
    assert odds.tone_chances([{"fury": 1}, {"darkness": 1}])["tie"] == Fraction(1, 6)


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        ([{"fury": 4}], "from 2 to 20 sides"),
        ([{"fury": 1}] * 21, "from 2 to 20 sides"),
        ([{"fury": 0}, {"darkness": 0}], "at least one die"),
        ([{"fury": 31}, {"fury": 30}], "up to 60 dice"),
        ([dict.fromkeys(TONES, 12)] * 2, "too many large pools"),
    ],
)
def test_a_question_past_the_limits_is_refused(sides, message):
    with pytest.raises(Refusal, match=message):
        odds.outcomes(sides)
