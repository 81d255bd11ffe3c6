"""Words that the GM has kept hidden reach no player by being copied into something that is shown.

Every hidden phrase here holds the word `Zq`, and every test reads all that a player can get.
"""

import re
from functools import partial
from io import BytesIO
from itertools import permutations

import pytest
from msgspec import json, structs

from tableside import copy_between
from tableside.engine.plugin.installed import game_names
from tableside.exchange.character import export_character
from tableside.exchange.files import read_bundle
from tableside.exchange.placing import Placing
from tableside.table.atlas.editing import reveal, write
from tableside.table.atlas.opposition import sheet_for
from tableside.table.atlas.records import Page, Piece
from tableside.table.atlas.staging import prepare_scene_at
from tableside.table.cast.people import person_of
from tableside.table.journal.chapters import Chapters
from tableside.table.journal.transcript import as_markdown
from tableside.table.scenes.records import PlannedScene
from tableside.testing import Rig
from tableside.testing.sheet_checks import sheets_seen
from tests.pictures.samples import plain

PIECES = (
    Piece("Concept", "ZqConcept %% ZqRemark %%"),
    Piece("Youth", "ZqYouth"),
    Piece("Fear", "ZqFear"),
    Piece("Secret", "ZqSecret", secret=True),
)
each_game = pytest.mark.parametrize("game", game_names())


class Story(Rig):
    def __init__(self, game):
        super().__init__(game)
        if game == "turbopulp":
            self.act("create-character", name="Ada")
            self.act("begin-adventure")
        self.sam = self.join("Sam")

    def write(self, page, **changes):
        page = self.get(page) if page.id else page
        return self.do(partial(write, structs.replace(page, **changes)))

    def foe_from(self, face, **answers):
        self.gm.prepare(face).act("make-opposition", **answers)
        return person_of(face.id, self.sight)

    def show(self, foe):
        """Brings a foe on, and into the players' sight in whatever way the game has."""
        self.gm.prepare(foe).act("bring-on", {"hidden": False} if foe.concealable else {})
        if self.gm.offers("show-opposition"):
            self.act("show-opposition")
        if self.game.name == "turbopulp":
            self.act("place-threat", prepared=foe.id)

    def read_by(self, seat):
        viewer = self.referee.viewer(seat.id)
        journal = Chapters(self.log_search(), viewer.marks, self.referee)
        told = [seat.story(), seat.recap(), *as_markdown(journal, journal.sessions, "")]
        shown = [seat.view(), seat.atlas(), seat.pictures(), sheets_seen(self.referee, viewer)]
        return json.encode([told, shown]).decode()

    def marks(self, seat=None):
        return set(re.findall(r"Zq[A-Z][a-z]+", self.read_by(seat or self.sam)))


def with_face(game, pieces=PIECES, name="Krag %% ZqName %%"):
    story = Story(game)
    return story, story.write(Page(kind="face", name=name, pieces=pieces))


@each_game
def test_a_foe_shows_nothing_of_their_face_that_is_not_revealed(game):
    story, face = with_face(game)
    story.show(story.foe_from(face))
    assert "Krag" in story.read_by(story.sam)
    assert story.marks() == set()
    assert "ZqConcept" in json.encode(story.gm.view()).decode()
    story.act("undo")
    assert story.marks() == set()


@pytest.mark.parametrize("game", sorted({*game_names()} - {"turbopulp"}))
@pytest.mark.parametrize("how", ["revealed", "asked for"])
def test_a_foe_shows_a_concept_that_is_revealed_or_that_the_gm_asks_for(game, how):
    story, face = with_face(game, (PIECES[0], PIECES[3]))
    if how == "revealed":
        story.do(partial(reveal, face, 0))
    story.show(story.foe_from(face, **({} if how == "revealed" else {"unrevealed": True})))
    assert "ZqConcept" in json.encode(story.sam.view()).decode()
    assert story.marks() == {"ZqConcept"}


@each_game
def test_a_foe_who_is_renamed_out_of_sight_keeps_no_trace_of_their_name(game):
    story, face = with_face(game, (), "ZqDuke")
    made = story.do(lambda play: sheet_for(story.game, face, None, play))
    story.write(face, name="The Mask")
    story.show(made)
    assert "The Mask" in story.read_by(story.sam)
    assert story.marks() == set()


@pytest.mark.parametrize(("game", "other"), list(permutations(game_names(), 2)))
def test_a_foe_from_another_game_shows_no_more_than_they_did_there(game, other):
    (source, face), target = with_face(game), Story(other)
    source.foe_from(face)
    target.now *= 1000  # So that no id is the same at both tables.
    copy_between(source, target, "Krag")
    [member] = target.gm.outline().cast
    target.show(target.sight.find_anywhere(member.id))
    assert "Krag" in target.read_by(target.sam)
    assert target.marks() == set()
    assert "ZqConcept" in target.marks(target.gm)


@each_game
def test_a_prepared_scene_does_not_tell_what_was_hidden_after_it_was_prepared(game):
    story = Story(game)
    open_pieces = (Piece("Description", "Fog.\nA ZqBody."), Piece("Aspect", "ZqRot"))
    dock = story.write(Page(kind="location", name="ZqLair", pieces=open_pieces))
    krag, pip, duke = (
        story.write(Page(kind="face", name=name, within=dock.id, pieces=(Piece("Concept", text),)))
        for name, text in (("ZqKrag", "ZqPirate"), ("Pip", "ZqSpy"), ("ZqDuke", "A rider"))
    )
    story.do(partial(prepare_scene_at, story.game, dock))
    story.gm.prepare(story.only(PlannedScene)).act("make-opposition", who=krag, hidden=False)
    hidden = (Piece("Description", "Fog.\nA %% ZqBody. %%"), Piece("Aspect", "ZqRot", secret=True))
    story.write(dock, name="The dock", pieces=hidden)
    story.write(krag, secret=True)
    story.write(pip, pieces=(Piece("Concept", "ZqSpy", secret=True),))
    story.write(duke, name="The Mask")
    assert "Not told: A ZqBody." in story.only(PlannedScene).guide
    story.act("next-scene")
    assert "The dock\nFog.\nPip\nThe Mask – A rider" in story.told
    assert story.marks() == set()


@pytest.mark.parametrize("game", sorted({*game_names()} - {"turbopulp"}))
def test_undoing_the_hiding_of_a_foe_does_not_show_what_was_written_meanwhile(game):
    story, face = with_face(game, ())
    story.show(foe := story.foe_from(face))
    story.act("hide", about=foe.id)
    hiding = story.entries[-1].id
    story.act("edit", about=foe.id, name="ZqDuke")
    story.act("undo-earlier", entry=hiding)
    assert story.marks() == set()


@each_game
def test_a_foe_from_a_file_keeps_their_secret_aspects(game):
    (source, face), target = with_face("fate"), Story(game)
    source.show(foe := source.foe_from(face))
    _, text = export_character(foe.id, source.referee, source.referee.gm.marks, source.pictures)
    bundle = read_bundle(BytesIO(text.encode()), "foe.json", "json")
    target.now *= 1000
    target.enact(Placing(bundle, target.gm.id, ["opposition"], target.pictures).carry_out)
    [member] = target.gm.outline().cast
    target.show(target.sight.find_anywhere(member.id))
    assert "Krag" in target.read_by(target.sam)
    assert target.marks() == set()


@each_game
def test_a_copied_scene_tells_neither_its_notes_nor_the_name_of_its_art(game):
    source, target = Story(game), Story(game)
    picture = source.gm.add_picture(plain(), "ZqFile", alt="Fog")
    source.act("plan-scene", title="The dock", guide="ZqNotes")
    source.gm.prepare(source.only(PlannedScene)).act("scene-art", picture=picture)
    target.now *= 1000
    copy_between(source, target, "The dock")
    target.act("next-scene")
    assert "Fog" in target.read_by(target.sam)
    target.act("end-session")
    target.act("undo")
    assert (target.marks(), target.marks(target.gm)) == (set(), {"ZqFile", "ZqNotes"})
