"""Turns counts of ways into fractions. Reducing long fractions takes longer than counting does."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from math import gcd, prod
from numbers import Rational
from typing import NamedTuple, cast

_SMALL_PRIMES = prod(n for n in range(2, 100) if all(n % factor for factor in range(2, n)))
_LONG_BITS = 400


@Rational.register
class _LowestTerms(NamedTuple):
    """A ratio that `Fraction` takes as it is, since every `Rational` is in lowest terms."""

    numerator: int
    denominator: int


def shares_of(counts: Sequence[int], total: int) -> Iterable[Fraction]:
    """Returns each count's share of the total, in order. Equal counts are reduced only once."""
    distinct = set(counts)
    if len(distinct) == len(counts):
        return _shares(counts, total)
    return map(dict(zip(distinct, _shares(distinct, total), strict=True)).__getitem__, counts)


def _shares(counts: Iterable[int], total: int) -> Iterator[Fraction]:
    bits, primes = total.bit_length(), gcd(total, _SMALL_PRIMES)
    if bits > _LONG_BITS and pow(primes, bits, total) == 0:
        return _long_shares(counts, total, primes)
    return map(Fraction, counts, repeat(total))


def _long_shares(counts: Iterable[int], total: int, primes: int) -> Iterator[Fraction]:
    """Reduces long fractions quickly, given the product of all the distinct primes of `total`."""
    probe = primes**9
    short_total = gcd(total, probe)
    reduced_totals = {1: total}
    for count in counts:
        common = gcd(count, short_total)
        if probe // common % primes:
            # The probe ran out of some prime, so the common divisor may be larger.
            yield Fraction(count, total)
            continue
        if common not in reduced_totals:
            reduced_totals[common] = total // common
        terms = _LowestTerms(count // common if common > 1 else count, reduced_totals[common])
        yield Fraction(cast("Rational", terms))
