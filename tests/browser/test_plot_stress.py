import pytest
from playwright.sync_api import expect

DRIVE, LEAK = "Restart the drive", "Coolant leak"


@pytest.fixture
def party(table):
    return table("plot-stress")


@pytest.fixture
def wick(party):
    return party.join("Sam", "Wick Adeyemi")


def tackle(phone, name):
    phone.tab("Table").tap("Tackle it", on=name).expect_text("to finish, about").confirm()
    phone.tab("Play")


def test_the_crew_finish_a_complex_action_past_d12(party, wick):
    gm, suvi = party.gm, party.join("Kit", "Suvi Raman")
    tackle(wick, DRIVE)
    gm.pick(LEAK).real_dice("5 3 4 2").confirm()
    suvi.tap("Help").confirm()
    wick.expect_text("must beat 9").pick("Old drives").expect_accessible()
    wick.real_dice("3 7 6", "5 2").confirm()
    suvi.tap("Spend one for 18")
    gm.expect_story("Extraordinary Success: Wick Adeyemi's 18 (7 + 6 + 5) beats 9.")
    gm.expect_story(f"“{DRIVE}” rises to d10, of d14.")
    wick.tap("d4 Plot Stress").expect_story(f"“{LEAK}” has d4 Plot Stress")
    gm.tap("Plot Stress d12", on=DRIVE)

    tackle(wick, DRIVE)
    gm.real_dice("8 7 2 3").confirm()
    wick.real_dice("2 2 3 2").confirm()
    gm.pick("Exhausted").confirm()
    wick.expect_text("Exhausted", on="Wick Adeyemi")

    tackle(wick, DRIVE)
    gm.real_dice("2 2 2 2 2").confirm()
    wick.real_dice("11 9 3 2").confirm()
    suvi.expect_story(f"It is done: “{DRIVE}” is past its d14 cap.")
    gm.expect_text("Done", on=DRIVE).expect_accessible()


def test_a_complication_is_worn_down_and_removed(party, wick):
    gm = party.gm
    gm.tap("Call for a Test").pick("Wick Adeyemi", among="Who rolls?").pick(LEAK, among="What for?")
    gm.expect_text("Roll 2d8").real_dice("6 1").confirm()
    wick.pick("Old drives").real_dice("5 4 2").confirm().tap("Keep 9")
    gm.expect_story(f"“{LEAK}” has d6 Plot Stress, of d8.")
    wick.tap("Use the GM's 1").confirm()
    gm.expect_text(f"{LEAK} d6")

    tackle(wick, LEAK)
    gm.expect_text("Roll 2d6").real_dice("3 3").confirm()
    wick.real_dice("5 4 2 2").confirm().expect_story(f"“{LEAK}” is gone")
    expect(gm.panel(LEAK)).to_have_count(0)


def test_a_complex_action_is_made_and_finished_by_keyboard_alone(table):
    party = table("plot-stress", False, color_scheme="dark")
    sam, gm = party.join("Sam"), party.gm
    sam.key("Make a character").expect_accessible().reach(sam.field("Name")).type("Nessa\n")
    sam.key("Ready to play")
    gm.key("Add a Complex Action").reach(gm.field("The job")).type("Crack the safe")
    expect(gm.front.locator(".choice", has_text="d30").locator(".hint")).to_contain_text("rolls")
    gm.key("Add a Complex Action")

    sam.key("Tackle it").expect_accessible().key("Tackle it")
    gm.expect_text("Roll the opposition").expect_accessible().key_dice("8")
    sam.expect_text("A failure deals Stress to Nessa").key_dice("2 2")
    gm.expect_text("Name the Stress").expect_accessible().key("Deal it")
    gm.reach(gm.button("Plot Stress d10", on="Crack the safe")).press("Enter")

    sam.key("Tackle it").key("Tackle it")
    gm.expect_text("Roll the opposition").key_dice("2 2")
    sam.expect_text("must beat 4").key_dice("6 6 2")
    expect(sam.page.get_by_role("log")).to_contain_text("It is done: “Crack the safe”")
    sam.expect_accessible()


def test_a_character_is_made_from_nothing_and_advanced_on_a_phone(table):
    party = table("plot-stress", False)
    sam = party.join("Sam").tap("Make a character").fill("Name", "Nessa").confirm()
    sam.tap("Fightin'").pick("Finessin'").expect_text("Aspects: 2 left").expect_accessible()
    sam.tap("No statement yet").fill("in their words", "Say it once.").confirm()
    sam.tap("Add an Aspect").tap("Talks to machines").confirm().expect_text("Aspects: 1 left")
    sam.tap("Add a Distinction").fill("Name", "Light fingers")
    sam.pick("Step a die up", "Finessin'").confirm().expect_text("Steps up Finessin'.")
    sam.tap("Ready to play")

    party.gm.menu("Award Achievements").confirm()
    sam.tap("Step a trait up").pick("Fightin'").confirm()
    sam.panel("Nessa").get_by_role("link", name="Nessa").click()
    sam.expect_text("Spent 1 Achievement: Fightin' d4 → d6.").expect_accessible()


def test_keeping_a_roll_is_in_sight_beside_a_reroll_on_a_phone(party):
    suvi = party.join("Kit", "Suvi Raman").tap("Test").confirm()
    party.act("oppose", dice="5 4")
    suvi.expect_text("must beat 9").real_dice("2 5").confirm()
    expect(suvi.button("Keep 7")).to_be_in_viewport(ratio=1)
    suvi.tap("Meant to do that").expect_text("60%")


def test_giving_in_is_in_sight_on_a_phone(party, wick):
    party.act("start-scene")
    party.gm.tap("Start a Contest", on="Dock hands").pick("Wick Adeyemi").confirm().confirm()
    wick.expect_text("must beat")
    expect(wick.button("Give in")).to_be_in_viewport(ratio=1)
    expect(wick.page.locator(".confirm button")).to_be_in_viewport(ratio=1)
