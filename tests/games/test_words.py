"""Every game invites words with its main moves, and keeps arithmetic out of its outcomes."""

import re
from functools import cache
from random import Random

import pytest

from tableside.bots.random_answers import random_answer
from tableside.engine.forms import fields
from tableside.testing import Rig
from tableside.testing.random_play import RandomPlay

GAMES = ["breakdown", "contingency", "fate", "plot-stress", "turbopulp"]
# One tap of the GM's turns a page, or strikes a line from it. Nobody in the story does anything.
PAGE_TURNS = {"hold", "move-on-from-all", "begin", "new-incident", "next-act", "veto-detail"}
WORDS = "She vaults the rail, laughing"
ARITHMETIC = re.compile(r"\([+−]?\d|\d beats|beats? \d|successes|shows? \d")


@cache
def moves_in(game):
    """Plays at random, and lists each move with the texts that it invited and its entry."""
    played = []
    for seed in range(4):
        rig, random = Rig(game, True, seed=seed), Random(seed)
        rig.join("Sam")
        picker = RandomPlay(rig, random)
        for number in range(200):
            viewer, placed = picker.pick()
            if placed.group != "play":
                continue
            invited = {}

            def respond(field, random=random, invited=invited, number=number):
                is_text = isinstance(field, fields.Text)
                if is_text and (field.long or field.name == "words") and not field.required:
                    invited[field.name] = f"{WORDS} {field.name} {number}."
                return invited.get(field.name) or random_answer(random, field)

            rig.commit(entry := rig.referee.perform(viewer, placed, respond))
            played.append((placed, invited, entry))
    return played


@pytest.mark.parametrize("game", GAMES)
def test_every_main_move_invites_words_and_the_story_tells_them(game):
    main = [move for move in moves_in(game) if move[0].weight == "move"]
    assert len({placed.offer.verb for placed, _, _ in main}) >= 2
    wordless = {
        placed.offer.verb
        for placed, invited, entry in main
        if not any(words in line.quote for words in invited.values() for line in entry.lines)
    }
    assert wordless <= PAGE_TURNS


@pytest.mark.parametrize(
    ("game", "verbs"),
    [
        ("fate", {"attack", "defend", "maneuver", "invoke"}),
        ("plot-stress", {"attempt", "raise"}),
    ],
)
def test_an_action_taken_on_ones_turn_invites_words_too(game, verbs):
    taken = [move for move in moves_in(game) if move[0].offer.verb in verbs]
    assert taken
    for _, invited, entry in taken:
        [line] = [line for line in entry.lines if invited["words"] in line.quote]
        assert line.quote_leads


@pytest.mark.parametrize("game", GAMES)
def test_what_stays_in_view_of_a_line_has_no_arithmetic(game):
    lines = [line for _, _, entry in moves_in(game) for line in entry.lines]
    assert any(line.outcome for line in lines)
    rolls = (line for line in lines if line.dice or line.style == "result")
    assert [line.lead for line in rolls if ARITHMETIC.search(line.outcome or line.lead)] == []


@pytest.mark.parametrize("game", GAMES)
def test_words_are_told_once(game):
    for placed, invited, entry in moves_in(game):
        told = [line for line in entry.lines if invited.get("words", "\0") in line.text]
        assert len(told) <= 1, placed.offer.verb
