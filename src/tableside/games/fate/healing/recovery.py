"""What time mends: the end of a scene, downtime, a new session and the end of an adventure."""

from collections.abc import Container, Iterator
from functools import partial

from tableside.kit import (
    GM,
    Ask,
    Choice,
    Effect,
    Offer,
    Play,
    Record,
    Sight,
    on_scene_end,
    on_session_end,
)
from tableside.kit.maps import Zone
from tableside.kit.table import is_as_prepared, last_left
from tableside.kit.text import listed

from ..aspect import Aspect, Boost, Consequence, Taggable
from ..conflict import Conflict, Order, Withdrawal
from ..reference import REFERENCE
from ..rules import FateRules, edition_of, ruleset_of
from ..sheet import Sheet
from ..stress import SEVERITIES, Severity
from ..tags import pay_out
from .waiting import clear, end_period, needs_treatment

_RESTS: list[Choice[Severity]] = [
    Choice("mild", "A scene", "Clears stress and mild consequences", value="scene"),
    Choice("moderate", "Downtime", "Clears moderate consequences too", value="downtime"),
    Choice("severe", "The adventure ends", "Clears all, and refreshes", value="adventure"),
]


def rest_offers(sight: Sight) -> Iterator[Offer]:
    if not sight.exists(Order):
        help = REFERENCE.help("Recovery")
        yield Offer("recover", "Let time pass", GM, form=_ask, help=help, weight="quiet")
    help = REFERENCE.help("Refresh")
    yield Offer("refresh", "Refresh Fate points", GM, _refresh_now, help=help, weight="quiet")


def _ask(ask: Ask) -> Effect:
    worst = ask.one_of("time", "How long", _RESTS, default="moderate")
    if not ask.sight.rules(FateRules).needs_treatment:
        return partial(_rest, worst, True)
    help = "Otherwise, only those that are recovering can clear."
    return partial(_rest, worst, ask.yes_no("untreated", "With no treatment or wait", help=help))


def _rest(worst: Severity, at_once: bool, play: Play) -> None:
    play.announce("Time passes.")
    _recover(play, worst)
    for harm in play.all(Consequence):
        if SEVERITIES.index(harm.severity) > SEVERITIES.index(worst):
            continue
        if at_once or (harm.is_recovering and harm.severity != "severe"):
            clear(harm, play)
        elif harm.is_recovering:
            end_period(harm, "adventure", play)
    if worst == "severe":
        _refresh(play, reset=edition_of(play) == "core")


def _recover(play: Play, worst: Severity, kept: Container[str] = ()) -> None:
    """Heals everyone, except the characters and consequences whose ids are in `kept`."""
    pay_out(play, [sheet.id for sheet in play.all(Sheet)])
    resting = [sheet for sheet in play.all(Sheet) if sheet.id not in kept]
    hurt = [sheet for sheet in resting if sheet.marks]
    for sheet in hurt:
        play.change(sheet, health=(), composure=(), stress={})
    if any(not sheet.hidden for sheet in hurt):
        play.announce("Stress clears.")
    for sheet in resting:
        if sheet.state == "conceded" or (sheet.side == "players" and not sheet.minions):
            play.change(sheet, state="standing")
    for withdrawal in play.all(Withdrawal):
        if withdrawal.who not in kept:
            play.conclude(withdrawal)
    for harm in play.all(Consequence):
        heals = SEVERITIES.index(harm.severity) <= SEVERITIES.index(worst)
        if heals and harm.id not in kept and not needs_treatment(harm, play):
            clear(harm, play)


def _end_scene(play: Play, _: object) -> None:
    """Clears stress, boosts, passing aspects on characters, and the free tags that play made."""
    fighting = _still_fighting(play)
    kept = {*fighting, *_unplayed(play)}
    kept |= {one.id for one in play.all(Taggable) if one.on in fighting}
    _recover(play, "mild", kept)
    for harm in play.all(Consequence):
        if harm.is_recovering and harm.id not in kept:
            end_period(harm, "scene", play)
    for harm in play.public().all(Consequence):
        conflict = play.find(Conflict, harm.conflict)
        stays = play.get(Sheet, harm.on).kept_with == "table"
        if stays and conflict and conflict.state == "running" and harm.id not in conflict.inflicted:
            play.change(conflict, inflicted=(*conflict.inflicted, harm.id))
    for boost in play.all(Boost):
        if boost.id not in kept:
            play.remove(boost)
    states = {conflict.map: conflict.state for conflict in play.all(Conflict)}
    for aspect in play.public().all(Aspect):
        zone = play.find(Zone, aspect.on)
        state = states.get(zone.map) if zone else None
        if aspect.id in kept or state in ("ready", "running"):
            continue
        if aspect.on and not zone and not aspect.permanent:
            _lapse(aspect, play)
        elif aspect.on or (aspect.holder != "anyone" and not play.exists(Order)):
            play.change(aspect, free=0)


def _lapse(aspect: Aspect, play: Play) -> None:
    """Removes a passing aspect from a character.

    One that is also on their sheet only holds a free tag, so they lose nothing with it. An extreme
    consequence keeps that tag until it is used, as any consequence does.
    """
    sheet = play.get(Sheet, aspect.on)
    if aspect.text not in sheet.aspects:
        play.remove(aspect)
    elif aspect.text != sheet.extreme or not aspect.free:
        play.conclude(aspect)


def _still_fighting(play: Play) -> set[str]:
    """Returns those in a conflict that is running, here or in the scene that was left for this one.

    It is our ruling that a cut to another scene and back gives them no rest.
    """
    left = last_left(play)
    records = [*play.all(Order), *(play.held_by(left.id) if left else ())]
    return {place.who for one in records if isinstance(one, Order) for place in one.places}


def _unplayed(play: Play) -> Iterator[str]:
    """Yields the ids of the GM's characters, and of their aspects, that stand as prepared."""
    people = {sheet.id for sheet in play.all(Sheet) if sheet.npc}
    records: list[Record] = [*play.all(Sheet), *play.all(Taggable)]
    for record in records:
        owner = record.on if isinstance(record, Taggable) else record.id
        if owner in people and is_as_prepared(play, record):
            yield record.id


def _refresh_now(play: Play) -> None:
    if not _refresh(play):
        play.announce("Nobody is below their refresh.", style="aside")


def _refresh(play: Play, *, reset: bool = False) -> bool:
    """Tops Fate points up to the refresh. A `reset`, between scenarios, also lowers them."""
    ruleset, topped = ruleset_of(play), []
    for sheet in play.public().all(Sheet):
        short = sheet.refresh_in(ruleset) - sheet.fate_points
        if not sheet.npc and (short > 0 or (short and reset)):
            topped.append(f"{sheet.name} to {play.put(sheet.paid(short)).fate_points}")
    if topped:
        play.announce(f"Fate points refresh: {listed(topped)}.")
    return bool(topped)


def _end_session(play: Play) -> None:
    # In Fate Accelerated a moderate consequence needs only time: it clears with the next session.
    unaided = edition_of(play) == "accelerated"
    for harm in play.all(Consequence):
        by_time = unaided and harm.severity == "moderate" and not needs_treatment(harm, play)
        if by_time or harm.recovery == "treated":
            end_period(harm, "session", play)
    _refresh(play)


WATCHES = (on_scene_end(_end_scene), on_session_end(_end_session))
