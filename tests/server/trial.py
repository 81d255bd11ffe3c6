"""The engine's test game, with rules that are broken and odds that are slow."""

import time
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from tableside.kit import ANYONE, Forecast, Offer, Record, once
from tests.engine.duel import DUEL, Guard


def stumble(play):
    play.announce("This is never told.")
    raise KeyError(f"the guard is {play.all(Guard)[0].value}")


class Curse(Record, frozen=True, kw_only=True, tag="trial.curse/1"):
    """It is stored well enough, and breaks whatever asks its name."""

    weight: int = 0

    @property
    def called(self):
        raise KeyError


def curse(play):
    old = play.first(Curse) or play.put(Curse())
    play.change(old, weight=old.weight + 1)
    play.announce("Cursed.")


def when_told(signal):
    """Takes until the test makes this file."""
    while not Path(signal).exists():
        time.sleep(0.01)
    return Forecast(Fraction(1, 3), "to guess")


def ask_to_ponder(ask):
    if signal := ask.text("signal", "Signal"):
        ask.odds(when_told, signal)
    return lambda play: None


def odd_moves(sight):
    yield Offer("stumble", "Stumble", ANYONE, stumble)
    yield Offer("curse", "Curse", ANYONE, curse)
    yield Offer("ponder", "Ponder", ANYONE, form=ask_to_ponder)


GAME = replace(DUEL, moves=[*DUEL.moves, once(odd_moves)])
