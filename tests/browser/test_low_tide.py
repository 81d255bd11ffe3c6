from tests.browser.party import Party
from tests.browser.server import Server
from tests.plugins.conftest import low_tide

__all__ = ["low_tide"]


def test_the_example_game_is_played_in_the_browser_once_installed(low_tide, tmp_path, new_device):
    server = Server(tmp_path, PYTHONPATH=str(low_tide))
    try:
        sam = Party(server, new_device, "low-tide").join("Sam", "Pell")
        sam.tap("Hurry").expect_text("50%").real_dice("6 5 1").confirm()
        sam.tap("Drop a crate").expect_story("Pell lets a crate go").expect_accessible()
        sam.page.goto("about:blank")
    finally:
        server.kill()
