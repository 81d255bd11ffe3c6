"""Where a side starts, if none of it is on the map when a conflict begins."""

from tableside.kit import Ask, Sight, named
from tableside.kit.maps import Token, Zone

from ..conflict import Conflict
from ..sheet import Sheet


def lacks_a_side(conflict: Conflict, sight: Sight) -> bool:
    absent = _absent_party(conflict, sight) or _absent_foes(conflict, sight)
    return bool(absent and _zones(conflict, sight))


def ask_starts(conflict: Conflict, ask: Ask) -> list[tuple[Sheet, Zone]]:
    zones, starts = _zones(conflict, ask.sight), []
    if party := _absent_party(conflict, ask.sight):
        taking = ask.some_of("party", "Who takes part", named(party), default=party)
        zone = ask.one_of("zone", "Where they start", named(zones), default=zones[0])
        starts += [(sheet, zone) for sheet in taking]
    if foes := _absent_foes(conflict, ask.sight):
        taking = ask.some_of("foes", "Who opposes the party", named(foes), default=foes)
        if taking:
            label = "Where the opposition starts"
            zone = ask.one_of("foes_zone", label, named(zones), default=zones[0])
            starts += [(sheet, zone) for sheet in taking]
    return starts


def _zones(conflict: Conflict, sight: Sight) -> list[Zone]:
    return [zone for zone in sight.all(Zone) if zone.map == conflict.map and not zone.secret]


def _absent_party(conflict: Conflict, sight: Sight) -> list[Sheet]:
    here = {token.who for token in sight.all(Token) if token.map == conflict.map}
    party = sight.party(Sheet)
    return [] if any(sheet.id in here for sheet in party) else party


def _absent_foes(conflict: Conflict, sight: Sight) -> list[Sheet]:
    """Returns the opponents in sight who are in no conflict, if this one has no opposition."""
    foes = {one.id for one in sight.all(Sheet) if one.side == "opposition"}
    here = (token.who for token in sight.all(Token) if token.map == conflict.map)
    return unplaced_foes(sight) if conflict.state == "over" or foes.isdisjoint(here) else []


def unplaced_foes(sight: Sight) -> list[Sheet]:
    """Returns the opponents in sight who are in no conflict, not even a hidden one."""
    maps = {one.map for one in sight.all(Conflict) if one.state != "over"}
    placed = {token.who for token in sight.all(Token) if token.map in maps}
    foes = (one for one in sight.all(Sheet) if one.side == "opposition" and one.id not in placed)
    return [one for one in foes if one.standing and not (one.hidden or one.benched)]
