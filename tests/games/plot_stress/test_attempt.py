import pytest

from tableside.games.plot_stress.distinction import Distinction
from tableside.games.plot_stress.rolls.attempt import Attempting
from tableside.games.plot_stress.sheet import Stress
from tableside.kit import GM, Refusal, Step


def stress(rig, sheet):
    return {one.name: one.rating for one in rig.get(sheet).stress}


def test_the_gm_rolls_first(rig, ada):
    sam = rig.seat("Sam", ada)
    sam.act("test")
    assert "attempt" not in rig.verbs(ada)
    rig.act("oppose", dice="5 4")
    assert rig.only(Attempting).opposition.total == 9


@pytest.mark.parametrize(
    ("hers", "told"),
    [
        ("5 4", "Failure: Ada's 9 (5 + 4) only ties 9."),
        ("6 4", "Success: Ada's 10 (6 + 4) beats 9."),
        ("7 7", "Extraordinary Success: Ada's 14 (7 + 7) beats 9."),
        ("9 1", "Failure: Ada's 9 (1s never count) only ties 9."),
    ],
)
def test_a_result_is_told_with_its_reason(rig, roll_test, hers, told):
    roll_test("5 4", hers)
    assert rig.told == told


def test_a_plot_point_adds_the_next_highest_die_as_often_as_paid(rig, ada, roll_test):
    rig.change(ada, plot_points=2)
    roll_test("7 5", "4 4 3 2", ["Engines", "Stubborn"])
    rig.act("add-die")
    rig.act("add-die")
    assert "Success: Ada's 13 (4 + 4 + 3 + 2) beats 12." in rig.told
    assert rig.get(ada).plot_points == 0


def test_the_roller_may_keep_their_plot_points_and_fail(rig, ada, roll_test):
    rig.change(ada, plot_points=1)
    roll_test("5 4", "4 4 3", ["Engines"])
    assert rig.gm.offer("add-die").label == "Spend one for 11: Success"
    rig.act("stand")
    assert (rig.told[:7], rig.get(ada).plot_points) == ("Failure", 1)


def test_nobody_is_asked_for_a_plot_point_that_could_change_nothing(rig, ada, roll_test):
    rig.change(ada, plot_points=1)
    roll_test("8 8", "4 4 3", ["Engines"], risk="nothing")
    assert not rig.all(Step)


def test_the_gm_may_add_a_die_too_which_makes_an_earlier_answer_stale(rig, ada):
    rig.change(ada, stress=(Stress("Afraid", 6),))
    rig.act("call-test", dice="5 4 3")
    offer = rig.gm.offer("attempt")
    rig.act("add-die", by=GM)
    assert rig.only(Attempting).opposition.total == 12
    with pytest.raises(Refusal, match="the table has changed"):
        rig.act(offer)


def test_in_teamwork_full_pools_are_put_together(rig, ada, bo):
    rig.act("call-test", roller=ada, dice="5 4")
    rig.act("help", style="Fightin'")
    rig.act("attempt", {"dice": "2 3", "helper-1": "6 5"})
    assert "11 (6 + 5) beats 9" in rig.told


def test_in_teamwork_a_plot_point_adds_only_ones_own_dice(rig, ada, bo):
    rig.change(ada, plot_points=1)
    rig.change(bo, plot_points=1)
    rig.act("call-test", roller=ada, dice="7 6")
    rig.act("help")
    rig.act("attempt", {"dice": "6 6", "helper-1": "3 2"})
    assert "add-die" not in rig.verbs(ada)
    rig.act("add-die", by=bo)
    assert "15 (6 + 6 + 3)" in rig.told


def test_a_helpers_stress_can_be_rolled_against_the_team(rig, ada, bo):
    rig.change(bo, stress=(Stress("Injured", 8),))
    rig.seat("Sam", ada).act("test")
    rig.act("help")
    assert rig.options("oppose", "stress") == ["Injured"]


def test_a_failure_deals_the_gms_unused_die_to_a_track_named_then(rig, ada, roll_test):
    roll_test("8 7 2", "2 2", extra=1)
    rig.act("stress", track="other", name="Ashamed")
    assert stress(rig, ada) == {"Ashamed": 6}


def test_a_failure_may_put_nothing_at_risk(rig, ada, roll_test):
    roll_test("8 7", "2 2", risk="nothing")
    assert (stress(rig, ada), rig.all(Step)) == ({}, [])


def test_a_character_has_five_tracks_at_most(rig, ada):
    assert rig.options("deal-stress", "track")[:2] == ["Afraid", "Angry"]
    rig.change(ada, stress=tuple(map(Stress, "ABCDE")))
    assert rig.options("deal-stress", "track") == list("ABCDE")


def test_a_track_named_again_in_other_letters_is_the_same_track(rig, ada):
    rig.act("deal-stress", die=6, track="Afraid")
    rig.act("deal-stress", die=6, track="other", name="AFRAID")
    assert stress(rig, ada) == {"Afraid": 8}


def test_past_d10_a_character_is_stressed_out_until_the_next_scene(rig, ada):
    rig.act("scene")
    rig.act("deal-stress", die=12)
    assert "stressed out" in rig.told
    assert rig.moments == [("Stressed out", "bad")]
    assert "call-test" not in rig.verbs()
    rig.act("scene")
    assert stress(rig, ada) == {"Afraid": 10}


def test_a_distinction_raises_one_kind_of_stress_to_d12(rig, ada):
    rig.change(ada, distinctions=(Distinction("Tough", endures="injured"),))
    rig.act("deal-stress", die=12, track="Injured")
    assert not rig.get(ada).out
    rig.act("deal-stress", die=12, track="Afraid")
    assert rig.get(ada).out


@pytest.mark.parametrize(
    ("hers", "after"),
    [("9 8 3 2", 0), ("9 8 2 3", 4), ("2 2 2 2", 6), ("1 1 2 2", 10)],
    ids=["a larger die clears it", "a win steps it down", "a loss", "a step up for each 1"],
)
def test_recovery_is_a_test_against_2d8_and_the_stress_die(rig, ada, roll_test, hers, after):
    rig.change(ada, stress=(Stress("Injured", 6),))
    aim = f"{ada.id}:Injured"
    assert rig.field("call-test", "dice", aim=aim).sizes == (8, 8, 6)
    roll_test("4 4 2", hers, ["Engines", "Stubborn"], aim=aim)
    assert stress(rig, ada) == {"Injured": after}


def test_a_friend_can_bring_back_someone_who_is_stressed_out(rig, bo, roll_test):
    rig.change(bo, stress=(Stress("Injured", 12),))
    roll_test("2 2 2", "5 5", aim=f"{bo.id}:Injured")
    assert not rig.get(bo).out


def test_rest_steps_all_stress_down(rig, ada):
    rig.change(ada, stress=(Stress("Injured", 8), Stress("Afraid", 4)))
    rig.act("rest")
    assert stress(rig, ada) == {"Injured": 6, "Afraid": 0}


def test_two_tests_can_run_at_once_but_not_two_for_one_character(rig, ada, bo):
    rig.act("call-test", roller=ada)
    assert rig.options("call-test", "roller") == [bo.id]
    rig.act("call-test")
    assert len(rig.all(Attempting)) == 2


def test_a_list_of_dice_in_the_roll_box_is_read_as_a_pool(rig):
    rig.act("roll", dice="d10 d8 d6", faces="3 7 5")
    assert "12 (7 + 5), dealing d10 Stress" in rig.told
    rig.act("roll", dice="d10+d8+d6", faces="3 7 5")
    assert "15" in rig.told


def test_a_plot_point_that_falls_short_says_how_many_would_succeed(rig, ada, roll_test):
    rig.change(ada, plot_points=2)
    roll_test("5 5", "3 3 3 3", ["Engines", "Stubborn"])
    label = rig.referee.moves(rig.referee.gm)[0].offer.label
    assert label == "Spend one for 9: Failure; 2 would succeed"


def test_after_a_success_only_a_plot_point_that_gains_something_is_offered(rig, ada, bo):
    rig.change(ada, plot_points=1)
    rig.change(bo, plot_points=1)
    rig.act("call-test", roller=ada, dice="5 4")
    rig.act("help", by=bo)
    rig.act("attempt", {"dice": "5 4", "helper-1": "6 2"})
    assert "add-die" in rig.verbs(ada)
    assert "add-die" not in rig.verbs(bo)
