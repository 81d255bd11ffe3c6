import pytest
from playwright.sync_api import expect

from tests.browser.device import LAPTOP, PHONE
from tests.browser.test_atlas import at_page

BRACK = "Ottoline Brack"

on_each_device = pytest.mark.parametrize("kind", [PHONE, LAPTOP], ids=["phone", "laptop"])


def go_to(device, page=""):
    device.page.evaluate(
        f"location.hash = location.hash.split('/').slice(0, 3).join('/') + '{page}'"
    )
    return device.settle()


@on_each_device
def test_a_face_is_made_opposition_on_their_page_and_their_card_leads_back_to_it(table, kind):
    party = table("fate", starter=False)
    party.call("atlas/sample", {})
    gm = at_page(party.gm_on(kind), "Keel Market", BRACK).tap("Make opposition")
    gm.pick("Rapport").expect_accessible().confirm().expect_text("Offstage, in the cast")
    expect(gm.page.get_by_role("region", name="In the cast")).to_contain_text("Rapport")
    expect(gm.button("Make opposition")).to_have_count(0)
    gm.expect_accessible().menu("Edit", on=BRACK).fill("Name", "Madam Brack").confirm()
    expect(gm.page.locator(".atlas-page h2")).to_contain_text("Madam Brack")
    gm.tap("Bring on now").confirm().expect_text("On the table, hidden")
    go_to(gm)
    if kind is PHONE:
        gm.tab("Table")
    gm.menu("Open their page", on="Madam Brack")
    expect(gm.page.locator(".atlas-page h2")).to_contain_text("Madam Brack")


@on_each_device
def test_a_scene_is_prepared_from_a_location_and_reveals_it_only_when_it_starts(table, kind):
    party = table("contingency", starter=False)
    party.call("atlas/sample", {})
    sam = party.join("Sam").menu("Atlas")
    gm = at_page(party.gm_on(kind), "Keel Market").tap("Prepare a scene here")
    gm.expect_text("Keel Market (Description and Aspect)")
    gm.tap("Make opposition of a Face").pick("Sprat").confirm()
    expect(gm.panel("Notes on Sprat")).to_contain_text("Mudlark")
    sam.expect_text("Nothing is charted yet")
    gm.expect_accessible().tap("Start this scene")
    sam.expect_text("Keel Market")


@on_each_device
def test_an_npc_of_another_campaign_is_reused_in_three_taps(table, kind):
    old, new = table("fate"), table("fate", starter=False)
    gm = new.gm_on(kind)
    passes = {party.id: {"token": party.token} for party in (old, new)}
    gm.page.evaluate("all => localStorage.setItem('tableside:passes', JSON.stringify(all))", passes)
    go_to(gm, "/prepare")
    gm.tap("Copy from another campaign").tap("Captain Sorrel")
    gm.expect_text("Copied Captain Sorrel.").expect_accessible()
    gm.tap("Close").page.get_by_role("link", name="Captain Sorrel").click()
    gm.expect_text("Offstage, in the cast")
