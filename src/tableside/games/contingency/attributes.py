"""The six attributes: ways of tackling a problem."""

import re
from enum import StrEnum
from functools import cached_property

from tableside.kit import Choice


class Attribute(StrEnum):
    """An attribute, also known by its first three letters in any case: `Attribute("DOM")`."""

    DOMINION = "dominion"
    GRACE = "grace"
    PERSISTENCE = "persistence"
    CONVICTION = "conviction"
    INGENUITY = "ingenuity"
    HARMONY = "harmony"

    @cached_property
    def label(self) -> str:
        return self.title()

    @property
    def manner(self) -> str:
        return _MANNERS[self]

    def choice(self, hint: str) -> "Choice[Attribute]":
        """Makes an option for a form, which any of the attribute's names answers."""
        return Choice(self, self.label, hint, aliases=_ALIASES[self])

    @classmethod
    def _missing_(cls, value: object) -> "Attribute | None":
        return _NAMES.get(str(value).strip().lower())


ATTRIBUTES = tuple(Attribute)

_MANNERS = {
    Attribute.DOMINION: "Force",
    Attribute.GRACE: "Finesse",
    Attribute.PERSISTENCE: "Stamina",
    Attribute.CONVICTION: "Resolve",
    Attribute.INGENUITY: "Wits",
    Attribute.HARMONY: "Poise",
}

# The game's text also calls Ingenuity Revelation.
_FULL_NAMES = {**{one.value: one for one in Attribute}, "revelation": Attribute.INGENUITY}
_NAMES = _FULL_NAMES | {name[:3]: one for name, one in _FULL_NAMES.items()}
_ALIASES = {one: tuple(n for n in _NAMES if _NAMES[n] is one and n != one) for one in Attribute}
_SCORE = re.compile(rf"\b({'|'.join(_NAMES)})[\s:=)]*([0-9]+)")


def scores_in(text: str) -> dict[Attribute, int]:
    """Reads the scores in a line copied from a sheet, such as "DOM 3, Revelation: 2"."""
    return {Attribute(name): int(score) for name, score in _SCORE.findall(text.lower())}
