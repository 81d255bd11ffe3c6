"""Resisted moves, moving allies, shared vehicles, and Hazards that attack by themselves."""

import pytest

from tableside.games.fate import GAME
from tableside.games.fate.arena import Arena
from tableside.games.fate.aspect import Aspect
from tableside.games.fate.conflict import Conflict
from tableside.games.fate.harm import Hit
from tableside.games.fate.peril import Peril
from tableside.games.fate.vehicle import rides
from tableside.games.fate.victory import Protect
from tableside.testing import Rig
from tests.games.fate.yard import Yard, dice


def coach():
    """Ada drives, Cy rides, and they act in that order before Bram."""
    yard = Yard({"skills": {"Drive": 1}}, begin=False, conflict={"kind": "vehicle"})
    yard.cy = yard.hero("Cy", "A")
    yard.act("add-vehicle")
    yard.act("begin")
    yard.initiative(Ada=4, Cy=2, Bram=0)
    return yard


def go(yard, zone):
    yard.act("go", zone=yard.zone(zone))


@pytest.mark.parametrize(("total", "zone"), [(0, "A"), (1, "B")])
def test_a_resisted_move_has_no_free_zone(total, zone):
    yard = Yard()
    yard.contest("move", total, resister=yard.bram)
    assert (yard.where(yard.ada), yard.turn) == (zone, "Bram")


@pytest.mark.parametrize(("at", "resisted"), [("A", True), ("B", False)])
def test_a_conflict_can_have_an_opponent_in_the_zone_resist_every_move(at, resisted):
    yard = Yard(at=at, conflict={"resists_moves": True})
    yard.act("move", dice=dice(2))
    assert ("defend" in yard.verbs()) == resisted


@pytest.mark.parametrize("side", ["players", "neither"])
def test_an_ally_or_someone_protected_is_moved_without_resisting(side):
    yard = Yard(begin=False)
    cy = yard.foe("Cy", "A", side=side)
    yard.victory(Protect, who=cy.id, side="opposition")
    yard.begin()
    yard.act("move-other", target=cy, dice=dice(2))
    go(yard, "C")
    assert yard.where(cy) == "C"


def test_the_driver_moves_everyone_aboard_and_a_passenger_cannot_move():
    yard = coach()
    yard.act("move", dice=dice(1))
    go(yard, "C")
    assert (yard.where(yard.cy), yard.where(yard.bram), yard.turn) == ("C", "A", "Cy")
    assert not {"move", "guarded-step"} & yard.verbs()


def test_a_vehicle_is_moved_by_moving_its_driver():
    yard = coach()
    yard.act("pass")
    yard.act("pass")
    assert yard.labels("move-other", "target") == ["Ada"]
    yard.contest("move-other", 3)
    go(yard, "B")
    assert yard.where(yard.cy) == "B"


def test_taking_over_the_driving_is_an_action():
    yard = coach()
    yard.act("pass")
    yard.act("drive")
    assert yard.turn == "Bram"
    yard.act("pass")
    assert (yard.turn, "move" in yard.verbs()) == ("Ada", False)


def test_the_next_rider_drives_when_the_driver_is_out():
    yard = coach()
    yard.change(yard.ada, state="taken-out")
    yard.act("move", dice=dice(0))
    assert (yard.where(yard.cy), yard.where(yard.ada)) == ("B", "B")


def test_whoever_gets_off_is_left_behind_unless_they_board_again():
    yard = coach()
    yard.act("get-off")
    assert "board" in yard.verbs()
    yard.act("move", dice=dice(-1))
    assert (yard.where(yard.ada), yard.where(yard.cy)) == ("B", "A")


@pytest.mark.parametrize(("total", "hits"), [(3, []), (1, [2])])
def test_a_hazard_attacks_whoever_is_moved_through_it(total, hits):
    yard = Yard()
    yard.aspect("B", "Fire", kind="hazard", rating=3)
    yard.contest("move-other", 2)
    go(yard, "C")
    yard.reload()
    yard.act("dodge", by=yard.bram, dice=dice(total))
    assert [one.size for one in yard.all(Hit)] == hits
    if hits:
        yard.act("take-stress")
    assert yard.turn == "Bram"


def test_ones_own_move_meets_a_hazard_only_in_a_vehicle_conflict():
    for yard, met in [(Yard(), 0), (coach(), 1)]:
        yard.aspect("B", "Fire", kind="hazard")
        yard.act("move", dice=dice(2))
        go(yard, "C")
        assert [one.who for one in yard.all(Peril)] == [yard.ada.id] * met


def test_a_hazard_attacks_whoever_a_current_carries_into_it():
    yard = Yard(at="E")
    yard.aspect("A", "Tide", kind="pushing", rating=1, toward=yard.zone("B").id)
    yard.aspect("B", "Rocks", kind="hazard")
    yard.finish_exchange()
    yard.act("dodge", dice=dice(2))
    assert yard.turn == "Ada"


def test_in_the_ready_chase_the_party_shares_a_coach_on_a_road_with_hazards():
    rig = Rig(GAME, starter="chase")
    (ride,) = rides(Arena(rig.sight, rig.only(Conflict).id))
    assert (ride.driver.name, len(ride.aboard)) == ("Tomas Brandt", 4)
    assert sum(one.kind == "hazard" for one in rig.all(Aspect)) == 2


@pytest.mark.parametrize(("zone", "first"), [("A", "attack"), ("E", "maneuver")])
def test_a_passengers_turn_leads_with_an_attack_only_if_it_may_well_hit(zone, first):
    yard = coach()
    yard.stand(yard.bram, zone)
    yard.act("pass")
    verbs = [one.verb for one in yard.seat("Sam", yard.cy).offers()]
    assert next(verb for verb in verbs if verb in ("attack", "maneuver")) == first
    assert "attack" in verbs
