"""Of another tool's file nothing is dropped unsaid, and nothing hidden reaches a player."""

from random import Random

import pytest
from msgspec import json

from tableside.engine.plugin.installed import game_names
from tableside.engine.sight import Sight
from tableside.kit import Character
from tableside.kit.table import PlannedScene, start_planned
from tableside.testing import Rig
from tests.exchange.marked import WORD, Marked
from tests.exchange.samples import bring, exported

pytestmark = [
    pytest.mark.parametrize("game", game_names()),
    pytest.mark.parametrize("tool", [Marked.cortex, Marked.foundry_fate, Marked.fari]),
]


def words_in(*things):
    return set(WORD.findall(json.encode(things).decode()))


def imports(game, tool):
    for seed in range(12):
        marked, rig = Marked(Random(seed)), Rig(game)
        sam = rig.seat("Sam")
        seat, role = [(None, "player"), (None, "opposition"), (sam, "player")][seed % 3]
        file = tool(marked)
        yield marked, rig, sam, seat, bring(rig, file, seat=seat, roles=[role])


def test_every_text_is_placed_kept_in_the_notes_or_listed(game, tool):
    for marked, rig, _, seat, report in imports(game, tool):
        if seat and tool is Marked.fari:
            assert "The scenes are left out" in report.unplaced[0]
        else:
            listed = [report.unplaced, report.characters[0].remarks]
            assert marked.words - words_in(rig.referee.state.records, listed) == set()


def test_what_a_file_hides_reaches_no_player(game, tool):
    for marked, rig, sam, seat, report in imports(game, tool):
        for scene in rig.all(PlannedScene):
            rig.do(lambda play, scene=scene: start_planned(scene, play))
        for character in rig.all(Character):
            rig.change(character, audience=("all",))
        marks = rig.referee.viewer(sam.id).marks
        sight = Sight(rig.referee.state, marks)
        seen = [one for one in rig.referee.state.records.values() if sight.sees(one.audience)]
        files = [exported(rig, one, marks) for one in sight.all(Character)]
        got = words_in(sam.view(), sam.story(), seen, files, report if seat else None)
        assert got & marked.secrets == set()
