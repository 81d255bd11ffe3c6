"""Move Self and Move Other: a roll for shifts, which are then spent on the map."""

from typing import ClassVar

from tableside.kit import Ask, Choice, Id, Play, Sight, Step, counted, named
from tableside.kit.maps import Route, Zone, extend_road

from ..arena import Arena
from ..boosts import reward_defence
from ..roll import ENDLESS, WITH_STYLE, Deed, Roll
from ..sheet import Sheet, opposite
from ..skill_choice import ask_fitting_skill
from ..skills import Edition
from ..travel import Travel, course, is_free, ways
from ..vehicle import rides
from .stance import Declared, Stance, cached


class Move(Deed, frozen=True, tag="move"):
    toward: Id
    cost: int
    """The shifts that it takes to get there. Unresisted, a neighbour with no border costs 0."""
    farthest: int
    """The cost of the dearest zone."""

    aim: ClassVar[str] = "to get there"

    @property
    def needs(self) -> int:
        return self.cost or -ENDLESS

    @property
    def place(self) -> str:
        return self.toward

    def span(self, edition: Edition) -> tuple[int, int]:
        most = self.farthest if self.farthest > 1 or self.cost else -ENDLESS
        return 0 if edition == "sotc" else -WITH_STYLE, most

    def doing(self, roll: Roll, sight: Sight) -> str:
        # It names no zone, since where to stop is chosen after the roll.
        deed = f"try to get past {roll.target(sight).name}" if roll.defender else "roll to move"
        return roll.doer(sight).does(deed)

    def success(self, roll: Roll, sight: Sight) -> str:
        return f"reach {sight.get(Zone, self.toward).name}"

    def travel(self, roll: Roll) -> Travel:
        who, shifts = roll.actor.who, max(roll.shifts, 0)
        return Travel(conflict=roll.conflict, by=who, who=who, shifts=shifts, toward=self.toward)

    def prepare(self, roll: Roll, play: Play) -> None:
        _lay_road(play, roll, roll.doer(play), behind=0)

    def settle(self, roll: Roll, play: Play) -> Step | None:
        if roll.defender and roll.shifts <= 0:
            held = f"{roll.target(play).does('hold')} {roll.doer(play).name} back"
            roll.tell(play, held, won=False)
            reward_defence(roll, play)
            return None
        return self.travel(roll).open(play)


class MoveOther(Deed, frozen=True, tag="move-other"):
    cost: int
    """The cost of the cheapest zone to move the target to."""
    ally: Id = ""
    """Whom it moves, if they do not resist and so take no part in the roll."""

    aim: ClassVar[str] = "to move them"

    @property
    def needs(self) -> int:
        return self.cost

    @property
    def needed_characters(self) -> tuple[str, ...]:
        return (self.ally,) if self.ally else ()

    def _moved(self, roll: Roll, sight: Sight) -> Sheet:
        return sight.get(Sheet, self.ally) if self.ally else roll.target(sight)

    def span(self, edition: Edition) -> tuple[int, int]:
        return -WITH_STYLE, ENDLESS

    def doing(self, roll: Roll, sight: Sight) -> str:
        return roll.doer(sight).does(f"try to move {self._moved(roll, sight).name}")

    def prepare(self, roll: Roll, play: Play) -> None:
        _lay_road(play, roll, self._moved(roll, play), behind=roll.shifts)

    def settle(self, roll: Roll, play: Play) -> Step | None:
        actor, defender = roll.doer(play), self._moved(roll, play)
        if roll.shifts <= 0:
            roll.tell(play, actor.does(f"fail to move {defender.name}"), won=False)
            reward_defence(roll, play, spin=True)
            return None
        spend = actor.does(f"have {counted(roll.shifts, 'shift')} to move {defender.name} with")
        roll.tell(play, spend, won=roll.shifts >= self.needs)
        travel = Travel(conflict=roll.conflict, by=actor.id, who=defender.id, shifts=roll.shifts)
        return travel.open(play)


def _lay_road(play: Play, roll: Roll, moved: Sheet, behind: int) -> None:
    """Extends a road as far as the roll's shifts could reach, so that it never ends short."""
    arena = Arena(play, roll.conflict)
    if arena.graph.map.track:
        start = arena.zone_of(moved).x
        extend_road(play, arena.conflict.map, start - behind, start + roll.shifts)


def declare_move(stance: Stance, ask: Ask) -> Declared[Move]:
    arena, sheet = stance.arena, stance.sheet
    routes = arena.routes(sheet)
    wears = arena.rules.borders == "wear" and any(route.borders for route in routes.values())
    help = "A roll that falls short still wears the border down, for everyone." if wears else ""
    choices, default = _destinations(stance), _onward(stance, routes)
    zone = ask.one_of("zone", "Toward", choices, default=default, priced=True, help=help)
    effort = ask_fitting_skill(ask, arena.conflict, "move", "overcome", sheet)
    route, dearest = routes[zone], next(reversed(routes.values()))
    farthest = ENDLESS if arena.graph.map.track else dearest.cost
    effort, resister = stance.ask_aside(ask, effort), _ask_resister(stance, ask)
    deed = Move(zone, 0 if is_free(route) and not resister else route.cost, farthest)
    return Declared(stance.roll(effort, against=resister), deed)


def _ask_resister(stance: Stance, ask: Ask) -> Sheet | None:
    """Asks who stands in the way. A conflict that says so has the best placed opponent do it."""
    if not (foes := _resisters(stance)):
        return None
    near = [foe.item for foe in foes if stance.arena.zone_of(foe.item).id == stance.here.id]
    usual = near[0] if near and stance.arena.conflict.resists_moves else None
    choices: list[Choice[Sheet | None]] = [Choice(None, "Nobody", value="nobody"), *foes]
    return ask.one_of(
        "resister", "Resisted by", choices, default=usual, priced=True, tucked=usual is None
    )


@cached
def _resisters(stance: Stance) -> list[Choice[Sheet]]:
    foes = stance.arena.side(opposite(stance.sheet.side))
    return named(sorted(filter(stance.opposes, foes), key=lambda foe: -stance.defence(foe).base))


@cached
def _destinations(stance: Stance) -> list[Choice[str]]:
    arena, sheet = stance.arena, stance.sheet
    prices = {id: _price(stance, id, route) for id, route in arena.routes(sheet).items()}
    return ways(arena, sheet, prices)


def _price(stance: Stance, zone: str, route: Route) -> str:
    price = "Free" if is_free(route) else counted(route.cost, "shift")
    fatal = stance.arena.failure(zone, stance.sheet.side)
    return f"{price}; entering it loses the conflict" if fatal else price


def _onward(stance: Stance, routes: dict[str, Route]) -> str:
    """Returns the next zone toward the side's goal, or else the cheapest safe one."""
    arena, sheet = stance.arena, stance.sheet
    if onward := course(arena, sheet):
        return onward[0]
    zones, track = arena.graph.zones, arena.graph.map.track
    safe = [id for id in routes if not arena.failure(id, sheet.side)] or [*routes]
    return next((id for id in safe if not track or zones[id].x > stance.here.x), safe[0])


@cached
def _carried(stance: Stance) -> set[str]:
    """Returns those whom the actor cannot move: passengers, and anyone on the actor's vehicle."""
    carried = {one.id for ride in rides(stance.arena) for one in ride.aboard[1:]}
    return carried | {stance.sheet.id, stance.ride.driver.id if stance.ride else ""}


def can_move_other(stance: Stance) -> bool:
    arena, reach, carried = stance.arena, stance.reach("attack"), _carried(stance)
    return any(one.id not in carried and arena.zone_of(one).id in reach for one in arena.standing)


def declare_move_other(stance: Stance, ask: Ask) -> Declared[MoveOther]:
    everyone = (*stance.targets("attack"), *stance.friends("attack"))
    targets = [one for one in everyone if one.item.id not in _carried(stance)]
    target = ask.one_of("target", "Target", targets, default=targets[0].item, priced=True)
    effort, range, step, _ = stance.ask_aim(ask, "attack", stance.arena.zone_of(target).id)
    cheapest = next(iter(stance.arena.routes(target).values()), None)
    if cheapest is None:
        ask.remark(f"There is nowhere to move {target.name} to.")
    resists = stance.opposes(target)
    deed = MoveOther(cheapest.cost if cheapest else ENDLESS, "" if resists else target.id)
    return Declared(
        stance.roll(effort, against=target if resists else None, range=range), deed, step
    )
