import pytest

from tableside.games.turbopulp import GAME
from tableside.games.turbopulp.adventure import Adventure, Pile, Threat
from tableside.games.turbopulp.hero import Hero
from tableside.games.turbopulp.house_rules import SKILLS
from tableside.testing import Rig

FACES = {"decisive": "5 5", "contested": "5 6", "miss": "6 6"}


class Table(Rig):
    """Ada, who has two Traits, and Ben, who has none. Both are Good at everything."""

    def __init__(self, begin=True, **rules):
        super().__init__(GAME, **rules)
        self.act("scene", title="The palace")
        good = dict.fromkeys(SKILLS, 5)
        self._ada = self.put(
            Hero(name="Ada", skills=good, traits=("Dash", "Charm"), extras=("Horse",))
        )
        self._ben = self.put(Hero(name="Ben", skills=good))
        if begin:
            self.act("begin-adventure")

    ada = property(lambda self: self.get(self._ada))
    ben = property(lambda self: self.get(self._ben))
    phase = property(lambda self: self.only(Adventure).phase)
    bowl = property(lambda self: sum(pile.tokens for pile in self.all(Pile)))
    in_play = property(lambda self: [threat.name for threat in self.all(Threat)])

    def place(self, *names, **answers):
        for name in names:
            self.act("place-threat", name=name, **answers)

    def face(self, hero, result, skill="Ferocity", **answers):
        self.act("face", by=hero, skill=skill, dice=FACES[result], **answers)

    def leave(self, tokens):
        self.change(self.only(Pile), tokens=tokens)


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def table_with():
    return Table
