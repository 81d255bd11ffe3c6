"""Colours, emblems, and the games' own illustrations."""

import json
import re

import pytest

import tableside
from tableside.engine.plugin.art import alt_text
from tableside.engine.plugin.installed import game_names, load_game
from tableside.engine.record import Record
from tableside.exchange.campaign import read_campaign, store_campaign, write_campaign
from tableside.exchange.character import export_character
from tableside.log.opening import open_store
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.pictures.emblems import emblems
from tableside.table.pictures.records import Appearance
from tableside.table.scenes.changing import start_planned
from tableside.table.scenes.records import PlannedScene
from tableside.testing import Twins
from tests.pictures.samples import plain
from tests.pictures.test_keeping import imported
from tests.pictures.test_showing import do


def looks(seat):
    return [(one.colour, one.emblem) for one in seat.view().panels if one.colour or one.emblem]


def art(seat):
    blocks = (block for one in seat.view().panels for block in one.blocks)
    return [one.picture for one in blocks if getattr(one, "use", "") == "illustration"]


def choose(table, name, **answers):
    offers = table.gm.view().offers
    offer = next(one for one in offers if one.verb == "emblem" and name in one.label)
    table.gm.act(offer, **answers)


@pytest.mark.parametrize("name", game_names())
def test_every_starter_has_described_art_for_each_scene_and_known_emblems(name):
    game = load_game(name)
    assert alt_text(game.art, "default")
    for starter in game.starters:
        text = starter.text()
        drawn = re.findall('^illustration = "(.*)"', text, re.MULTILINE)
        assert len(drawn) == max(1, text.count("[[scenes]]"))
        assert all(alt_text(game.art, one) for one in drawn)
        assert set(re.findall('emblem = "(.*?)"', text)) < set(emblems())


def test_a_player_is_told_only_of_the_present_scenes_illustration_until_art_is_uploaded():
    table = tableside.Table("contingency", starter=True)
    sam = table.join("Sam")
    assert art(sam) == ["causeway"]
    table.gm.act("scene-art", picture=table.gm.add_picture(plain(), "Sea"))
    assert art(sam) == []


def test_a_chosen_emblem_reaches_the_players_and_an_unknown_one_changes_nothing():
    table = tableside.Table("contingency", starter=True)
    sam = table.join("Sam")
    choose(table, "Wick", emblem="Wolf head")
    with pytest.raises(Refusal, match="wolf-head"):
        choose(table, "Wick", colour="pink", emblem="wolf")
    assert ("gold", "wolf-head") in looks(sam)


def test_the_look_of_someone_offstage_is_not_sent():
    sam = tableside.Table("contingency", starter=True).join("Sam")
    assert ("navy", "big-wave") in looks(sam)
    assert ("wine", "ship-wheel") not in looks(sam)


def foes_of(table):
    return [one for one in table.referee.sight(table.referee.gm).all(Record) if one.is_foe]


@pytest.mark.parametrize("game", ["plot-stress", "turbopulp"])
def test_a_foe_with_no_sheet_has_an_emblem_too(game):
    table = tableside.Table(game, starter=True, strict=True)
    table.gm.act("emblem", about=foes_of(table)[0], colour="pink", emblem="owl")
    assert ("pink", "owl") in looks(table.gm)


def test_twin_tables_that_differ_in_a_hidden_foes_look_send_the_same_bytes():
    def dress(rig):
        rig.gm.act("emblem", label="Net thrower", colour="teal", emblem="raven")

    twins = Twins("fate", "ambush")
    twins.differ(lambda rig: None, dress)
    twins.play(2)


def test_a_look_travels_in_a_character_an_adventure_and_a_campaign(tmp_path):
    table = tableside.Table("plot-stress", starter=True, strict=True)
    hero = table.gm.characters()[0]
    table.gm.act("portrait", about=hero, picture=table.gm.add_picture(plain()))
    table.gm.act("emblem", about=hero, colour="pink", emblem="owl")
    table.gm.act("emblem", about=foes_of(table)[0], colour="red", emblem="bee")

    _, text = export_character(hero.id, table.referee, table.referee.gm.marks, table.pictures)
    for game in "plot-stress", "fate":
        other = tableside.Table(game, strict=True)
        imported(text, "hero.json", other)
        assert looks(other.gm) == [("pink", "owl")]

    other = tableside.Table("plot-stress", strict=True)
    imported(table.save_adventure(as_it_stands=True).text, "ours.toml", other)
    assert art(other.join("Sam")) == []
    do(other, lambda play: start_planned(play.all(PlannedScene)[0], play))
    assert (sorted(looks(other.gm)), art(other.gm)) == (sorted(looks(table.gm)), ["shoals"])

    with open_store(tmp_path) as store:
        id = store.create("plot-stress", "Ours", table.entries, (), table.pictures)
        file = "".join(write_campaign(Campaign(store, id))).encode()
        copy = Campaign(store, store_campaign(read_campaign(memoryview(file)), store))
        assert set(copy.referee.sight(copy.referee.gm).all(Appearance)) == set(
            table.referee.sight(table.referee.gm).all(Appearance)
        )


def test_a_file_that_gives_someone_two_looks_leaves_them_with_one():
    table, other = tableside.Table("fate", starter=True), tableside.Table("fate", strict=True)
    _, text = export_character(table.gm.characters()[0].id, table.referee, table.referee.gm.marks)
    file = json.loads(text)
    file["belongings"] += [one for one in file["belongings"] if "emblem" in one]
    imported(json.dumps(file), "hero.json", other)
    assert len(looks(other.gm)) == 1


def test_the_outline_does_not_list_a_scenes_art_among_its_things():
    table = tableside.Table("contingency", starter=True)
    assert table.gm.outline().now.holds == ["The Tide", "The Wreckers"]


def test_a_foe_with_no_sheet_has_its_emblem_in_its_menu():
    offers = tableside.Table("plot-stress", starter=True).gm.view().offers
    listed = {one.label for one in offers if one.verb == "emblem" and not one.unlisted}
    assert "Colour and emblem of Coolant leak" in listed
    assert "Colour and emblem of Wick" not in listed
