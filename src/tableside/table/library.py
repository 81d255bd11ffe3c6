"""A whole table in Python, with no server."""

from collections.abc import Mapping
from enum import Enum
from random import Random, SystemRandom

from tableside.dice.typed import quoted
from tableside.engine.fields import Preview
from tableside.engine.game import Game
from tableside.engine.ids import Clock, wall_clock
from tableside.engine.panels import Panel
from tableside.engine.plugins import load_game
from tableside.engine.record import Character, Record
from tableside.engine.screen import View, head_of, head_with_fields, view_of
from tableside.engine.sections import Held
from tableside.engine.view import Head
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.refusal import Refusal
from tableside.table.opening import new_referee
from tableside.table.seats import seating


class Table:
    """A table in memory.

    >>> table = Table("contingency", starter=True, seed=1)
    >>> sam = table.join("Sam")
    >>> [line.text for line in sam.act("note", text="Ready.")]
    ['Sam:\\nReady.']
    """

    def __init__(
        self,
        game: str | Game,
        starter: str | bool = False,
        *,
        seed: int | None = None,
        clock: Clock = wall_clock,
        strict: bool = False,
    ) -> None:
        """`starter` is a starter's name, or True for the first. A `seed` makes the dice repeat."""
        self.game = load_game(game) if isinstance(game, str) else game
        random = SystemRandom() if seed is None else Random(seed)
        self.referee, first, gm = new_referee(
            self.game, starter, random=random, clock=clock, strict=strict
        )
        self.entries = [first]
        self.gm = Player(self, gm)

    def join(self, name: str) -> "Player":
        entry, seat = seating(self.referee, name)
        self.commit(entry)
        return Player(self, seat)

    def commit(self, entry: Entry[Record]) -> None:
        self.entries.append(entry)
        self.referee.apply(entry)


class Player:
    """One seat at a table: a player's, or the GM's.

    An offer is named by itself, or by its verb. Where a verb has several, `by` (a character),
    `about` (a record) and `label` (part of it) pick one; a name serves for a character or record.
    """

    def __init__(self, table: Table, seat: str) -> None:
        self.table = table
        self.id = seat

    def view(self) -> View:
        return view_of(self.table.referee, self.id)

    def offers(self, verb: str = "") -> list[Head]:
        referee = self.table.referee
        viewer = referee.viewer(self.id)
        offered = [held for held in referee.offers(viewer) if verb in ("", held.offer.verb)]
        return [head_with_fields(referee, viewer, held) for held in offered]

    def panels(self) -> list[Panel]:
        return self.view().panels

    def characters(self) -> list[Character]:
        """All that this seat can see."""
        referee = self.table.referee
        return referee.sight(referee.viewer(self.id)).all(Character)

    def story(self) -> list[Line]:
        viewer = self.table.referee.viewer(self.id)
        lines = (line for entry in self.table.entries for line in entry.lines)
        return [line for line in lines if viewer.sees(line.audience)]

    def offer(
        self, verb: str, *, by: Record | str = "", about: Record | str = "", label: str = ""
    ) -> Head:
        referee = self.table.referee
        viewer = referee.viewer(self.id)
        offered = referee.offers(viewer)
        fitting = [
            held
            for held in offered
            if held.offer.verb == verb
            and self._names(by, held.offer.by)
            and self._names(about, held.offer.about)
            and label in held.offer.label
        ]
        if len(fitting) == 1:
            return head_of(referee, viewer, fitting[0])
        raise Refusal(_no_single_offer(verb, fitting, offered))

    def preview(
        self,
        offer: Head | str,
        answers: Mapping[str, object] | None = None,
        /,
        *,
        by: Record | str = "",
        about: Record | str = "",
        label: str = "",
        detail: bool = False,
        **more: object,
    ) -> Preview:
        """The offer's fields, narrowed by these answers, and their odds."""
        head = (
            self.offer(offer, by=by, about=about, label=label) if isinstance(offer, str) else offer
        )
        given = _plain({**(answers or {}), **more})
        return self.table.referee.draft(self.id, head.id, given, detail=detail).preview()

    def act(
        self,
        offer: Head | str,
        answers: Mapping[str, object] | None = None,
        /,
        *,
        by: Record | str = "",
        about: Record | str = "",
        label: str = "",
        **more: object,
    ) -> list[Line]:
        """Answers an offer, and gives the story lines that this seat gets from it."""
        head = (
            self.offer(offer, by=by, about=about, label=label) if isinstance(offer, str) else offer
        )
        referee = self.table.referee
        viewer = referee.viewer(self.id)
        entry = referee.decide(self.id, head.id, _plain({**(answers or {}), **more}))
        self.table.commit(entry)
        return [line for line in entry.lines if viewer.sees(line.audience)]

    def _names(self, wanted: Record | str, id: str) -> bool:
        if isinstance(wanted, Record):
            return wanted.id == id
        referee = self.table.referee
        record = referee.sight(referee.viewer(self.id)).find(Record, id)
        return wanted in ("", id) or (record is not None and record.called == wanted)


def _no_single_offer(verb: str, fitting: list[Held], offered: list[Held]) -> str:
    if fitting:
        labels = "; ".join(held.offer.label for held in fitting)
        return f"Several offers fit {quoted(verb)}: {labels}. Say `by`, `about` or `label`."
    verbs = ", ".join(dict.fromkeys(held.offer.verb for held in offered))
    return f"No offer fits {quoted(verb)} now. This seat has: {verbs}."


def _plain(answers: Mapping[str, object]) -> dict[str, object]:
    def plain(answer: object) -> object:
        if isinstance(answer, list | tuple):
            return [plain(item) for item in answer]
        if isinstance(answer, Enum):
            return str(answer)
        return answer.id if isinstance(answer, Record) else answer

    return {name: plain(answer) for name, answer in answers.items()}
