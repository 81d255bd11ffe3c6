"""The exact chance of outlasting a run of attacks."""

from collections import Counter
from fractions import Fraction
from functools import cache

from .dice import DICE, shift_odds
from .stress import Boxes, Severity, consequence_slots, track_length, ways_to_take

# The free boxes and the free consequences of a character who is still standing.
_Standing = tuple[frozenset[int], tuple[Severity, ...]]
_ROLLS = 3 ** (2 * DICE)


def still_standing(lead: int, attacks: int, toughness: int, boxes: Boxes) -> Fraction:
    """The chance that an unhurt defender, taking each hit the gentlest way, is not taken out."""
    hits = {hit: int(chance * _ROLLS) for hit, chance in shift_odds(lead, opposed=True).items()}
    track = frozenset(range(1, track_length(toughness, boxes) + 1))
    standing = Counter({(track, consequence_slots(toughness, boxes)): 1})
    for _ in range(attacks):
        before, standing = standing, Counter()
        for state, ways in before.items():
            for hit, rolls in hits.items():
                if after := _after(state, hit, boxes):
                    standing[after] += ways * rolls
    return Fraction(standing.total(), _ROLLS**attacks)


@cache
def _after(state: _Standing, hit: int, boxes: Boxes) -> _Standing | None:
    if hit <= 0:
        return state
    free, slots = state
    ways = ways_to_take(hit, free, slots, boxes)
    if not ways:
        return None
    left = Counter(slots) - Counter(ways[0].consequences)
    return free.difference(ways[0].boxes), tuple(left.elements())
