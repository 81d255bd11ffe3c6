"""What cards, prompts, the story and the TV say."""

from tableside.engine.roll_in_hand import OpenForm, roll_in_hand
from tableside.games.fate.conflict import Withdrawal
from tableside.games.fate.points.compel import Compel
from tableside.games.fate.stunt import Stunt
from tableside.kit.maps import attach
from tests.engine.test_roll_in_hand import TV
from tests.games.fate.yard import Yard, dice


def test_a_compel_names_its_trouble_where_it_is_answered():
    yard = Yard({"aspects": ("Wanted",)})
    yard.act("compel", about=yard.ada, text="A guard knows you")
    assert yard.only(Compel).situation(yard.sight) == "A guard knows you"


def test_a_maneuver_on_oneself_does_not_repeat_the_name():
    yard = Yard()
    yard.act("maneuver", target=yard.ada, text="High up", dice=dice(4))
    assert "Ada places an aspect on themselves" in yard.told


def test_fate_core_offers_survival_only_to_those_who_have_it():
    for skills, offered in (({}, False), ({"Survival": 2}, True)):
        yard = Yard({"skills": skills}, edition="core")
        field = next(one for one in yard.preview("move").fields if one.name == "skill")
        assert any("Survival" in one.label for one in field.options) == offered


def test_a_hidden_aspect_has_a_badge_that_a_small_card_keeps():
    yard = Yard()
    yard.aspect(yard.bram, "A spy", secret=True)
    card = next(one for one in yard.gm.panels() if one.about == yard.bram.id)
    spy = next(one for block in card.blocks for one in getattr(block, "items", ()))
    assert [badge.mood for badge in spy.badges if badge.text == "Hidden"] == ["mixed"]


def test_several_concessions_are_counted_in_the_games_words():
    yard = Yard(begin=False)
    for one in (yard.ada, yard.bram):
        withdrawal = Withdrawal(conflict=yard.conflict.id, who=one.id)
        yard.do(lambda play, withdrawal=withdrawal: attach(play, withdrawal))
    assert "the concession (2 of them)" in str(yard.preview("delete", about=yard.conflict))


def test_the_card_of_a_scene_that_was_left_does_not_list_a_stunts_use():
    stunt = Stunt(name="Sprint", skill="Athletics", bonus=2, limit="scene")
    yard = Yard({"stunts": (stunt,)}, begin=False)
    yard.act("scene", title="The yard")
    yard.act("test", by=yard.ada, skill="Athletics", stunts=["0"], dice=dice(4))
    yard.act("scene", title="The road")
    card = next(one for one in yard.gm.panels() if one.subtitle == "The last scene")
    assert "Stunt" not in str(card)


def test_the_tv_has_no_odds_for_a_turn_until_an_action_is_opened():
    yard = Yard()
    assert roll_in_hand(yard.referee, TV, []) is None
    opened = OpenForm(yard.gm.offers("attack")[0].id, {})
    assert roll_in_hand(yard.referee, TV, [opened])[0].label == "Attack"
