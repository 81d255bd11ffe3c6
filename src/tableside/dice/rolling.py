"""Rolling what was asked for, or working it out from the faces of real dice."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from tableside.dice.expression import (
    Check,
    Condition,
    Dice,
    Expression,
    Group,
    Keep,
    Labelled,
    Product,
    Sum,
    kept_ranks,
    write,
)
from tableside.dice.faces import FUDGE, die_name, read_face, read_faces, roll_faces, split_faces
from tableside.dice.limits import MOST_EXPLOSIONS
from tableside.dice.notation import Request
from tableside.refusal import Refusal

Source = Callable[[Sequence[int]], Sequence[int]]
"""Gives a face for each of some sizes."""


class Die(NamedTuple):
    size: int
    face: int
    kept: bool
    """False if it was dropped, or missed the condition by which dice were counted."""

    def __str__(self) -> str:
        face = "-0+"[self.face + 1] if self.size == FUDGE else str(self.face)
        return face if self.kept else f"({face})"


class Roll:
    """A request with its dice on the table."""

    __slots__ = ("_dropped", "_faces", "_source", "_throws", "request", "totals")

    def __init__(self, request: Request, source: Source) -> None:
        self.request = request
        self._source = source
        self._faces: list[int] = []
        self._dropped: set[int] = set()
        self._throws: list[tuple[int, int, int]] = []  # A size, and its stretch of the faces.
        self.totals = tuple([self._value(request.expression) for _ in range(request.times)])
        """One for each of the request's separate rolls."""

    @property
    def read_as(self) -> str:
        return self.request.read_as

    @property
    def total(self) -> int:
        """The result; for several rolls, the sum of their `totals`."""
        return sum(self.totals)

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, kept or not, in the order rolled."""
        return tuple(self._faces)

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(die for throw in self._thrown() for die in throw)

    @property
    def working(self) -> str:
        """The sum written out, a line for each roll: "4d6dl1 [5 (1) 3 6] + 2 = 16"."""
        throws = self._thrown()

        def show() -> str:
            return f" [{' '.join(map(str, next(throws)))}]"

        return "\n".join(f"{write(self.request.expression, show)} = {t}" for t in self.totals)

    def __repr__(self) -> str:
        return f"<Roll {'; '.join(self.working.splitlines())}>"

    def _thrown(self) -> Iterator[list[Die]]:
        for size, start, end in self._throws:
            yield [Die(size, self._faces[at], at not in self._dropped) for at in range(start, end)]

    def _value(self, expression: Expression) -> int:
        if isinstance(expression, int):
            return expression
        if isinstance(expression, Dice):
            return self._dice(expression)
        match expression:
            case Sum(terms):
                return sum([sign * self._value(term) for sign, term in terms])
            case Product(first, factors):
                value = self._value(first)
                for by, factor in factors:
                    other = self._value(factor)
                    value = value * other if by == "*" else value // other
                return value
            case Group():
                return self._group(expression)
            case Check(inner, condition):
                return int(condition.holds(self._value(inner)))
            case Labelled(inner):
                return self._value(inner)

    def _dice(self, dice: Dice) -> int:
        number, size, explode, keeps, condition = dice
        faces = self._faces
        start = len(faces)
        faces += self._source((size,) * number)
        chains = self._explode(size, start) if explode else []
        self._throws.append((size, start, len(faces)))
        if not keeps and not condition:
            return sum(faces[start:])
        if explode == "!!":
            values = [sum([faces[at] for at in chain]) for chain in chains]
            return self._choose(values, chains, keeps, condition)
        places = list(zip(range(start, len(faces))))
        return self._choose(faces[start:], places, keeps, condition)

    def _explode(self, size: int, start: int) -> list[list[int]]:
        """Roll again for top faces, a round at a time. Gives the places of each die's rolls."""
        faces = self._faces
        chains = live = [[at] for at in range(start, len(faces))]
        for _ in range(MOST_EXPLOSIONS):
            live = [chain for chain in live if faces[chain[-1]] == size]
            if not live:
                break
            for at, chain in enumerate(live, len(faces)):
                chain.append(at)
            faces += self._source((size,) * len(live))
        return chains

    def _group(self, group: Group) -> int:
        values, places = [], []
        for entry in group.entries:
            start = len(self._faces)
            values.append(self._value(entry))
            places.append(range(start, len(self._faces)))
        return self._choose(values, places, group.keeps, group.condition)

    def _choose(
        self,
        values: list[int],
        places: Sequence[Sequence[int]],
        keeps: tuple[Keep, ...],
        condition: Condition | None,
    ) -> int:
        """The sum or count of the values that are kept. Each has its faces at its `places`."""
        ranks = kept_ranks(keeps, len(values))
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=True)
        total = 0
        for rank, which in enumerate(ranked):
            if rank in ranks and (condition is None or condition.holds(values[which])):
                total += 1 if condition else values[which]
            else:
                self._dropped.update(places[which])
        return total


def roll(request: Request, rng: Random, faces: str | Sequence[int] | None = None) -> Roll:
    """Roll `request` with `rng`, unless `faces` gives those of real dice.

    They go in the order written. What a handful of dice explodes into follows that handful.
    """
    if faces is None:
        return Roll(request, lambda sizes: roll_faces(sizes, rng))
    if not request.explodes:
        faces = read_faces(faces, request.sizes)
    words = iter(split_faces(faces, request.sizes) if isinstance(faces, str) else faces)

    def typed(sizes: Sequence[int]) -> list[int]:
        given = [read_face(word, size) for size, word in zip(sizes, words, strict=False)]
        if len(given) < len(sizes):
            raise Refusal(f"Give a face for another {die_name(sizes[0])}: top faces roll again.")
        return given

    result = Roll(request, typed)
    if next(words, None) is not None:
        raise Refusal(f"That is more faces than the {len(result.faces)} that this roll uses.")
    return result
