"""Moves in play: their costs, bands, effects, help, pushes and follow-ups."""

import pytest

from tableside.games.custom import GAME
from tableside.games.custom.records import Clock, Entry, Foe, Hero
from tableside.games.custom.sheet import whole_sheet
from tableside.kit import Refusal, Step
from tableside.testing import Rig

DUEL = """
[[character]]
name = "Sheet"
fields = [
  { name = "Trades", kind = "ratings", most = 6 }, { name = "Number", start = 4 },
  { name = "Blade", kind = "die", start = 8 }, { name = "Luck", kind = "counter", start = 3 },
  { name = "Arts", kind = "list" },
]
[[opposition]]
name = "Sheet"
fields = [
  { name = "Trades", kind = "ratings" }, { name = "Life", start = 6 }, { name = "Hide", start = 2 },
]
[[moves]]
name = "Contest"
questions = [
  { name = "Foe", kind = "foe" }, { name = "Mine", among = ["Trades"] },
  { name = "Theirs", among = ["Trades"], of = "Foe" },
]
dice = "[Mine]d6"
against = "[Theirs]d6"
bands = [
  { name = "Lost", most = -1, effects = [{ do = "lower", what = "Mine" }] },
  { name = "Won", least = 0, effects = [{ do = "lower", what = "Theirs" }] },
]
[[moves]]
name = "Reason"
questions = [{ name = "Spend", kind = "number", most = 5, cost = [{do = "lower", what = "Luck"}] }]
dice = "(1 + [Spend])d6"
read = "successes"
success = "<=[Number]"
tallies = [{ name = "Exact", face = "[Number]" }]
bands = [
  { name = "No", most = 0 }, { name = "Yes", least = 1 },
  { name = "Insight", tally = "Exact", least = 1, also = true },
]
[[moves]]
name = "Cut"
needs = "Arts"
questions = [{ name = "Foe", kind = "foe" }]
dice = "[Blade]"
[[moves.bands]]
name = "Wound"
effects = [
  { do = "lower", what = "Life", on = "Foe", by = "[Result] - [Foe.Hide]" },
  { do = "lower", what = "Blade" },
]
"""


def filled(rig, name):
    return rig.named(Clock, name).filled


def test_a_band_applies_its_effects_and_then_waits_for_its_choice():
    rig = Rig(GAME, "salt-road")
    rig.act("do-press-on", by="Imre Voss", stat="Grit", dice="3 2")
    assert (filled(rig, "Journey"), rig.verbs() & {"choose"}) == (1, {"choose"})
    rig.act("choose", option="It wears you out")
    assert rig.named(Hero, "Imre Voss").lists["Troubles"] == (Entry("Weary"),)
    assert not rig.all(Step)


def test_every_stat_shows_its_odds_and_the_best_is_picked():
    field = Rig(GAME, "salt-road").field("do-press-on", "stat", by="Tamsin Reed")
    assert [one.odds.chance for one in field.options] == ["7/12", "5/6", "13/18"]
    assert field.default == "wits"


def test_a_helper_adds_to_the_roll_and_pays_only_then():
    rig = Rig(GAME, "salt-road")
    rig.act("help", by="Old Pashko", whom="Imre Voss")
    assert "Supplies" not in rig.named(Hero, "Old Pashko").numbers
    rig.act("do-press-on", by="Imre Voss", stat="Grit", dice="3 4")
    assert (filled(rig, "Journey"), rig.named(Hero, "Old Pashko").numbers["Supplies"]) == (2, 2)
    assert "stop-helping" not in rig.verbs()


def test_a_follow_up_is_a_move_that_may_be_declined():
    rig = Rig(GAME, "after-hours")
    rig.act("do-work", by="Big Marit", knack="Tinker", dice="6 2")
    assert (filled(rig, "Alarm"), rig.verbs() >= {"pass", "do-cover-it-up"}) == (2, True)
    rig.act("do-cover-it-up")
    assert (filled(rig, "Alarm"), rig.named(Hero, "Big Marit").numbers["Stress"]) == (1, 2)
    assert "do-cover-it-up" not in rig.verbs()


def test_a_push_keeps_some_faces_and_only_the_last_band_counts():
    rig = Rig(GAME, "cold-station")
    rig.act("do-labour", by="Runa Eide", strength="Nerve", tool="Head torch", dice="1 3 4")
    assert rig.preview("push").odds.headline.chance == "11/36"
    rig.act("push", dice="6 1")
    assert (filled(rig, "Repairs"), filled(rig, "Cold")) == (1, 0)
    assert rig.named(Hero, "Runa Eide").numbers["Strain"] == 3
    rig.act("undo")
    rig.act("keep")
    assert (filled(rig, "Repairs"), filled(rig, "Cold")) == (0, 2)


def test_a_waiting_roll_stands_when_an_unrelated_action_is_undone():
    rig = Rig(GAME, "salt-road")
    rig.act("add-foe", name="Jackal")
    adding = rig.entries[-1].id
    rig.act("do-press-on", by="Imre Voss", stat="Grit", dice="3 4")
    rig.act("undo-earlier", entry=adding)
    assert rig.entries[-1].undoes == (adding,)
    assert "choose" in rig.verbs()


def test_a_push_that_cannot_fail_shows_the_odds_of_the_best_band():
    rig = Rig(GAME, "cold-station")
    rig.act("do-labour", by="Runa Eide", strength="Nerve", tool="Head torch", dice="6 3 4")
    assert str(rig.preview("push").odds.headline).endswith("for Breakthrough")


def test_filling_a_shared_clock_is_a_great_moment():
    rig = Rig(GAME, "salt-road")
    rig.act("tick", about="Journey", step=7)
    rig.act("do-press-on", by="Imre Voss", dice="6 6")
    assert rig.moments == [("Journey", "good")]


def test_an_opposed_roll_can_lower_the_rating_that_lost(table):
    ogre = {"lists": {"Trades": (Entry("Brute", 2),)}}
    rig = table(DUEL, ogre, lists={"Trades": (Entry("Cook", 1), Entry("Sailor", 3))})
    rig.act("do-contest", mine="Sailor", dice="2 2 2", against="3 2")
    rig.act("do-contest", mine="Sailor", dice="1 1 1", against="6")
    assert rig.only(Foe).lists["Trades"] == (Entry("Brute", 1),)
    assert rig.only(Hero).lists["Trades"] == (Entry("Cook", 1), Entry("Sailor", 2))


def test_nobody_can_spend_more_than_they_have(table):
    rig = table(DUEL)
    with pytest.raises(Refusal):
        rig.act("do-reason", spend=4)
    assert rig.act("do-reason", spend=3, dice="4 5 6 6")[0].outcome.endswith("Yes and Insight.")
    assert rig.field("do-reason", "spend").max == 0


def test_a_move_that_needs_a_list_is_only_for_those_who_have_it(table):
    assert "do-cut" not in table(DUEL).verbs()


def test_damage_below_nothing_heals_nobody_and_a_die_steps_by_its_sizes(table):
    rig = table(DUEL, lists={"Arts": (Entry("cut"),)})
    rig.act("do-cut", dice="1")
    rig.act("do-cut", dice="5")
    assert (rig.only(Foe).numbers, rig.only(Hero).dice) == ({"Life": 3}, {"Blade": 4})


def test_the_rules_reference_is_written_from_the_definition():
    (first, *_) = Rig(GAME, "cold-station").gm.rules("Labour")
    assert "count the dice that show 6 or more" in first.text
    assert "3 or more: Breakthrough" in first.text


BANG = """
character = [{ name = "Stats", fields = [{ name = "Grit", start = 2 }] }]
[[moves]]
name = "Bang"
dice = "([Grit])d6! + d4!"
against = "d8!"
bands = [{ name = "Miss", most = 0 }, { name = "Hit", least = 1, mood = "good" }]
"""


def test_exploding_dice_are_rolled_on_until_none_shows_its_highest_face(table):
    rig = table(BANG)
    rig.act("do-bang", by="Ada", dice="6 2 4", against="8")
    rig.act("roll-on", dice="6", against="5")
    rig.act("roll-on", dice="1")
    line = rig.act("roll-on", dice="3")[0]
    assert "= 22 against 13. Hit." in line.text
    assert [die.face for die in line.dice[0].dice] == [6, 2, 6, 1, 4, 3]


def test_the_odds_of_exploding_dice_count_their_explosions(table):
    rig = table(BANG.replace("([Grit])d6! + d4!", "d6!").replace('"d8!"', "8"))
    assert rig.preview("do-bang", by="Ada").odds.headline.chance == "1/9"


def test_no_exploding_dice_count_as_nothing(table):
    rig = table(BANG.replace("d6! + d4!", "d6!cs>=5"), numbers={"Grit": 0})
    assert "no dice, for 0 against 1" in rig.act("do-bang", by="Ada", against="1")[0].text


def test_counters_spend_a_sections_points_and_can_end_a_rehearsal(table):
    rig = table("""
        loses = "Bear"
        [[character]]
        name = "Stats"
        points = 6
        fields = [{ name = "Bear", kind = "counter", start = 4, most = 4 }]
    """)
    assert "spent=4" in str(whole_sheet(rig.ada, rig.sight))
    assert GAME.rehearsal.outcome(rig.sight, None) == "The characters lose"
