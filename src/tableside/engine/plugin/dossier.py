"""A character in no game's terms, and how a game takes one in or gives one out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from msgspec import Struct, structs

from tableside.engine.play import Play
from tableside.engine.record import Character, Record
from tableside.engine.sight import Sight

NEWCOMER = "0" * 13
"""Stands for the id of a character who is not on the table yet."""


class Note(Struct, frozen=True):
    label: str
    text: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.label, self.text)))


class DiceTrait(Struct, frozen=True):
    name: str
    dice: tuple[int, ...] = ()
    set: str = ""
    text: str = ""


class Talent(Struct, frozen=True):
    """Something that only this character can do, such as a stunt, an SFX or an Extra."""

    name: str
    text: str = ""
    bonus: int = 0
    skill: str = ""


class StressTrack(Struct, frozen=True):
    name: str
    boxes: tuple[str, ...] = ()
    """What is written on each box."""
    marked: tuple[int, ...] = ()
    """The numbers of the marked boxes, from 1."""


class Injury(Struct, frozen=True):
    """A consequence or a condition, which took `size` shifts of harm, if that is known."""

    text: str
    size: int = 0


class Dossier(Struct, kw_only=True):
    """What a file says of a character. All of its text is plain, and nothing in it is blank."""

    name: str = ""
    npc: bool = False
    aspects: list[str] = []
    """The aspect that says who the character is comes first."""
    skills: dict[str, int] = {}
    traits: list[DiceTrait] = []
    talents: list[Talent] = []
    tracks: list[StressTrack] = []
    injuries: list[Injury] = []
    points: int | None = None
    """Fate points, Plot Points, Luck."""
    refresh: int | None = None
    notes: list[Note] = []
    secrets: list[Note] = []
    """Notes for the GM alone, which `adopt` leaves where they are."""

    @property
    def concept(self) -> str:
        return self.aspects[0] if self.aspects else ""

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Adopted(Struct, frozen=True):
    """What a game made of a dossier."""

    character: Character
    left: Dossier
    """What the game had no place for. It is listed, and kept in the character's notes."""
    remarks: Sequence[str] = ()
    """Sentences for the preview, on whatever the game changed or made up."""
    belongings: Sequence[Record] = ()
    """Records that come with the character, and name them as `NEWCOMER`."""


class SceneCard(Struct, frozen=True):
    """Something that is true of a scene."""

    title: str
    text: str = ""
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Adoption:
    adopt: Callable[[Dossier, Sight], Adopted | None]
    """Makes a character. If it returns None, the dossier becomes a Face in the atlas."""
    describe: Callable[[Any, Sight], Dossier]
    """Describes a character for tables of other games. The table adds the character's notes. The
    sight may be the GM's, so whatever the players cannot see belongs in `secrets`."""
    belongings: tuple[type[Record], ...] = ()
    """The kinds of record that travel with the character whom they mention. Each keeps its
    audience, and a file holds those that whoever exports it can see."""
    furnish: Callable[[Play, str, Sequence[SceneCard]], None] | None = None
    """Makes the titles of cards count in play, once the planned scene with this id starts."""
    detach: Callable[[Any, Any], Record] | None = None
    """Returns a belonging as it travels with this character alone. Without it, one that cannot do
    without someone else at the table stays behind."""
    pack: Callable[[Any, Sight], Iterable[Record]] | None = None
    """Makes further belongings for a character's file alone, of the kinds in `belongings`."""
    talents_label: str = "Stunts"
    injuries_label: str = "Consequences"
    """What the game calls a dossier's talents and injuries, for the preview of an import."""
