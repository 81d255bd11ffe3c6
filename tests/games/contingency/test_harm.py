import pytest

from tableside import Refusal
from tableside.games.contingency.attributes import Attribute
from tableside.games.contingency.hero import Shield
from tableside.games.contingency.retirement import Retirement
from tableside.games.contingency.tension import Hazard
from tableside.kit import Step


def test_harm_burns_each_six_seven_and_eight_with_no_pressure(table):
    table.change(table.tension, pressure=2)
    table.harm()
    assert [field.name for field in table.preview("take-harm").fields] == [
        "shield",
        "words",
        "dice",
    ]
    table.act("take-harm", shield="endurance", dice="5 6 7 8")
    assert (table.ada.endurance, table.ada.morale) == (Shield(1, 4), Shield(3, 3))


def test_each_shield_shows_the_risk_of_being_downed(table):
    table.harm()
    risks = [option.odds.chance for option in table.field("take-harm", "shield").options]
    assert risks == ["81/4096", "27/512"]


def test_harm_must_be_taken_before_acting_again(table):
    table.harm()
    assert table.verbs(table.ada) == {"take-harm"}


def test_either_shield_at_nothing_means_downed(table):
    table.harm()
    table.act("take-harm", shield="morale", dice="6 7 8")
    assert table.told.endswith("3 dice burn, 0 left. Ada is Downed.")


def test_a_downed_hero_acts_for_a_mark_that_adds_no_die(table):
    table.shields(0, 3)
    table.roll("8 2", effort="harmony")
    assert table.ada.marked == [Attribute.HARMONY]


@pytest.mark.parametrize("marks", [0, 1])
def test_a_downed_heros_push_is_the_mark_that_they_take_to_act(table, marks):
    table.shields(0, 3)
    table.mark(table.ada, grace=marks)
    table.roll("8 2 2", push=True, pressure="6")
    assert (table.ada.marks, table.ada.grace.marks) == (marks + 1, marks + 1)


def test_a_downed_heros_mark_on_the_attribute_rolled_adds_pressure(table):
    table.shields(0, 3)
    table.act("act", by=table.ada, attribute="grace")
    assert (table.pool(effort="grace"), table.pool(effort="harmony")) == ((2, 1), (2, 0))


def test_an_assist_lets_a_downed_hero_act_without_a_mark(table):
    table.shields(0, 3)
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist", attribute="grace")
    table.act("roll-action", dice="8 2 2")
    assert table.ada.marked == []


@pytest.mark.parametrize(("brink", "next_verb"), [("6 6", "roll-action"), ("6 5", "retire")])
def test_with_no_free_slot_a_downed_hero_takes_harm_and_acts_if_they_survive(
    table, brink, next_verb
):
    table.shields(0, 0)
    table.mark(table.ada, **dict.fromkeys(Attribute, 2))
    table.act("act", by=table.ada, attribute="grace")
    table.act("strain")
    assert "roll-action" not in table.verbs()
    table.act("brink", dice=brink)
    assert table.verbs(table.ada) - {"withdraw"} == {next_verb}


def test_the_brink_is_survived_only_if_the_lower_die_is_high(table):
    table.shields(0, 0)
    table.harm()
    assert table.preview("brink").odds.headline.chance == "55/64"
    table.act("brink", dice="6 8")
    assert table.moments == [("The Brink", "good")]
    assert table.all(Step) == []


def test_a_downed_hero_may_pick_the_other_shield_or_the_brink(table):
    table.shields(0, 1)
    table.harm()
    risks = [option.odds.chance for option in table.field("take-harm", "shield").options]
    assert risks == ["55/64", "0"]
    table.act("take-harm", shield="endurance", dice="8 5")
    assert table.only(Retirement).hero == table.ada.id


def test_by_option_any_harm_while_downed_is_the_brink(table_with):
    table = table_with(brink="while-downed")
    table.shields(0, 3)
    table.harm()
    assert table.verbs(table.ada) == {"brink"}


def test_two_harms_at_once_lead_to_one_retirement(table):
    table.shields(0, 0)
    table.harm()
    table.harm()
    table.act(table.gm.offers("brink")[1], dice="1 1")
    assert isinstance(table.only(Step), Retirement)


def test_a_new_scene_clears_marks_and_gives_back_a_die_of_each_shield(table):
    table.shields(0, 3)
    table.mark(table.ada, grace=2, harmony=1)
    table.act("scene")
    assert (table.ada.marked, table.ada.endurance.dice, table.ada.morale.dice) == ([], 1, 3)


@pytest.mark.parametrize("between", [None, "end-session"])
def test_a_new_scene_clears_tokens_and_pressure(table, between):
    if between:
        table.act(between)
    table.roll("8 1")
    table.change(table.tension, tokens=3, pressure=2)
    table.act("scene")
    assert (table.ada.tokens, table.tension.tokens, table.tension.pressure) == (0, 0, 0)


def test_hazards_go_with_their_scene_and_conditions_stay(table):
    table.act("trouble", what="hazard", words="Fire")
    table.act("trouble", what="condition", who=[table.ada], condition="Singed")
    table.act("scene")
    assert (table.all(Hazard), table.ada.conditions) == ([], ("Singed",))


def test_downtime_refills_both_shields(table):
    table.shields(0, 1)
    table.act("downtime")
    assert (table.ada.endurance, table.ada.morale) == (Shield(4, 4), Shield(3, 3))


def test_an_edit_cannot_fill_a_shield_past_its_maximum(table):
    with pytest.raises(Refusal, match="0 to 4"):
        table.act("edit", {"endurance.dice": 9}, about=table.ada)
    table.act("edit", {"endurance.dice": 9, "endurance.maximum": 9}, about=table.ada)
    assert table.ada.endurance == Shield(9, 9)


def test_lowering_a_shields_maximum_lowers_its_dice(table):
    table.act("edit", {"endurance.maximum": 2}, about=table.ada)
    assert table.ada.endurance == Shield(2, 2)


def test_a_player_can_say_how_their_hero_bears_harm(table):
    table.harm()
    (line,) = table.act("take-harm", dice="1 2 3 4", words="I grit my teeth.")
    assert "I grit my teeth." in line.text
