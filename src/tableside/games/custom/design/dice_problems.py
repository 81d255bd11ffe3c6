"""Finds the mistakes in a move's dice and in its other formulas."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from itertools import product

from tableside.kit import Refusal
from tableside.kit.notation import faces_of
from tableside.kit.text import quoted

from .definition import (
    Formula,
    Move,
    key_of,
)
from .files import Path, Problem
from .formulas import Lookup, Value, amount, condition, names_in
from .names import Names
from .rolls import Roll, roll_of, shown_by, throw_of

Found = Iterator[Problem]

_ENDS = ("least", "usual", "most")
_DICE = re.compile(r"d\s*[\df%]", re.IGNORECASE)
_WORD = re.compile(r"(?<!\w)(?!max\b|min\b|df|[kd][hl])[^\W\d]{3,}", re.IGNORECASE)
_NAMED_SIZE = re.compile(r"(?:[d/]|[kd][hl]?)\s*\(*\[", re.IGNORECASE)


class DiceChecker:
    def __init__(self, names: Names, move: Move, path: Path) -> None:
        self._names, self._move, self._path = names, move, path

    def _at(self, path: Path, sentence: str) -> Problem:
        return Problem((*self._path, *path), sentence)

    def _of_dice(self) -> Found:
        move = self._move
        if not move.dice:
            rolled = move.against != "" or move.tallies or move.push or len(move.bands) > 1
            if rolled or any(one.dice for asked in move.questions for one in asked.options):
                yield self._at(("dice",), "It has no dice, so it has one band and nothing to read.")
            return
        if move.read == "successes":
            if move.success == "":
                yield self._at(("success",), "Say which faces are successes, such as 5 or “<=3”.")
                return
            if found := list(self._of_formula(move.success, ("success",), condition)):
                yield from found
                return
        for at, tally in enumerate(move.tallies):
            yield from self._of_formula(tally.face, ("tallies", at, "face"), condition)
        for path, dice in self._dice_formulas():
            yield from self._of_notation(dice, path)
        if move.against != "":
            yield from self._of_notation(move.against, ("against",))
        if move.if_no_dice:
            yield from self._of_notation(move.if_no_dice, ("if_no_dice",))

    def _dice_formulas(self) -> Iterator[tuple[Path, str]]:
        yield ("dice",), self._move.dice
        for at, question in enumerate(self._move.questions):
            for place, option in enumerate(question.options):
                if option.dice:
                    yield ("questions", at, "options", place, "dice"), option.dice

    def _of_notation(self, formula: Formula, path: Path) -> Found:
        text = str(formula)
        bare = re.sub(r"\[[^\[\]]*\]", "[]", text)
        meanings = (self._names.meaning(self._move, name) for name in names_in(text))
        has_dice = _DICE.search(bare) or any(one and one.is_die for one in meanings)
        if word := _WORD.search(bare):
            yield self._at(path, f"{quoted(word[0])} is not dice. Put a name in [square brackets].")
        elif _NAMED_SIZE.search(bare):
            yield self._at(path, "A [name] cannot be a die’s size, a number to keep or a divisor.")
        elif not has_dice and path == ("against",):
            yield from self._of_formula(formula, path, amount, may_be_secret=True)
        else:
            yield from self._of_formula(text, path, partial(self._try_dice, path[0]))

    def _try_dice(self, key: str | int, dice: Formula, look_up: Lookup) -> None:
        move = self._move
        throw = throw_of(dice, Move("") if key == "if_no_dice" else move, look_up)
        if throw.explodes and key != "against" and (move.push or move.tallies):
            raise Refusal("Dice that explode cannot also be pushed or tallied.")

    def _of_formula(
        self,
        formula: Formula,
        path: Path,
        work_out: Callable[[Formula, Lookup], object],
        *,
        rolled: bool = False,
        may_be_secret: bool = False,
    ) -> Found:
        for name in names_in(formula):
            meaning = self._names.meaning(self._move, name, rolled=rolled)
            if meaning is None:
                yield self._at(path, self._unknown(name, "number"))
                return
            written = re.escape(f"[{name}]")
            joins = rf"{written}\s*\d" + ("" if meaning.is_die else rf"|[\d\])]\s*{written}")
            if re.search(joins, str(formula)):
                yield self._at(path, f"Put +, - or * between {quoted(name)} and its neighbour.")
                return
            if meaning.is_secret and not may_be_secret:
                yield self._at(path, f"{quoted(name)} is secret, and the dice would give it away.")
        try:
            for end in _ENDS:
                work_out(formula, partial(self._sample, end))
        except Refusal as refusal:
            yield self._at(path, str(refusal))

    def _sample(self, end: str, name: str) -> Value:
        meaning = self._names.meaning(self._move, name, rolled=True)
        return meaning.value(getattr(meaning, end)) if meaning else 0

    def _unknown(self, name: str, noun: str, known: list[str] | None = None) -> str:
        if known is None:
            known = [one.name for one in self._move.questions]
            known += [field.name for field in self._names.fields[self._move.by]]
            known += [clock.name for clock in self._names.definition.clocks]
        close = get_close_matches(name, [one for one in known if key_of(one) != key_of(name)], 1)
        guess = f" Did you mean {quoted(close[0])}?" if close else ""
        return f"There is no {noun} called {quoted(name)} here.{guess}"

    def _results(self) -> list[int]:
        """Returns the results at the extremes of the sheet and of the dice."""
        mine, theirs = [], []
        for end, pick in product(_ENDS, (min, max)):
            look_up = partial(self._sample, end)
            rolls = [roll_of(self._move, look_up, dice) for _, dice in self._dice_formulas()]
            rolls.append(Roll(throw_of(self._move.against, self._move, look_up)))
            *own, other = (
                shown_by(roll, [pick(faces_of(size)) for size in roll.throw.sizes]).value
                for roll in rolls
            )
            mine += own
            theirs.append(other)
        return [one - other for one, other in product(mine, theirs)]
