"""Breakdown, played by Darkness on a laptop and two players on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_sheets import open_sheet


@pytest.fixture
def party(table):
    return table("breakdown")


def test_a_conflict_with_a_helper_a_seize_a_snap_and_an_undo(party):
    gm, sam, kit = party.gm, party.join("Sam", "Ruth"), party.join("Kit", "Tam")
    sam.tap("Start a Conflict").pick("Fury").fill("If you win", "We keep the keys").confirm()
    kit.tap("Join in").pick("Help Ruth", "Compassion").expect_text("We keep the keys").confirm()
    gm.confirm()
    sam.expect_text("Roll 5 Fury").expect_accessible().real_dice("6 5 5 4 4").confirm()
    kit.real_dice("4 1").confirm()
    gm.real_dice("5 3 2 1").confirm()
    kit.expect_story("Darkness wins, 3 successes to 1. The Tone is Fury")

    sam.tap("Seize Narration").pick("I have an interview").confirm()
    gm.expect_text("I have an interview in the city", on="Darkness")
    sam.expect_text("Narrate, in a Tone of Fury").confirm()
    kit.pick("Compassion falls to 3").confirm()
    sam.pick("No relief").confirm()
    kit.expect_story("Ruth Kessel Snaps, with Fury at 6")
    gm.expect_text("A Scene for a Snap", on="Ruth Kessel").expect_accessible()

    gm.undo()
    sam.expect_text("Snap, or find relief").pick("Deal with it").confirm()
    sam.expect_story("Ruth Kessel lets it out").expect_text("Fury 5/8", on="Ruth Kessel")
    kit.expect_text("Compassion 3/8", on="Tam Okoro")
    expect(gm.page.get_by_text("A Scene for a Snap")).to_have_count(0)

    # Each of several quick taps on a plus counts.
    gm.settle().button("Raise Compassion", on="Tam Okoro").click(click_count=3, delay=20)
    kit.expect_text("Compassion 6/8", on="Tam Okoro")


def test_the_odds_change_as_options_are_picked(party):
    party.act("threaten")
    sam = party.join("Sam", "Ruth")
    sam.expect_text("75% to win").pick("Compassion").expect_text("34% to win")


def test_an_ordinary_roll_takes_three_taps(party):
    sam = party.join("Sam", "Ines")
    sam.tap("Compassion 3/6", on="Ines").confirm()
    party.act("oppose")
    sam.tap("Roll 3 Compassion").expect_story("Ines Baptiste rolls")


def test_a_whole_conflict_is_played_by_keyboard(party):
    gm, sam = party.gm, party.join("Sam", "Ruth")
    sam.key("Start a Conflict").expect_accessible().key("Start the Conflict")
    gm.expect_text("Darkness dice").expect_accessible().key("Ready")
    sam.expect_text("Roll 5 Fury").expect_accessible().key_dice("6 3 2 1 1")
    gm.key_dice("5 4 4 1")
    sam.expect_text("Narrate, in a Tone of Fury").expect_accessible().key("Narrate")
    sam.expect_text("Snap, or find relief").expect_accessible()
    sam.reach(sam.page.get_by_role("radio", name="No relief")).press("ArrowDown")
    sam.key("Done").expect_story("Ruth Kessel lets it out")


def test_a_break_is_explained_and_its_scene_is_the_next_thing_to_do(party):
    gm, sam = party.gm, party.join("Sam", "Ruth")
    gm.menu("Edit Ruth", on="Ruth Kessel").fill("Fury: dice", 7).confirm()
    sam.tap("Start a Conflict").pick("Fury").confirm()
    gm.confirm()
    sam.real_dice("6 6 6 1 1 1 1").confirm()
    gm.real_dice("4 4 4 4").confirm()
    sam.confirm().expect_text("you cannot win until you recover").pick("No relief").confirm()
    sam.pick("Focus").confirm()
    expect(sam.button("Play the Break")).to_be_in_viewport(ratio=1)
    sam.tap("Play the Break").confirm().expect_story("Ruth Kessel Breaks")


def test_a_reflection_says_what_it_will_change(party):
    sam = party.join("Sam", "Ruth")
    party.act("lull")
    sam.tap("Reflect").expect_text("Reflect, and change nothing").expect_accessible()
    sam.pick("Max +1").expect_text("The Maximum of Focus goes from 6 to 7.").confirm()
    sam.expect_text("Focus 3/7", on="Ruth Kessel")


def test_a_pro_is_made_from_nothing_on_a_phone_and_reflects(table):
    party = table("breakdown", starter=False)
    sam = party.join("Sam").tap("Make a Pro").fill("Name", "Ada").confirm()
    sam.tap("Lower Focus").expect_text("Dice: 1 left").tap("Raise Fury")
    sam.tap("Drive").tap("Nobody gets left waiting").confirm()
    sam.tap("not yet written").fill("What it is", "I lied at the inquiry").confirm()
    sam.tap("not yet written").pick("A Pro to be named later")
    sam.fill("What it is", "I saw the bottle").confirm()
    sam.expect_text("Nothing is left to spend.").expect_accessible()
    party.act("create-character", name="Ben")
    sam.tap("I saw the bottle").pick("Ben").confirm().tap("Ready to play")
    sam.expect_text("About Ben", on="Ada")

    party.act("end-session")
    sam.tap("Reflect").pick("Max +1").confirm()
    open_sheet(sam, "Ada").expect_text("Reflected: the Maximum of Focus goes from 8 to 9.")
