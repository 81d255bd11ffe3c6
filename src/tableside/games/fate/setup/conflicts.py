"""The GM frames a conflict, begins it, links it to another, and can end it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from tableside.kit import (
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Choice,
    Effect,
    Offer,
    Play,
    Record,
    Scene,
    Sight,
    named,
    start_scene,
)
from tableside.kit.maps import (
    Map,
    Zone,
    ZoneGraph,
    add_zones,
    advance_road,
    attach,
    place_token,
    reveal_map,
)
from tableside.kit.table import count_as_prepared

from ..arena import Arena
from ..conflict import Conflict, FateStep, Trigger, is_unplayed, when_idle
from ..endings import OUTCOMES, Ending, endings
from ..flow import begin, finish
from ..harm import Hit
from ..sheet import SIDE_NAMES, Sheet, Side
from ..skills import Kind
from ..vehicle import ask_vehicle
from ..victory import TakeOut, victories_in
from .aspects import ask_zone_aspect
from .characters import ask_opposition
from .starts import ask_starts, lacks_a_side
from .victories import ask_victory

# What each kind of conflict is for, and its name if the GM gives none.
_KINDS: dict[Kind, tuple[str, str]] = {
    "physical": ("Fists and guns", "The fight"),
    "social": ("A party, a negotiation", "The conversation"),
    "access": ("A lock, a firewall", "The break-in"),
    "research": ("A library, the streets", "The search"),
    "repair": ("A machine, a patient", "The repair"),
    "vehicle": ("Wheels, wings or hooves", "The chase"),
}


def framing_offers(sight: Sight) -> Iterator[Offer]:
    help = "Makes a map with the party on it. Add zones and opposition there, then begin."
    label = "Frame a conflict"
    yield Offer("frame-conflict", label, GM, form=_ask_frame, help=help, weight=when_idle(sight))


def _ask_frame(ask: Ask) -> Effect:
    kinds = [Choice(kind, kind.title(), hint) for kind, (hint, _) in _KINDS.items()]
    kind: Kind = ask.one_of("kind", "Kind", kinds, default="physical")
    usual = _KINDS[kind][1]
    name = ask.text("name", "Name", example=usual) or usual
    zone = ask.text("zone", "The first zone", example="The way in") or "The way in"
    party = ask.sight.party(Sheet)
    taking = ask.some_of("party", "Who starts there", named(party), default=party) if party else ()
    road = kind == "vehicle" and ask.yes_no("track", "A road that unrolls ahead", default=True)
    hidden = ask.yes_no("hidden", "Hidden from the players")
    map = Map(name=name, track=road, audience=GM_ONLY if hidden else EVERYONE)
    return partial(_frame, map, kind, zone, taking)


def _frame(map: Map, kind: Kind, first: str, party: tuple[Sheet, ...], play: Play) -> None:
    map = play.put(map)
    conflict = attach(play, Conflict(name=map.name, kind=kind, map=map.id))
    attach(play, TakeOut(conflict=conflict.id))
    (zone,) = add_zones(play, map.id, [Zone(map=map.id, name=first)])
    for sheet in party:
        place_token(play, sheet.id, zone.id)
    advance_road(play, map.id)
    play.whisper(map.audience, f"{play.who} framed a conflict: {map.name}.", style="aside")


def begin_offers(conflict: Conflict, sight: Sight) -> Iterator[Offer]:
    if conflict.state == "ready" and not conflict.hidden and sight.sees(GM_ONLY):
        yield _begin_offer(conflict, "Begin the conflict", sight)


def _begin_offer(conflict: Conflict, label: str, sight: Sight) -> Offer:
    offer = partial(Offer, "begin", label, GM, about=conflict.id)
    if conflict.state == "over":
        help = "Everyone stays put. A way to win that still holds counts once it is met anew."
        return offer(partial(_begin, conflict), help=help)
    help = "Shows the map, and asks for initiative."
    if lacks_a_side(conflict, sight):
        return offer(form=partial(_ask_entrance, conflict), help=help)
    if decided := endings(Arena(sight, conflict.id, as_shown=True)):
        return offer(form=partial(_warn_and_begin, conflict, decided), help=help)
    return offer(partial(_begin, conflict), help=help)


def _ask_entrance(conflict: Conflict, ask: Ask) -> Effect:
    starts = ask_starts(conflict, ask)

    def enter(play: Play) -> None:
        for sheet, zone in starts:
            place_token(play, sheet.id, zone.id)
        _begin(conflict, play)

    return enter


def _warn_and_begin(conflict: Conflict, decided: list[Ending], ask: Ask) -> Effect:
    for ending in decided:
        outcome = OUTCOMES[ending.winner].lower()
        result = f"It is already decided: {outcome}. " if ending.ends else ""
        ask.remark(f"{result}{ending.why} If you begin, that counts only when you say so.")
    ask.confirm = "Begin anyway"
    return partial(_begin, conflict)


def _begin(conflict: Conflict, play: Play) -> None:
    if not play.exists(Scene):
        start_scene(play, conflict.name)
    if is_unplayed(play):
        count_as_prepared(play)
    begin(play, conflict)
    waiting = [one for one in play.public().all(Conflict) if one.state == "ready"]
    for other in waiting:
        if other.shares_turns and not any(one.conflict == other.id for one in _starts(play)):
            begin(play, other)


def _starts(sight: Sight) -> list[Trigger]:
    return [trigger for trigger in sight.all(Trigger) if trigger.effect == "start"]


def conflict_offers(conflict: Conflict, sight: Sight) -> Iterator[Offer]:
    if not sight.sees(GM_ONLY):
        return
    graph, offer = ZoneGraph.seen(sight, conflict.map), partial(Offer, by=GM, about=conflict.id)
    if conflict.state == "running":
        yield offer("end-conflict", "End the conflict", form=partial(_ask_end, conflict))
    elif conflict.hidden:
        yield _begin_offer(conflict, "Begin now", sight)
        yield offer("show-map", "Show the map", do=partial(_show, conflict))
    elif conflict.state == "over" and not _is_forfeit(Arena(sight, conflict.id)):
        yield _begin_offer(conflict, "Begin again", sight)
    sides = sight.values_of(Sheet, "side")
    alone = all(side == "players" for id, side in sides.items() if id in graph.tokens)
    weight: Literal["move"] | None = "move" if alone or conflict.state == "ready" else None
    form = partial(_ask_foe, conflict, graph)
    yield offer("add-opposition", "Add opposition", form=form, weight=weight)
    if graph.zones:
        yield offer("add-zone-aspect", "Add a zone aspect", form=partial(ask_zone_aspect, graph))
    if conflict.kind == "vehicle" and Arena(sight, conflict.id).standing:
        help = "One character drives it, and it carries all who are aboard."
        yield offer("add-vehicle", "Add a vehicle", form=partial(ask_vehicle, conflict), help=help)
    # A lock or a chase is seldom won by taking everyone out, so its card asks for another way.
    wanted = conflict.state == "ready" and conflict.kind != "physical"
    form = partial(ask_victory, conflict, graph)
    yield offer("add-victory", "Add a way to win", form=form, weight="move" if wanted else None)
    if any(other.id != conflict.id for other in sight.all(Conflict)):
        help = "Lets another conflict’s end, or one of its conditions, start or end this one."
        yield offer(
            "link-conflict", "Link to a conflict", form=partial(_ask_link, conflict), help=help
        )


def _is_forfeit(arena: Arena) -> bool:
    """Says whether a side has lost by something other than a victory condition."""
    return any(ending.victory is None for ending in endings(arena))


def _show(conflict: Conflict, play: Play) -> None:
    reveal_map(play, conflict.map)
    play.announce(f"Revealed: {conflict.name}.")


def _ask_foe(conflict: Conflict, graph: ZoneGraph, ask: Ask) -> Effect:
    zones = [Choice(one.item.id, one.label) for one in named(graph.zones.values())]
    usual = zones[0 if graph.map.track else -1].item if zones else ""
    places = [*zones, Choice("", "Off the map", value="none")]
    return ask_opposition(conflict, ask.one_of("zone", "Zone", places, default=usual), ask)


def _ask_end(conflict: Conflict, ask: Ask) -> Effect:
    winner: Side = ask.one_of("winner", "Who wins", SIDE_NAMES)
    return partial(_end, conflict, winner)


def _end(conflict: Conflict, winner: Side, play: Play) -> None:
    for step in play.all(FateStep):
        if step.conflict == conflict.id and not isinstance(step, Hit):
            play.remove(step)
    finish(play, conflict, None if winner == "neither" else winner, "The GM calls it.")


def causes(conflict: Conflict, sight: Sight) -> list[Choice[Record]]:
    """Lists the other conflicts and their conditions, any of which could start or end this one."""
    choices: list[Choice[Record]] = []
    for other in named(one for one in sight.all(Conflict) if one.id != conflict.id):
        arena = Arena(sight, other.item.id)
        choices.append(Choice(other.item, "It ends", section=other.label))
        choices += [
            Choice(victory, victory.standing(arena).words, section=other.label)
            for victory in victories_in(other.item.id, sight)
        ]
    return choices


def _ask_link(conflict: Conflict, ask: Ask) -> Effect:
    cause = ask.one_of("cause", "When", causes(conflict, ask.sight))
    effects = {"start": "Begins", "end": "Ends, with the same winner"}
    starts = ask.one_of("effect", f"“{conflict.name}”", effects, default="start") == "start"
    help = "Otherwise it has an initiative and turns of its own."
    shares = conflict.shares_turns
    if starts:
        shares = ask.yes_no("shares_turns", "On the same turn order", default=True, help=help)
    trigger = Trigger(cause=cause.id, conflict=conflict.id, effect="start" if starts else "end")
    return partial(_link, conflict, trigger, shares)


def _link(conflict: Conflict, trigger: Trigger, shares_turns: bool, play: Play) -> None:
    play.put(trigger)
    play.change(conflict, shares_turns=shares_turns)
    play.whisper(GM_ONLY, f"“{conflict.name}” is linked to another conflict.", style="aside")
