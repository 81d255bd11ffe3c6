import pytest

from tableside.engine.plugin.installed import load_game
from tableside.log.store import open_store
from tableside.terminal.starting import Wishes, desk_at
from tests.terminal.keyboard import Sitter


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path) as store:
        yield store


@pytest.fixture
def sit(store):
    """`sit(game, seat="Wick")` starts the game's first starter."""

    def start(game, starter=True, size=(80, 24), **wishes):
        return Sitter(desk_at(store, (load_game(game), starter), Wishes(seed=1, **wishes)), *size)

    return start
