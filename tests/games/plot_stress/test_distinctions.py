from fractions import Fraction
from itertools import product

import pytest

from tableside.games.plot_stress.distinction import DiceEffect, Distinction, Limit
from tableside.games.plot_stress.rolls.attempt import Weighing
from tableside.games.plot_stress.rolls.contest import Raising, Straining
from tableside.games.plot_stress.rolls.ones import Ones
from tableside.games.plot_stress.sheet import Npc
from tableside.games.plot_stress.traits import Rated
from tableside.kit import GM_ONLY

ADD = Distinction("Ear", "", -1, effect=DiceEffect.ADD, trait="Fixin'", die=8)
UP = Distinction("Knack", effect=DiceEffect.STEP_UP, trait="Fixin'", limit=Limit.SCENE)
DOWN = Distinction("Proud", "", 1, effect=DiceEffect.STEP_DOWN)
REROLL = Distinction("Lucky", effect=DiceEffect.REROLL, limit=Limit.SESSION)
USE = {"distinction-1": True}


@pytest.fixture
def against_nine(rig, ada):
    """Gives Ada some Distinctions, and a Test in which she must beat 9."""

    def start(*distinctions, points=0):
        rig.change(ada, distinctions=distinctions, plot_points=points)
        rig.act("call-test", roller=ada, dice="5 4", risk="nothing")

    return start


def total(faces, keep=2):
    return sum(sorted(face for face in faces if face > 1)[-keep:])


def chance(preview):
    return Fraction(preview.odds.headline.chance)


@pytest.mark.parametrize(
    ("distinction", "pool", "points"), [(ADD, (10, 8, 8), 0), (UP, (12, 8), 1), (DOWN, (8, 8), 2)]
)
def test_a_distinction_changes_the_pool_at_its_price_and_shows_exact_odds(
    rig, ada, against_nine, distinction, pool, points
):
    against_nine(distinction, points=1)
    hands = list(product(*(range(1, size + 1) for size in pool)))
    wins = Fraction(sum(total(hand) > 9 for hand in hands), len(hands))
    assert Fraction(rig.field("attempt", "distinction-1").odds[1].chance) == wins
    assert rig.field("attempt", "dice", **USE).sizes == pool
    rig.act("attempt", USE, dice=[8] * len(pool))
    assert rig.get(ada).plot_points == points


def test_a_distinction_is_used_only_with_its_trait_in_the_pool(rig, ada, against_nine):
    against_nine(UP)
    preview = rig.preview("attempt", style="Fightin'", **USE)
    assert list(preview.remarks) == ["Knack is not used, since it needs Fixin'."]
    rig.act("attempt", USE, style="Fightin'", dice="8 6")
    assert not rig.get(ada).distinctions[0].used


def test_a_distinction_comes_first_and_preselects_the_trait_that_it_needs(rig, against_nine):
    against_nine(Distinction("Brawler", effect=DiceEffect.ADD, trait="Fightin'", die=4))
    assert rig.preview("attempt").fields[0].name == "distinction-1"
    assert rig.field("attempt", "dice", **USE).sizes == (8, 6, 4)


def test_a_hindering_aspect_can_pay_for_a_distinction_in_the_same_roll(rig, against_nine):
    against_nine(ADD)
    assert rig.field("attempt", "dice", hindering=["Stubborn"], **USE).sizes == (10, 8, 8, 4)


def test_a_distinction_that_cannot_be_paid_for_is_not_asked_about(rig, against_nine):
    against_nine(ADD, ADD, points=1)
    assert rig.field("attempt", "distinction-2") is not None
    assert rig.field("attempt", "distinction-2", **USE) is None
    assert rig.field("attempt", "extra", **USE) is None


def test_no_die_steps_past_d12(rig, against_nine):
    against_nine(UP, UP)
    assert rig.field("attempt", "dice", **USE, **{"distinction-2": True}).sizes == (12, 8)


@pytest.mark.parametrize(("limit", "renewed"), [(Limit.SCENE, True), (Limit.SESSION, False)])
def test_a_limited_use_comes_back_with_the_next_scene_or_session(
    rig, ada, against_nine, limit, renewed
):
    rig.act("scene")
    against_nine(Distinction("Knack", effect=DiceEffect.STEP_UP, limit=limit))
    rig.act("attempt", USE, dice="8 8")
    rig.act("call-test", roller=ada, dice="5 4")
    assert rig.field("attempt", "distinction-1") is None
    rig.act("cancel")
    rig.act("scene")
    assert rig.get(ada).distinctions[0].is_usable(0) == renewed
    rig.act("end-session")
    assert rig.get(ada).distinctions[0].is_usable(0)


def test_a_trigger_in_words_keeps_its_limit_and_one_for_dice_needs_a_roll(rig, ada):
    words = Distinction("Word", "Promise.", 1, limit=Limit.SCENE)
    rig.change(ada, distinctions=(words, Distinction("Proud", "Sulk.", 1, effect=DOWN.effect)))
    rig.act("trigger")
    assert (rig.get(ada).plot_points, "trigger" in rig.verbs()) == (1, False)


def test_a_roll_that_is_called_off_gives_back_uses_and_costs(rig, ada, against_nine):
    second = Distinction("Again", "", -1, effect=DiceEffect.REROLL)
    against_nine(ADD, UP, REROLL, second, points=2)
    before = rig.get(ada)
    rig.act("attempt", USE | {"distinction-2": True}, dice="2 2 2")
    rig.act("reroll", distinction="Lucky", dice="3")
    assert [one.used for one in rig.get(ada).distinctions] == [False, True, True, False]
    rig.act("cancel")
    assert rig.get(ada) == before


def test_a_helper_uses_a_distinction_on_their_own_dice(rig, bo, against_nine):
    rig.change(bo, distinctions=(UP,))
    against_nine()
    rig.act("help", USE, by=bo)
    assert rig.field("attempt", "helper-1").sizes == (12, 8)


@pytest.mark.parametrize("faces", [(3, 5), (1, 7), (6, 2), (4, 4)])
def test_the_odds_of_a_reroll_match_a_count_of_its_faces(rig, against_nine, faces):
    against_nine(REROLL)
    rig.act("attempt", dice=list(faces))
    counted = {
        str(n): Fraction(sum(total([face, faces[1 - n]]) > 9 for face in range(1, size + 1)), size)
        for n, size in enumerate((10, 8))
    }
    able = {n: odds for n, odds in counted.items() if odds}
    if len(able) > 1:
        assert {n: chance(rig.preview("reroll", die=n)) for n in able} == able
    else:
        assert rig.field("reroll", "die") is None
    assert chance(rig.preview("reroll")) == max(counted.values())


def test_the_odds_of_a_reroll_count_a_die_that_a_plot_point_has_added(rig, against_nine):
    against_nine(REROLL, points=2)
    rig.act("attempt", traits=["Engines", "Stubborn"], dice="2 3 3 2")
    rig.act("add-die")
    wins = sum(total([face, 3, 3, 2], keep=3) > 9 for face in range(1, 11))
    assert chance(rig.preview("reroll", die="0")) == Fraction(wins, 10)


@pytest.mark.parametrize("in_contest", [False, True])
@pytest.mark.parametrize(("hers", "can_win"), [("3 3 2", False), ("4 4 2", True)])
def test_a_plot_point_is_offered_beside_a_reroll_only_if_it_could_gain_something(
    rig, ada, against_nine, in_contest, hers, can_win
):
    if in_contest:
        rig.change(ada, distinctions=(REROLL,), plot_points=1)
        rig.put(Npc(name="Thug", traits=(Rated("Fists", 8, 2),)))
        rig.act("contest", by="Thug")
        rig.act("raise", dice="5 4")
    else:
        against_nine(REROLL, points=1)
    rig.act("raise" if in_contest else "attempt", traits=["Engines"], dice=hers)
    [step] = rig.all(Straining if in_contest else Weighing)
    verbs = {offer.verb for offer in step.offers(rig.sight)}
    assert ("reroll" in verbs, "add-die" in verbs) == (True, can_win)
    assert step.heading(rig.sight).endswith("Plot Point?" if can_win else "reroll a die?")


@pytest.mark.parametrize(("theirs", "hers"), [("5 4", "6 4"), ("8 8", "2 2")])
def test_a_reroll_adds_no_tap_to_a_success_or_to_a_roll_that_it_cannot_turn(
    rig, ada, roll_test, theirs, hers
):
    rig.change(ada, distinctions=(REROLL,))
    roll_test(theirs, hers)
    assert not rig.all(Weighing)


def test_a_reroll_is_offered_if_it_and_a_plot_point_together_could_turn_the_roll(
    rig, ada, roll_test
):
    rig.change(ada, distinctions=(REROLL,), plot_points=1)
    roll_test("7 6", "2 2 2", traits=["Engines"])
    rig.act("reroll", dice="10")
    rig.act("add-die")
    assert rig.told.endswith("beats 13.")


def test_a_rerolled_face_stands_and_a_distinction_rerolls_once_a_roll(rig, against_nine):
    against_nine(Distinction("Lucky", effect=DiceEffect.REROLL))
    rig.act("attempt", dice="4 5")
    rig.act("reroll", die="0", dice="2")
    assert rig.told.endswith("Failure: Ada's 7 (5 + 2) misses 9.")


def test_a_reroll_tied_to_a_trait_takes_only_that_traits_die(rig, against_nine):
    against_nine(Distinction("True", effect=DiceEffect.REROLL, trait="Loyalty"))
    rig.act("attempt", dice="4 5")
    assert (rig.field("reroll", "die"), rig.field("reroll", "dice").sizes) == (None, (8,))


@pytest.mark.parametrize(("before", "face", "ones"), [("1 5", 9, []), ("2 5", 1, [1])])
def test_only_the_ones_left_after_a_reroll_can_be_bought(rig, against_nine, before, face, ones):
    against_nine(REROLL)
    rig.act("attempt", dice=before)
    rig.act("reroll", dice=[face])
    assert [one.count for one in rig.all(Ones)] == ones


def test_a_reroll_can_raise_the_stakes_in_a_contest_that_was_hidden_meanwhile(rig, ada):
    rig.change(ada, distinctions=(REROLL,))
    thug = rig.put(Npc(name="Thug", traits=(Rated("Fists", 8, 2),)))
    rig.act("contest", by="Thug")
    rig.act("raise", dice="5 4")
    rig.act("raise", dice="2 5")
    rig.change(thug, audience=GM_ONLY)
    rig.act("go-on")
    rig.act("reroll", dice="9")
    assert rig.only(Raising).standing.total == 14


@pytest.mark.parametrize(
    ("one", "is_offered"),
    [
        (Distinction("Bicker"), True),
        (Distinction("Bicker", plot_points=1, endures="Angry"), True),
        (Distinction("Tough", endures="Injured"), False),
    ],
)
def test_a_distinction_needs_no_trigger_to_be_used_by_hand(rig, ada, one, is_offered):
    rig.change(ada, distinctions=(one,))
    assert ("trigger" in rig.verbs()) is is_offered
