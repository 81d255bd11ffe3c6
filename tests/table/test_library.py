from functools import partial

import pytest

from tableside import Refusal, Table
from tableside.engine.play import Play
from tableside.engine.record import GM_ONLY, Rules
from tableside.table.atlas.editing import add_pages, reveal
from tableside.table.atlas.records import Page, Piece
from tableside.table.atlas.trees import PageTree


def test_house_rules_are_taken_as_they_would_be_typed():
    table = Table("fate", rules={"Edition": "CORE"})
    (rules,) = (one for one in table.gm.view().records.values() if isinstance(one, Rules))
    assert rules.edition == "core"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"edition": "fifth"}, "edition is accelerated, core or sotc"),
        ({"luck": 1}, "There are .*edition"),
    ],
)
def test_a_wrong_house_rule_lists_the_right_ones(rules, words):
    with pytest.raises(Refusal, match=words):
        Table("fate", rules=rules)


def test_a_label_answers_a_choice_that_an_earlier_label_brought_up():
    gm = Table("fate", True).gm
    lines = gm.act("contest", by="Wren Tallow", target="Captain Sorrel", skill="Burglary +5")
    assert "Captain Sorrel" in lines[0].text


@pytest.mark.parametrize(
    ("verb", "answers", "words"),
    [
        ("act", {}, "Several offers fit “act”: Act by Bruna Holt; Act by Wick"),
        ("act", {"by": "Wic"}, "No offer fits “act” now. This seat has: Act by Bruna Holt"),
        ("attack", {}, "This seat has: note, roll"),
        ("note", {"txet": "Hello"}, "It asks for: text, secret, to."),
        ("note", {}, "Give `text`."),
    ],
)
def test_a_refusal_says_what_would_do(verb, answers, words):
    table = Table("contingency", True)
    with pytest.raises(Refusal, match=words):
        table.gm.act(verb, **answers)
    assert len(table.entries) == 1


def test_two_who_open_a_saved_table_see_each_others_actions(tmp_path):
    id = Table("contingency", title="Oddny’s Bar").save(tmp_path)
    with Table.open(id, tmp_path) as one, Table.open("oddny's", str(tmp_path)) as other:
        one.join("Sam")
        one.gm.act("note", text="Hidden", secret=True)
        other.player("Sam").act("note", text="Hello")
        assert [line.quote for line in one.player("Sam").story() if line.quote] == ["Hello"]


def test_a_saved_story_and_its_unread_lines_are_whole_across_pages(tmp_path):
    table = Table("contingency")
    sam = table.join("Sam")
    notes = [table.gm.act("note", text=f"Bell {number}")[0] for number in range(150)]
    with Table.open(table.save(tmp_path), tmp_path) as saved:
        saved.player("Sam").mark_read(notes[39])
        assert saved.player("Sam").unread() == notes[40:]
        assert saved.player("Sam").story() == sam.story()


def test_a_title_that_fits_several_tables_is_refused_with_their_ids(tmp_path):
    ids = [Table("contingency", title=title).save(tmp_path) for title in ("Tuesday", "Thursday")]
    with pytest.raises(Refusal, match=ids[0]), Table.open("day", tmp_path):
        pass


def test_a_player_reads_and_searches_only_the_atlas_that_they_were_shown():
    table = Table("contingency")
    pieces = [Piece("Theme", "Mud"), Piece("Twist", "Gold", secret=True)]
    trees = [PageTree("region", "The Reeds", pieces), PageTree("region", "The Hills")]
    for effect in (partial(add_pages, trees), lambda play: reveal(play.first(Page), None, play)):
        table.commit(table.referee.enact("atlas", "", effect))
    sam = table.join("Sam")
    assert [page.name for page in table.gm.atlas()] == ["The Reeds", "The Hills"]
    assert [page.name for page in table.gm.atlas("gold")] == ["The Reeds"]
    assert [page.pieces for page in sam.atlas()] == [(Piece("Theme", "Mud"),)]
    assert sam.atlas("gold") == []


def test_a_recap_holds_what_its_seat_heard_and_is_the_same_once_saved(tmp_path):
    table = Table("contingency", starter=True)
    sam = table.join("Sam")
    told = partial(Play.whisper, audience=GM_ONLY, sentence="The spy wins.", style="result")
    table.commit(table.referee.enact("tell", "", told))
    assert "The spy wins." in str(table.gm.recap())
    assert "spy" not in str(sam.recap())
    with Table.open(table.save(tmp_path), tmp_path) as saved:
        assert saved.player("Sam").recap() == sam.recap()
