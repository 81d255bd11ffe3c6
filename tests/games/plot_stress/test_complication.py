import pytest

from tableside.games.plot_stress.complication import Complication
from tableside.games.plot_stress.plot_points import held
from tableside.games.plot_stress.plot_track import PlotTrack
from tableside.games.plot_stress.sheet import Npc, Stress
from tableside.games.plot_stress.traits import Rated
from tableside.kit import GM, Step


@pytest.fixture
def leak(rig):
    return rig.put(Complication(name="Leak", die=8))


def state(rig, complication):
    now = rig.sight.find(Complication, complication.id)
    return now and (now.die, now.stress)


@pytest.mark.parametrize(("hers", "die"), [("9 8 1", 6), ("9 1 1", 8)])
def test_the_gm_pays_a_plot_point_for_a_d6_complication_and_a_step_per_further_1(
    rig, ada, roll_test, hers, die
):
    roll_test("2 2", hers, ["Engines"])
    rig.act("buy-ones", name="Smoke")
    assert (rig.only(Complication).die, rig.get(ada).plot_points) == (die, 1)
    assert held(rig.sight, GM) == 1
    assert "buy-ones" not in rig.verbs()


def test_or_for_steps_on_a_complication_in_play(rig, leak, roll_test):
    roll_test("2 2", "9 1 1", ["Engines"])
    rig.act("buy-ones", complication=leak)
    assert state(rig, leak) == (12, 0)


def test_unbought_ones_lapse_with_the_next_test(rig, roll_test):
    roll_test("2 2", "9 1")
    rig.act("call-test", dice="2 2")
    assert "buy-ones" not in rig.verbs()


def test_a_plot_point_steps_a_complication_down_once_per_1_that_the_gm_rolls(rig, ada, leak):
    rig.change(ada, plot_points=3)
    rig.act("call-test", dice="1 1")
    rig.act("use-one")
    rig.act("use-one")
    assert (state(rig, leak), rig.get(ada).plot_points) == ((4, 0), 1)
    assert "use-one" not in rig.verbs()


def test_a_complication_adds_one_die_against_a_complex_action(rig, ada, leak):
    engine = rig.put(PlotTrack(name="Engine", traits=(Rated("Worn", 10),)))
    assert rig.field("call-test", "dice", aim=engine, complications=[leak]).sizes == (10, 8)


def test_removing_one_is_opposed_by_two_of_its_die_other_complications_and_stress(rig, ada, leak):
    dark = rig.put(Complication(name="Dark", die=6))
    rig.change(ada, stress=(Stress("Injured", 10),))
    assert rig.options("call-test", "complications", aim=leak) == [dark.id]
    assert rig.field("call-test", "dice", aim=leak, complications=[dark]).sizes == (10, 8, 8, 6)


def test_it_is_gone_when_its_plot_stress_passes_its_own_die(rig, leak, roll_test):
    roll_test("5 4", "6 5 2", ["Stubborn"], aim=leak)
    assert state(rig, leak) == (8, 8)
    roll_test("5 4", "6 5 2", aim=leak)
    assert state(rig, leak) is None
    assert "“Leak” is gone" in rig.told


def test_in_that_test_an_extraordinary_success_cannot_lower_its_die(rig, leak, roll_test):
    roll_test("2 2", "9 8", aim=leak)
    assert (state(rig, leak), rig.all(Step)) == ((8, 6), [])


def test_in_that_test_the_gms_ones_can_and_it_keeps_its_stress(rig, ada, leak):
    rig.change(ada, plot_points=1)
    rig.change(leak, stress=6)
    rig.act("call-test", aim=leak, dice="1 5")
    rig.act("use-one")
    assert state(rig, leak) == (6, 6)


@pytest.mark.parametrize(("die", "stress"), [(8, 8), (4, 0)], ids=["past its new cap", "below d4"])
def test_the_gms_ones_can_remove_it_and_then_the_test_may_be_dropped(rig, ada, leak, die, stress):
    rig.change(ada, plot_points=1)
    rig.change(leak, die=die, stress=stress)
    rig.act("call-test", aim=leak, dice="1 3")
    rig.act("use-one")
    rig.act("drop-test")
    assert (state(rig, leak), rig.all(Step)) == (None, [])


@pytest.mark.parametrize(
    ("before", "verb", "after"),
    [
        (0, "ease-stress", (8, 4)),
        (6, "ease-stress", (8, 8)),
        (8, "ease-stress", None),
        (6, "ease-die", (6, 0)),
        (6, "leave-it", (8, 6)),
    ],
)
def test_elsewhere_an_extraordinary_success_steps_its_stress_up_or_its_die_down_and_clears_it(
    rig, leak, roll_test, before, verb, after
):
    rig.change(leak, stress=before)
    roll_test("2 2 2", "9 8", complications=[leak])
    rig.act(verb)
    assert state(rig, leak) == after


def test_an_extraordinary_success_leaves_alone_a_complication_that_was_not_rolled(
    rig, leak, roll_test
):
    roll_test("2 2", "9 8")
    assert not rig.all(Step)


def test_an_extraordinary_success_in_a_contest_weakens_one_too(rig, ada, leak):
    rig.put(Npc(name="Vex", traits=(Rated("Gun"),)))
    rig.act("contest", by=ada)
    rig.act("raise", dice="9 8")
    rig.act("raise", complications=[leak], dice="2 2")
    rig.act("ease-die")
    assert state(rig, leak) == (6, 0)


def test_a_d8_with_d6_stress_stepped_up_to_d12_has_d10_stress(rig, leak):
    rig.change(leak, stress=6)
    rig.act("step-up", die=12)
    assert state(rig, leak) == (12, 10)


def test_its_die_stops_at_d12_and_its_stress_rises_only_as_far(rig, leak, roll_test):
    rig.change(leak, die=10, stress=6)
    roll_test("2 2", "9 1 1", ["Engines"])
    rig.act("buy-ones", complication=leak)
    assert state(rig, leak) == (12, 8)
    assert "step-up" not in rig.verbs()


def test_a_test_goes_on_when_a_complication_in_its_pool_is_deleted(rig, ada, leak):
    rig.act("call-test", complications=[leak], dice="2 2 2")
    rig.act("delete", about=leak)
    rig.act("attempt", dice="9 8")
    assert (rig.told[:21], rig.all(Step)) == ("Extraordinary Success", [])


@pytest.mark.parametrize(("edit", "stress"), [({}, 10), ({"stress": 4}, 4)])
def test_raising_its_die_in_the_editor_raises_its_stress_too(rig, leak, edit, stress):
    rig.change(leak, stress=6)
    rig.act("edit", about=leak, die=12, **edit)
    assert state(rig, leak) == (12, stress)


@pytest.mark.parametrize("edit", [{"stress": 12}, {"die": 4}])
def test_an_edit_that_puts_its_stress_past_its_die_removes_it(rig, leak, edit):
    rig.change(leak, stress=6)
    assert "“Leak” is gone" in rig.preview("edit", about=leak, **edit).remarks[0]
    rig.act("edit", about=leak, **edit)
    assert state(rig, leak) is None
    assert "“Leak” is gone" in rig.told


def test_players_are_not_told_when_a_hidden_one_is_edited_away(rig, leak):
    rig.act("hide", about=leak)
    rig.act("edit", about=leak, stress=12)
    assert state(rig, leak) is None
    assert {line.audience for line in rig.entries[-1].lines} == {(GM,)}
