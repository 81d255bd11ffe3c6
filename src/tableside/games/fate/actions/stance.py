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
        """Those in reach who would resist, the likeliest target first."""
        if use not in self._targets:
            foes = [
                foe
                for foe in named(filter(self.opposes, self.arena.standing))
                if self._reaches(use, self.arena.zone_of(foe.item).id)
            ]
            foes.sort(key=lambda foe: self._nearness(foe.item))
            self._targets[use] = [
                Choice(foe.item, foe.label, _far(self._range_to(foe.item))) for foe in foes
            ]
        return self._targets[use]

    def friends(self, use: Use) -> list[Choice[Sheet]]:
        """The others in reach, who would not resist."""
        others = (one for one in self.arena.standing if one.id != self.sheet.id)
        return [
            Choice(one.item, one.label, _far(self._range_to(one.item)), "Your side")
            for one in named(one for one in others if not self.opposes(one))
            if self._reaches(use, self.arena.zone_of(one.item).id)
        ]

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
        effort = Effort.of(target, self.arena.best("block", target), self.arena.edition)
        return effort.plus("full defence", self.order.guarding.get(target.id, 0))

    def roll(
        self, effort: Effort, *, against: Sheet | None = None, difficulty: int = 0, range: int = 0
    ) -> Roll:
        defender = self.defence(against) if against else None
        return Roll(effort, defender, difficulty, range, self.arena.conflict.id)

    def ask_aim(self, ask: Ask, use: Use, zone: str) -> tuple[Effort, int, str]:
        """Asks for the skill and any step first. Gives the effort, the range and the step."""
        arena, sheet = self.arena, self.sheet
        ranges = {skill: self._ranges(use, skill, zone) for skill in arena.skills(use, sheet)}
        nets = {
            skill: sheet.rank(skill, arena.edition) - min(self._losses(some).values())
            for skill, some in ranges.items()
            if some
        }
        fitting = [skill for skill in arena.conflict.skills(use, arena.edition) if skill in nets]
        best = max(fitting or nets, key=nets.__getitem__)
        effort = ask_skill(ask, sheet, nets, best, arena.edition, fitting)
        strongest = arena.best(use, sheet)
        if strongest not in nets and sheet.rank(strongest, arena.edition) > effort.rank:
            ask.remark(f"{strongest} would be better, but works only in the same zone.")
        effort, step = self.ask_step(ask, effort, ranges[effort.skill])
        return effort, ranges[effort.skill][step or self.here.id], step

    def ask_step(self, ask: Ask, effort: Effort, ranges: dict[str, int]) -> tuple[Effort, str]:
        """Asks which of these zones to act from. The step is blank for staying."""
        zones, start = self.arena.ground.zones, self.here.id
        if [*ranges] != [start]:
            choices = {
                id: "Stay here" if id == start else f"{zones[id].name} ({signed(-self.stands[id])})"
                for id in ranges
            }
            best, optional = min(ranges, key=self._losses(ranges).__getitem__), start in ranges
            start = ask.one_of(
                "step", "Step first", choices, default=best, priced=True, tucked=optional
            )
        effort = self.ask_aside(ask, effort.plus("step", -self.stands[start]))
        return effort, "" if start == self.here.id else start

    def ask_aside(self, ask: Ask, effort: Effort) -> Effort:
        label = "A minor action too (−1)"
        aside = ask.yes_no("supplemental", label, priced=True, tucked=True)
        return effort.plus("minor action", -aside)

    def _ranges(self, use: Use, skill: str, zone: str) -> dict[str, int]:
        """The range to a zone, from each zone where the skill could be used on it."""
        close = use != "block" and skill.casefold() in self._close
        steps = self.arena.ground.distances(zone)
        return {id: steps[id] for id in self.stands if id in steps and not (close and steps[id])}

    def _losses(self, ranges: dict[str, int]) -> dict[str, int]:
        return {start: self.stands[start] + far for start, far in ranges.items()}

    def _reaches(self, use: Use, zone: str) -> bool:
        return any(self._ranges(use, skill, zone) for skill in self.arena.skills(use, self.sheet))

    def _nearness(self, foe: Sheet) -> tuple[bool, int, int]:
        return foe.side == "neither", self._range_to(foe), self.defence(foe).base

    def _range_to(self, target: Sheet) -> int:
        return self.arena.ground.distances(self.here.id)[self.arena.zone_of(target).id]


def _far(zones: int) -> str:
    return f"{counted(zones, 'zone')} away" if zones else "Same zone"
