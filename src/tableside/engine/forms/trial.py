"""Runs of a form on some of its answers, with stand-ins for the rest."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import UNSET

from tableside.engine.forms import fields
from tableside.engine.forms.ask import Ask, Query
from tableside.engine.forms.fields import Field
from tableside.engine.forms.unseen_ask import UnseenAsk
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.refusal import Refusal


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
        self.query, self.detail = (None, None) if given.lacks_ticks else (ask.query, ask.detail)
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
    given = _GivenAnswers(answers)
    ask = UnseenAsk(sight, seat, answers, given.respond)
    with suppress(Refusal):
        form(ask)
    return None if given.lacks_ticks else ask.query


class _GivenAnswers:
    """Answers a form's questions, and notes which of the given answers did not fit."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self._given = given
        self.kept: dict[str, object] = {}
        self.problems: dict[str, str] = {}
        self.lacks_ticks = False
        """Whether a list that needs a tick has none, so that odds would be those of a stand-in."""

    def respond(self, field: Field) -> object:
        value = field.stand_in()
        given = self._given.get(field.name)
        if not given and isinstance(field, fields.SomeOf) and 0 < field.min < len(field.options):
            self.lacks_ticks |= given is not None or field.fallback() is UNSET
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
