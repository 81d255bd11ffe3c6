"""How a game tells its bots to play. A bot has its seat's sight and offers, and nothing else."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal, TypeVar

from msgspec import Struct

from tableside.engine.forms import fields
from tableside.engine.forms.ask import Ask
from tableside.engine.forms.draft import alternatives
from tableside.engine.forms.fields import Field
from tableside.engine.forms.odds_cache import known_odds
from tableside.engine.forms.unseen_ask import UnseenAsk
from tableside.engine.offer import Offer, Step
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.log.line import Mood
from tableside.refusal import Refusal

S = TypeVar("S", bound=Step)

Temper = Literal["bold", "cautious"]

TEMPERS: dict[Temper, str] = {
    "bold": "Takes risks, and spends what it has",
    "cautious": "Avoids harm, and keeps something back",
}

_WORTH_A_CHANGE = 0.1


class Event(Struct, frozen=True, gc=False):
    """An action, as everyone at the table saw it."""

    verb: str
    by: str
    mood: Mood
    """The mood of the result that the action announced, if any."""
    changed: list[str]
    """The ids of the public records that the action wrote."""


Past = Sequence[Event]
"""What has happened in this scene, oldest first."""


class Move(Struct, frozen=True):
    """An offer, and answers to some of its fields. One that is missing or unfit is the default.

    An answer may be a function, which picks from the values of the field's options.
    """

    offer: Offer
    answers: Mapping[str, object]

    def __call__(self, field: Field) -> object:
        """Answers one field, so a move can stand wherever a form's answers are asked for."""
        given = self.answers.get(field.name)
        if given is not None:
            if callable(given) and isinstance(field, fields.OneOf | fields.SomeOf):
                given = given([option.value for option in field.options])
            try:
                return field.check(given)
            except Refusal:
                pass
        if isinstance(field, fields.Text) and field.required:
            return field.stand_in() or field.example or field.label
        return field.stand_in()


class Bot(Struct):
    """One character, or the GM, with a choice to make."""

    who: str
    offers: list[Offer]
    """The offers that the tactic names, in its order."""
    step: Step | None
    sight: Sight
    past: Past
    bold: bool
    random: Random
    seat: Seat
    played: Container[str] = ()
    """The ids of the characters who have a player, whether a person or a bot."""

    def at(self, kind: type[S]) -> S | None:
        """Returns the step that makes these offers, if it is of that kind."""
        return self.step if isinstance(self.step, kind) else None

    def take(self, verb: str = "", about: str = "", /, **answers: object) -> Move | None:
        """Returns the first offer that fits, with these answers, or None if there is none."""
        for offer in self.offers:
            if verb in ("", offer.verb) and about in ("", offer.about):
                return Move(offer, answers)
        return None

    def chance(self, move: Move | None) -> float | None:
        """Returns the chance that a move goes well, or None if its form shows no odds."""
        if move is None or move.offer.form is None:
            return None
        ask = UnseenAsk(self.sight, self.seat, move.answers, move)
        move.offer.form(ask)
        return _chance(ask)

    def is_asked(self, move: Move, name: str) -> bool:
        """Says whether a move's form, with those answers, comes to the question of this name."""
        return name in self._ask(move).answers

    def best(self, move: Move | None = None) -> Move | None:
        """Returns a move, by default the first, with its other answers picked for their odds.

        Better odds tend to cost something. So a cautious bot leaves a default only for a clear
        gain, and never in a field that is tucked away.
        """
        move = move or self.take()
        if move is None:
            return None
        ask, tried = self._ask(move), set(move.answers)
        margin = 0 if self.bold else _WORTH_A_CHANGE
        while field := next((one for one in ask.priced if one.name not in tried), None):
            tried.add(field.name)
            if field.tucked and not self.bold:
                continue
            to_beat, usual = (_chance(ask) or 0) + margin, ask.answers[field.name]
            before = move
            for answer in alternatives(field, usual):
                if answer is None or answer == usual:
                    continue
                other = Move(move.offer, {**move.answers, field.name: answer})
                if (chance := self.chance(other) or 0) > to_beat:
                    move, to_beat = other, chance
            if move is not before:
                ask = self._ask(move)
        return move

    def _ask(self, move: Move) -> Ask:
        ask = Ask(self.sight, self.seat, move)
        if move.offer.form:
            move.offer.form(ask)
        return ask


def _chance(ask: Ask) -> float | None:
    odds = known_odds(ask.query) if ask.query else None
    return odds.merit if odds else None


Decide = Callable[[Bot], Move | None]


class Tactic(Struct, frozen=True):
    decide: Decide
    verbs: tuple[str, ...]


def tactic(decide: Decide, *verbs: str) -> Tactic:
    """Has `decide` choose whenever a bot is offered one of these verbs. It may return None.

    `Bot.take` answers with the defaults, and `Bot.best` by the odds. A tactic with no verbs is
    given every offer, after the other tactics.
    """
    return Tactic(decide, verbs)


class Order(Struct, frozen=True):
    name: str
    label: str
    help: str
    tactic: Tactic


def order(name: str, label: str, decide: Decide, *verbs: str, help: str = "") -> Order:
    """Declares a routine reaction, which a player may leave as a standing order.

    `decide` is asked as a cautious bot would be, whenever a step offers that player's character one
    of these verbs. It returns None to wait for the player. It must not spend anything scarce, or
    take anyone out, unless `label` or `help` says so. `name` is stored, so it must not change.
    """
    return Order(name, label, help, Tactic(decide, verbs))


class GmAction(Struct, frozen=True):
    """Something for the GM to do that is no move of the game, such as revealing a token."""

    verb: str
    about: str = ""
    answers: Mapping[str, object] = {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Policy:
    """The first tactic that gives a move is played. A prompt that is left is answered by the odds.

    Moves outside a step are made only while no step is open, and only if a tactic names them.
    With no tactics at all, bots make whichever has the best odds.
    """

    tactics: Sequence[Tactic] = ()
    turns: tuple[str, ...] = ()
    """The verbs that are a character's turn in the spotlight; by default, every move outside a
    step. Bots take turns with one another and with people."""
    orders: Sequence[Order] = ()
    """What players may leave as standing orders. The first that gives a move is followed."""
    gm_action: Callable[[Sight], GmAction | None] | None = None
    scene_over: Callable[[Sight, Past], bool] | None = None
    """Whether a bot that runs the table should start the next planned scene, before an outcome."""

    @cached_property
    def ranks(self) -> dict[str, tuple[int, int]]:
        """Returns, for each verb, the index of its tactic and its index in that tactic."""
        return {
            verb: (rank, place)
            for rank, one in enumerate(self.tactics)
            for place, verb in enumerate(one.verbs)
        }
