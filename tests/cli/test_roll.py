import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tableside.cli import main


def run(*words, **options):
    return CliRunner().invoke(main, words, catch_exceptions=False, **options)


def test_json_gives_the_reading_the_faces_and_the_total():
    rolled = json.loads(run("roll", "4dF+2", "--seed", "7", "--json").stdout)
    assert (rolled["read_as"], len(rolled["faces"])) == ("4dF + 2", 4)
    assert rolled["total"] == sum(rolled["faces"]) + 2


def test_a_seed_repeats_a_roll():
    first, again, other = (run("roll", "20d6", "--seed", seed).stdout for seed in "001")
    assert first == again != other


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["2d6", "-1"], "2d6 [3 5] - 1 = 7\n"),
        (["2d6", "+", "1", "sneak", "past"], "# sneak past\n2d6 [3 5] + 1 = 9\n"),
        (["-2d6kh1"], "-2d6kh1 [(3) 5] = -5\n"),
        (["2d6[red] # [b]\x1b]0;x\a"], "# [b] ]0;x\n2d6[red] [3 5] = 8\n"),
    ],
)
def test_the_rest_of_the_line_is_the_roll(words, shown):
    assert run("roll", *words, "--faces", "3 5").stdout == shown


def test_a_reading_that_tools_disagree_on_is_explained():
    assert "read strictly" in run("roll", "5d6<3").stdout


@pytest.mark.parametrize(
    ("words", "said"),
    [(["4dF+"], "stops short"), (["4dF", "--sed", "3"], "--sed"), ([], "Missing argument")],
)
def test_bad_input_exits_2_with_a_sentence(words, said):
    result = run("roll", *words, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


def test_help_and_the_version_are_a_flag_away():
    assert "--seed" in run("roll", "-h").stdout
    assert "roll" in run("-h").stdout
    assert run("--version").stdout.startswith("tableside, version ")


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_plain_dice_load_no_game_and_no_server(command):
    script = (
        "import sys; from tableside.cli import main; "
        f"main([{command!r}, '4dF'], standalone_mode=False); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert "tableside.dice.notation.reading" in loaded
    assert not loaded & {"tableside.engine", "tableside.games", "starlette", "rich", "msgspec"}
