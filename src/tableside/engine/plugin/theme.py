"""A game's look, as data."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field


class Palette(Struct, frozen=True):
    """Colours as `#rrggbb`. `ink` and `accent` must be legible on both `page` and `card`."""

    page: str
    card: str
    ink: str
    accent: str


class DieLook(Struct, frozen=True):
    """A kind of dice. `trim` tells it from the others without colour."""

    body: str
    ink: str
    trim: Literal["plain", "ring", "notch", "stripe", "dots"] = "plain"


class Theme(Struct, frozen=True, kw_only=True):
    light: Palette
    dark: Palette
    emblem: str
    """An SVG path in a box of 24 by 24, drawn as a line."""
    lettering: Literal["serif", "sans", "slab", "mono", "poster"] = "sans"
    pattern: Literal["none", "grid", "rays", "waves", "stars", "cracks"] = "none"
    corner: int = 12
    dice: Mapping[str, DieLook] = field(default_factory=dict)
    """By the name that a `Handful` gives as its `look`. The blank name is the default."""
