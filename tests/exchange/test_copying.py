"""People, scenes and pages go from one campaign to another."""

from functools import partial
from itertools import permutations

import pytest
from msgspec import json

from tableside import Refusal, copy_between
from tableside.engine.ids import MADE_ID
from tableside.engine.plugin.installed import game_names
from tableside.engine.record import Offstage, mentioned_in
from tableside.exchange.character import export_character
from tableside.exchange.copying.source import SourceCampaign
from tableside.exchange.markdown.sample import sample_world
from tableside.kit import Record, Step
from tableside.table.atlas.editing import add_pages, reveal
from tableside.table.atlas.records import Page
from tableside.table.cast.people import cast_list, person_of
from tableside.table.scenes.preparation import NO_SCENE
from tableside.table.scenes.records import PlannedScene, Scene, scenes_to_come
from tableside.testing import Rig

BRACK, SECRET = "Ottoline Brack", "every sound boat"


def campaign(game):
    """A starter, with the sample atlas and one of its Faces in the cast."""
    rig = Rig(game, starter=True)
    rig.do(partial(add_pages, sample_world()))
    shown = {} if rig.game.conceals_concept else {"unrevealed": True}
    rig.gm.prepare(rig.named(Page, BRACK)).act("make-opposition", shown)
    return rig


def empty(game):
    rig = Rig(game)
    rig.now *= 1000  # So that no id is the same at both tables.
    return rig


def seen_by(player):
    return json.encode([player.view(), player.story(), player.atlas()]).decode()


def brack(rig):
    [face] = (page for page in rig.all(Page) if page.name == BRACK and page.kind == "face")
    return person_of(face.id, rig.sight)


def shape(records):
    return MADE_ID.sub("", json.encode(records).decode())


def check_nothing_dangles(rig):
    records = rig.referee.state.records
    named = mentioned_in([*rig.all(Offstage), *rig.all(PlannedScene), *rig.all(Page)])
    assert [id for id in named if MADE_ID.fullmatch(id) and id not in records] == []


@pytest.mark.parametrize("game", game_names())
def test_a_person_arrives_offstage_with_their_page_and_every_audience(game):
    source, target = campaign(game), empty(game)
    sam = target.seat("Sam")
    before = [seen_by(sam), target.gm.story(), target.gm.view().records]
    assert copy_between(source, target, BRACK) == [f"Copied {BRACK} and 1 hidden page."]
    assert [seen_by(sam), target.gm.story(), target.gm.view().records] == before
    copied, original = (rig.sight.held_by(brack(rig).id) for rig in (target, source))
    assert shape(copied) == shape(original)


@pytest.mark.parametrize(("game", "other"), list(permutations(game_names(), 2)))
def test_a_person_joins_the_cast_of_any_other_game_and_keeps_their_secret(game, other):
    source, target = campaign(game), empty(other)
    sam = target.seat("Sam")
    copy_between(source, target, BRACK)
    assert [one.name for one in cast_list(target.sight)] == [BRACK]
    view = target.gm.prepare(brack(target))
    view.act("bring-on", {"hidden": False} if brack(target).concealable else {})
    assert SECRET not in seen_by(sam)
    kept_in = target.gm.atlas() if source.game.conceals_concept else target.gm.view().panels
    assert "Auctioneer" in json.encode(kept_in).decode()
    assert SECRET in seen_by(target.gm)


@pytest.mark.parametrize("other", ["fate", "breakdown"])
def test_the_tactics_of_an_adversary_stay_secret_in_another_game(other):
    source, target = Rig("contingency"), empty(other)
    source.act("add-adversary", name="Dunn", concept="A corporal", tactics="Fires a flare")
    sam = target.seat("Sam")
    copy_between(source, target, "Dunn")
    target.gm.prepare(cast_list(target.sight)[0].id).act("bring-on", hidden=False)
    assert ("A corporal" in seen_by(sam), "flare" in seen_by(sam)) == (True, False)
    assert "Fires a flare" in seen_by(target.gm)


@pytest.mark.parametrize("game", game_names())
def test_every_scene_of_a_starter_is_copied_and_starts_with_its_things(game):
    source, target = campaign(game), empty(game)
    scenes = list(SourceCampaign(source.referee).scenes.values())
    copy_between(source, target, *scenes)
    check_nothing_dangles(target)
    copies = scenes_to_come(target.sight)
    assert [(one.title, one.guide) for one in copies] == [(s.title, s.guide) for s in scenes]

    def own(view):
        records = view.view().records.values()
        return sorted((one.called, one.hidden) for one in records if one.kept_with != "table")

    for scene, copy in zip(scenes[1:], copies[1:], strict=True):
        assert own(target.gm.prepare(copy)) == own(source.gm.prepare(scene))
    target.gm.prepare(copies[0]).act("start-scene")
    assert target.only(Scene).title == scenes[0].title
    assert any(one.kept_with != "table" for one in target.all(Record)) or game == "breakdown"


def test_a_scene_goes_to_another_game_as_its_words_and_its_people():
    source, target = Rig("fate", starter="ambush"), empty("plot-stress")
    scene = source.only(Scene)
    remarks = copy_between(source, target, scene)
    copy = target.only(PlannedScene)
    assert (copy.text, target.sight.held_by(copy.id)) == (scene.text, [])
    assert [target.sight.find_anywhere(id).called for id in copy.cast] == [
        one.name for one in source.gm.characters() if one.npc
    ]
    assert remarks[1].startswith("Left behind: ")
    assert not target.all(Step)


def test_someone_in_two_copied_scenes_is_one_person():
    source, target = campaign("fate"), empty("fate")
    for title in ("One", "Two"):
        source.act("plan-scene", title=title)
        source.gm.prepare(source.named(PlannedScene, title)).act("add-cast", who=[BRACK])
        copy_between(source, target, title)
    assert [(one.name, one.scenes) for one in cast_list(target.sight)] == [(BRACK, ["One", "Two"])]
    with pytest.raises(Refusal, match="here already"):
        copy_between(source, target, BRACK)


def test_a_page_brings_all_within_it_hidden_with_its_secrets_marked():
    source, target = campaign("fate"), empty("fate")
    source.do(partial(reveal, source.named(Page, "Keel Market"), None))
    copy_between(source, target, "Keel Market")
    market = target.named(Page, "Keel Market")
    assert [page.name for page in target.all(Page) if page.within == market.id] == [BRACK, "Sprat"]
    assert (market.within, target.seat("Sam").atlas()) == ("", [])
    assert target.named(Page, BRACK).pieces == source.named(Page, BRACK).pieces
    assert brack(target).stored_with


def test_a_copied_scene_at_a_location_reveals_the_copies_of_its_pages():
    source, target = campaign("contingency"), empty("contingency")
    source.gm.prepare(NO_SCENE).act("plan-location", location="Keel Market")
    copy_between(source, target, source.named(PlannedScene, "Keel Market"))
    target.act("next-scene")
    assert [page.name for page in target.seat("Sam").atlas()] == ["Keel Market", BRACK, "Sprat"]


def test_a_copy_is_undone_with_the_rest_of_what_is_prepared():
    source, target = campaign("fate"), empty("fate")
    before = dict(target.referee.state.records)
    copy_between(source, target, "The Ebb", source.only(Scene))
    target.gm.prepare(NO_SCENE).act("undo")
    assert target.referee.state.records == before


def test_an_unknown_name_is_refused():
    with pytest.raises(Refusal, match="no person, scene or page called “Nobody”"):
        copy_between(campaign("fate"), empty("fate"), "Nobody")


def test_only_the_gm_exports_someone_who_is_offstage():
    rig = campaign("fate")
    id, sam = brack(rig).id, rig.seat("Sam")
    name, text = export_character(id, rig.referee, rig.referee.gm.marks)
    assert (name, SECRET in text, "put_away" in text) == (BRACK, True, False)
    with pytest.raises(Refusal, match="no longer on the table"):
        export_character(id, rig.referee, rig.referee.viewer(sam.id).marks)
