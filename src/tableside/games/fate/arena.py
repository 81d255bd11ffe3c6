"""A conflict as everyone can see it: who stands where, what lies there, and the ways across."""

from collections import defaultdict
from functools import cached_property

from tableside.kit import Ask, Ground, Record, Route, Sight, Zone

from .aspect import Aspect, AspectKind
from .conflict import Conflict
from .roll import Effort, ask_skill
from .rules import FateRules
from .sheet import Sheet, Side
from .skills import SKILLS, Use


class Arena:
    """It is built from public records only, whoever asks, so no figure can betray a secret."""

    def __init__(self, sight: Sight, conflict: str) -> None:
        self._asker = sight
        self.conflict = sight.get(Conflict, conflict)
        # Nobody plays a conflict that is still hidden, so the GM may see it whole.
        self.sight = sight = sight if self.conflict.hidden else sight.public()
        self.rules = sight.rules(FateRules)
        self.edition = self.rules.edition
        self.ground = Ground.seen(sight, self.conflict.map)
        found = (sight.find(Sheet, who) for who in self.ground.tokens)
        self.sheets = {sheet.id: sheet for sheet in found if sheet and not sheet.benched}
        self._aspects: dict[str, list[Aspect]] = defaultdict(list)
        for aspect in sight.all(Aspect):
            self._aspects[aspect.on].append(aspect)
        self._routes: dict[tuple[str, Side], dict[str, Route]] = {}

    @cached_property
    def standing(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets.values() if sheet.standing]

    def side(self, side: Side) -> list[Sheet]:
        """Those of a side who are still standing."""
        return [sheet for sheet in self.standing if sheet.side == side]

    def zone_of(self, sheet: Sheet) -> Zone:
        return self.ground.zones[self.ground.tokens[sheet.id].zone]

    def name_of(self, kind: type[Record], id: str) -> str:
        """For the GM's screen this may be the name of something hidden."""
        record = self._asker.find(kind, id)
        return record.called if record else "something unseen"

    def aspects(self, zone: str, kind: AspectKind) -> list[Aspect]:
        return [aspect for aspect in self._aspects.get(zone, ()) if aspect.kind == kind]

    def failure(self, zone: str, side: Side) -> Aspect | None:
        """The aspect by which a side loses on entering a zone."""
        for aspect in self._aspects.get(zone, ()):
            if aspect.kind == "failure" and aspect.against == side:
                return aspect
        return None

    def skills(self, use: Use, sheet: Sheet) -> tuple[str, ...]:
        """The skills that fit, and after them all others if the GM allows any."""
        fitting = self.conflict.skills(use, self.edition)
        if not self.conflict.any_skill:
            return fitting
        return tuple(dict.fromkeys((*fitting, *sheet.ranks(self.edition), *SKILLS[self.edition])))

    def best(self, use: Use, sheet: Sheet) -> str:
        return sheet.best(self.conflict.skills(use, self.edition), self.edition)

    def ask_skill(self, ask: Ask, use: Use, sheet: Sheet) -> Effort:
        """For a roll in which range plays no part."""
        skills, fitting = self.skills(use, sheet), self.conflict.skills(use, self.edition)
        return ask_skill(ask, sheet, skills, self.best(use, sheet), self.edition, fitting)

    def routes(self, sheet: Sheet) -> dict[str, Route]:
        """The cheapest way to each zone. It may end in a Failure zone, but passes through none."""
        start, side = self.zone_of(sheet).id, sheet.side
        if (start, side) not in self._routes:
            fatal = {zone for zone in self.ground.zones if self.failure(zone, side)} - {start}
            routes = self.ground.routes(start, closed=fatal)
            for zone in fatal:
                if ways := self._ways_in(zone, start, routes, fatal):
                    routes[zone] = min(ways, key=lambda way: (way.cost, way.path))
            by_cost = sorted(routes.items(), key=lambda pair: (pair[1].cost, pair[0]))
            self._routes[start, side] = dict(by_cost)
        return self._routes[start, side]

    def _ways_in(
        self, zone: str, start: str, routes: dict[str, Route], fatal: set[str]
    ) -> list[Route]:
        zones = self.ground.zones
        reached = routes | {start: Route(0, ())}
        return [
            Route(way.cost + 1 + zones[beside].leave + zones[zone].enter, (*way.path, zone))
            for beside in self.ground.neighbours(zone)
            if beside not in fatal and (way := reached.get(beside)) and not zones[zone].impassable
        ]
