import pytest
from msgspec import json, structs

from tableside.kit import Refusal
from tableside.kit.maps import Map, Token, hide_map, reveal_map
from tableside.testing import Twins, conforms
from tests.table.zones.yard import YARD, Walker, castle, names, seen, zone


def test_a_hidden_zone_takes_its_links_and_whoever_is_there_out_of_sight():
    rig = castle("Gate > Crypt", Guard="Crypt")
    crypt, guard = zone(rig, "Crypt"), rig.named(Walker, "Guard")
    rig.act("hide-zone", zone=crypt)
    sent = json.encode(rig.join("Sam").view()).decode()
    assert "Gate" in sent
    assert not any(word in sent for word in ("Crypt", crypt.id, "Guard", guard.id))


def test_one_tap_reveals_a_zone_with_its_links_and_whoever_is_there():
    rig = castle("Gate > Crypt", Guard="Crypt")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    rig.act("reveal-zone")
    assert (len(seen(rig).links), len(seen(rig).tokens)) == (1, 1)
    assert not rig.named(Walker, "Guard").hidden


def test_a_link_between_two_hidden_zones_waits_for_both():
    rig = castle("Gate")
    rig.act("sketch-zones", zones="Gate > Crypt > Tomb", hidden=True)
    rig.act("reveal-zone", zone=zone(rig, "Crypt"))
    assert names(seen(rig), seen(rig).neighbours(zone(rig, "Crypt").id)) == ["Gate"]


def test_a_lurker_stays_hidden_when_their_zone_is_revealed():
    rig = castle("Gate > Crypt", Guard="Crypt")
    rig.act("hide-token")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    rig.act("reveal-zone")
    assert not seen(rig).tokens
    assert rig.named(Walker, "Guard").hidden


def test_hiding_and_revealing_a_sheet_hides_and_reveals_its_token():
    rig = castle("Gate", Guard="Gate")
    rig.act("hide", about="Guard")
    assert not seen(rig).tokens
    rig.act("reveal", about="Guard")
    assert len(seen(rig).tokens) == 1


def test_someone_hidden_who_is_put_in_plain_sight_lurks():
    rig = castle("Gate > Yard")
    rig.act("hide", about="Guard")
    for name in ("Gate", "Yard"):
        rig.act("place-token", who=rig.named(Walker, "Guard"), zone=zone(rig, name))
        assert not seen(rig).tokens


def test_an_opponent_who_steps_out_of_a_hidden_zone_is_seen():
    rig = castle("Gate > Crypt", Guard="Crypt")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    rig.act("place-token", who=rig.named(Walker, "Guard"), zone=zone(rig, "Gate"))
    assert len(seen(rig).tokens) == 1


def test_a_players_character_reveals_the_zone_that_they_are_put_in():
    rig = castle("Gate > Crypt", Ada="Gate")
    rig.act("hide-zone")
    rig.act("place-token", who=rig.named(Walker, "Ada"), zone=zone(rig, "Crypt"))
    assert names(seen(rig)) == ["Gate", "Crypt"]
    assert not rig.gm.offers("hide-zone")[0].fields[0].options[1:]


def test_revealing_a_map_keeps_its_secrets():
    rig = castle("Gate > Crypt", Guard="Gate")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    rig.do(lambda play: hide_map(play, rig.only(Map).id))
    assert rig.named(Walker, "Guard").hidden
    rig.do(lambda play: reveal_map(play, rig.only(Map).id))
    assert (names(seen(rig)), len(seen(rig).tokens)) == (["Gate"], 1)


def test_undo_hides_a_revealed_zone_again():
    rig = castle("Gate")
    rig.act("sketch-zones", zones="Gate > Crypt", hidden=True)
    rig.act("reveal-zone")
    rig.act("undo")
    assert (names(seen(rig)), seen(rig).links) == (["Gate"], ())


def test_no_gap_in_the_layout_betrays_a_hidden_zone():
    twins = Twins(YARD)
    twins.both(lambda rig, _: rig.act("sketch-zones", zones="Gate > Yard"))
    cellars = "\n".join(f"Yard > Cellar {n} > Gate" for n in range(9))
    twins.differ(lambda rig: rig.act("sketch-zones", zones=cellars, hidden=True), lambda rig: None)
    twins.both(lambda rig, _: rig.act("sketch-zones", zones="Yard > Keep > Tower"))
    twins.both(lambda rig, _: rig.act("add-zone", zone=zone(rig, "Gate"), name="Moat"))
    twins.both(lambda rig, _: rig.act("move-zone", zone=zone(rig, "Keep"), x=-1, y=1))
    twins.both(lambda rig, _: rig.act("arrange-map"))
    zones = twins.rigs[0].gm.panels()[0].blocks[0].zones
    assert len({(one.x, one.y) for one in zones}) == 14


def cells(rig):
    return {one.name: (one.x, one.y) for one in seen(rig).zones.values()}


def in_a_row(*row):
    rig = castle(" > ".join(row))
    for x, name in enumerate(row):
        rig.act("move-zone", zone=zone(rig, name), x=x, y=5)
    return rig


def test_a_map_closes_up_as_if_a_zone_hidden_in_its_middle_had_never_been():
    rig = in_a_row("Gate", "Yard", "Crypt", "Keep")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    assert cells(rig) == cells(castle("Gate > Yard\nKeep"))


def test_hiding_a_zone_at_the_edge_moves_no_other():
    rig = in_a_row("Gate", "Yard", "Crypt")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    assert cells(rig) == {"Gate": (0, 5), "Yard": (1, 5)}


def test_a_hidden_zone_cannot_push_aside_one_in_sight():
    rig = in_a_row("Gate", "Yard", "Keep", "Crypt")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    with pytest.raises(Refusal, match="would see Yard make way"):
        rig.act("move-zone", zone=zone(rig, "Crypt"), x=1, y=5)


def test_random_editing_leaks_nothing_and_breaks_nothing():
    # One run may wander into scenes with no map.
    verbs = {verb for seed in (1, 2, 4) for verb in conforms(YARD, seed=seed, actions=200)}
    assert verbs >= {"add-zone", "hide-zone", "reveal-zone", "link-zones", "move-zone"}


def test_revealing_a_crowd_looks_at_each_token_a_few_times_only(monkeypatch):
    rig = castle("Gate > Crypt", Guard="Crypt")
    rig.act("hide-zone", zone=zone(rig, "Crypt"))
    token, looks, anchors = rig.only(Token), [], Token.anchors

    def crowd(play):
        for _ in range(100):
            guard = play.put(Walker(name="Guard", npc=True, audience=token.audience))
            play.put(structs.replace(token, id="", who=guard.id))

    rig.commit(rig.referee.enact("crowd", "", crowd))
    monkeypatch.setattr(Token, "anchors", lambda one: looks.append(one) or anchors(one))
    rig.act("reveal-zone")
    assert len(seen(rig).tokens) == 101
    assert len(looks) < 30 * 101
