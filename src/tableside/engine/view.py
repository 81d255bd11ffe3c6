"""What a seat is sent: its offers, the panels, and whom the table waits for."""

from typing import Literal

from msgspec import Struct

from tableside.engine.forms.fields import Field
from tableside.engine.panels import Panel
from tableside.engine.sheet import Sheet

Group = Literal["play", "override", "edit", "table", "undo"]
"""`play` is a move of the game's rules; `override` is the GM making one for a player's character,
or skipping or cancelling a step; `edit` makes or changes things; `table` is what every game has."""

Weight = Literal["prompt", "option", "move", "quiet"]
"""The table waits for a `prompt`; an `option` is a button beside it that nobody must press.
A `move` is a main thing to do at any time, and a `quiet` one is found in a menu."""


class OfferView(Struct, omit_defaults=True):
    """An offer as a seat sees it."""

    id: str
    """Changes whenever the offer means something else."""
    key: str
    """Stays the same while its id changes, so that a screen can keep a draft."""
    verb: str
    label: str
    group: Group
    weight: Weight
    asks: bool
    """Whether it has a form to preview. If not, one tap does it."""
    help: str = ""
    ruling: bool = False
    about: str = ""
    character: str = ""
    """The id of the character who would do it."""
    actor: str = ""
    """That character's name."""
    behalf: str = ""
    """The player in whose place the GM would answer."""
    grave: bool = False
    """Whether it ends or deletes something, so that a screen should ask twice."""
    page: str = ""
    """The id of an atlas page to open, in place of sending it."""
    unlisted: bool = False
    """Whether a browser's menus leave it out. Taps, programs and the terminal still use it."""
    fields: list[Field] | None = None
    """The form's fields, in a whole view only. On a socket, a preview gives them."""

    def __repr__(self) -> str:
        asked = ", ".join(field.name for field in self.fields or ())
        by = f" by {self.actor}" if self.actor else ""
        return f"<Offer {self.verb}({asked}) {self.label!r}{by}>"


class Waiting(Struct, frozen=True):
    who: str
    """A character's name, the GM's title, or "anyone"."""
    by: str


class SheetView(Struct):
    """A sheet, with the offers that this seat has on it."""

    sheet: Sheet
    offers: list[OfferView]


class Section(Struct, omit_defaults=True):
    """The part of a screen that one source makes of one record. It is replaced as a whole."""

    offers: list[OfferView] = []
    panels: list[Panel] = []
    waiting: list[Waiting] = []
    title: str = ""
    """For a step: what is being decided."""
    situation: str = ""
    """For a step: a line to go under its title."""
    sheet: Sheet | None = None
    """The sheet that this screen has open. The section's offers are then that sheet's."""
