"""Adds an adventure to a table. Its scenes, cast and pages are out of the players' sight."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import structs

from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.record import Character, Record, mentioned_in
from tableside.engine.sight import Sight
from tableside.refusal import Refusal
from tableside.table.adventures.adventure import Adventure
from tableside.table.adventures.headings import headings_of
from tableside.table.adventures.values import fields_in
from tableside.table.atlas.handouts import hand_out
from tableside.table.atlas.records import MOST_PAGES, Page, unshown
from tableside.table.atlas.relinking import put_linked
from tableside.table.cast.people import FaceLink
from tableside.table.scenes import storage
from tableside.table.scenes.records import MOST_SCENES, LeftScene, PlannedScene, Scene
from tableside.table.zones.records import Token
from tableside.text.phrases import counted, listed

R = TypeVar("R", bound=Record)

Casting = Mapping[str, Sequence[Character]]
"""By the id of one of an adventure's party, those at the table who take their place, if any do."""


def load_adventure(
    game: Game,
    adventure: Adventure,
    play: Play,
    casting: Casting | None = None,
    *,
    show_pages: bool = False,
) -> list[PlannedScene]:
    """Gives its scenes. One of its party whom `casting` leaves out is made as the file has them."""
    casting, headings = casting or {}, headings_of(game)
    _make_room(adventure, play)
    records = _without(adventure, casting)
    ids = {part: who[0].id for part, who in casting.items() if who}
    for record in sorted([*records, *adventure.scenes], key=lambda record: record.id):
        ids[record.id] = fields_in(type(record))["id"].default or play.new_id()
    for record in records:
        if type(record) in headings.settings and takes_settings(play):
            play.put(structs.replace(record, id=play.only(type(record)).id))
    pages = []
    for old in records:
        record = storage.with_ids(old, ids)
        for field in adventure.unsaid.get(old.id, ()):
            usual = next(h.usual for h in headings.of_kind[type(old)] if field in h.usual)
            record = structs.replace(record, **{field: usual[field](record, play)})
        if holder := adventure.holders.get(old.id):
            for one in (record, *_more_tokens(old, record, casting, play)):
                play.move(storage.packed(one, ids[holder]))
        elif isinstance(record, FaceLink):
            play.move(structs.replace(record, id=record.person + FaceLink.SUFFIX))
        elif isinstance(record, Page):
            pages.append(record if show_pages else unshown(record))
        elif type(record) not in headings.settings and not _is_too_late(game, record, play):
            play.put(record)
    if shown := [page for page in put_linked(pages, play) if page.shown]:
        hand_out(shown, play)
    game.shorthand.loaded(play)
    scenes = (_forgetting(scene, casting.keys() - ids.keys()) for scene in adventure.scenes)
    return [play.put(storage.with_ids(scene, ids)) for scene in scenes if scene]


def takes_settings(sight: Sight) -> bool:
    """Says whether a file's settings apply at this table.

    A file's house rules and the like apply only at a table where no scene has been played.
    """
    return not sight.exists(Scene) and not sight.exists(LeftScene)


def loading_remarks(
    game: Game, adventure: Adventure, sight: Sight, casting: Casting | None = None
) -> Iterator[str]:
    """Says what loading would change for the players, and what it would leave out."""
    settings = headings_of(game).settings
    live = [one for one in _without(adventure, casting or {}) if one.id not in adventure.holders]
    if late := listed(one.called for one in live if _is_too_late(game, one, sight)):
        yield f"Play has begun here, so these are left out: {late}."
    live = [one for one in live if not _is_too_late(game, one, sight)]
    shown = [one for one in live if not one.hidden and type(one) not in settings]
    if party := listed(one.name for one in shown if isinstance(one, Character)):
        yield f"The players will see the sheets of {party}."
    if others := [one.called for one in shown if not isinstance(one, Character)]:
        yield f"The players will see {counted(len(others), 'more thing')}: {listed(others)}."
    for record in live:
        now = sight.first(type(record)) if type(record) in settings else None
        if now and structs.replace(record, id=now.id) != now:
            if takes_settings(sight):
                yield f"The file changes {now.called}."
            else:
                yield f"Play has begun here, so the file does not change {now.called}."


def _is_too_late(game: Game, record: Record, sight: Sight) -> bool:
    """Says whether a record from a file must be left out.

    What play made at another table does not join play that has begun here.
    """
    return isinstance(record, game.shorthand.of_play) and not takes_settings(sight)


def _make_room(adventure: Adventure, sight: Sight) -> None:
    if len(sight.all(PlannedScene)) + len(adventure.scenes) > MOST_SCENES:
        raise Refusal(f"A table holds up to {MOST_SCENES:,} scenes to come. Delete some first.")
    if adventure.pages and len(sight.all(Page)) + len(adventure.pages) > MOST_PAGES:
        raise Refusal(f"An atlas holds up to {MOST_PAGES:,} pages. Delete some first.")


def _without(adventure: Adventure, casting: Casting) -> list[Record]:
    """Its records, without the parts that are recast and what is theirs outside any scene."""
    records = [one for one in adventure.records if one.id not in casting]
    replaced = {part for part, who in casting.items() if who}
    gone, more = {*casting}, bool(casting)
    while more:
        left = {
            one.id: _forgetting(one, gone - replaced if one.id in adventure.holders else gone)
            for one in records
        }
        records = [one for one in left.values() if one]
        more = len(records) < len(left)
        gone |= {id for id, one in left.items() if not one}
    return records


def _forgetting(record: R, gone: set[str]) -> R | None:
    left: R | None = record
    for id in sorted(gone & mentioned_in(record)):
        left = left and left.without(id)
    return left


def _more_tokens(old: Record, new: Record, casting: Casting, play: Play) -> Iterator[Record]:
    """Yields a token for each further character who takes a part.

    Several characters can take one part, and each then stands where that part does.
    """
    if isinstance(old, Token):
        for other in casting.get(old.who, ())[1:]:
            yield structs.replace(new, id=play.new_id(), who=other.id)
