import pytest

from tableside.games.turbopulp.adventure import Pile
from tableside.games.turbopulp.house_rules import CONDITIONS
from tableside.kit import GM, Step


@pytest.fixture
def climax(table):
    def begin(needs):
        table.leave(0)
        table.act("begin-climax", needs=needs)
        return table

    return begin


def test_the_climax_is_locked_until_no_threat_is_in_the_bowl_or_in_play(table):
    table.leave(1)
    assert "begin-climax" not in table.verbs()
    table.place("Guards")
    assert "begin-climax" not in table.verbs()
    table.face(table.ada, "decisive")
    assert table.told.endswith("The last Threat is gone. The climax is at hand!")
    assert table.moments == [("The climax", "good")]
    assert "begin-climax" in table.verbs(GM)


def test_a_threat_that_goes_back_keeps_the_climax_locked(table):
    table.leave(1)
    table.place("Guards")
    table.act("scene")
    assert (table.phase, "climax" in table.told) == ("threat", False)


def test_threat_added_during_the_climax_locks_it_again(climax):
    table = climax("any")
    table.act("roll-climax", by=table.ada, skill="Flair", dice="9 9")
    table.leave(1)
    assert (table.phase, table.all(Step)) == ("threat", [])


@pytest.mark.parametrize("dice", ["1 1", "1 9"])
def test_either_hit_by_any_one_hero_wins_and_costs_no_condition(climax, dice):
    table = climax("any")
    table.act("roll-climax", by=table.ben, skill="Flair", dice=dice)
    assert (table.phase, table.ben.conditions, table.all(Step)) == ("won", (), [])


def test_the_gm_may_need_all_to_succeed_and_earlier_hits_stand(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ada, skill="Flair", dice="1 1")
    table.act("roll-climax", by=table.ben, skill="Flair", dice="9 9")
    assert [one.who for one in table.gm.view().waiting] == ["GM"]
    table.act("another-try")
    assert "roll-climax" not in table.verbs(table.ada)
    table.act("roll-climax", skill="Flair", dice="1 9")
    assert table.phase == "won"


def test_on_a_miss_the_gm_may_declare_a_loss(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ben, skill="Flair", dice="9 9")
    table.act("declare-loss")
    assert table.phase == "lost"


def test_a_trait_turns_a_miss_into_a_win(climax):
    table = climax("any")
    table.act("roll-climax", by=table.ada, skill="Flair", dice="9 9")
    assert "stay-out" not in table.verbs(table.ada)
    table.act("settle", traits=["Dash"])
    assert (table.phase, table.all(Step)) == ("won", [])


def test_a_hero_may_stay_out(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ada, skill="Flair", dice="1 1")
    table.act("stay-out", by=table.ben)
    assert table.phase == "won"


def test_the_climax_goes_on_without_a_hero_who_is_deleted(climax):
    table = climax("all")
    table.act("delete", about=table.ada)
    table.act("roll-climax", by=table.ben, dice="1 9")
    assert table.phase == "won"


def test_deleting_the_last_hero_to_roll_leaves_the_win_to_the_gms_word(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ada, dice="1 1")
    table.act("delete", about=table.ben)
    assert table.phase == "climax"
    table.act("declare-win")
    assert (table.phase, table.all(Step)) == ("won", [])


def test_if_all_stay_out_nobody_wins(climax):
    table = climax("all")
    table.act("stay-out", by=table.ada)
    table.act("stay-out", by=table.ben)
    assert table.phase == "climax"
    assert "declare-loss" in table.verbs(GM)


def test_another_try_is_no_way_to_leave_a_miss_behind(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ada, dice="1 1")
    table.act("roll-climax", by=table.ben, dice="9 9")
    table.act("another-try")
    assert table.verbs(table.ben) & {"roll-climax", "stay-out"} == {"roll-climax"}


def test_a_climax_that_nobody_left_can_roll_for_waits_for_the_gm(climax):
    table = climax("any")
    table.change(table.ada, conditions=CONDITIONS)
    table.act("roll-climax", by=table.ben, dice="9 9")
    assert table.gm.offer("another-try").weight == "prompt"


def test_a_hero_who_cannot_roll_is_not_ticked_for_the_climax(table):
    table.change(table.ben, conditions=CONDITIONS)
    table.change(table.ada, withdrawn=True)
    table.leave(0)
    assert table.field("begin-climax", "heroes").default == [table.ada.id]


def test_a_win_by_a_trait_drops_no_result(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ben, dice="1 1")
    table.act("roll-climax", by=table.ada, dice="9 9")
    table.act("settle", traits=["Dash"])
    assert (table.phase, "Dropped" in table.told) == ("won", False)


def test_nobody_is_still_asked_for_a_trait_once_another_hero_wins_the_day(climax):
    table = climax("any")
    table.act("roll-climax", by=table.ada, dice="9 9")
    table.act("roll-climax", by=table.ben, dice="1 1")
    assert (table.phase, table.all(Step), "Dropped" in table.told) == ("won", [], False)


def test_the_gm_is_warned_that_refilling_the_bowl_drops_the_climaxs_hits(climax):
    table = climax("all")
    table.act("roll-climax", by=table.ben, dice="1 1")
    assert "The climax" in table.preview("edit", about=table.only(Pile), tokens=3).remarks[0]
