"""The story, the prompts and the odds read well, whatever things are called."""

import pytest

from tableside.games.plot_stress.complication import Complication
from tableside.games.plot_stress.house_rules import GivingIn, HouseRules
from tableside.games.plot_stress.panels import npc_panels, sheet_panels
from tableside.games.plot_stress.sheet import Detail, Npc
from tableside.games.plot_stress.trait_forms import example_of
from tableside.games.plot_stress.traits import Rated, TraitSet, TraitSets
from tableside.kit import Step


@pytest.fixture
def guards(rig):
    return rig.put(
        Npc(name="The Guards", detail=Detail.FIVE_TRACKS, traits=(Rated("Pikes", 8, 2),))
    )


@pytest.mark.parametrize(
    ("npc", "words"),
    [
        (Npc(name="Silas"), "Silas is"),
        (Npc(name="The Duchess"), "The Duchess is"),
        (Npc(name="The Guards"), "The Guards are"),
        (Npc(name="Wasps", detail=Detail.THINNING_MOB, beaten=True), "Wasps are"),
    ],
)
def test_a_group_takes_a_plural_verb_even_after_its_last_minion_drops(npc, words):
    assert npc.does("is", "are") == words


def test_the_odds_of_a_contest_agree_with_a_groups_name(rig, ada, guards):
    assert rig.preview("contest", by=guards, rival=ada).odds.headline.label == "that The Guards win"
    rig.act("contest", by=ada, rival=guards)
    assert rig.preview("raise").odds.headline.label == "that The Guards beat it"
    rig.change(ada, plot_points=1)
    rig.act("raise", traits=["Stubborn"], dice="5 4 3")
    assert rig.preview("add-die").odds.headline.label == "that The Guards beat it"


def test_a_group_takes_stress_in_the_plural(rig, ada, guards):
    rig.act("contest", by=ada, rival=guards)
    rig.act("raise", dice="5 4")
    rig.act("raise", dice="4 3")
    assert rig.only(Step).heading(rig.sight) == "The Guards take d4 Stress"


def test_it_is_the_gm_who_spends_and_earns_an_npcs_plot_points(rig, ada, guards):
    rig.put(HouseRules(giving_in=GivingIn.EARNS))
    rig.act("contest", by=guards, rival=ada)
    rig.act("raise", extra=1, dice="3 2 2")
    assert "The GM spends 1 Plot Point on 1 extra die." in rig.told
    rig.act("raise", dice="4 4")
    rig.act("give-in")
    assert "The Guards give in to Ada, and the GM earns 1 Plot Point." in rig.told


def test_a_complications_name_is_quoted_so_that_any_name_fits_its_verb(rig):
    geese = rig.put(Complication(name="Alarmed geese", die=6))
    rig.act("step-up", about=geese)
    assert rig.told == "“Alarmed geese” steps up to d8."


def test_a_recap_has_a_tests_result_and_not_its_wordless_start(rig, roll_test):
    roll_test("3 2", "4 4")
    recap = str(rig.gm.recap())
    assert "Success for Ada." in recap
    assert "makes a Test" not in recap


def test_a_recap_tells_how_each_contest_that_it_starts_came_out(rig, ada, bo):
    for number in range(9):
        rig.act("contest", by=ada, rival=bo, stakes=f"Wish {number}")
        rig.act("raise", dice="3 2")
        rig.act("raise", dice="4 4")
        rig.act("give-in")
    rig.act("contest", by=ada, rival=bo, stakes="Never mind")
    rig.act("cancel")
    told = [line.lead for line in rig.gm.recap().lines]
    assert told == ["Ada takes on Bo.", "Ada gives in to Bo."] * 8


def test_a_recap_has_a_worded_test_with_its_result_unless_it_missed(rig, roll_test):
    roll_test("8 8", "2 2", stakes="The hatch")
    rig.act("stress", track="Angry")
    for _ in range(8):
        roll_test("3 2", "4 4", stakes="The winch")
    told = [line.lead for line in rig.gm.recap().lines]
    assert told == ["Ada makes a Test.", "Success for Ada."] * 8


def test_a_mobs_badge_counts_its_minions(rig):
    mob = rig.put(Npc(name="Geese", detail=Detail.THINNING_MOB, minions=(6, 6, 6)))
    [panel] = npc_panels(mob, None)
    assert [badge.text for badge in panel.badges] == ["A mob, 3 left"]


def test_a_recap_says_what_a_wordless_test_tackled(rig, roll_test):
    rig.put(Complication(name="Smoke", die=8))
    roll_test("3 2", "4 4", aim="Smoke")
    assert "Success for Ada, on “Smoke”." in str(rig.gm.recap())


def test_a_cards_folded_traits_are_counted_one_by_one(rig, ada):
    [panel] = sheet_panels(ada, rig.sight)
    [traits] = [block for block in panel.blocks if block.label == "Traits"]
    assert (len(traits.items), traits.count) == (5, 7)


@pytest.mark.parametrize("assets", ["Assets", "Edges"])
def test_assets_have_examples_of_their_own_under_any_name(rig, assets):
    sets = (TraitSet("Resources"), TraitSet(assets))
    rig.change(rig.sight.only(TraitSets), sets=sets)
    examples = [example_of(kind, rig.sight) for kind in sets]
    assert examples == ["A cousin in customs", "A borrowed uniform"]


@pytest.mark.parametrize(
    ("call", "deals"),
    [
        ({}, [True, False]),
        ({"aim": "Smoke", "risk": "nothing"}, [False, True]),
        ({"aim": "Ada: Injured"}, [False, False]),
    ],
)
def test_a_tests_dice_say_that_they_deal_stress_only_if_they_would(rig, ada, call, deals):
    rig.put(Complication(name="Smoke", die=8))
    rig.change(ada, plot_points=1)
    rig.act("deal-stress", about=ada, die=6, track="Injured")
    rig.act("call-test", roller=ada, dice="4 4 2", **call)
    rig.act("attempt", traits=["Engines"], dice="4 3 3")
    [step] = rig.all(Step)
    [panel] = step.panels(rig.sight)
    assert ["Stress" in tray.hint for tray in panel.blocks] == deals
