from functools import partial

import pytest
from msgspec import json
from msgspec.structs import replace

from tableside.engine.offer import Step
from tableside.engine.record import Record
from tableside.refusal import Refusal
from tableside.table.atlas.editing import write
from tableside.table.atlas.opposition import oppose
from tableside.table.atlas.records import Page, Piece
from tableside.table.atlas.staging import set_scene
from tableside.table.scenes.preparation import NO_SCENE
from tableside.table.scenes.records import PlannedScene, Scene, SceneGuide


def stage(world, effect, name):
    world.do(partial(effect, world.game, world.page(name)))


def clear(world):
    while world.all(Step):
        world.act("cancel", about=world.all(Step)[0])


def test_a_scene_brings_in_the_aspect_and_faces_and_no_secret_in_any_game(any_world):
    world, sam = any_world, any_world.seat("Sam")
    clear(world)
    stage(world, set_scene, "The Dry Light")
    seen = json.encode([sam.view(), sam.story(), list(world.players.pages.values())]).decode()
    assert world.only(Scene).title == "The Dry Light"
    assert "A Ticking That You Feel" in seen
    assert "Keeper Ansa Vell – Has Not Slept" in seen
    assert not any(secret in seen for secret in ("apprentice", "stair is rotten", "The Ebb"))
    assert b"apprentice" in json.encode(world.gm.view())


def test_the_aspect_counts_in_a_game_that_has_a_way(world):
    stage(world, set_scene, "Last Pool")
    assert "The Whale Is Listening" in [
        record.called for record in world.gm.view().records.values()
    ]


def test_a_face_becomes_opposition_in_any_game_and_undo_takes_it_all_back(any_world):
    world = any_world
    before = dict(world.referee.state.records)
    stage(world, oppose, "Sprat")
    made = [r for r in world.gm.view().records.values() if r.id not in before]
    assert "Sprat" in [record.called for record in made]
    assert b"Mudlark" in json.encode(made)
    assert all(record.hidden for record in made)
    world.act("undo")
    assert world.referee.state.records == before


def test_a_secret_face_and_a_secret_concept_stay_back(world):
    brack = world.page("Ottoline Brack")
    world.do(partial(write, replace(world.page("Sprat"), secret=True)))
    world.do(partial(write, replace(brack, pieces=(replace(brack.pieces[0], secret=True),))))
    stage(world, set_scene, "Keel Market")
    assert world.only(Scene).text.endswith("Only Law\nOttoline Brack")


def test_a_scene_does_not_start_in_the_middle_of_a_procedure(world):
    world.act("act", by=world.gm.characters()[0])
    with pytest.raises(Refusal, match="in the middle"):
        stage(world, set_scene, "Last Pool")


def test_a_scene_keeps_the_remarks_and_spoilers_of_its_page_in_the_gms_notes(world):
    pieces = (
        Piece("Description", "A pool. %% It is deep. %%\n\n> [!spoiler] Whale\n> It listens."),
        Piece("Threat", "The tide <!-- at dusk -->"),
    )
    world.do(partial(write, replace(world.page("Last Pool"), pieces=pieces)))
    stage(world, set_scene, "Last Pool")
    notes = "Description: It is deep. Whale\nIt listens.\nThreat: The tide at dusk"
    assert world.only(SceneGuide).text == notes
    assert world.only(Scene).text.split("\n")[0] == "A pool."


def prepare(world, name):
    world.gm.prepare(NO_SCENE).act("plan-location", location=name)
    return world.named(PlannedScene, name)


def test_a_scene_at_a_location_is_prepared_with_nothing_revealed_in_any_game(any_world):
    world, sam = any_world, any_world.seat("Sam")

    def seen():
        return [sam.view(), sam.atlas(), world.gm.story(), world.gm.view().records]

    before = seen()
    prepare(world, "Last Pool")
    assert seen() == before


def test_a_prepared_location_starts_as_one_that_is_started_at_once_in_any_game(any_world):
    def started(world, start):
        clear(world)
        start(world)
        things = [one.called for one in world.all(Record) if one.kept_with != "table"]
        pages = [(page.name, page.pieces) for page in world.players.pages.values()]
        return things, pages, world.only(SceneGuide).text

    later = started(any_world, lambda w: w.gm.prepare(prepare(w, "Last Pool")).act("start-scene"))
    other = type(any_world)(any_world.game)
    assert later == started(other, lambda world: stage(world, set_scene, "Last Pool"))


def test_a_scenes_notes_have_its_hidden_faces_and_their_secrets(world):
    world.do(partial(write, replace(world.page("Sprat"), secret=True)))
    market = prepare(world, "Keel Market")
    assert "Hidden here: Sprat – Mudlark" in market.guide
    assert "every sound boat" in market.guide
    assert "Sprat" not in market.text


def test_a_face_with_a_sheet_is_in_the_cast_and_one_without_is_offered_one(fate_world):
    world = fate_world
    world.gm.prepare(world.page("Sprat")).act("make-opposition")
    market = world.gm.prepare(prepare(world, "Keel Market"))
    market.act("make-opposition", who="Ottoline Brack", skills=["Rapport"], hidden=False)
    market.act("start-scene")
    people = {one.name: one.hidden for one in world.gm.characters() if one.npc}
    assert people == {"Sprat": True, "Ottoline Brack": False}


def test_starting_reveals_exactly_the_pieces_that_the_card_showed(world):
    market = world.gm.prepare(prepare(world, "Keel Market"))
    page = world.page("Keel Market")
    rewritten = replace(page.pieces[0], text="A bazaar, where the Duke hides.")
    world.do(partial(write, replace(page, pieces=(rewritten, *page.pieces[1:]))))
    world.do(partial(write, replace(world.page("Sprat"), secret=True)))
    world.do(partial(write, Page(kind="face", name="The Duke", within=page.id)))
    card = {block.label: block.text for block in market.panels()[0].blocks}
    assert card["The atlas shows"] == "Keel Market (Aspect); Ottoline Brack (Concept)"
    market.act("start-scene")
    shown = {p.name: [one.label for one in p.pieces] for p in world.players.pages.values()}
    assert shown == {"Keel Market": ["Aspect"], "Ottoline Brack": ["Concept"]}


def test_the_gm_can_keep_a_page_out_of_what_a_scene_reveals(world):
    market = world.gm.prepare(prepare(world, "Keel Market"))
    market.act("choose-pages", pages=["Keel Market"])
    market.act("start-scene")
    assert [page.name for page in world.players.pages.values()] == ["Keel Market"]


def test_front_matter_reaches_the_gms_notes_as_words_without_its_filing(world):
    properties = Piece("Properties", "~~~yaml\ntype: npc\ntags: [a]\nowes: [Pip, Tom]\n~~~", True)
    for name in ("Last Pool", "Sprat"):
        world.do(partial(write, replace(world.page(name), pieces=(properties,))))
    stage(world, set_scene, "Last Pool")
    stage(world, oppose, "Sprat")
    assert world.only(SceneGuide).text.splitlines()[0] == "Properties: owes: Pip, Tom"
    assert b"yaml" not in json.encode(world.gm.view())


def test_a_scene_does_not_announce_pages_that_the_players_have_already(world):
    for _ in range(2):
        stage(world, set_scene, "Last Pool")
    assert sum("Now in the atlas" in line.text for line in world.gm.story()) == 1
