"""A move's dice once every number is known, and the one way in which their faces are read."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from tableside.kit import Refusal
from tableside.kit.notation import Condition, Evaluation, RollRequest, parse
from tableside.kit.text import quoted

from .definition import Band, Move, Reading, key_of
from .formulas import Lookup, condition, notation, sum_of
from .limits import LARGEST_DIE, MOST_DICE_IN_ALL


class Throw(Struct, frozen=True):
    """One side's dice. With no `dice` it is only the number `plus`."""

    dice: str = ""
    read: Reading = "total"
    success: tuple[str, int] = (">=", 0)
    plus: int = 0

    @property
    def request(self) -> RollRequest:
        return parse(self.dice)

    @property
    def explodes(self) -> bool:
        return bool(self.dice) and self.request.constant is None and self.request.explodes

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.request.sizes if self.dice else ()


class Roll(Struct, frozen=True):
    throw: Throw
    tallies: tuple[tuple[str, str, int], ...] = ()
    """Each tally's key, with the sign and the number of its comparison."""


class Shown(NamedTuple):
    """What some faces come to."""

    value: int
    counting: tuple[bool, ...]
    """For each die, whether it made the value."""
    tallies: dict[str, int]


def roll_of(move: Move, look_up: Lookup, dice: str = "") -> Roll:
    """Works out a move's own dice. `dice` is a formula that an answer has put in their place."""
    throw = throw_of(dice or move.dice, move, look_up)
    if not throw.dice and move.if_no_dice:
        throw = _throw(notation(move.if_no_dice, look_up), "total", throw.success)
    tallies = ((key_of(one.name), *condition(one.face, look_up)) for one in move.tallies)
    return Roll(throw, tuple(tallies))


def throw_of(formula: int | str, move: Move, look_up: Lookup) -> Throw:
    if formula == "":
        return Throw()
    sign, face = condition(move.success, look_up, ">=") if move.read == "successes" else (">=", 0)
    return _throw(notation(formula, look_up), move.read, (sign, face))


@lru_cache(maxsize=1024)
def _throw(text: str, read: Reading, success: tuple[str, int]) -> Throw:
    if (number := sum_of(text)) is not None:
        return Throw(plus=number)
    if not any(letter.isalpha() for letter in text):
        # No dice are left. The parser works out the rest, but only beside a die.
        return Throw(plus=parse(f"({text}) + d2").constant or 0)
    request = parse(text)
    if request.comment or request.times > 1 or request.secret or "[" in text:
        raise Refusal(f"{quoted(text)} is more than dice. Put each name in [square brackets].")
    if request.explodes and read != "total":
        raise Refusal("Dice that explode are read as a total. To count successes, write 5d6!cs>=5.")
    if len(request.sizes) > MOST_DICE_IN_ALL or max(request.sizes) > LARGEST_DIE:
        raise Refusal(f"A roll has at most {MOST_DICE_IN_ALL} dice, of up to {LARGEST_DIE} sides.")
    if read == "total":
        return Throw(text)
    if request.constant is None or set(request.weights) != {1}:
        raise Refusal(f"To be read as “{read}”, dice must be a plain pool, such as 3d6 + d8.")
    return Throw(text, read, success, request.constant)


def shown_by(roll: Roll, faces: Sequence[int]) -> Shown:
    """Reads faces. A tally leaves out any die that the notation drops."""
    value, counting = _read(roll.throw, faces)
    tallied = faces
    if roll.tallies and roll.throw.read == "total":
        tallied = [face for face, counts in zip(faces, counting, strict=True) if counts]
    tallies = {key: sum(map(Condition(sign, n).holds, tallied)) for key, sign, n in roll.tallies}
    return Shown(value, counting, tallies)


def worked_out(throw: Throw, faces: Sequence[int]) -> tuple[Evaluation, tuple[int, ...]]:
    """Evaluates a throw's faces.

    Also returns the sizes of the dice that explosions call for next, which count as 1 so far.

    The faces of explosions follow the first faces, in the order in which they were called for.
    """
    further, owed = iter(faces[len(throw.sizes) :]), list[tuple[int, ...]]()

    def explode(sizes: Sequence[int]) -> Sequence[int]:
        if rolled := list(islice(further, len(sizes))):
            return rolled
        owed.append(tuple(sizes))
        return [1] * len(sizes)

    return Evaluation(throw.request, faces, explode), owed[0] if owed else ()


def dice_owed(throw: Throw | None, faces: Sequence[int]) -> tuple[int, ...]:
    return worked_out(throw, faces)[1] if throw and throw.explodes else ()


def _read(throw: Throw, faces: Sequence[int]) -> tuple[int, tuple[bool, ...]]:
    if not throw.dice:
        return throw.plus, ()
    if throw.read == "total":
        if throw.request.constant is not None:
            weighted = zip(throw.request.weights, faces, strict=True)
            return throw.request.constant + sum(w * f for w, f in weighted), (True,) * len(faces)
        worked, _ = worked_out(throw, faces)
        return worked.totals[0], tuple(die.kept for dice in worked.throws() for die in dice)
    if throw.read == "successes":
        hits = tuple(map(Condition(*throw.success).holds, faces))
        return sum(hits) + throw.plus, hits
    if throw.read == "highest":
        best = value = max(faces)
    else:
        value, best = max((count, face) for face, count in Counter(faces).items())
    return value + throw.plus, tuple(face == best for face in faces)


def bands_for(bands: Sequence[Band], result: int, tallies: dict[str, int]) -> list[Band]:
    """Returns the band that a roll falls in, and then any that come with it."""
    hit = [band for band in bands if band.tally and band.holds(tallies[key_of(band.tally)])]
    main = next((band for band in hit if not band.also), None)
    main = main or min(
        (band for band in bands if not band.tally),
        key=lambda band: _distance(band, result),
        default=Band(""),
    )
    return [main, *(band for band in hit if band.also)]


def _distance(band: Band, result: int) -> int:
    """Measures how far a result lies outside a band.

    A result that lies beyond every band belongs to the nearest.
    """
    ends = (abs(result - end) for end in (band.least, band.most) if end is not None)
    return 0 if band.holds(result) else min(ends)
