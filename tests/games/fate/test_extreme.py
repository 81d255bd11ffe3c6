"""The extreme consequence as an answer to a hit."""

import pytest

from tableside.games.fate.aspect import Aspect, Boost, Consequence
from tableside.games.fate.harm import strike
from tests.games.fate.yard import Yard

ASPECTS = ("Pirate", "In debt", "Quick")


def hit(size, edition="core", **ada):
    yard = Yard({"aspects": ASPECTS} | ada, edition=edition)
    yard.do(lambda play: strike(play, yard.conflict, yard.bram.id, yard.ada.id, size))
    return yard


@pytest.mark.parametrize("edition", ["sotc", "core", "accelerated"])
def test_an_extreme_consequence_absorbs_8_and_replaces_any_aspect_but_the_high_concept(edition):
    yard = hit(8, edition)
    assert yard.labels("absorb-extreme", "aspect") == ["In debt", "Quick"]
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick")
    ada = yard.get(yard.ada)
    assert (ada.aspects, ada.marks, ada.standing) == (("Pirate", "In debt", "One hand"), {}, True)
    assert (yard.only(Aspect).free, yard.only(Aspect).holder) == (1, "opposition")
    assert not yard.all(Boost)


def test_no_roll_removes_an_extreme_consequence():
    yard = hit(8)
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick")
    assert yard.field("test", "remove", by=yard.ada) is None


def test_what_is_left_of_the_hit_takes_boxes_and_consequences():
    yard = hit(12)
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick", way="mild")
    assert (yard.get(yard.ada).health, yard.only(Consequence).severity) == ((2,), "mild")


@pytest.mark.parametrize(
    ("size", "ada", "standing"),
    [
        (22, {}, True),
        (23, {}, False),
        (15, {"extreme": "Quick"}, False),
        (15, {"aspects": ("Pirate",)}, False),
        (15, {"npc": True}, False),
    ],
)
def test_a_hit_that_only_an_extreme_consequence_can_take_waits_for_it(size, ada, standing):
    yard = hit(size, **ada)
    assert yard.get(yard.ada).standing == standing


def test_conceding_pays_for_an_extreme_consequence_too():
    yard = hit(8)
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick")
    yard.act("concede", by=yard.ada)
    assert yard.get(yard.ada).fate_points == 2


def test_an_extreme_consequence_keeps_its_free_tag_until_it_is_used():
    yard = hit(8)
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick")
    yard.act("concede", by=yard.ada)
    yard.act("scene")
    assert (yard.only(Aspect).text, yard.only(Aspect).free) == ("One hand", 1)


def test_ending_a_scene_warns_of_no_loss_of_a_concession_or_an_extreme_consequence():
    yard = hit(8)
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick")
    yard.act("concede", by=yard.ada)
    yard.change(yard.only(Aspect), free=0)
    assert not yard.preview("scene").remarks
    yard.act("scene")
    assert not yard.all(Aspect)


def test_a_card_says_which_consequence_is_extreme():
    yard = hit(8)
    yard.act("absorb-extreme", extreme="One hand", aspect="Quick")
    card = next(one for one in yard.gm.panels() if one.about == yard.ada.id)
    items = [item for block in card.blocks for item in getattr(block, "items", ())]
    [item] = [one for one in items if one.text == "One hand"]
    assert [badge.text for badge in item.badges] == ["Extreme", "1 free tag for the opposition"]
