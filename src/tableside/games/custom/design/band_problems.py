"""Checks that each result of a roll falls in exactly one band."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf

from tableside.kit import Refusal
from tableside.kit.text import quoted

from .definition import Band
from .files import Path, Problem


def coverage_problems(
    bands: Sequence[Band], results: Callable[[], list[int]], path: Path
) -> Iterator[Problem]:
    """Finds gaps and overlaps among a move's bands.

    `results` gives some that can be rolled, which the outermost bands must reach.
    """
    for at, band in enumerate(bands):
        if _least(band) > _most(band):
            yield Problem((*path, at, "least"), f"Its least is above its most, {band.most}.")
            return
    plain = [(at, band) for at, band in enumerate(bands) if not band.tally]
    if not plain:
        if bands:
            yield Problem(path, "Add a band with no tally, for all other rolls.")
        return
    plain.sort(key=lambda one: (_least(one[1]), _most(one[1])))
    for (_, lower), (at, upper) in pairwise(plain):
        both = f"{quoted(lower.name)} and {quoted(upper.name)}"
        if _most(lower) >= _least(upper):
            shared = span(upper.least, min(lower, upper, key=_most).most)
            yield Problem((*path, at, "least"), f"{both} overlap: both hold {shared}.")
        elif lower.most is not None and upper.least is not None and upper.least > lower.most + 1:
            missed = span(lower.most + 1, upper.least - 1)
            yield Problem((*path, at, "least"), f"No band holds {missed}, between {both}.")
    (first, lowest), (last, highest) = plain[0], max(plain, key=lambda one: _most(one[1]))
    try:
        rolled = results()
    except Refusal as refusal:
        yield Problem(path[:-1], str(refusal))
        return
    if min(rolled) < _least(lowest):
        sentence = f"No band holds {min(rolled)}. Add one, or leave out this band’s least."
        yield Problem((*path, first, "least"), sentence)
    if max(rolled) > _most(highest):
        sentence = f"No band holds {max(rolled)}. Add one, or leave out this band’s most."
        yield Problem((*path, last, "most"), sentence)


def span(least: int | None, most: int | None) -> str:
    if least is None:
        return "any result" if most is None else f"{most} or less"
    if most is None:
        return f"{least} or more"
    return str(least) if least == most else f"{least} to {most}"


def _least(band: Band) -> float:
    return -inf if band.least is None else band.least


def _most(band: Band) -> float:
    return inf if band.most is None else band.most
