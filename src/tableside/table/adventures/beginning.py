"""Begins a table with an adventure. Listing a game's starters needs none of this."""

from collections.abc import Callable
from functools import cache

from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.table.adventures.adventure import Adventure
from tableside.table.adventures.loading import load_adventure
from tableside.table.adventures.reading import read_adventure
from tableside.table.scenes.changing import start_planned


@cache
def ready_adventure(game: Game, text: Callable[[], str]) -> Adventure:
    return read_adventure(game, text())


def begin(game: Game, adventure: Adventure, play: Play) -> None:
    """Puts an adventure on an empty table, and starts its first scene."""
    scenes = load_adventure(game, adventure, play, show_pages=True)
    play.settle()
    if scenes:
        start_planned(scenes[0], play)
