"""A definition that changes in mid-campaign, and the secrets of a sheet."""

from functools import partial

import pytest
from msgspec import json

from tableside.exchange.character import export_character
from tableside.games.custom import GAME
from tableside.games.custom.building import BUILDER
from tableside.games.custom.records import Clock, Design, Foe, Hero, Person, names_at
from tableside.games.custom.starters import definition_text
from tableside.games.custom.values import offstage_people, store, value_of
from tableside.kit import Refusal
from tableside.kit.table import Settings
from tableside.table.cast.moving import bring_person_on
from tableside.testing import Rig, Twins

SALT, COLD = definition_text("salt-road"), definition_text("cold-station")


def value(rig, who, name):
    person = rig.named(Person, who)
    return value_of(person, names_at(rig.sight).field(person.side, name), rig.sight)


def set_value(who, name, new, rig):
    person = rig.named(Person, who)
    field = names_at(rig.sight).field(person.side, name)
    rig.do(lambda play: store(person, field, play, new))


def test_no_value_is_lost_when_a_field_goes_or_changes_its_kind():
    rig = Rig(GAME, "salt-road")
    rig.act(
        "define", text='character = [{ name = "A", fields = [{ name = "Grit", kind = "text" }] }]'
    )
    set_value("Imre Voss", "Grit", "Plenty", rig)
    assert "with the values that it had for Imre Voss" in str(rig.preview("define", text=SALT))
    rig.act("define", text=SALT)
    assert value(rig, "Imre Voss", "Grit") == 2
    assert "raiders" in value(rig, "Imre Voss", "Debt")
    assert len(rig.all(Clock)) == 2


def test_a_renamed_field_or_clock_keeps_its_value_even_in_an_open_roll():
    rig = Rig(GAME, "cold-station")
    rig.act("tick", about="Repairs", step=3)
    rig.act("do-labour", by="Runa Eide", strength="Nerve", tool="Head torch", dice="6 3 4")
    text = COLD.replace('"Repairs"', '"Power"').replace('"Strain"', '"Wear"')
    text = text.replace('name = "Power"', 'name = "Power"\nwas = "Repairs"')
    rig.act("define", text=text.replace('name = "Wear"', 'name = "Wear", was = "Strain"'))
    rig.reload()
    rig.act("push", dice="2 2")
    assert (rig.named(Clock, "Power").filled, value(rig, "Runa Eide", "Wear")) == (4, 1)


def test_an_open_roll_ends_even_if_its_whole_definition_has_gone():
    rig = Rig(GAME, "cold-station")
    rig.act("do-brave-it", by="Runa Eide", strength="Nerve", dice="2 3")
    rig.act("define", text="")
    rig.act("keep")
    assert "Frostbite" in rig.act("choose", option="Frostbite")[0].text


def test_a_value_outside_a_narrower_range_is_back_when_it_widens():
    rig = Rig(GAME, "salt-road")
    rig.act("define", text=SALT.replace("least = -1, most = 3", "least = -1, most = 1"))
    assert value(rig, "Imre Voss", "Grit") == 1
    rig.act("define", text=SALT)
    assert value(rig, "Imre Voss", "Grit") == 2


def test_a_definition_with_a_mistake_changes_nothing():
    rig = Rig(GAME, "salt-road")
    with pytest.raises(Refusal, match="no band holds 7"):
        rig.act("define", text=SALT.replace("least = 7", "least = 8"))
    assert rig.only(Design).text == SALT.strip()


def test_a_secret_reaches_only_its_own_player():
    rig = Rig(GAME, "salt-road")
    sam, kit = rig.seat("Sam", rig.named(Hero, "Imre Voss")), rig.seat("Kit")
    assert b"last caravan" in json.encode(sam.sheet("Imre Voss"))
    for player in (sam, kit):
        assert b"children" not in json.encode(player.sheet("The Sail Raiders"))
    marks, imre = rig.referee.viewer(kit.id).marks, rig.named(Hero, "Imre Voss").id
    assert b"last caravan" not in json.encode((kit.view(), kit.sheet("Imre Voss")))
    assert "last caravan" not in export_character(imre, rig.referee, marks)[1]


def test_a_field_that_becomes_secret_leaves_every_public_record_even_offstage():
    rig = Rig(GAME, "salt-road")
    rig.act("define", text=SALT.replace('"Bite", least', '"Bite", secret = "gm", least'))
    foes = [*rig.all(Foe), *offstage_people(rig.sight)]
    assert [(foe.numbers, foe.texts) for foe in foes] == [({}, {}), ({}, {})]
    rig.act("start-scene")
    assert value(rig, "The Thing in the Hull", "Bite") == 2


def test_neither_odds_nor_story_give_away_a_secret_number():
    twins = Twins(GAME, "cold-station")
    twins.differ(*(partial(set_value, "The whiteout", "Severity", n) for n in (2, 3)))
    move = {"by": "Runa Eide", "strength": "Nerve"}
    assert twins.players[0].preview("do-brave-it", **move).odds is None
    assert twins.rigs[0].preview("do-brave-it", **move).odds.headline.chance == "1/36"
    twins.both(lambda rig, sam: sam.act("do-brave-it", dice="6 2", **move))
    twins.both(lambda rig, sam: sam.act("push", dice="3"))


def test_a_secret_in_a_later_adventure_is_filed_apart_when_its_foe_comes_on():
    rig = Rig(GAME, "salt-road")
    sam = rig.seat("Sam")
    rig.load_adventure('title = "More"\ncast = [{ name = "Eel", texts = { Wants = "Revenge" } }]')
    eel = next(one for one in offstage_people(rig.sight) if one.name == "Eel")
    rig.do(partial(bring_person_on, eel, False))
    assert (
        "Revenge" not in export_character(eel.id, rig.referee, rig.referee.viewer(sam.id).marks)[1]
    )
    assert value(rig, "Eel", "Wants") == "Revenge"


def test_new_fields_are_told_in_one_sentence_so_that_no_warning_is_buried():
    text = 'character = [{ name = "A", fields = [{ name = "Ice" }, { name = "Fire" }] }]'
    assert "Ice and Fire join the" in str(Rig(GAME, "salt-road").preview("define", text=text))


def test_a_table_takes_its_games_name_unless_it_has_a_title_of_its_own():
    rig, titled = Rig(GAME), Rig(GAME, "salt-road")
    titled.do(lambda play: play.change(play.only(Settings), title="Tuesdays"))
    for text, title in (('name = "Ash"', "Ash"), ('name = "Ember"', "Ember"), ("", GAME.title)):
        rig.act("define", text=text)
        titled.act("define", text=text)
        assert (rig.referee.settings.title, titled.referee.settings.title) == (title, "Tuesdays")


def test_undoing_a_definition_takes_back_the_title_that_it_gave():
    rig = Rig(GAME)
    for name in ("Ash", "Ember"):
        rig.act("define", text=f'name = "{name}"')
    rig.act("undo")
    assert rig.referee.settings.title == "Ash"
    rig.act("settings", title="Tuesdays")
    rig.act("undo")
    assert rig.referee.settings.title == "Tuesdays"


FERRY = """
wins = "Shore"
character = [{ name = "A", fields = [{ name = "Harm", kind = "track", most = 5 }] }]
opposition = [{ name = "B", fields = [{ name = "Harm", kind = "track", most = 5 }] }]
clocks = [{ name = "Shore", size = 6 }]
[[moves]]
name = "Row"
questions = [{ name = "Foe", kind = "foe" }]
dice = "d6 + [Foe.Harm] - [Harm]"
[[moves.bands]]
name = "Onward"
text = "The oars bite."
effects = [
    { do = "mark", what = "Shore" },
    { do = "mark", what = "Harm" },
    { do = "mark", what = "Harm", on = "Foe" },
]
"""
RENAMED = FERRY.replace('name = "Harm"', 'name = "Chill", was = "Harm"', 1).replace(
    'name = "Shore"', 'name = "Landing", was = "Shore"'
)


def row(rig):
    return rig.act("do-row", by="Ada", foe="Ogre", dice="3")


def clocks(rig):
    return {one.name: one.filled for one in rig.all(Clock)}


def test_a_clock_that_is_renamed_on_its_card_stays_with_its_moves(table):
    rig = table(FERRY)
    rig.act("edit", about="Shore", name="Beach")
    rig.act("add-clock", name="Shore")
    row(rig)
    rig.act("define", text=f'about = "Fog"{FERRY}')
    row(rig)
    assert clocks(rig) == {"Beach": 2, "Shore": 0}
    rig.act("define", text=RENAMED)
    assert clocks(rig) == {"Landing": 2, "Shore": 0}


def test_a_deleted_clock_starts_again_when_a_move_marks_it(table):
    rig = table(FERRY)
    row(rig)
    rig.do(lambda play: play.remove(play.only(Clock)))
    row(rig)
    assert clocks(rig) == {"Shore": 1}


def test_moves_that_use_a_former_name_are_told_by_the_present_one(table):
    rig = table(RENAMED)
    names = names_at(rig.sight.public())
    assert names.definition.wins == "Landing"
    assert names.moves["row"].dice == "d6 + [Foe.Harm] - [Chill]"
    effects = names.moves["row"].bands[0].effects
    assert [one.what for one in effects] == ["Landing", "Chill", "Harm"]


def test_the_builder_follows_a_name_that_both_sheets_had():
    definition = BUILDER.from_editor(BUILDER.read(RENAMED))
    assert definition.moves[0].dice == "d6 + [Foe.Harm] - [Chill]"


def test_the_gm_is_told_what_a_change_does_to_the_clocks(table):
    rig = table(FERRY)
    rig.act("tick", about="Shore", step=3)
    told = str(rig.preview("define", text=RENAMED.replace("size = 6", "size = 2, secret = true")))
    assert "The clock Shore becomes Landing, and keeps its count." in told
    assert "The clock Landing will have 2 segments, and so be full." in told
    assert "The clock Landing will be seen by only the GM." in told


def test_a_bands_words_say_whose_move_it_was_since_a_recap_shows_them_alone(table):
    assert row(table(FERRY))[1].text == "Onward for Ada (Row):\nThe oars bite."
