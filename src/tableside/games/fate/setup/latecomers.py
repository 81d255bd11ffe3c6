"""Players' characters and opponents who are on no map, and the GM's way to bring them in."""

from collections.abc import Iterator
from functools import partial

from tableside.kit import GM, GM_ONLY, Ask, Effect, Offer, Play, Sight, named
from tableside.kit.maps import Token, Zone, place_token

from ..arena import Arena
from ..conflict import Conflict
from ..sheet import Sheet
from .starts import unplaced_foes


def onlookers(conflict: Conflict, sight: Sight) -> list[Sheet]:
    """Returns the characters that somebody plays, but who stand in no conflict that is in sight."""
    public = sight.public()
    maps = {one.map for one in public.all(Conflict) if one.state != "over"}
    if conflict.map not in maps:
        return []
    placed = {token.who for token in public.all(Token) if token.map in maps}
    absent = (one for one in public.party(Sheet) if one.standing and one.id not in placed)
    return [one for one in absent if sight.player_of(one.id)]


def joining_offers(conflict: Conflict, sight: Sight) -> Iterator[Offer]:
    if not sight.sees(GM_ONLY) or conflict.hidden or conflict.state == "over":
        return
    groups = [("bring-in", [sheet]) for sheet in onlookers(conflict, sight)]
    if foes := unplaced_foes(sight):
        groups.append(("bring-in-opposition", foes))
    if groups and (arena := Arena(sight, conflict.id)).graph.zones:
        for verb, sheets in groups:
            label = f"Bring in {'an opponent' if sheets[1:] else sheets[0].name}"
            form = partial(_ask_entrance, arena, sheets)
            yield Offer(verb, label, GM, form=form, about=conflict.id)


def _ask_entrance(arena: Arena, sheets: list[Sheet], ask: Ask) -> Effect:
    sheet = ask.one_of("who", "Who", named(sheets)) if sheets[1:] else sheets[0]
    zones = list(arena.graph.zones.values())
    usual = next(map(arena.zone_of, arena.side(sheet.side)), zones[0])
    zone = ask.one_of("zone", "Zone", named(zones), default=usual)
    ask.words("How they arrive")
    return partial(_enter, sheet, zone)


def _enter(sheet: Sheet, zone: Zone, play: Play) -> None:
    play.announce(sheet.does(f"join in, at {zone.name}."), about=sheet.id)
    place_token(play, sheet.id, zone.id)
