import pytest

from tableside.games.turbopulp.adventure import Pile
from tableside.games.turbopulp.hero import Hero


@pytest.fixture
def table(table_with):
    return table_with(threat="pile-per-hero")


def test_a_change_to_a_pile_says_whose_it_is_by_their_present_name(table):
    table.act("edit", about=table.ada, name="Adele")
    table.act("edit", about=table.all(Pile)[0], tokens=3)
    assert "changed Adele's Threat" in table.told


def test_the_piles_of_deleted_heroes_can_be_told_apart(table):
    table.act("delete", about=table.ada)
    table.act("delete", about=table.ben)
    labels = [choice.label for choice in table.field("place-threat", "pile").options]
    assert labels == ["Threat left by Ada", "Threat left by Ben"]


def test_a_hero_who_joins_late_can_be_given_a_pile(table):
    cleo = table.put(Hero(name="Cleo"))
    table.act("add-pile", about=cleo)
    assert "add-pile" not in table.verbs()
    table.act("act", by=cleo, skill="Flair")
    table.act("convert")
    assert [pile.tokens for pile in table.all(Pile)] == [10, 10, 9]


def test_a_deleted_heros_temporary_card_goes_back_to_their_pile(table):
    before = [pile.tokens for pile in table.all(Pile)]
    table.place("Flood", kind="temporary")
    table.act("delete", about=table.ada)
    assert table.labels("face", "threat") == ["Flood"]
    assert [pile.tokens for pile in table.all(Pile)] == [before[0], before[1] - 1]


@pytest.mark.parametrize("hide_bowl", [False, True])
@pytest.mark.parametrize(
    ("threat", "what"), [("one-bowl", "the bowl"), ("pile-per-hero", "every pile")]
)
def test_the_adventure_says_what_there_is_to_empty(table_with, threat, what, hide_bowl):
    panels = table_with(threat=threat, hide_bowl=hide_bowl).join("Kim").panels()
    [badge] = next(one.badges for one in panels if one.title == "The adventure")
    assert badge.text == f"Empty {what} to reach the climax"


def test_nobody_is_given_a_pile_beside_one_bowl(table_with):
    table = table_with()
    table.put(Hero(name="Cleo"))
    assert "add-pile" not in table.verbs()


def test_a_threat_is_aimed_at_a_benched_hero_only_if_the_gm_says_so(table):
    table.change(table.ada, benched=True)
    table.place("Guards")
    assert [pile.tokens for pile in table.all(Pile)] == [10, 9]
