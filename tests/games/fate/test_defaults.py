"""What a group expects to find offered, or chosen already."""

import pytest

from tableside.games.fate.aspect import Aspect
from tableside.games.fate.sheet import Sheet
from tableside.testing import Rig
from tests.games.fate.test_points import Party
from tests.games.fate.yard import Yard, dice


def test_an_opposed_roll_can_discover_an_aspect_of_whoever_resists_it():
    yard = Yard(begin=False, edition="core")
    secret = yard.aspect(yard.bram, "Turncoat", secret=True)
    yard.act("contest", by=yard.ada, aim="hidden", dice=dice(2))
    yard.act("defend", dice=dice(0))
    assert (yard.get(secret).secret, yard.get(secret).free) == (False, 1)


def test_a_test_that_succeeds_with_style_asks_for_no_invoke():
    rig = Party(edition="core")
    rig.act("test", by=rig.ada, difficulty=1, dice=dice(4))
    assert "for succeeding with style" in rig.told


@pytest.mark.parametrize(("free", "effect"), [(1, "reroll"), (2, "bonus")])
def test_a_reroll_is_not_suggested_where_free_tags_are_sure_to_succeed(free, effect):
    yard = Yard(begin=False, edition="core")
    yard.aspect("", free=free)
    yard.act("test", by=yard.ada, difficulty=0, dice=dice(-4))
    yard.act("invoke")
    assert ("to reroll" in yard.told) == (effect == "reroll")


@pytest.mark.parametrize(("edition", "free"), [("sotc", 1), ("core", 0), ("accelerated", 0)])
def test_only_spirit_of_the_century_gives_a_free_tag_on_the_gms_aspect(edition, free):
    rig = Rig("fate", edition=edition)
    rig.act("add-aspect", text="Fog")
    assert rig.only(Aspect).free == free


def test_a_conflict_with_no_opposition_begins_with_the_opponents_in_sight():
    rig = Party()
    lurker = rig.put(Sheet(name="Lurker", npc=True, side="opposition"))
    rig.act("hide", about=lurker)
    rig.act("frame-conflict")
    assert rig.labels("begin", "foes") == ["Cur"]
    rig.act("begin")
    rig.act("initiative")
    assert "Cur" in rig.told


def test_a_verb_agrees_with_its_doer_before_a_comma():
    assert Sheet(name="Ada").does("drive, with Bram") == "Ada drives, with Bram"


def test_a_challenge_has_no_odds_until_a_skill_is_ticked():
    rig = Party()
    assert rig.preview("frame-challenge").odds is None
    assert rig.preview("frame-challenge", skills=[]).odds is None
    assert rig.preview("frame-challenge", skills=["Athletics"]).odds
