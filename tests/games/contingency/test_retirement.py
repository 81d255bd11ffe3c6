import pytest

from tableside.games.contingency.hero import Shield
from tableside.games.contingency.retirement import Cup
from tableside.kit import GM, Refusal, Step


@pytest.fixture
def gamble(table):
    table.fall()
    table.act("retire", way="fate")
    return table


def lift(table, dice=None):
    table.act("end-altercation")
    table.act("lift-cup", dice=dice)


def test_each_retirement_shows_the_chance_to_play_on(table):
    table.fall()
    chances = {way.value: way.odds.chance for way in table.field("retire", "way").options}
    assert chances == {"exit": "1", "blaze": "0", "fate": "387/512"}


def test_one_who_exits_is_out_until_the_next_act_and_returns_diminished(table):
    table.mark(table.ada, grace=2)
    table.fall()
    table.act("retire", way="exit")
    table.act("scene")
    assert table.verbs(table.ada) == set()
    table.act("next-act")
    assert (table.ada.endurance, table.ada.morale) == (Shield(3, 3), Shield(2, 2))
    assert (table.ada.marked, table.verbs(table.ada)) == ([], {"act"})


def test_exiting_is_not_offered_if_a_maximum_would_reach_nothing(table):
    table.fall()
    table.change(table.ada, morale=Shield(0, 1))
    assert table.options("retire", "way") == ["blaze", "fate"]


def test_a_blaze_of_glory_is_a_triumph_in_the_players_words_and_then_the_end(table):
    table.fall()
    table.act("retire", way="blaze", words="I hold the gate.")
    assert "Triumph" in table.told
    assert table.told.endswith("\nI hold the gate.")
    table.act("scene")
    assert (table.ada.standing, table.verbs(table.ada)) == ("retired", set())


def test_fate_lifts_a_hero_with_a_die_in_each_shield(gamble):
    assert (gamble.ada.endurance.dice, gamble.ada.morale.dice, gamble.ada.downed) == (1, 1, False)


def test_fates_dice_do_not_exist_until_the_cup_is_lifted(gamble):
    assert not gamble.entries[-1].rolled
    assert not any(line.dice for line in gamble.entries[-1].lines)


def test_fate_adds_a_die_to_the_next_roll_only(gamble):
    gamble.roll("8 1 1")
    gamble.act("act", by=gamble.ada, attribute="grace")
    assert gamble.pool() == (2, 0)


def test_fates_extra_die_does_not_outlast_the_scene(gamble):
    lift(gamble, "8 1 1")
    gamble.act("scene")
    assert not gamble.ada.adrenaline


@pytest.mark.parametrize("lifted", [False, True])
def test_facing_retirement_again_in_the_scene_retires_at_once(gamble, lifted):
    if lifted:
        lift(gamble, "8 1 1")
    gamble.fall()
    assert (gamble.ada.standing, gamble.all(Cup), gamble.all(Step)) == ("retired", [], [])


def test_in_a_later_scene_a_hero_may_choose_again(gamble):
    lift(gamble, "6 1 1")
    gamble.act("scene")
    gamble.fall()
    assert gamble.verbs(gamble.ada) == {"retire"}


def test_a_triumph_under_the_cup_clears_a_mark_from_each_attribute(gamble):
    gamble.mark(gamble.ada, grace=2, harmony=1)
    lift(gamble, "8 8 1")
    assert (gamble.ada.grace.marks, gamble.ada.harmony.marks) == (1, 0)


@pytest.mark.parametrize(
    ("dice", "now", "next_scene"),
    [("8 2 1", True, True), ("6 2 1", True, True), ("5 2 1", True, False), ("1 1 1", False, False)],
)
def test_the_cup_decides_whether_and_when_they_retire(gamble, dice, now, next_scene):
    lift(gamble, dice)
    assert gamble.ada.present is now
    gamble.act("scene")
    assert gamble.ada.present is next_scene


def test_a_scene_that_ends_first_lifts_the_cup(gamble):
    gamble.act("scene")
    gamble.act("lift-cup", dice="5 2 1")
    assert gamble.ada.standing == "retired"


def test_undoing_a_reveal_keeps_the_faces(gamble):
    lift(gamble)
    first = gamble.entries[-1].lines[0].dice
    gamble.act("undo")
    gamble.act("undo")
    gamble.reload()
    gamble.act("end-altercation")
    assert gamble.act("lift-cup")[0].dice == first


def test_only_the_gm_undoes_a_reveal_or_corrects_its_faces(gamble):
    sam = gamble.seat("Sam", gamble.ada)
    gamble.act("end-altercation")
    sam.act("lift-cup", dice="1 1 1")
    with pytest.raises(Refusal):
        sam.act("undo")
    gamble.act("undo")
    assert "correct-cup" in gamble.verbs(GM)
    gamble.act("correct-cup", first=7)
    assert gamble.ada.present


def test_correcting_the_cup_never_rolls_it_again(gamble):
    gamble.act("end-altercation")
    seen = gamble.act("lift-cup", dice="5 3 2")[0].dice
    gamble.act("undo")
    assert gamble.act("correct-cup")[0].dice == seen
