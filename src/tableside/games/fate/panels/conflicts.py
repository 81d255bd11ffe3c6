"""A conflict's card: its map, the turn order, and the ways to win."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from tableside.kit import Item, Listing, Panel, Prose, Sight, Tap
from tableside.kit.maps import (
    MapIcon,
    MapLabel,
    MapPick,
    Progress,
    TokenLook,
    ZoneGraph,
    ZoneLook,
    draw_map,
)
from tableside.kit.panels import Badge, Block, Mood
from tableside.kit.text import listed

from ..arena import Arena
from ..aspect import Aspect, AspectKind, Taggable
from ..concession import Concession
from ..conflict import Conflict, Order, Trigger, order_of
from ..harm import Hit
from ..initiative import takers
from ..invoking import Invoking
from ..ladder import signed
from ..peril import Peril
from ..setup.conflicts import causes
from ..setup.latecomers import onlookers
from ..sheet import Sheet, Side
from ..skills import SKILL_TABLE
from ..travel import Travel
from ..vehicle import rides
from ..victory import Collect, Reach, Victory, victories_in

_SIGNS: dict[AspectKind, MapIcon] = {
    "plain": "",
    "cover": "cover",
    "difficult": "rough",
    "hazard": "danger",
    "failure": "doom",
    "impassable": "wall",
    "superior": "high",
    "unsteady": "tilt",
    "pushing": "push",
}
_SHAPES: dict[Side, Literal[0, 1, 2]] = {"players": 0, "opposition": 1, "neither": 2}
_MOODS: dict[Side | None, Mood] = {"players": "good", "opposition": "bad"}
_WINNERS: dict[Side | None, str] = {"players": "won", "opposition": "lost"}
_PICKS: tuple[tuple[str, str, Literal["zone", "token"], str], ...] = (
    ("attack", "target", "token", "skill"),
    ("maneuver", "target", "token", "skill"),
    ("move-other", "target", "token", "skill"),
    ("hazard", "target", "token", "hazard"),
    ("move", "zone", "zone", "skill"),
    ("maneuver", "target", "zone", "skill"),
    ("block", "zone", "zone", "skill"),
    ("add-opposition", "zone", "zone", ""),
    ("add-zone-aspect", "zone", "zone", ""),
)


def conflict_panels(conflict: Conflict, sight: Sight) -> Iterator[Panel]:
    arena, order = Arena(sight, conflict.id), order_of(sight, conflict.id)
    victories = victories_in(conflict.id, sight)
    turn, turns = _turns(order, arena, sight) if order else ("", [])
    blocks: list[Block] = [Prose("", conflict.ending)] if conflict.ending else []
    if waiting := listed(one.name for one in onlookers(conflict, sight)):
        blocks.append(Prose("", f"Off the map until the GM brings them in: {waiting}.", "dim"))
    blocks += [
        _map(arena, victories, turn, sight),
        Listing("Turn order", tuple(turns), "chips"),
        Listing("Vehicles", tuple(_vehicles(arena))),
        Listing("Ways to win", tuple(_victory_item(one, arena) for one in victories), folded=True),
        Listing("Links", tuple(_links(conflict, sight)), folded=True),
        Listing("Skills", tuple(_skills(arena)), folded=True),
    ]
    yield Panel(
        conflict.name,
        "stage" if order else "guide" if conflict.hidden and conflict.state == "over" else "board",
        tuple(blocks),
        about=conflict.id,
        subtitle=f"{conflict.kind.title()} conflict · {_stage(conflict)}",
        mood=_MOODS.get(conflict.winner, ""),
        secret=conflict.hidden,
        wide=True,
    )


def _stage(conflict: Conflict) -> str:
    if conflict.state == "over":
        return _WINNERS.get(conflict.winner, "over")
    return f"exchange {conflict.exchanges + 1}" if conflict.state == "running" else "not begun"


def _turns(order: Order, arena: Arena, sight: Sight) -> tuple[str, list[Item]]:
    """Returns whose turn it is, and everyone in order, with those who have acted dimmed."""
    arenas = [arena if id == arena.conflict.id else Arena(sight, id) for id in order.conflicts]
    taking = takers(arenas)
    placed = [place.who for place in order.places if place.who in taking]
    # A turn lasts until the hit is taken, or the shifts are spent.
    lingers = any(
        sight.ids_where(kind, "conflict", conflict)
        for kind in (Hit, Concession, Travel, Peril)
        for conflict in order.conflicts
    )
    due = order.acted[-1:] if lingers else [who for who in placed if who not in order.acted]
    turn, items = next(iter(due), ""), []
    for who in placed:
        mood: Mood = "good" if who == turn else "dim" if who in order.acted else ""
        guard = order.guarding.get(who)
        badges = [] if guard is None else [Badge(f"Defence {signed(guard)}")]
        if who == order.spin:
            badges.append(Badge("Spin", "mixed"))
        items.append(Item(taking[who].sheets[who].name, badges=tuple(badges), mood=mood))
    return turn, items


def _map(arena: Arena, victories: list[Victory], turn: str, sight: Sight) -> Block:
    conflict = arena.conflict
    graph = ZoneGraph.seen(sight, conflict.map)
    marks: dict[str, list[MapLabel]] = defaultdict(list)
    for aspect in sight.all(Taggable):
        marks[aspect.on].append(_mark(aspect, aspect.on in graph.zones))
    for goal in victories:
        if isinstance(goal, Collect) and not goal.met:
            for zone in sorted(goal.unsearched(arena)):
                marks[zone].append(MapLabel(f"1 {goal.item} to find", "find"))
    goals = {one.zone: _MOODS.get(one.side, "") for one in victories if isinstance(one, Reach)}
    lit = _lit(arena, sight)
    zones = {
        id: structs.replace(lit.get(id, ZoneLook()), marks=tuple(marks[id]), goal=goals.get(id, ""))
        for id in graph.zones
        if marks[id] or id in goals or id in lit
    }
    sheets = (sheet for who in graph.tokens if (sheet := sight.find(Sheet, who)))
    return draw_map(
        graph,
        "",
        tokens={one.id: _token(one, marks[one.id], arena) for one in sheets if not one.benched},
        zones=zones,
        turn=turn,
        progress=[_progress(one, arena) for one in victories if conflict.state != "over"],
        picks=[MapPick(*pick, about=conflict.id) for pick in _PICKS],
    )


def _mark(aspect: Taggable, on_zone: bool) -> MapLabel:
    if not on_zone or not isinstance(aspect, Aspect):
        return MapLabel(aspect.called, free=aspect.free)
    detail = f"{aspect.detail} (hidden)".strip() if aspect.secret else aspect.detail
    return MapLabel(
        aspect.called, _SIGNS[aspect.kind], detail, aspect.free, aspect.toward, aspect.id
    )


def _token(sheet: Sheet, marks: list[MapLabel], arena: Arena) -> TokenLook:
    count = max(sheet.minions.standing, 1) if sheet.minions else 1
    side = _SHAPES[sheet.side]
    return TokenLook(sheet.name, side, count=count, out=not arena.stands(sheet), marks=tuple(marks))


def _lit(arena: Arena, sight: Sight) -> dict[str, ZoneLook]:
    """Returns the zones that the shifts of a Move can reach."""
    moving = (sight.get(Invoking, id) for id in sight.ids_where(Invoking, "is_move", True))
    travels = [*sight.all(Travel), *filter(None, (step.travel for step in moving))]
    return {
        zone: ZoneLook(lit=True, hint=leg.hint, tap=Tap("go", travel.id, {"zone": zone}, True))
        for travel in travels
        if travel.conflict == arena.conflict.id
        for zone, leg in travel.legs(arena).items()
    }


def _progress(victory: Victory, arena: Arena) -> Progress:
    words, value, of = victory.standing(arena)
    label = words if victory.side == "players" else f"Opposition: {words}"
    return Progress(label, of if victory.met else value, of, _MOODS.get(victory.side, ""))


def _victory_item(victory: Victory, arena: Arena) -> Item:
    badges = [Badge("Hidden", "dim")] if victory.hidden else []
    if victory.met:
        badges.append(Badge("Met"))
    detail = f"The {victory.side} win" if victory.side == "players" else "The opposition wins"
    detail = detail if victory.ends else "Does not end the conflict"
    return Item(victory.standing(arena).words, detail, badges=tuple(badges), about=victory.id)


def _vehicles(arena: Arena) -> Iterator[Item]:
    for vehicle, driver, aboard in rides(arena):
        others = listed(one.name for one in aboard if one.id != driver.id)
        detail = driver.does(f"drive, with {others}" if others else "drive")
        yield Item(vehicle.name, detail, about=vehicle.id)


def _links(conflict: Conflict, sight: Sight) -> Iterator[Item]:
    triggers = [trigger for trigger in sight.all(Trigger) if trigger.conflict == conflict.id]
    known = {cause.item.id: cause for cause in causes(conflict, sight)} if triggers else {}
    for trigger in triggers:
        if cause := known.get(trigger.cause):
            effect = "Begins" if trigger.effect == "start" else "Ends"
            yield Item(f"{effect} on: {cause.label}", cause.section, about=trigger.id)


def _skills(arena: Arena) -> Iterator[Item]:
    conflict = arena.conflict
    for use in SKILL_TABLE[conflict.kind]:
        yield Item(use.title(), ", ".join(conflict.skills(use, arena.ruleset)))
    if conflict.any_skill:
        yield Item("Any other skill", "The GM allows it")
