"""All that a file brings to a table, read and checked but not yet placed."""

from msgspec import Struct, field

from tableside.engine.plugin.dossier import Card, Dossier, Scenario
from tableside.exchange.markdown import World
from tableside.log.entry import Stored

MOST_CHARACTERS = 500
MOST_SCENES = 500


class Original(Struct, frozen=True):
    """A character as a table of their own game stored them."""

    game: str
    sheet: Stored
    belongings: list[Stored]


class Arrival(Struct, frozen=True):
    dossier: Dossier
    original: Original | None = None


class Setting(Struct, frozen=True):
    """A scene that is still to be played."""

    title: str
    cards: list[Card]
    guide: str = ""


class Bundle(Struct, frozen=True):
    source: str
    """What the file is, in a few words."""
    characters: list[Arrival] = []
    scenes: list[Setting] = []
    world: World = field(default_factory=World)
    scenario: Scenario | None = None
    game: str = ""
    """The game that it was written for, if it is one of ours."""
