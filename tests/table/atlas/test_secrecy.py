import re
from functools import partial
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from tableside.engine.offer import Step
from tableside.engine.plugin.installed import game_names
from tableside.engine.record import Record
from tableside.exchange.markdown import read_markdown, write_markdown
from tableside.exchange.markdown.secret_summary import pages_in, secrets_in
from tableside.refusal import Stale
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.editing import add_pages, reveal, write
from tableside.table.atlas.markup import without_secrets
from tableside.table.atlas.opposition import oppose
from tableside.table.atlas.previews import as_previewed, previewed
from tableside.table.atlas.records import Page, Piece
from tableside.table.atlas.staging import set_scene
from tableside.testing import Rig
from tests.table.atlas import notes
from tests.table.atlas.notes import MARKER, OPEN, marked


def pages_of(trees):
    return [tree for top in trees for tree in top.walk()]


def open_text(trees):
    """All that revealing every page but its secrets would show, names apart."""
    pieces = (piece for tree in pages_of(trees) for piece in tree.pieces if not piece.secret)
    return " ".join(f"{piece.label} {without_secrets(piece.text)}" for piece in pieces)


def markers(text):
    return set(re.findall(rf"{MARKER}\d+x", text))


def players_bytes(rig, sam):
    atlas = Atlas(rig.sight.public())
    pages = list(atlas.pages.values())
    links = [atlas.backlinks(page) for page in pages]
    got = [sam.view(), sam.story(), pages, links, atlas.search(MARKER)]
    return json.encode([*got, write_markdown(atlas.trees())]).decode()


SECRETS = {
    *(block.format(label="Secret", heading="DM Notes") for block in notes.BLOCKS),
    *(f"#### {heading}\n@\n##### More\n@" for heading in notes.HEADINGS),
    *(f"{heading}\n---\n@" for heading in notes.HEADINGS),
    *(f"**{label}:** @" for label in notes.LABELS),
    *notes.REMARKS,
    *notes.DOUBTFUL_REMARKS,
}


@pytest.mark.parametrize("secret", sorted(SECRETS))
def test_text_that_may_be_secret_is_kept_and_is_secret(secret):
    for text in (f"{OPEN}\n\n{secret}", notes.region(notes.location("Inn", "")) + secret):
        trees = read_markdown({"Notes.md": marked(text)}).trees
        assert MARKER not in open_text(trees)
        assert OPEN in open_text(trees)
        assert markers(write_markdown(trees)) == markers(marked(text))


@pytest.mark.parametrize("front_matter", notes.FRONT_MATTER)
def test_all_front_matter_is_secret(front_matter):
    trees = read_markdown({"Notes.md": marked(f"{front_matter}# Title\n{OPEN}")}).trees
    assert open_text(trees).split() == ["#", "Title", OPEN]
    assert markers(write_markdown(trees)) == markers(marked(front_matter))


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("GM Notes.md", ""),
        ("Moor/DM only/Inn.md", ""),
        ("Inn.md", "---\ngm-only: true\n---\n"),
        ("Inn.md", "---\ntags:\n  - place\n  - secret\n---\n"),
    ],
)
def test_a_note_is_all_secret_if_its_name_folder_or_front_matter_says_so(name, opening):
    text = opening + notes.region(notes.location("Inn", ""))
    assert open_text(read_markdown({name: text}).trees) == ""


def test_a_word_of_secrecy_in_a_sentence_or_a_campaign_name_marks_nothing():
    text = "# The Hidden Vale\nArchetype: It is no secret; all know.\nTheme: A secret war\n"
    text += "Faces:\nPip – Miller With a Terrible Secret\n"
    world = read_markdown({"Secrets of the Moor/Vale.md": text})
    assert [tree.kind for tree in pages_of(world.trees)] == ["region", "face"]
    assert list(secrets_in(pages_in(world))) == []


def test_the_preview_quotes_a_secret_piece_that_has_no_label():
    [secrets] = secrets_in(
        pages_in(read_markdown({"Inn.md": "A door.\n\n(GM only) It bites.\nHard."}))
    )
    assert secrets.pieces == ["“(GM only) It bites.”"]


def test_a_place_that_is_named_as_a_secret_is_a_page_whose_pieces_and_faces_are_secret():
    world = read_markdown({"a.md": notes.region(notes.location("The Secret Door", ""))})
    door = world.each("location")[0]
    assert (door.name, open_text([door]), door.holds[0].secret) == ("The Secret Door", "", True)


def test_the_preview_names_each_secret_piece_and_tells_of_marks_in_doubt():
    text = "Twist: a\n\n## Rumours\nb %% c %%\n## DM Notes\nd\n### Plan\ne\n## Pay\n5%% cut"
    world = read_markdown({"Inn.md": text})
    [secrets] = secrets_in(pages_in(world))
    assert secrets.pieces == ["Twist", "DM Notes", "Plan", "2 remarks"]
    assert "unclear where a remark" in world.unplaced[0]


@pytest.mark.parametrize("label", notes.LABELS)
def test_a_piece_whose_label_says_secret_is_secret_whatever_its_switch(world, label):
    page = Page(kind="note", name="Plot", pieces=(Piece(label, MARKER),))
    assert world.do(partial(write, page)).pieces[0].secret
    world.do(lambda play: play.put(replace(page, name="As stored before")))
    world.on("As stored before", reveal, None)
    assert world.shown("As stored before").pieces == ()


def test_a_remark_in_a_name_or_a_label_never_reaches_the_players(world):
    sam, name = world.seat("Sam"), f"Pip %% {MARKER} %%"
    pieces = (Piece(f"Looks <!-- {MARKER} -->", "Tall"),)
    world.do(partial(write, Page(kind="note", name=name, pieces=pieces)))
    world.on(name, reveal, 0)
    assert world.shown("Pip").pieces == (Piece("Looks", "Tall"),)
    assert MARKER not in players_bytes(world, sam)


@pytest.mark.parametrize("starter", [False, True])
@pytest.mark.parametrize("game", game_names())
def test_no_secret_reaches_a_player_but_by_the_reveal_of_its_own_piece(game, starter):
    random, rig = Random(f"{game} {starter}"), Rig(game, starter=starter)
    sam = rig.seat("Sam")
    while rig.all(Step):
        rig.act("cancel", about=rig.all(Step)[0])
    for _ in range(3):
        rig.do(partial(add_pages, read_markdown({"a.md": notes.random_file(random)}).trees))
    # Revealing a page tells its name, so one whose name is a marker is left alone.
    ids = [page.id for page in rig.all(Page) if MARKER not in page.name]
    acts = [(id, verb) for id in ids for verb in ("stage", "reveal")]
    for id, verb in random.sample(acts, len(acts)):
        page = rig.sight.get(Page, id)
        if verb == "reveal":
            rig.do(partial(reveal, page, None))
        elif page.kind == "location":
            rig.do(partial(set_scene, rig.game, page))
        elif page.kind == "face":
            rig.do(partial(oppose, rig.game, page))
            made = [w.after for w in rig.entries[-1].writes if isinstance(w.after, Record)]
            for foe in (record for record in made if record.concealable and record.hidden):
                if foe.called == page.name and not foe.stored_with:
                    rig.act("reveal", about=foe)
    got = players_bytes(rig, sam)
    assert OPEN in got
    assert MARKER not in got
    page = next(page for page in rig.all(Page) if page.pieces[-1].label == "Properties")
    rig.do(partial(reveal, page, len(page.pieces) - 1))
    assert markers(players_bytes(rig, sam)) == markers(page.pieces[-1].text)


@pytest.mark.parametrize("seed", range(60))
def test_the_gms_export_imported_again_keeps_every_word_and_every_secret(seed):
    text = notes.random_file(Random(seed))
    first = read_markdown({"Moor.md": text}).trees
    written = write_markdown(first)
    assert read_markdown({"Moor atlas (with secrets).md": written}).trees == first
    assert markers(written) == markers(text)
    assert written.count(OPEN) == text.count(OPEN)
    assert MARKER not in open_text(first)


def preview(world, effect):
    made = []
    world.referee.enact("", "", lambda play: made.append(previewed(effect, play)))
    return made[0]


def test_a_preview_holds_exactly_what_the_players_then_get(any_world):
    world, sam = any_world, any_world.seat("Sam")
    while world.all(Step):
        world.act("cancel", about=world.all(Step)[0])
    scene, heard = partial(set_scene, world.game, world.page("Keel Market")), len(sam.story())
    seen = preview(world, scene)
    assert (world.players.pages, len(sam.story())) == ({}, heard)
    world.do(partial(as_previewed, scene, seen.digest))
    assert [line.text for line in sam.story()[heard:]] == seen.lines
    got = {page.name: list(page.pieces) for page in world.players.pages.values()}
    assert got == {page.name: page.pieces for page in seen.pages}


def test_a_scene_is_refused_if_one_of_its_faces_has_changed_since_the_preview(world):
    scene = partial(set_scene, world.game, world.page("Keel Market"))
    seen = preview(world, scene)
    world.do(partial(write, replace(world.page("Sprat"), pieces=(Piece("Concept", "A Prince"),))))
    with pytest.raises(Stale):
        world.do(partial(as_previewed, scene, seen.digest))
    assert not world.players.pages
