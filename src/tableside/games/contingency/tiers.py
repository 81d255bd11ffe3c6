"""Reading an action roll: the best d8s set the tier, and Pressure drags it down."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

ACTION_DIE = 8
PRESSURE_DIE = 6


class Tier(StrEnum):
    """The five results, worst first."""

    CATASTROPHE = "catastrophe"
    TIGHT_SPOT = "tight-spot"
    COST = "cost"
    CLEAN_BREAK = "clean-break"
    TRIUMPH = "triumph"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()

    @property
    def succeeds(self) -> bool:
        return self not in (Tier.CATASTROPHE, Tier.TIGHT_SPOT)


TIERS = tuple(Tier)


class Reading(NamedTuple):
    """What a roll came to, and how."""

    tier: Tier
    tokens: int
    """Tension Tokens for the scene: the 1s that had no tier left to lower."""
    before_pressure: Tier
    ones: int

    @property
    def verdict(self) -> str:
        """Explains the result: "Tight Spot, down from Cost: one Pressure die shows 1"."""
        return f"{self.headline}: {self.reason}"

    @property
    def headline(self) -> str:
        if self.tier is self.before_pressure:
            return self.tier.label
        return f"{self.tier.label}, down from {self.before_pressure.label}"

    @property
    def reason(self) -> str:
        if not self.ones:
            return _REASONS[self.tier]
        ones = "one Pressure die shows 1" if self.ones == 1 else f"{self.ones} Pressure dice show 1"
        return f"{_REASONS[self.tier]}, and {ones}" if self.tier is self.before_pressure else ones


_REASONS = {
    Tier.TRIUMPH: "more than one 8",
    Tier.CLEAN_BREAK: "one 8",
    Tier.COST: "the best die is a 6 or 7",
    Tier.TIGHT_SPOT: "no die is above 5",
    Tier.CATASTROPHE: "every d8 shows 1",
}


def read(faces: Sequence[int], pressure: Sequence[int] = ()) -> Reading:
    """Reads one or more d8 and any Pressure d6.

    >>> read([7, 6, 4], pressure=[1]).verdict
    'Tight Spot, down from Cost: one Pressure die shows 1'
    """
    rolled, ones = _tier(faces), pressure.count(1)
    return Reading(*lower(rolled, ones), before_pressure=rolled, ones=ones)


def lower(tier: Tier, ones: int) -> tuple[Tier, int]:
    """Returns the tier after so many 1s on Pressure dice, and the tokens that overflow."""
    height = TIERS.index(tier) - ones
    return TIERS[max(height, 0)], max(-height, 0)


def _tier(faces: Sequence[int]) -> Tier:
    best = max(faces)
    if best == ACTION_DIE:
        return Tier.TRIUMPH if faces.count(best) > 1 else Tier.CLEAN_BREAK
    if best >= 6:
        return Tier.COST
    return Tier.TIGHT_SPOT if best > 1 else Tier.CATASTROPHE


def tension(tokens: int) -> str:
    return "a Tension Token" if tokens == 1 else f"{tokens} Tension Tokens"
