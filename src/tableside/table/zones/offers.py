"""The GM's offers for building a map, before play or during it."""

from collections.abc import Callable, Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.offer import Effect, Offer
from tableside.engine.record import GM, GM_ONLY, Character
from tableside.engine.sight import Sight
from tableside.table.zones import editing, placing
from tableside.table.zones.graph import ZoneGraph
from tableside.table.zones.records import Map


def map_offers(map: Map, sight: Sight) -> Iterator[Offer]:
    if not sight.sees(GM_ONLY):
        return
    graph = ZoneGraph.seen(sight, map.id)
    zones, tokens = graph.zones.values(), graph.tokens.values()
    free = bool(zones) and not map.track
    loose = any(len(graph.neighbours(id)) < len(zones) - 1 for id in graph.zones)
    can_hide = free and placing.concealable(graph, sight)
    can_reveal = any(zone.secret for zone in zones)
    can_place = zones and sight.exists(Character)
    in_sight = placing.gm_characters(graph, sight, secret=False)
    hidden = placing.gm_characters(graph, sight, secret=True)
    forms: list[tuple[str, str, Callable[[ZoneGraph, Ask], Effect], object]] = [
        ("sketch-zones", "Add zones", editing.ask_sketch, True),
        ("add-zone", "Add a zone beside another", editing.ask_new_zone, free),
        ("edit-zone", "Name and border", editing.ask_edit, zones),
        ("link-zones", "Link two zones", editing.ask_link, free and loose),
        ("unlink-zones", "Unlink two zones", editing.ask_unlink, free and graph.links),
        ("move-zone", "Move a zone", editing.ask_move, free),
        ("hide-zone", "Hide a zone", placing.ask_zone_to_hide, can_hide),
        ("reveal-zone", "Reveal a zone", placing.ask_zone_to_reveal, can_reveal),
        ("remove-zone", "Delete a zone", editing.ask_removal, zones),
        ("place-token", "Put someone on the map", placing.ask_placing, can_place),
        ("hide-token", "Hide someone", placing.ask_who_hides, in_sight),
        ("reveal-token", "Reveal someone", placing.ask_who_is_revealed, hidden),
        ("remove-token", "Take someone off the map", placing.ask_who_leaves, tokens),
    ]
    for verb, label, form, possible in forms:
        if possible:
            grave = verb == "remove-zone"
            yield Offer(verb, label, GM, form=partial(form, graph), about=map.id, grave=grave)
    if free:
        yield Offer(
            "arrange-map", "Tidy the layout", GM, partial(editing.arrange, graph), about=map.id
        )
