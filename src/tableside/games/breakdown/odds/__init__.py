"""Exact odds of a Conflict, with Darkness never dropping out of the Tone.

A side is its dice by pool, helpers' dice included, as in `{"focus": 7, "fury": 4}`. The first
side has the initiative, and an earlier side wins a tie with a later one.
"""

from fractions import Fraction

from tableside.kit import Refusal

from ..reading import TONES
from .hands import MOST_DICE, TIE, largest_of
from .together import Grid, Sides
from .tones import tones
from .winners import winners

__all__ = ["MOST_DICE", "MOST_SIDES", "TIE", "Sides", "outcomes", "tone_chances", "win_chances"]

MOST_SIDES = 20
MOST_WORK = 5_000_000


def win_chances(sides: Sides) -> list[Fraction]:
    """Returns each side's chance to win."""
    tosses = 2 ** sum(_pools(sides).values())
    return [Fraction(wins, tosses) for wins in winners([sum(s.values()) for s in sides])]


def tone_chances(sides: Sides) -> dict[str, Fraction]:
    """Returns the chance of each Tone that can come up, and of a `TIE` to the last die."""
    pools = _pools(sides)
    rolls = 6 ** sum(pools.values())
    found = {tone: rows[0] for tone, rows in tones(pools, {}, 0).items()}
    found[largest_of(pools)] = rolls - sum(found.values())
    return {tone: Fraction(found[tone], rolls) for tone in (*TONES, TIE) if found.get(tone)}


def outcomes(sides: Sides) -> dict[tuple[int, str], Fraction]:
    """Returns the chance of each winner, counted from 1, with each Tone.

    >>> outcomes([{"fury": 4}, {"darkness": 3}])[1, "fury"]
    Fraction(57289, 139968)
    """
    pools = _pools(sides)
    grid = Grid([{pool: dice for pool, dice in side.items() if dice} for side in sides], pools)
    if grid.work() > MOST_WORK:
        raise Refusal(
            "That Conflict has too many large pools on too many sides to work out exactly. "
            "Try fewer dice or fewer sides."
        )
    rolls = 6 ** sum(pools.values())
    return {
        (side, tone): Fraction(count, rolls)
        for side, found in enumerate(grid.outcomes(), 1)
        for tone in (*TONES, TIE)
        if (count := found.get(tone))
    }


def _pools(sides: Sides) -> dict[str, int]:
    """Returns all the dice of each pool that has any, whoever rolls them."""
    if not 2 <= len(sides) <= MOST_SIDES:
        raise Refusal(f"A Conflict takes from 2 to {MOST_SIDES} sides, not {len(sides)}.")
    pools: dict[str, int] = {}
    for side in sides:
        pools |= {pool: pools.get(pool, 0) + dice for pool, dice in side.items() if dice}
    if not pools:
        raise Refusal("A Conflict needs at least one die.")
    if max(pools.values()) > MOST_DICE:
        raise Refusal(f"Odds go up to {MOST_DICE} dice of one pool, all sides together.")
    return pools
