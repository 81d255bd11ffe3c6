import re

from playwright.sync_api import expect

from tests.browser.device import PHONE


def test_one_person_plays_a_starter_alone_from_the_lobby(server, new_device):
    phone = new_device(PHONE)
    phone.page.goto(f"{server.url}#host={server.host_key}")
    phone.tap("Play Contingency").fill("Your name", "Sam")
    phone.tap("Play alone, with bots")
    phone.page.get_by_role("button", name="Play Wick").click()
    phone.tap("Act").confirm()
    phone.expect_story("The GM adds 2 Pressure dice").expect_story("assists Wick")
    # The GM's bot sometimes calls for another attribute, which has fewer dice.
    dice = int(re.search(r"(\d)d8", phone.page.locator(".confirm button").first.inner_text())[1])
    phone.real_dice("8" + " 5" * (dice - 1), "4 4").confirm()
    phone.tab("Story").expect_story("Wick rolls")
    others = re.compile("(Bruna Holt|Sister Odile|Teodor Ash) rolls")
    expect(phone.page.get_by_text(others).first).to_be_attached(timeout=40_000)


def test_the_gm_sweeps_a_threats_dice_and_the_story_is_untouched(table):
    party = table("breakdown")
    story, gm = party.call("story"), party.gm
    gm.menu("Rehearse")
    gm.page.get_by_label("Try each value of").select_option("Darkness dice")
    gm.page.get_by_label("Runs").select_option("100")
    gm.tap("Rehearse it")
    expect(gm.page.get_by_text("From 100 runs.")).to_be_visible(timeout=120_000)
    expect(gm.page.get_by_role("button", name="Rehearse it")).to_be_visible()
    expect(gm.page.get_by_role("region", name="Sweep")).to_contain_text("Darkness dice")
    expect(gm.page.get_by_role("region", name="Spotlight")).to_contain_text("Ines Baptiste")
    gm.expect_accessible()
    assert party.call("story") == story


def test_a_planned_scenes_result_is_there_after_a_reload_and_beside_the_next(table):
    party = table("breakdown")
    gm, scene = party.gm, party.call("rehearsal")["scenes"][-1]
    gm.menu("Rehearse")
    gm.page.get_by_role("combobox", name="Scene").select_option(scene["id"])
    gm.page.wait_for_url(f"**/rehearse/{scene['id']}")
    gm.page.get_by_label("Runs").select_option("100")
    gm.tap("Rehearse it")
    expect(gm.page.get_by_text("Rehearsed ")).to_be_visible(timeout=120_000)
    gm.page.reload()
    expect(gm.page.get_by_role("region", name="Outcomes")).to_contain_text(scene["title"])
    gm.page.get_by_label("Runs").select_option("100")
    gm.page.get_by_label("Players").select_option("Cautious")
    gm.tap("Rehearse it")
    beside = gm.page.get_by_role("region", name="Beside the last result")
    expect(beside).to_contain_text("Players: from bold to cautious", timeout=120_000)
    gm.expect_accessible()
