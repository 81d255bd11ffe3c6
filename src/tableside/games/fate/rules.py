"""The house rules of a Fate table."""

from typing import Annotated, Literal

from msgspec import Meta

from tableside.kit import Rules, Sight

from .skills import Edition


class FateRules(Rules, frozen=True, kw_only=True, tag="fate.rules/1"):
    edition: Annotated[
        Edition, Meta(extra={"choices": {"sotc": "Spirit of the Century", "core": "Fate Core"}})
    ] = "sotc"
    borders: Annotated[
        Literal["wear", "hold"],
        Meta(
            title="Shifts too few to cross a border",
            extra={"choices": {"wear": "Wear it down", "hold": "Are lost"}},
        ),
    ] = "wear"
    d6: Annotated[
        bool,
        Meta(title="Ordinary dice", description="Roll d6: 1-2 is minus, 3-4 blank, 5-6 plus."),
    ] = False


def edition_of(sight: Sight) -> Edition:
    return sight.rules(FateRules).edition
