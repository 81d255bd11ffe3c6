import pytest

from tableside.engine.plugin.installed import game_names
from tableside.engine.record import Character
from tableside.engine.seat import Seat
from tableside.table.scenes.records import SceneGuide
from tableside.table.zones.records import Token
from tableside.testing import Rig


def listed(player, verb):
    return [offer for offer in player.offers(verb) if not offer.unlisted]


@pytest.mark.parametrize("game", game_names())
def test_making_a_character_asks_nothing_that_the_sheet_asks_next(game):
    fields = Rig(game).preview("create-character").fields
    assert {field.name for field in fields if not field.unlisted} - {"scores"} == {"name"}


def test_one_form_hands_a_character_to_a_bot_or_back_to_the_gm():
    rig = Rig("contingency", True)
    hero = rig.all(Character)[0]
    sam = rig.seat("Sam", hero)
    assert listed(sam, "bot") == listed(sam, "release") == []
    sam.act("lend", seat="bot", temper="cautious")
    assert [seat.bot for seat in rig.all(Seat) if hero.id in seat.characters] == ["cautious"]
    rig.act("lend", about=hero, seat=rig.gm.id)
    assert not any(seat.characters for seat in rig.all(Seat))


def test_the_notes_on_a_scene_are_edited_from_its_card():
    rig = Rig("fate", "ambush")
    rig.act("edit-guide", text="The ferry is late.")
    assert rig.only(SceneGuide).text == "The ferry is late."


def test_a_conflicts_way_to_add_opposition_is_the_only_one_listed_and_needs_no_zone():
    assert listed(Rig("fate").gm, "create-opposition")
    rig = Rig("fate", "ambush")
    assert not listed(rig.gm, "create-opposition")
    rig.act("add-opposition", zone="none", name="Spy")
    assert rig.named(Character, "Spy").id not in {token.who for token in rig.all(Token)}
