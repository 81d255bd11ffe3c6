"""Changes to a map, for a game's rules and the GM's editor alike."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from msgspec import structs

from tableside.engine.play import Play
from tableside.engine.record import Record
from tableside.refusal import Refusal
from tableside.table.zones.graph import ZoneGraph
from tableside.table.zones.layout import Cell, arrange, is_gap
from tableside.table.zones.records import (
    MOST_LINKS,
    MOST_TOKENS,
    MOST_ZONES,
    Attached,
    Link,
    Token,
    Zone,
)
from tableside.table.zones.secrecy import attach

ROAD_AHEAD = 8
ROAD_BEHIND = 8

# New zones of a road take these names in turn. They suit both cars and horses.
_STRETCHES = (
    *("Long straight", "Blind corner", "Steep climb", "The crest", "Downhill run", "The fork"),
    *("Narrow bridge", "Sweeping bend", "The cutting", "Open ground", "Hairpin", "The tunnel"),
    *("Broken ground", "Cliff edge", "The dip", "Switchback", "The causeway", "Bottleneck"),
    *("Riverside", "The ridge", "Back lane", "The crossing", "Dogleg", "The flats"),
)


def add_zones(play: Play, map: str, zones: Collection[Zone]) -> list[Zone]:
    """Adds zones in the cells that they name; on a track, at the front of the road.

    An empty track starts in the column of its first zone.
    """
    graph = ZoneGraph.seen(play, map)
    if len(graph.zones) + len(zones) > MOST_ZONES:
        raise Refusal(f"A map holds up to {MOST_ZONES} zones.")
    if not graph.map.track:
        return [attach(play, zone) for zone in zones]
    front = _road(graph)[-1:]
    start = front[0].x + 1 if front else next((zone.x for zone in zones), 0)
    added = [
        attach(play, structs.replace(zone, x=x, y=0, secret=False))
        for x, zone in enumerate(zones, start)
    ]
    road = [zone.id for zone in front + added]
    link_zones(play, map, pairwise(road))
    return added


def link_zones(play: Play, map: str, pairs: Iterable[tuple[str, str]]) -> None:
    """Links each pair of zones that is not linked yet."""
    linked = {frozenset(link.anchors()) for link in ZoneGraph.seen(play, map).links}
    for one, other in pairs:
        if one != other and frozenset((one, other)) not in linked:
            if len(linked) >= MOST_LINKS:
                raise Refusal(f"A map holds up to {MOST_LINKS:,} links.")
            linked.add(frozenset((one, other)))
            attach(play, Link(map=map, one=one, other=other))


def arrange_zones(play: Play, map: str, zones: Collection[str]) -> None:
    """Finds cells for these zones, and leaves the others where they are.

    Secret zones are placed last, and give way, so that no gap in the players' map betrays them.
    """
    graph = ZoneGraph.seen(play, map)
    if graph.map.track:
        return
    neighbours = {id: graph.neighbours(id) for id in graph.zones}
    cells: dict[str, Cell] = {}
    for secret in (False, True):
        layer = [zone for zone in graph.zones.values() if zone.secret == secret]
        taken = set(cells.values())
        for zone in layer:
            if zone.id not in zones and (zone.x, zone.y) not in taken:
                cells[zone.id] = zone.x, zone.y
                taken.add((zone.x, zone.y))
        cells |= arrange([zone.id for zone in layer if zone.id not in cells], neighbours, cells)
    for id, (x, y) in cells.items():
        play.change(graph.zones[id], x=x, y=y)


def close_gaps(play: Play, map: str, hidden: Iterable[str]) -> bool:
    """Lays the map out afresh if any of these secret zones leaves a gap, and says whether so."""
    zones = ZoneGraph.seen(play, map).zones
    shown = [(zone.x, zone.y) for zone in zones.values() if not zone.secret]
    if gap := any(is_gap((zones[id].x, zones[id].y), shown) for id in hidden):
        arrange_zones(play, map, zones)
    return gap


def move_zone(play: Play, zone: Zone, x: int, y: int) -> None:
    """Puts a zone in a cell. If another zone is there, the two swap."""
    for other in ZoneGraph.seen(play, zone.map).zones.values():
        if (other.x, other.y) == (x, y):
            if zone.secret and not other.secret:
                raise Refusal(f"The players would see {other.name} make way. Pick an empty place.")
            play.change(other, x=zone.x, y=zone.y)
    play.change(zone, x=x, y=y)


def nearest_alike(zone: Zone, graph: ZoneGraph) -> Zone | None:
    """Finds the nearest zone that is equally secret, so that a step there shows or hides nobody."""
    nearest = (graph.zones[id] for id in [*graph.distances(zone.id), *graph.zones])
    return next((z for z in nearest if z.id != zone.id and z.secret == zone.secret), None)


def remove_zone(play: Play, zone: Zone) -> None:
    """Deletes a zone. Whoever stood there steps into the nearest one, and a track closes up."""
    graph = ZoneGraph.seen(play, zone.map)
    if refuge := nearest_alike(zone, graph):
        for token in graph.standing_in(zone.id):
            move_token(play, token, refuge.id)
    play.delete(zone)
    if graph.map.track:
        for ahead in _road(graph):
            if ahead.x > zone.x:
                play.change(ahead, x=ahead.x - 1)
        if len(ends := graph.neighbours(zone.id)) == 2:
            link_zones(play, zone.map, [(ends[0], ends[1])])


def place_token(play: Play, who: str, zone: str, *, secret: bool = False) -> Token:
    """Puts someone in a zone, or moves them there. A hidden character gets a secret token."""
    place = play.get(Zone, zone)
    tokens = [token for token in play.all(Token) if token.map == place.map]
    if token := next((token for token in tokens if token.who == who), None):
        return move_token(play, token, zone)
    if len(tokens) >= MOST_TOKENS:
        raise Refusal(f"A map holds up to {MOST_TOKENS} tokens.")
    secret = secret or (play.get(Record, who).hidden and not place.hidden)
    return attach(play, Token(map=place.map, zone=zone, who=who, secret=secret))


def move_token(play: Play, token: Token, zone: str) -> Token:
    return attach(play, structs.replace(play.get(Token, token.id), zone=zone))


def order_road(play: Play, map: str, road: list[str]) -> None:
    """Puts all of a track's zones in this order, from back to front."""
    graph = ZoneGraph.seen(play, map)
    start = min((zone.x for zone in graph.zones.values()), default=0)
    for x, id in enumerate(road, start):
        play.change(graph.zones[id], x=x)
    kept = set(pairwise(road))
    for link in graph.links:
        if kept.isdisjoint({(link.one, link.other), (link.other, link.one)}):
            play.remove(link)
    link_zones(play, map, pairwise(road))


def advance_road(play: Play, map: str) -> None:
    """On a track, lays road ahead of the leader and drops what lies far behind the last racer."""
    graph = ZoneGraph.seen(play, map)
    places = [graph.zones[token.zone].x for token in graph.tokens.values() if not token.secret]
    if not graph.map.track or not places:
        return
    road = _road(graph)
    first = next(z for z in road if z.x >= min(places) - ROAD_BEHIND or _is_kept(play, z))
    for zone in road[: road.index(first)]:
        for token in graph.standing_in(zone.id):
            move_token(play, token, first.id)
        play.delete(zone)
    extend_road(play, map, first.x, max(places) + ROAD_AHEAD)


def _is_kept(play: Play, zone: Zone) -> bool:
    attached = play.public().all(Attached)
    return any(one.keeps_road and zone.id in one.anchors() for one in attached)


def extend_road(play: Play, map: str, back: int, front: int) -> None:
    """Lays a track as far back and ahead as these values of `x`, if the map has room."""
    road = _road(ZoneGraph.seen(play, map))
    room = MOST_ZONES - len(road)
    if ahead := range(road[-1].x + 1, front + 1)[:room]:
        add_zones(play, map, [_stretch(map, x) for x in ahead])
    if behind := range(road[0].x - 1, back - 1, -1)[: room - len(ahead)]:
        added = [attach(play, _stretch(map, x)) for x in behind]
        link_zones(play, map, pairwise(zone.id for zone in (road[0], *added)))


def _stretch(map: str, x: int) -> Zone:
    return Zone(map=map, name=_STRETCHES[x % len(_STRETCHES)], x=x)


def _road(graph: ZoneGraph) -> list[Zone]:
    return sorted(graph.zones.values(), key=lambda zone: zone.x)
