"""A form with some of its answers: the fields that remain, and the odds of each option."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from msgspec import Struct

from tableside.engine.forms import fields
from tableside.engine.forms.ask import Ask, Query
from tableside.engine.forms.fields import Field, Preview
from tableside.engine.forms.odds import ShownOdds
from tableside.engine.forms.odds_cache import is_known, known_odds
from tableside.engine.forms.trial import Trial, odds_query
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight

_MOST_PRICED_OPTIONS = 200
_MOST_PRICED_NUMBERS = 40
_SHORT = fields.SHORT_TEXT


def alternatives(field: Field, value: Any) -> Iterator[object]:
    """Each answer that one tap would give, in the order shown; None where it would be unfit."""
    match field:
        case fields.OneOf() if len(field.options) <= _MOST_PRICED_OPTIONS:
            yield from (option.value for option in field.options)
        case fields.SomeOf() if len(field.options) <= _MOST_PRICED_OPTIONS:
            for option in field.options:
                switched = list({*value} ^ {option.value})
                yield switched if field.min <= len(switched) <= field.max else None
        case fields.Integer() if field.max - field.min < _MOST_PRICED_NUMBERS:
            yield from range(field.min, field.max + 1)
        case fields.YesNo():
            yield from (False, True)


def _folded_options(field: Field, value: Any) -> Container[int]:
    """The places of the options that a screen folds away. It would not fold away just one."""
    if not isinstance(field, fields.OneOf | fields.SomeOf):
        return ()
    picked = [value, field.default] if isinstance(field, fields.OneOf) else value
    kept = {*picked, *(field.default if isinstance(field.default, list) else ())}
    places = {n for n, one in enumerate(field.options) if one.tucked and one.value not in kept}
    return places if len(places) > 1 else ()


def _shortened(answers: Mapping[str, object], trial: Trial) -> dict[str, object]:
    """The answers to price options with. The form runs again for each, so they are kept short.

    A long answer gives way to what the first run made of it, and a long text to its beginning.
    """
    short = {}
    for name, answer in answers.items():
        parts = answer if isinstance(answer, list | tuple) else [answer]
        typed = [str(part) for part in parts[:_SHORT] if fields.is_typed(part)]
        if len(parts) <= _SHORT and sum(map(len, typed)) <= _SHORT:
            short[name] = answer
        elif name in trial.values:
            value = trial.values[name]
            short[name] = value[:_SHORT] if isinstance(value, str) else value
    return short


class OddsWanted(Struct, frozen=True, kw_only=True):
    """Which odds a preview is to have."""

    detail: bool = False
    """Whether to give the costlier odds of the answers, where the form states any."""
    prices: bool = True
    """Whether to give the odds beside each option too."""
    folded: bool = False
    """Whether all that is tucked is out of sight, and so needs no odds."""


ALL_ODDS = OddsWanted()


class Draft:
    """Reads the table only while it is made, so `preview` may run in another thread."""

    def __init__(
        self,
        form: Callable[[Ask], object] | None,
        sight: Sight,
        seat: Seat,
        answers: Mapping[str, object],
        odds: OddsWanted | None = ALL_ODDS,
    ) -> None:
        trial = self.trial = Trial(form, sight, seat, answers)
        detail = odds is not None and odds.detail
        self._query = ((detail and trial.detail) or trial.query) if odds else None
        self._more = trial.detail is not None and not detail
        self._prices: list[tuple[Field, list[Query | None]]] = []
        if not (form and odds and odds.prices):
            return
        priced = [field for field in trial.priced if not (odds.folded and field.tucked)]
        answers = _shortened(answers, trial) if priced else {}
        for field in priced:
            value = trial.values[field.name]
            hidden = _folded_options(field, value) if odds.folded else ()
            queries: list[Query | None] = []
            for place, other in enumerate(alternatives(field, value)):
                if other is None or place in hidden:
                    queries.append(None)
                elif other == value:
                    queries.append(trial.query)
                else:
                    queries.append(odds_query(form, sight, seat, {**answers, field.name: other}))
            self._prices.append((field, queries))

    @property
    def ready(self) -> bool:
        """Whether all of its odds are known already, so that `preview` will be quick."""
        options = (query for _, queries in self._prices for query in queries if query)
        return (not self._query or is_known(self._query, charted=True)) and all(
            map(is_known, options)
        )

    def preview(self) -> Preview:
        trial, shown = self.trial, None
        if self._query and (odds := known_odds(self._query, charted=True)):
            shown = ShownOdds(odds.headline, odds.charts or (), odds.covers, self._more)
        for field, queries in self._prices:
            _price(field, queries)
        return Preview(
            trial.fields, shown, trial.kept, trial.problems, trial.remarks, trial.confirm
        )


def _price(field: Field, queries: list[Query | None]) -> None:
    known = [known_odds(query) if query else None for query in queries]
    figures = [odds.headline if odds else None for odds in known]
    if not any(figures):
        return
    match field:
        case fields.OneOf() | fields.SomeOf():
            for option, odds, figure in zip(field.options, known, figures, strict=True):
                option.odds = figure
                if odds and odds.risks:
                    option.hint = " · ".join(filter(None, [option.hint, *odds.risks]))
        case fields.Integer():
            field.odds = figures
        case fields.YesNo():
            field.odds = (figures[0], figures[1])
