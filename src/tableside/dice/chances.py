"""Counts of ways as fractions. Making these takes longer than most counting does."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import compress, repeat
from math import factorial, gcd
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")

_SMALL_PRIMES = factorial(100)
_LONG = 1_000
"""Bits, from which Euclid's algorithm is slower than trying the primes of the dice."""


def as_chances(ways: Mapping[Outcome, int]) -> dict[Outcome, Fraction]:
    """Each outcome's share of all the ways, without those that cannot happen."""
    counts = list(ways.values())
    total = sum(counts)
    # Symmetry makes many of them equal.
    shares: dict[int, Any] = dict.fromkeys(counts)
    common = partial(_common, _primes_of(total)) if total.bit_length() > _LONG else gcd
    for count, factor in zip(shares, map(common, shares, repeat(total)), strict=True):
        # As Fraction's own arithmetic does, since its constructor would reduce them again.
        share: Any = object.__new__(Fraction)
        share._numerator, share._denominator = count // factor, total // factor
        shares[count] = share
    return dict(compress(zip(ways, map(shares.__getitem__, counts), strict=True), counts))


def _primes_of(total: int) -> int:
    """A number with the same prime factors. For dice of ordinary sizes it is a small one."""
    small = gcd(total, _SMALL_PRIMES)
    return total if pow(small, total.bit_length(), total) else small


def _common(primes: int, count: int, total: int) -> int:
    """The greatest common divisor, given the primes of `total`."""
    common = 1
    while (factor := gcd(primes, count, total)) > 1:
        count, total, common, primes = count // factor, total // factor, common * factor, factor**2
    return common
