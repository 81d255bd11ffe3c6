import pytest

from tableside.games.contingency import GAME
from tableside.games.contingency.hero import Score, Shield
from tableside.games.contingency.making import new_hero
from tableside.games.contingency.tension import Tension
from tableside.testing import Rig


class Table(Rig):
    """Ada and Ben, each with 2 in every attribute, Endurance 4 and Morale 3."""

    def __init__(self, **rules):
        super().__init__(GAME, **rules)
        self.act("scene", title="The vault")
        self._ada, self._ben = (self.put(new_hero(n, "", [2] * 6, 4, 3)) for n in ("Ada", "Ben"))

    ada = property(lambda self: self.get(self._ada))
    ben = property(lambda self: self.get(self._ben))
    tension = property(lambda self: self.only(Tension))

    def roll(self, dice=None, **answers):
        self.act("act", by=self.ada, attribute="grace")
        self.act("roll-action", dice=dice, **answers)

    def pool(self, **answers):
        """The d8s and the Pressure dice of the roll that is open."""
        fields = self.preview("roll-action", **answers).fields
        sizes = [size for field in fields for size in getattr(field, "sizes", ())]
        return sizes.count(8), sizes.count(6)

    def mark(self, hero, **marks):
        self.change(hero, **{name: Score(2, n) for name, n in marks.items()})

    def shields(self, endurance, morale):
        self.change(self.ada, endurance=Shield(endurance, 4), morale=Shield(morale, 3))

    def harm(self):
        self.act("trouble", what="harm", who=[self.ada])

    def fall(self):
        self.shields(0, 0)
        self.harm()
        self.act("brink", dice="5 8")


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def table_with():
    return Table
