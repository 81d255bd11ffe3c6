"""The sheet page: making a character on it, and changing things where they stand."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import LAPTOP


def make(device, name):
    device.tap("Make a character").fill("Name", name).confirm()
    return device.expect_text("Attribute dice")


def open_sheet(device, name):
    device.panel(name).get_by_role("link", name=name).click()
    device.page.locator(".sheet").wait_for()
    return device.settle()


def hero(party):
    records = party.call("view")["records"].values()
    return next(one for one in records if one["record"] == "contingency.hero/1")


@pytest.fixture
def party(table):
    return table("contingency", starter=False)


@pytest.fixture
def ada(party):
    """Sam's phone, on the sheet of a hero who has only a name."""
    return make(party.join("Sam"), "Ada")


def test_a_hero_is_made_from_nothing_on_a_phone(party, ada):
    ada.tap("Who they are").tap("A clerk who read the wrong file").confirm()
    ada.tap("Lower Dominion").expect_text("Attribute dice: 1 left").expect_accessible()
    ada.tap("Raise Harmony").expect_text("Nothing is left to spend.")
    ada.tap("Raise Morale").expect_text("Shield dice: 1 over")
    ada.tap("Ready to play").expect_text("Harmony 2", on="Ada")
    made = hero(party)
    assert (made["concept"], made["morale"]["dice"]) == ("A clerk who read the wrong file", 4)
    told = [line["text"] for line in party.call("story")["story"] if "Ada" in line["text"]]
    assert told == ["Ada joins the story.", "Ada is ready to play."]
    open_sheet(ada, "Ada").tap("Raise Grace").expect_text("Grace 2 → 3.")


def test_a_list_is_added_to_reordered_and_cut_by_keyboard(party):
    ada = make(party.join("Sam", kind=LAPTOP), "Ada")
    for condition in "Sore", "Lost", "Damp":
        ada.key(re.compile("^Add a condition")).page.keyboard.type(condition + "\n")
        expect(ada.settle().page.locator(".add-row")).to_be_focused()
    ada.key("Damp").expect_accessible().key("Move up").page.keyboard.press("Tab")
    ada.key("Cancel").key("Sore").key("Remove")
    assert hero(party)["conditions"] == ["Damp", "Lost"]


def test_typing_is_not_disturbed_by_anothers_changes_to_the_same_list(party, ada):
    gm = open_sheet(party.gm, "Ada")
    for condition in "Sore", "Lost":
        gm.tap("Add a condition").fill("A condition", condition).confirm()
    ada.tap("Lost").page.keyboard.type(" at")
    gm.tap("Sore").tap("Remove").tap("Raise Grace")
    ada.settle().page.keyboard.type(" sea\n")
    ada.settle()
    assert hero(party)["conditions"] == ["Lost at sea"]


def test_what_was_typed_is_saved_by_a_tap_on_the_next_thing(party, ada):
    ada.tap("Who they are").fill("Who they are", "A pilot").tap("Notes")
    expect(ada.field("Notes")).to_be_focused()
    ada.fill("Notes", "Not this").tap("Cancel")
    assert (hero(party)["concept"], hero(party)["notes"]) == ("A pilot", "")


def test_a_sheet_and_what_was_typed_outlast_a_reload(party, ada):
    ada.tap("Who they are").fill("Who they are", "A pil").page.reload()
    expect(ada.field("Who they are")).to_have_value("A pil")
    ada.tap("Add a condition").fill("A condition", "Sore").page.reload()
    expect(ada.field("A condition")).to_have_value("Sore")
    ada.confirm().page.reload()
    expect(ada.expect_text("Sore").page.locator(".inline-form")).to_have_count(0)
    assert (hero(party)["concept"], hero(party)["conditions"]) == ("A pil", ["Sore"])


def test_another_player_reads_a_sheet_without_controls(party, ada):
    lee = open_sheet(party.join("Lee", kind=LAPTOP), "Ada").expect_text("Dominion")
    expect(lee.page.locator(".sheet-group button, .sheet-foot")).to_have_count(0)


def test_only_the_gm_is_shown_the_editor(party, ada):
    expect(ada.tap("More for Ada").button("Edit Ada")).to_have_count(0)
    expect(party.gm.tap("More for Ada").button("Edit Ada")).to_have_count(1)


def test_a_prompt_that_arrives_is_shown_over_a_phones_sheet(party, ada):
    party.gm.tap("Dominion 3", on="Ada")
    ada.page.get_by_role("link", name="Your move").click()
    expect(ada.page.locator(".step.mine")).to_be_visible()


def test_a_sheet_is_changed_on_the_prepare_page(party):
    party.act("plan-scene", title="The gate")
    gm = party.gm
    gm.page.get_by_role("link", name="Prepare").first.click()
    gm.tap("Add an adversary").fill("Name", "Warden").confirm()
    open_sheet(gm, "Warden").tap("Add a tactic").fill("What it does", "Bars the gate").confirm()
    gm.page.get_by_role("link", name="Close the sheet").click()
    expect(gm.panel("Warden")).to_contain_text("Bars the gate")


def test_what_was_typed_is_saved_when_the_sheet_is_left(ada):
    ada.tap("Who they are").fill("Who they are", "A pilot").tab("Play")
    ada.expect_text("A pilot", on="Ada")


def test_typing_outlasts_a_lost_connection(party, ada):
    ada.tap("Who they are").page.keyboard.type("A pi")
    party.server.kill()
    party.server.start()
    party.act("note", text="Back.")
    ada.expect_story("Back.").page.keyboard.type("lot\n")
    ada.settle()
    assert hero(party)["concept"] == "A pilot"
