import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside.cli import main

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"
TEXT = MANUAL.read_text(encoding="utf-8")


def run(line):
    return CliRunner().invoke(main, shlex.split(line), env={"COLUMNS": "80"})


@pytest.mark.parametrize("line", re.findall(r"^tableside (.+)", TEXT, re.M))
def test_each_command_in_the_manual_runs(line):
    assert run(line).exit_code == 0


@pytest.mark.parametrize(("line", "shown"), re.findall(r"^\$ tableside (.+)\n([^`]+)", TEXT, re.M))
def test_each_command_in_the_manual_prints_what_is_shown(line, shown):
    assert run(line).stdout == shown


def test_the_python_in_the_manual_gives_what_is_shown():
    assert doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize(
    "name", ["distribution", "faces", "keeping", "notation", "odds", "percent", "pools"]
)
def test_the_examples_in_docstrings_hold(name):
    failed, tried = doctest.testmod(import_module(f"tableside.dice.{name}"))
    assert (failed, tried > 0) == (0, True)
