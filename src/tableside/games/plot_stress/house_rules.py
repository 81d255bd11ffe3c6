"""The options that a table can switch."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from tableside.kit import Rules


class GivingIn(StrEnum):
    FREE = "free"
    COSTS = "costs"
    EARNS = "earns"

    @property
    def cost(self) -> int:
        return {GivingIn.FREE: 0, GivingIn.COSTS: 1, GivingIn.EARNS: -1}[self]

    @property
    def label(self) -> str:
        return f"{self.capitalize()} a Plot Point" if self.cost else "Is free"


class HouseRules(Rules, frozen=True, kw_only=True, tag="plot-stress.rules/1"):
    giving_in: Annotated[
        GivingIn,
        Meta(
            title="Giving in",
            description="What it means to give in to a Contest after you have rolled in it.",
        ),
    ] = GivingIn.FREE
