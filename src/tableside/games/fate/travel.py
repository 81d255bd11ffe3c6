"""Spending shifts on the map, and being carried across it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, Self

from tableside.kit import (
    Ask,
    Choice,
    Effect,
    Id,
    Offer,
    Play,
    Route,
    Sight,
    Zone,
    counted,
    listed,
    move_token,
    named,
)

from .arena import Arena
from .aspect import Aspect
from .conflict import FateStep
from .sheet import Sheet

_HELP = "Each zone costs 1 shift, plus the border of the zone left and of the zone entered."


def is_free(route: Route) -> bool:
    """One zone with no border can always be reached."""
    return route.cost == 1


class Leg(NamedTuple):
    """Going as far as `stop`; and if that is short of the zone chosen, wearing down the border."""

    stop: str
    hint: str
    wear: int = 0


class Travel(FateStep, frozen=True, kw_only=True, tag="fate.travel/1"):
    """`by` has shifts to move `who` with, who may be themselves."""

    by: Id
    who: Id
    shifts: int
    toward: Id = ""

    def cast(self) -> tuple[str, ...]:
        return self.by, self.who

    def legs(self, arena: Arena) -> dict[str, Leg]:
        """What choosing each zone would do."""
        sheet, own = arena.sheets[self.who], self.by == self.who
        start, routes = arena.zone_of(sheet).id, arena.routes(sheet)
        legs = {}
        for zone, route in routes.items():
            before = (start, *route.path)[-2]
            left = self.shifts - (routes[before].cost if before != start else 0)
            if route.cost <= self.shifts or (own and is_free(route)):
                legs[zone] = Leg(zone, counted(route.cost, "shift") if self.shifts else "Free")
            elif own and left > 0 and arena.rules.borders == "wear":
                legs[zone] = Leg(before, f"Wear off {left}", left)
        return legs

    def open(self, play: Play) -> Self | None:
        """Waits for a choice only where there is one."""
        arena = Arena(play, self.conflict)
        legs = self.legs(arena)
        if not legs:
            shifts = counted(self.shifts, "shift")
            play.announce(arena.sheets[self.who].does(f"get nowhere, with {shifts}."))
            return None
        if [*legs] == [self.toward]:
            self._go(self.toward, play)
            return None
        return self

    def heading(self, sight: Sight) -> str:
        return f"{counted(self.shifts, 'shift')} to move {sight.get(Sheet, self.who).name}"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        arena = Arena(sight, self.conflict)
        if legs := self.legs(arena):
            form = partial(self._ask, arena, legs)
            yield Offer("go", "Move", self.by, form=form, about=self.id, help=_HELP, ruling=True)
        yield Offer("stay", "Stay put", self.by, self.skip, weight="option" if legs else None)

    def skip(self, play: Play) -> None:
        play.announce(play.get(Sheet, self.who).does("stay put."))

    def _ask(self, arena: Arena, legs: dict[str, Leg], ask: Ask) -> Effect:
        sheet, zones = arena.sheets[self.who], arena.ground.zones
        route = arena.routes(sheet).get(self.toward)
        along = [zone for zone in (route.path if route else ()) if zone in legs]
        choices = [
            Choice(zone.item.id, zone.label, legs[zone.item.id].hint)
            for zone in named(zones[id] for id in legs)
        ]
        default = along[-1] if along else choices[0].item
        zone = ask.one_of("zone", "To", choices, default=default)
        stop, _, wear = legs[zone]
        if wear:
            ask.remark(f"You get as far as {zones[stop].name}, and wear {wear} off the border.")
        if arena.failure(stop, sheet.side):
            ask.remark(f"Entering {zones[stop].name} loses the conflict for {sheet.name}’s side.")
        return partial(self._go, zone)

    def _go(self, zone: str, play: Play) -> None:
        arena = Arena(play, self.conflict)
        sheet, leg, zones = arena.sheets[self.who], self.legs(arena)[zone], arena.ground.zones
        if leg.stop != arena.zone_of(sheet).id:
            move_token(play, arena.ground.tokens[self.who], leg.stop)
            moves = "move" if self.by == self.who else "are moved"
            play.announce(sheet.does(f"{moves} to {zones[leg.stop].name}."), about=self.by)
        if leg.wear:
            left = _wear(play, zones[leg.stop], zones[zone], leg.wear)
            play.announce(sheet.does(f"wear the border into {zones[zone].name} down to {left}."))


def _wear(play: Play, here: Zone, there: Zone, shifts: int) -> int:
    """Wears down the way out, and then the way in. Gives what is left of the two."""
    out = min(shifts, here.leave)
    here = play.change(here, leave=here.leave - out)
    there = play.change(there, enter=max(there.enter - (shifts - out), 0))
    return here.leave + there.enter


def push(play: Play, arena: Arena) -> None:
    """Each Pushing zone carries off all who stand in it. Nobody is carried twice."""
    carried: dict[tuple[Aspect, str], list[str]] = {}
    for sheet in arena.standing:
        start = arena.zone_of(sheet).id
        for current in arena.aspects(start, "pushing")[:1]:
            if (end := _carried_to(arena, current, sheet)) != start:
                move_token(play, arena.ground.tokens[sheet.id], end)
                carried.setdefault((current, end), []).append(sheet.name)
    for (current, end), names in carried.items():
        where = arena.ground.zones[end].name
        play.announce(f"“{current.called}” carries {listed(names)} to {where}.")


def _carried_to(arena: Arena, current: Aspect, sheet: Sheet) -> str:
    path = [current.on]
    while len(path) <= current.rating and (onward := _downstream(arena, current, path)):
        if arena.ground.zones[onward].impassable:
            break
        path.append(onward)
        if arena.failure(onward, sheet.side):
            break
    return path[-1]


def _downstream(arena: Arena, current: Aspect, path: list[str]) -> str | None:
    """Toward the arrow's zone; past it, along the next arrow, or else as straight on as can be."""
    ground, here = arena.ground, path[-1]
    ways = [zone for zone in ground.neighbours(here) if zone not in path]
    arrows = [current] if current.toward not in path else arena.aspects(here, "pushing")
    if arrows:
        steps = ground.distances(arrows[0].toward)
        return next((way for way in ways if way in steps and steps[way] < steps[here]), None)
    if len(path) < 2:
        return None
    behind, at = ground.zones[path[-2]], ground.zones[here]
    x, y = 2 * at.x - behind.x, 2 * at.y - behind.y
    steps = ground.distances(current.on)
    away = [ground.zones[way] for way in ways if steps[way] > steps[here]]
    return min(away, key=lambda zone: abs(zone.x - x) + abs(zone.y - y)).id if away else None
