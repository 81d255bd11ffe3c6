"""Tells a second try at an undone roll from a later roll that has nothing to do with it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tableside.engine.offer import Offer, Step
from tableside.engine.record import EVERYONE, NOBODY, Audience, Record
from tableside.log.entry import Entry
from tableside.log.line import Line

SPARE_MOVES = 3
"""How many moves may come before a second try, besides those that were undone with the roll."""

Roll = tuple[str, Audience]
"""Who rolled, and who saw it. Undoing a secret roll must not label an open one as a second try."""


def _rolls(rollers: Iterable[str], lines: Sequence[Line]) -> list[Roll]:
    audience = next((line.audience for line in lines if line.dice), NOBODY)
    return [(who, audience) for who in rollers]


def _rolls_in(entry: Entry[Record]) -> list[Roll]:
    return _rolls(entry.rolled_for or [entry.by], entry.lines) if entry.rolled else []


def _is_a_move(entry: Entry[Record]) -> bool:
    """Notes and edits are not moves. Nor is a secret action, or a missing label would betray it."""
    told = (line for line in entry.lines if line.audience == EVERYONE)
    return any(line.style not in ("note", "aside") for line in told)


class _UndoneRoll(Struct, gc=False):
    roll: Roll
    steps: dict[str, type]
    """The steps that asked for the roll, and have yet to end or to go on to another stage."""
    moves_left: int = SPARE_MOVES

    def follow(self, entry: Entry[Record]) -> None:
        for write in entry.writes:
            if write.id in self.steps and type(write.after) is not self.steps[write.id]:
                del self.steps[write.id]


class SecondTries:
    """The undone rolls that may still be tried again, by any move.

    One waits while its step does, and then for a few moves, but never past its scene.
    """

    def __init__(self) -> None:
        self._undone: list[_UndoneRoll] = []

    def undo(self, undoing: Entry[Record], undone: Sequence[Entry[Record]]) -> None:
        for entry in reversed(undone):
            if _is_a_move(entry):
                for one in self._undone:
                    one.moves_left += 1
            asking = [write.before for write in entry.writes if isinstance(write.before, Step)]
            for roll in _rolls_in(entry):
                self._undone.append(_UndoneRoll(roll, {step.id: type(step) for step in asking}))
        for one in self._undone:
            one.follow(undoing)

    def add(self, entry: Entry[Record]) -> None:
        if not self._undone:
            return
        if any(line.style in ("scene", "session") for line in entry.lines):
            self._undone.clear()
        for roll in _rolls_in(entry):
            if waiting := [one for one in self._undone if one.roll == roll]:
                self._undone.remove(min(waiting, key=lambda one: one.moves_left))
        for one in self._undone:
            one.follow(entry)
            if not one.steps and _is_a_move(entry):
                one.moves_left -= 1
        self._undone = [one for one in self._undone if one.moves_left >= 0]

    def is_one(self, offer: Offer, lines: Sequence[Line]) -> bool:
        """Whether the roll that an offer has just told in these lines is a second try."""
        rolls = _rolls(offer.rolls_for or [offer.by], lines) if self._undone else ()
        return any(one.roll in rolls for one in self._undone)
