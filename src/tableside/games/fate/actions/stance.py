"""What every action in a conflict shares: who can be reached, with which skill, from where."""

from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from tableside.kit import Ask, Choice, Zone, counted, named

from ..arena import Arena
from ..conflict import Order
from ..ladder import signed
from ..roll import Deed, Effort, Roll, ask_skill
from ..sheet import Sheet
from ..skills import Use
from ..victory import Protect

FULL_DEFENCE = 2
MOST_SUPPLEMENTAL_BORDERS = 2

D = TypeVar("D", bound=Deed, covariant=True)


class Declared(NamedTuple, Generic[D]):
    """An action before its dice. `step` is a zone that the actor first steps into, and `tagged`
    an aspect that they pay for it with."""

    roll: Roll
    deed: D
    step: str = ""
    tagged: str = ""


class Stance:
    """One character in one conflict, about to act."""

    def __init__(self, arena: Arena, sheet: Sheet, order: Order) -> None:
        self.arena, self.sheet, self.order = arena, sheet, order
        self.here = arena.zone_of(sheet)
        self._close = arena.conflict.close_skills(arena.edition)
        self._wards = {
            victory.who for victory in arena.sight.all(Protect) if victory.side != sheet.side
        }
        self._targets: dict[Use, list[Choice[Sheet]]] = {}
        self._zones: dict[Use, list[Choice[Zone]]] = {}

    @cached_property
    def stands(self) -> dict[str, int]:
        """Each zone that they can act from, with what the step there takes off the roll."""
        costs = {self.here.id: 0}
        for id in self.arena.ground.neighbours(self.here.id):
            zone = self.arena.ground.zones[id]
            borders = self.here.leave + zone.enter
            barred = zone.impassable or self.arena.failure(id, self.sheet.side)
            if borders <= MOST_SUPPLEMENTAL_BORDERS and not barred:
                costs[id] = 1 + borders
        return costs

    def opposes(self, other: Sheet) -> bool:
        return other.side != self.sheet.side and other.id not in self._wards

    def targets(self, use: Use) -> list[Choice[Sheet]]:
        """Those in reach who would resist: opponents before bystanders, and the nearest first."""
        if use not in self._targets:
            foes = [
                foe
                for foe in named(filter(self.opposes, self.arena.standing))
                if self._reaches(use, self.arena.zone_of(foe.item).id)
            ]
            foes.sort(key=lambda foe: (foe.item.side == "neither", self._range_to(foe.item)))
            self._targets[use] = [
                Choice(foe.item, foe.label, _far(self._range_to(foe.item))) for foe in foes
            ]
        return self._targets[use]

    def zones(self, use: Use) -> list[Choice[Zone]]:
        """The zones in reach, the nearest first."""
        if use not in self._zones:
            steps = self.arena.ground.distances(self.here.id)
            zones = named(zone for zone in self.arena.ground.zones.values() if zone.id in steps)
            self._zones[use] = [
                Choice(zone.item, zone.label, _far(steps[zone.item.id]), "Zones")
                for zone in sorted(zones, key=lambda zone: steps[zone.item.id])
                if self._reaches(use, zone.item.id)
            ]
        return self._zones[use]

    def defence(self, target: Sheet) -> Effort:
        """What a target would bring to their defence, with their best Block skill."""
        effort = Effort.of(target, self.arena.best_block(target), self.arena.edition)
        return effort.plus("full defence", FULL_DEFENCE * (target.id in self.order.guarding))

    def roll(
        self, effort: Effort, *, against: Sheet | None = None, difficulty: int = 0, range: int = 0
    ) -> Roll:
        defender = self.defence(against) if against else None
        return Roll(effort, defender, difficulty, range, self.arena.conflict.id)

    def ask_aim(self, ask: Ask, use: Use, zone: str) -> tuple[Effort, int, str]:
        """Asks for the skill and any step first. Gives the effort, the range and the step."""
        arena, sheet = self.arena, self.sheet
        ways = {skill: self._ways(use, skill, zone) for skill in arena.skills(use, sheet)}
        losses = {skill: min(map(sum, way.values())) for skill, way in ways.items() if way}
        fitting = [s for s in arena.conflict.skills(use, arena.edition) if s in losses] or [*losses]
        best = max(fitting, key=lambda skill: sheet.rank(skill, arena.edition) - losses[skill])
        effort = ask_skill(ask, sheet, tuple(losses), best, arena.edition)
        way = ways[effort.skill]
        start = self._ask_step(ask, way)
        cost, range = way[start]
        effort = self.ask_aside(ask, effort.plus("step", -cost))
        return effort, range, "" if start == self.here.id else start

    def ask_aside(self, ask: Ask, effort: Effort) -> Effort:
        label = "Do something minor as well (−1)"
        aside = ask.yes_no("supplemental", label, priced=True, tucked=True)
        return effort.plus("supplemental action", -aside)

    def _ask_step(self, ask: Ask, way: dict[str, tuple[int, int]]) -> str:
        zones, here = self.arena.ground.zones, self.here.id
        if [*way] == [here]:
            return here
        choices = {
            id: "Stay here" if id == here else f"{zones[id].name} ({signed(-cost)})"
            for id, (cost, _) in way.items()
        }
        default = min(way, key=lambda id: sum(way[id]))
        label = "Step first"
        return ask.one_of("step", label, choices, default=default, priced=True, tucked=here in way)

    def _ways(self, use: Use, skill: str, zone: str) -> dict[str, tuple[int, int]]:
        """By the zone acted from, the cost of stepping there and the range that is left."""
        close = use != "block" and skill.casefold() in self._close
        distance = self.arena.ground.distance
        return {
            start: (cost, range)
            for start, cost in self.stands.items()
            if (range := distance(start, zone)) is not None and not (close and range)
        }

    def _reaches(self, use: Use, zone: str) -> bool:
        return any(self._ways(use, skill, zone) for skill in self.arena.skills(use, self.sheet))

    def _range_to(self, target: Sheet) -> int:
        return self.arena.ground.distances(self.here.id)[self.arena.zone_of(target).id]


def _far(zones: int) -> str:
    return f"{counted(zones, 'zone')} away" if zones else "Same zone"
