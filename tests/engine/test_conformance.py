import pytest

from tableside.testing import conforms
from tests.engine.duel import DUEL


@pytest.mark.parametrize("seed", range(4))
def test_the_engine_holds_under_random_play(seed):
    assert conforms(DUEL, seed=seed, actions=200).keys() >= {"challenge", "lunge", "pray"}
