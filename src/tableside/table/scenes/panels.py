"""The cards of scenes: the one being played, and what starting another would bring."""

from collections.abc import Iterator
from functools import lru_cache

from tableside.engine.panels import Block, Item, Listing, Panel, Prose
from tableside.engine.record import GM_ONLY, Record
from tableside.engine.sight import Sight
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.links import PageLink
from tableside.table.atlas.showing import shown_in_words
from tableside.table.pictures.records import PICTURE_ID, Illustration, Picture
from tableside.table.scenes import storage
from tableside.table.scenes.offers import SCENES_WAIT, nearest_scenes
from tableside.table.scenes.records import (
    Companion,
    KeptScene,
    PlannedScene,
    Scene,
    SceneGuide,
    is_busy,
)
from tableside.table.zones.records import Attached, Map, MapPart
from tableside.text.phrases import listed, shorten

_LONGEST_DETAIL = 120


def scene_panels(scene: Scene, sight: Sight) -> Iterator[Panel]:
    blocks = [Prose("", scene.text)] if scene.text else []
    blocks += [_notes(guide.text, sight, folded=True) for guide in sight.all(SceneGuide)]
    companions = (sight.find(Record, one.who) for one in sight.all(Companion))
    if names := [one.called for one in companions if one]:
        blocks.append(Prose("Coming along", listed(names)))
    if sight.sees(GM_ONLY) and is_busy(sight):
        blocks.append(Prose("", SCENES_WAIT, mood="dim"))
    yield Panel(scene.title, "board", tuple(blocks), about=scene.id, subtitle="Scene", scene=True)


def kept_scene_panels(sight: Sight) -> Iterator[Panel]:
    """Yields the GM's cards of other scenes.

    The next scene and the last have a card each, and a few others share one.
    """
    if not sight.sees(GM_ONLY):
        return
    to_come, left = nearest_scenes(sight)
    for subtitle, scenes in (("The next scene", to_come), ("The last scene", left)):
        if scenes:
            blocks = kept_scene_blocks(scenes[0], sight, folded=True)
            yield Panel(scenes[0].title, "later", blocks, about=scenes[0].id, subtitle=subtitle)
    others = {"To come": to_come[1:], "Played": left[1:]}
    if lists := tuple(_listing(label, scenes) for label, scenes in others.items() if scenes):
        yield Panel("Other scenes", "later", lists)


def kept_scene_blocks(kept: KeptScene, sight: Sight, *, folded: bool) -> tuple[Block, ...]:
    """All that starting it would give the players, and then the GM's notes, perhaps `folded`."""
    shows = kept.shows if isinstance(kept, PlannedScene) else {}
    seen = (one for one in shown_at_start(kept, sight) if not isinstance(one, Illustration))
    # What the GM can neither edit nor delete is the rules' own bookkeeping, and has no card.
    names = dict.fromkeys(one.called for one in seen if one.editable or one.removable)
    blocks = (
        Prose("The players are told", kept.text),
        Prose("They see", listed(names)),
        Prose("The atlas shows", shown_in_words(shows, sight)),
        _notes(kept.guide, sight, folded=folded),
    )
    return tuple(block for block in blocks if block.text)


def shown_at_start(kept: KeptScene, sight: Sight) -> list[Record]:
    """Its people and chief things that the players would see."""
    live = [person for id in kept.cast if (person := sight.find(Record, id))]
    things = [*live, *map(storage.unpacked, sight.held_by(kept.id, *kept.cast))]
    # Whoever is not put away when the scene changes stays in or out of sight as they are.
    staying = {one.who for one in sight.all(Companion)}
    if not sight.exists(Scene):
        staying = {person.id for person in live}
    cast = {id: hidden for id, hidden in kept.cast.items() if id not in staying}
    # What the scene brings to stay, such as a track for the whole session, is seen too.
    brought = {one.id for one in sight.held_by(kept.id) if one.concealable}
    # A conflict belongs to its scene only through its map.
    maps = {(one.id,) for one in things if isinstance(one, Map)}
    brought |= {
        one.id
        for one in things
        if isinstance(one, Attached) and one.anchors() in maps and not isinstance(one, MapPart)
    }
    return [
        thing
        for thing in things
        if (thing.kept_with != "table" or thing.id in brought)
        and (thing.id in kept.reveals or not _starts_hidden(thing, cast))
    ]


def _starts_hidden(thing: Record, cast: dict[str, bool]) -> bool:
    return cast.get(thing.id, thing.hidden) if thing.concealable else thing.hidden


def _listing(label: str, scenes: list[KeptScene]) -> Listing:
    items = (Item(one.title, shorten(one.text, _LONGEST_DETAIL), about=one.id) for one in scenes)
    return Listing(label, tuple(items), "cards", folded=True)


def _notes(text: str, sight: Sight, *, folded: bool) -> Prose:
    """The GM's notes, which are Markdown, and may link to the atlas."""
    found = (sight.find(Picture, id) for id in PICTURE_ID.findall(text))
    pictures = tuple(filter(None, found))
    html, links = _drawn(text, (), pictures)
    if links:
        atlas = Atlas(sight)
        pages = tuple((link, page.id) for link in links if (page := atlas.follow(link, None)))
        html, _ = _drawn(text, pages, pictures)
    return Prose("For the GM", text, folded=folded, html=html)


@lru_cache(maxsize=1024)
def _drawn(
    text: str, pages: tuple[tuple[PageLink, str], ...], pictures: tuple[Picture, ...]
) -> tuple[str, tuple[PageLink, ...]]:
    """Returns the HTML, with these links leading to these pages, and every link in the text.

    It is cached, since a scene's card is made again whenever a prompt opens or closes.
    """
    # Imported here, since the Markdown parser would slow the start of every command.
    from tableside.table.atlas.rendering import html_of

    found: dict[PageLink, str | None] = dict(pages)
    records = {picture.id: picture for picture in pictures}
    html = html_of(text, lambda link: found.setdefault(link, None), records=records)
    return html, tuple(found)
