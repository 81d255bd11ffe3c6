from fractions import Fraction

import pytest

from tableside.games.plot_stress.ladder import Track
from tableside.games.plot_stress.outlook import outlook
from tableside.games.plot_stress.plot_track import PlotTrack, Toward
from tableside.games.plot_stress.traits import Lasts, Rated
from tableside.kit import GM_ONLY, Step


def test_a_won_test_deals_stress_to_the_track_that_it_is_aimed_at(rig, roll_test):
    morale = rig.put(PlotTrack(name="The strikers' nerve"))
    roll_test("5 4", "6 5 2", ["Engines"], aim=morale)
    assert rig.get(morale).stress == 6


def test_a_track_is_shared_by_all_the_players(rig, bo, roll_test):
    morale = rig.put(PlotTrack(name="The strikers' nerve"))
    roll_test("5 4", "6 5", aim=morale)
    rig.act("call-test", roller=bo, aim=morale, dice="5 4")
    rig.act("attempt", dice="6 5 1")
    assert rig.get(morale).stress == 6


def test_failures_raise_a_track_of_ruin_until_the_worst_comes(rig, ada, roll_test):
    rig.act("add-track", name="The alarm", cap=4, outcome="Sirens.")
    alertness = rig.only(PlotTrack)
    roll_test("5 4", "2 2", risk=alertness)
    assert (rig.get(alertness).stress, rig.get(ada).stress) == (4, ())
    roll_test("5 4 2", "2 2", risk=alertness)
    assert rig.told.endswith("The worst has come: “The alarm” is past its d4 cap.\nSirens.")
    assert rig.moments == [("Ruin", "bad")]


def test_a_track_of_ruin_cannot_be_aimed_at(rig, ada):
    rig.put(PlotTrack(name="Alertness", toward=Toward.RUIN))
    assert rig.field("call-test", "aim") is None


def test_a_track_lasts_a_scene_a_session_or_the_campaign(rig):
    rig.act("scene")
    for lasts in Lasts:
        rig.put(PlotTrack(name=lasts.value, lasts=lasts))
    rig.act("scene")
    assert [one.name for one in rig.all(PlotTrack)] == ["session", "campaign"]
    rig.act("end-session")
    assert [one.name for one in rig.all(PlotTrack)] == ["campaign"]


def test_a_hidden_track_waits_for_its_scene(rig, ada):
    rig.act("scene")
    vault = rig.put(PlotTrack(name="Vault", audience=GM_ONLY))
    rig.act("scene")
    assert not rig.all(PlotTrack)
    rig.act("return-to-scene")
    assert rig.get(vault) == vault
    assert rig.field("call-test", "aim") is None


@pytest.mark.parametrize("verb", ["hide", "delete"])
def test_a_test_may_be_dropped_when_its_track_leaves_the_table(rig, ada, verb):
    vault = rig.put(PlotTrack(name="Vault"))
    rig.act("call-test", aim=vault)
    assert "drop-test" not in rig.verbs()
    rig.act(verb, about=vault)
    rig.act("drop-test")
    assert not rig.all(Step)


def test_a_simple_engine_fix_is_opposed_by_a_single_d10(rig, ada):
    rig.act("add-action", {"name": "Fix the engine", "die-1": 10})
    assert rig.field("call-test", "dice", aim=rig.only(PlotTrack)).sizes == (10,)


def test_a_complex_action_is_opposed_by_all_of_its_traits(rig, roll_test):
    traits = (Rated("Sealed bulkhead", 10), Rated("Old wiring", 8), Rated("Patrols", 8, 2))
    job = rig.put(PlotTrack(name="Break in", traits=traits))
    roll_test("9 2 7 3", "4 4", aim=job)
    rig.act("stress")
    assert "Ada has d8 Afraid Stress" in rig.told


def test_a_d12_chews_through_a_whole_d10_track(rig, roll_test):
    lock = rig.put(PlotTrack(name="Lock"))
    roll_test("5 4", "2 6 5", ["Heirloom"], aim=lock)
    assert "It is done: “Lock” is past its d10 cap." in rig.told
    assert rig.moments == [("Overcome", "good")]


def test_past_d12_a_success_is_one_step_and_an_extraordinary_one_two(rig, roll_test):
    surgery = rig.put(PlotTrack(name="Surgery", stress=12, cap=18))
    roll_test("5 4", "6 5 2", aim=surgery)
    assert rig.get(surgery).stress == 14
    roll_test("5 4", "9 8 2", aim=surgery)
    assert (rig.get(surgery).stress, rig.get(surgery).track.overcome) == (18, False)
    roll_test("5 4", "6 5 2", aim=surgery)
    assert rig.get(surgery).track.overcome


def test_stress_above_d12_joins_a_pool_as_a_d12(rig, ada):
    rig.act("call-test", aim=rig.put(PlotTrack(name="Surgery", stress=16, cap=18)))
    assert rig.field("attempt", "dice").sizes == (12, 10, 8)


def test_the_gm_sees_the_expected_rolls_for_every_cap(ada, rig):
    caps = {one.value: one.odds for one in rig.field("add-action", "cap").options}
    expected = outlook([10, 8, 8], [8], Track("", cap=16), Track(""))
    assert Fraction(caps["16"].chance) == expected.finish
    assert caps["16"].label == f"to finish, about {float(expected.rolls):.1f} rolls"
    assert len(caps) == 14


def test_the_odds_of_a_whole_action_say_what_they_assume(rig, ada):
    vault = rig.put(PlotTrack(name="Vault", stress=6, cap=14, traits=(Rated("Door", 10, 2),)))
    sam = rig.seat("Sam", ada)
    assert "Assumes the same pools" in sam.preview("tackle").odds.covers
    sam.act("tackle")
    rig.act("oppose")
    whole = sam.preview("attempt", detail=True).odds.charts[-1].figures[0]
    assert Fraction(whole.chance) == outlook([10, 8], [10, 10], vault.track, Track("")).finish


def test_a_track_is_drawn_as_a_ladder_of_dice(rig):
    vault = rig.put(PlotTrack(name="Vault", stress=6, cap=14))
    boxes = next(panel for panel in rig.gm.panels() if panel.about == vault.id).blocks[0].boxes
    assert [box.die for box in boxes] == [4, 6, 8, 10, 12, 14]
    assert [box.die for box in boxes if box.marked] == [4, 6]
    rig.act("edit", boxes[4].tap.answers, about=vault)
    assert rig.get(vault).stress == 12


def test_a_character_whom_nobody_has_claimed_tests_and_tackles_from_the_gms_seat(rig, ada, bo):
    door = rig.put(PlotTrack(name="Door"))
    rig.seat("Sam", bo)
    assert {rig.gm.offer(verb, by=ada).group for verb in ("test", "tackle")} == {"play"}
    rig.act("tackle", by=ada)
    rig.act("oppose", dice="5 4")
    rig.act("attempt", dice="6 5")
    assert rig.get(door).stress == 4


def test_a_track_that_two_tests_finish_is_done_once(rig, ada, bo):
    door = rig.put(PlotTrack(name="Door", stress=10))
    for roller in ada, bo:
        rig.act("call-test", roller=roller, aim=door, dice="5 4")
    rig.act("attempt", by=ada, dice="6 5 2")
    assert "It is done" in rig.told
    rig.act("attempt", by=bo, dice="6 5 2")
    assert "It is done" not in rig.told


def test_a_test_risks_nothing_once_its_track_of_ruin_is_deleted(rig, ada):
    alarm = rig.put(PlotTrack(name="Alarm", toward=Toward.RUIN))
    rig.act("call-test", risk=alarm, dice="5 4")
    assert rig.only(Step).situation(rig.sight) == "A failure deals Stress to “Alarm”."
    rig.act("delete", about=alarm)
    assert not rig.only(Step).situation(rig.sight)
    rig.act("attempt", dice="2 2")
    assert not rig.all(Step)


def test_the_story_says_when_an_edit_overcomes_a_track(rig):
    vault = rig.put(PlotTrack(name="Vault", stress=8, outcome="It swings open."))
    rig.act("edit", about=vault, cap=6)
    assert "It is done: “Vault” is past its d6 cap.\nIt swings open." in rig.told
