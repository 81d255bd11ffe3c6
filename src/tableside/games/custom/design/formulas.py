"""Puts numbers in place of the names in a formula. Nothing in one is ever run as code."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import prod

from tableside.kit import Refusal
from tableside.kit.notation import Condition
from tableside.kit.text import quoted

from .definition import Formula
from .limits import MOST_DICE

Value = int | str
"""A number, or a die such as "d8"."""
Lookup = Callable[[str], Value]

_NAME = re.compile(r"\[([^\[\]]*)\]")
_FACTOR = r"(?:[0-9]{1,9}|\(-[0-9]{1,9}\))"
_TERM = rf"{_FACTOR}(?:\*{_FACTOR})*"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_HANDFUL = re.compile(
    r"(?P<count>\((?:[^()d]|\(-\d+\))*\)|(?<!\w)\d+)\s*"
    r"(?P<dice>d(?:\d+|[f%])(?:!!?|[kd][hl]?\d*)*(?:(?:cs)?\s*[<>=]=?\s*\d+)?)",
    re.IGNORECASE,
)
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "\xa0": " "})


@lru_cache(maxsize=1024)
def names_in(formula: Formula) -> tuple[str, ...]:
    return tuple(_NAME.findall(formula)) if isinstance(formula, str) else ()


def with_names(formula: str, renamed: Callable[[str], str]) -> str:
    return _NAME.sub(lambda found: f"[{renamed(found[1])}]", formula)


def amount(formula: Formula, look_up: Lookup) -> int:
    """Works out a sum such as "2 * [Rank] - 1". A die counts as its number of sides."""
    if isinstance(formula, int):
        return formula
    total = sum_of(_filled(formula, lambda name: int(str(look_up(name)).removeprefix("d"))))
    if total is None:
        raise Refusal(f"{quoted(formula)} is not a sum of numbers and [names], such as [Rank] + 1.")
    return total


def condition(formula: Formula, look_up: Lookup, bare: str = "=") -> Condition:
    """Reads a comparison such as "<=[Nerve]". One with no sign has the sign `bare`."""
    text = str(formula).translate(_SIGNS).strip()
    sign = next((one for one in ("<=", ">=", "<", ">", "=") if text.startswith(one)), "")
    return Condition(sign or bare, amount(text.removeprefix(sign), look_up))


def notation(formula: Formula, look_up: Lookup) -> str:
    """Returns plain dice notation, in which a handful of no dice has become a 0."""
    return _counted(_filled(str(formula), look_up))


@lru_cache(maxsize=1024)
def sum_of(text: str) -> int | None:
    """Returns the value of a sum of products of whole numbers, or None for any other text."""
    if re.search(r"\d\s+\d", text) or not _SUM.fullmatch(text := "".join(text.split())):
        return None
    terms = re.findall(rf"([+-]?)({_TERM})", text)
    return sum(
        prod(int(one.strip("()")) for one in term.split("*")) * (-1 if sign == "-" else 1)
        for sign, term in terms
    )


def _filled(formula: str, look_up: Lookup) -> str:
    return _with_values(formula, tuple(map(look_up, names_in(formula))))


@lru_cache(maxsize=1024)
def _with_values(formula: str, values: tuple[Value, ...]) -> str:
    written = (f"({one})" if isinstance(one, int) and one < 0 else str(one) for one in values)
    return _NAME.sub(lambda _: next(written), formula).translate(_SIGNS)


@lru_cache(maxsize=1024)
def _counted(text: str) -> str:
    def handful(found: re.Match[str]) -> str:
        written = found["count"]
        count = sum_of(written[1:-1] if written.startswith("(") else written)
        if count is None:
            return found[0]
        return f"{min(count, MOST_DICE)}{found['dice']}" if count > 0 else "0"

    return _HANDFUL.sub(handful, text)
