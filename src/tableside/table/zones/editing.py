"""The GM's forms for adding, linking, moving and deleting zones."""

from collections.abc import Iterable
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import named
from tableside.engine.offer import Effect
from tableside.engine.play import Play
from tableside.engine.record import GM_ONLY, Record
from tableside.table.zones import building
from tableside.table.zones.borders import set_border
from tableside.table.zones.graph import ZoneGraph
from tableside.table.zones.records import FARTHEST_CELL, HIGHEST_BORDER, Border, Map, Zone
from tableside.table.zones.sketch import Sketch, read_sketch, road_with
from tableside.text.names import name_key

_MAP_HELP = "Put > between zones that are next to each other, and start a new line to branch off."
_ROAD_HELP = "Put > between zones, from the one that they follow. A road has no branches."
_BORDER_HELP = "End a name with its border, as in Keep 3/1: 3 to enter, 1 to leave."


def tell(play: Play, deed: str, *subjects: Record) -> None:
    """Tells what the GM did to all who can see everything that it names."""
    hidden = any(subject.hidden for subject in subjects)
    audience = GM_ONLY if hidden else subjects[0].audience
    play.whisper(audience, f"{play.who} {deed}.", style="aside")


def choose_zone(ask: Ask, zones: Iterable[Zone], name: str = "zone", label: str = "Zone") -> Zone:
    return ask.one_of(name, label, named(zones))


def _cell(ask: Ask, x: int, y: int) -> tuple[int, int]:
    reach = -FARTHEST_CELL, FARTHEST_CELL
    return ask.integer("x", "Column", *reach, default=x), ask.integer("y", "Row", *reach, default=y)


def ask_sketch(graph: ZoneGraph, ask: Ask) -> Effect:
    example = "Gate > Yard > Keep 3/1" + ("" if graph.map.track else "\nYard > Stables")
    help = f"{_ROAD_HELP if graph.map.track else _MAP_HELP} {_BORDER_HELP}"
    text = ask.text("zones", "Zones", long=True, required=True, example=example, help=help)
    hidden = not graph.map.track and ask.yes_no("hidden", "Hide the new zones from the players")
    sketch = read_sketch(text)
    known = {name_key(zone.name): zone for zone in graph.zones.values()}
    road = sorted(known, key=lambda found: known[found].x)
    road = road_with(sketch, road) if graph.map.track else []
    if new := [name for found, name in sketch.names.items() if found not in known]:
        ask.remark(f"New: {' · '.join(new)}")
    in_sight = [found for found, zone in known.items() if not zone.secret]
    apart = known.keys().isdisjoint(sketch.names)
    if new and apart and len(in_sight) == 1 and not (hidden or graph.map.track):
        # Whoever stands in a new map's only zone would otherwise be cut off from all the rest.
        sketch.links.append((in_sight[0], name_key(new[0])))
        ask.remark(f"{known[in_sight[0]].name} leads to {new[0]}.")
    return partial(_draw_sketch, graph.map, sketch, known, road, hidden)


def _draw_sketch(
    map: Map, sketch: Sketch, known: dict[str, Zone], road: list[str], hidden: bool, play: Play
) -> None:
    names = [name for found, name in sketch.names.items() if found not in known]
    added = building.add_zones(
        play, map.id, [Zone(map=map.id, name=name, secret=hidden) for name in names]
    )
    zones = known | {name_key(zone.name): zone for zone in added}
    for found, (enter, leave) in sketch.borders.items():
        set_border(play, zones[found], Border(enter, leave, zones[found].impassable))
    if map.track:
        building.order_road(play, map.id, [zones[found].id for found in road])
    else:
        building.link_zones(play, map.id, [(zones[a].id, zones[b].id) for a, b in sketch.links])
        building.arrange_zones(play, map.id, {zone.id for zone in added})
    tell(play, f"drew on the map of {map.name}", map, *(zones[found] for found in sketch.names))


def ask_new_zone(graph: ZoneGraph, ask: Ask) -> Effect:
    beside = choose_zone(ask, graph.zones.values(), label="Next to")
    name = ask.text("name", "Name", required=True)
    x, y = _cell(ask, beside.x + 1, beside.y)

    def add(play: Play) -> None:
        # What is built on to a secret zone is a secret too.
        new = Zone(map=beside.map, name=name, x=x, y=y, secret=beside.secret)
        [zone] = building.add_zones(play, beside.map, [new])
        building.link_zones(play, zone.map, [(beside.id, zone.id)])
        building.arrange_zones(play, zone.map, ())
        tell(play, f"added the zone {zone.name}", zone)

    return add


def ask_edit(graph: ZoneGraph, ask: Ask) -> Effect:
    zone = choose_zone(ask, graph.zones.values())
    name = ask.text("name", "Name", default=zone.name, required=True)
    enter = ask.integer("enter", "Border, to enter", 0, HIGHEST_BORDER, default=zone.enter)
    leave = ask.integer("leave", "Border, to leave", 0, HIGHEST_BORDER, default=zone.leave)
    impassable = ask.yes_no("impassable", "Impassable", default=zone.impassable)
    ask.confirm = "Save"

    def edit(play: Play) -> None:
        set_border(play, play.change(zone, name=name), Border(enter, leave, impassable))
        border = "impassable" if impassable else f"border {enter}/{leave}"
        renamed = f"renamed the zone {zone.name} to {name}"
        if name == zone.name:
            tell(play, f"changed the zone {name}: {border}", zone)
        elif (enter, leave, impassable) == (zone.enter, zone.leave, zone.impassable):
            tell(play, renamed, zone)
        else:
            tell(play, f"{renamed}: {border}", zone)

    return edit


def ask_link(graph: ZoneGraph, ask: Ask) -> Effect:
    zones = graph.zones.values()
    one = choose_zone(ask, (z for z in zones if len(graph.neighbours(z.id)) < len(zones) - 1))
    near = {one.id, *graph.neighbours(one.id)}
    other = choose_zone(ask, (zone for zone in zones if zone.id not in near), "to", "Next to")

    def link(play: Play) -> None:
        building.link_zones(play, one.map, [(one.id, other.id)])
        tell(play, f"linked {one.name} and {other.name}", one, other)

    return link


def ask_unlink(graph: ZoneGraph, ask: Ask) -> Effect:
    one = choose_zone(ask, (zone for zone in graph.zones.values() if graph.neighbours(zone.id)))
    other = choose_zone(
        ask, (graph.zones[id] for id in graph.neighbours(one.id)), "to", "Cut off from"
    )

    def unlink(play: Play) -> None:
        for link in graph.links:
            if {link.one, link.other} == {one.id, other.id}:
                play.remove(link)
        tell(play, f"unlinked {one.name} and {other.name}", one, other)

    return unlink


def ask_move(graph: ZoneGraph, ask: Ask) -> Effect:
    zone = choose_zone(ask, graph.zones.values())
    x, y = _cell(ask, zone.x, zone.y)
    return lambda play: building.move_zone(play, zone, x, y)


def arrange(graph: ZoneGraph, play: Play) -> None:
    building.arrange_zones(play, graph.map.id, graph.zones)


def ask_removal(graph: ZoneGraph, ask: Ask) -> Effect:
    zone = choose_zone(ask, graph.zones.values())
    if graph.standing_in(zone.id):
        nearest = building.nearest_alike(zone, graph)
        where = f"steps into {nearest.name}" if nearest else "is taken off the map"
        ask.remark(f"Whoever is there {where}.")

    def remove(play: Play) -> None:
        building.remove_zone(play, zone)
        tell(play, f"deleted the zone {zone.name}", zone)

    return remove
