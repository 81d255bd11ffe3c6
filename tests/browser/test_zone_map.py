"""The zone map, in Fate's scenarios."""

import re

from playwright.sync_api import expect

from tests.browser.device import PHONE

BEST, WORST = [1] * 4, [-1] * 4


def zone(device, name):
    return device.page.locator(".map-zone", has_text=re.compile(f"^{name}[.]"))


def token(device, name):
    return device.page.locator(".map-token", has_text=re.compile(f"^{name},"))


def touch(device, name):
    """Taps a zone on its name, clear of any token."""
    zone(device, name).locator(".map-name").first.click()
    return device.settle()


def chosen(device):
    return device.page.get_by_role("region", name="Chosen")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def expect_in(device, name, place):
    expect(token(device, name)).to_have_accessible_name(re.compile(f", in {place}"))


def roll_initiative(party, first=""):
    offer = next(one for one in party.call("view")["offers"] if one["verb"] == "initiative")
    dice = {
        f["name"]: BEST if f["label"].startswith(first) else WORST
        for f in offer["fields"]
        if f["kind"] == "dice"
    }
    party.act("initiative", **dice)


def begun(table, scenario, first, **options):
    party = table("fate", scenario, **options)
    party.act("begin")
    roll_initiative(party, first)
    return party


def offer(party, verb):
    return next((one for one in party.call("view")["offers"] if one["verb"] == verb), None)


def pass_until(party, name):
    while offer(party, "pass")["actor"] != name:
        party.act("pass")


def rush(party, name, goal):
    """The GM's character rolls their best, and goes as far as they can."""
    pass_until(party, name)
    zones = offer(party, "move")["fields"][0]["options"]
    party.act("move", zone=next(z["value"] for z in zones if z["label"] == goal), dice=BEST)
    if offer(party, "go"):
        party.act("go")


def pick_at(wren, lock, faces):
    touch(wren, lock)
    chosen(wren).get_by_role("button", name="Burglary").first.click()
    wren.real_dice(faces).confirm()


def pick_lock(party, wren, lock):
    """On her next turn Wren rolls her best, and spends it all on this lock."""
    pass_until(party, "Wren Tallow")
    pick_at(wren, lock, "+ + + +")
    touch(wren, lock)


class Fingers:
    """Real touches, which Playwright itself has only as taps."""

    def __init__(self, device):
        self._device = device
        self._session = device.context.new_cdp_session(device.page)

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self._device.settle()
        return self

    def down(self, *points):
        return self._send("touchStart", points)

    def move(self, *points):
        return self._send("touchMove", points)

    def up(self):
        return self._send("touchEnd", [])


def test_the_vault_is_picked_while_the_alarm_brings_the_guards(table):
    party = begun(table, "vault", "Wren")
    wren, tomas = party.join("Sam", "Wren"), party.join("Kit", "Tomas")
    expect(tomas.page.get_by_text(re.compile("guards come|Sergeant Pike"))).to_have_count(0)

    touch(wren, "Pin tumblers")
    expect(chosen(wren).get_by_role("group", name="Move")).to_contain_text("6 shifts")
    expect(chosen(wren).get_by_role("button", name="Burglary").first).to_contain_text("38%")
    wren.expect_accessible().tap("Close")
    pick_at(wren, "Pin tumblers", "0 0 - -")
    expect(zone(wren, "Pin tumblers")).to_have_attribute("data-lit", "true")
    touch(wren, "Pin tumblers")
    expect(zone(tomas, "Pin tumblers")).to_contain_text("enter +2")

    rush(party, "Amber wards", "Alarm bell")
    pick_lock(party, wren, "Tide wheel")
    rush(party, "Amber wards", "Alarm bell")
    tomas.expect_story("A ward rings the alarm").expect_story("A conflict begins: The guards come")
    expect_in(tomas, "Sergeant Pike", "Guardroom")

    roll_initiative(party)
    pass_until(party, "Tomas Brandt")
    token(tomas, "Night watch").click()
    attack = chosen(tomas).get_by_role("group", name="Attack")
    expect(attack).to_contain_text("2 zones away")
    attack.get_by_role("button", name="Weapons").click()
    tomas.real_dice("+ + + +").confirm()
    party.act("defend", dice=WORST)
    while offer(party, "keep"):
        party.act("keep")
    expect(token(tomas, "Night watch")).to_have_accessible_name(re.compile("Out"))

    pick_lock(party, wren, "Heart of the lock")
    pick_lock(party, wren, "Heart of the lock")
    tomas.expect_story("The players win “The vault door”")


def test_two_maps_stand_side_by_side_on_a_tv_and_a_players_own_comes_first(table):
    party = begun(table, "library", "Odile")
    kit, tv = party.join("Kit", "Tomas"), party.tv()
    search, doors = (tv.panel(name).bounding_box() for name in ("The search", "The doors"))
    assert search["y"] == doors["y"]
    assert search["x"] + search["width"] < doors["x"]
    expect(kit.page.locator(".map").first).to_contain_text("Great doors")


def test_a_move_that_an_aspect_could_better_takes_three_taps(table):
    sam = begun(table, "chase", "Tomas").join("Sam", "Tomas")
    sam.tap("Move").real_dice("0 0 - -").confirm()
    expect(sam.button("Invoke an aspect")).to_be_visible()
    expect_in(sam.confirm(), "Tomas Brandt", "Crossroads")


def test_an_aspect_is_offered_above_a_long_list_of_zones(table):
    sam = begun(table, "chase", "Tomas").join("Sam", "Tomas")
    sam.tap("Move").tap("more…")
    # An option that was folded away gets its odds as it is shown.
    expect(sam.page.locator(".choice", has_text="The tunnel")).to_contain_text("%")
    sam.pick("The tunnel").real_dice("+ + 0 0").confirm()
    expect(sam.button("Invoke an aspect")).to_be_in_viewport(ratio=1)
    expect(sam.page.locator(".confirm button")).to_be_in_viewport(ratio=1)


def test_a_gm_builds_a_map_on_a_phone(table):
    party = table("fate", False)
    party.act("frame-conflict", name="Raid", zone="Gate")
    gm, sam = party.gm_on(PHONE), party.join("Sam")

    gm.tap("Add zones").fill("Zones", "Gate > Yard > Keep 3/1").confirm()
    expect(zone(sam, "Keep")).to_contain_text("in +3 · out +1")

    touch(gm, "Yard").tap("Add a zone: ").fill("new zone’s name", "Crypt").tap("Add")
    gm.tap("Hide").tap("Links")
    touch(gm, "Keep").tap("Done linking")
    expect(zone(gm, "Crypt")).to_have_accessible_name(re.compile("Next to Yard, Keep"))
    gm.tap("Add opposition").fill("Name", "Ghoul").confirm()
    expect_in(gm, "Ghoul", "Crypt")
    gm.expect_accessible()
    expect(sam.settle().page.locator(".map")).not_to_contain_text(re.compile("Ghoul|Crypt"))

    gm.tap("Reveal")
    expect_in(sam, "Ghoul", "Crypt")
    assert gm.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_drag_survives_other_peoples_changes(table):
    party = table("fate", "surgery")
    gm = party.gm_on(PHONE)
    gm.page.locator(".map-frame").scroll_into_view_if_needed()
    start = middle(token(gm, "Mother knot"))
    fingers = Fingers(gm).down(start).move({"x": start["x"] - 30, "y": start["y"]})
    party.act("sketch-zones", zones="Heart > Aorta")
    expect(zone(gm, "Aorta")).to_be_attached()
    fingers.move(middle(zone(gm, "Great vein"))).up()
    expect_in(gm, "Mother knot", "Great vein")


def test_two_fingers_zoom_and_one_then_pans(table):
    sam = table("fate", "surgery").join("Sam", "Odile")
    frame, vein = sam.page.locator(".map-frame"), zone(sam, "Great vein")
    frame.scroll_into_view_if_needed()
    width, (x, y) = vein.bounding_box()["width"], middle(frame).values()
    fingers = Fingers(sam).down({"x": x - 30, "y": y}, {"x": x + 30, "y": y})
    fingers.move({"x": x - 60, "y": y}, {"x": x + 60, "y": y}).up()
    assert vein.bounding_box()["width"] > 1.8 * width
    before = middle(vein)["x"]
    fingers.down({"x": x, "y": y}).move({"x": x + 50, "y": y}).up()
    assert round(middle(vein)["x"] - before) == 50
    expect(chosen(sam)).to_have_count(0)


def test_the_gm_moves_about_the_map_and_moves_a_zone_by_keyboard(table):
    gm = table("fate", "surgery").gm.tap("Edit map")
    zone(gm, "The incision").focus()
    gm.page.keyboard.press("ArrowDown")
    below = gm.page.locator(".map-zone:focus")
    name = below.text_content().partition(".")[0]
    gm.page.keyboard.press("Enter")
    expect(chosen(gm)).to_contain_text(name)
    gm.page.keyboard.press("Shift+ArrowUp")
    assert middle(zone(gm.settle(), name))["y"] < middle(zone(gm, "The incision"))["y"]
    expect(zone(gm, name)).to_be_focused()


def test_the_list_form_plays_as_the_drawing_does(table):
    sam = begun(table, "ambush", "Tomas", color_scheme="dark").join("Sam", "Tomas")
    sam.tap("List").tap(re.compile("^Felled alder"))
    sam.expect_accessible()
    chosen(sam).get_by_role("button", name="Athletics").first.click()
    sam.real_dice("0 0 0 0").confirm().tap(re.compile("^Washed-out bank"))
    sam.expect_story("Tomas Brandt moves to Washed-out bank")


def test_a_saved_scenario_opens_at_another_table(table, tmp_path):
    gm = table("fate", "masque").gm.menu("Import and export").tap("Save as a scenario")
    with gm.page.expect_download() as download:
        gm.tap("Download the-regents-masque.toml")
    download.value.save_as(file := tmp_path / "saved.toml")

    other = table("fate", False).gm.menu("Import and export").tap("Load a scenario")
    other.fill("The scenario", "title = Masque").expect_text("Line 1")
    other.front.locator("input[type=file]").set_input_files(file)
    other.expect_text("Start it now").confirm().menu("Table")
    expect(zone(other, "Our absent host")).to_contain_text("Dangerous Talk")
