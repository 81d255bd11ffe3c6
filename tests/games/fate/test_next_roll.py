"""Invokes that are named before someone else's roll."""

from fractions import Fraction

import pytest

from tableside.games.fate.dice import shift_odds
from tableside.games.fate.points.next_roll import PlannedInvoke
from tableside.games.fate.points.pool import Pool
from tableside.games.fate.sheet import Sheet
from tableside.kit import Refusal
from tests.games.fate.test_points import Party
from tests.games.fate.test_together import Crew
from tests.games.fate.yard import Yard, dice

SAILOR = {"aspects": ("Old sailor",), "fate_points": 1}


@pytest.mark.parametrize("edition", ["sotc", "core", "accelerated"])
def test_an_ally_can_invoke_for_a_roller_who_is_never_asked(edition):
    yard = Yard(begin=False, edition=edition)
    cy = yard.hero("Cy", "A", **SAILOR)
    yard.act("plan-aid", by=cy)
    assert yard.get(cy).fate_points == 1
    yard.act("test", by=yard.ada, dice=dice(1))
    assert "Ada succeeds with 1 shift" in yard.told
    assert (yard.get(cy).fate_points, yard.all(PlannedInvoke)) == (0, [])


def test_an_invoke_for_an_ally_serves_their_defence():
    yard = Yard()
    yard.act("plan-aid", by=yard.hero("Cy", "A", **SAILOR))
    yard.initiative()
    yard.act("pass")
    yard.contest("attack", 3, target=yard.ada)
    assert "for Ada: Fair" in yard.told
    assert "hits Ada for 1 stress" in yard.told


def test_the_pool_raises_a_difficulty_with_no_opponent_in_the_scene():
    rig = Party(edition="core")
    rig.act("scene")
    rig.act("delete", about=rig.cur)
    rig.act("plan-hindrance", roller=rig.ada, aspect="In debt")
    rig.act("test", by=rig.ada, dice=dice(3))
    rig.act("keep")
    assert "Ada fails by 1" in rig.told
    assert (rig.only(Pool).points, rig.get(rig.ada).owed) == (1, 1)


def test_a_raised_difficulty_takes_a_free_tag_and_waits_through_a_defended_roll():
    yard = Yard(begin=False)
    fog = yard.aspect("", "Fog", free=1, holder="opposition")
    yard.act("plan-hindrance")
    yard.act("contest", by=yard.ada, dice=dice(0))
    yard.act("defend", dice=dice(4))
    assert yard.get(fog).free == 1
    yard.act("test", by=yard.ada, dice=dice(2))
    assert "Ada fails by 2" in yard.told
    assert yard.get(fog).free == 0


@pytest.mark.parametrize(("total", "points"), [(4, 1), (0, 0)])
def test_an_invoke_lapses_if_it_gains_nothing_or_cannot_be_paid_for(total, points):
    yard = Yard(begin=False, edition="core")
    cy = yard.hero("Cy", "A", **SAILOR)
    yard.act("plan-aid", by=cy)
    yard.change(cy, fate_points=points)
    yard.act("test", by=yard.ada, difficulty=1, dice=dice(total))
    assert "lapses" in yard.told
    assert (yard.get(cy).fate_points, yard.all(PlannedInvoke)) == (points, [])


def test_an_aspect_that_was_named_twice_is_invoked_once():
    rig = Party(edition="core")
    rig.change(rig.bea, fate_points=3)
    for _ in range(2):
        rig.act("plan-aid", by=rig.bea)
    rig.act("test", by=rig.ada, dice=dice(-2))
    assert rig.get(rig.bea).fate_points == 2
    assert "aid" not in rig.verbs()


def test_only_whoever_named_an_invoke_or_the_gm_withdraws_it():
    rig = Party()
    sam, kim = rig.seat("Sam", rig.ada), rig.seat("Kim", rig.bea)
    kim.act("plan-aid")
    with pytest.raises(Refusal):
        sam.act("withdraw-invoke")
    kim.act("withdraw-invoke")
    assert rig.all(PlannedInvoke) == []


def test_an_aspect_that_is_hidden_again_is_neither_shown_nor_invoked():
    yard = Yard(begin=False)
    fog = yard.aspect(yard.bram, "Lookout", free=1, holder="opposition")
    yard.act("plan-hindrance")
    yard.act("hide", about=yard.bram)
    assert yard.sight.public().all(PlannedInvoke) == []
    yard.act("test", by=yard.ada, dice=dice(2))
    assert yard.get(fog).free == 1


def test_an_invoke_goes_with_the_ally_who_named_it():
    rig = Party()
    rig.act("plan-aid", by=rig.bea)
    rig.act("delete", about=rig.bea)
    assert rig.all(PlannedInvoke) == []


def test_an_invoke_lapses_with_its_scene():
    rig = Party()
    rig.act("scene")
    rig.act("plan-aid", by=rig.bea)
    rig.act("scene")
    rig.act("return-to-scene")
    assert rig.all(PlannedInvoke) == []


def planned(edition, *, aids=1, hindrances=0):
    """Cy has 1 Fate point, and the opposition 1 free tag, however many invokes they name."""
    yard = Yard(begin=False, edition=edition, pool="no")
    cy = yard.hero("Cy", "A", aspects=("Old sailor", "Kind"), fate_points=1)
    yard.aspect("", "Fog", free=1, holder="opposition")
    for aspect in ("Old sailor", "Kind")[:aids]:
        yard.act("plan-aid", by=cy, aspect=aspect)
    for _ in range(hindrances):
        yard.act("plan-hindrance", roller=yard.ada, aspect="Fog")
    return yard


@pytest.mark.parametrize("edition", ["sotc", "core"])
@pytest.mark.parametrize(("aids", "hindrances"), [(1, 0), (2, 0), (0, 1), (1, 1)])
def test_the_odds_of_a_roll_count_the_invokes_that_wait_for_it(edition, aids, hindrances):
    played = Fraction(0)
    for total, chance in shift_odds(0, opposed=False).items():
        yard = planned(edition, aids=aids, hindrances=hindrances)
        stated = yard.preview("test", by=yard.ada).odds
        yard.act("test", by=yard.ada, dice=dice(total))
        while "keep" in yard.verbs():
            yard.act("keep")
        if "Ada fails" not in yard.told:
            played += chance
    assert Fraction(stated.headline.chance) == played
    assert "invoked beforehand" in stated.covers


def test_a_defender_is_told_of_the_invoke_that_waits_for_their_rival():
    yard = planned("core")
    yard.act("contest", by=yard.ada, target=yard.bram, dice=dice(0))
    assert "Good (+3) or better stops it" in yard.gm.offers("defend")[0].help
    assert Fraction(yard.preview("defend").odds.headline.chance) == Fraction(5, 81)


def test_the_odds_of_a_task_count_an_invoke_that_waits_for_it():
    yard = planned("core")
    yard.act("frame-challenge", skills=["Lore"])
    assert Fraction(yard.preview("attempt", by=yard.ada).odds.headline.chance) == Fraction(50, 81)


def race_with_aid(points=1, **answers):
    """Ada and Cur are equals, and Cy will invoke for Ada."""
    rig = Crew().race(**answers)
    rig.cy = rig.put(Sheet(name="Cy", **SAILOR))
    rig.act("plan-aid", by=rig.cy, roller=rig.ada)
    rig.change(rig.cy, fate_points=points)
    return rig


def chances(rig, who):
    odds = rig.preview("contest-roll", by=who).odds
    return [Fraction(one.chance) for one in (odds.headline, *odds.charts[0].figures)]


def test_the_odds_of_a_contest_count_an_invoke_in_this_exchange_only():
    whole, *exchange = chances(race_with_aid(), "Ada")
    abler = Crew().race()
    abler.change(abler.ada, skills={"Athletics": 4})
    assert exchange == chances(abler, "Ada")[1:]
    assert Fraction(1, 2) < whole < chances(abler, "Ada")[0]
    assert chances(race_with_aid(), "Cur")[0] == 1 - whole
    assert chances(race_with_aid(points=0), "Ada")[0] == Fraction(1, 2)


def test_a_contests_odds_count_the_invoke_of_a_side_that_has_rolled():
    aided, lucky = race_with_aid(), Crew().race()
    aided.exchange(Ada=0)
    lucky.exchange(Ada=2)
    assert chances(aided, "Cur") == chances(lucky, "Cur")


@pytest.mark.parametrize(("ada", "points"), [(1, 0), (3, 1)])
def test_in_a_contest_an_invoke_lapses_only_if_no_rival_is_close(ada, points):
    rig = race_with_aid(side3=["Bea"])
    assert rig.exchange(Ada=ada, Cur=0, Bea=-4) == (1, 1)
    assert rig.get(rig.cy).fate_points == points
