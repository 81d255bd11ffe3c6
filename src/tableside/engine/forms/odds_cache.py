"""Keeps the odds that have been worked out, for all tables, in the form that screens need.

Most queries only ever stand beside an option, so the charts of a query are made and kept only once
someone is shown them. No `Forecast` is kept, since its fractions take most of the memory.
"""

from msgspec import Struct

from tableside.engine.forms.ask import Query
from tableside.engine.forms.odds import Chart, Figure, charts, headline, risks_in_words
from tableside.refusal import Refusal

_GENERATION = 4_000
"""A query is forgotten when between this many and twice this many others have been used since."""


class KnownOdds(Struct, frozen=True, gc=False):
    headline: Figure
    risks: tuple[str, ...]
    merit: float
    """The chance that things go well for whoever chooses."""
    charts: tuple[Chart, ...] | None = None
    covers: str = ""


_recent: dict[Query, KnownOdds | None] = {}
_older: dict[Query, KnownOdds | None] = {}


def is_known(query: Query, *, charted: bool = False) -> bool:
    """Says whether `known_odds` would have nothing to work out."""
    try:
        return _will_do(_recall(query), charted)
    except KeyError:
        return False


def known_odds(query: Query, *, charted: bool = False) -> KnownOdds | None:
    """Returns the odds of a query, or None if they are too much work: play goes on without them."""
    try:
        if _will_do(known := _recall(query), charted):
            return known
    except KeyError:
        pass
    return _keep(query, _work_out(query, charted))


def _will_do(known: KnownOdds | None, charted: bool) -> bool:
    return not charted or known is None or known.charts is not None


def _recall(query: Query) -> KnownOdds | None:
    try:
        return _recent[query]
    except KeyError:
        return _keep(query, _older.pop(query))


def _keep(query: Query, known: KnownOdds | None) -> KnownOdds | None:
    global _recent, _older
    if len(_recent) >= _GENERATION:
        _recent, _older = {}, _recent
    _recent[query] = known
    return known


def _work_out(query: Query, charted: bool) -> KnownOdds | None:
    function, args = query
    try:
        odds = function(*args)
        shown = (charts(odds), odds.covers) if charted else (None, "")
    except Refusal:
        return None
    merit = 1 - float(odds.chance) if odds.risk else float(odds.chance)
    return KnownOdds(headline(odds), risks_in_words(odds), merit, *shown)
