"""Runs of a form on some of its answers, with stand-ins for the rest."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import UNSET, UnsetType

from tableside.engine.forms import fields
from tableside.engine.forms.ask import Ask, Query
from tableside.engine.forms.choices import Choices, listed
from tableside.engine.forms.fields import Field
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.refusal import Refusal

V = TypeVar("V")


class Trial:
    """One run of a form, in which a stand-in takes the place of any missing or unfit answer."""

    def __init__(
        self,
        form: Callable[[Ask], object] | None,
        sight: Sight,
        seat: Seat,
        answers: Mapping[str, object],
    ) -> None:
        given = _GivenAnswers(answers)
        ask = Ask(sight, seat, given.respond)
        self.kept, self.values, self.problems = given.kept, ask.answers, given.problems
        self.effect: Any = None
        """What the form returned, with the first face of each die standing in for a roll."""
        try:
            if form:
                self.effect = form(ask)
        except Refusal as refusal:
            self.problems[""] = str(refusal)
        self.fields, self.priced = ask.fields, ask.priced
        self.query, self.detail = ask.query, ask.detail
        self.remarks, self.confirm = ask.remarks, ask.confirm

    @property
    def complete(self) -> bool:
        """Whether the answers could be sent as they are."""
        return not self.problems and all(
            field.name in self.kept or field.fallback() is not UNSET for field in self.fields
        )


def odds_query(
    form: Callable[[Ask], object], sight: Sight, seat: Seat, answers: Mapping[str, object]
) -> Query | None:
    """Gives the `query` that a `Trial` would, for less work."""
    ask = _UnseenAsk(sight, seat, answers)
    with suppress(Refusal):
        form(ask)
    return ask.query


class _GivenAnswers:
    """Answers a form's questions, and notes which of the given answers did not fit."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self._given = given
        self.kept: dict[str, object] = {}
        self.problems: dict[str, str] = {}

    def respond(self, field: Field) -> object:
        value = field.stand_in()
        given = self._given.get(field.name)
        if given is None:
            return value
        if isinstance(field, fields.SomeOf) and isinstance(given, list | tuple):
            values = fields.meant(field.options, given)
            picked = set(values)
            offered = [option.value for option in field.options if option.value in picked]
            # A pick that has gone is kept and refused: a whisper without its reader is public.
            gone = [one for one, meant in zip(given, values, strict=True) if meant is None]
            given = offered + gone
            if field.min <= len(offered) <= field.max:
                value = offered
        try:
            value = field.check(given)
            self.kept[field.name] = value if isinstance(field, fields.OneOf) else given
        except fields.EditConflict as crossed:
            self.problems[field.name] = str(crossed)
            self.kept[field.name] = crossed.insisting
        except Refusal as refusal:
            self.problems[field.name] = str(refusal)
            if all(map(fields.is_typed, given if isinstance(given, list) else [given])):
                self.kept[field.name] = given
        return value


class _UnseenAsk(Ask):
    """Asks a form that nobody will see, so a choice whose answer is plain needs no field."""

    def __init__(self, sight: Sight, seat: Seat, given: Mapping[str, object]) -> None:
        super().__init__(sight, seat, _GivenAnswers(given).respond)
        self._given = given

    def one_of(
        self,
        name: str,
        label: str,
        choices: Choices[V],
        *,
        default: V | UnsetType = UNSET,
        **_: Any,
    ) -> V:
        among, given = listed(choices), self._given.get(name)
        for choice in among:
            if (default in (choice.item, UNSET)) if given is None else choice.answer == given:
                return choice.item
        return super().one_of(name, label, among, default=default)

    def some_of(
        self,
        name: str,
        label: str,
        choices: Choices[V],
        *,
        least: int = 0,
        most: int | None = None,
        default: Sequence[V] = (),
        **_: Any,
    ) -> tuple[V, ...]:
        among, given = listed(choices), self._given.get(name)
        if isinstance(given, list):
            picked = [choice.item for choice in among if choice.answer in given]
            is_plain = len(picked) == len(given)
        else:
            picked = [choice.item for choice in among if choice.item in default] if default else []
            is_plain = given is None
        if is_plain and least <= len(picked) and (most is None or len(picked) <= most):
            return tuple(picked)
        return super().some_of(name, label, among, least=least, most=most, default=default)
