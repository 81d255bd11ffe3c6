"""Erasure follows where words came from, and never what they look like."""

from functools import partial

import pytest
from msgspec.structs import replace

from tableside.engine.forms.fields import LONG_TEXT
from tableside.games.fate.sheet import Sheet
from tableside.refusal import NotYours, Refusal
from tableside.table.atlas import editing, staging
from tableside.table.atlas.records import Page, Piece
from tableside.table.tools.counters import NamedCounter
from tests.table.erasing.conftest import Stored

BRACK = "Captain Ottoline Brack"


def test_a_note_takes_nothing_that_was_typed_separately(sqlite):
    table = Stored(sqlite, "contingency")
    sam = table.join("Sam")
    (note,) = sam.act("note", text=BRACK)
    table.gm.act("add-adversary", name=BRACK)
    (secret,) = table.gm.act("note", text=f"{BRACK} is the traitor", secret=True)
    before = table.everything
    table.erase(sam, note)
    assert table.text(note) == "Sam:\n[erased]"
    assert table.text(secret).endswith(f"{BRACK} is the traitor")
    assert table.everything.count(BRACK) == before.count(BRACK) - 1


@pytest.mark.parametrize("asked", ["where it was typed", "where it was copied"])
def test_a_short_aspect_goes_from_a_later_compel(table, sam, asked):
    made = sam.act("create-character", name="Ada", aspects="Shy\nTall")[0]
    compel = table.gm.act("compel", aspect="Shy", text="She hides")[0]
    table.erase(sam, made if asked == "where it was typed" else compel, "Shy")
    assert "Shy" not in table.everything
    assert table.text(compel) == "Ada is compelled by “[erased]”.\nShe hides"
    assert table.all(Sheet)[0].aspects == ("[erased]", "Tall")


@pytest.mark.parametrize("name", ["Quillon", "the", "a", "counting", "3"])
def test_a_counters_name_goes_and_the_sentences_around_it_stay(table, sam, kim, name):
    (added,) = sam.act("add-counter", name=name, value=3)
    kim.act("add-counter", name=name)
    sams, kims = table.all(NamedCounter)
    lines = [added, *kim.act("count", about=sams), *sam.act("count", about=kims)]
    table.erase(sam, added)
    assert [table.text(line) for line in lines] == [
        "Sam started counting [erased], at 3.",
        "Kim: [erased] 3 → 4.",
        f"Sam: {name} 0 → 1.",
    ]
    assert [tally.name for tally in table.all(NamedCounter)] == ["[erased]", name]


def test_a_seats_name_goes_and_a_character_of_that_name_stays(table, sam):
    joined = [*table.lines()][-1]
    sam.act("create-character", name="Sam")
    lines = [*sam.act("release"), *sam.act("claim"), *sam.act("note", text="Sam")]
    assert joined.seat == sam.id
    table.erase(sam, joined)
    assert [table.text(line) for line in (joined, *lines)] == [
        "[erased] joined the table.",
        "[erased] no longer plays Sam.",
        "[erased] plays Sam.",
        "[erased]:\nSam",
    ]
    assert sam.act("rename", name="Sal")[0].text == "[erased] is now called Sal."


def test_a_dice_label_goes_and_the_roll_stays(table, sam):
    (line,) = sam.act("roll", dice="2d6[Quillon] + 1 # for luck", faces="3 4")
    table.erase(sam, line, "Quillon")
    assert table.text(line) == line.text.replace("Quillon", "[erased]")
    table.erase(sam, line)
    assert "Quillon" not in table.everything
    assert "for luck" not in table.everything


def test_atlas_text_goes_from_the_handout_and_from_the_scene_that_read_it_out(table):
    pieces = (
        Piece("Description", "A **Quillon** lives by [[Mill|the weir]]. %% Grim %% Ever so damp."),
        Piece("Rumour", "Ever so damp."),
    )
    page = Page(kind="location", name="Ford", pieces=pieces)
    (added,) = table.do("atlas-write", lambda play: editing.write(page, play) and None)
    table.do("atlas-scene", partial(staging.set_scene, table.game, table.all(Page)[0]))
    table.erase(table.gm, added, pieces[0].text)
    assert not any(word in table.everything for word in ("Quillon", "lives", "weir", "Grim"))
    assert [piece.text for piece in table.all(Page)[0].pieces] == ["[erased]", "Ever so damp."]
    assert "damp" not in "".join(line.text for line in table.lines())


def test_atlas_text_goes_where_its_emphasis_was_dropped_or_its_end_cut_off(table):
    text = "**Q**uillon lives here.\n\n" + "Rain falls. " * (LONG_TEXT // 10)
    page = Page(kind="location", name="Ford", pieces=(Piece("Description", text),))
    (added,) = table.do("atlas-write", lambda play: editing.write(page, play) and None)
    table.do("atlas-scene", partial(staging.set_scene, table.game, table.all(Page)[0]))
    table.erase(table.gm, added, [*table.choices(table.gm, added)][-1])
    assert not any(word in table.everything for word in ("uillon", "Rain"))


def test_a_row_that_was_typed_many_times_goes_from_each_place(table, sam):
    made = sam.act("create-character", name="Ada", aspects="Shy\n" * 30)[0]
    table.erase(sam, made, "Shy")
    assert "Shy" not in table.everything


def test_a_pages_name_goes_from_the_links_that_followed_it(table):
    def write(page):
        return table.do("atlas-write", lambda play: editing.write(page, play) and None)

    write(Page(kind="location", name="Mill"))
    write(Page(kind="note", name="Map", pieces=(Piece("", "Go to [[Mill]] first."),)))
    (renamed,) = write(replace(table.all(Page)[0], name="Quillon"))
    table.erase(table.gm, renamed)
    assert "Quillon" not in table.everything
    assert table.all(Page)[1].pieces[0].text == "Go to [[[erased]]] first."


@pytest.mark.parametrize(
    ("erased", "left"),
    [
        ("Meet at the docks", "[erased] with a knife"),
        ("with a knife", "Meet at the docks [erased]"),
    ],
)
def test_an_edit_typed_only_what_it_changed(table, sam, erased, left):
    sam.act("create-character", name="Ada")
    sam.act("edit", notes="Meet at the docks")
    (edit,) = table.gm.act("edit", about="Ada", notes="Meet at the docks with a knife")
    assert list(table.choices(sam, edit)) == ["Ada", "Meet at the docks"]
    table.erase(table.gm, edit, erased)
    assert table.all(Sheet)[0].notes == left
    assert erased not in table.everything


def test_a_row_that_an_edit_of_a_list_kept_is_still_its_authors(table, sam):
    made = sam.act("create-character", name="Ada", aspects="Quillon\nTall")[0]
    table.gm.act("edit", about="Ada", aspects="Bold\nTall\nQuillon")
    table.erase(sam, made, "Quillon")
    assert table.all(Sheet)[0].aspects == ("Bold", "Tall", "[erased]")
    assert "Quillon" not in table.everything


def test_one_of_several_zones_goes_from_the_sketch_that_named_it(table):
    table.gm.act("frame-conflict", zone="Yard")
    line = table.gm.act("sketch-zones", zones="Quillon - Barn\nQuillon - Loft")[0]
    table.erase(table.gm, line, "Quillon")
    assert "Quillon" not in table.everything
    assert "[erased] - Barn" in table.everything


def test_a_long_name_goes_where_a_rule_shortened_it(table, sam):
    (added,) = sam.act("add-counter", name="Quillon " * 12 + "Row")
    (deleted,) = table.gm.act("delete", about=table.all(NamedCounter)[0])
    assert "…" in deleted.text
    table.erase(table.gm, deleted, ("Quillon " * 12 + "Row"))
    assert table.text(deleted) == "GM deleted [erased]."
    assert table.text(added) == "Sam started counting [erased], at 0."


def test_words_go_from_a_record_that_an_undo_brought_back(table, sam):
    (added,) = sam.act("add-counter", name="Quillon")
    table.gm.act("delete", about=table.all(NamedCounter)[0])
    table.gm.act("undo")
    table.erase(sam, added)
    assert "Quillon" not in table.everything
    assert [tally.name for tally in table.all(NamedCounter)] == ["[erased]"]


def test_two_erased_skills_keep_their_ranks(table, sam):
    line = sam.act(
        "create-character",
        {"own": "Quillon, Quoits", "rank4": ["Quillon"], "rank3": ["Quoits"]},
        name="Ada",
    )[0]
    table.erase(sam, line, "Quillon", "Quoits")
    assert table.all(Sheet)[0].skills == {"[erased]": 4, "[erased] 2": 3}
    assert "Qu" not in table.everything


def test_a_player_cannot_erase_what_another_typed_from_a_line_of_their_own(table, sam, kim):
    sam.act("add-counter", name="Torches")
    (counted,) = kim.act("count")
    assert list(table.choices(kim, counted)) == ["Kim"]
    torches = table.choices(sam, counted)["Torches"].id
    with pytest.raises(Refusal):
        table.campaign.erase(kim.id, counted.id, [torches])
    with pytest.raises(NotYours):
        table.erase(kim, sam.act("note", text="Mine")[0])
    assert table.all(NamedCounter)[0].name == "Torches"


def test_the_preview_says_what_will_go_and_nothing_of_hidden_copies(table, sam):
    (added,) = sam.act("add-counter", name="Torches")
    sam.act("count")
    preview = partial(table.campaign.preview_erasure, line=added.id)
    assert "from 2 lines of your story and the counter “Torches”," in preview(sam.id).summary
    table.gm.act("hide", about=table.all(NamedCounter)[0])
    seen = preview(sam.id)
    table.gm.act("count")
    table.gm.act("add-counter", name="Torches", secret=True)
    assert preview(sam.id) == seen
    assert "from 2 lines of your story," in seen.summary
    assert "from 4 lines" in preview(table.gm.id).summary


def test_a_name_goes_from_the_title_of_a_great_moment(table, sam):
    made = sam.act("create-character", name=BRACK)[0]

    def hail(play):
        play.announce("The crowd roars.", moment=f"Hail {play.only(Sheet).name}")

    (hailed,) = table.do("hail", hail)
    table.erase(sam, made, BRACK)
    assert next(one.moment for one in table.lines() if one.id == hailed.id) == "Hail [erased]"


@pytest.mark.parametrize("is_removed", [False, True])
@pytest.mark.parametrize("name", ["Quillon", "Quillon " * 12 + "Row"])
def test_words_go_from_the_line_that_says_what_was_undone(sqlite, name, is_removed):
    table = Stored(sqlite, "turbopulp", starter=True)
    table.gm.act("begin-adventure")
    (placed,) = table.gm.act("place-threat", name=name, threatens="The alarm is raised")
    placing = table.referee.history.entries()[-1].id
    if is_removed:
        table.gm.act("come-true")
    undone = table.gm.act("undo-earlier", entry=placing)[-1]
    table.erase(table.gm, placed, name)
    assert table.text(undone) == "GM undid: A new Threat. “[erased]”"
    assert "Quillon" not in table.everything
