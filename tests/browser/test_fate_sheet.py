"""Fate's sheet on a phone."""

from playwright.sync_api import expect

PYRAMID = [
    "Fight",
    "Athletics",
    "Will",
    "Notice",
    "Physique",
    "Stealth",
    "Lore",
    "Drive",
    "Shoot",
    "Rapport",
]


def test_a_character_is_made_from_nothing_and_advanced_on_a_phone(table):
    party = table("fate", starter=False)
    party.act("house-rules", edition="core")
    sam = party.join("Sam")
    sam.tap("Make a character").fill("Name", "Nessa").confirm()
    sam.tap("High concept").fill("High concept", "Ferry pilot").confirm()
    sam.tap("Trouble").tap("I Owe the Wrong People").confirm()
    sam.tap("Empty slot, Great +4").pick(*PYRAMID)
    pyramid = sam.page.locator(".slots")
    pyramid.scroll_into_view_if_needed()
    expect(pyramid).to_be_in_viewport(ratio=1)
    sam.tap("Add a stunt")
    expect(sam.page.locator(".inline-form")).to_be_in_viewport(ratio=1)
    sam.page.keyboard.type("Low Blow\n")
    sam.expect_text("Free stunts: 2 left").expect_accessible().tap("Ready to play")

    party.act("advance", milestone="significant")
    sam.tap("Use a milestone").pick("Crafts").confirm()
    sam.tap("Use a milestone").pick("Swap two skills").pick("Will", among="Swap it with").confirm()
    sam.panel("Nessa").get_by_role("link", name="Nessa").click()
    sam.expect_text("Raised Crafts to Average (+1).")
    records = party.call("view")["records"].values()
    nessa = next(one for one in records if one["record"] == "fate.sheet/1")
    assert nessa["aspects"] == ["Ferry pilot", "I Owe the Wrong People"]
    assert [nessa["skills"][one] for one in ("Will", "Fight", "Crafts")] == [4, 3, 1]
    assert [one["name"] for one in nessa["stunts"]] == ["Low Blow"]
