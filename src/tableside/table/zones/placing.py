"""The GM's forms for placing people on a map, and for hiding or revealing them and zones."""

from functools import partial

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import named
from tableside.engine.offer import Effect
from tableside.engine.play import Play
from tableside.engine.record import Character, Record
from tableside.engine.sight import Sight
from tableside.table.zones import building
from tableside.table.zones.editing import choose_zone, tell
from tableside.table.zones.graph import ZoneGraph
from tableside.table.zones.records import Zone
from tableside.table.zones.secrecy import attach


def _party(sight: Sight) -> set[str]:
    return set(sight.ids_where(Character, "npc", False))


def concealable(graph: ZoneGraph, sight: Sight) -> list[Zone]:
    """Lists the zones that can be hidden, which are those with no player's character in them."""
    party = _party(sight)
    occupied = {token.zone for token in graph.tokens.values() if token.who in party}
    return [zone for id, zone in graph.zones.items() if not zone.secret and id not in occupied]


def ask_zone_to_hide(graph: ZoneGraph, ask: Ask) -> Effect:
    zone = choose_zone(ask, concealable(graph, ask.sight))

    def hide(play: Play) -> None:
        hidden = attach(play, structs.replace(zone, secret=True))
        closed = building.close_gaps(play, zone.map, [zone.id])
        also = ", and the map closed up" if closed else ""
        tell(play, f"hid the zone {zone.name}{also}", hidden)

    return hide


def ask_zone_to_reveal(graph: ZoneGraph, ask: Ask) -> Effect:
    return partial(
        _uncover, choose_zone(ask, (zone for zone in graph.zones.values() if zone.secret))
    )


def _uncover(zone: Zone, play: Play) -> None:
    zone = attach(play, structs.replace(zone, secret=False))
    play.whisper(zone.audience, f"Revealed: {zone.name}.")


def ask_placing(graph: ZoneGraph, ask: Ask) -> Effect:
    who = ask.one_of("who", "Who", named(ask.sight.all(Character)))
    zone = choose_zone(ask, graph.zones.values())

    def place(play: Play) -> None:
        if zone.secret and not who.npc:
            _uncover(zone, play)
        token = building.place_token(play, who.id, zone.id)
        tell(play, f"put {who.name} in {zone.name}", token)
        building.advance_road(play, zone.map)

    return place


def gm_characters(graph: ZoneGraph, sight: Sight, *, secret: bool) -> list[str]:
    """Lists the ids of those on the map, openly or in secret, who are not players' characters."""
    party = _party(sight)
    return [
        who for who, token in graph.tokens.items() if token.secret == secret and who not in party
    ]


def _ask_gm_character(graph: ZoneGraph, ask: Ask, *, secret: bool) -> Record:
    ids = gm_characters(graph, ask.sight, secret=secret)
    return ask.one_of("who", "Who", named(ask.sight.get(Record, id) for id in ids))


def ask_who_hides(graph: ZoneGraph, ask: Ask) -> Effect:
    who = _ask_gm_character(graph, ask, secret=False)

    def hide(play: Play) -> None:
        token = attach(play, structs.replace(graph.tokens[who.id], secret=True))
        tell(play, f"hid {who.called}", token)

    return hide


def ask_who_is_revealed(graph: ZoneGraph, ask: Ask) -> Effect:
    who = _ask_gm_character(graph, ask, secret=True)

    def reveal(play: Play) -> None:
        token = attach(play, structs.replace(graph.tokens[who.id], secret=False))
        play.whisper(token.audience, f"Revealed: {who.called}, in {graph.zones[token.zone].name}.")

    return reveal


def ask_who_leaves(graph: ZoneGraph, ask: Ask) -> Effect:
    who = ask.one_of("who", "Who", named(ask.sight.get(Record, id) for id in graph.tokens))

    def remove(play: Play) -> None:
        play.remove(graph.tokens[who.id])
        tell(play, f"took {who.called} off the map", graph.tokens[who.id])

    return remove
