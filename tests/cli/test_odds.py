import csv
import json
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

import tableside
from tableside.cli import main
from tableside.engine.plugin.installed import installed_games

GAMES = ["breakdown", "contingency", "turbopulp", "plot-stress", "fate", "custom"]


def run(*words, **options):
    return CliRunner().invoke(main, ["odds", *words], catch_exceptions=False, **options)


def answer(*words):
    return json.loads(run(*words, "--json").stdout)


def test_json_gives_each_total_with_an_exact_chance():
    assert answer("2d8kl1")["outcomes"][0] == {"total": 1, "chance": "15/64"}
    assert json.loads(run("--json", "-2d2kh1", "-1").stdout)["read_as"] == "-2d2kh1 - 1"


def test_people_get_bars_and_the_chance_of_at_least_each_total():
    assert run("2d2").stdout.splitlines() == [
        "2d2",
        "",
        "Total  Chance  At least",
        "    2   25.0%      100%  " + "█" * 20,
        "    3   50.0%     75.0%  " + "█" * 40,
        "    4   25.0%     25.0%  " + "█" * 20,
        "",
        "Mean: 3",
    ]


def test_a_pipe_gets_utf8_whatever_its_code_page():
    result = CliRunner(charset="cp1252").invoke(main, ["odds", "d2[李]"], catch_exceptions=False)
    assert {"1d2[李]", "█" * 40} <= set(result.stdout_bytes.decode().split())


def test_exploding_odds_state_their_depth():
    assert "depth of 9" in run("3d6!").stdout
    assert answer("d6!", "--depth", "2")["outcomes"][-1] == {"total": 18, "chance": "1/216"}


@pytest.mark.parametrize(
    ("words", "asked", "columns"),
    [
        (
            "breakdown --side focus:7,fury:4 --side darkness:18",
            {"sides": [{"focus": 7, "fury": 4}, {"darkness": 18}]},
            ["winner", "tone"],
        ),
        ("contingency --dice 3 --pressure 1", {"dice": 3, "pressure": 1}, ["tier", "tokens"]),
        ("turbopulp --rank 5", {"rank": 5}, ["result"]),
        (
            "plot-stress --pool d10,d8,d6 --against 2d8",
            {"pool": [10, 8, 6], "against": [8, 8]},
            ["result"],
        ),
        ("fate --skill -1 --against 2", {"skill": -1, "against": 2}, ["shifts"]),
    ],
)
def test_a_games_odds_are_the_librarys(words, asked, columns):
    outcomes = answer(*words.split())["outcomes"]
    assert list(outcomes[0]) == [*columns, "chance"]
    chances = [Fraction(outcome["chance"]) for outcome in outcomes]
    assert chances == list(tableside.odds(words.split()[0], **asked).values())
    assert (sum(chances), all(chances)) == (1, True)


@pytest.mark.parametrize("game", GAMES)
def test_every_question_answers_its_own_example_in_every_form(game):
    for question in installed_games()[game].odds:
        words = [game, question.name]
        words += [w for p in question.parameters for text in p.examples for w in (p.flag, text)]
        assert question.title in run(*words).stdout
        assert question.title in " ".join(run(*words[:2], "--help").stdout.split())
        rows = list(csv.DictReader(run(*words, "--csv").stdout.splitlines()))
        assert [row["chance"] for row in rows] == [o["chance"] for o in answer(*words)["outcomes"]]


def test_a_range_is_swept_in_json_and_csv():
    swept = answer("contingency", "--dice", "1..6")["sweep"]
    assert [case["at"] for case in swept] == [{"dice": n} for n in range(1, 7)]
    assert swept[2]["outcomes"] == answer("contingency", "--dice", "3")["outcomes"]
    assert run("1..2d1", "--csv").stdout == (
        "dice,total,chance,probability,mean\n1,1,1,1.0,1.0\n2,2,1,1.0,2.0\n"
    )


def test_a_range_is_swept_into_a_table():
    assert run("1..2d2").stdout.splitlines()[2:5] == [
        "Total      1      2      3      4",
        "1d2    50.0%  50.0%      -      -",
        "2d2        -  25.0%  50.0%  25.0%",
    ]


def test_a_wide_table_is_parted_to_fit_the_terminal():
    shown = run("1..20d6", env={"COLUMNS": "60"}).stdout
    assert max(map(len, shown.splitlines())) <= 60
    assert all(f"{n}d6" in shown.split() for n in range(1, 21))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("d0", "sides"),
        ("1000d1000", "limit"),
        ("contingancy --dice 3", "no game called “contingancy”"),
        ("contingency", "--dice"),
        ("contingency --dice 0", "whole number from 1"),
        ("contingency --dice 1 --dice 2", "only once"),
        ("contingency luck", "no question called “luck”"),
        ("4dF --json --csv", "not both"),
        ("--json", "Say what"),
    ],
)
def test_bad_input_exits_2_with_a_sentence(words, said):
    result = run(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [("od", "odds"), ("odds cont", "contingency"), ("odds contingency --pr", "--pressure")],
)
def test_the_shell_completes_commands_games_and_options(line, offered):
    asked = {
        "_TABLESIDE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"tableside {line}",
        "COMP_CWORD": str(len(line.split())),
    }
    assert CliRunner().invoke(main, env=asked).stdout == f"plain,{offered}\n"


def test_a_games_odds_load_no_referee_and_no_atlas():
    script = (
        "import sys; from tableside.cli import main; "
        "main(['odds', 'contingency', '--dice', '3'], standalone_mode=False); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert "tableside.games.contingency" in loaded
    assert not loaded & {"tableside.engine.referee", "tableside.table.atlas"}
