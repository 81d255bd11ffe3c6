"""Four Fate dice: how they read, and the exact chance of each number of shifts."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from operator import add

DICE = 4


def read(faces: Iterable[int]) -> int:
    """Returns what Fate dice add to a skill. Each face is -1, 0 or 1."""
    return sum(faces)


def from_d6(face: int) -> int:
    """Reads an ordinary die as a Fate die: 1-2 minus, 3-4 blank, 5-6 plus."""
    return (face - 1) // 2 - 1


def shift_ways(lead: int, *, opposed: bool) -> dict[int, int]:
    """Counts the rolls that give each number of shifts, for a roller `lead` ahead before the dice.

    Fate dice are symmetric, so taking away an opponent's four is the same as adding four more.
    """
    return {lead + total: ways for total, ways in _totals(2 * DICE if opposed else DICE)}


def shift_odds(lead: int, *, opposed: bool) -> dict[int, Fraction]:
    """Returns the same as chances."""
    ways = shift_ways(lead, opposed=opposed)
    rolls = sum(ways.values())
    return {shifts: Fraction(count, rolls) for shifts, count in ways.items()}


def at_least(needs: int, ways: dict[int, int]) -> Fraction:
    """Returns the chance of `needs` shifts or more, given the rolls that give each number."""
    enough = [count for shifts, count in ways.items() if shifts >= needs]
    return Fraction(sum(enough), sum(ways.values()))


def chance_of(shifts: int, lead: int, *, opposed: bool) -> Fraction:
    """Returns the chance of `shifts` or more, for a roller who is `lead` ahead before the dice."""
    return at_least(shifts, shift_ways(lead, opposed=opposed))


@cache
def _totals(dice: int) -> list[tuple[int, int]]:
    """Lists each total with its ways, lowest first. A die moves a total by one at most."""
    ways = [1]
    for _ in range(dice):
        ways = list(map(add, map(add, [*ways, 0, 0], [0, *ways, 0]), [0, 0, *ways]))
    return list(enumerate(ways, -dice))
