"""How bots play Fate: each side heads for its victory, and invokes where that turns a roll."""

from collections.abc import Iterator

from tableside.kit import Bot, Move, Policy, Sight, tactic
from tableside.kit.bots import GmAction
from tableside.kit.maps import Token

from .actions.advantage import known_aspects
from .actions.obstacle import obstacles
from .actions.search import search_skills
from .arena import Arena
from .bot_allies import change_seat, with_help
from .bot_invoking import ROLL_ANSWERS, answer_roll
from .bot_stunts import with_stunts
from .conflict import Conflict
from .growth.bot import spend_milestone
from .harm import Hit
from .healing.offers import treat
from .orders import ORDERS
from .points.bot import POINT_MOVES, use_points
from .rules import edition_of
from .sheet import Sheet, opposite
from .skills import Use
from .tags import INVOKE_BONUS
from .together.bot import attempt_task, roll_in_contest
from .victory import Collect, Lead, Protect, Reach, Trap, Victory, victories_in

_LURE_COST = 2
_OPENING = "An opening"


class _Turn:
    """One character's turn, in the first conflict that they stand in."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.arena = arena = Arena(bot.sight, bot.offers[0].about)
        self.sheet = sheet = arena.sheets[bot.who]
        self.goals = [
            one
            for one in victories_in(arena.conflict.id, bot.sight)
            if one.side == sheet.side and not one.met
        ]
        self.foes = arena.side(opposite(sheet.side))
        self.worth_a_try = 0.25 if bot.bold else 0.4

    def choose(self) -> Move | None:
        if move := change_seat(self.bot, self.arena) or self._pursue():
            return move
        attack = self._attack()
        for move in self._assaults(attack):
            if (self.bot.chance(move) or 0) >= self.worth_a_try:
                return move
        move = self._shake_off() or self._close_in() or self._prepare()
        return move or attack or self.bot.take("full-defence")

    def _assaults(self, attack: Move | None) -> Iterator[Move | None]:
        yield self._lure()
        yield attack
        yield with_help(self.bot, attack, self.arena)

    def _lure(self) -> Move | None:
        """Moves a foe onto a Hazard that lies near them and that they are unlikely to get past."""
        arena, hazards = self.arena, self.arena.features("hazard")
        for foe in self.foes if hazards.keys() & arena.graph.zones.keys() else ():
            guard = foe.rank(arena.best("block", foe), arena.ruleset)
            for zone, route in arena.routes(foe).items():
                if route.cost <= _LURE_COST and any(
                    h.rating > guard + 1 for h in hazards.get(zone, ())
                ):
                    return self._take("move-other", target=foe.id)
        return None

    def _shake_off(self) -> Move | None:
        """Removes an aspect on the character that the other side could tag for nothing."""
        for one in obstacles([self.sheet.id], self.arena.sight):
            if one.is_free_for(opposite(self.sheet.side)):
                return self._take("overcome", remove=one.id)
        return None

    def _take(self, verb: str, **answers: object) -> Move | None:
        return with_stunts(self.bot, self.bot.take(verb, self.arena.conflict.id, **answers))

    def _rank(self, use: Use) -> int:
        return self.sheet.rank(self.arena.best(use, self.sheet), self.arena.ruleset)

    def _pursue(self) -> Move | None:
        """Works toward a goal. A character who fights better than they move stays to fight."""
        runs = not self.foes or self._rank("move") >= self._rank("attack")
        for goal in self.goals:
            move = self._collect(goal) if isinstance(goal, Collect) else None
            if move := move or (self._head_for(goal) if runs else None):
                return move
        return None

    def _collect(self, goal: Collect) -> Move | None:
        """Searches, or heads for the nearest unsearched zone that no able ally is in."""
        arena = self.arena
        able = [one for one in arena.side(goal.side) if self._can_find(one, goal)]
        if self.sheet not in (able or arena.side(goal.side)):
            return None
        taken = {arena.zone_of(one).id for one in able}
        free = goal.unsearched(arena) - taken
        nearest = next((zone for zone in arena.routes(self.sheet) if zone in free), "")
        return self._take("search") or self._move(nearest)

    def _can_find(self, sheet: Sheet, goal: Collect) -> bool:
        skills = search_skills(goal, sheet, self.arena)
        best = max(sheet.rank(skill, self.arena.ruleset) for skill in skills)
        return best + INVOKE_BONUS >= goal.needed(self.arena.ruleset)

    def _head_for(self, goal: Victory) -> Move | None:
        arena, zones = self.arena, self.arena.graph.zones
        match goal:
            case Reach() if goal.who in ("", self.sheet.id) and not (goal.everyone and self.foes):
                return self._move(goal.zone)
            case Lead() if arena.graph.map.track:
                return self._move(max(zones, key=lambda id: zones[id].x))
            case Trap() if len({arena.zone_of(foe).id for foe in self.foes}) == 1:
                held = arena.zone_of(self.foes[0]).id
                return self._take("block", zone=held) if goal.zone in ("", held) else None
        return None

    def _move(self, zone: str) -> Move | None:
        safe = zone in self.arena.routes(self.sheet)
        safe = safe and not self.arena.failure(zone, self.sheet.side)
        return self._take("move", zone=zone) if safe else None

    def _ward(self) -> Sheet | None:
        """Returns the protected character whom this side wins by taking out, if there is one."""
        wards = (self.arena.sheets.get(one.who) for one in self.goals if isinstance(one, Protect))
        return next((ward for ward in wards if ward and self.arena.stands(ward)), None)

    def _attack(self) -> Move | None:
        """Attacks the protected character, or else the nearest and worst defended foe."""
        ward = self._ward()
        if not ward and not self.foes:
            return None
        return self._take("attack", target=ward and ward.id)

    def _close_in(self) -> Move | None:
        ward = self._ward()
        zones = {self.arena.zone_of(foe).id for foe in ([ward] if ward else self.foes)}
        if self.arena.zone_of(self.sheet).id in zones:
            return None
        return self._move(next((id for id in self.arena.routes(self.sheet) if id in zones), ""))

    def _prepare(self) -> Move | None:
        """Makes a free tag for an ally, which is all that a character who cannot hit can do."""
        if len(self.arena.side(self.sheet.side)) < 2:
            return None
        here = self.arena.zone_of(self.sheet).id
        if _OPENING in known_aspects(here, self.arena.sight):
            return self._take("maneuver", target=here, aim="known", known=_OPENING)
        # A cautious bot spends the first exchange on what a foe might be hiding.
        if self.foes and not self.bot.bold and not self.arena.conflict.exchanges:
            study = self._take("maneuver", target=self.foes[0].id, aim="hidden")
            if (self.bot.chance(study) or 0) >= self.worth_a_try:
                return study
        return self._take("maneuver", target=here, text=_OPENING)


def _take_turn(bot: Bot) -> Move | None:
    return _Turn(bot).choose()


def _take_hit(bot: Bot) -> Move | None:
    """Takes stress if it can. Cautious opposition gives in rather than take a consequence."""
    hit = bot.at(Hit)
    yields = hit and not bot.bold and bot.sight.get(Sheet, hit.who).side == "opposition"
    if move := bot.take("take-stress") or bot.take("give-in" if yields else "take-consequence"):
        return move
    # An extreme consequence changes a sheet for good, so no bot takes one that is only borrowed.
    holds_on = bot.bold and edition_of(bot.sight) == "core"
    return (bot.take("absorb-extreme") if holds_on else None) or bot.take("give-in")


def _defend(bot: Bot) -> Move | None:
    return with_stunts(bot, bot.take())


def _begin(bot: Bot) -> Move | None:
    """Begins only a scene's first conflict, since links set off the others."""
    return None if any(event.verb == "begin" for event in bot.past) else bot.take()


def _spring_ambush(sight: Sight) -> GmAction | None:
    """Reveals a map's hidden tokens after the first exchange."""
    for conflict in sight.all(Conflict):
        if conflict.state == "running" and conflict.exchanges == 1:
            for token in sight.all(Token):
                if token.secret and token.map == conflict.map:
                    return GmAction("reveal-token", conflict.map)
    return None


POLICY = Policy(
    tactics=(
        tactic(
            _take_turn,
            "maneuver",
            "search",
            "attack",
            "move",
            "block",
            "full-defence",
            "move-other",
            "overcome",
            "board",
            "drive",
        ),
        tactic(_defend, "defend", "dodge"),
        tactic(answer_roll, *ROLL_ANSWERS),
        tactic(_take_hit, "take-stress", "take-consequence", "absorb-extreme", "give-in"),
        tactic(Bot.take, "initiative", "go", "stay", "accept-concession", "allow-compel"),
        tactic(Bot.take, "count-ending", "drop-roll"),
        tactic(spend_milestone, "spend-milestone"),
        tactic(attempt_task, "attempt"),
        tactic(roll_in_contest, "contest-roll"),
        tactic(treat, "treat"),
        tactic(_begin, "begin"),
        tactic(use_points, *POINT_MOVES),
    ),
    orders=ORDERS,
    turns=("attack", "maneuver", "move", "move-other", "block", "hazard", "search", "overcome"),
    gm_action=_spring_ambush,
)
