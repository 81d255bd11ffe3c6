import pytest

import tableside
from tableside.games.contingency import GAME
from tableside.games.contingency.hero import Hero, Score
from tableside.games.contingency.tension import Adversary
from tableside.kit import Refusal
from tableside.kit.table import PlannedScene
from tableside.testing import Rig, Twins, conforms, play_at_random

OTHER_RULES = {
    "mark_pressure": "one-per-mark",
    "push_pressure": "next-roll",
    "brink": "while-downed",
}


def test_the_games_own_extended_example(table):
    table.change(table.ben, ingenuity=Score(3))
    fighter, wizard = table.seat("Sam", table.ada), table.seat("Kim", table.ben)

    fighter.act("act", attribute="dominion")
    wizard.act("assist", attribute="grace")
    table.act("pressure")
    fighter.act("roll-action", dice="7 6 4", pressure="1")
    assert "Tight Spot, down from Cost: one Pressure die shows 1" in table.told

    table.act("consequence", what="harm")
    fighter.act("take-harm", shield="endurance", dice="8 7 3 2")
    wizard.act("take-harm", shield="morale", dice="5 4 1")
    assert (table.ada.endurance.dice, table.ben.morale.dice) == (2, 3)

    wizard.act("act", attribute="ingenuity")
    assert table.pool() == (3, 0)
    table.act("pressure")
    wizard.act("roll-action", dice="1 1 1", pressure="1")
    assert "Catastrophe" in table.told
    assert (table.tension.tokens, table.ada.tokens, table.ben.tokens) == (1, 1, 1)


def test_the_starter_brings_its_opposition_on_scene_by_scene():
    rig = Rig(GAME, starter=True)
    seen = [len(rig.sight.public().all(Adversary))]
    for scene in rig.all(PlannedScene):
        rig.act("start-scene", about=scene)
        seen.append(len(rig.sight.public().all(Adversary)))
    assert (len(rig.all(Hero)), seen) == (4, [2, 1, 1])


@pytest.mark.parametrize(("seed", "rules"), [(0, {}), (1, OTHER_RULES)])
def test_it_conforms(seed, rules):
    assert conforms(GAME, seed=seed, **rules).total() == 120


@pytest.mark.parametrize("seed", range(3))
def test_it_conforms_on_the_brink(table, seed):
    table.fall()
    table.act("retire", way="fate")
    table.shields(0, 0)
    assert play_at_random(table, 60, seed=seed).total() == 60


def test_a_hidden_adversary_and_its_tactics_do_not_show():
    twins = Twins(GAME)
    twins.differ(
        lambda rig: rig.act("add-adversary", name="Lurker", tactics="Bites", secret=True),
        lambda rig: rig.act("add-tactic", about="The Tide", text="Turns"),
    )
    twins.play(20)


def test_odds_are_asked_without_a_table():
    assert str(tableside.odds("contingency", dice=1, pressure=1)["catastrophe", 1]) == "1/48"
    assert str(tableside.odds("contingency", question="brink")["survives"]) == "9/64"
    assert str(tableside.odds("contingency", question="downed", harms=1)["downed"]) == "81/4096"
    assert str(tableside.odds("contingency", question="harm", shield=2)[0]) == "9/64"


@pytest.mark.parametrize("dice", ["7,6,4", "7 6 4", "[7, 6, 4]", [7, 6, 4]])
def test_faces_are_resolved_as_people_type_them(dice):
    assert GAME.resolve.ask(dice=dice, pressure="1,5").data == {"tier": "tight-spot", "tokens": 0}


@pytest.mark.parametrize(
    ("dice", "pressure"),
    [("9", ""), ("7,12", ""), ("", "1"), ("7", "7"), ("7,-1", ""), ("x", ""), ("1 " * 101, "")],
)
def test_faces_that_no_die_shows_are_refused(dice, pressure):
    with pytest.raises(Refusal):
        GAME.resolve.ask(dice=dice, pressure=pressure)


def test_pasted_scores_include_the_shields(table):
    table.act("create-character", name="Cy", scores="Grace (GRA): 4, Endurance 5, MORALE 2")
    cy = table.named(Hero, "Cy")
    assert (cy.grace.dice, cy.endurance.maximum, cy.morale.maximum) == (4, 5, 2)


def test_a_changed_house_rule_is_told_apart_from_its_values(table):
    (line,) = table.act("house-rules", brink="while-downed")
    assert line.text.endswith("Harm means the Brink (Empty shield → While downed).")
