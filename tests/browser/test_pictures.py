"""Pictures, from a file on one screen to every other."""

import re

from playwright.sync_api import expect

from tests.browser.test_atlas import at_page, follow, saved
from tests.browser.test_zone_map import middle, token
from tests.pictures.samples import plain

_GIVE = """(element, [bytes, how]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "Harbour.png", {type: "image/png"}));
  const options = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
  element.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, options));
}"""
_HEIGHT_WITH_AND_WITHOUT_PIXELS = """async image => {
  await image.decode();
  const waiting = image.cloneNode();
  waiting.removeAttribute("src");
  image.after(waiting);
  const heights = [image.offsetHeight, waiting.offsetHeight];
  waiting.remove();
  return heights;
}"""
_RED_AT = """async (image, [x, y]) => {
  const copy = Object.assign(new Image(), {src: image.getAttribute("href")});
  await copy.decode();
  const pen = new OffscreenCanvas(100, 100).getContext("2d");
  pen.drawImage(copy, 0, 0, 100, 100);
  return pen.getImageData(x, y, 1, 1).data[0] > 200;
}"""


def give(place, how, file):
    place.evaluate(_GIVE, [list(file), how])


def add(device, file):
    chosen = {"name": "Face.png", "mimeType": "image/png", "buffer": file}
    device.front.locator(".picture-drop input").set_input_files(chosen)
    return device


def drag(device, start, across, down):
    mouse = device.page.mouse
    mouse.move(**start)
    mouse.down()
    mouse.move(start["x"] + across, start["y"] + down, steps=2)
    mouse.up()
    return device.settle()


def blocks(party, use):
    panels = party.call("view")["panels"]
    return [one for panel in panels for one in panel.get("blocks", ()) if one.get("use") == use]


def test_a_dropped_picture_is_shown_over_a_draft_and_is_erased_from_every_screen(table):
    party = table("contingency")
    party.call("atlas/sample", {})
    sam, gm = party.join("Sam", True), party.gm
    give(gm.page.locator(".board"), "drop", b"<svg/>")
    gm.expect_text("not a picture that a table takes")
    give(gm.front, "paste", plain("teal", (200, 300)))
    gm.expect_text("It has no description yet").expect_accessible().tap("Rename or describe")
    gm.fill("What it shows", "Green water").confirm().tap("Harbour")
    sam.page.get_by_role("button", name="Roll dice").first.click()
    sam.settle().front.get_by_role("textbox").first.fill("3d6")
    gm.tap("Show to everyone")
    expect(sam.page.locator(".picture-viewer").get_by_alt_text("Green water")).to_be_visible()
    sam.expect_accessible().page.keyboard.press("Escape")
    expect(sam.page.locator(".picture-viewer")).to_have_count(0)
    expect(sam.front.get_by_role("textbox").first).to_have_value("3d6")
    sam.tap("Close").tab("Story").tap("Attach a picture")
    add(sam, plain("blue")).fill("What it shows", "My sketch").tap("Use this picture")
    sam.page.locator(".note-picture").wait_for()
    sam.tap("Send the note")
    expect(sam.page.locator(".note-picture")).to_have_count(0)
    gm.tap("Take it off every screen")
    expect(gm.line("Sam:").get_by_alt_text("My sketch")).to_be_visible()

    follow(at_page(gm), "New Page").fill("Name", "Port").tap("Add a picture to")
    gm.front.get_by_role("radio", name="Harbour").check()
    gm.tap("Use this picture")
    expect(gm.field("Text")).to_have_value(re.compile(r"^!\[Green water]\(picture:\w{32}\)$"))
    gm.fill("Text", gm.field("Text").input_value().replace("]", "|120]"))
    picture = saved(gm).page.locator(".writing img[src]")
    assert picture.evaluate(_HEIGHT_WITH_AND_WITHOUT_PIXELS) == [180, 180]
    picture.click()
    gm.tap("Close the picture").expect_accessible()

    expect(sam.line("showed a picture").get_by_alt_text("Green water")).to_be_visible()
    gm.menu("Pictures").tap("Harbour").tap("Erase for good").tap("Erase for good")
    expect(sam.page.get_by_alt_text("Green water")).to_have_count(0)
    expect(gm.page.locator(".picture-cards li")).to_have_count(1)


def test_a_cropped_portrait_stands_on_a_background_whose_hidden_zone_is_covered(table):
    party = table("fate", "ambush")
    sam, gm = party.join("Sam", True), party.gm
    name = sam.page.locator("[data-area=cast] .sheet-link").first
    who = name.inner_text().strip()
    name.click()
    add(sam.tap("Portrait of"), plain("blue", (400, 200)))
    crop = sam.page.get_by_role("button", name="The crop")
    crop.press("Shift+ArrowLeft")
    drag(sam.settle(), middle(crop), 200, 0).expect_accessible().confirm()
    assert blocks(party, "portrait")[0]["crop"] == {
        "left": 520,
        "top": 0,
        "width": 480,
        "height": 960,
    }
    expect(token(gm, who).locator("image")).to_be_attached()

    party.act("begin")
    add(gm.tap("Edit map").tap("Background"), plain(size=(300, 200)))
    gm.field("What it shows").fill("A ford")
    gm.confirm()
    party.act("sketch-zones", zones="Crypt", hidden=True)
    party.act("map-background", secret=False)
    sam.page.get_by_role("link", name="Close the sheet").click()
    crypt = gm.tap("Place zones").page.get_by_role("button", name="Crypt")
    crypt.scroll_into_view_if_needed()
    ground = sam.page.locator(".map-drawing > g > image")
    ground.wait_for()
    drawn = ground.get_attribute("href")
    was = blocks(party, "background")[0]["zones"][-1]["area"]
    drag(gm, middle(crypt), 0, 150 if was["top"] < 400 else -150).expect_accessible()
    now = blocks(party, "background")[0]["zones"][-1]["area"]
    expect(ground).not_to_have_attribute("href", drawn)
    centres = ([(a["left"] + 100) // 10, (a["top"] + 100) // 10] for a in (was, now))
    assert [ground.evaluate(_RED_AT, point) for point in centres] == [True, False], (was, now)
    sam.expect_accessible()
    party.call(f"pictures/{party.call('pictures')['pictures'][0]['id']}/erase", {})
    expect(ground).to_have_count(0)
