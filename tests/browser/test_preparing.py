"""The Prepare page, and taking what was prepared to the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.device import PHONE

MAKING = {
    "breakdown": "Add a threat",
    "contingency": "Add an adversary",
    "fate": "Add opposition",
    "plot-stress": "Add an NPC",
    "turbopulp": "Prepare a Threat",
}


def prepare(gm):
    gm.page.get_by_role("navigation", name="Pages").get_by_role("link", name="Prepare").click()
    gm.button("Plan a scene").wait_for()
    return gm


def make(gm, button, words=""):
    """Two taps and one text, which goes wherever the form has put the cursor."""
    gm.tap(button).page.keyboard.insert_text(words)
    return gm.confirm()


def plan(gm, title):
    make(gm, "Plan a scene", title).panel(title).wait_for()
    return gm


def titles(gm):
    return gm.page.get_by_role("list", name="To come").locator("b")


def on_the_table(gm, words):
    return gm.page.locator(".board").get_by_text(words)


@pytest.mark.parametrize("game", MAKING)
def test_two_scenes_are_prepared_and_played_across_two_sessions_with_one_between(table, game):
    party = table(game, starter=False)
    gm = party.gm
    gm.page.get_by_role("region", name="First steps").get_by_role("link", name="Prepare").click()
    make(plan(gm, "The bridge"), MAKING[game], "Greta")
    gm.tap("Edit the words").fill("Notes for the GM", "She **lies**.").confirm()
    make(plan(gm, "The mill"), MAKING[game], "Bram")
    expect(titles(gm)).to_have_text(["The bridge", "The mill"])
    assert [line["text"] for line in party.call("story")["story"]] == ["Session 1"]

    gm.page.get_by_role("link", name="The bridge").first.click()
    gm.tap("Start this scene", on="The bridge").expect_story("The bridge")
    expect(on_the_table(gm, "Greta").first).to_be_visible()
    expect(on_the_table(gm, "Bram")).to_have_count(0)

    gm.tap("Frame a Scene" if game == "breakdown" else "Start a new scene")
    gm.fill("Where", "The road").confirm().expect_story("The road")
    expect(on_the_table(gm, "Greta")).to_have_count(0)
    gm.tap("Return to The bridge").menu("End the session").confirm().expect_story("Session 2")

    gm.tap("Return to The bridge").unfold("For the GM")
    expect(gm.panel("The bridge").locator("strong")).to_have_text("lies")
    expect(on_the_table(gm, "Greta").first).to_be_visible()
    gm.tap("Next scene: The mill").expect_story("The mill")
    expect(on_the_table(gm, "Bram").first).to_be_visible()
    expect(on_the_table(gm, "Greta")).to_have_count(0)


def test_a_scene_with_a_map_and_three_opponents_takes_twelve_taps_and_five_texts(table):
    party = table("fate", starter=False)
    gm = plan(prepare(party.gm), "The mill")
    make(gm, "Frame a conflict")
    make(gm, "Add zones", "The loft\nThe wheel")
    for name in ("Greta", "Bram", "Pip"):
        make(gm, "Add opposition", name)
    expect(gm.page.locator(".map-zone")).to_have_count(3)
    expect(gm.page.locator(".map-token")).to_have_count(3)
    assert party.call("outline")["to_come"][0]["holds"] == ["Greta", "Bram", "Pip", "The fight"]
    gm.expect_accessible()


def test_scenes_are_copied_reordered_deleted_and_brought_back(table):
    gm = plan(plan(prepare(table("contingency", starter=False).gm), "Alley"), "Barn")
    gm.key("Move Barn earlier")
    expect(titles(gm)).to_have_text(["Barn", "Alley"])
    gm.tap("Copy a scene").pick("Alley").field("Where and when").fill("Copy of Alley")
    gm.confirm().panel("Copy of Alley").wait_for()
    rows = gm.page.get_by_role("list", name="To come").get_by_role("listitem")
    rows.last.drag_to(rows.first)
    expect(titles(gm)).to_have_text(["Copy of Alley", "Barn", "Alley"])
    gm.menu("Delete", on="Copy of Alley").confirm().expect_text("has been deleted")
    expect(titles(gm)).to_have_text(["Barn", "Alley"])
    gm.tap("Undo").confirm()
    expect(titles(gm)).to_have_text(["Copy of Alley", "Barn", "Alley"])


def test_a_phone_shows_the_lists_or_one_scene_or_person(table):
    gm = table("contingency", starter=False).gm_on(PHONE).expect_text("A new table")
    gm.menu("Prepare").tap("Plan a scene").fill("Where and when", "The mill").confirm()
    gm.tap("Add an adversary").fill("Name", "Greta").confirm()
    gm.expect_accessible().page.get_by_role("link", name="All scenes").click()
    gm.expect_accessible().page.get_by_role("list", name="The cast").get_by_role("link").click()
    gm.expect_text("Greta").expect_text("Bring on now")


def test_an_empty_table_tells_a_player_what_to_do_first(table):
    table("contingency", starter=False).join("Sam").expect_text("Start by making your character")


def test_a_hidden_map_is_folded_away_on_the_live_table(table):
    party = table("fate", starter=False)
    party.act("frame-conflict", name="The ambush", hidden=True)
    expect(party.gm.expect_text("The ambush").page.locator(".map")).to_be_hidden()
    expect(party.gm.unfold("Hidden maps").page.locator(".map")).to_be_visible()


def test_the_gms_menu_opens_with_a_dozen_rows_at_most(table):
    gm = table("fate").gm.tap("Menu")
    assert 5 < gm.front.locator(".row:visible").count() <= 12
