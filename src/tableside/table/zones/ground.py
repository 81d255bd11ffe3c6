"""A map as one viewer knows it: who stands where, how far things are, and the cheapest ways."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush
from typing import Self

from msgspec import Struct

from tableside.engine.sight import Sight
from tableside.table.zones.records import Link, Map, Token, Zone


class Route(Struct, frozen=True):
    cost: int
    path: tuple[str, ...]
    """The zones entered, in order."""

    @property
    def borders(self) -> int:
        """The part of the cost that borders make."""
        return self.cost - len(self.path)


class Ground:
    """Make it from `sight.public()` for any figure that players will be told."""

    def __init__(
        self, map: Map, zones: Iterable[Zone], links: Iterable[Link], tokens: Iterable[Token]
    ) -> None:
        self.map = map
        self.zones = {zone.id: zone for zone in zones}
        self.links = list(links)
        self.tokens = {token.who: token for token in tokens}
        self._neighbours: dict[str, list[str]] = {id: [] for id in self.zones}
        for link in self.links:
            self._neighbours[link.one].append(link.other)
            self._neighbours[link.other].append(link.one)
        self._distances: dict[str, dict[str, int]] = {}

    @classmethod
    def seen(cls, sight: Sight, map: str) -> Self:
        return cls(
            sight.get(Map, map),
            (zone for zone in sight.all(Zone) if zone.map == map),
            (link for link in sight.all(Link) if link.map == map),
            (token for token in sight.all(Token) if token.map == map),
        )

    def zone_of(self, who: str) -> Zone | None:
        token = self.tokens.get(who)
        return self.zones[token.zone] if token else None

    def standing_in(self, zone: str) -> list[Token]:
        return [token for token in self.tokens.values() if token.zone == zone]

    def neighbours(self, zone: str) -> list[str]:
        return self._neighbours.get(zone, [])

    def distances(self, start: str) -> Mapping[str, int]:
        """The fewest steps to each zone that is joined to `start`. Borders do not count."""
        if start not in self._distances:
            steps = self._distances[start] = {start: 0} if start in self.zones else {}
            waiting = deque(steps)
            while waiting:
                here = waiting.popleft()
                for there in self._neighbours[here]:
                    if there not in steps:
                        steps[there] = steps[here] + 1
                        waiting.append(there)
        return self._distances[start]

    def distance(self, start: str, end: str) -> int | None:
        return self.distances(start).get(end)

    def routes(
        self, start: str, *, closed: Collection[str] = (), extra: Mapping[str, int] | None = None
    ) -> dict[str, Route]:
        """The cheapest way to each other zone that can be reached, cheapest first.

        A step costs 1, the border of the zone left, the border of the zone entered, and that
        zone's `extra`. It enters no zone that is impassable or `closed`. Of equal ways the one
        with the lowest borders wins.
        """
        extra = extra or {}
        found: dict[str, Route] = {}
        waiting: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, (start,))]
        while waiting:
            cost, _, path = heappop(waiting)
            here = path[-1]
            if here in found:
                continue
            found[here] = Route(cost, path[1:])
            for there in self.neighbours(here):
                zone = self.zones[there]
                if there not in found and not zone.impassable and there not in closed:
                    step = 1 + self.zones[here].leave + zone.enter + extra.get(there, 0)
                    heappush(waiting, (cost + step, -len(path), (*path, there)))
        del found[start]
        return found
