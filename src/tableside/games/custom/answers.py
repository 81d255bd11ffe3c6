"""Asks a move's questions. Only answers that can be paid for are offered."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from msgspec import structs

from tableside.kit import Ask, Choice, named

from .attempt import Attempt, Place, worth
from .changes import Costs, can_pay, once_each
from .design.definition import Change, Move, Option, Question, key_of
from .design.formulas import Value
from .design.names import SIDE_PICKED
from .records import Clock, Foe, Hero, Person, names_at
from .values import value_of
from .wording import cost_in_words, effects_in_words, joined

_TAKEN = ("dice", "against", "helpers", "words", "by", "about")
"""The names that a move's form, or the library's `act`, uses for something else."""


class Answers:
    """What has been answered so far. `earlier` holds whom the move before this one picked."""

    def __init__(self, move: Move, actor: str, earlier: Mapping[str, str], ask: Ask) -> None:
        self.attempt = Attempt(move, actor, {}, {}, {})
        self.costs = [*once_each(move.cost)]
        self.paid: list[tuple[Sequence[Change], int, tuple[str, ...]]] = [(move.cost, 1, ("cost",))]
        """Each cost, with how often it is paid and its place in the move."""
        self.dice = ""
        """The dice that an answer has put in place of the move's."""
        self.told: list[str] = []
        """The answers that the story mentions."""
        self._earlier, self._ask, self.sight = earlier, ask, ask.sight.public()
        self.names = names_at(self.sight)

    def ask(self, question: Question) -> None:
        key = key_of(question.name)
        name = f"{key}-answer" if key in _TAKEN else key
        if question.kind in SIDE_PICKED:
            self._person(question, name, key)
        elif question.kind == "clock":
            self._clock(question, name, key)
        else:
            asking = {"field": self._field, "number": self._number, "choice": self._choice}
            self.attempt.values[key] = asking.get(question.kind, self._yes_no)(question, name)

    def _pay(self, cost: Sequence[Change], times: int, *path: str) -> None:
        self.costs += [(change, times) for change in cost]
        self.paid.append((cost, times, ("questions", *path)))

    def _affords(self, question: Question, value: Value, more: Costs = ()) -> bool:
        if not self.costs and not more:
            return True
        values = self.attempt.values | {key_of(question.name): value}
        trial = structs.replace(self.attempt, values=values)
        return can_pay([*self.costs, *more], trial, self.sight)

    def _person(self, question: Question, name: str, key: str) -> None:
        people: list[Person] = [*self.sight.all(Foe if question.kind == "foe" else Hero)]
        people = [one for one in people if not one.benched] or people
        others = [one for one in people if one.id != self.attempt.actor]
        again = [one for one in people if one.id in self._earlier.values()]
        person = self._ask.one_of(
            name,
            question.name,
            named(people),
            default=[*again, *others, *people, None][0],
            priced=True,
            help=question.hint,
        )
        assert person
        self.attempt.picked[key] = person.id
        self.told.append(f"{question.name}: {person.name}")

    def _clock(self, question: Question, name: str, key: str) -> None:
        clocks, wins = self.sight.all(Clock), key_of(self.names.definition.wins)
        if not clocks:
            return
        choices: list[Choice[Clock | None]] = [*named(clocks), Choice(None, "None", value="none")]
        usual = next((one for one in clocks if key_of(one.name) == wins), None)
        if clock := self._ask.one_of(
            name, question.name, choices, default=usual, help=question.hint
        ):
            self.attempt.picked[key] = clock.id

    def _field(self, question: Question, name: str) -> Value:
        key, choices = key_of(question.name), list(self._stats(question))
        if self.costs:
            choices = [one for one in choices if self._can_pick(question, *one.item)] or choices
        if not choices:
            return 0
        best = max(choices, key=lambda one: int(str(one.item[1]).removeprefix("d")))
        place, value = self._ask.one_of(
            name, question.name, choices, default=best.item, priced=True, help=question.hint
        )
        self.attempt.places[key] = place
        self.told.append(f"{place.entry or place.field} {value}")
        return value

    def _can_pick(self, question: Question, place: Place, value: Value) -> bool:
        self.attempt.places[key_of(question.name)] = place
        return self._affords(question, value)

    def _stats(self, question: Question) -> Iterator[Choice[tuple[Place, Value]]]:
        person = self.attempt.person(question.of, self.sight)
        if person is None:
            return
        seen = set()
        for field in self.names.among(person.side, question.among):
            stats: list[tuple[str, Value]]
            if field.kind == "ratings":
                entries = value_of(person, field, self.sight)
                stats = [(one.text, field.fitted(one.rating)) for one in entries]
            else:
                stats = [("", worth(person, field, self.sight))]
            for entry, value in stats:
                if (key := key_of(entry or field.name)) not in seen:
                    seen.add(key)
                    yield _stat_choice(question.of, field.name, entry, value)

    def _number(self, question: Question, name: str) -> int:
        def costs(number: int) -> Costs:
            return [(change, max(number, 0)) for change in question.cost]

        most = question.most
        if self.costs or question.cost:
            above = range(question.least + 1, most + 1)
            able = takewhile(lambda n: n <= 0 or self._affords(question, n, costs(n)), above)
            most = max(able, default=question.least)
        help = joined(question.hint, cost_in_words(question.cost, "Each costs"))
        number = self._ask.integer(
            name,
            question.name,
            question.least,
            most,
            default=question.start,
            priced=True,
            help=help,
        )
        self._pay(question.cost, max(number, 0), question.name, "cost")
        if number:
            self.told.append(f"{question.name} {number}")
        return number

    def _yes_no(self, question: Question, name: str) -> int:
        costs, help = once_each(question.cost), joined(question.hint, cost_in_words(question.cost))
        if not self._affords(question, question.value, costs):
            return 0
        if not self._ask.yes_no(name, question.name, priced=True, help=help):
            return 0
        self._pay(question.cost, 1, question.name, "cost")
        self.told.append(question.name)
        return question.value

    def _choice(self, question: Question, name: str) -> int:
        able = [
            o for o in question.options if self._affords(question, o.value, once_each(o.effects))
        ]
        options = able or [question.options[0]]
        option = self._ask.one_of(
            name,
            question.name,
            [choice_of(one) for one in options],
            default=options[0],
            priced=True,
            help=question.hint,
        )
        self._pay(option.effects, 1, question.name, "options", option.name, "effects")
        self.dice = option.dice or self.dice
        self.told.append(f"{question.name}: {option.name}")
        return option.value


@lru_cache(maxsize=256)
def _stat_choice(of: str, field: str, entry: str, value: Value) -> Choice[tuple[Place, Value]]:
    item, label = (Place(of, field, entry), value), entry or field
    return Choice(item, f"{label} {value}", value=key_of(label), aliases=(label,))


@lru_cache(maxsize=256)
def choice_of(option: Option, answered: tuple[tuple[str, str], ...] = ()) -> Choice[Option]:
    hint = effects_in_words(option.effects, dict(answered))
    return Choice(option, option.name, hint, value=key_of(option.name), aliases=(option.name,))
