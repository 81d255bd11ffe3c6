import pytest
from msgspec import structs

from tableside.games.plot_stress.distinction import Distinction
from tableside.games.plot_stress.traits import TraitSets


def edit(rig, answers):
    rig.act("edit", answers, about=rig.only(TraitSets))


def traits(rig, sheet):
    return {one.name: one for one in rig.get(sheet).traits}


@pytest.mark.parametrize("removed", ["Refinements", "Aspects", "Resources"])
def test_a_set_keeps_its_traits_if_it_is_renamed_as_another_is_removed(rig, ada, removed):
    record = rig.only(TraitSets)
    kept = [one for one in record.sets if one.name != removed]
    sets = [structs.replace(one, name="Creeds") if one.name == "Values" else one for one in kept]
    rig.change(record, sets=tuple(sets))
    now = traits(rig, ada)
    assert [now[name].set for name in ("Engines", "Loyalty", "Stubborn", "Heirloom")] == [
        "Refinements",
        "Creeds",
        "Aspects",
        "Resources",
    ]


def test_a_shared_trait_is_renamed_wherever_it_is_used_and_a_new_one_is_given_out(rig, ada):
    rig.change(ada, distinctions=(Distinction("Handy", trait="Fixin'"),))
    before = rig.get(ada)
    usual = "Fightin'\nMendin'\nFlirtin'\nFinaglin'\nFinessin'\nSailin'"
    edit(rig, {"sets[Styles].usual": usual})
    now = traits(rig, ada)
    assert (now["Mendin'"].die, now["Sailin'"].die, now["Engines"].under) == (10, 4, "Mendin'")
    assert set(now) - {one.name for one in before.traits} == {"Mendin'", "Sailin'"}
    assert rig.get(ada).distinctions[0].trait == "Mendin'"
    rig.act("undo")
    assert rig.get(ada) == before


def test_a_shared_trait_that_is_removed_stays_on_the_sheets(rig, ada):
    edit(rig, {"sets[Values].usual": "Honesty\nMight"})
    assert rig.get(ada) == ada


def test_an_asset_joins_its_renamed_set_and_the_story_names_the_change(rig, ada):
    rig.change(ada, plot_points=1)
    edit(rig, {"sets[Assets].name": "Edges"})
    assert "the trait sets: Sets (Edges, was Assets)." in rig.told
    rig.act("asset", name="Rope")
    assert traits(rig, ada)["Rope"].set == "Edges"
