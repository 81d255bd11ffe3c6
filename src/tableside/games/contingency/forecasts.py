"""The odds as the table shows them beside each choice."""

from collections.abc import Iterator
from fractions import Fraction

from tableside.kit import Forecast, Outcome, Spread, counted
from tableside.kit.panels import Mood

from . import odds
from .tiers import Tier

FATE_DICE = 3
_HARMS_AHEAD = 3

MOODS: dict[Tier, Mood] = {
    Tier.TRIUMPH: "good",
    Tier.CLEAN_BREAK: "good",
    Tier.COST: "mixed",
    Tier.TIGHT_SPOT: "bad",
    Tier.CATASTROPHE: "bad",
}


def action(dice: int, pressure: int) -> Forecast:
    tiers = odds.tiers(dice, pressure)
    covers = (
        f"Cost or better on {dice}d8, with {counted(pressure, 'Pressure die', 'Pressure dice')}."
    )
    return Forecast(_success(tiers), "to succeed", _action_spreads(dice, pressure, tiers), covers)


def _action_spreads(dice: int, pressure: int, tiers: dict[Tier, Fraction]) -> Iterator[Spread]:
    yield _by_tier("Result", tiers)
    if pressure:
        overflow = sum((p for (_, n), p in odds.action(dice, pressure).items() if n), Fraction())
        yield _either("Overflow", "Tokens for the scene", overflow, "None")


def harm(shield: int, other: int) -> Forecast:
    """Returns the odds of Harm taken on one shield, when the other has so many dice."""
    left = odds.harm(shield)
    outcomes = (Outcome(str(n), p, "" if n else "bad") for n, p in reversed(left.items()))
    dice_left = Spread("Dice left", tuple(outcomes))
    if not other:
        covers = "Only an empty shield means the Brink."
        return Forecast(Fraction(), "to face Retirement", (dice_left,), covers, risk=True)
    later = (p * odds.downed_within(_HARMS_AHEAD - 1, n, other) for n, p in left.items())
    ahead = _either(f"Within {_HARMS_AHEAD} Harms", "Downed", sum(later, Fraction()), "Standing")
    covers = "Later Harms are taken on the safer shield, with no dice regained."
    return Forecast(left[0], "to be Downed", (dice_left, ahead), covers, risk=True)


def brink() -> Forecast:
    falls = 1 - odds.SURVIVING_THE_BRINK
    spread = _either("The Brink", "Retirement", falls, "Survives")
    return Forecast(falls, "to face Retirement", (spread,), "Both dice must show 6 or more.", True)


def fate() -> Forecast:
    tiers = odds.tiers(FATE_DICE)
    covers = "Cost or better on the 3d8 under the cup. Facing Retirement again is not counted."
    return Forecast(_success(tiers), "to play on", (_by_tier("Under the cup", tiers),), covers)


def certain(plays_on: bool) -> Forecast:
    return Forecast(Fraction(plays_on), "to play on", covers="No dice are rolled.")


def _success(tiers: dict[Tier, Fraction]) -> Fraction:
    return sum((chance for tier, chance in tiers.items() if tier.succeeds), Fraction())


def _by_tier(title: str, tiers: dict[Tier, Fraction]) -> Spread:
    return Spread(title, tuple(Outcome(tier.label, p, MOODS[tier]) for tier, p in tiers.items()))


def _either(title: str, bad: str, chance: Fraction, otherwise: str) -> Spread:
    return Spread(title, (Outcome(otherwise, 1 - chance, "good"), Outcome(bad, chance, "bad")))
