"""The map block: what a screen is sent to draw a map, and what a game adds to it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from tableside.engine.panels import Block, Tap
from tableside.log.line import Mood
from tableside.table.zones.graph import ZoneGraph
from tableside.table.zones.records import Zone

MapIcon = Literal["", "cover", "rough", "danger", "doom", "wall", "high", "tilt", "push", "find"]


class MapLabel(Struct, frozen=True, omit_defaults=True, gc=False):
    """Words on a zone or a token. The seat's offers that are `about` the same record go with it."""

    text: str
    sign: MapIcon = ""
    detail: str = ""
    free: int = 0
    """How many free uses it carries, drawn as stars."""
    toward: str = ""
    """The zone that an arrow points to."""
    about: str = ""


class ZoneLook(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a game says of a zone. A `lit` zone stands out, and a touch sends its `tap`."""

    marks: tuple[MapLabel, ...] = ()
    goal: Mood = ""
    """Flags the zone as a goal: `good` for the players, `bad` for their opponents."""
    lit: bool = False
    hint: str = ""
    tap: Tap | None = None


class TokenLook(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a game says of a token. Each side has its own shape as well as its own colour."""

    name: str
    side: Literal[0, 1, 2] = 0
    """The players, their opponents, or neither."""
    detail: str = ""
    count: int = 1
    out: bool = False
    marks: tuple[MapLabel, ...] = ()


class Progress(Struct, frozen=True, omit_defaults=True, gc=False):
    """How near an ending is. With no `of`, it is only stated."""

    label: str
    value: int = 0
    of: int = 0
    mood: Mood = ""


class MapPick(Struct, frozen=True, omit_defaults=True, gc=False):
    """Lets a touch on a zone or a token answer `field` in the seat's offers with this `verb`.

    The screen shows the hint of the option that was touched and the odds, for each option of the
    field `compare` if there is one. With `about`, only the offers about that record count.
    """

    verb: str
    field: str
    on: Literal["zone", "token"] = "zone"
    compare: str = ""
    about: str = ""


class DrawnZone(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    name: str
    x: int
    y: int
    enter: int = 0
    leave: int = 0
    impassable: bool = False
    hidden: bool = False
    look: ZoneLook | None = None


class DrawnToken(Struct, frozen=True, omit_defaults=True, gc=False):
    who: str
    zone: int
    """The index of the token's zone in `ZoneMap.zones`."""
    look: TokenLook
    hidden: bool = False


class ZoneMap(Block, frozen=True, tag="map"):
    """The block that `draw_map` makes. The two ends of a link are indexes into `zones`."""

    map: str
    zones: tuple[DrawnZone, ...]
    links: tuple[tuple[int, int], ...]
    tokens: tuple[DrawnToken, ...]
    track: bool = False
    turn: str = ""
    progress: tuple[Progress, ...] = ()
    picks: tuple[MapPick, ...] = ()


def _worth_drawing(graph: ZoneGraph, looks: Mapping[str, ZoneLook]) -> Mapping[str, Zone]:
    """Returns the zones to draw. A track starts just behind its last token, lit zone or goal."""
    if not graph.map.track or not graph.tokens:
        return graph.zones
    last = min(graph.zones[token.zone].x for token in graph.tokens.values())
    marked = (graph.zones[id].x for id, look in looks.items() if look.lit or look.goal)
    start = min((last - 1, *marked))
    road = sorted(graph.zones.values(), key=lambda zone: zone.x)
    return {zone.id: zone for zone in road if zone.x >= start}


def draw_map(
    graph: ZoneGraph,
    label: str,
    *,
    tokens: Mapping[str, TokenLook],
    zones: Mapping[str, ZoneLook] | None = None,
    turn: str = "",
    progress: Iterable[Progress] = (),
    picks: Iterable[MapPick] = (),
) -> ZoneMap:
    """Makes a map's block. `tokens` and `turn` use characters' ids, and `zones` uses zones' ids."""
    looks = zones or {}
    drawn = _worth_drawing(graph, looks)
    places = {id: place for place, id in enumerate(drawn)}
    return ZoneMap(
        label,
        graph.map.id,
        tuple(
            DrawnZone(
                z.id, z.name, z.x, z.y, z.enter, z.leave, z.impassable, z.secret, looks.get(id)
            )
            for id, z in drawn.items()
        ),
        tuple(
            (places[link.one], places[link.other])
            for link in graph.links
            if link.one in places and link.other in places
        ),
        tuple(
            DrawnToken(who, places[token.zone], tokens[who], token.secret)
            for who, token in graph.tokens.items()
            if who in tokens
        ),
        graph.map.track,
        turn,
        tuple(progress),
        tuple(picks),
    )
