import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside.cli import COMMANDS, main

MANUAL = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")


def test_the_manual_names_every_command_and_no_other():
    assert sorted(re.findall(r"^\| `(\w+)", MANUAL, re.M)) == sorted(COMMANDS)


@pytest.mark.parametrize("words", ["play", "simulate", "odds", "import FILE --game"])
def test_the_shell_completes_a_games_name(words):
    asked = {"COMP_WORDS": f"tableside {words} br", "COMP_CWORD": str(len(words.split()) + 1)}
    result = CliRunner().invoke(main, env=asked | {"_TABLESIDE_COMPLETE": "bash_complete"})
    assert result.stdout == "plain,breakdown\n"
