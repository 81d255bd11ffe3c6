import pytest

from tableside.games.turbopulp.hero import Hero, Levels
from tableside.games.turbopulp.house_rules import CONDITIONS, HouseRules
from tableside.kit import GM, Step
from tests.exchange.samples import bring, exported


def test_a_new_hero_needs_only_a_name(table):
    table.seat("Sam").act("create-character", name="Cy", traits="Bold\n\n Bold \nQuick")
    cy = table.named(Hero, "Cy")
    assert (list(cy.skills.values()), cy.traits) == ([7, 6, 5, 5, 4, 3], ("Bold", "Quick"))


@pytest.mark.parametrize(
    ("levels", "extras", "rating"),
    [((0, 0, 0), True, 10), ((2, 1, 4), True, 16), ((2, 1, 4), False, 13), ((5, 5, 5), True, 20)],
)
def test_a_threat_rating_is_ten_plus_skills_plus_the_higher_of_traits_and_extras(
    levels, extras, rating
):
    assert Hero(name="Cy", levels=Levels(*levels)).rating(HouseRules(extras=extras)) == rating


def test_the_lists_are_the_tables_to_edit_and_a_new_skill_is_fair(table):
    table.act("house-rules", skills="Ferocity\nSorcery", conditions="Cursed")
    table.place("Imp")
    table.act("face", by=table.ben, skill="Sorcery", dice="4 5")
    assert "Fair (4) beats one die" in table.told
    assert table.labels("settle", "condition") == ["Cursed"]


def test_a_decision_roll_settles_it_at_a_stroke_and_costs_nothing(table):
    table.act("act", by=table.ben, skill="Flair")
    table.act("roll-skill", dice="9 0")
    assert table.told == "Ben rolls Flair. Miss: Good (5) beats neither die."
    assert (table.all(Step), table.ben.conditions, table.bowl) == ([], (), 20)


def test_a_trait_lifts_a_decision_roll_too(table):
    table.act("call-roll", hero=table.ada, skill="Flair")
    table.act("roll-skill", dice="9 9")
    table.act("settle", traits=["Charm"], words="I bow.")
    assert table.told == "Ada uses Charm: Contested Hit, up from Miss.\nI bow."


def test_each_skill_shows_its_odds_with_and_without_a_trait(table):
    table.change(table.ada, skills={"Ferocity": 8, "Flair": 2})
    options = table.field("act", "skill", by=table.ada).options
    assert [option.odds.percent for option in options[:3]] == ["96%", "36%", "64%"]
    charts = table.preview("act", by=table.ada, skill="Flair").odds.charts
    assert [[f.percent for f in chart.figures] for chart in charts] == [
        ["4%", "32%", "64%"],
        ["36%", "64%"],
    ]


def test_an_extra_works_once_in_an_adventure(table):
    table.act("use-extra", by=table.ada)
    table.act("scene")
    assert "use-extra" not in table.verbs()
    table.leave(0)
    table.act("begin-climax")
    table.act("declare-loss")
    table.act("begin-adventure")
    assert "use-extra" in table.verbs()


def test_a_table_without_extras_offers_none(table_with):
    assert "use-extra" not in table_with(extras=False).verbs()


def test_luck_is_a_counter_on_the_sheet(table):
    sam = table.seat("Sam", table.ada)
    tap = next(panel for panel in sam.panels() if panel.title == "Ada").blocks[-1].more
    sam.act(tap.verb, tap.answers, about=tap.about)
    assert table.ada.luck == 1


def test_with_every_condition_marked_a_hero_is_out_until_the_gm_clears_one(table):
    table.change(table.ben, conditions=CONDITIONS[1:])
    table.place("Guards", "Dogs")
    table.face(table.ben, "contested")
    table.act("settle")
    assert "out of the scene" in table.told
    assert table.verbs(table.ben) == set()
    assert "clear-conditions" in table.verbs(GM)
    table.act("clear-conditions", conditions=["Winded"])
    assert table.verbs(table.ben) == {"act", "face"}


def test_the_editor_ticks_conditions_and_used_traits(table):
    table.change(table.ada, conditions=("Soaked",))
    assert table.options("edit", "conditions", about=table.ada)[-2:] == ["Wounded", "Soaked"]
    table.act("edit", about=table.ada, conditions=["Winded"], traits_used=["Charm"])
    assert (table.ada.conditions, table.ada.fresh_traits) == (("Winded",), ["Dash"])


def test_a_renamed_skill_keeps_its_rank_and_a_renamed_condition_its_mark(table):
    table.change(table.ben, skills={**table.ben.skills, "Ferocity": 7}, conditions=("Winded",))
    table.act("act", by=table.ben, skill="Ferocity")
    table.act(
        "house-rules",
        skills="Brawn\nFlair\nDaring\nGuile\nWits\nGrit",
        conditions="Breathless\nRattled\nFurious\nHumiliated\nWounded",
    )
    assert "Ferocity" not in table.ben.skills
    assert table.ben.conditions == ("Breathless",)
    table.act("roll-skill", dice="7 7")
    assert table.told.startswith("Ben rolls Brawn. Decisive Hit: Superb (7)")


def test_the_preview_of_an_import_uses_this_games_words(table):
    [hero] = bring(table, exported(table, table.ada)).characters
    assert (hero.stunts_label, hero.stunts[0].name) == ("Extras", "Horse")
    assert hero.consequences_label == "Conditions"
