import re
import termios

import pytest
from click.testing import CliRunner

from tableside import Table
from tableside.cli import main
from tests.server.seats import Seat, eventually, serve
from tests.terminal.keyboard import CTRL_C, CTRL_D, CTRL_S, ENTER, Terminal


def story(data, name="Dark Lamp"):
    with Table.open(name, data) as table:
        return [line.text for line in table.gm.story()]


def test_a_conflict_is_played_from_the_lobby_and_goes_on_after_a_break(tmp_path):
    with Terminal("breakdown", "--data", tmp_path) as terminal:
        terminal.expect("What will you play?").send(ENTER)
        terminal.expect("Whose seat").send(ENTER)
        terminal.expect("Start a Conflict").send("1").expect("Colin Ashby  4 dice").send("1")
        terminal.expect("75% to win").send("1").expect("Ines Baptiste acts, driven by Focus")
        terminal.send(ENTER).expect("Darkness dice").send(CTRL_S).expect("Roll")
        assert terminal.send(CTRL_C).wait() == 0
        terminal.expect("“Night Shift” is saved")
    with Terminal("night shift", "--real-dice", "--data", tmp_path) as terminal:
        terminal.expect("Roll").send(ENTER).expect("the faces of 5d6").send("1 2 3 3 6" + ENTER)
        terminal.expect("the faces of 4d6").send("5541" + ENTER)
        terminal.expect("(real dice)").send("q")
        assert terminal.wait() == 0
    assert any("Ines Baptiste wins" in text for text in story(tmp_path, "night shift"))


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_leaving_in_mid_form_keeps_the_story_and_hands_the_terminal_back(tmp_path, key):
    with Terminal("contingency", "--empty", "--data", tmp_path) as terminal:
        terminal.expect("What happens next?").send(f"nKept{ENTER}nHalf").expect("Half")
        assert terminal.send(key).wait() == 0
        assert terminal.modes & termios.ECHO
        assert b"\x1b[?1049l" in terminal.received
    assert story(tmp_path, "Contingency")[-1] == "GM:\nKept"


def test_it_ends_when_the_terminal_closes(tmp_path):
    with Terminal("contingency", "--empty", "--data", tmp_path) as terminal:
        terminal.expect("What happens next?").send(f"nKept{ENTER}").expect("GM:").hang_up()
        terminal.wait()
    assert story(tmp_path, "Contingency")[-1] == "GM:\nKept"


def test_no_colour_is_sent_when_none_is_wanted_nor_a_pasted_escape_code(tmp_path):
    with Terminal("fate", "--starter", "ambush", "--data", tmp_path, NO_COLOR="1") as terminal:
        terminal.expect("Begin").send("n\x1b[200~李 \x1b]0;owned\x07[red]x\rtwo\x1b[201~")
        terminal.expect("two").send(ENTER).expect("GM:").expect("]0;owned[red]x")
        assert b"\x1b]0;owned" not in terminal.received
        assert not re.search(rb"\x1b\[[0-9;]*\b[34][0-8]\b[0-9;]*m", terminal.received)


def test_the_terminal_and_a_server_see_each_others_moves(tmp_path):
    with serve(tmp_path) as server, Terminal("contingency", "--empty", *server.storage) as terminal:
        terminal.expect("What happens next?")
        (listed,) = server.ask("/api/tables", server.host_key)["tables"]
        token = server.ask(f"/api/tables/{listed['table']}/gm", server.host_key, {})["token"]
        gm = Seat(server, listed["table"], token)
        gm.invite = gm.ask("links")["invite"]
        sam = gm.seat("Sam")
        terminal.send("nHalf a thou")
        sam.act("note", text="From a phone")
        terminal.expect("From a phone").send("ght" + ENTER)
        eventually(lambda: sam.notes() == ["From a phone", "Half a thought"])


def test_with_no_terminal_it_says_so_and_saves_nothing(tmp_path):
    result = CliRunner().invoke(main, ["play", "fate", "--data", str(tmp_path)])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "needs a terminal" in result.stderr
