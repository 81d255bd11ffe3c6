import pytest

import tableside
from tableside.games.turbopulp.house_rules import CONDITIONS
from tableside.kit import Scene


@pytest.fixture
def returned(table):
    """Ben marked every Condition in the last scene."""
    table.change(table.ben, conditions=CONDITIONS)
    table.act("scene", title="The docks")
    return table


@pytest.fixture
def won(table):
    table.change(table.ada, traits_used=("Dash",))
    table.change(table.ben, conditions=CONDITIONS)
    table.leave(0)
    table.act("begin-climax")
    table.act("roll-climax", by=table.ada, dice="1 1")
    return table


def test_a_hero_who_was_out_of_one_scene_is_back_for_the_next(returned):
    assert ("act" in returned.verbs(returned.ben), returned.ben.conditions) == (True, CONDITIONS)


@pytest.mark.parametrize(("rolled", "plays_on"), [("decisive", True), ("contested", False)])
def test_with_no_condition_left_to_mark_a_hero_is_out_again(returned, rolled, plays_on):
    returned.place("Guards")
    returned.face(returned.ben, rolled)
    if not plays_on:
        returned.act("settle")
        assert "out of the scene" in returned.told
    assert ("act" in returned.verbs(returned.ben)) == plays_on


def test_a_hero_who_returned_is_out_when_their_last_condition_is_marked_again(returned):
    returned.act("clear-conditions", conditions=["Winded"])
    returned.act("edit", about=returned.ben, conditions=list(CONDITIONS))
    assert "act" not in returned.verbs(returned.ben)


def test_an_edit_tells_which_conditions_were_cleared(table):
    table.change(table.ben, conditions=("Winded",))
    table.act("edit", about=table.ben, conditions=["Furious"])
    assert table.told.endswith("Conditions (ticked Furious, cleared Winded).")


@pytest.mark.parametrize("title", ["The jungle", ""])
def test_a_new_adventure_ends_the_old_scene_and_refreshes_the_heroes(won, title):
    won.act("begin-adventure", scene=title)
    assert [scene.title for scene in won.all(Scene)] == ([title] if title else [])
    assert (won.ada.traits_used, "act" in won.verbs(won.ben)) == ((), True)


def test_a_new_adventure_keeps_a_scene_that_was_started_for_it(won):
    won.act("scene", title="The jungle")
    won.act("begin-adventure")
    assert won.only(Scene).title == "The jungle"


def test_undo_names_the_threat_that_was_placed(table):
    table.place("Dock thugs", threatens="They take the map")
    assert table.gm.offer("undo").label == "Undo: A new Threat. “Dock thugs”"


def test_what_comes_true_as_a_session_ends_leaves_the_recap_to_that_session():
    table = tableside.Table("turbopulp", starter=True)
    table.gm.act("begin-adventure")
    table.gm.act("place-threat", name="Dock thugs")
    table.gm.act("end-session")
    table.gm.act("fallout")
    assert table.gm.recap().title == "Session 1"
