"""Our own games' references, through the library and the command line."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import tableside
from tableside.cli import main
from tableside.engine.plugin.installed import installed_games, load_game
from tableside.table.rulebooks import rulebook_of

GAMES = [name for name, game in installed_games().items() if game.has_reference]


def run(*words):
    return CliRunner().invoke(main, ["rules", *words])


@pytest.mark.parametrize("game", GAMES)
def test_each_term_finds_its_own_entry_first(game):
    rulebook = rulebook_of(load_game(game))
    terms = [entry.term for entry in rulebook.entries()]
    assert terms
    assert [rulebook.look_up(term)[0].term for term in terms] == terms


def test_worked_examples_need_only_the_package():
    files = (Path(tableside.__file__).parent / "games").rglob("*.md")
    text = "".join(file.read_text("utf-8") for file in files)
    assert set(re.findall(r"^(?:> )?from (\w+)\S* import", text, re.MULTILINE)) == {"tableside"}


def test_the_command_prints_the_best_entry_or_how_to_play():
    assert run("contingency", "presure").stdout.startswith("Pressure\n\n")
    contents = " ".join(run("contingency").stdout.split())
    assert contents.startswith("How to play")
    assert all(entry.term in contents for entry in tableside.rules("contingency"))


def test_the_command_and_the_library_follow_house_rules():
    usual, ruled = (
        tableside.rules("turbopulp", "extra", rules={"extras": extras}) for extras in (True, False)
    )
    assert usual != ruled
    printed = json.loads(run("turbopulp", "extra", "--rule", "extras=no", "--json").stdout)
    assert [one["text"] for one in printed["entries"]] == [one.text for one in ruled]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["chess"], "no game called"),
        (["contingency", "--rule", "colour=red"], "no house rule called"),
        (["contingency", "x" * 201], "at most 200"),
    ],
)
def test_bad_input_is_named(words, complaint):
    result = run(*words)
    assert (result.exit_code, complaint in result.stderr) == (2, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_search_finds_the_tables_own_controls(game):
    sought = ["standing order", "undo", "bot", "whisper", "recap", "real dice"]
    assert [tableside.rules(game, words)[0].term for words in sought] == [
        "Standing orders", "Undo", "Bots", "Whispers", "Journal", "Real dice"
    ]  # fmt: skip
