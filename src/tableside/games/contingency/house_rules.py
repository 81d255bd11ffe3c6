"""Where the game's text can be read two ways. The first of each is the default."""

from typing import Annotated, Literal

from msgspec import Meta

from tableside.kit import Rules


class HouseRules(Rules, frozen=True, kw_only=True, tag="contingency.rules/1"):
    mark_pressure: Annotated[
        Literal["one-die", "one-per-mark"], Meta(title="Pressure from a marked attribute")
    ] = "one-die"
    push_pressure: Annotated[
        Literal["this-roll", "next-roll"],
        Meta(title="A Mark taken to roll adds its Pressure from"),
    ] = "this-roll"
    brink: Annotated[
        Literal["empty-shield", "while-downed"],
        Meta(
            title="Harm means the Brink",
            description="With “Empty shield”, a Downed character may still pick their other one.",
        ),
    ] = "empty-shield"
