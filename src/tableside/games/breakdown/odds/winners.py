"""Counts the rolls that each side wins. A die succeeds half the time, so each counts as a coin."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import comb
from operator import mul


def winners(sides: Sequence[int]) -> list[int]:
    """Counts the tosses that each side wins, given its dice. The earlier side wins a tie."""
    exactly = [[comb(dice, score) for score in range(max(sides) + 1)] for dice in sides]
    under = [[0, *accumulate(side)] for side in exactly]
    wins = []
    for side, scores in enumerate(exactly):
        counts = iter(scores)
        for other, fewer in enumerate(under):
            if other != side:
                counts = map(mul, counts, fewer if other < side else fewer[1:])
        wins.append(sum(counts))
    return wins


def winners_by_cell(sides: Sequence[Mapping[int, int]], cells: int, lane: int) -> list[int]:
    """Counts the same for each cell of a grid, in a `lane` of bits for each winner.

    A side is its dice, by the number of cells that a success of theirs moves a toss along. Sides
    are added one at a time, keeping the best score so far and, as a lane, who holds it.
    """
    all_lanes = (1 << lane) - 1  # Modulo this, a number is the sum of its lanes.
    first, *middle, last = map(tosses, sides)
    standings = {(cell, score): count for cell, score, count in first}
    for place, side in enumerate(middle, 1):
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (cell, best), lanes in standings.items():
            overtaken = (lanes % all_lanes) << lane * place
            for step, score, count in side:
                if score > best:
                    after[cell + step, score] += overtaken * count
                else:
                    after[cell + step, best] += lanes * count
        standings = after
    # After the last side the best score no longer matters, so a cell's standings are taken at once.
    most, last_lane = sum(sides[-1].values()), lane * (len(sides) - 1)
    by_cell: dict[int, list[int]] = defaultdict(lambda: [0] * (most + 1))
    for (cell, best), lanes in standings.items():
        by_cell[cell][min(best, most)] += lanes
    wins = [0] * cells
    for cell, by_best in by_cell.items():
        lanes, by_score = sum(by_best), []
        for overtaken in by_best:
            by_score.append(lanes)
            if overtaken:
                lanes += ((overtaken % all_lanes) << last_lane) - overtaken
        for step, score, count in last:
            wins[cell + step] += by_score[score] * count
    return wins


def tosses(side: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """Lists how a side's dice can fall: the step in the grid, the successes, and the ways."""
    found = [(0, 0, 1)]
    for stride, dice in side.items():
        splits = [(low * stride, low, comb(dice, low)) for low in range(dice + 1)]
        found = [
            (step + further, score + low, count * ways)
            for further, low, ways in splits
            for step, score, count in found
        ]
    return found
