"""The exact odds of keeping some of several dice by their rank."""

from collections.abc import Callable, Sequence
from math import comb, prod

from tableside.dice.distribution import Distribution
from tableside.dice.packed import unpack, width_for

Kinds = Sequence[tuple[Distribution, int]]
"""Each kind of die, with how many there are of it."""


def keep(kinds: Kinds, ranks: range, score: Callable[[int], int] = int) -> Distribution:
    """The sum of the `score` of the dice at `ranks`, where rank 0 is the highest.

    >>> keep([(Distribution.die(2), 3)], range(2)).ways
    {2: 1, 3: 3, 4: 4}
    """
    dice = sum(number for _, number in kinds)
    if not ranks:
        return Distribution({0: prod(die.total**number for die, number in kinds)})
    if len(ranks) == dice:
        first, *rest = (die.map(score).repeated(number) for die, number in kinds)
        return sum(rest, first)
    # The sweep ends with the last die that is kept, so start from whichever end is nearer.
    if dice - ranks.start < ranks.stop:
        mirrored = range(dice - ranks.stop, dice - ranks.start)
        return keep([(-die, number) for die, number in kinds], mirrored, lambda v: score(-v))
    if ranks.stop == 1:
        return _highest(kinds).map(score)
    return _sweep(kinds, ranks, score)


def _values(kinds: Kinds) -> list[int]:
    return sorted({value for die, _ in kinds for value in die.ways})


def _highest(kinds: Kinds) -> Distribution:
    values = _values(kinds)
    at_most = [1] * len(values)
    for die, number in kinds:
        reached = 0
        for at, value in enumerate(values):
            reached += die.ways.get(value, 0)
            at_most[at] *= reached**number
    steps = zip(values, at_most, [0, *at_most], strict=False)
    return Distribution({value: ways - fewer for value, ways, fewer in steps})


def _sweep(kinds: Kinds, ranks: range, score: Callable[[int], int]) -> Distribution:
    """Go down through the values, choosing for each kind how many of its dice show this one.

    A state is how many dice of each kind are still unplaced, and holds a packed polynomial of the
    score so far. Once the last kept rank is filled, the rest only have to be no higher.
    """
    values = _values(kinds)
    least = min(map(score, values))
    numbers = tuple(number for _, number in kinds)
    dice = sum(numbers)
    lower = [die.total for die, _ in kinds]  # The ways left for an unplaced die of each kind.
    width = width_for(prod(map(pow, lower, numbers)))
    states, done = {numbers: 1}, 0
    for value in reversed(values):
        shift = (score(value) - least) * width
        for kind, (die, _) in enumerate(kinds):
            if not (ways := die.ways.get(value)):
                continue
            lower[kind] -= ways
            further: dict[tuple[int, ...], int] = {}
            filled = 0
            for state, scores in states.items():
                placed, left = dice - sum(state), state[kind]
                first = max(placed, ranks.start)
                filling = (lower[kind] + ways) ** left
                for shown in range(min(left + 1, ranks.stop - placed)):
                    chosen = comb(left, shown) * ways**shown
                    rest = lower[kind] ** (left - shown)
                    if rest:
                        filling -= chosen * rest
                        after = (*state[:kind], left - shown, *state[kind + 1 :])
                        moved = scores * chosen << shift * max(placed + shown - first, 0)
                        further[after] = further.get(after, 0) + moved
                if filling:
                    others = (lower[k] ** n for k, n in enumerate(state) if k != kind)
                    filled += scores * (filling * prod(others)) << shift * (ranks.stop - first)
            states, done = further, done + filled
    return Distribution(dict(enumerate(unpack(done, width), least * len(ranks))))
