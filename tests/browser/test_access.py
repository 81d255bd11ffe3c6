import pytest
from playwright.sync_api import expect

from tableside.engine.plugin.installed import game_names
from tests.browser.device import LAPTOP, PHONE


def test_a_whole_conflict_is_played_by_keyboard_and_announced(tug):
    gm = tug.gm
    gm.reach(gm.button("Challenge", on="Ada")).press("Enter")
    expect(gm.page.get_by_role("status")).to_have_text("How hard is the pull? Your move.")
    expect(gm.page.locator(".step")).to_be_focused()
    keys = gm.reach(gm.field("Mark"))
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(gm.page.get_by_role("region", name="Reach 4")).to_be_focused()
    gm.reach(gm.page.get_by_role("radio").first).press("ArrowDown")
    gm.reach(gm.page.get_by_label("I rolled real dice")).press("Space")
    gm.reach(gm.field("Rope dice")).type("4 1\n")
    expect(gm.page.get_by_role("log")).to_have_text("Rope: 2d6 showing 4, 1. Ada wins the pull.")


def test_a_closed_dialog_gives_the_keyboard_back(tug):
    gm = tug.gm
    gm.reach(gm.button("Roll dice")).press("Enter")
    expect(gm.page.get_by_role("dialog").get_by_label("Dice", exact=True)).to_be_focused()
    gm.page.keyboard.press("Escape")
    expect(gm.page.get_by_role("button", name="Roll dice")).to_be_focused()


def test_news_is_announced_once_a_dialog_no_longer_silences_it(tug, sam):
    sam.tap("Menu")
    tug.act("note", text="The rope creaks.")
    news = sam.expect_story("creaks").page.locator("[role=log]")
    sam.page.wait_for_timeout(300)
    expect(news).not_to_contain_text("creaks")
    sam.tap("Close")
    expect(news).to_contain_text("The rope creaks.")


def test_a_number_is_retyped_and_confirmed_with_the_keyboard_up(pulling):
    spare = pulling.pick("One hand").field("Spare dice")
    spare.tap()
    pulling.page.set_viewport_size({"width": 360, "height": 320})
    spare.press("Backspace")
    expect(spare).to_have_value("")
    spare.press_sequentially("12")
    expect(spare).to_be_in_viewport()
    expect(pulling.button("Pull")).to_be_in_viewport(ratio=1)
    expect(pulling.confirm().line("the pull.").locator(".die")).to_have_count(13)


def test_dice_tumble_only_for_those_who_want_motion(sam):
    die = sam.tap("Roll dice").tap("Add a d6").confirm().page.locator(".latest .die")
    expect(die).to_have_css("animation-name", "none")
    sam.page.emulate_media(reduced_motion="no-preference")
    expect(die).to_have_css("animation-name", "tumble")


def in_light_and_dark(device):
    for scheme in ("dark", "light"):
        device.page.emulate_media(color_scheme=scheme)
        device.expect_accessible()
    return device


def test_the_check_finds_a_control_that_is_too_small_wherever_it_is_scrolled(sam):
    sam.panel("Ada").evaluate("""card => {
      for (const name of ["One", "Two"]) {
        const button = card.appendChild(document.createElement("button"));
        button.ariaLabel = name;
        button.style.cssText = "width: 6px; height: 6px";
      }
    }""")
    with pytest.raises(AssertionError, match="target-size"):
        sam.expect_accessible()


def test_the_way_in_meets_wcag(tug, new_device):
    host, phone = new_device(LAPTOP), new_device(PHONE)
    host.page.goto(f"{tug.server.url}#host={tug.server.host_key}")
    in_light_and_dark(in_light_and_dark(host.expect_text("Carry on")).tap("Play Tug"))
    phone.page.goto(tug.link)
    in_light_and_dark(phone.expect_text("Your name"))


def test_forms_menus_and_the_story_meet_wcag(tug, pulling):
    in_light_and_dark(pulling.tap("Pull"))
    in_light_and_dark(pulling.pick("Both hands").unfold("to win").real_dice("6 1"))
    pulling.confirm().tab("Story").tap("Who reads it").pick("Secret").note("A secret.")
    in_light_and_dark(tug.gm.undo().tap("Pause"))
    in_light_and_dark(pulling)
    in_light_and_dark(tug.gm.tap("Menu"))
    in_light_and_dark(tug.gm.tap("Close").tap("Invite").expect_text("For a TV"))


@pytest.mark.parametrize("game", game_names())
def test_each_games_screens_meet_wcag(table, game):
    party = table(game)
    phone = party.join("Sam", character=True)
    party.act("roll", dice="4dF + d8")
    for device in (party.gm, phone, party.tv()):
        in_light_and_dark(device)
    in_light_and_dark(phone.tab("Table"))
