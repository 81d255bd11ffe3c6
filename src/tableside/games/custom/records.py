"""What a table of this game stores."""

from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from tableside.kit import (
    EVERYONE,
    GM_ONLY,
    UNEDITED,
    UNERASED,
    Audience,
    Character,
    Id,
    Record,
    Refusal,
    Sight,
    Words,
)
from tableside.kit.table import KeptWith

from .design.definition import Definition, Move, Side
from .design.former_names import by_present_names
from .design.limits import LARGEST_NUMBER, MOST_BOXES
from .design.names import Names
from .design.problems import checked

Number = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Design(Record, frozen=True, kw_only=True, tag="custom.definition/1"):
    """The table's definition, as the text of its file, so that an author's comments are kept."""

    text: Annotated[Words, UNERASED] = ""
    under_way: Annotated[dict[str, Move], UNEDITED] = field(default_factory=dict)
    """By an attempt's id, its whole move as it began, if that was changed in the middle of it."""
    audience: Audience = GM_ONLY

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False
    sets_rules: ClassVar[bool] = True

    @property
    def called(self) -> str:
        return "the game’s definition"


class PlayersDesign(Record, frozen=True, kw_only=True, tag="custom.players-definition/1"):
    """The definition without its secrets or its comments. It is made anew with each change."""

    text: Annotated[Words, UNERASED] = ""
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False
    sets_rules: ClassVar[bool] = True

    @property
    def called(self) -> str:
        return "the game’s definition"


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of a list, which has a `rating` in a list of ratings."""

    text: str
    rating: Number = 0


class Person(Character, frozen=True, kw_only=True):
    """Someone with a sheet. Each kind of value is stored apart, and none is ever dropped, so a
    field that is removed, or changes its kind, has its value again when it returns."""

    numbers: Annotated[dict[str, Number], UNEDITED] = field(default_factory=dict)
    dice: Annotated[dict[str, Number], UNEDITED] = field(default_factory=dict)
    texts: Annotated[dict[str, Words], UNEDITED] = field(default_factory=dict)
    lists: Annotated[dict[str, tuple[Entry, ...]], UNEDITED] = field(default_factory=dict)

    side: ClassVar[Side]


class Hero(Person, frozen=True, kw_only=True, tag="custom.character/1"):
    side: ClassVar[Side] = "character"

    @property
    def noun(self) -> str:
        return "Character"


class Foe(Person, frozen=True, kw_only=True, tag="custom.foe/1"):
    npc: Annotated[bool, UNEDITED] = True

    side: ClassVar[Side] = "opposition"


class Secrets(Record, frozen=True, kw_only=True, tag="custom.secrets/1"):
    """The values of a person's fields that have one kind of secrecy."""

    owner: Id
    secret: Literal["player", "gm"] = "gm"
    numbers: dict[str, Number] = field(default_factory=dict)
    dice: dict[str, Number] = field(default_factory=dict)
    texts: dict[str, Words] = field(default_factory=dict)
    lists: dict[str, tuple[Entry, ...]] = field(default_factory=dict)
    audience: Audience = GM_ONLY

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


class Clock(Record, frozen=True, kw_only=True, tag="custom.clock/1"):
    name: str
    size: Annotated[int, Meta(ge=1, le=MOST_BOXES, title="Segments")] = 6
    filled: Annotated[int, Meta(ge=0, le=MOST_BOXES)] = 0
    with_scene: Annotated[bool, Meta(title="Stays with its scene")] = True
    defined_as: Annotated[str, UNEDITED, UNERASED] = ""
    """Its name in the definition, by which moves find it if its own is changed or erased."""
    audience: Audience = EVERYONE

    concealable: ClassVar[bool] = True

    @property
    def kept_with(self) -> KeptWith:
        return "scene" if self.with_scene else "table"

    @property
    def shown(self) -> int:
        """A clock that is made smaller keeps its count, in case it grows again."""
        return min(self.filled, self.size)


def names_at(sight: Sight) -> Names:
    """Returns as much of the table's definition as a viewer may know, for looking things up."""
    return names_of(text_at(sight))


def text_at(sight: Sight) -> str:
    design = sight.first(Design) or sight.first(PlayersDesign)
    return design.text if design else ""


@lru_cache(maxsize=256)
def names_of(text: str) -> Names:
    """Reads a definition's text, and indexes its names.

    Text that cannot be played gives a blank table, and `trouble_panel` tells the GM why.
    """
    try:
        return Names(by_present_names(checked(text)))
    except Refusal:
        return Names(Definition())
