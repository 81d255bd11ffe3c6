"""A picture under a zone map, and the places of the zones on it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import named
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play, watch
from tableside.engine.record import GM, GM_ONLY
from tableside.engine.sight import Sight
from tableside.table.pictures.asking import ask_area, ask_picture, has_pictures
from tableside.table.pictures.records import (
    WHOLE,
    Background,
    BackgroundPicture,
    Picture,
    PictureArea,
    ZoneArea,
)
from tableside.table.zones.records import Map, Zone
from tableside.table.zones.secrecy import attach

_NEW_SIDE = 200
"""The width and height of a zone that is added over a background."""


def background_offers(map: Map, sight: Sight) -> Iterator[Offer]:
    if map.track or not has_pictures(sight):
        return
    form = partial(_ask_background, map)
    yield Offer("map-background", f"Set the background of {map.name}", GM, form=form, about=map.id)
    if background := _background_of(map.id, sight):
        form = partial(_ask_place, background)
        yield Offer("place-zone", "Place a zone on the background", GM, form=form, about=map.id)


def _background_of(map: str, sight: Sight) -> Background | None:
    return next((one for one in sight.all(Background) if one.map == map), None)


def _zones_of(map: str, sight: Sight) -> list[Zone]:
    return [zone for zone in sight.all(Zone) if zone.map == map]


def _areas_on(background: Background, sight: Sight) -> dict[str, ZoneArea]:
    return {one.zone: one for one in sight.all(ZoneArea) if one.background == background.id}


def _ask_background(map: Map, ask: Ask) -> Effect:
    old = _background_of(map.id, ask.sight)
    sources = ask.sight.all(BackgroundPicture)
    now = next((one.picture for one in sources if old and one.background == old.id), "")
    picture, alt = ask_picture(ask, now, old.alt if old else "", none="No background")
    ask.confirm = "Set the background"
    help = "Keep it hidden until each hidden zone lies over its part of the picture."
    unplaced = picture != now and any(zone.secret for zone in _zones_of(map.id, ask.sight))
    usual = unplaced or bool(old and old.secret)
    secret = bool(picture) and ask.yes_no(
        "secret", "Hidden from the players", default=usual, help=help
    )
    if old and picture and picture == now:
        return partial(_change, structs.replace(old, alt=alt, secret=secret))
    return partial(_replace, old, Background(map=map.id, alt=alt, secret=secret), picture)


def _change(background: Background, play: Play) -> None:
    deed = "changed"
    if background.secret != play.get(Background, background.id).secret:
        deed = "hid" if background.secret else "revealed"
    background = attach(play, background)
    play.whisper(background.audience, f"{play.who} {deed} the map’s background.", style="aside")


def _replace(old: Background | None, new: Background, picture: str, play: Play) -> None:
    """Replaces or removes a map's background.

    Another picture is another record, so that no screen keeps the old one under that id.
    """
    placed = _areas_on(old, play) if old else {}
    if old:
        play.delete(old)
    if not picture:
        audience = old.audience if old else GM_ONLY
        play.whisper(audience, f"{play.who} took the map’s background away.", style="aside")
        return
    source = play.get(Picture, picture)
    new = attach(play, structs.replace(new, shape=source.width / source.height))
    play.put(BackgroundPicture(background=new.id, picture=picture))
    for zone, area in _spread(_zones_of(new.map, play), source).items():
        kept = placed[zone].area if zone in placed else area
        attach(play, ZoneArea(zone=zone, background=new.id, area=kept))
    _change(new, play)


def _spread(zones: Sequence[Zone], picture: Picture) -> dict[str, PictureArea]:
    """Gives each zone its cell, with the map's grid stretched over the whole picture.

    The grid is turned if that lays it along the picture's longer side.
    """
    if not zones:
        return {}
    xs, ys = [zone.x for zone in zones], [zone.y for zone in zones]
    if (max(xs) - min(xs) - max(ys) + min(ys)) * (picture.width - picture.height) < 0:
        xs, ys = ys, xs

    def span(place: int, places: list[int]) -> tuple[int, int]:
        first, count = min(places), max(places) - min(places) + 1
        start, end = ((place - first + step) * WHOLE // count for step in (0, 1))
        return start, max(end - start, 1)

    spans = ((zone, span(x, xs), span(y, ys)) for zone, x, y in zip(zones, xs, ys, strict=True))
    return {zone.id: PictureArea(x[0], y[0], x[1], y[1]) for zone, x, y in spans}


def _ask_place(background: Background, ask: Ask) -> Effect:
    zone = ask.one_of("zone", "Zone", named(_zones_of(background.map, ask.sight)))
    new = ZoneArea(zone=zone.id, background=background.id, area=PictureArea(400, 400, 200, 200))
    placed = _areas_on(background, ask.sight).get(zone.id, new)
    return partial(_place, zone, structs.replace(placed, area=ask_area(ask, placed.area)))


def _place(zone: Zone, placed: ZoneArea, play: Play) -> None:
    attach(play, placed)
    play.whisper(GM_ONLY, f"{play.who} placed {zone.name} on the background.", style="aside")


def _place_new_zone(play: Play, before: Zone | None, after: Zone | None) -> None:
    """Gives a new zone a place on its map's background.

    Every zone has a place, so a hidden one always covers what the GM sees it over.
    """
    zone = play.find(Zone, after.id) if after and not before else None
    if zone and (background := _background_of(zone.map, play)):
        placed = _areas_on(background, play)
        if zone.id not in placed:
            # Where a visible zone lands must say nothing of the hidden ones.
            others = [one.area for one in placed.values() if zone.secret or not _secret(one, play)]
            attach(play, ZoneArea(zone=zone.id, background=background.id, area=_emptiest(others)))


def _secret(placed: ZoneArea, sight: Sight) -> bool:
    zone = sight.find(Zone, placed.zone)
    return zone is None or zone.secret


def _emptiest(taken: Sequence[PictureArea]) -> PictureArea:
    """Finds the square that is least covered by other zones."""

    def covered(area: PictureArea) -> int:
        def along(start: int, other: int, length: int) -> int:
            return max(min(start + _NEW_SIDE, other + length) - max(start, other), 0)

        return sum(
            along(area.left, one.left, one.width) * along(area.top, one.top, one.height)
            for one in taken
        )

    corners = product(range(0, WHOLE, _NEW_SIDE), repeat=2)
    return min((PictureArea(x, y, _NEW_SIDE, _NEW_SIDE) for y, x in corners), key=covered)


def _count_repaint(play: Play, before: ZoneArea | None, after: ZoneArea | None) -> None:
    placed = after or before
    if not placed or not placed.hidden or (before and after and before.area == after.area):
        return
    background = play.find(Background, placed.background)
    if background and not background.hidden:
        play.change(background, repaints=background.repaints + 1)


BACKGROUND_WATCHES = (watch(Zone, _place_new_zone), watch(ZoneArea, _count_repaint))
