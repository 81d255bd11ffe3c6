import pytest

from tableside.kit import Refusal
from tableside.kit.maps import Map, Token, Zone, advance_road
from tableside.table.zones.sketch import read_sketch
from tests.table.zones.yard import Walker, castle, names, seen, zone


def near(rig, name):
    return names(seen(rig), seen(rig).neighbours(zone(rig, name).id))


@pytest.mark.parametrize(
    "typed",
    [
        "Gate > Yard",
        "Gate>Yard",
        "Gate -> Yard",
        "Gate → Yard",
        "- Gate – Yard",
        "1. Gate <-> Yard >",
    ],
)
def test_a_chain_is_read_however_its_arrows_are_typed(typed):
    assert read_sketch(typed).links == [("gate", "yard")]


@pytest.mark.parametrize("name", ["Oddny’s Bar", "A/B", "李", "Half-built wall", "Room 12"])
def test_a_name_is_kept_as_typed(name):
    assert names(seen(castle(f"Gate > {name}"))) == ["Gate", name]


def test_a_name_typed_again_is_the_same_zone():
    rig = castle("Gate > Oddny’s Bar")
    rig.act("sketch-zones", zones="oddny's bar 2/1 > Cellar")
    assert near(rig, "Oddny’s Bar") == ["Gate", "Cellar"]
    assert (zone(rig, "Oddny’s Bar").enter, zone(rig, "Oddny’s Bar").leave) == (2, 1)


def test_new_zones_leave_the_old_where_they_are():
    rig = castle("Gate > Yard > Keep")
    before = rig.all(Zone)
    rig.act("sketch-zones", zones="Gate > Moat > Keep")
    assert rig.all(Zone)[:3] == before


@pytest.mark.parametrize(
    ("typed", "words"),
    [("Keep 100/0", "at most 99"), ("\n".join(map(str, range(301))), "up to 300"), (">", "Name")],
)
def test_a_sketch_that_cannot_be_drawn_is_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        castle(typed)


def test_zones_are_linked_and_unlinked_both_ways():
    rig = castle("Gate > Yard\nKeep")
    rig.act("link-zones", zone=zone(rig, "Keep"), to=zone(rig, "Gate"))
    rig.act("unlink-zones", zone=zone(rig, "Yard"))
    assert (near(rig, "Gate"), near(rig, "Yard")) == (["Keep"], [])


def test_a_zone_moved_on_to_another_changes_places_with_it():
    rig = castle("Gate > Yard")
    gate, yard = rig.all(Zone)
    rig.act("move-zone", zone=gate, x=yard.x, y=yard.y)
    assert [(z.x, z.y) for z in rig.all(Zone)] == [(yard.x, yard.y), (gate.x, gate.y)]


def test_whoever_stands_in_a_deleted_zone_steps_next_door():
    rig = castle("Gate > Yard > Keep", Ada="Keep")
    rig.act("remove-zone", zone=zone(rig, "Keep"))
    assert rig.only(Token).zone == zone(rig, "Yard").id
    assert near(rig, "Yard") == ["Gate"]


def test_a_move_into_a_zone_that_was_just_deleted_is_refused_in_words():
    rig = castle("Gate > Yard > Keep", Ada="Gate")
    offer, keep = rig.gm.offer("place-token"), zone(rig, "Keep")
    rig.act("remove-zone", zone=keep)
    with pytest.raises(Refusal, match="no such choice now"):
        rig.act(offer, who=rig.named(Walker, "Ada"), zone=keep)


def test_only_the_gm_edits_the_map():
    assert not castle("Gate").join("Sam").offers("sketch-zones")


def test_a_track_unrolls_ahead_of_the_leader_and_is_dropped_behind_the_last():
    rig = castle("A > B > C > D > E", track=True, Guard="A", Ada="E")
    assert [one.x for one in rig.all(Zone)] == list(range(13))
    rig.change(rig.all(Token)[0], zone=rig.all(Zone)[10].id)
    rig.change(rig.all(Token)[1], zone=rig.all(Zone)[10].id)
    rig.do(lambda play: advance_road(play, rig.only(Map).id))
    assert names(seen(rig))[:4] == ["C", "D", "E", "The fork"]
    assert seen(rig).distances(zone(rig, "C").id).get(zone(rig, "Broken ground").id) == 10


def test_a_track_closes_up_when_a_zone_is_deleted():
    rig = castle("A > B > C", track=True)
    rig.act("remove-zone", zone=zone(rig, "B"))
    assert (near(rig, "A"), zone(rig, "C").x) == (["C"], 1)


@pytest.mark.parametrize(
    ("zones", "where"), [("A > B", "steps into B"), ("A", "is taken off the map")]
)
def test_deleting_a_zone_says_what_becomes_of_whoever_is_there(zones, where):
    rig = castle(zones, Ada="A")
    assert rig.preview("remove-zone", zone=zone(rig, "A")).remarks == [f"Whoever is there {where}."]


def test_the_first_sketch_leads_on_from_a_maps_only_zone():
    rig = castle("The way in")
    rig.act("sketch-zones", zones="Gate > Yard")
    assert near(rig, "The way in") == ["Gate"]


def test_a_sketch_that_names_the_only_zone_is_drawn_as_typed():
    rig = castle("Yard")
    rig.act("sketch-zones", zones="Gate > Moat > Yard")
    assert near(rig, "Yard") == ["Moat"]


def test_a_track_refuses_a_branch():
    rig = castle("A > B > C", track=True)
    with pytest.raises(Refusal, match="D cannot lead to C"):
        rig.act("sketch-zones", zones="A > D > C")


def test_a_tracks_new_zones_go_where_they_were_typed_or_else_at_the_front():
    rig = castle("A > B", track=True)
    rig.act("sketch-zones", zones="A > C > D\nE\nF > A")
    road = sorted(rig.all(Zone), key=lambda one: one.x)
    assert [one.name for one in road] == [*"FACDBE"]
    assert list(seen(rig).distances(road[0].id).items()) == [(one.id, one.x) for one in road]


@pytest.mark.parametrize(
    ("enter", "told"),
    [(0, "renamed the zone A to Gate."), (2, "renamed the zone A to Gate: border 2/0.")],
)
def test_renaming_a_zone_tells_both_names(enter, told):
    rig = castle("A > B")
    rig.act("edit-zone", zone=zone(rig, "A"), name="Gate", enter=enter)
    assert rig.told.endswith(told)
