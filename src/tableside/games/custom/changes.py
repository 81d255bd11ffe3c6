"""Applies a move's effects and costs, and says whether a cost can be paid."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from tableside.kit import EVERYONE, Audience, Play, Sight
from tableside.kit.text import name_key

from .attempt import Attempt, NotKnown, Place
from .clocks import restore_clock, set_clock
from .design.definition import LISTS, PARTY, Change, Field, key_of
from .design.formulas import Lookup, amount
from .design.names import Names, question_in
from .design.secrecy import HELPING, with_secrets
from .records import Entry, Hero, Person, names_at
from .values import MOST_ENTRIES, audience_of, sees, store, value_of

Costs = Sequence[tuple[Change, int]]
"""Each change, with the number of times that it is paid."""


class Gauge(Struct):
    """A number that an effect can change."""

    key: tuple[str, ...]
    value: int
    least: int
    most: int
    set: Callable[[Play, int], None]


def once_each(changes: Iterable[Change]) -> Costs:
    return [(change, 1) for change in changes]


def apply(costs: Costs, attempt: Attempt, play: Play, look_up: Lookup | None = None) -> None:
    """Makes changes in order. A number stops at its limits."""
    for change, times in costs:
        if not times:
            continue
        if change.do in ("add", "remove"):
            for person, field in _fields(_place(change, attempt), attempt, names_at(play), play):
                _change_list(change, person, field, play)
            continue
        by = amount(change.by, look_up or partial(attempt.look_up, play))
        if by > 0 and change.sign >= 0 and not question_in(attempt.move, change.what):
            restore_clock(change.what, play)
        for gauge in list(_gauges(change, attempt, play)):
            new = gauge.value + change.sign * max(by, 0) * times if change.sign else by
            if (new := min(max(new, gauge.least), gauge.most)) != gauge.value:
                gauge.set(play, new)


def in_full(known: Sequence[Change], attempt: Attempt, play: Play, *path: str) -> Costs:
    """Adds its secret effects to a list of the attempt's, which has the players' copy of a move."""
    whole = names_at(play).definition.help if attempt.move is HELPING else attempt.whole_move(play)
    return once_each(with_secrets(known, whole, *path))


def can_pay(costs: Costs, attempt: Attempt, sight: Sight, look_up: Lookup | None = None) -> bool:
    """Whether every number has room. Only public ones count, so that an offer tells no secret."""
    if not costs:
        return True
    public = sight.public()
    owed: dict[tuple[str, ...], int] = {}
    for change, times in costs:
        if change.do == "remove" and times:
            for person, field in _fields(
                _place(change, attempt), attempt, names_at(public), public
            ):
                if field.kind in LISTS and not has_entry(person, field, change.text, public):
                    return False
        elif sign := change.sign:
            try:
                by = max(amount(change.by, look_up or partial(attempt.look_up, public)), 0)
            except NotKnown:
                continue
            for gauge in _gauges(change, attempt, public):
                total = owed[gauge.key] = owed.get(gauge.key, 0) + sign * by * times
                if not gauge.least <= gauge.value + total <= gauge.most:
                    return False
    return True


def is_at_its_limit(change: Change, attempt: Attempt, sight: Sight) -> bool:
    """Whether every number or list that a change names is already as far as it would take it."""
    if change.do in ("add", "remove"):
        fields = _fields(_place(change, attempt), attempt, names_at(sight), sight)
        are_idle = [
            has_entry(person, field, change.text, sight) == (change.do == "add")
            for person, field in fields
            if field.kind in LISTS
        ]
    else:
        gauges = _gauges(change, attempt, sight) if change.sign else ()
        are_idle = [one.value == (one.most if change.sign > 0 else one.least) for one in gauges]
    return bool(are_idle) and all(are_idle)


def has_entry(person: Person, field: Field, text: str, sight: Sight) -> bool:
    return any(name_key(one.text) == name_key(text) for one in value_of(person, field, sight))


def set_number(person: Person, field: Field, old: int, play: Play, new: int) -> None:
    """Stores a number or a die, and tells those who may see it."""
    store(person, field, play, new)
    die = "d" if field.kind == "die" else ""
    _tell(person, field, f"{field.name} {die}{old} → {die}{new}.", play)
    if new == field.most > old and not die and (field.full or field.kind == "track"):
        play.whisper(
            audience_of(person, field.secret),
            f"{person.name}’s {field.name} is full.",
            quote=field.full,
            style="result",
            about=person.id,
            moment=field.name if field.full else "",
        )


def _fields(
    place: Place, attempt: Attempt, names: Names, sight: Sight
) -> Iterator[tuple[Person, Field]]:
    people: Sequence[Person | None] = (
        sight.public().party(Hero)
        if key_of(place.on) == PARTY
        else [attempt.person(place.on, sight)]
    )
    for person in filter(None, people):
        field = names.field(person.side, place.field)
        if field and sees(sight, person, field):
            yield person, field


def _place(change: Change, attempt: Attempt) -> Place:
    picked = None if change.on else attempt.places.get(key_of(change.what))
    return picked or Place(change.on, change.what)


def _gauges(change: Change, attempt: Attempt, sight: Sight) -> Iterator[Gauge]:
    place, names = _place(change, attempt), names_at(sight)
    is_picked = key_of(change.what) in attempt.places
    if not is_picked and (clock := attempt.clock(change.what, names, sight)):
        yield Gauge((clock.id,), clock.shown, 0, clock.size, partial(set_clock, clock))
        return
    for person, field in _fields(place, attempt, names, sight):
        key, value = (person.id, field.name, place.entry), value_of(person, field, sight)
        if field.kind == "ratings":
            for entry in [one for one in value if one.text == place.entry][:1]:
                rate = partial(_rate, person, field, entry)
                yield Gauge(key, field.fitted(entry.rating), field.least, field.most, rate)
        elif field.kind == "die" and change.sign:
            sizes = sorted(field.sizes)
            step = partial(_step_die, person, field, value)
            yield Gauge(key, sizes.index(value), 0, len(sizes) - 1, step)
        elif field.kind == "die":
            resize = partial(_resize_die, person, field, value)
            yield Gauge(key, value, min(field.sizes), max(field.sizes), resize)
        elif isinstance(value, int):
            yield Gauge(
                key, value, field.least, field.most, partial(set_number, person, field, value)
            )


def _step_die(person: Person, field: Field, old: int, play: Play, step: int) -> None:
    set_number(person, field, old, play, sorted(field.sizes)[step])


def _resize_die(person: Person, field: Field, old: int, play: Play, size: int) -> None:
    set_number(person, field, old, play, field.fitted(size))


def _rate(person: Person, field: Field, entry: Entry, play: Play, rating: int) -> None:
    entries = list(value_of(person, field, play))
    entries[entries.index(entry)] = Entry(entry.text, rating)
    store(person, field, play, tuple(entries))
    _tell(person, field, f"{entry.text} {field.fitted(entry.rating)} → {rating}.", play)


def _change_list(change: Change, person: Person, field: Field, play: Play) -> None:
    if field.kind not in LISTS:
        return
    entries, is_there = value_of(person, field, play), has_entry(person, field, change.text, play)
    if change.do == "add" and not is_there and len(entries) < MOST_ENTRIES:
        store(person, field, play, (*entries, Entry(change.text, field.fitted(None))))
        _tell(person, field, f"{change.text} is added to {field.name}.", play)
    elif change.do == "remove" and is_there:
        kept = tuple(one for one in entries if name_key(one.text) != name_key(change.text))
        store(person, field, play, kept)
        _tell(person, field, f"{change.text} is removed from {field.name}.", play)


def _tell(person: Person, field: Field, what: str, play: Play) -> None:
    audience: Audience = audience_of(person, field.secret)
    about = person.id if audience == EVERYONE else ""
    play.whisper(audience, f"{person.name}: {what}", style="aside", about=about)
