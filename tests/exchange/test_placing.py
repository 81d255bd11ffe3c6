import dataclasses
import json

import pytest
from msgspec import json as fast_json

from tableside.engine.plugin.installed import game_names, load_game
from tableside.engine.record import Offstage
from tableside.games.breakdown.opening import Opening
from tableside.games.contingency.hero import Hero
from tableside.games.fate.aspect import Aspect, Consequence
from tableside.games.fate.rules import ruleset_of
from tableside.games.fate.sheet import Sheet
from tableside.games.plot_stress import sheet as plot
from tableside.kit import Character, Refusal
from tableside.kit.table import PlannedScene, start_planned
from tableside.table.atlas.records import Page
from tableside.table.cast.people import cast_list, cast_of
from tableside.testing import Rig
from tableside.testing.conformance import play_at_random
from tests.exchange.samples import (
    ASPECTS,
    BACKUP,
    CORTEX,
    FOUNDRY_FATE,
    REGION,
    SCENE,
    block,
    bring,
    exported,
    fari,
    section,
    sheet,
)

every_game = pytest.mark.parametrize("game", game_names())


def seen_by(player):
    return fast_json.encode([player.view(), player.story()]).decode()


def file_of(rig, character):
    return json.loads(exported(rig, character))


@pytest.mark.parametrize("edition", ["sotc", "core"])
def test_a_fate_sheet_arrives_with_its_wounds_and_points(edition):
    rig = Rig("fate", edition=edition)
    report = bring(rig, fari(6))
    ines, knee = rig.only(Sheet), rig.only(Consequence)
    assert (ines.aspects, ines.health, ines.fate_points, ines.refresh) == ((*ASPECTS,), (2,), 1, 3)
    ruleset = ruleset_of(rig.sight)
    assert (ines.rank("Drive", ruleset), ines.rank("Endurance", ruleset)) == (4, 1)
    assert (knee.text, knee.severity, knee.on) == ("Bad knee", "moderate", ines.id)
    assert ([track.name for track in ines.own_tracks], ines.marked("rust")) == (["Rust"], (1,))
    assert (ines.notes, report.characters[0].kept) == ("", [])


def test_boxes_of_one_point_each_make_a_condensed_sheet():
    rig = Rig("fate", edition="core")
    bring(rig, sheet(section("", block("SlotTracker", "Fisico", [{"label": "1"}] * 3))))
    assert rig.only(Sheet).condensed


def test_a_cortex_actor_joins_the_crew_in_the_tables_own_sets():
    rig = Rig("plot-stress")
    bring(rig, CORTEX)
    odile = rig.only(plot.Sheet)
    assert [(trait.name, trait.set, trait.die) for trait in odile.traits[:2]] == [
        ("Wreck diver", "Aspects", 8),
        ("Fix", "Styles", 10),
    ]
    assert (odile.plot_points, odile.notes) == (2, "Lines: No drownings")


def test_skills_named_for_contingencys_attributes_are_their_scores():
    rig = Rig("contingency")
    bring(rig, sheet(section("", block("Skill", "GRACE", "5"), block("Skill", "Lore", "2"))))
    assert (rig.only(Hero).grace.dice, rig.only(Hero).notes) == (5, "Skills: Lore +2")


@every_game
def test_nothing_on_a_sheet_is_lost_at_any_table(game):
    rig = Rig(game)
    bring(rig, fari(6))
    table = fast_json.encode(rig.referee.state.records).decode()
    for words in (*ASPECTS, "Drive", "Shallow Draught", "in reeds", "Bad knee", "Rust"):
        assert words in table


@every_game
def test_imported_characters_can_be_played(game):
    rig = Rig(game)
    for file in (fari(6), FOUNDRY_FATE, CORTEX, sheet(), SCENE):
        bring(rig, file)
    assert len(rig.all(Character)) == 4
    assert play_at_random(rig, 25).total() == 25


def test_a_game_with_no_adoption_keeps_a_sheet_in_the_atlas():
    rig = Rig(dataclasses.replace(load_game("fate"), adoption=None))
    bring(rig, fari(6))
    assert (rig.only(Page).kind, rig.only(Page).name) == ("face", "Ines Varga")
    assert ASPECTS[1] in rig.only(Page).pieces[0].text


@every_game
def test_secrets_stay_secret(game):
    rig = Rig(game)
    sam = rig.seat("Sam")
    for file in (BACKUP, FOUNDRY_FATE):
        bring(rig, file)
    bring(rig, REGION, "Reeds.md")
    assert "toll bridge" not in seen_by(sam)
    rig.do(lambda play: start_planned(play.only(PlannedScene), play))
    assert "Thick fog" in seen_by(sam)
    table = fast_json.encode(rig.referee.state.records).decode()
    for secret in ("Keeper", "keeper lies", "Sawn beam", "Eels", "sank", "An heir", "dykes"):
        assert secret in table
        assert secret not in seen_by(sam)


def test_a_scenes_cards_become_aspects_when_it_starts():
    rig = Rig("fate")
    bring(rig, SCENE)
    rig.act("scene", title="Another")
    assert not rig.all(Aspect)
    rig.act("start-scene")
    shown = {aspect.text: not aspect.hidden for aspect in rig.all(Aspect)}
    assert shown == dict.fromkeys(("Thick fog", "Slick planks", "Toll box"), True) | {
        "Sawn beam": False,
        "Eels below": False,
    }


def test_deleting_an_imported_scene_deletes_its_cards():
    rig = Rig("fate")
    bring(rig, SCENE)
    assert rig.all(Offstage)
    rig.gm.prepare(rig.only(PlannedScene).id).act("delete-scene")
    assert not rig.all(Offstage)


def test_one_file_twice_makes_two_characters():
    rig = Rig("fate")
    bring(rig, fari(6))
    bring(rig, file_of(rig, rig.only(Sheet)))
    bring(rig, fari(6))
    assert [one.on for one in rig.all(Consequence)] == [one.id for one in rig.all(Sheet)]
    assert len(rig.all(Sheet)) == 3


@every_game
def test_undo_takes_an_import_back(game):
    rig = Rig(game)
    before = dict(rig.referee.state.records)
    bring(rig, BACKUP)
    rig.act("undo")
    assert rig.referee.state.records == before


def test_a_player_plays_whom_they_import_and_brings_nothing_else():
    rig = Rig("fate")
    sam = rig.seat("Sam")
    bring(rig, BACKUP, seat=sam)
    assert rig.sight.player_of(rig.only(Sheet).id).name == "Sam"
    assert not rig.all(PlannedScene)
    for file, name, roles in ((REGION, "a.md", None), (fari(6), "a.json", ["opposition"])):
        with pytest.raises(Refusal, match="The rest is for the GM"):
            bring(rig, file, name, sam, roles)


def test_notes_too_long_for_a_sheet_go_in_the_atlas():
    rig = Rig("fate")
    bring(rig, sheet(section("", block("Text", "Diary", "day " * 6000))))
    assert (rig.only(Sheet).notes, rig.only(Page).pieces[0].text.count("day")) == ("", 6000)


def test_secrets_too_many_for_a_page_go_on_several():
    rig = Rig("fate")
    bring(rig, CORTEX | {"flags": {"diary": ["day " * 40_000] * 3, "list": ["a"] * 2500}})
    assert [len(page.pieces) for page in rig.all(Page)] == [2, 2000, 501]


def test_a_scenario_comes_back_hidden_and_only_to_its_own_game():
    source, rig = Rig("fate", "vault"), Rig("fate")
    text = source.save_adventure().text
    bring(rig, text, "vault.toml")
    assert rig.only(PlannedScene).hidden
    assert not any(one.npc for one in rig.all(Sheet))
    with pytest.raises(Refusal, match="this table plays Breakdown"):
        bring(Rig("breakdown"), text, "vault.toml")


@every_game
def test_a_characters_file_is_taken_by_every_other_game(game):
    source = Rig(game, starter=True)
    hero = source.sight.party(Character)[0]
    for other in game_names():
        rig = Rig(other)
        bring(rig, file_of(source, hero))
        assert [one.name for one in rig.gm.characters()] == [hero.name]


def test_a_pro_brings_their_openings_and_darkness_takes_those_that_others_held():
    source, rig = Rig("breakdown", starter=True), Rig("breakdown")
    ada, bo = source.all(Character)[:2]
    source.put(Opening(text="Lent out", pro=ada.id, holder=bo.id))
    source.put(Opening(text="Not hers", pro=bo.id, holder=ada.id))
    bring(rig, file_of(source, ada))
    holders = {opening.text: opening.holder for opening in rig.all(Opening)}
    assert holders["Lent out"] == "gm"
    assert rig.named(Opening, "Not hers").pro == ""


def test_a_characters_file_cannot_bring_a_seat_or_an_impossible_die():
    rig = Rig("plot-stress", starter=True)
    file = file_of(rig, rig.all(plot.Sheet)[0])
    seat = {"record": "seat/1", "name": "Me", "role": "gm", "characters": [file["sheet"]["id"]]}
    with pytest.raises(Refusal, match="no part of a character"):
        bring(rig, file | {"belongings": [seat]})
    file["sheet"]["traits"][0]["die"] = 7
    with pytest.raises(Refusal, match="no such number"):
        bring(rig, file)


def test_a_foe_with_no_dice_is_an_ordinary_npc_in_plot_stress():
    source, rig = Rig("fate"), Rig("plot-stress")
    pell = source.put(Sheet(name="Pell", npc=True, aspects=("Harmless Drunk", "Owes Marta")))
    bring(rig, file_of(source, pell), roles=["opposition"])
    [npc] = cast_of(rig.sight)
    assert npc.stored_with == npc.id
    assert (npc.hidden, npc.concept, "Owes Marta" in npc.notes) == (True, "Harmless Drunk", True)
    assert [trait.dice for trait in npc.traits] == [(8,), (6, 6)]


@pytest.mark.parametrize("game", game_names())
def test_an_imported_foe_joins_the_cast_offstage_in_any_game(game):
    source, rig = Rig("fate"), Rig(game)
    pell = source.put(Sheet(name="Pell", npc=True, aspects=("Harmless Drunk", "Owes Marta")))
    before = rig.gm.view().records
    bring(rig, file_of(source, pell), roles=["opposition"])
    assert [(one.name, one.where) for one in cast_list(rig.sight)] == [("Pell", "offstage")]
    assert rig.gm.view().records == before
