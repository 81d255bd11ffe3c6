"""Words first, folded dice, stars, and the GM's own recap."""

import time

import pytest
from playwright.sync_api import expect

WORDS = "She swings out over the drop on the bell rope."


@pytest.fixture
def party(table):
    return table("contingency")


def roll(phone):
    phone.tap("Act").fill("What you do", WORDS).confirm().confirm()
    return phone.tab("Story")


def test_words_come_first_and_only_the_roller_and_the_tv_see_the_dice_unasked(party):
    sam, gm, tv = party.join("Sam", True), party.gm, party.tv()
    roll(sam)
    expect(gm.line(WORDS).locator("> :first-child")).to_have_text(WORDS)
    expect(sam.page.locator(".story .working .die").first).to_be_visible()
    expect(tv.page.locator(".tv-action .die").first).to_be_visible()
    working = gm.page.locator(".story .working")
    expect(working.locator(".die").first).to_be_hidden()
    outcome = working.locator("summary").inner_text()
    # Lines that come close together are read out together, so it may not be the first.
    news = gm.page.get_by_role("log", name="News").locator("p", has_text=outcome)
    expect(news).to_have_text(outcome)
    working.locator("summary").click()
    expect(working.locator(".die").first).to_be_visible()
    expect(working.locator("summary")).to_contain_text(":")
    expect(working.get_by_text("rolls Dominion")).to_have_count(1)
    gm.expect_accessible()
    sam.expect_accessible()


def test_a_star_reaches_other_screens_outlasts_a_reload_and_can_be_taken_back(party):
    sam, gm = party.join("Sam", True), party.gm
    sam.tab("Story").note("The bell is cracked.")
    mine, theirs = (one.line("cracked").get_by_role("button", name="Star") for one in (sam, gm))
    mine.click()
    expect(mine).to_have_attribute("aria-pressed", "true")
    expect(theirs).to_have_attribute("title", "Starred by Sam")
    gm.page.reload()
    sam.page.reload()
    expect(mine).to_be_visible()
    expect(theirs).to_have_attribute("title", "Starred by Sam")
    expect(theirs).to_have_attribute("aria-pressed", "false")
    mine.click()
    expect(theirs).not_to_have_attribute("title", "Starred by Sam")


def test_the_gm_rewrites_the_players_recap_and_they_read_it_on_coming_back(party):
    sam, gm = party.join("Sam", True), party.gm
    party.act("note", text="The ferryman is the one who rang the bell.", secret=True)
    party.act("note", text="The whole village is waiting on the quay.")
    gm.page.get_by_role("link", name="Journal").click()
    gm.expect_text("rang the bell").tap("Rewrite").expect_accessible()
    draft = gm.field("What everyone will read").input_value()
    assert "waiting on the quay" in draft
    assert "ferryman is" not in draft
    gm.fill("What everyone will read", "Nobody slept.").page.reload()
    gm.tap("Rewrite").tap("Save the recap")
    expect(gm.page.get_by_role("region", name="Recap")).to_contain_text("Nobody slept.")
    sam.page.evaluate(f"localStorage.removeItem('tableside:heard:{party.id}')")
    sam.page.clock.set_system_time(time.time() + 7 * 24 * 3600)
    sam.page.reload()
    expect(sam.page.get_by_role("region", name="Previously")).to_contain_text("Nobody slept.")
    gm.tap("Rewrite").tap("Use the automatic one").expect_text("waiting on the quay")
