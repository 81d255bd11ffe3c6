from fractions import Fraction
from itertools import product

import pytest

from tableside.games.contingency.attributes import Attribute
from tableside.games.contingency.hero import Hero, Score, Shield
from tableside.games.contingency.tiers import read
from tableside.kit import Refusal, Step


@pytest.mark.parametrize("name", ["ING", "ing", "Ingenuity", " revelation ", "REV"])
def test_an_attribute_is_known_by_its_short_and_other_names(name):
    assert Attribute(name) is Attribute.INGENUITY


def test_a_new_character_starts_from_our_suggestion(table):
    table.seat("Sam").act("create-character", name="Cy")
    cy = table.named(Hero, "Cy")
    assert [cy.score(one).dice for one in Attribute] == [3, 2, 2, 2, 1, 1]
    assert (cy.endurance, cy.morale) == (Shield(4, 4), Shield(3, 3))


def test_scores_can_be_pasted_from_a_sheet(table):
    table.act("create-character", name="Cy", scores="DOM 1, gra: 4 / Revelation (REV) 3")
    assert [table.named(Hero, "Cy").score(one).dice for one in Attribute] == [1, 4, 2, 2, 3, 1]


def test_an_attribute_is_at_least_one(table):
    with pytest.raises(Refusal, match="from 1"):
        table.act("create-character", name="Cy", grace=0)


def test_a_roll_puts_one_token_on_the_actors_sheet(table):
    table.roll("8 2")
    assert (table.ada.tokens, table.ben.tokens, table.tension.tokens) == (1, 0, 0)
    assert table.told == "Ada rolls Grace. Clean Break: one 8."


def test_an_ordinary_roll_is_two_taps_from_the_sheet(table):
    sam = table.seat("Sam", table.ada)
    sheet = next(panel for panel in sam.panels() if panel.title == "Ada")
    tap = sheet.blocks[0].items[1].tap
    sam.act(tap.verb, tap.answers, about=tap.about)
    assert sam.act("roll-action")[0].text.startswith("Ada rolls Grace.")


def test_the_gms_pressure_adds_to_the_scenes(table):
    table.change(table.tension, pressure=1)
    table.act("act", by=table.ada, attribute="grace")
    table.act("pressure", dice=2)
    assert table.pool() == (2, 3)


def test_pressure_that_arrives_as_they_tap_is_shown_first(table):
    table.act("act", by=table.ada, attribute="grace")
    seen = table.gm.offer("roll-action")
    table.act("pressure")
    with pytest.raises(Refusal, match="has changed"):
        table.act(seen)


def test_ones_that_cannot_lower_the_tier_become_scene_tokens(table):
    table.change(table.tension, pressure=3)
    table.roll("5 2", pressure="1 1 1")
    assert table.tension.tokens == 2
    assert "Catastrophe, down from Tight Spot" in table.told


@pytest.mark.parametrize(("rule", "dice"), [("one-die", 1), ("one-per-mark", 2)])
def test_a_marked_attribute_adds_pressure(table_with, rule, dice):
    table = table_with(mark_pressure=rule)
    table.mark(table.ada, grace=2)
    table.act("act", by=table.ada, attribute="grace")
    assert table.pool() == (2, dice)


@pytest.mark.parametrize(("rule", "pressure"), [("this-roll", 1), ("next-roll", 0)])
def test_a_push_adds_a_die_for_a_mark(table_with, rule, pressure):
    table = table_with(push_pressure=rule)
    table.act("act", by=table.ada, attribute="grace")
    assert table.pool(push=True) == (3, pressure)
    table.act("roll-action", push=True, dice="2 3 4")
    assert table.ada.grace.marks == 1


def test_a_push_needs_a_free_slot(table):
    table.mark(table.ada, grace=2)
    with pytest.raises(Refusal, match="push"):
        table.roll(push=True)


def test_an_assist_adds_a_die_for_a_mark_once_for_each_ally(table):
    table.act("act", by=table.ada, attribute="grace")
    assert "assist" not in table.verbs(table.ada)
    table.act("assist", by=table.ben, attribute="harmony")
    assert (table.pool(), table.ben.harmony.marks) == ((3, 0), 1)
    assert "assist" not in table.verbs()


def test_an_assist_needs_a_free_slot(table):
    table.mark(table.ben, grace=2)
    table.act("act", by=table.ada, attribute="grace")
    assert "grace" not in table.options("assist", "attribute")
    table.mark(table.ben, **dict.fromkeys(Attribute, 2))
    assert "assist" not in table.verbs()


def test_nobody_waits_for_an_assist_or_for_pressure(table):
    table.act("act", by=table.ada, attribute="grace")
    assert [one.who for one in table.gm.view().waiting] == ["Ada"]


@pytest.mark.parametrize("verb", ["withdraw", "cancel"])
def test_a_roll_that_is_not_made_costs_nothing(table, verb):
    before = table.all(Hero)
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist", attribute="grace")
    table.act(verb)
    assert (table.all(Hero), table.all(Step)) == (before, [])


def test_a_triumph_clears_a_mark_of_the_players_choice(table):
    table.mark(table.ada, dominion=2, harmony=1)
    table.roll("8 8")
    table.act("clear-mark", attribute="dominion")
    assert (table.ada.dominion.marks, table.ada.harmony.marks) == (1, 1)


def test_a_triumph_clears_the_only_mark_unasked(table):
    table.roll("8 8 1", push=True, pressure="3")
    assert table.ada.marked == []


def test_a_triumph_is_judged_after_pressure(table):
    table.mark(table.ada, grace=1)
    table.roll("8 8", pressure="1")
    assert (table.ada.grace.marks, table.all(Step)) == (1, [])


def test_each_attribute_shows_its_odds(table):
    table.change(table.ada, dominion=Score(1), grace=Score(3), harmony=Score(3, 1))
    options = {one.value: one for one in table.field("act", "attribute", by=table.ada).options}
    shown = [options[name].odds.percent for name in ("dominion", "grace", "harmony")]
    assert shown == ["38%", "76%", "68%"]


def test_a_push_an_assist_and_each_number_of_pressure_dice_show_their_odds(table):
    table.act("act", by=table.ada, attribute="grace")
    assert [odds.percent for odds in table.preview("roll-action").fields[0].odds] == ["61%", "68%"]
    assert table.preview("assist").odds.headline.percent == "76%"
    by_pressure = [odds.percent for odds in table.preview("pressure").fields[0].odds]
    assert by_pressure[:5] == ["61%", "55%", "49%", "44%", "39%"]


def test_the_roll_box_reads_d8s_and_d6s_as_a_tier_and_changes_nothing(table):
    table.act("roll", dice="3d8 + 1d6", faces="7 6 4 1")
    assert "3d8 with 1 Pressure: Tight Spot, down from Cost" in table.told
    table.act("roll", dice="2d6", faces="3 4")
    assert table.told.endswith("7.")


@pytest.mark.parametrize("name", ["ING", "Ingenuity", "revelation", "Rev"])
def test_an_attribute_is_answered_by_any_of_its_names_in_any_case(table, name):
    assert table.preview("act", by=table.ada, attribute=name).answers["attribute"] == "ingenuity"
    table.act("act", by=table.ada, attribute=name)
    table.act("assist", attribute=name)
    table.act("roll-action", dice="6 2 2")
    table.act("consequence", {"what": "mark", "who": [table.ada], "mark-1": name})
    assert (table.ada.ingenuity.marks, table.ben.ingenuity.marks) == (1, 1)


def test_the_gm_hands_over_six_pressure_dice_at_once(table):
    table.act("act", by=table.ada)
    table.act("pressure", dice=6)
    assert table.pool() == (2, 6)


def test_a_roll_goes_on_without_an_assister_who_is_deleted(table):
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist")
    table.act("delete", about=table.ben)
    assert table.pool() == (2, 0)


def test_deleting_an_assister_is_said_to_change_the_roll(table):
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist")
    remarks = table.preview("delete", about=table.ben).remarks
    assert remarks == ["This also changes “Ada rolls Grace”, which is under way."]
    table.act("delete", about=table.ben)
    assert "Ada's roll loses that Assist." in table.told


def test_a_result_still_has_its_consequence_when_an_assister_is_deleted(table):
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist")
    table.act("roll-action", dice="2 3 4")
    table.act("delete", about=table.ben)
    table.act("consequence", what="harm")
    assert "take-harm" in table.verbs(table.ada)


def test_deleting_the_hero_in_mid_roll_gives_an_assister_their_mark_back(table):
    table.mark(table.ben, grace=1)
    before = table.ben
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist", attribute="grace")
    table.act("delete", about=table.ada)
    assert (table.ben, table.all(Step)) == (before, [])


def test_the_gm_calls_for_another_attribute_and_assists_and_pressure_stay(table):
    table.change(table.ada, harmony=Score(4))
    table.act("act", by=table.ada, attribute="grace")
    table.act("assist")
    table.act("pressure", dice=2)
    table.act("call-attribute", attribute="harmony")
    assert table.pool() == (5, 2)


def test_each_attribute_that_the_gm_may_call_for_shows_the_odds_of_reading_every_roll(table):
    table.change(table.ada, harmony=Score(3, marks=1))
    table.act("act", by=table.ada, attribute="grace")
    *_, harmony = table.field("call-attribute", "attribute").options
    rolls = list(product(product(range(1, 9), repeat=3), product(range(1, 7))))
    successes = sum(read(*roll).tier.succeeds for roll in rolls)
    assert Fraction(harmony.odds.chance) == Fraction(successes, len(rolls))


def test_a_downed_hero_marks_their_weakest_other_attribute_unless_told(table):
    table.change(table.ada, grace=Score(1), harmony=Score(1))
    table.shields(0, 3)
    table.roll("8")
    assert table.ada.marked == ["harmony"]


def test_a_triumph_clears_a_lone_mark_before_one_of_two_unless_told(table):
    table.mark(table.ada, dominion=2, harmony=1)
    table.roll("8 8")
    table.act("clear-mark")
    assert table.ada.marked == ["dominion"]


def test_a_player_who_only_tapped_an_attribute_can_say_what_they_do_as_they_roll(table):
    table.act("act", by=table.ada, attribute="grace")
    lines = table.act("roll-action", dice="8 2", words="I vault the chain.")
    assert "I vault the chain." in lines[0].text


def test_the_roll_box_gives_the_tier_and_then_its_reason(table):
    (line,) = table.act("roll", dice="2d8", faces="2 6")
    assert line.text.endswith("rolled 2d8: Cost (the best die is a 6 or 7).")
