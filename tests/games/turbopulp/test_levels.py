import pytest

from tableside.games.turbopulp.hero import Hero, Levels
from tableside.games.turbopulp.house_rules import SKILLS, HouseRules
from tableside.kit.sheets import history_of
from tests.table.adventures.comparing import loaded, saved


@pytest.fixture
def resting(table_with):
    return table_with(begin=False)


def lose(table):
    table.leave(0)
    table.act("begin-climax")
    table.act("declare-loss")


def test_a_level_is_granted_only_between_adventures(table):
    assert "advance" not in table.verbs()
    lose(table)
    table.act("advance")
    assert (table.ada.granted, table.ben.granted) == (("any",), ("any",))


def test_a_level_in_skills_raises_one_rank_and_the_threat_rating(resting):
    resting.act("advance")
    resting.act("take-level", by=resting.ada, kind="skills", skill="Wits")
    ada = resting.ada
    assert (ada.rank("Wits"), ada.levels, ada.rating(HouseRules())) == (6, Levels(1, 0, 0), 11)
    assert "take-level" not in resting.verbs(ada)
    assert [line.text for line in history_of(ada, resting.sight)] == [
        "Was granted a level.",
        "Skills level 1: Wits rises to Great (6). Threat Rating 10 → 11.",
    ]


@pytest.mark.parametrize("kind", ["traits", "extras"])
def test_a_level_in_traits_or_extras_adds_one(resting, kind):
    resting.act("advance", kind=kind)
    assert resting.options("take-level", "kind", by=resting.ben) == [kind]
    resting.act("take-level", by=resting.ben, text="New")
    assert (getattr(resting.ben, kind), resting.ben.level(kind)) == (("New",), 1)


def test_a_trait_that_is_taken_twice_has_two_boxes(resting):
    resting.act("advance", kind="traits")
    resting.act("take-level", by=resting.ada, text="Dash")
    assert resting.ada.fresh_traits == ["Dash", "Charm", "Dash 2"]


def test_no_level_passes_five_and_no_rank_passes_spectacular(resting):
    resting.change(resting.ada, levels=Levels(4, 5, 0), skills=dict.fromkeys(SKILLS[1:], 8))
    resting.act("advance")
    assert resting.options("take-level", "kind", by=resting.ada) == ["skills", "extras"]
    assert resting.options("take-level", "skill", by=resting.ada) == ["Ferocity"]


def test_a_hero_is_granted_no_more_levels_than_they_have_room_for(resting):
    resting.change(resting.ada, levels=Levels(5, 4, 5))
    resting.act("advance")
    resting.act("advance")
    assert (len(resting.ada.granted), len(resting.ben.granted)) == (1, 2)


def test_a_table_without_extras_has_no_level_in_them(table_with):
    table = table_with(begin=False, extras=False)
    table.act("advance")
    assert table.options("take-level", "kind", by=table.ada) == ["skills", "traits"]


def test_a_level_of_a_named_kind_is_spent_before_a_free_one(resting):
    resting.act("advance")
    resting.act("advance", kind="skills")
    resting.act("take-level", by=resting.ada, kind="skills")
    assert resting.ada.granted == ("any",)


def test_a_level_keeps_until_it_is_taken_and_does_not_refill_the_bowl(resting):
    resting.act("end-session", advance=True)
    resting.act("begin-adventure")
    resting.reload()
    resting.act("take-level", by=resting.ada)
    assert (resting.ada.levels.skills, resting.bowl) == (1, 20)


@pytest.mark.parametrize(("answers", "left"), [({}, ()), ({"clear": False}, ("Winded",))])
def test_a_new_adventure_refreshes_boxes_and_offers_to_clear_conditions(table, answers, left):
    lose(table)
    table.change(table.ada, conditions=("Winded",), traits_used=("Dash",), extras_used=("Horse",))
    table.act("begin-adventure", **answers)
    assert (table.ada.conditions, table.ada.traits_used, table.ada.extras_used) == (left, (), ())


def test_an_adventure_file_keeps_a_level_that_is_not_yet_taken(resting):
    resting.act("advance", kind="traits")
    assert loaded("turbopulp", saved(resting).text).named(Hero, "Ada").granted == ("traits",)
