"""A Face and their sheet are one person, offstage or on."""

from functools import partial

import pytest
from msgspec import json
from msgspec.structs import replace

from tableside.games.fate.sheet import Sheet
from tableside.kit import Refusal, Step
from tableside.table.atlas.editing import delete, reveal, write
from tableside.table.atlas.opposition import oppose
from tableside.table.atlas.records import Page
from tableside.table.cast.people import cast_list, face_of, person_of
from tableside.table.scenes.records import PlannedScene

BRACK = "Ottoline Brack"


def make(world, name="Sprat", **answers):
    face = world.page(name)
    world.gm.prepare(face).act("make-opposition", **answers)
    return face


def sheet(world, face):
    return person_of(face.id, world.sight)


def member(world, face):
    [one] = (one for one in cast_list(world.sight) if one.page == face.id)
    return one


def seen_by(player):
    return json.encode([player.view(), player.story(), player.atlas()]).decode()


def clear(world):
    while world.all(Step):
        world.act("cancel", about=world.all(Step)[0])


def rename_page(world, face, name):
    world.do(partial(write, replace(world.get(face), name=name)))


def test_opposition_waits_offstage_with_every_aspect_in_any_game(any_world):
    world, sam = any_world, any_world.seat("Sam")
    before = [seen_by(sam), world.gm.view().panels, world.gm.story()]
    face = make(world, BRACK)
    assert [seen_by(sam), world.gm.view().panels, world.gm.story()] == before
    assert member(world, face).where == "offstage"
    shown = json.encode(world.gm.prepare(face).panels()).decode()
    assert all(words in shown for words in ("Auctioneer", "Six Generations", "every sound boat"))


def test_making_opposition_twice_gives_the_same_person_in_any_game(any_world):
    world = any_world
    face = make(world)
    first = sheet(world, face).id
    assert not world.gm.prepare(face).offers("make-opposition")
    world.do(partial(oppose, world.game, face))
    assert (member(world, face).id, member(world, face).where) == (first, "hidden")
    with pytest.raises(Refusal, match="on the table already"):
        world.do(partial(oppose, world.game, face))
    assert [one.name for one in cast_list(world.sight)].count("Sprat") == 1


def test_a_face_is_good_at_only_what_the_gm_says(fate_world):
    assert sheet(fate_world, make(fate_world)).skills == {}
    face = make(fate_world, BRACK, skills=["Rapport"], rank="4")
    assert sheet(fate_world, face).skills == {"Rapport": 4}


@pytest.mark.parametrize(
    ("any_world", "answers", "words"),
    [
        ("breakdown", {"dice": 11}, '"dice":11'),
        ("contingency", {"tactics": "Bites"}, "Bites"),
        ("plot-stress", {"trait": "Digging", "die": "12"}, '"name":"Digging","die":12'),
        ("turbopulp", {"threatens": "He tells"}, "He tells"),
    ],
    indirect=["any_world"],
)
def test_each_game_asks_what_a_face_is_good_at(any_world, answers, words):
    person = sheet(any_world, make(any_world, **answers))
    assert words in json.encode(any_world.sight.held_by(person.id)).decode()


def test_opposition_comes_on_hidden_with_the_scene_that_it_was_made_for(any_world):
    world = any_world
    clear(world)
    world.act("plan-scene", title="The cellar")
    cellar = world.named(PlannedScene, "The cellar")
    face = make(world, where=cellar)
    assert member(world, face).scenes == ["The cellar"]
    world.gm.prepare(cellar).act("start-scene")
    assert member(world, face).where == "hidden"


def test_a_person_remembers_what_happened_on_the_table_and_off_it(fate_world):
    world = fate_world
    face = make(world, where="table")
    world.act("edit", about=sheet(world, face), notes="Owes Ada")
    world.act("scene", title="Elsewhere")
    world.gm.prepare(face).act("edit", about=sheet(world, face), fate_points=4)
    world.reload()
    world.gm.prepare(face).act("bring-on", hidden=False)
    sprat = world.named(Sheet, "Sprat")
    assert (sprat.notes, sprat.fate_points, sprat.hidden) == ("Owes Ada", 4, False)


def test_someone_on_the_live_table_is_only_read_from_their_page(fate_world):
    view = fate_world.gm.prepare(make(fate_world, where="table"))
    titles = [panel.title for panel in view.panels() if panel.area != "pictures"]
    assert (titles[1:], view.offers("edit")) == (["Sprat"], [])
    assert view.panels()[0].blocks[0].text.startswith("On the table, hidden")


def test_a_player_cannot_open_a_person(fate_world):
    with pytest.raises(Refusal, match="Only the GM"):
        fate_world.seat("Sam").prepare(make(fate_world)).view()


def test_renaming_either_renames_both_in_any_game(any_world):
    world = any_world
    face = make(world)
    rename_page(world, face, "Pike %% the heir %%")
    assert sheet(world, face).name == "Pike"
    world.gm.prepare(face).act("edit", about=sheet(world, face), name="Eel")
    assert world.get(face).name == "Eel %% the heir %%"
    world.do(partial(oppose, world.game, face))
    world.act("edit", about=sheet(world, face), name="Dab")
    assert world.get(face).name == "Dab %% the heir %%"
    assert b"Sprat" not in json.encode(world.gm.view().panels)


def test_renaming_someone_in_a_prepared_scene_renames_their_page(fate_world):
    world = fate_world
    world.act("plan-scene", title="The cellar")
    cellar = world.named(PlannedScene, "The cellar")
    face = make(world, where=cellar)
    world.gm.prepare(cellar).act("edit", about="Sprat", name="Pike")
    assert (world.get(face).name, world.entries[-1].lines) == ("Pike", ())


def test_a_hidden_pages_new_name_waits_until_the_page_is_revealed(fate_world):
    world, sam = fate_world, fate_world.seat("Sam")
    face = make(world)
    world.gm.prepare(face).act("bring-on", hidden=False)
    before = seen_by(sam)
    rename_page(world, face, "The Lost Heir")
    assert seen_by(sam) == before
    world.on("The Lost Heir", reveal, None)
    assert sheet(world, face).name == "The Lost Heir"


@pytest.mark.parametrize("where", ["cast", "table"])
def test_a_hidden_sheets_new_name_waits_until_the_sheet_is_revealed(fate_world, where):
    world, sam = fate_world, fate_world.seat("Sam")
    face = make(world, where=where)
    world.on("Sprat", reveal, None)
    before, gm = seen_by(sam), world.gm.prepare(face) if where == "cast" else world.gm
    gm.act("edit", about=sheet(world, face), name="The Lost Heir")
    assert seen_by(sam) == before
    if where == "cast":
        gm.act("bring-on", hidden=False)
    else:
        gm.act("reveal", about="The Lost Heir")
    assert [page.name for page in sam.atlas()] == ["The Lost Heir"]


def test_deleting_a_sheet_says_that_the_page_stays(fate_world):
    world = fate_world
    face = make(world, where="table")
    assert "The page of Sprat stays in the atlas." in world.preview("delete", about="Sprat").remarks
    world.act("delete", about="Sprat")
    assert world.gm.prepare(face).offers("make-opposition")


def test_deleting_a_page_says_that_the_sheet_stays(fate_world):
    person = sheet(fate_world, make(fate_world))
    fate_world.on("Sprat", delete)
    assert "Sprat stays in the cast" in fate_world.told
    assert fate_world.gm.prepare(person).offers("give-page")


def test_deleting_someone_offstage_leaves_nothing_of_them_but_their_page(any_world):
    world = any_world
    world.act("plan-scene", title="The cellar")
    before = dict(world.referee.state.records)
    view = world.gm.prepare(make(world, BRACK, where=world.named(PlannedScene, "The cellar")))
    assert view.offer("delete-person").help.endswith("The cellar. Their page stays in the atlas.")
    view.act("delete-person")
    assert world.referee.state.records == before


def test_someone_made_on_the_table_is_given_a_hidden_page_that_their_card_opens(fate_world):
    world, sam = fate_world, fate_world.seat("Sam")
    world.act("create-opposition", sort="named", name="Marta", aspects="A Miller")
    before = seen_by(sam)
    world.act("give-page", about="Marta")
    face = world.named(Page, "Marta")
    assert (face.pieces[0].text, seen_by(sam)) == ("A Miller", before)
    assert world.gm.offer("open-page", about="Marta").page == face.id


@pytest.mark.parametrize("verb", ["give-page", "same-person"])
def test_a_face_and_a_sheet_of_one_name_can_be_made_one_person(fate_world, verb):
    world, face = fate_world, fate_world.page("Sprat")
    world.act("create-opposition", sort="named", name="Sprat")
    person = world.named(Sheet, "Sprat")
    world.gm.prepare(face if verb == "same-person" else person).act(verb)
    assert (face_of(person.id, world.sight), world.page("Sprat")) == (face, face)


def test_making_a_person_does_not_stand_in_the_way_of_undo_in_play(fate_world):
    world = fate_world
    world.act("create-opposition", sort="named", name="Marta")
    face = make(world)
    world.act("undo")
    assert "Marta" not in [one.name for one in world.all(Sheet)]
    world.gm.prepare(face).act("undo")
    assert sheet(world, face) is None


@pytest.mark.parametrize("any_world", ["turbopulp"], indirect=True)
def test_a_persons_page_shows_them_alone_and_unfolded(any_world):
    world = any_world
    world.act("begin-adventure")
    world.act("prepare-threat", name="Rats", **{"any-scene": True})
    panels = world.gm.prepare(make(world)).panels()
    [[listing]] = (panel.blocks for panel in panels if panel.title == "Prepared Threats")
    assert ([item.text for item in listing.items], listing.folded) == (["Sprat"], False)


@pytest.mark.parametrize("any_world", ["turbopulp"], indirect=True)
def test_placing_a_face_as_a_threat_does_not_tell_their_hidden_concept(any_world):
    world = any_world
    world.act("begin-adventure")
    face = make(world, BRACK, threatens="She sells the boat", where="table")
    world.act("place-threat", prepared=sheet(world, face))
    assert world.told == f"A new Threat.\n{BRACK}\nAt stake: She sells the boat"
