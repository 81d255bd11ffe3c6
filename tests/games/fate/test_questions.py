from fractions import Fraction
from itertools import product

import pytest

import tableside
from bench.odds import icepool_odds
from tableside.games.fate import GAME
from tableside.games.fate.attrition import still_standing
from tableside.games.fate.dice import shift_odds
from tableside.refusal import Refusal


def test_range_comes_off_the_shifts_of_an_opposed_roll():
    assert tableside.odds("fate", skill=3, against=1, range=1) == icepool_odds.fate(2, 1)


def test_an_opponent_of_no_skill_still_rolls_and_a_difficulty_does_not():
    assert len(tableside.odds("fate", skill=3, against=0)) == 17
    assert tableside.odds("fate", skill=3, difficulty=2)[5] == Fraction(1, 81)


def test_a_roll_has_an_opponent_or_a_difficulty_but_not_both():
    with pytest.raises(Refusal, match="not both"):
        tableside.odds("fate", skill=3, against=1, difficulty=2)


def test_four_hits_too_large_for_any_box_take_anyone_out():
    assert [still_standing(20, attacks, 0, "sotc") for attacks in (3, 4)] == [1, 0]


def test_the_chance_of_standing_matches_listing_every_run_of_attacks():
    def stands(hits):
        free, slots = {1, 2, 3, 4, 5}, 3
        for hit in filter(lambda hit: hit > 0, hits):
            box = min((box for box in free if box >= hit), default=None)
            free.discard(box)
            slots -= box is None
        return slots >= 0

    ways = {hit: int(chance * 6561) for hit, chance in shift_odds(5, opposed=True).items()}
    runs = filter(stands, product(ways, repeat=4))
    listed = sum(ways[a] * ways[b] * ways[c] * ways[d] for a, b, c, d in runs)
    assert still_standing(5, 4, 0, "sotc") == Fraction(listed, 6561**4)


def test_real_dice_are_resolved_in_the_ladders_words():
    result = GAME.resolve.ask(dice="++0-", skill=3, against=1, defence="0 0 0 +", range=1)
    assert result.data == {"effort": 4, "against": 2, "shifts": 1}
    assert result.words == "Great (+4) against Fair (+2), 1 zone away: 1 shift."


def test_a_rank_may_be_given_by_its_word_on_the_ladder():
    in_words = tableside.odds("fate", skill="Good", against="mediocre")
    assert in_words == tableside.odds("fate", skill=3, against=0)
