"""The exact odds of keeping some of several dice by their rank."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, repeat
from math import comb, prod
from operator import mul, sub

from tableside.dice.odds.distribution import Distribution
from tableside.dice.odds.packed import unpack, width_for

Kinds = Sequence[tuple[Distribution, int]]
"""Each kind of die, with how many there are of it."""
States = dict[tuple[int, ...], int]

_LONG_POWER = 50
_SHORT_BITS = 4_000


def keep(kinds: Kinds, ranks: range, score: Callable[[int], int] = int) -> Distribution:
    """Returns the distribution of the summed `score` at `ranks`. Rank 0 is the highest die.

    >>> keep([(Distribution.die(2), 3)], range(2)).ways
    {2: 1, 3: 3, 4: 4}
    """
    dice = sum(number for _, number in kinds)
    if not ranks:
        return Distribution({0: prod(die.total**number for die, number in kinds)})
    if len(ranks) == dice:
        first, *rest = (die.map(score).repeated(number) for die, number in kinds)
        return sum(rest, first)
    if len(ranks) == 1 and ranks.start in (0, dice - 1):
        return _extreme(kinds, lowest=ranks.start > 0).map(score)
    die = kinds[0][0]
    fair = len(kinds) == 1 and die.total == len(die.ways) == die.high - die.low + 1
    if fair and score is int and ranks.start == 0:
        return _best(dice, die.total, len(ranks)) + die.low * len(ranks)
    if fair and score is int and ranks.stop == dice:
        return -_best(dice, die.total, len(ranks)) + die.high * len(ranks)
    if ranks.start == 0 and _is_short(kinds, len(ranks)):
        return _best_of_few(kinds, len(ranks), score)
    if _cheaper_from_below(kinds, ranks, dice):
        mirrored = range(dice - ranks.stop, dice - ranks.start)
        return _sweep([(-die, number) for die, number in kinds], mirrored, lambda v: score(-v))
    return _sweep(kinds, ranks, score)


def _cheaper_from_below(kinds: Kinds, ranks: range, dice: int) -> bool:
    """Says whether to sweep from the lowest value up.

    A sweep ends at the last kept die, but kinds of dice can merge only in a sweep from above.
    """
    placed = dice - ranks.start
    if len(_hosts(kinds)) < len(kinds) - 1:
        return placed < ranks.stop
    return comb(placed - 1 + len(kinds), len(kinds)) * placed * len(kinds) < ranks.stop**2


def _values(kinds: Kinds) -> list[int]:
    (first, _), *rest = kinds
    return sorted(set(first.ways).union(*[die.ways for die, _ in rest]) if rest else first.ways)


def _extreme(kinds: Kinds, *, lowest: bool) -> Distribution:
    """Works out the best or worst die. The best is at most a value only if every die is."""
    order = -1 if lowest else 1
    values = _values(kinds)[::order]
    within: list[int] = []
    for die, number in kinds:
        one_within = accumulate(map(die.ways.get, values, repeat(0)))
        all_within = _powers(one_within, number)
        within = list(map(mul, within, all_within)) if within else all_within
    ways = list(map(sub, within, [0, *within]))
    return Distribution(dict(zip(values[::order], ways[::order], strict=True)))


def _powers(bases: Iterable[int], exponent: int) -> list[int]:
    """Raises each base to `exponent`. An even base's long power is a shift of its half's."""
    if exponent < _LONG_POWER:
        return list(map(pow, bases, repeat(exponent)))
    known: dict[int, int] = {}
    bases = list(bases)
    for base in bases:
        half = 0 if base % 2 else known.get(base // 2, 0)
        known[base] = half << exponent or base**exponent
    return [known[base] for base in bases]


def _best(dice: int, sides: int, kept: int) -> Distribution:
    """The sum of the best `kept` of some fair dice that are numbered from 0.

    If the worst kept die shows `floor`, the `above` better ones each add a fair die of `room`
    sides, x * (1 - x**room) / (1 - x). The numerators are sparse, and dividing by 1 - x is a
    running sum, which all floors can share.
    """
    dropped = dice - kept
    # By how many dice are above each floor: the ways that the others put the worst kept one on it.
    holding = []
    for floor in range(sides):
        ways, too_low = [(floor + 1) ** dropped], floor ** (dropped + 1)
        for others in range(dropped, dice):
            ways.append(ways[-1] * (floor + 1) - comb(others, dropped) * too_low)
        holding.append(ways[::-1])
    sums = [0] * (kept * (sides - 1) + 1)
    for above in reversed(range(kept)):
        sums = list(accumulate(sums))
        chosen = comb(dice, above)
        signed = [(-1) ** term * comb(above, term) * chosen for term in range(above + 1)]
        for floor, ways in enumerate(holding):
            room = sides - 1 - floor
            if room or not above:
                places = range(floor * kept + above, len(sums), room or 1)
                for at, factor in zip(places, signed, strict=False):
                    sums[at] += factor * ways[above]
    return Distribution(dict(enumerate(sums)))


def _is_short(kinds: Kinds, kept: int) -> bool:
    """Says whether the packed sum of `kept` dice is short enough to multiply cheaply."""
    span = max([die.high for die, _ in kinds]) - min([die.low for die, _ in kinds]) + 1
    bits = sum([die.total.bit_length() * number for die, number in kinds])
    return span * kept * bits < _SHORT_BITS


def _best_of_few(kinds: Kinds, kept: int, score: Callable[[int], int]) -> Distribution:
    """Works out the best `kept` of any dice, by the value of the worst kept one.

    It shows a value if fewer than `kept` dice are above that value, but not fewer than `kept` are
    above the value before. Either way, the kept dice that are not above count as showing it.
    """
    values = _values(kinds)
    scores = list(map(score, values))
    least = min(scores)
    width = width_for(prod([die.total**number for die, number in kinds]))
    lower = [die.total for die, _ in kinds]
    higher = [0] * len(kinds)  # The packed scores of one die of each kind, if it is above.
    above = [prod(map(pow, lower, [number for _, number in kinds]))] + [0] * (kept - 1)
    downwards = range(kept - 1, 0, -1)
    done = 0
    for value, worth in zip(reversed(values), reversed(scores), strict=True):
        shift = (worth - least) * width
        # By how many dice are at or above this value: the packed sum of their scores.
        reaching, unreached = [1] + [0] * (kept - 1), 1
        for kind, (die, number) in enumerate(kinds):
            ways = die.ways.get(value, 0)
            low = lower[kind] = lower[kind] - ways
            high = higher[kind] = higher[kind] + (ways << shift)
            if not high:
                unreached *= low**number
                continue
            for _ in range(number):
                for count in downwards:
                    reaching[count] = reaching[count] * low + reaching[count - 1] * high
                reaching[0] *= low
        for count in range(kept):
            reaching[count] *= unreached
            done += (above[count] - reaching[count]) << shift * (kept - count)
        above = reaching
    return Distribution(dict(enumerate(unpack(done, width), least * kept)))


def _hosts(kinds: Kinds) -> dict[int, int]:
    """Maps kinds to a larger kind that is the same from their top value down, as d6 to d8."""
    host = max(range(len(kinds)), key=lambda kind: len(kinds[kind][0].ways))
    wide = sorted(kinds[host][0].ways.items())
    return {
        kind: host
        for kind, (die, _) in enumerate(kinds)
        if kind != host and sorted(die.ways.items()) == wide[: len(die.ways)]
    }


def _joined(states: States, guest: int, host: int) -> States:
    """Returns the states after the dice of the kind `guest` are counted as the kind `host`."""
    joined: States = {}
    for state, scores in states.items():
        left = list(state)
        left[host], left[guest] = left[host] + left[guest], 0
        joined[tuple(left)] = joined.get(tuple(left), 0) + scores
    return joined


def _sweep(kinds: Kinds, ranks: range, score: Callable[[int], int]) -> Distribution:
    """Goes down through the values, choosing how many dice of each kind show each value.

    A state is how many dice of each kind are still unplaced, and holds a packed polynomial of the
    score so far. Each kept die counts from the lowest score yet seen, which keeps those short.
    Once the last kept rank is filled, the rest only have to be no higher.
    """
    values = _values(kinds)
    least = min(map(score, values))
    numbers = tuple(number for _, number in kinds)
    dice = sum(numbers)
    lower = [die.total for die, _ in kinds]  # The ways left for an unplaced die of each kind.
    width = width_for(prod(map(pow, lower, numbers)))
    states, done = {numbers: 1}, 0
    hosts = _hosts(kinds)
    joining = [(kinds[guest][0].high, guest, host) for guest, host in hosts.items()]
    floor = score(values[-1])
    for value in reversed(values):
        if (drop := floor - score(value)) > 0:
            floor -= drop
            states = {
                state: scores << drop * width * max(dice - sum(state) - ranks.start, 0)
                for state, scores in states.items()
            }
        shift = (score(value) - floor) * width
        for top, guest, host in joining:
            states = _joined(states, guest, host) if top == value else states
        for kind, (die, _) in enumerate(kinds):
            if kind in hosts or not (ways := die.ways.get(value)):
                continue
            lower[kind] -= ways
            further: States = {}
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
            states, done = further, done + (filled << (floor - least) * width * len(ranks))
    return Distribution(dict(enumerate(unpack(done, width), least * len(ranks))))
