"""One person, alone on an empty table, for the GM to read and to change while they are offstage."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from tableside.engine.layout import Layout, Slot
from tableside.engine.offer import Offer, Step
from tableside.engine.panels import Item, Listing, Panel, Prose
from tableside.engine.play import Play
from tableside.engine.plugin.game import once
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.sight import Sight
from tableside.log.entry import Entry
from tableside.refusal import Refusal
from tableside.table.atlas.opposition_notes import OppositionNotes, notes_panels
from tableside.table.atlas.records import Page
from tableside.table.cast.offers import face_offers, person_offers
from tableside.table.cast.page_names import name_page_after
from tableside.table.cast.people import is_person, member_of, person_of
from tableside.table.cast.sheet_names import name_of
from tableside.table.pictures.blocks import PREPARED_PANELS
from tableside.table.scenes import storage
from tableside.table.scenes.offstage_view import ON_THE_TABLE, MakePanels, OffstageView
from tableside.table.scenes.trial_stage import clear_stage, trial_of

_DONE_OTHERWISE = ("delete", "reveal", "hide", "show-opposition")
"""Verbs that an offstage person has no use for: they are brought on, in or out of sight."""
_WHERE = {
    "in-sight": "On the table, in the players’ sight. Change their sheet there.",
    "hidden": "On the table, hidden from the players. Change their sheet there.",
    "offstage": "Offstage, in the cast.",
}


def person_view(table: Referee, id: str) -> "PersonView | None":
    """Returns the view of the Face or the person with this id, if there is one."""
    sight = table.sight(table.gm)
    record = sight.find_anywhere(id)
    if isinstance(record, Page) and record.kind == "face":
        return PersonView(table, record, person_of(id, sight))
    return PersonView(table, record, record) if record and is_person(record) else None


class PersonView(OffstageView):
    def __init__(self, table: Referee, subject: Record, person: Record | None) -> None:
        """`subject` is the Face or the sheet that was asked for."""
        self._person = person
        records, self._theirs = _alone(table, person)
        super().__init__(table, subject.id, self._layout(table, subject), records)

    def may(self, viewer: Viewer, placed: PlacedOffer) -> bool:
        """Allows an offer about a person only while they are offstage.

        Someone who is on the live table is changed there, where the rules hear of it.
        """
        offer, person = placed.offer, self._person
        if placed.group in ON_THE_TABLE:
            return True
        if person is None or not person.stored_with or offer.verb in self.game.unprepared:
            return False
        if offer.verb in _DONE_OTHERWISE and offer.about == person.id:
            return False
        return offer.about in self._theirs and super().may(viewer, placed)

    def store(self, entry: Entry[Record], play: Play) -> None:
        assert self._person
        old = self._person
        for write in entry.writes:
            if isinstance(write.after, Step) or (write.before and write.id not in self._theirs):
                raise Refusal(f"That can only be done in play. Bring {old.called} on first.")
            if write.after is None:
                play.discard(write.id)
            else:
                play.move(storage.packed(write.after, old.stored_with))
        if (new := play.find_anywhere(old.id)) and name_of(new) != name_of(old):
            name_page_after(new, play)

    def _layout(self, table: Referee, subject: Record) -> Layout:
        def arranging(_: Sight) -> Iterator[Offer]:
            sight = table.sight(table.gm)
            if self._person:
                offers = person_offers(table.game, self._person, sight)
                yield from (offer for offer in offers if offer.page != subject.id)
            elif isinstance(subject, Page):
                yield from face_offers(table.game, subject, sight)

        live = table.sections.layout
        slots = [Slot(once(arranging), "table")]
        slots.append(Slot(once(partial(self._whereabouts, subject)), None))
        if self._person:
            slots += [slot for slot in live.slots.values() if slot.group == "edit"]
            for source in table.game.panels:
                slots.append(Slot(replace(source, make=partial(self._panels, source.make)), None))
            slots.append(Slot(once(_notes_panels), None))
            slots += [Slot(source, None) for source in PREPARED_PANELS]
        return Layout(slots, watches=live.watches)

    def _whereabouts(self, subject: Record, _: Sight) -> Iterator[Panel]:
        if self._person is None:
            text = "They have no sheet yet, and are not in the cast."
            yield Panel(subject.called, "board", (Prose("", text, mood="dim"),), subtitle="Face")
            return
        member = member_of(self._person, self._table.sight(self._table.gm))
        scenes = Listing("Their scenes", tuple(map(Item, member.scenes)), "chips")
        yield Panel("Where they are", "board", (Prose("", _WHERE[member.where]), scenes))

    def _panels(self, make: MakePanels, record: Record | None, sight: Sight) -> Iterator[Panel]:
        for panel in make(record, sight):
            if panel.about in self._theirs:
                yield panel
            elif lists := tuple(self._their_items(panel)):
                yield structs.replace(panel, blocks=lists)

    def _their_items(self, panel: Panel) -> Iterator[Listing]:
        """Yields a shared panel's lists, unfolded, with only the items about this person."""
        for block in panel.blocks:
            if isinstance(block, Listing):
                items = tuple(item for item in block.items if item.about in self._theirs)
                label = "" if block.folded else block.label
                if items:
                    yield structs.replace(block, label=label, items=items, folded=False)


def _notes_panels(sight: Sight) -> Iterator[Panel]:
    for notes in sight.all(OppositionNotes):
        yield from notes_panels(notes, sight)


def _alone(table: Referee, person: Record | None) -> tuple[list[Record], set[str]]:
    """Returns the records of a table with only the party and this person, and which are theirs."""
    play = trial_of(table)
    clear_stage(play)
    if person is None:
        return play.all(Record), set()
    holder = (play.find_anywhere(person.id) or person).stored_with
    if holder == person.id:
        storage.take_out(play, [holder])
    else:
        play.move(storage.unpacked(person))
    theirs = storage.holders(play, person.id, [play.get(Record, person.id)])
    return play.all(Record), set(theirs)
