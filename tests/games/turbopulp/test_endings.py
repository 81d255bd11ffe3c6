import pytest

from tableside.games.turbopulp.adventure import Pile, Prepared, Threat
from tableside.kit import Step


@pytest.fixture
def boulder(table):
    table.place("Boulder", threatens="Flattened", kind="temporary", heroes=[table.ada])
    return table


@pytest.mark.parametrize("verb", ["run-out", "take-back"])
@pytest.mark.parametrize(("rolled", "traits"), [("contested", []), ("miss", ["Dash"])])
def test_a_hit_already_rolled_removes_a_threat_that_the_gm_ends(boulder, verb, rolled, traits):
    boulder.face(boulder.ada, rolled)
    boulder.act(verb)
    assert "Ada's roll stands" in boulder.told
    boulder.act("settle", traits=traits)
    assert (boulder.bowl, boulder.in_play, len(boulder.ada.conditions)) == (19, [], 1)
    assert "Flattened" not in boulder.told


@pytest.mark.parametrize(("verb", "comes_true"), [("run-out", True), ("take-back", False)])
def test_a_miss_already_rolled_costs_its_condition_before_the_threat_ends(
    boulder, verb, comes_true
):
    boulder.face(boulder.ada, "miss")
    boulder.act(verb)
    boulder.act("settle")
    assert (boulder.bowl, boulder.in_play, len(boulder.ada.conditions)) == (20, [], 1)
    assert ("Flattened (Ada)" in boulder.told, boulder.all(Step)) == (comes_true, [])


def test_a_threat_runs_out_at_once_for_those_who_have_not_rolled(table):
    table.place("Boulder", kind="temporary")
    table.face(table.ada, "contested")
    table.act("run-out", about=table.all(Threat)[0])
    assert (table.bowl, table.only(Threat).hero) == (19, table.ada.id)


def test_a_prepared_threat_that_is_taken_back_is_prepared_again_and_was_never_spent(table):
    table.act("prepare-threat", name="Assassin", threatens="The duke dies")
    table.act("place-threat", prepared=table.only(Prepared))
    table.act("take-back")
    idea = table.only(Prepared)
    assert (idea.name, idea.threatens, idea.hidden) == ("Assassin", "The duke dies", True)
    assert (table.bowl, table.only(Pile).spent) == (20, 0)


def test_a_temporary_threat_is_prepared_again_only_once(table):
    table.act("prepare-threat", name="Boulder", temporary=True)
    table.act("place-threat", prepared=table.only(Prepared))
    for card in table.all(Threat):
        table.act("take-back", about=card)
    assert table.only(Prepared).temporary


def test_taking_back_a_threat_of_an_earlier_incident_leaves_this_ones_count(table):
    table.place("Guards")
    table.act("new-incident")
    table.place("Dogs")
    table.act("take-back", about=table.named(Threat, "Guards"))
    assert (table.only(Pile).spent, table.all(Prepared)) == (1, [])


@pytest.mark.parametrize("skill_is_named", [False, True])
def test_a_follow_up_is_kept_when_its_threat_is_taken_back(table, skill_is_named):
    table.place("Guards", "Dogs")
    table.face(table.ben, "contested", threat="Guards")
    table.act("settle")
    table.act("follow-up")
    if skill_is_named:
        table.act("name-skill", skill="Wits")
    table.act("take-back")
    table.place("Fire")
    table.act("follow-up")
    skills = [choice.label for choice in table.field("name-skill", "skill").options]
    assert ("Ferocity" in skills, "Wits" in skills) == (False, True)


def test_the_story_names_a_threat_whose_placing_is_undone(table):
    table.place("Guards", threatens="The alarm is raised")
    table.act("undo")
    assert table.told.endswith("undid: A new Threat. “Guards”")


def test_a_temporary_threat_that_is_renamed_on_one_card_still_runs_out_for_all(table):
    table.place("Flood", kind="temporary")
    table.act("edit", about=table.all(Threat)[0], name="Deluge")
    assert table.in_play == ["Deluge", "Deluge"]
    table.act("undo")
    assert table.in_play == ["Flood", "Flood"]
    table.act("edit", about=table.all(Threat)[0], threatens="Swept away")
    table.act("run-out", about=table.all(Threat)[1])
    assert table.in_play == []
