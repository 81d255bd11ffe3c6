"""What the GM is offered and told while setting a table and a conflict out."""

import pytest

from tableside import Table
from tableside.games.fate.rules import FateRules
from tableside.games.fate.victory import Reach
from tests.games.fate.yard import Yard, lay_conflict


def test_the_edition_that_a_table_opens_with_is_no_change_to_tell_or_undo():
    table = Table("fate", rules={"edition": "accelerated"})
    assert [line.text for entry in table.entries for line in entry.lines] == ["Session 1"]
    assert not table.gm.offers("undo")
    assert table.referee.sight(table.referee.gm).rules(FateRules).edition == "accelerated"


@pytest.mark.parametrize("owner", ["Bram", "B", "the scene"])
def test_a_revealed_aspect_is_told_with_its_owner(owner):
    yard = Yard()
    on = {"Bram": yard.bram, "B": "B", "the scene": ""}[owner]
    [line] = yard.act("reveal", about=yard.aspect(on, "Cracked", secret=True))
    assert (line.lead, line.quote) == (f"Revealed: an aspect of {owner}.", "Cracked")


def test_a_turn_with_a_goal_and_nobody_to_attack_offers_move_first():
    yard = Yard(bram={"side": "players"}, begin=False, conflict={"kind": "access"})
    yard.victory(Reach, side="players", zone=yard.zone("E").id)
    yard.begin()
    verbs = [one.verb for one in yard.gm.offers() if one.verb in ("move", "maneuver")]
    assert verbs == ["move", "maneuver"]


def test_the_card_of_a_scene_names_the_conflicts_that_the_players_would_see():
    yard = Yard(begin=False)
    yard.do(lambda play: lay_conflict(play, "Ambush", "XY", hidden=True))
    yard.act("scene", title="The yard")
    yard.act("scene")
    card = next(one for one in yard.gm.panels() if one.subtitle == "The last scene")
    assert [block.text for block in card.blocks] == ["Yard and Bram"]
