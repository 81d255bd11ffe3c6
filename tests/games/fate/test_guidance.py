"""What the table says, and picks by default, so that nobody needs the rulebook."""

from tableside.games.fate.sheet import Sheet
from tableside.games.fate.victory import Lead, Reach
from tableside.kit import Step
from tests.games.fate.yard import Yard, dice

FAST = {"skills": {"Drive": 3, "Athletics": 3}}


def situation(yard):
    return yard.only(Step).situation(yard.sight)


def test_a_turn_says_where_its_actor_is_and_leaves_the_ways_to_win_to_the_map():
    yard = Yard()
    yard.victory(Reach, zone=yard.zone("D").id)
    assert situation(yard) == "In A."


def test_a_defender_is_told_what_an_aspect_would_gain():
    yard = Yard(bram={"aspects": ("Wary", "Quick"), "fate_points": 2})
    yard.contest("attack", 1)
    assert situation(yard) == "+1 for Bram would stop it."
    yard.act("invoke", again=True)
    assert situation(yard) == "It is stopped. +2 for Bram would also earn Spin."


def test_a_better_skill_that_cannot_reach_is_named():
    yard = Yard({"skills": {"Fists": 4}}, at="D")
    assert "Fists would be better" in yard.preview("attack").remarks[0]


def test_spare_shifts_carry_on_toward_the_goal():
    yard = Yard(FAST)
    yard.victory(Reach, zone=yard.zone("E").id)
    yard.act("move", dice=dice(0))
    yard.act("go")
    assert yard.where(yard.ada) == "D"


def test_a_racer_goes_flat_out_and_a_pursuer_stops_at_the_quarry():
    yard = Yard(FAST, FAST, conflict={"kind": "vehicle", "track": True})
    yard.victory(Lead, zones=6)
    for roll in (0, 4):
        yard.act("move", dice=dice(roll))
        yard.act("go")
    assert (yard.where(yard.ada), yard.where(yard.bram)) == ("D", "D")


def test_the_gm_is_offered_a_player_who_is_on_no_map():
    yard = Yard(at="C")
    late = yard.put(Sheet(name="Cy"))
    assert "bring-in" not in yard.verbs()
    assert not yard.seat("Sam", late).offers("bring-in")
    yard.act("bring-in")
    assert yard.where(late) == "A"
    assert yard.verbs() & {"bring-in", "initiative"} == {"initiative"}


def test_a_tap_on_a_cards_skill_starts_its_test():
    yard = Yard({"skills": {"Guns": 3, "Art": 1}}, begin=False)
    card = next(one for one in yard.gm.panels() if one.about == yard.ada.id)
    items = (item for block in card.blocks for item in getattr(block, "items", ()))
    tap = next(item.tap for item in items if item.text == "Art")
    yard.act(tap.verb, tap.answers, about=tap.about, dice=dice(1))
    assert "Ada tests Art: Fair (+2)" in yard.told


def test_the_gm_is_offered_an_opponent_in_the_scene_who_is_on_no_map():
    yard = Yard(at="C")
    villain = yard.put(Sheet(name="Vesper", npc=True, side="opposition"))
    assert yard.gm.offer("bring-in-opposition").label == "Bring in Vesper"
    assert not yard.seat("Sam", yard.ada).offers("bring-in-opposition")
    yard.act("bring-in-opposition")
    assert yard.where(villain) == "C"
    assert yard.verbs() & {"bring-in-opposition", "initiative"} == {"initiative"}


def test_an_opponent_who_waits_in_a_hidden_zone_is_not_offered():
    yard = Yard(begin=False)
    yard.foe("Ghoul", "E")
    yard.act("hide-zone", zone=yard.zone("E"))
    assert "bring-in-opposition" not in yard.verbs()


def test_a_move_names_no_zone_until_its_shifts_are_spent():
    yard = Yard()
    yard.act("move", dice=dice(3))
    assert yard.told.startswith("Ada rolls to move")
    yard = Yard()
    yard.act("move", dice=dice(3), resister=yard.bram)
    assert yard.told.startswith("Ada tries to get past Bram")


def test_a_dropped_roll_is_named_for_what_it_tried():
    yard = Yard({"aspects": ("Bold",), "fate_points": 1})
    yard.act("attack", dice=dice(0))
    yard.act("defend", dice=dice(1))
    assert "keep" in yard.verbs()
    yard.act("delete", about=yard.bram)
    assert "Dropped, with no result: Ada attacks Bram." in yard.told
