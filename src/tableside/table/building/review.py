"""Answers each edit of a draft: its mistakes, what can be picked, and a sheet or odds to show."""

from collections.abc import Iterator, Mapping
from functools import cache
from time import thread_time
from typing import Any

from msgspec import Struct, to_builtins

from tableside.engine.forms.odds import Figure, Forecast, ShownOdds, figure, headline, show
from tableside.engine.plugin.builder import KeyPath, Mistake, OddsInput, OddsTrial, Template
from tableside.engine.plugin.game import Game
from tableside.engine.referee import Referee
from tableside.engine.sheet import SheetGroup
from tableside.refusal import Refusal
from tableside.table.building.controls import EditorControl, Shapes, shapes_of
from tableside.table.building.drafts import builder_of, definition_in
from tableside.table.opening import new_referee

MOST_MISTAKES = 100
MOST_PLACES = 2000
"""The limit on the keys of the open item that are given names, templates and summaries."""
SWEEP_SECONDS = 1
"""A sweep is cut short once it has taken this much of the processor's time."""


class ReviewRequest(Struct):
    definition: dict[str, Any]
    opened: tuple[str, int] | None = None
    """The item that is being edited: one of the definition's own lists, and a place in it."""
    given: dict[str, int] = {}
    across: str = ""


class SweepRow(Struct):
    value: int
    headline: Figure
    figures: list[Figure]


class TrialOdds(Struct):
    inputs: list[OddsInput]
    given: dict[str, int]
    odds: ShownOdds
    besides: list[Figure]
    across: str
    sweep: list[SweepRow]


class DraftReview(Struct):
    """The keys of its mappings are paths, with a dot between their steps."""

    mistakes: list[Mistake]
    names: dict[str, list[str]] = {}
    templates: dict[str, list[Template]] = {}
    summaries: dict[str, str] = {}
    sheet: list[SheetGroup] | None = None
    trial: TrialOdds | None = None
    no_preview: str = ""
    """Why the sheet or the odds cannot be shown."""


def review(game: Game, asked: ReviewRequest) -> DraftReview:
    """Reads nothing of any table, so it can run in any thread."""
    builder, (shapes, empty) = builder_of(game), _prepared(game)
    definition = definition_in(builder, asked.definition)
    found = DraftReview(list(builder.check(definition))[:MOST_MISTAKES])
    places = list(_places(shapes, "", definition, (), deep=False))
    opened: KeyPath = ()
    for path, control, items in places:
        if asked.opened and path == asked.opened[:1] and control.shape and control.many:
            if 0 <= asked.opened[1] < len(items):
                opened = asked.opened
                places += _places(shapes, control.shape, items[asked.opened[1]], opened)
            break
    for path, control, value in places[:MOST_PLACES]:
        key = ".".join(map(str, path))
        if control.kind in ("name", "formula"):
            found.names[key] = list(dict.fromkeys(builder.names(definition, path)))
        elif control.shape:
            found.templates[key] = [
                Template(one.label, to_builtins(one.value), one.hint)
                for one in builder.templates(definition, path)
            ]
            for at, item in enumerate(value if control.many else ()):
                found.summaries[f"{key}.{at}"] = builder.summary(item)
    try:
        if (groups := builder.sheet(definition, opened, empty.sight(empty.gm))) is not None:
            found.sheet = [
                SheetGroup(one.title, tuple(part.block for part in one.parts), one.hint)
                for one in groups
            ]
        if trial := builder.trial(definition, opened):
            found.trial = _odds(trial, asked.given, asked.across)
    except Refusal as refusal:
        found.no_preview = str(refusal)
    return found


@cache
def _prepared(game: Game) -> tuple[Shapes, Referee]:
    return shapes_of(builder_of(game)), new_referee(game)[0]


def _places(
    shapes: Shapes, shape: str, item: Struct, path: KeyPath, *, deep: bool = True
) -> Iterator[tuple[KeyPath, EditorControl, Any]]:
    """Yields each key within an item. Unless `deep`, it stays out of the items of its lists."""
    for control in shapes[shape]:
        here, value = (*path, control.key), getattr(item, control.key)
        yield here, control, value
        if control.shape and not control.many and value is not None:
            yield from _places(shapes, control.shape, value, here)
        elif control.shape and control.many and deep:
            for at, inner in enumerate(value):
                yield from _places(shapes, control.shape, inner, (*here, at))


def _odds(trial: OddsTrial, asked: Mapping[str, int], across: str) -> TrialOdds:
    inputs, started = list(trial.inputs), thread_time()
    given = {
        one.name: asked[one.name] if asked.get(one.name) in one.values else one.usual
        for one in inputs
    }
    odds = trial.odds(given)
    swept = next((one for one in inputs if one.name == across), inputs[0] if inputs else None)
    rows = []
    for value in swept.values if swept else ():
        if swept is None or thread_time() - started > SWEEP_SECONDS:
            break
        row = trial.odds(given | {swept.name: value})
        rows.append(SweepRow(value, headline(row), _outcomes(row)))
    besides = [figure(one.label, one.chance, one.mood) for one in odds.risks]
    shown = show(odds, more=False)
    return TrialOdds(inputs, given, shown, besides, swept.name if swept else "", rows)


def _outcomes(odds: Forecast) -> list[Figure]:
    outcomes = next((spread.outcomes for spread in odds.spreads), ())
    return [figure(one.label, one.chance, one.mood) for one in outcomes]
