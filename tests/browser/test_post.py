"""A player who comes back to a game by post."""

import re

from playwright.sync_api import expect


def test_a_returning_player_jumps_to_what_is_new_and_answers_in_character(table):
    party = table("fate")
    sam = party.join("Sam", True).tab("Story")
    sam.menu("Standing orders").pick("Defend with my best skill")
    sam.confirm().expect_story("Sam left standing orders: Defend with my best skill.")
    address = sam.page.url
    sam.page.goto("about:blank")
    note = next(offer["id"] for offer in party.call("view")["offers"] if offer["verb"] == "note")
    for number in range(61):
        party.call("actions", {"offer": note, "answers": {"text": f"Post {number} of *many*."}})
    sam.page.goto(address)
    expect(sam.page.locator(".tabs .flag")).to_have_text("news")
    sam.tab("Story")
    sam.button("60+ new").wait_for()
    sam.tap("60+ new")
    expect(sam.page.get_by_text("New since your last visit")).to_be_in_viewport()
    expect(sam.line("Post 0 of").locator("em")).to_be_in_viewport()

    gm = party.gm
    sam.page.get_by_label("Speak as").select_option(index=1)
    sam.note("I **leep**, 2*3*4 feet. /roll 2d6+1")
    expect(gm.line("2*3*4").locator("strong")).to_have_text("leep")
    gm.expect_story("(Sam) rolled 2d6 + 1")
    sam.tap("Edit this note").fill("Your note", "I **leap** the [gap](https://example.org).")
    sam.page.reload()
    sam.tab("Story").tap("Edit this note").tap("Save")
    expect(gm.line("edited").get_by_role("link")).to_have_text("gap")

    speakers = gm.page.get_by_label("Speak as").locator("option")
    label = f"Edit {speakers.last.inner_text()}"
    edit = next(offer["id"] for offer in party.call("view")["offers"] if offer["label"] == label)
    party.call("actions", {"offer": edit, "answers": {"name": "Renamed"}})
    expect(speakers.filter(has_text="Renamed")).to_have_count(1)

    gm.note("So be it.")
    sam.line("So be it.").tap()
    shown = "line => getComputedStyle(line, '::after').content"
    assert sam.line("So be it.").evaluate(shown).startswith('"Today, ')
    tv = party.tv()
    gm.note(f"**Hear me.** {'On and on. ' * 50}*The end.*")
    speech = tv.page.locator(".tv-told blockquote").last
    expect(speech.locator("strong")).to_have_text("Hear me.")
    expect(speech).to_have_text(re.compile(r"^Hear me\..{392}…\s*$"))
