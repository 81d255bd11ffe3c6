"""Counts of ways as fractions. Making these takes longer than most counting does."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import compress, repeat
from math import gcd, prod
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")

_SMALL_PRIMES = prod(n for n in range(2, 100) if all(n % factor for factor in range(2, n)))
_LONG = 1_000
"""Bits, from which Euclid's algorithm is slower than trying the primes of the dice."""


def as_chances(ways: Mapping[Outcome, int]) -> dict[Outcome, Fraction]:
    """Each outcome's share of all the ways, without those that cannot happen."""
    counts = list(ways.values())
    total = sum(counts)
    # Symmetry makes many of them equal.
    shares: dict[int, Any] = dict.fromkeys(counts)
    common = _divisor_for(total)
    for count, factor in zip(shares, map(common, shares, repeat(total)), strict=True):
        # As Fraction's own arithmetic does. Each public way reduces them again, or checks their
        # types, which doubles the time of a long answer.
        share: Any = object.__new__(Fraction)
        share._numerator, share._denominator = count // factor, total // factor
        shares[count] = share
    return dict(compress(zip(ways, map(shares.__getitem__, counts), strict=True), counts))


def _divisor_for(total: int) -> Callable[[int, int], int]:
    """`gcd`, or a quicker way where `total` is long and has only the primes of ordinary dice."""
    if total.bit_length() > _LONG:
        primes = gcd(total, _SMALL_PRIMES)
        if not pow(primes, total.bit_length(), total):
            return partial(_common, primes)
    return gcd


def _common(primes: int, count: int, total: int) -> int:
    """The greatest common divisor, given the product of the distinct primes of `total`."""
    probe = primes**8
    # It is whole once the probe has some of every prime to spare.
    while probe // (common := gcd(probe, count, total)) % primes:
        probe *= common
    return common
