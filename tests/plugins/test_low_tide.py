"""The example game gets everything that ours have, by being installed."""

import json
import sys

from bench.server.process import ROOT
from tests.plugins.site import EXAMPLE, run_with
from tests.terminal.keyboard import ENTER, Terminal


def test_it_is_under_200_lines_and_tableside_has_never_heard_of_it():
    assert len((EXAMPLE / "low_tide.py").read_text(encoding="utf-8").splitlines()) < 200
    for path in [*ROOT.glob("src/**/*.py"), *ROOT.glob("web/src/**/*.ts*")]:
        assert b"low-tide" not in path.read_bytes().lower().replace(b"_", b"-"), path


def test_its_own_tests_and_the_conformance_suite_pass(low_tide):
    pytest = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
    ran = run_with(low_tide, "--import-mode=importlib", EXAMPLE, command=pytest)
    assert ran.returncode == 0, ran.stdout


def test_it_has_odds(low_tide):
    answer = json.loads(run_with(low_tide, "odds", "low-tide", "--dice", 2, "--json").stdout)
    assert [outcome["chance"] for outcome in answer["outcomes"]] == ["1/4", "1/2", "1/4"]


def test_bots_play_it_to_both_of_its_endings(low_tide):
    ran = run_with(low_tide, "simulate", "low-tide", "--runs", 60, "--seed", 1, "--json")
    answer = json.loads(ran.stdout)
    assert answer["finished"] == 60
    assert answer["outcomes"].keys() == {"The party is ashore", "The sea takes the road"}


def test_it_is_played_in_a_terminal(low_tide, tmp_path):
    options = "--starter", "dusk", "--rule", "length=2", "--real-dice", "--data", tmp_path
    with Terminal("low-tide", *options, PYTHONPATH=str(low_tide)) as terminal:
        terminal.expect("Paces ○○ 0/2").send("1").expect("3: 50%").send(f"{ENTER}651{ENTER}")
        terminal.expect("[6*] [5*] [1!]").expect("Drop a crate").send("1")
        terminal.expect("The party is ashore.")
