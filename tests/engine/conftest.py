import pytest

from tableside.testing import Rig
from tests.engine.duel import DUEL, Duellist


@pytest.fixture
def rig():
    return Rig(DUEL, starter=True)


@pytest.fixture
def ada(rig):
    return rig.named(Duellist, "Ada")


@pytest.fixture
def ben(rig):
    return rig.named(Duellist, "Ben")


@pytest.fixture
def count(rig):
    return rig.named(Duellist, "The Count")


@pytest.fixture
def sam(rig, ada):
    return rig.seat("Sam", ada)


@pytest.fixture
def kim(rig, ben):
    return rig.seat("Kim", ben)
