"""Gathers a table's scenes, cast, party and pages into an adventure, and says what it leaves."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from math import inf
from operator import itemgetter

from msgspec import structs

from tableside.engine.ids import MADE_ID
from tableside.engine.offer import Step
from tableside.engine.plugin.game import Game
from tableside.engine.record import EVERYONE, GM_ONLY, Character, Offstage, Record, mentioned_in
from tableside.engine.seat import Settings
from tableside.engine.sight import Sight
from tableside.table.adventures.adventure import Adventure
from tableside.table.adventures.headings import headings_of
from tableside.table.adventures.loading import takes_settings
from tableside.table.adventures.values import default_of, fields_in
from tableside.table.atlas.records import Page, unshown
from tableside.table.cast.people import cast_of
from tableside.table.scenes import storage
from tableside.table.scenes.records import (
    KeptScene,
    PlannedScene,
    Scene,
    SceneGuide,
    Session,
    as_plan,
    scenes_left,
    scenes_to_come,
)
from tableside.table.sheets.making import BeingMade
from tableside.table.zones.records import Link, Map, Token, Zone
from tableside.text.phrases import listed, quoted

_MOST_NAMED = 8
_BOOKKEEPING = (Scene, SceneGuide, Session, BeingMade)
"""Records of where play has got to. Like the story, they are left out without a remark."""


def scenes_of(sight: Sight) -> list[PlannedScene]:
    """Every scene as it stands, without its things: as first played, then those to come."""
    left, live = scenes_left(sight), sight.first(Scene)
    played: list[tuple[float, KeptScene]] = [(one.number, one) for one in left]
    if present := storage.present_scene(sight):
        played.append((live.number if live else inf, present))
    kept = [one for _, one in sorted(played, key=itemgetter(0))]
    return [as_plan(one) for one in (*kept, *scenes_to_come(sight))]


class Gathering:
    """`only` limits it to these scenes, with the people and the party that they name."""

    def __init__(
        self, game: Game, sight: Sight, *, as_it_stands: bool, only: Collection[str] | None = None
    ) -> None:
        self._sight, self._headings = sight, headings_of(game)
        self._prepared = not as_it_stands
        self._unmissed: tuple[type, ...] = (*_BOOKKEEPING, *game.shorthand.derived)
        self._of_play = () if as_it_stands or takes_settings(sight) else game.shorthand.of_play
        self._records: dict[str, Record] = {}
        self._holders: dict[str, str] = {}
        self._played: dict[str, bool] = {}
        """By id, whether a record has to be cleared of what play may have done to it."""
        self.left_out: list[str] = []
        """Sentences that say what the adventure does not hold."""
        scenes = [one for one in scenes_of(sight) if only is None or one.id in only]
        scenes = self._collect(scenes, whole=only is None)
        if only is not None:
            self._keep_what_is_named(scenes)
        scenes = [self._with_maps_shown(scene) for scene in scenes]
        self._keep_what_files_hold()
        self._records |= {scene.id: scene for scene in scenes}
        self._forget_the_missing()
        records = sorted(self._records.values(), key=lambda record: record.id)
        self.adventure = Adventure(
            game=game.name,
            title=sight.only(Settings).title,
            scenes=[s for one in scenes if isinstance(s := self._records[one.id], PlannedScene)],
            records=[one for one in records if not isinstance(one, PlannedScene)],
            holders={id: holder for id, holder in self._holders.items() if id in self._records},
        )

    def _collect(self, scenes: list[PlannedScene], *, whole: bool) -> list[PlannedScene]:
        sight = self._sight
        holders = storage.present_holders(sight)
        party = storage.party_things(sight, holders)
        holders |= {thing.id: member for member, things in party.items() for thing in things}
        live: defaultdict[str, list[Record]] = defaultdict(list)
        for record in sight.all(Record):
            live[holders.get(record.id, "")].append(record)
        shelved = [one for kind in self._headings.shelved if whole for one in sight.all(kind)]
        self._add("", [*live[""], *shelved], played=not takes_settings(sight))
        copies: dict[str, list[Record]] = {}
        changed: list[str] = []

        def collect(holder: str, own: list[Record], played: bool) -> None:
            now = [*own, *live[holder], *map(storage.unpacked, sight.held_by(holder))]
            first = storage.as_prepared(sight, holder) if self._prepared else []
            if not first:
                self._add(holder, now, played=played)
                return
            staying = [self._records[one.id] for one in first if one.id in self._records]
            copies[holder] = first
            if _plain(first) != _plain([*staying, *now]):
                changed.extend(one.called for one in first if one.id == holder)

        in_play: set[str] = set()
        for place, scene in enumerate(scenes):
            collect(scene.id, [scene], played := not sight.find(PlannedScene, scene.id))
            in_play |= scene.cast.keys() if played else set()
            own = (one for one in copies.get(scene.id, ()) if isinstance(one, PlannedScene))
            scenes[place] = structs.replace(next(own, scene), order=0)
        everyone = cast_of(sight) if whole else []
        for person in sorted({one.id for one in everyone}.union(*(one.cast for one in scenes))):
            collect(person, [], person in in_play)
        for member in party:
            collect(member, [], not takes_settings(sight))
        # The copies come last, since a thing may have passed to another holder in play.
        for holder, records in copies.items():
            self._add(holder, records, played=False)
        if changed:
            self.left_out.append(
                f"Changes to {_some(changed)} since they were first played are left out. To keep "
                "those, save the adventure as it stands."
            )
        return scenes

    def _add(self, holder: str, records: list[Record], *, played: bool) -> None:
        if any(isinstance(one, Character) and one.id == holder and not one.npc for one in records):
            holder = ""
        for record in records:
            if not isinstance(record, KeptScene):
                self._records[record.id] = record
                self._played[record.id] = played and self._prepared
                self._holders.pop(record.id, None)
                if holder:
                    self._holders[record.id] = holder

    def _keep_what_is_named(self, scenes: list[PlannedScene]) -> None:
        own = {scene.id for scene in scenes}
        things = [one for id, one in self._records.items() if self._holders.get(id) in own]
        named = own | mentioned_in([scenes, things])
        party = {id for id in named if isinstance(self._records.get(id), Character)}
        self._records = {
            id: one
            for id, one in self._records.items()
            if self._holders.get(id, id) in named
            or (id not in self._holders and not party.isdisjoint(mentioned_in(one)))
        }

    def _with_maps_shown(self, scene: PlannedScene) -> PlannedScene:
        """Returns a scene with what it would reveal already in sight.

        A map or a person that a scene reveals is written as one that is in sight there.
        """
        maps = {id for id in scene.reveals if isinstance(self._records.get(id), Map)}
        people = (id for id in scene.cast if self._holders.get(id) == id)
        cast = {id: scene.cast[id] and id not in scene.reveals for id in people}
        for id in maps:
            self._records[id] = structs.replace(self._records[id], audience=EVERYONE)
        for token in self._records.values() if maps else ():
            if isinstance(token, Token) and token.map in maps and token.who in cast:
                zone = self._records[token.zone]
                cast[token.who] &= token.secret or (isinstance(zone, Zone) and zone.secret)
        reveals = tuple(id for id in scene.reveals if id not in maps and id not in cast)
        return structs.replace(scene, cast=cast, reveals=reveals)

    def _keep_what_files_hold(self) -> None:
        unsaved: Counter[str] = Counter()
        changed = []
        for id, record in list(self._records.items()):
            headings = self._headings.of_kind.get(type(record))
            if headings and not isinstance(record, self._of_play):
                mend = headings[0].mend
                new = mend(record) if mend else record
                for name in headings[0].progress if self._played[id] else ():
                    new = structs.replace(new, **{name: default_of(fields_in(type(new))[name])})
                self._records[id] = (
                    unshown(new) if self._played[id] and isinstance(new, Page) else new
                )
                if self._records[id] != record:
                    changed.append(record.called)
            elif not isinstance(record, Link | Token):
                del self._records[id]
                is_bookkeeping = isinstance(record, self._unmissed)
                if not record.lasting and not is_bookkeeping:
                    unsaved["Waiting prompt" if isinstance(record, Step) else record.noun] += 1
        if changed:
            self.left_out.append(f"What play has done to {_some(changed)} is left out.")
        if unsaved:
            kinds = listed(f"{noun} ({count})" for noun, count in unsaved.items())
            self.left_out.append(
                f"These belong to play or to the players, and are left out: {kinds}."
            )

    def _forget_the_missing(self) -> None:
        """Takes out every mention of what is not saved, and whatever cannot do without it."""
        touched: dict[str, str] = {}
        count = -1
        while count != len(self._records):
            count = len(self._records)
            for id, record in list(self._records.items()):
                left: Record | None = record
                for gone in self._missing(record):
                    # Nothing is lost with a mention of what the table itself no longer has.
                    if gone in self._on_the_table:
                        touched[id] = record.called
                    left = left and left.without(gone)
                    if left and gone in left.audience:
                        audience = tuple(one for one in left.audience if one != gone)
                        left = structs.replace(left, audience=audience or GM_ONLY)
                if left:
                    self._records[id] = left
                else:
                    del self._records[id]
        for words, kept in ("is left out", False), ("is saved without that", True):
            if names := [name for id, name in touched.items() if (id in self._records) == kept]:
                sentence = f"What names a seat, or something else that is not saved, {words}"
                self.left_out.append(f"{sentence}: {_some(names)}.")

    @cached_property
    def _on_the_table(self) -> set[str]:
        kinds: list[type[Record]] = [Record, Offstage, KeptScene, *self._headings.shelved]
        return {one.id for kind in kinds for one in self._sight.all(kind)}

    def _missing(self, record: Record) -> Iterator[str]:
        stays = record.id not in self._holders and not record.shelved
        for id in sorted(filter(MADE_ID.fullmatch, mentioned_in(record))):
            if id not in self._records or (stays and id in self._holders):
                yield id


def _plain(records: list[Record]) -> dict[str, Record]:
    """The records by id, without what starting a scene changes by itself."""
    return {
        one.id: structs.replace(one, order=0, reveals=(), cast=dict.fromkeys(one.cast, False))
        if isinstance(one, KeptScene)
        else structs.replace(one, audience=())
        for one in records
    }


def _some(names: list[str]) -> str:
    shown = [quoted(name) for name in names[:_MOST_NAMED]]
    return listed(
        shown if len(names) == len(shown) else [*shown, f"{len(names) - len(shown)} more"]
    )
