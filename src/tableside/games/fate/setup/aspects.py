"""The GM places aspects: on the scene, on a character, or of any kind on a zone."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Record, Sight, named
from tableside.kit.maps import Attached, Zone, ZoneGraph, attach

from ..aspect import (
    KIND_NAMES,
    LEAST_DIFFICULT,
    TAGGED_KINDS,
    Aspect,
    AspectKind,
    Consequence,
    Taggable,
)
from ..consequences import free_slots
from ..reference import REFERENCE
from ..rules import edition_of, ruleset_of
from ..sheet import MOST, SIDE_NAMES, Sheet, Side, opposite

RIVALS: dict[Side, str] = {side: SIDE_NAMES[side] for side in ("players", "opposition")}

_RATINGS: dict[AspectKind, tuple[str, int]] = {
    "difficult": ("Border", LEAST_DIFFICULT),
    "hazard": ("It attacks at", 0),
    "pushing": ("Zones in each exchange", 1),
}


def aspect_offers(sight: Sight) -> Iterator[Offer]:
    yield Offer("add-aspect", "Add an aspect", GM, form=_ask_aspect)
    if _movable(sight):
        help = "To another zone or character, or to turn a Pushing arrow."
        yield Offer("move-aspect", "Move an aspect", GM, form=_ask_move, help=help)


def _movable(sight: Sight) -> list[Taggable]:
    return [one for one in sight.all(Taggable) if one.on]


def _ask_move(ask: Ask) -> Effect:
    """Asks which aspect moves where. Each aspect's own editor would have to list every zone."""
    sight = ask.sight
    aspect = ask.one_of("aspect", "Aspect", named(_movable(sight)))
    on = sight.get(Record, aspect.on)
    alike: Sequence[Record] = _zones_with(on, sight) if isinstance(on, Zone) else sight.all(Sheet)
    # A move shows the players nothing that they did not see before.
    places = named(one for one in alike if _equally_secret(one, on))
    on = ask.one_of("on", "On", places, default=on)
    moved = structs.replace(aspect, on=on.id)
    if isinstance(aspect, Aspect) and aspect.kind == "pushing" and isinstance(on, Zone):
        old = sight.find(Zone, aspect.toward) or on
        ways = named(one for one in _zones_with(on, sight) if _equally_secret(one, old))
        moved = structs.replace(moved, toward=ask.one_of("toward", "Toward", ways, default=old).id)
    return partial(_move, moved, on)


def _equally_secret(one: Record, other: Record) -> bool:
    if isinstance(one, Zone) and isinstance(other, Zone):
        return one.secret == other.secret
    return one.hidden == other.hidden


def _zones_with(zone: Zone, sight: Sight) -> list[Zone]:
    return [one for one in sight.all(Zone) if one.map == zone.map]


def _move(aspect: Taggable, on: Record, play: Play) -> None:
    sentence = f"{play.who} moved an aspect to {on.called}."
    play.whisper(attach(play, aspect).audience, sentence, quote=aspect.text, style="aside")


def unveil_offers(record: Attached, sight: Sight) -> Iterator[Offer]:
    if record.secret:
        unveil = partial(_unveil, record)
        yield Offer("reveal", f"Reveal {record.called}", GM, unveil, about=record.id)


def _unveil(record: Attached, play: Play) -> None:
    record = attach(play, structs.replace(record, secret=False))
    if isinstance(record, Taggable):
        owner = play.get(Record, record.on).called if record.on else "the scene"
        play.whisper(record.audience, f"Revealed: an aspect of {owner}.", quote=record.text)
    else:
        play.whisper(record.audience, f"Revealed: {record.called}.")


def _ask_aspect(ask: Ask) -> Effect:
    text = ask.text("text", "Aspect", required=True, example="Thick with smoke")
    sheets = [Choice(one.item.id, one.label) for one in named(ask.sight.all(Sheet))]
    on = ask.one_of("on", "On", [Choice("", "The scene", value="scene"), *sheets], default="")
    permanent = ask.yes_no("permanent", "It outlasts the scene", tucked=True)
    # In Fate Core a free invoke has to be earned, unless the GM chooses to give one.
    usual = 1 if edition_of(ask.sight) == "sotc" else 0
    return _ask_rest(Aspect(text=text, on=on, permanent=permanent), ask, usual)


def ask_zone_aspect(graph: ZoneGraph, ask: Ask) -> Effect:
    zone = ask.one_of("zone", "Zone", named(graph.zones.values()))
    beside = [graph.zones[id] for id in graph.neighbours(zone.id)]
    kinds = [
        Choice(kind, name, _kind_help(kind))
        for kind, name in KIND_NAMES.items()
        if beside or kind != "pushing"
    ]
    kind: AspectKind = ask.one_of("kind", "Kind", kinds, default="plain")
    usual = KIND_NAMES[kind]
    text = ask.text("text", "In words", example=usual, required=kind == "plain") or usual
    aspect = Aspect(text=text, on=zone.id, kind=kind)
    if kind in _RATINGS:
        label, least = _RATINGS[kind]
        rating = ask.integer("rating", label, least, MOST, default=aspect.rating)
        aspect = structs.replace(aspect, rating=rating)
    if kind == "pushing":
        toward: Zone = ask.one_of("toward", "Toward", named(beside))
        aspect = structs.replace(aspect, toward=toward.id)
    if kind == "failure":
        against = ask.one_of("against", "Who loses by entering", RIVALS, default=aspect.against)
        aspect = structs.replace(aspect, against=against)
    return _ask_rest(aspect, ask)


def _ask_rest(aspect: Aspect, ask: Ask, usual_tags: int = 1) -> Effect:
    tagged = aspect.kind in TAGGED_KINDS
    free = (
        ask.integer("free", "Free tags", 0, MOST, default=usual_tags, tucked=True) if tagged else 0
    )
    help = "It does nothing until you reveal it."
    secret = ask.yes_no("hidden", "Hidden from the players", help=help, tucked=True)
    return partial(_place, structs.replace(aspect, free=free, secret=secret))


def _place(aspect: Aspect, play: Play) -> None:
    aspect = attach(play, aspect)
    on = play.get(Record, aspect.on).called if aspect.on else "the scene"
    kind = f" ({aspect.detail})" if aspect.detail else ""
    play.whisper(aspect.audience, f"A new aspect on {on}{kind}.", quote=aspect.text)


def consequence_offers(sheet: Sheet, sight: Sight) -> Iterator[Offer]:
    tracks = sheet.tracks(ruleset_of(sight))
    if not sheet.minions and any(free_slots(sheet, track.key, sight) for track in tracks):
        form, help = partial(_ask_consequence, sheet), "For harm that no conflict dealt."
        yield Offer(
            "add-consequence", "Add a consequence", GM, form=form, about=sheet.id, help=help
        )


def _ask_consequence(sheet: Sheet, ask: Ask) -> Effect:
    text = ask.text("text", "The consequence", required=True, example="A wrenched knee")
    names = {track.key: track.name for track in sheet.tracks(ruleset_of(ask.sight))}
    slots = {track: free_slots(sheet, track, ask.sight) for track in names}
    tracks = {track: names[track] for track, free in slots.items() if free}
    track = ask.one_of("track", "Harm to", tracks, default=next(iter(tracks)), tucked=True)
    severities = {severity: severity.title() for severity in slots[track]}
    severity = ask.one_of("severity", "Severity", severities, default=slots[track][0])
    consequence = Consequence(
        text=text, on=sheet.id, severity=severity, track=track, free=1, holder=opposite(sheet.side)
    )
    return partial(_suffer, sheet, consequence)


def _suffer(sheet: Sheet, consequence: Consequence, play: Play) -> None:
    sentence = f"{sheet.name} takes a {consequence.severity} consequence."
    play.whisper(attach(play, consequence).audience, sentence, quote=consequence.text)


def set_aspect(play: Play, text: str) -> None:
    attach(play, Aspect(text=text, on=""))


def _kind_help(kind: AspectKind) -> str:
    if kind == "plain":
        return "Anyone near can invoke it."
    return REFERENCE.help("Failure zone" if kind == "failure" else KIND_NAMES[kind])
