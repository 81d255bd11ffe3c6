"""Chances as people read them."""

from fractions import Fraction


def percent(chance: Fraction, places: int = 0) -> str:
    """Writes a chance rounded to `places`, but never as 0% or 100% unless that is exact.

    >>> percent(Fraction(5, 9)), percent(Fraction(1, 1296)), percent(Fraction(1295, 1296), 1)
    ('56%', '<1%', '99.9%')
    """
    ways, total = chance.as_integer_ratio()
    if ways in (0, total):
        return "100%" if ways else "0%"
    scale = 10**places
    whole = 100 * scale
    rounded = (2 * whole * ways + total) // (2 * total)
    sign = "<" if rounded == 0 else ">" if rounded == whole else ""
    return f"{sign}{min(max(rounded, 1), whole - 1) / scale:.{places}f}%"
