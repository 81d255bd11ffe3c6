"""A game's gauges over time, as one reader could see them, and who has had the spotlight."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Raw, Struct, json

from tableside.engine.plugin.game import Game, Gauge
from tableside.engine.record import ANYONE, Character, Record
from tableside.engine.upgrade import revive
from tableside.log.rows import PLACES_PER_ENTRY
from tableside.table.journal.chapters import Journal

MOST_MOMENTS = 160
MOST_CHARTS = 12
"""Of one gauge; and the most series in a chart."""

Moment = dict[str, Record | None]
"""The records that have changed since the moment before. None is gone, or out of sight."""


class Series(Struct):
    name: str
    values: list[int | None]


class GaugeChart(Struct):
    title: str
    subject: str
    series: list[Series]


class SpotlightShare(Struct):
    name: str
    lines: int


class Charts(Struct):
    moments: list[str]
    """For each value of a series, the session and scene in which it stood."""
    charts: list[GaugeChart]
    spotlight: list[SpotlightShare]


def charts_of(journal: Journal, game: Game, places: range, party: Sequence[Character]) -> Charts:
    """Charts a part of the story. What never changed in it is left out."""
    stops = _stops(journal, places)
    moments = _moments(journal, game, places, stops) if game.gauges else []
    return Charts(
        _labels(journal, [places.start, *stops]),
        [chart for gauge in game.gauges for chart in _charts(gauge, moments)],
        _spotlight(journal, places, party),
    )


def _stops(journal: Journal, places: range) -> list[int]:
    """Picks the places in the log at which a chart has a point.

    Time is told by the public story, so that its pace shows nothing of secret actions.
    """
    told = journal.log_search.places(ANYONE, places)
    kept = [place for place, id in told if id not in journal.struck]
    stops = list({place // PLACES_PER_ENTRY: place for place in kept}.values())
    return [*stops[:: len(stops) // MOST_MOMENTS + 1], places.stop - 1]


def _labels(journal: Journal, places: list[int]) -> list[str]:
    starts, labels = [], []
    for session in journal.sessions:
        for heading, within in session.chapters:
            scene = f" · {heading.lead}" if heading.style == "scene" else ""
            starts.append(within.start)
            labels.append(session.heading.lead + scene)
    return [labels[bisect_right(starts, place) - 1] for place in places]


def _moments(journal: Journal, game: Game, places: range, stops: list[int]) -> list[Moment]:
    kinds = tuple(gauge.kind for gauge in game.gauges)

    def seen(raws: Mapping[str, Raw]) -> Moment:
        moment: Moment = dict.fromkeys(raws)
        for id, raw in raws.items():
            record = revive(stored, game) if (stored := json.decode(raw)) else None
            if not isinstance(record, kinds) or record.stored_with:
                continue
            if not set(record.audience).isdisjoint(journal.marks):
                moment[id] = record
        return moment

    first: dict[str, Raw] = {}
    moments = []
    start = places.start // PLACES_PER_ENTRY
    # The entry that opens the next session belongs to that one.
    end = places.stop // PLACES_PER_ENTRY
    for stop in (min(place // PLACES_PER_ENTRY + 1, end) for place in stops):
        latest: dict[str, Raw] = {}
        for entry in journal.log_search.changes(range(start, stop)):
            for id, before, after in entry.writes:
                latest[id] = after
                if id not in first:
                    first[id] = before.copy()
        moments.append(seen(latest))
        start = stop
    return [seen(first), *moments]


class _Subject(Struct):
    """What a gauge is read from. A record that replaces a namesake carries on its line."""

    name: str
    readings: list[Mapping[str, int]]


def _subjects(gauge: Gauge, moments: list[Moment]) -> list[_Subject]:
    subjects: list[_Subject] = []
    living: dict[str, _Subject] = {}
    ended: dict[str, deque[_Subject]] = defaultdict(deque)
    for number, moment in enumerate(moments):
        for subject in subjects:
            subject.readings.append(subject.readings[-1])
        for id in sorted(living.keys() & moment.keys()):
            if not isinstance(moment[id], gauge.kind):
                gone = living.pop(id)
                gone.readings[-1] = {}
                ended[gone.name].append(gone)
        for id, record in sorted(moment.items()):
            if not isinstance(record, gauge.kind):
                continue
            reading = gauge.read(record)
            if id not in living and reading:
                if namesakes := ended.get(record.called):
                    living[id] = namesakes.popleft()
                else:
                    living[id] = _Subject("", [{}] * (number + 1))
                    subjects.append(living[id])
            if holder := living.get(id):
                holder.name, holder.readings[-1] = record.called, reading
    return subjects


def _charts(gauge: Gauge, moments: list[Moment]) -> Iterator[GaugeChart]:
    subjects = _subjects(gauge, moments)[-MOST_CHARTS:]
    drawn = [(subject.name, _series(subject)) for subject in subjects]
    if len(drawn) > 1 and all(len(series) == 1 for _, series in drawn):
        yield GaugeChart(
            gauge.title, "", [Series(name, series[0].values) for name, series in drawn]
        )
        return
    for name, series in drawn:
        yield GaugeChart(gauge.title, "" if name == gauge.title else name, series)


def _series(subject: _Subject) -> list[Series]:
    keys = list(dict.fromkeys(key for reading in subject.readings for key in reading))
    # A reading that goes by its record's name is still one line after a renaming.
    if all(len(reading) <= 1 for reading in subject.readings):
        return [Series(keys[-1], [next(iter(one.values()), None) for one in subject.readings])]
    return [Series(key, [one.get(key) for one in subject.readings]) for key in keys[:MOST_CHARTS]]


def _spotlight(journal: Journal, places: range, party: Sequence[Character]) -> list[SpotlightShare]:
    lines = journal.lines(places, holding=['"about":'])
    counts = Counter(line.about for line in lines if line.style != "aside")
    shares = [
        SpotlightShare(one.name, counts[one.id])
        for one in party
        if counts[one.id] or not (one.benched or one.npc)
    ]
    return sorted(shares, key=lambda share: -share.lines)
