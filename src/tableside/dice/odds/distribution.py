"""The exact distribution of a whole number."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import compress, product, starmap
from math import gcd
from operator import mul, neg, sub

from tableside.dice.faces import faces_of
from tableside.dice.odds.chances import shares_of
from tableside.dice.odds.packed import pack, product_steps, unpack, width_for


class Distribution:
    """The number of equally likely ways to get each value. Operands are independent.

    >>> (Distribution.die(2).repeated(2) + 1).chances()
    {3: Fraction(1, 4), 4: Fraction(1, 2), 5: Fraction(1, 4)}
    """

    __slots__ = ("total", "ways")

    def __init__(self, ways: Mapping[int, int]) -> None:
        possible = all(ways.values())
        self.ways = dict(ways) if possible else dict(compress(ways.items(), ways.values()))
        """The ways of each value that can happen, in no particular order."""
        self.total = sum(self.ways.values())

    @classmethod
    def die(cls, size: int) -> "Distribution":
        return cls(dict.fromkeys(faces_of(size), 1))

    @classmethod
    def of(cls, ways: Iterable[tuple[int, int]]) -> "Distribution":
        """Makes a distribution from pairs of a value and its ways. A value may be repeated."""
        merged: dict[int, int] = {}
        for value, count in ways:
            merged[value] = merged.get(value, 0) + count
        return cls(merged)

    @property
    def low(self) -> int:
        return min(self.ways)

    @property
    def high(self) -> int:
        return max(self.ways)

    def chances(self) -> dict[int, Fraction]:
        """Returns the chance of each value, from the lowest value up."""
        values = sorted(self.ways)
        if values and self.total == len(values):  # One way to each value, as with a fair die.
            return dict.fromkeys(values, Fraction(1, self.total))
        counts = list(map(self.ways.__getitem__, values))
        return dict(zip(values, shares_of(counts, self.total), strict=True))

    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.ways, self.ways.values())), self.total)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        if change is int:
            return self
        return Distribution.of(zip(map(change, self.ways), self.ways.values(), strict=True))

    def combine(self, other: "Distribution", how: Callable[[int, int], int]) -> "Distribution":
        """Returns the distribution of `how(x, y)`, found pair by pair."""
        if self.total * other.total == len(self.ways) * len(other.ways):  # One way to each pair.
            return Distribution(Counter(starmap(how, product(self.ways, other.ways))))
        ways: dict[int, int] = {}
        for y, others in other.ways.items():
            for x, count in self.ways.items():
                value = how(x, y)
                ways[value] = ways.get(value, 0) + count * others
        return Distribution(ways)

    def __neg__(self) -> "Distribution":
        return Distribution(dict(zip(map(neg, self.ways), self.ways.values(), strict=True)))

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self + -other

    def __add__(self, other: "Distribution | int") -> "Distribution":
        if isinstance(other, int):
            return Distribution({value + other: count for value, count in self.ways.items()})
        width = width_for(self.total * other.total)
        spans = self.high - self.low + 1, other.high - other.low + 1
        if product_steps(*spans, width) > pair_steps(len(self.ways) * len(other.ways), width):
            return self.combine(other, int.__add__)
        packed = pack(self._dense(), width) * pack(other._dense(), width)
        return Distribution(dict(enumerate(unpack(packed, width), self.low + other.low)))

    def repeated(self, times: int) -> "Distribution":
        """Returns the distribution of the sum of `times` independent copies."""
        if times == 1:
            return self
        low = self.low
        stride = gcd(*(value - low for value in self.ways)) or 1
        terms = self._dense(stride)
        even = all(count == 1 for count in terms)
        power = _even_power(len(terms), times) if even else _power(terms, times)
        return Distribution({low * times + at * stride: count for at, count in enumerate(power)})

    def _dense(self, stride: int = 1) -> list[int]:
        return [self.ways.get(value, 0) for value in range(self.low, self.high + 1, stride)]


def pair_steps(pairs: float, bits: float) -> float:
    """Estimates the steps to combine so many pairs, whose ways are `bits` long."""
    return pairs * (3 + bits / 300 + (bits / 450) ** 2)


def _power(terms: list[int], n: int) -> list[int]:
    """The coefficients of p ** n. Each follows from those before: p * (p**n)' = n * p' * p**n."""
    rule = min(_rule(terms, [1], n), _rule(_steps(terms), [1, -1], n), key=len)
    length, width = len(terms) * n, width_for(sum(terms) ** n)
    if product_steps(length / 2, length / 2, width) < length * len(rule) * 2:
        return unpack(pack(terms, width) ** n, width)
    power = [terms[0] ** n]
    for k in range(1, (len(terms) - 1) * n + 1):
        found = sum([(fixed - k * rate) * power[k - at] for at, fixed, rate in rule if at <= k])
        power.append(found // (k * terms[0]))
    return power


def _steps(terms: list[int]) -> list[int]:
    """p * (1 - x), which has few terms where p has long level runs, as an exploding die does."""
    return list(map(sub, [*terms, 0], [0, *terms]))


def _rule(top: list[int], bottom: list[int], n: int) -> list[tuple[int, int, int]]:
    """For p = top / bottom: each distance back that `_power` looks, with its two weights."""
    weights: dict[int, tuple[int, int]] = {}
    for (i, above), (j, below) in product(compress(enumerate(top), top), enumerate(bottom)):
        fixed, rate = weights.get(i + j, (0, 0))
        weights[i + j] = fixed + (n * (i - j) + i + j) * above * below, rate + above * below
    return [(at, fixed, rate) for at, (fixed, rate) in weights.items() if at]


def _even_power(sides: int, n: int) -> list[int]:
    """`_power` for a fair die: p = (1 - x**sides) / (1 - x) leaves three terms, and symmetry."""
    last = (sides - 1) * n
    power = [0] * sides + [1]  # Coefficient k is at k + sides.
    for k in range(last // 2):
        found = (
            (k + n) * power[-1]
            + (k + 1 - sides - n * sides) * power[k + 1]
            + (last + sides - k) * power[k]
        )
        power.append(found // (k + 1))
    half = power[sides:]
    return half + half[: (last + 1) // 2][::-1]
