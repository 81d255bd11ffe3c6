"""Fate, played by a GM on a laptop and players on phones."""

from playwright.sync_api import expect

DUEL = """
game = "fate"
title = "A duel"
[[conflicts]]
name = "The yard"
kind = "physical"
zones = [{ name = "Yard", here = ["Ada", "Bram"], links = ["Gate"] }, { name = "Gate" }]
[[characters]]
name = "Ada"
side = "players"
aspects = ["Never Misses", "Light on Her Feet", "Owes the Guild"]
skills = { Weapons = 3 }
stunts = [{ name = "Riposte", skill = "Weapons", bonus = 2 }]
[[characters]]
name = "Bram"
aspects = ["Old Soldier", "Never Flinches", "Slow to Anger"]
skills = { Athletics = 3 }
"""
COUNT_TAPS = """
window.taps = 0;
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("label")?.textContent.includes("real dice")) taps++;
}, true);
"""


def ambush(table, *order):
    """The ambush, begun, with these characters first to act."""
    party = table("fate", "ambush")
    party.act("begin")
    roll_initiative(party, *order)
    return party


def roll_initiative(party, *order):
    offer = next(one for one in party.call("view")["offers"] if one["verb"] == "initiative")
    hands = dict(zip(order, ["++++", "++00"], strict=False))
    dice = {
        f["name"]: hands.get(f["label"].split(":")[0], "----")
        for f in offer["fields"]
        if f["kind"] == "dice"
    }
    party.act("initiative", **dice)


def test_an_attack_with_an_invoke_ends_in_a_consequence(table):
    party = ambush(table, "Tomas Brandt")
    sam, kit, gm = party.join("Sam", "Tomas"), party.join("Kit", "Wren"), party.gm
    kit.expect_text("Waiting for Tomas Brandt")

    sam.expect_accessible().tap("Attack").pick("Captain Sorrel").real_dice("++00").confirm()
    gm.expect_text("Fantastic (+6) or better stops it").real_dice("0000").confirm()
    gm.tap("Let it stand")
    sam.expect_text("Tomas Brandt would hit Captain Sorrel for").expect_accessible()
    sam.pick("Nobody Gets Past Me")
    gm.tap("Let it stand")
    gm.fill("The mild consequence", "Cracked ribs").confirm()

    kit.expect_story("invokes “Nobody Gets Past Me” with 1 Fate point")
    kit.expect_story("Tomas Brandt hits Captain Sorrel for")
    kit.tab("Table").expect_text("Cracked ribs", on="Captain Sorrel")
    kit.expect_text("1 free tag for the players", on="Captain Sorrel")


def test_an_ordinary_attack_takes_three_taps(table):
    party = ambush(table, "Tomas Brandt")
    sam = party.join("Sam", "Tomas")
    sam.tap("Attack").confirm()
    party.act("defend", dice="----")
    party.act("keep")
    sam.tap("Let it stand")
    sam.expect_story("Tomas Brandt hits Captain Sorrel")


def test_a_hit_with_a_stunt_and_an_invoke_on_each_side_takes_seven_taps(table):
    party = table("fate", False)
    party.act("load-scenario", text=DUEL)
    party.act("begin")
    roll_initiative(party, "Ada")
    sam, gm = party.join("Sam", "Ada"), party.gm
    # Typing what real dice show is not counted, since the table usually rolls.
    for device in (sam, gm):
        device.page.evaluate(COUNT_TAPS)
    sam.tap("Attack").pick("Riposte").real_dice("0000").confirm()
    gm.expect_text("or better stops it").real_dice("0000").confirm()
    gm.expect_text("would stop it").pick("Never Flinches")
    sam.expect_text("more to hit").expect_accessible().pick("Light on Her Feet")
    gm.tap("Let it stand, and mark Health box 2")
    sam.expect_story("Ada hits Bram for 2 stress").expect_story("Bram marks Health box 2")
    assert sum(device.page.evaluate("taps") for device in (sam, gm)) == 7


def test_a_conflict_is_made_and_won_by_keyboard_alone(table):
    party = table("fate", False, color_scheme="dark")
    sam, gm = party.join("Sam"), party.gm
    sam.key("Make a character").reach(sam.field("Name")).type("Nessa")
    sam.expect_accessible().key("Make a character")
    sam.key("High concept").page.keyboard.type("Never Misses\n")
    sam.key("Ready to play")
    gm.key("Frame a conflict").expect_accessible().key("Frame a conflict")
    gm.key("Add opposition").expect_accessible().key("Add opposition")
    gm.key("Begin the conflict").expect_accessible().key_dice("++++", "----")

    sam.expect_text("Take out every opponent").expect_accessible()
    sam.key_dice("++00")
    gm.expect_text("or better stops it").key_dice("0-00")
    sam.expect_accessible().key("Take +2")
    expect(sam.page.get_by_role("log")).to_contain_text("The players win")
    gm.expect_accessible()


def test_a_turn_that_is_scrolled_out_of_sight_is_flagged(table):
    party = ambush(table, "Tomas Brandt", "Wren Tallow")
    kit = party.join("Kit", "Wren")
    flag = kit.page.locator(".tabs .flag")
    kit.panel("Wren Tallow").scroll_into_view_if_needed()
    party.act("pass")
    expect(flag).to_have_text("your move")
    kit.tab("Play")
    expect(flag).to_have_count(0)
