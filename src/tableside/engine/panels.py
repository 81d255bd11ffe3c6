"""How a game describes what is on the table: panels, made of a closed set of blocks."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tableside.log.line import Handful, Mood

Area = Literal["stage", "board", "cast", "opposition", "later", "guide", "pictures"]
"""`stage` is what is being resolved now, `board` the scene and what all share, `cast` the players'
characters, `opposition` the GM's, `later` the scenes that the GM can go to, and `guide` reference
that stays out of sight until wanted. A panel in `pictures` is no card: a screen draws its picture
with the record that it is about."""


class Tap(Struct, frozen=True, omit_defaults=True, gc=False):
    """A short cut from a thing on a panel to an offer. It is inert for a seat without that offer.

    It opens the seat's offer with this `verb` (and `about`, if given) with `answers` filled in, or
    with `at_once` sends them.
    """

    verb: str
    about: str = ""
    answers: Mapping[str, object] | None = None
    at_once: bool = False


class Badge(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    mood: Mood = ""


class Block(Struct, frozen=True, omit_defaults=True, tag_field="block", gc=False):
    label: str


class Counter(Block, frozen=True, tag="counter"):
    """A number. `pips` draws `value` of `max`, `tokens` a few coins, `bowl` a large heap."""

    value: int
    max: int | None = None
    look: Literal["number", "pips", "tokens", "bowl"] = "number"
    hint: str = ""
    mood: Mood = ""
    less: Tap | None = None
    more: Tap | None = None
    tap: Tap | None = None
    vital: bool = False
    """Whether a compact card and a TV show it. Tracks, trays and lists can say so too.
    A panel with no vital block shows its first four labelled counters, tracks and trays."""


class Box(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    marked: bool = False
    die: int | None = None
    """Draws it as a die of this size, which may be past 12."""
    mood: Mood = ""
    tap: Tap | None = None


class Track(Block, frozen=True, tag="track"):
    """Boxes in a row: stress, Conditions, or with `die` a ladder of dice."""

    boxes: tuple[Box, ...]
    hint: str = ""
    tap: Tap | None = None
    one_of: bool = False
    """Whether the marked box is the one that is chosen, and not one that is crossed off."""
    vital: bool = False


class Tray(Block, frozen=True, tag="dice"):
    """Dice, rolled or not. `room` draws that many empty places after them."""

    handfuls: tuple[Handful, ...]
    room: int = 0
    hint: str = ""
    badges: tuple[Badge, ...] = ()
    less: Tap | None = None
    more: Tap | None = None
    tap: Tap | None = None
    vital: bool = False


class Item(Struct, frozen=True, omit_defaults=True, gc=False):
    """One thing in a list. The seat's offers that are `about` the same record are shown with it."""

    text: str
    detail: str = ""
    value: str = ""
    dice: tuple[int, ...] = ()
    badges: tuple[Badge, ...] = ()
    mood: Mood = ""
    about: str = ""
    tap: Tap | None = None


class Listing(Block, frozen=True, tag="list"):
    items: tuple[Item, ...]
    look: Literal["rows", "chips", "cards"] = "rows"
    empty: str = ""
    """What to say when there are no items. With nothing to say, an empty list is not drawn."""
    folded: bool = False
    vital: bool = False
    count: int = 0
    """The number to show while it is folded, if each item sums up several things."""


class Prose(Block, frozen=True, tag="text"):
    text: str
    mood: Mood = ""
    folded: bool = False
    html: str = ""
    """The same text as the table's Markdown renderer draws it. A browser shows this instead."""


class Panel(Struct, frozen=True, omit_defaults=True, gc=False):
    """A card on the table. The seat's offers that are `about` the same record are shown on it."""

    title: str
    area: Area
    blocks: tuple[Block, ...] = ()
    about: str = ""
    subtitle: str = ""
    badges: tuple[Badge, ...] = ()
    mood: Mood = ""
    secret: bool = False
    """Marks it as hidden from the players. It does not hide it: audiences do that."""
    wide: bool = False
    sheet: bool = False
    """Whether what it is `about` has a sheet to open. The table sets it."""
    scene: bool = False
    """Whether it is the card of the scene being played. The table sets it."""
    colour: str = ""
    emblem: str = ""
    """With `colour`, in the area `pictures`: what was chosen for whoever it is `about`."""
