"""What the GM is told, and what is saved, once scenes share people and have been played."""

import tomllib

import pytest

from tableside import Table
from tableside.table.scenes.records import KeptScene


@pytest.fixture
def table():
    table = Table("contingency")
    for title in ("Alley", "Barn", "Cellar"):
        table.gm.act("plan-scene", title=title)
    opened(table, "Alley").act("add-adversary", name="Greta")
    opened(table, "Barn").act("add-cast", who=["Greta"])
    opened(table, "Cellar").act("add-cast", who=["Greta"], hidden=True)
    return table


def opened(table, title):
    scenes = table.referee.sight(table.referee.gm).all(KeptScene)
    return table.gm.prepare(next(one.id for one in scenes if one.title == title))


def seen_at_start(table, title):
    card = opened(table, title).panels()[0]
    return {block.label: block.text for block in card.blocks}.get("They see", "")


def warnings(player, verb, about):
    return player.preview(verb, about=about).remarks


def saved_titles(table, **how):
    return [one["title"] for one in tomllib.loads(table.save_adventure(**how).text)["scenes"]]


def test_a_scenes_card_names_those_of_its_cast_who_are_on_the_live_table(table):
    table.gm.act("next-scene")
    assert (seen_at_start(table, "Barn"), seen_at_start(table, "Cellar")) == ("Greta", "")
    table.gm.act("hide", about="Greta")
    assert seen_at_start(table, "Barn") == "Greta"


def test_a_scenes_card_has_whoever_comes_along_as_they_are_now(table):
    table.gm.act("next-scene")
    table.gm.act("bring-along", who=["Greta"])
    assert seen_at_start(table, "Cellar") == "Greta"


@pytest.mark.parametrize("as_it_stands", [False, True])
def test_scenes_are_saved_in_the_order_in_which_they_were_first_played(table, as_it_stands):
    table.gm.act("next-scene")
    table.gm.act("scene", title="Aside")
    opened(table, "Alley").act("return-to-scene")
    order = ["Alley", "Aside", "Barn", "Cellar"]
    assert saved_titles(table, as_it_stands=as_it_stands) == order
    table.gm.act("next-scene")
    assert saved_titles(table, as_it_stands=as_it_stands) == order


def test_deleting_someone_in_play_names_their_other_scenes(table):
    table.gm.act("next-scene")
    assert "This also takes Greta out of Barn and Cellar." in warnings(table.gm, "delete", "Greta")


def test_deleting_someone_from_a_prepared_scene_names_their_other_scenes(table):
    barn = opened(table, "Barn")
    assert "This also takes Greta out of Alley and Cellar." in warnings(barn, "delete", "Greta")
    assert not any("Alley" in one for one in warnings(barn, "leave-out", "Greta"))


def test_deleting_a_played_scene_names_each_of_its_things_once(table):
    opened(table, "Alley").act("add-hazard", text="Ice")
    table.gm.act("next-scene")
    table.gm.act("next-scene")
    said = warnings(opened(table, "Alley"), "delete-scene", "Alley")
    assert said == ["This also deletes the hazard “Ice”."]


def test_deleting_someone_offstage_names_none_of_the_tables_own_records(table):
    table.gm.act("next-scene")
    table.gm.act("give-page", about="Greta")
    table.gm.act("scene", title="Aside")
    greta = table.gm.prepare(table.gm.outline().cast[0].id)
    assert warnings(greta, "delete-person", "Greta") == []


def test_a_scenes_card_names_what_it_brings_to_stay_unless_that_is_hidden():
    table = Table("plot-stress")
    table.gm.act("plan-scene", title="Gate")
    opened(table, "Gate").act("add-track", name="Alarm", lasts="session")
    opened(table, "Gate").act("add-track", name="Blight", lasts="campaign", hidden=True)
    assert seen_at_start(table, "Gate") == "Alarm"
