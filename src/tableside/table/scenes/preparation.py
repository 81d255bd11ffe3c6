"""A scene that is being prepared, shown as the table would stand if it were started now."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from tableside.engine import override
from tableside.engine.forms.draft import Draft, OddsWanted
from tableside.engine.layout import Layout, Slot
from tableside.engine.offer import Offer, Step
from tableside.engine.panels import Panel, Prose
from tableside.engine.play import Play
from tableside.engine.plugin.game import Source, each, once
from tableside.engine.record import GM, Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.sight import Sight
from tableside.engine.state import Pending
from tableside.log.entry import Entry, Write
from tableside.refusal import NotYours, Refusal, Stale
from tableside.table.atlas.opposition_notes import OppositionNotes, notes_panels
from tableside.table.atlas.staging import location_offers
from tableside.table.cast.page_names import name_page_after
from tableside.table.cast.people import deletion_warnings, scenes_of
from tableside.table.cast.person_view import person_view
from tableside.table.cast.sheet_names import name_of
from tableside.table.pictures.appearances import has_appearance
from tableside.table.pictures.blocks import PREPARED_PANELS, illustration_panels
from tableside.table.scenes import storage
from tableside.table.scenes.arranging import arranging_offers
from tableside.table.scenes.changing import bring_on
from tableside.table.scenes.offstage_view import ON_THE_TABLE, MakePanels, OffstageView
from tableside.table.scenes.panels import kept_scene_blocks
from tableside.table.scenes.records import KeptScene, PlannedScene, Scene, is_busy
from tableside.table.scenes.trial_stage import clear_stage, trial_of

NO_SCENE = "none"
"""In place of a scene's id, for a view that offers only to plan one, and to undo."""

_LEAVE_OUT = "leave-out"
_MUST_WAIT = "To go to this scene, first finish or call off the prompt that is open at the table."


class NoSuchScene(Stale):
    def __init__(self, live: Scene | None) -> None:
        started = f"“{live.title}” is being played now. Change it on the table." if live else ""
        super().__init__(started or "That scene or person has been deleted.")


def preparation(table: Referee, seat: str, scene: str) -> Referee:
    """The referee of a kept scene, a Face or a person. It lasts until the table next changes."""
    if not table.viewer(seat).is_gm:
        raise NotYours(f"Only the {table.game.gm} can prepare a scene.")
    if scene not in table.derived:
        table.derived[scene] = person_view(table, scene) or Preparation(table, scene)
    return table.derived[scene]


class Preparation(OffstageView):
    def __init__(self, table: Referee, scene: str) -> None:
        self._kept = kept = table.sight(table.gm).find(KeptScene, scene)
        if kept is None and scene != NO_SCENE:
            raise NoSuchScene(table.sight(table.gm).find(Scene, scene))
        super().__init__(table, scene, _layout(table, kept), _staged(table, kept))

    def may(self, viewer: Viewer, placed: PlacedOffer) -> bool:
        """Leaves out the offers that would change the party, or anything else that is live."""
        offer = placed.offer
        if placed.group in ON_THE_TABLE:
            return True
        subjects = [one for id in (offer.by, offer.about) if (one := self.state.get(id))]
        live = [one for one in subjects if self._is_live(one.id) or isinstance(one, Scene)]
        about_someone = any(map(has_appearance, live))
        if offer.verb in override.VERBS or about_someone:
            return not live or offer.verb == _LEAVE_OUT
        return offer.verb not in self.game.unprepared and super().may(viewer, placed)

    def draft_of(
        self, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object], wanted: OddsWanted
    ) -> Draft:
        """Warns of what a deletion does to the other scenes, which this view does not hold."""
        draft = super().draft_of(viewer, placed, answers, wanted)
        if placed.offer.verb == "delete" and (person := self.state.get(placed.offer.about)):
            sight = self._table.sight(self._table.gm)
            draft.trial.remarks += deletion_warnings(person, sight, but=self._subject)
        return draft

    def store(self, entry: Entry[Record], play: Play) -> None:
        assert self._kept
        kept, after = self._kept, Pending(self.state)
        for write in entry.writes:
            after.write(write.id, write.after)
        sight = Sight(after, None)
        own = [record for record in sight.all(Record) if record.kept_with != "table"]
        holders, cast = storage.holders(sight, kept.id, own), dict(kept.cast)
        for write in entry.writes:
            holder = holders.get(write.id, kept.id)
            if write.after is None:
                cast.pop(write.id, None)
            elif holder == write.id:
                cast[write.id] = write.after.hidden
            if entry.verb == _LEAVE_OUT and self._holder(write.id) != kept.id:
                continue
            if self._is_live(write.id):
                _refuse_a_change(write)
            elif write.after is None:
                play.discard(write.id)
            elif isinstance(write.after, Scene) or _is_prompt(write.after):
                raise Refusal("That can only be done in play. Start the scene first.")
            else:
                # What is prepared for someone who is on the live table waits with the scene.
                play.move(storage.packed(write.after, kept.id if self._is_live(holder) else holder))
        play.change(kept, cast=cast)
        for write in entry.writes:
            deleted = write.before if write.after is None and entry.verb != _LEAVE_OUT else None
            if deleted and deleted.kept_with == "cast":
                storage.forget_in_scenes(play, scenes_of(deleted, play), deleted.id)
            if write.before and write.after and name_of(write.before) != name_of(write.after):
                name_page_after(storage.packed(write.after, write.id), play)

    def _holder(self, id: str) -> str:
        record = self._table.state.get(id)
        return record.stored_with if record else ""


def _is_prompt(record: Record) -> bool:
    return isinstance(record, Step) and not record.waits_with_scene


def _refuse_a_change(write: Write[Record]) -> None:
    """Whether a live person starts in sight is the scene's to say. Nothing else of theirs is."""
    before, after = write.before, write.after
    if before and not (after and structs.replace(after, audience=before.audience) == before):
        raise Refusal(f"That would change {before.called} on the live table. Do it there.")


def _staged(table: Referee, kept: KeptScene | None) -> list[Record]:
    """The table's records with this scene in place of the one being played. No rule is run."""
    play = trial_of(table)
    clear_stage(play)
    if kept:
        bring_on(play, play.get(KeptScene, kept.id))
        play.put(Scene(id=kept.id, title=kept.title, text=kept.text, cue=kept.cue))
        play.settle()
    return play.all(Record)


def _layout(table: Referee, kept: KeptScene | None) -> Layout:
    def arranging(sight: Sight) -> Iterator[Offer]:
        yield from arranging_offers(kept, table.sight(table.gm))
        yield from location_offers(table.game, kept, table.sight(table.gm))

    live = table.sections.layout
    slots = [Slot(once(arranging), "table")]
    if kept:
        edits: list[Source[Any]] = [s.source for s in live.slots.values() if s.group == "edit"]
        slots += [Slot(replace(one, make=partial(_as_main, one.make)), "edit") for one in edits]
        slots += [Slot(each(Record, _leave_out_offers), "edit")]
        slots += [Slot(once(partial(_scene_panels, table, kept)), None)]
        slots += [Slot(source, None) for source in PREPARED_PANELS]
        slots += [Slot(illustration_panels(table.game), None)]
        for source in (*table.game.panels, each(OppositionNotes, notes_panels)):
            make = partial(_shown_in_preparation, table, source.make)
            slots.append(Slot(replace(source, make=make), None))
    return Layout(slots, watches=live.watches)


def _as_main(
    make: Callable[[Any, Sight], Iterable[Offer]], record: Record | None, sight: Sight
) -> Iterator[Offer]:
    """Makes a main button of each offer that adds a piece, since that is what preparing is."""
    for offer in make(record, sight):
        yield offer if offer.about or offer.weight else structs.replace(offer, weight="move")


def _shown_in_preparation(
    table: Referee, make: MakePanels, record: Record | None, sight: Sight
) -> Iterator[Panel]:
    """Leaves out the cards that show nothing of this scene's own, such as the party's."""

    def is_its_own(id: str) -> bool:
        stored = table.state.get(id)
        return stored is not None and bool(stored.stored_with or stored.kept_with != "table")

    for panel in make(record, sight):
        items = (item for block in panel.blocks for item in getattr(block, "items", ()))
        if panel.area not in ("board", "opposition"):
            continue
        if is_its_own(panel.about):
            yield panel
        elif any(is_its_own(item.about) for item in items):
            yield structs.replace(panel, about="")


def _scene_panels(table: Referee, kept: KeptScene, sight: Sight) -> Iterator[Panel]:
    blocks = kept_scene_blocks(kept, table.sight(table.gm), folded=False)
    if is_busy(table.sight(table.gm)):
        blocks += (Prose("", _MUST_WAIT, mood="dim"),)
    subtitle = "A scene to come" if isinstance(kept, PlannedScene) else "A scene that was played"
    yield Panel(kept.title, "board", blocks, about=kept.id, subtitle=subtitle)


def _leave_out_offers(person: Record, sight: Sight) -> Iterator[Offer]:
    if person.kept_with == "cast":
        label, help = f"Take {person.called} out of this scene", "They stay in the cast."
        leave_out = partial(_leave_out, person)
        yield Offer(_LEAVE_OUT, label, GM, leave_out, about=person.id, help=help)


def _leave_out(person: Record, play: Play) -> None:
    play.delete(person)
