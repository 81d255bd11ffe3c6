import pytest

from tableside.engine.screen import table_info
from tableside.games.contingency.action import ActionRoll
from tableside.games.contingency.aftermath import Relief
from tableside.games.contingency.retirement import Cup
from tableside.kit import Step


@pytest.fixture
def assisted(table):
    """Ben is about to roll, with Ada's help."""
    table.act("act", by=table.ben, attribute="grace")
    table.act("assist", attribute="grace")
    return table


@pytest.mark.parametrize("way", ["exit", "blaze"])
def test_an_assist_lapses_when_its_giver_leaves_the_scene(assisted, way):
    assisted.fall()
    assisted.act("retire", way=way)
    assert (assisted.only(ActionRoll).assists, assisted.pool()) == ((), (2, 0))
    assert "Ada no longer assists Ben." in assisted.told


def test_an_assist_stands_when_its_giver_leaves_it_to_fate(assisted):
    assisted.fall()
    assisted.act("retire", way="fate")
    assert assisted.pool() == (3, 0)


def test_an_ally_who_is_benched_has_their_mark_back(assisted):
    assisted.act("bench", about=assisted.ada)
    assert (assisted.pool(), assisted.ada.marks) == ((2, 0), 0)


@pytest.mark.parametrize("standing", ["exited", "retired"])
def test_a_hero_who_is_edited_out_of_the_scene_does_not_roll(assisted, standing):
    assisted.act("edit", about=assisted.ben, standing=standing)
    assert (assisted.all(Step), assisted.ada.marks) == ([], 0)
    assert "no longer happens: Ben rolls Grace" in assisted.told


def test_a_hero_who_is_edited_into_retirement_leaves_no_cup(table):
    table.fall()
    table.act("retire", way="fate")
    table.act("edit", about=table.ada, standing="retired")
    assert table.all(Cup) == []


def test_a_triumphs_mark_is_still_cleared_after_a_fall_at_the_brink(table):
    table.mark(table.ada, dominion=1, harmony=1)
    table.roll("8 8")
    table.fall()
    table.act("retire", way="fate")
    assert table.only(Relief).hero == table.ada.id


def test_nobody_is_offered_a_retired_hero(table):
    sam = table.seat("Sam")
    table.fall()
    table.act("retire", way="blaze")
    assert [offer.label for offer in sam.offers() if offer.verb == "claim"] == ["Play Ben"]


def test_a_retired_heros_player_has_no_character_until_it_is_undone(table):
    sam = table.seat("Sam", table.ada)
    table.fall()
    news = []
    table.listeners.append(news.append)

    def played():
        facts = table_info(table.referee, table.referee.viewer(sam.id))
        return next(seat.characters for seat in facts.seats if seat.id == sam.id)

    sam.act("retire", way="blaze")
    assert (played(), news[-1].reseated) == ([], True)
    table.act("undo")
    assert (played(), news[-1].reseated) == ([table.ada.id], True)


@pytest.mark.parametrize("waiting", [0, 1])
def test_a_fall_at_the_brink_ends_only_the_harm_that_still_waits(table, waiting):
    table.shields(0, 0)
    for _ in range(1 + waiting):
        table.harm()
    lines = table.gm.act(table.gm.offers("brink")[0], dice="5 8")
    assert [line.text for line in lines[1:]] == waiting * [
        "This no longer happens: Ada takes Harm."
    ]
