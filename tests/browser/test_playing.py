from playwright.sync_api import expect


def test_a_roll_takes_three_taps_and_reaches_every_screen(tug, sam):
    tv = tug.tv()
    sam.tap("Challenge").expect_text("Waiting for GM")
    tug.gm.confirm()
    tv.expect_text("Waiting for Ada (Sam)")
    sam.pick("Both hands").confirm()
    for device in (sam, tug.gm):
        expect(device.line("the pull.").locator(".die")).to_have_count(2)
    expect(tv.page.get_by_role("list", name="Latest").locator(".die")).to_have_count(2)
    expect(tv.page.get_by_role("button")).to_have_count(0)


def test_one_laptop_runs_every_seat_with_real_dice(tug):
    gm = tug.gm.tap("Challenge", on="Bo").fill("Mark", 6).confirm()
    gm.pick("Both hands").real_dice("6").tap("d6 shows 2").confirm().expect_story("Bo wins")
    expect(gm.line("Bo wins").get_by_role("img")).to_have_accessible_name("Rope: 2d6 showing 6, 2")


def test_wrong_faces_are_refused_and_the_form_is_kept(pulling):
    pulling.pick("Both hands").real_dice("7 1").tap("Pull")
    expect(pulling.page.locator(".problem")).to_contain_text("7")
    pulling.real_dice("1 1").confirm().expect_story("Ada loses")


def test_a_form_says_what_it_lacks(pulling):
    pulling.fill("Spare dice", "").tap("Pull")
    expect(pulling.page.locator(".lack")).to_have_text(
        ["Pick one.", "Give a whole number from 0 to 20."]
    )
    expect(pulling.page.get_by_role("radio").first).to_be_focused()


def test_odds_follow_the_options_and_unfold(pulling):
    heave = pulling.page.locator(".choice", has_text="Heave")
    pulling.pick("Both hands")
    expect(heave).to_contain_text("56% → 70%")
    pulling.pick("Bo")
    expect(heave).to_contain_text("70% → 80%")
    pulling.unfold("70% to win").expect_text("Exactly 19/27")
    expect(pulling.page.get_by_role("row", name="Lose")).to_contain_text("30%")


def test_odds_can_be_switched_off_for_one_device(pulling):
    pulling.pick("One hand").tap("Menu").front.get_by_label("Show me the odds").uncheck()
    pulling.page.reload()
    pulling.expect_text("Heels dug in")
    expect(pulling.page.locator(".step")).not_to_contain_text("%")


def test_a_prompt_explains_its_rule_and_owns_up_to_a_ruling(pulling):
    expect(pulling.page.locator(".rule")).to_have_text(
        "The highest die must reach the mark. our ruling"
    )


def test_the_gm_answers_for_a_player(tug, pulling):
    tug.gm.unfold("Answer for Sam").tap("Pull").pick("One hand").confirm()
    expect(pulling.expect_story("the pull.").page.locator(".step")).to_have_count(0)


def test_undo_names_what_it_reverses_and_strikes_it_out(tug, pulling):
    pulling.tap("Let go")
    expect(tug.gm.button("Undo:")).to_contain_text("The rope goes slack")
    tug.gm.undo()
    pulling.expect_text("Heels dug in")
    expect(pulling.line("Undone: The rope goes slack")).to_have_attribute("data-struck", "true")


def test_anyone_pauses_and_only_the_gm_resumes(tug, sam):
    sam.tap("Pause").expect_text("The game is paused.")
    expect(sam.button("Resume")).to_have_count(0)
    tug.gm.tap("Resume")
    expect(sam.page.locator(".paused")).to_have_count(0)


def test_the_roll_box_needs_no_typing(sam):
    sam.tap("Roll dice").tap("Add a d6").tap("Add a d6").tap("Add a d20").confirm()
    expect(sam.line("Sam rolled 2d6 + 1d20").locator(".die")).to_have_count(3)
    sam.page.locator(".tool.undo[aria-disabled=true]").click(force=True)
    sam.expect_text("not if it rolled dice")


def test_the_story_pages_back_to_its_start(tug):
    for number in range(120):
        tug.act("note", text=f"Line {number}.")
    gm = tug.gm
    expect(gm.line("Line 119.")).to_be_in_viewport()
    while gm.button("Show earlier").count():
        shown = gm.line("").count()
        gm.tap("Show earlier")
        expect(gm.line("")).not_to_have_count(shown)
    expect(gm.line("Line ")).to_contain_text([f"Line {number}." for number in range(120)])
