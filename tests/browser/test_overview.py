"""What the GM sees without scrolling, on a small laptop."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("game", "opening"), [("breakdown", "threaten"), ("contingency", "act"), ("turbopulp", "")]
)
def test_every_pool_of_four_players_is_on_one_screen(table, game, opening):
    party = table(game)
    for name in ("Sam", "Kit", "Jo", "Lee"):
        party.join(name, True)
    if opening:
        party.act(opening)
    else:
        party.gm.tap("Fill the bowl").confirm().tap("Place a Threat").confirm()
    sheets = party.gm.page.locator("[data-area=cast]")
    expect(sheets).to_have_count(4)
    for gauge in sheets.locator(".tray, .track, .counter").all():
        expect(gauge).to_be_in_viewport(ratio=0.9)


def test_a_scene_is_described_once(table):
    words = table("contingency").gm.page.get_by_text("The lamp on Skerry Head has gone dark")
    expect(words.locator("visible=true")).to_have_count(1)
