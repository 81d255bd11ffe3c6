import pytest

from tableside.games.breakdown import GAME
from tableside.games.breakdown.house_rules import DarknessTone
from tableside.games.breakdown.pro import Pro
from tableside.games.breakdown.threat import Threat
from tableside.kit import Refusal, Scene
from tableside.kit.table import PlannedScene
from tableside.testing import Rig, conforms

STARTERS = [starter.name for starter in GAME.starters]


def items(seat, title):
    (panel,) = (panel for panel in seat.panels() if panel.title == title)
    return panel.blocks[0].items


def test_anyone_frames_a_scene_with_where_who_and_why(crew, ada, ben):
    crew.seat("Sam", ada).act("frame-scene", where="The roof", who=[ada, ben], why="To talk.")
    assert crew.told == "The roof\nTo talk.\nWith Ada and Ben."


@pytest.mark.parametrize("verb", ["frame-scene", "play-snap"])
def test_a_scene_is_not_ended_by_one_that_was_framed_at_the_same_moment(crew, verb):
    crew.fight(crew.pro("Ada", fury=6), "focus", "611", "4")
    crew.act("adjust")
    seen = crew.gm.offer(verb)
    crew.act("frame-scene", where="The roof")
    with pytest.raises(Refusal, match="changed"):
        crew.act(seen)


def test_ending_a_scene_returns_to_free_narration(crew):
    crew.act("frame-scene")
    crew.act("end-scene")
    assert not crew.all(Scene)


def test_the_table_sees_who_has_framed_the_fewest_scenes(crew):
    sam, kit = crew.seat("Sam"), crew.seat("Kit")
    for seat in (crew.gm, sam, sam):
        seat.act("frame-scene")
    shown = [(item.value, bool(item.badges)) for item in items(kit, "Scenes framed")]
    assert shown == [("1", False), ("2", False), ("0", True)]


def test_the_story_guide_holds_shared_notes_and_those_of_darkness(crew):
    sam = crew.seat("Sam")
    sam.act("add-to-guide", text="Who called?")
    crew.act("add-to-guide", text="It was Ben.", secret=True)
    assert [item.text for item in items(sam, "Story Guide")] == ["Who called?"]
    assert len(items(crew.gm, "Story Guide")) == 2


def test_darkness_sees_every_pool_opening_and_debt_on_the_sheets(crew):
    ada = crew.pro("Ada", fury=5)
    crew.opening(ada)
    crew.fight(ada, "fury", "61111", "4")
    crew.act("adjust")
    (sheet,) = (panel for panel in crew.gm.panels() if panel.title == "Ada")
    focus, compassion, fury, owes, openings, _ = sheet.blocks
    assert [focus.label, compassion.label, fury.label] == [
        "Focus 3/8",
        "Compassion 3/8",
        "Fury 6/8",
    ]
    assert [item.text for item in owes.items] == ["A Scene for a Snap of Fury"]
    assert len(openings.items) == 1


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_has_four_pros_and_three_scenes_that_bring_on_its_threats(starter):
    rig = Rig(GAME, starter)
    assert (len(rig.all(Pro)), len(rig.all(Scene)), len(rig.all(PlannedScene))) == (4, 1, 2)
    assert rig.preview("conflict", by=rig.all(Pro)[0]).odds
    for planned in rig.all(PlannedScene):
        rig.act("start-scene", about=planned)
    assert not [threat for threat in rig.all(Threat) if threat.hidden]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("starter", STARTERS)
def test_the_game_conforms(starter, seed):
    conforms(GAME, starter, seed=seed)


def test_the_game_conforms_when_a_darkness_tone_always_costs_a_die():
    conforms(GAME, seed=2, darkness_tone=DarknessTone.LOSE)
