import pytest
from playwright.sync_api import expect


@pytest.fixture
def evening(table):
    party = table("contingency")
    return party.gm, party.join("Sam", "Bruna Holt"), party.join("Kim", "Wick")


def test_a_roll_with_an_assist_leads_to_harm_and_is_left_to_fate(evening):
    gm, sam, kim = evening
    sam.tap("Dominion", on="Bruna Holt")
    kim.tap("Assist Bruna Holt").pick("Grace").confirm()
    gm.tap("Add Pressure").confirm()
    sam.expect_accessible().real_dice("7 6 4 2", "1").confirm()
    kim.expect_text("Tight Spot, down from Cost: one Pressure die shows 1")

    gm.pick("Harm").confirm()
    kim.pick("Morale").real_dice("5 4 1").confirm().expect_story(
        "Wick takes Harm on Morale: it holds"
    )
    sam.pick("Endurance").real_dice("8 7 6 6").confirm().expect_text("Downed", on="Bruna Holt")

    gm.tap("Spend Tension").pick("Harm").confirm()
    sam.pick("Endurance").real_dice("5 8").confirm()
    sam.pick("Leave It To Fate").confirm()
    gm.expect_text("Nobody looks", on="Bruna Holt's cup").expect_accessible()

    gm.tap("End the altercation")
    sam.real_dice("2 7 3").confirm()
    kim.expect_story("The cup is lifted. Cost: the best die is a 6 or 7. Bruna Holt lives.")


def test_the_odds_change_as_options_are_picked(evening):
    gm, sam, kim = evening
    sam.tap("Act").pick("Grace").expect_text("38% to succeed")
    sam.pick("Persistence").expect_text("61% to succeed").confirm()
    sam.pick("Push").expect_text("68% to succeed")
    kim.tap("Assist Bruna Holt").confirm()
    sam.expect_text("78% to succeed")
    gm.tap("Add Pressure").confirm()
    sam.expect_text("71% to succeed")
    expect(sam.button("Roll 4d8 + 2 Pressure")).to_be_visible()
