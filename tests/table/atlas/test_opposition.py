import dataclasses
from functools import partial

from msgspec import json

from tableside.engine.play import watch
from tableside.engine.record import EVERYONE
from tableside.table.atlas.editing import reveal, write
from tableside.table.atlas.opposition import oppose
from tableside.table.atlas.opposition_notes import OppositionNotes
from tableside.table.atlas.records import Page, Piece
from tableside.table.scenes.records import PlannedScene
from tableside.testing import Rig
from tests.engine.duel import DUEL, Duellist, Guard

OPEN = ["Auctioneer", "Six Generations", "Cargo Lists", "Same Anchor", "Old Waterline"]
SECRET = "every sound boat"


def seen_by(player):
    return json.encode([player.view(), player.story()]).decode()


def make(world, name):
    world.do(partial(oppose, world.game, world.named(Page, name)))


def test_opposition_starts_hidden_in_any_game(any_world):
    sam = any_world.seat("Sam")
    before = seen_by(sam)
    make(any_world, "Ottoline Brack")
    assert seen_by(sam) == before
    assert not any_world.players.pages


def test_opposition_keeps_every_aspect_of_its_face_in_any_game(any_world):
    make(any_world, "Ottoline Brack")
    made = json.encode([write.after for write in any_world.entries[-1].writes]).decode()
    assert [aspect for aspect in [*OPEN, SECRET] if aspect not in made] == []
    assert SECRET in seen_by(any_world.gm)


def test_deleting_a_foe_warns_in_plain_words_that_their_notes_go_too():
    rig = Rig("plot-stress")
    face = rig.put(Page(kind="face", name="Marta", pieces=(Piece("Secret", "A poisoner", True),)))
    rig.do(partial(oppose, rig.game, face))
    remarks = rig.preview("delete", about=rig.only(OppositionNotes).foe).remarks
    assert "This also deletes the notes on Marta." in remarks


def test_a_game_with_aspects_shows_the_revealed_ones_with_the_foe_and_keeps_the_secret(fate_world):
    sam = fate_world.seat("Sam")
    fate_world.on("Ottoline Brack", reveal, None)
    make(fate_world, "Ottoline Brack")
    fate_world.act("reveal", about="Ottoline Brack", label="Reveal Ottoline Brack")
    on_cards = json.encode(sam.panels()).decode()
    assert SECRET not in seen_by(sam)
    assert [aspect for aspect in [*OPEN, SECRET] if aspect in on_cards] == OPEN
    assert not fate_world.all(OppositionNotes)


def test_a_plugins_opposition_is_hidden_though_it_announces_and_comes_into_sight_whole():
    def loudly(play, name, concept):
        foe = play.put(Duellist(name=name, notes=concept, npc=True))
        play.put(Guard(of=foe.id, value=4, audience=EVERYONE))
        play.announce(f"Enter {name}, {concept}.", about=foe.id)
        return foe

    def greet(play, before, after):
        if after and not before:
            play.announce(f"Hail, {after.name}.")

    rig = Rig(dataclasses.replace(DUEL, oppose=loudly, watches=[watch(Duellist, greet)]))
    sam = rig.seat("Sam")
    rig.do(partial(write, Page(kind="face", name="Pip", pieces=())))
    before = seen_by(sam)
    make(rig, "Pip")
    assert seen_by(sam) == before
    rig.act("show-opposition", about=rig.only(OppositionNotes))
    assert [rig.only(kind).hidden for kind in (Duellist, Guard)] == [False, False]
    assert not rig.all(OppositionNotes)


def test_a_scene_in_preparation_shows_the_notes_on_its_own_people():
    rig = Rig("plot-stress")
    rig.act("scene", title="The yard")
    face = rig.put(Page(kind="face", name="Marta", pieces=(Piece("Secret", "A poisoner", True),)))
    rig.do(partial(oppose, rig.game, face))
    rig.act("scene", title="The inn")
    rig.act("plan-scene", title="The cellar")
    cellar = rig.gm.prepare(rig.only(PlannedScene))
    assert b"Notes on Marta" not in json.encode(cellar.view())
    cellar.act("add-cast", who=["Marta"])
    assert b"Notes on Marta" in json.encode(cellar.view())
