"""The campaign that is copied from: what it has to offer, and what goes with each thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeVar

from msgspec import Struct, inspect, structs

from tableside.engine.forms.field_info import fields_of
from tableside.engine.offer import Step
from tableside.engine.plugin.dossier import Dossier, Note
from tableside.engine.record import GM_ONLY, Character, Record
from tableside.engine.referee import Referee
from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.exchange.character import dossier_of
from tableside.log.pictures import PictureBytes, PicturesInMemory
from tableside.table.adventures.gathering import scenes_of
from tableside.table.atlas.opposition_notes import OppositionNotes
from tableside.table.atlas.records import Page
from tableside.table.cast.people import FaceLink, cast_of, face_of, is_person, sight_with
from tableside.table.pictures.carrying import CarriedPicture, carried_by
from tableside.table.scenes import storage
from tableside.table.scenes.records import Companion, PlannedScene

T = TypeVar("T")


class Copyable(Struct):
    id: str
    kind: Literal["person", "scene", "page"]
    name: str


class SourceCampaign:
    """A snapshot of a table, which may be read in any thread while that table plays on."""

    def __init__(self, referee: Referee, pictures: PictureBytes | None = None) -> None:
        self._pictures = pictures or PicturesInMemory()
        self.game, self.title = referee.game, referee.settings.title
        self.key = referee.gm.seat.id
        """Tells this campaign from others, and stays the same when it is exported."""
        self._records = list(referee.state.records.values())

    @cached_property
    def sight(self) -> Sight:
        return Sight(self._state, None)

    @cached_property
    def scenes(self) -> dict[str, PlannedScene]:
        """Every scene, whether left, being played or to come."""
        return {scene.id: scene for scene in scenes_of(self.sight)}

    def copyable(self) -> list[Copyable]:
        """Lists all that can be copied. A Face who has a sheet is listed once, as a person."""
        people = cast_of(self.sight)
        faces = {face.id for one in people if (face := face_of(one.id, self.sight))}
        return [
            *(Copyable(one.id, "person", one.called) for one in people),
            *(Copyable(one.id, "scene", one.title) for one in self.scenes.values()),
            *(Copyable(p.id, "page", p.name) for p in self.sight.all(Page) if p.id not in faces),
        ]

    def scene(self, id: str) -> tuple[PlannedScene, list[Record]]:
        """Returns a scene and its things: as they were prepared, if they were, or as they stand."""
        things = storage.as_prepared(self.sight, id) or self._held_by(id)
        scene = next((one for one in things if isinstance(one, PlannedScene)), self.scenes[id])
        things = [one for one in things if not isinstance(one, PlannedScene)]
        return structs.replace(scene, order=0), things

    def person(self, id: str) -> list[Record]:
        """Returns a person and all that is theirs, as they stand, or as prepared if deleted."""
        now = self.sight.find_anywhere(id)
        if now is None:
            return storage.as_prepared(self.sight, id)
        return self._held_by(id) if is_person(now) else []

    def pictures(self, ids: set[str]) -> Iterator[CarriedPicture]:
        return carried_by(ids, self._state, frozenset(GM_ONLY), self._pictures)

    def pages_within(self, page: Page) -> Iterator[Page]:
        yield page
        for held in self._pages[page.id]:
            yield from self.pages_within(held)

    def sheet_of(self, page: Page) -> str:
        """Returns the id of a Face's sheet, or a blank."""
        id = self._sheets.get(page.id, "")
        return id if self.sight.find_anywhere(id) else ""

    def dossier(self, id: str) -> Dossier:
        """Describes a person for another game. What has no sheet is described by its words."""
        theirs = self.person(id)
        person = next(one for one in theirs if one.id == id)
        others = [one for one in theirs if one.id != id]
        if not isinstance(person, Character):
            secrets = [note for one in others for note in _words(one)]
            dossier, words = Dossier(name=person.called, npc=True), list(_words(person))
            if person.hidden and not person.concealable:
                # No reveal shows this record, so its words were written for the GM.
                return dossier.but(secrets=[*words, *secrets])
            return dossier.but(aspects=[note.text for note in words], secrets=secrets)
        dossier = dossier_of(person, self.game, sight_with(theirs, self._state, None))
        notes = (one for one in others if isinstance(one, OppositionNotes))
        return dossier.but(secrets=[*dossier.secrets, *(n for one in notes for n in _words(one))])

    def _held_by(self, holder: str) -> list[Record]:
        live = [self.sight.get(Record, id) for id in self._live[holder]]
        held = [*live, *map(storage.unpacked, self.sight.held_by(holder))]
        return [one for one in held if not isinstance(one, Step | Companion)]

    @cached_property
    def _state(self) -> State:
        return State(self._records)

    @cached_property
    def _live(self) -> defaultdict[str, list[str]]:
        return _grouped((holder, id) for id, holder in storage.present_holders(self.sight).items())

    @cached_property
    def _pages(self) -> defaultdict[str, list[Page]]:
        return _grouped((page.within, page) for page in self.sight.all(Page))

    @cached_property
    def _sheets(self) -> dict[str, str]:
        return {link.page: link.person for link in self.sight.all(FaceLink)}


def _grouped(pairs: Iterable[tuple[str, T]]) -> defaultdict[str, list[T]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _words(record: Record) -> Iterator[Note]:
    """Yields the texts that the GM can edit in a record, other than its name."""
    for field, shape, info in fields_of(type(record)):
        value = getattr(record, field.name)
        if isinstance(shape, inspect.StrType) and value and not (info.is_id or info.needed):
            yield Note(record.noun if field.name == "text" else info.label, value)
