"""Adds copies of another campaign's things to a table, all of them offstage or hidden."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct, structs

from tableside.engine.ids import MADE_ID
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.record import GM_ONLY, Record, mentioned_in
from tableside.engine.referee import Referee
from tableside.exchange.bundle import Bundle, ImportedCharacter
from tableside.exchange.character_importer import CharacterImporter, give_offstage
from tableside.exchange.copying.source import SourceCampaign
from tableside.exchange.report import report_of
from tableside.log.entry import Entry
from tableside.log.pictures import PictureBytes
from tableside.refusal import Refusal, Stale
from tableside.table.atlas.editing import add_pages, make_room, pages_added
from tableside.table.atlas.opposition import as_if_revealed, concept_of, sheet_for
from tableside.table.atlas.records import Page, unshown
from tableside.table.atlas.relinking import put_linked
from tableside.table.cast.copied import CopiedFrom
from tableside.table.cast.people import face_of, link
from tableside.table.pictures.carrying import bring_along
from tableside.table.pictures.records import Appearance, SceneArt
from tableside.table.scenes import storage
from tableside.table.scenes.changing import plan_scene
from tableside.table.scenes.records import PlannedScene
from tableside.text.phrases import counted, listed_briefly, quoted

MOST_AT_ONCE = 500


class CopyReport(Struct):
    remarks: list[str]
    """Sentences on what was copied, and on what was changed or left behind."""


class Copying:
    """One request to copy. `ids` are of people, scenes and pages of the source."""

    def __init__(
        self,
        source: SourceCampaign,
        ids: Sequence[str],
        seat: str,
        pictures: PictureBytes | None = None,
    ) -> None:
        self._pictures = pictures
        if not 0 < len(ids) <= MOST_AT_ONCE:
            raise Refusal(f"Choose from 1 to {MOST_AT_ONCE} things to copy.")
        self._source, self._ids, self._seat = source, dict.fromkeys(ids), seat
        self.report = CopyReport([])
        """What came of the last call of `decide`."""

    def decide(self, referee: Referee, request: str = "") -> Entry[Record]:
        def copy(play: Play) -> None:
            self.report = _Copier(self._source, referee.game, play).copy(self._ids)
            bring_along(self._source.pictures, self._pictures, referee, play)

        return referee.enact("copy", "Copy from a campaign", copy, seat=self._seat, request=request)


class _Copier:
    def __init__(self, source: SourceCampaign, game: Game, play: Play) -> None:
        self._source, self._game, self._play = source, game, play
        self._same_game = source.game.name == game.name
        self._earlier = {
            one.original: one.copy
            for one in play.all(CopiedFrom)
            if one.campaign == source.key and play.find_anywhere(one.copy)
        }
        """By an id in the source, the copy that was made here before, and is used again."""
        self._ids = dict(self._earlier)
        self._scenes: list[tuple[PlannedScene, list[Record]]] = []
        self._people: dict[str, list[Record]] = {}
        self._pages: dict[str, Page] = {}
        self._remarks: list[str] = []
        self._left_behind: list[str] = []

    def copy(self, ids: Iterable[str]) -> CopyReport:
        play = self._play
        for id in ids:
            self._choose(id)
        if not (self._scenes or self._people or self._pages):
            raise Refusal("That was copied before, and is here already.")
        make_room(len(self._pages), play)
        self._copy_records()
        if not self._same_game:
            for id in self._people:
                self._ids[id] = self._through_dossier(id).id
                self._copy_appearance(id)
        self._remember()
        for scene, _ in self._scenes:
            plan_scene(play, self._renumbered(scene))
        play.preparing = True
        play.lines.clear()
        # Nothing in play bears on a copy, so no undo in play may take it along.
        play.reads.intersection_update(self._earlier.values())
        return CopyReport([*self._summary(), *self._remarks])

    def _choose(self, id: str) -> None:
        source = self._source
        if page := source.sight.find(Page, id):
            for one in source.pages_within(page):
                self._choose_page(one)
        elif id in source.scenes:
            self._choose_scene(*source.scene(id))
        elif source.person(id):
            self._choose_person(id)
        else:
            raise Stale(f"{source.title} no longer has one of those. Have another look.")

    def _choose_scene(self, scene: PlannedScene, things: list[Record]) -> None:
        coming = [one for one in things if self._same_game or isinstance(one, SceneArt)]
        self._scenes.append((scene, coming))
        if not self._same_game:
            left = (one for one in things if one.kept_with == "scene" and one not in coming)
            self._left_behind += [one.called for one in left]
        for id in scene.cast:
            self._choose_person(id)
        for id in scene.shows:
            if page := self._source.sight.find(Page, id):
                self._choose_page(page)

    def _choose_person(self, id: str) -> None:
        if id in self._earlier or id in self._people or not (theirs := self._source.person(id)):
            return
        self._people[id] = theirs
        if face := face_of(id, self._source.sight):
            self._choose_page(face)

    def _choose_page(self, page: Page) -> None:
        if page.id not in self._earlier and page.id not in self._pages:
            self._pages[page.id] = page
            if sheet := self._source.sheet_of(page):
                self._choose_person(sheet)

    def _copy_records(self) -> None:
        """Copies all that keeps its shape: pages, and within one game people and things too."""
        groups = {scene.id: things for scene, things in self._scenes}
        if self._same_game:
            groups |= self._people
        holders = {one.id: holder for holder, records in groups.items() for one in records}
        records = {one.id: one for group in groups.values() for one in group}
        records = self._whole({id: r for id, r in records.items() if MADE_ID.fullmatch(id)})
        for id in (*sorted({*records, *self._pages}), *(scene.id for scene, _ in self._scenes)):
            self._ids[id] = self._play.new_id()
        for id, record in records.items():
            copy = storage.with_ids(record, self._ids)
            self._play.move(storage.packed(copy, self._ids[holders[id]]))
        copies = (
            structs.replace(
                storage.with_ids(unshown(page), self._ids), within=self._ids.get(page.within, "")
            )
            for page in self._pages.values()
        )
        put_linked(list(copies), self._play)

    def _whole(self, records: dict[str, Record]) -> dict[str, Record]:
        """Takes out every mention of what stays behind, and whatever cannot do without it."""
        coming = {*self._ids, *self._pages, *(scene.id for scene, _ in self._scenes)}
        while True:
            here = coming | records.keys()
            left = {id: _without_others(one, here.__contains__) for id, one in records.items()}
            lost = [records[id] for id, one in left.items() if one is None]
            records = {id: one for id, one in left.items() if one}
            self._left_behind += [one.called for one in lost if one.called != one.noun]
            if not lost:
                return records

    def _through_dossier(self, id: str) -> Record:
        play, dossier = self._play, self._source.dossier(id)
        arrival, importer = ImportedCharacter(dossier), CharacterImporter(self._game, play)
        [report] = report_of(Bundle("", [arrival])).characters
        importer.add(arrival, report, npc=True, shown=False)
        self._remarks += [f"{dossier.name}: {remark}" for remark in report.remarks]
        face = self._face(id)
        if face and not importer.characters and self._game.oppose:
            add_pages([structs.replace(tree, kind="note") for tree in importer.pages], play)
            was_on_sheet = concept_of(face) == dossier.concept and not self._game.add_aspect
            return sheet_for(self._game, as_if_revealed(face) if was_on_sheet else face, None, play)
        pages = pages_added(importer.pages, play)
        return next(iter(importer.join_cast(pages)), None) or pages[0]

    def _copy_appearance(self, id: str) -> None:
        for look in self._source.person(id):
            if isinstance(look, Appearance):
                give_offstage(look, self._ids[id], self._play)

    def _renumbered(self, scene: PlannedScene) -> PlannedScene:
        whole = _without_others(scene, self._ids.__contains__) or scene
        cue = scene.cue if self._same_game else ""
        return storage.with_ids(structs.replace(whole, cue=cue), self._ids)

    def _face(self, person: str) -> Page | None:
        """Returns the copy of a person's page."""
        face = face_of(person, self._source.sight)
        return self._play.find(Page, self._ids.get(face.id, "")) if face else None

    def _remember(self) -> None:
        """Ties each person to their page, and notes where each copy came from."""
        sheets = (self._source.sheet_of(page) for page in self._pages.values())
        for id in dict.fromkeys((*self._people, *filter(None, sheets))):
            if face := self._face(id):
                link(self._play, face.id, self._ids[id])
        for id in (*self._people, *self._pages):
            copy = self._ids[id]
            origin = CopiedFrom(campaign=self._source.key, original=id, copy=copy)
            self._play.move(structs.replace(origin, id=copy + CopiedFrom.SUFFIX))

    def _summary(self) -> Iterable[str]:
        names = [
            one.called for id, theirs in self._people.items() for one in theirs if one.id == id
        ]
        names += [f"the scene {quoted(scene.title)}" for scene, _ in self._scenes]
        if self._pages:
            names.append(counted(len(self._pages), "hidden page"))
        yield f"Copied {listed_briefly(names)}."
        if self._left_behind:
            yield f"Left behind: {listed_briefly(list(dict.fromkeys(self._left_behind)))}."


def _without_others(record: storage.R, is_here: Callable[[str], bool]) -> storage.R | None:
    """Returns a record without its mentions of what stays behind.

    A secret that was shared with someone who stays behind becomes the GM's alone.
    """
    gone = {id for id in mentioned_in(record) if MADE_ID.fullmatch(id) and not is_here(id)}
    left = storage.without_all(record, gone)
    if left is None or gone.isdisjoint(left.audience):
        return left
    audience = tuple(mark for mark in left.audience if mark not in gone)
    return structs.replace(left, audience=audience or GM_ONLY)
