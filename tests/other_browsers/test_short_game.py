"""One short game in each of the two engines that `tests/browser/` does not use."""

import pytest

from tests.browser.device import LAPTOP, PHONE
from tests.browser.server import Server
from tests.other_browsers.firefox import firefox
from tests.other_browsers.person import Person
from tests.other_browsers.webkit import webkit

# A table's pages that are loaded on demand, each with something that only it draws.
PAGES = {
    "prepare": [".prepare"],
    "atlas": ["button", "Add a sample world"],
    "journal": [".journal-bar"],
    "pictures": [".pictures-page"],
    "rehearse": [".rehearse"],
    "discord": [".discord"],
    "import": [".exchange"],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    yield server
    server.kill()


@pytest.fixture(params=[webkit, firefox])
def people(request, tmp_path):
    """The GM at a laptop, and a player at a phone."""
    with request.param(tmp_path) as open_window:
        yield Person(open_window(), LAPTOP), Person(open_window(), PHONE)


def test_a_short_game_is_played_and_every_page_opens(server, people):
    gm, sam = people
    gm.visit(f"{server.url}/#host={server.host_key}").tap("Play Breakdown").tap("Open the table")
    invite = gm.address_in("Invite link")
    sam.visit(invite).fill("Your name", "Sam").tap("Join the table").tap("Play Ruth")
    gm.expect_story("Sam plays Ruth")
    gm.tap("Who reads it").pick("Secret").note("The van has no brakes.")

    sam.tap("Start a Conflict").pick("Fury").fill("If you win", "We keep the keys").confirm()
    gm.expect_text("We keep the keys").confirm()
    sam.expect_text("Roll 5 Fury").expect_text("% to win").roll("6 5 3 2 1")
    gm.expect_story("Ruth Kessel rolls").roll("5 4 4 2")
    sam.expect_story("wins, 3 successes to 1")
    gm.tap("Undo:").confirm()
    sam.expect_story("Undone")
    gm.roll("1 1 1 1")
    sam.expect_story("Darkness wins, 4 successes to 3")
    assert "no brakes" not in sam.text()

    sam.reload().expect_story("Darkness wins, 4 successes to 3")
    assert "no brakes" not in sam.text()
    gm.reload().expect_story("The van has no brakes.")
    sam.tap("Ruth", ".sheet-link").find("a", "Close the sheet")

    table = gm.window.run("return location.href")
    tv = gm.tap("Invite").address_in("TV link")
    gm.tap("Close")
    for page, drawn in PAGES.items():
        gm.visit(f"{table}/{page}").find(*drawn)
    sam.visit(f"{server.url}/#/odds").find(".odds-results table")
    gm.visit(tv).find(".tv-title")
    assert "no brakes" not in gm.expect_text("Ruth Kessel").text()

    gm.visit(f"{server.url}/#/").tap("Start A blank table").tap("Open the table")
    gm.tap("Build", "nav a").find(".build-standing")

    for person in people:
        assert person.errors() == []
        # An error would have been noticed.
        person.window.run("reportError(new Error('On purpose'))")
        assert person.errors()
