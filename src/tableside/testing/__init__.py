"""For the authors of games: a table to test on, and the checks that every game must pass."""

from tableside.testing.conformance import conforms
from tableside.testing.random_play import play_at_random
from tableside.testing.rig import Rig
from tableside.testing.twins import Twins

__all__ = ["Rig", "Twins", "conforms", "play_at_random"]
