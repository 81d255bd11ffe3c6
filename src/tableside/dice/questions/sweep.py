"""Asking a question once for each number in a range such as 1..6."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from time import thread_time
from typing import NamedTuple

from tableside.dice.questions.question import Odds, Parameter, Question
from tableside.refusal import Refusal
from tableside.text.typed import plain

MOST_CASES = 200
MOST_OUTCOMES = 300_000
MOST_SECONDS = 10

# A minus straight after dice, a number or a bracket subtracts: 4dF-1..3. Phones turn dots into "…".
_RANGE = re.compile(r"((?:(?<![\w)\]}%!])-)?[0-9]{1,9}) ?(?:\.{2,3}|…) ?([+-]?[0-9]{1,9})")

Typed = Mapping[str, str | Sequence[str] | None]
"""The text given for each parameter, or its texts if it takes many."""


class Case(NamedTuple):
    at: dict[str, int]
    """Where each range stands, by a name for it. Empty if nothing is swept."""
    odds: Odds


def sweep(question: Question, typed: Typed) -> list[Case]:
    """The odds at every combination of the ranges in `typed`: one case if there are none."""
    swept = [parameter for parameter in question.parameters if parameter.sweep]
    ranges: dict[str, range] = {}
    for parameter in swept:
        found = [span for text in _texts(typed, parameter) for span in _ranges(text)]
        name = parameter.option or parameter.name
        ranges |= {f"{name} {n}" if len(found) > 1 else name: s for n, s in enumerate(found, 1)}
    if prod(map(len, ranges.values())) > MOST_CASES:
        raise Refusal(f"Ranges can make up to {MOST_CASES} cases in all.")
    cases: list[Case] = []
    started, outcomes = thread_time(), 0
    # The last case is usually the largest, so a limit is met before time goes on the others.
    for numbers in reversed(list(product(*ranges.values()))):
        if thread_time() - started > MOST_SECONDS or outcomes > MOST_OUTCOMES:
            limits = f"{MOST_SECONDS} seconds and {MOST_OUTCOMES:,} outcomes"
            raise Refusal(f"A sweep can take up to {limits}. Try a shorter range.")
        odds = question.ask(**{**typed, **_filled(typed, swept, iter(numbers))})
        outcomes += len(odds)
        cases.append(Case(dict(zip(ranges, numbers, strict=True)), odds))
    return cases[::-1]


def _texts(typed: Typed, parameter: Parameter) -> list[str]:
    given = typed.get(parameter.name)
    return [plain(text) for text in ([given] if isinstance(given, str) else given or ())]


def _ranges(text: str) -> Iterator[range]:
    for found in _RANGE.finditer(text):
        first, last = int(found[1]), int(found[2])
        yield range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _filled(typed: Typed, swept: Sequence[Parameter], numbers: Iterator[int]) -> Typed:
    filled: dict[str, str | list[str]] = {}
    for parameter in swept:
        texts = [_RANGE.sub(lambda _: str(next(numbers)), t) for t in _texts(typed, parameter)]
        if texts:
            filled[parameter.name] = texts[0] if isinstance(typed[parameter.name], str) else texts
    return filled
