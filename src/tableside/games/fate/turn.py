"""A character's turn."""

from collections.abc import Callable, Iterator
from functools import partial

from tableside.kit import GM, Ask, Id, Offer, Play, Sight

from .actions.attack import declare_attack, declare_hazard, hazards
from .actions.block import declare_block
from .actions.check import declare_overcome
from .actions.guard import ask_guarded_step
from .actions.maneuver import declare_maneuver
from .actions.move import can_move_other, declare_move, declare_move_other
from .actions.search import declare_search, searches
from .actions.stance import FULL_DEFENCE, Declared, Stance
from .arena import Arena
from .concession import ask_concession
from .conflict import end_turn, give_up_turn
from .initiative import OrderStep
from .reference import REFERENCE
from .roll_step import AnyDeed
from .rolling import action_form
from .rules import FateRules
from .sheet import Sheet
from .travel import course
from .vehicle import vehicle_offers

_TERMS = {
    "attack": "Attack",
    "maneuver": "Maneuver",
    "move": "Move",
    "move-other": "Move someone",
    "block": "Block a zone",
    "hazard": "Use a Hazard",
    "overcome": "Overcome",
    "search": "Look for a clue",
}
_RULINGS = {"attack", "move", "block", "hazard", "search"}
_MAIN = {"attack", "maneuver", "move", "search"}
_LONG_SHOT = -4
"""An attack with this lead over the defence, or less, hits under 3 times in 100."""


class Turn(OrderStep, frozen=True, kw_only=True, tag="fate.turn/1"):
    """A character's turn. With no `who`, nobody on the map can act, and it waits for the GM."""

    who: Id = ""

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Sheet, self.who).name} to act" if self.who else "Nobody is on the map"

    def situation(self, sight: Sight) -> str:
        arena = Arena(sight, self.conflict)
        if not (sheet := arena.sheets.get(self.who)):
            return ""
        return f"In {arena.zone_of(sheet).name}."

    def offers(self, sight: Sight) -> Iterator[Offer]:
        if not self.who:
            help = "Or put someone on the map."
            yield Offer("call-off", "End the conflict", GM, self.cancel, help=help)
            return
        order, arenas = self.seen(sight)
        own = [arena for arena in arenas if self.who in arena.sheets]
        for arena in own:
            stance = Stance(arena, arena.sheets[self.who], order)
            where = f" ({arena.conflict.name})" if own[1:] else ""
            yield from _actions(stance, where)
            yield from _guarded_steps(stance, where)
            yield from vehicle_offers(arena, stance.sheet)
        help = REFERENCE.help("Full defence")
        guard = partial(self._rest, guard=FULL_DEFENCE)
        yield Offer("full-defence", "Full defence", self.who, guard, help=help, weight="option")
        yield Offer("pass", "Pass", self.who, self._rest, weight="option")
        if arenas[0].ruleset.edition != "sotc":
            yield from _concessions(arenas)

    def skip(self, play: Play) -> None:
        if self.who:
            self._rest(play)

    def _rest(self, play: Play, *, guard: int | None = None) -> None:
        if guard is not None:
            give_up_turn(play, self.conflict, self.who, guard)
        end_turn(play, self.conflict, self.who)
        deed = "pass." if guard is None else "go on full defence."
        play.announce(play.get(Sheet, self.who).does(deed))


def _actions(stance: Stance, where: str) -> Iterator[Offer]:
    foes, sought = stance.has_target("attack"), searches(stance)
    drives = not stance.ride or stance.ride.driver.id == stance.sheet.id
    actions: list[tuple[str, str, Callable[[Stance, Ask], Declared[AnyDeed]], object]] = [
        *(
            ("search", f"Look for the {goal.item}", partial(declare_search, goal), True)
            for goal in sought
            if not goal.hidden
        ),
        ("attack", "Attack", declare_attack, foes),
        ("maneuver", "Maneuver", declare_maneuver, True),
        ("move", "Move", declare_move, drives and stance.arena.routes(stance.sheet)),
        (
            "move-other",
            "Move someone",
            declare_move_other,
            stance.arena.graph.links and can_move_other(stance),
        ),
        ("block", "Block a zone", declare_block, True),
        ("overcome", "Overcome", declare_overcome, True),
        ("hazard", "Use a Hazard", declare_hazard, hazards(stance)),
    ]
    if not sought and not _is_worth_attacking(stance):
        # A screen opens the first form, so that is a Move toward any goal, or else a Maneuver.
        first = "move" if drives and course(stance.arena, stance.sheet) else "maneuver"
        actions.sort(key=lambda action: action[0] != first)
    for verb, label, declare, possible in actions:
        if possible:
            yield Offer(
                verb,
                label + where,
                stance.sheet.id,
                form=partial(action_form, partial(declare, stance)),
                about=stance.arena.conflict.id,
                help=REFERENCE.help(_TERMS[verb]),
                ruling=verb in _RULINGS,
                weight=None if verb in _MAIN else "option",
                basis=stance.order.exchange,
            )
    for goal in sought:
        if goal.hidden:
            yield Offer(
                "search",
                f"Have {stance.sheet.name} look for the {goal.item}{where}",
                GM,
                form=partial(action_form, partial(declare_search, goal, stance)),
                about=stance.arena.conflict.id,
                help="The way to win is hidden, so you call for the search, as their action.",
                ruling=True,
                weight="option",
                basis=stance.order.exchange,
                rolls_for=(stance.sheet.id,),
            )


def _is_worth_attacking(stance: Stance) -> bool:
    best = stance.targets("attack")[:1]
    return any(stance.lead("attack", foe.item) > _LONG_SHOT for foe in best)


def _guarded_steps(stance: Stance, where: str) -> Iterator[Offer]:
    if len(stance.stands) > 1:
        yield Offer(
            "guarded-step",
            "Step and defend" + where,
            stance.sheet.id,
            form=partial(ask_guarded_step, stance),
            about=stance.arena.conflict.id,
            help=REFERENCE.help("Step and defend"),
            ruling=True,
            weight="option",
            basis=stance.order.exchange,
        )


def _concessions(arenas: list[Arena]) -> Iterator[Offer]:
    help = REFERENCE.help("Concede", arenas[0].sight.rules(FateRules))
    for arena in arenas:
        label = f"Concede ({arena.conflict.name})" if arenas[1:] else "Concede"
        for sheet in arena.standing:
            if sheet.side != "neither" and not sheet.minions:
                who, form = sheet.id, partial(ask_concession, arena.conflict.id, sheet.id)
                yield Offer(
                    "concede",
                    label,
                    who,
                    form=form,
                    about=who,
                    help=help,
                    weight="quiet",
                    grave=True,
                )
