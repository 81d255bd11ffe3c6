"""The exact chance of outlasting a run of attacks."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate

from .dice import shift_ways
from .stress import Boxes, Severity, consequence_slots, most_taken, track_length, ways_to_take

# The free boxes and the free consequences of a character who is still standing.
_Standing = tuple[frozenset[int], tuple[Severity, ...]]


def still_standing(
    lead: int, attacks: int, toughness: int, boxes: Boxes, length: int = 0
) -> Fraction:
    """Returns the chance that an unhurt defender who takes each hit gently is not taken out.

    `length` is the number of boxes, if it is not the usual one for that toughness.
    """
    hits = shift_ways(lead, opposed=True)
    shifts, below = list(hits), [0, *accumulate(hits.values())]
    track = frozenset(range(1, (length or track_length(toughness, boxes)) + 1))
    states: list[_Standing] = [(track, consequence_slots(toughness, boxes))]
    numbers = {states[0]: 0}
    # For each state by its number: the next ones, and in how many rolls each comes about.
    moves: list[list[tuple[int, int]]] = []
    standing = [1]
    for _ in range(attacks):
        for state in states[len(moves) :]:
            following = _following(state, shifts, below, boxes)
            moves.append([(numbers.setdefault(one, len(numbers)), n) for one, n in following])
        states = list(numbers)
        before, standing = standing, [0] * len(states)
        for ways, onward in zip(before, moves, strict=True):
            for number, rolls in onward:
                standing[number] += ways * rolls
    return Fraction(sum(standing), below[-1] ** attacks)


def _following(
    state: _Standing, shifts: list[int], below: list[int], boxes: Boxes
) -> list[tuple[_Standing, int]]:
    """Returns the states that one attack can leave, each with how many rolls lead to it.

    `below` counts the rolls under each of the rising `shifts`. The gentlest way to take a hit is
    also the gentlest for each larger hit that it can take.
    """
    free, slots = state
    at = bisect_right(shifts, 0)
    following = [(state, below[at])] if at else []
    while at < len(shifts) and (ways := ways_to_take(shifts[at], free, slots, boxes)):
        way = ways[0]
        first, at = at, bisect_right(shifts, most_taken(way, boxes))
        left = free.difference(way.boxes), _without(slots, way.consequences)
        following.append((left, below[at] - below[first]))
    return following


@cache
def _without(slots: tuple[Severity, ...], used: tuple[Severity, ...]) -> tuple[Severity, ...]:
    return tuple((Counter(slots) - Counter(used)).elements())
