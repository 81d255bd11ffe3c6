import pytest

from tableside.games.fate import GAME
from tableside.testing import conforms


@pytest.mark.parametrize(
    ("starter", "rules"),
    [
        ("vault", {"edition": "sotc"}),
        ("chase", {"edition": "sotc", "borders": "hold", "d6": True}),
        ("library", {"edition": "core"}),
        (False, {"edition": "core"}),
    ],
)
def test_random_play_breaks_no_promise_of_the_table(starter, rules):
    verbs = conforms(GAME, starter, seed=1, actions=60, **rules)
    assert verbs.total() == 60
