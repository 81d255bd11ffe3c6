import pytest

from tableside.games.plot_stress import GAME
from tableside.games.plot_stress.sheet import Sheet
from tableside.games.plot_stress.traits import Trait
from tableside.testing.rig import Rig

TRAITS = (
    Trait("Fixin'", "Styles", 10),
    Trait("Fightin'", "Styles", 6),
    Trait("Engines", "Refinements", 6, under="Fixin'"),
    Trait("Loyalty", "Values", 8, statement="The crew first."),
    Trait("Renown", "Values", 4),
    Trait("Stubborn", "Aspects", 8),
    Trait("Heirloom", "Resources", 12),
)


@pytest.fixture
def rig():
    return Rig(GAME)


@pytest.fixture
def ada(rig):
    """Unless she chooses otherwise she rolls d10 d8. She has no Plot Points."""
    return rig.put(Sheet(name="Ada", traits=TRAITS, plot_points=0))


@pytest.fixture
def bo(rig):
    return rig.put(Sheet(name="Bo", traits=TRAITS, plot_points=0))


@pytest.fixture
def roll_test(rig, ada):
    """Plays a Test of Ada's with real dice: the GM's faces, then hers."""

    def play(theirs, hers, traits=(), **call):
        rig.act("call-test", roller=ada, dice=theirs, **call)
        rig.act("attempt", traits=list(traits), dice=hers)

    return play
