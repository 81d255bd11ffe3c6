"""A second view of the table, for the GM alone, of something that is not being played.

It is a referee of its own, so the game's own forms, panels and map editor work in it unchanged.
What an action changes there is stored offstage, in an entry that tells no story.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import structs

from tableside.engine.forms.ask import Respond
from tableside.engine.forms.draft import Draft, OddsWanted
from tableside.engine.layout import Layout
from tableside.engine.panels import Panel
from tableside.engine.play import Play
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.sight import Sight
from tableside.log.entry import Entry
from tableside.table.pictures.records import Picture

MakePanels = Callable[[Any, Sight], Iterable[Panel]]

ON_THE_TABLE = ("table", "undo")
"""The groups of the offers that act on the real table."""


class OffstageView(Referee):
    preparing = True

    def __init__(
        self, table: Referee, subject: str, layout: Layout, records: Iterable[Record]
    ) -> None:
        """`subject` is the id of what it shows, and `records` the table as it is staged."""
        self._table, self._subject = table, subject
        super().__init__(table.game, layout, [*records, *table.state.copy_of(Picture)])
        self.history, self.ids, self.number = table.history, table.ids, table.number

    def store(self, entry: Entry[Record], play: Play) -> None:
        """Makes, on the real table, the changes that an action made in this view."""
        raise NotImplementedError

    def draft_of(
        self, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object], wanted: OddsWanted
    ) -> Draft:
        if placed.group in ON_THE_TABLE:
            return self._table.draft_of(viewer, placed, answers, wanted)
        return super().draft_of(viewer, placed, answers, wanted)

    def answer(
        self, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object], request: str
    ) -> Entry[Record]:
        """Gives an entry for the real table."""
        if placed.group in ON_THE_TABLE:
            entry = self._table.answer(viewer, placed, answers, request)
            return structs.replace(entry, prepared_in=self._subject) if entry.preparing else entry
        return self._for_the_table(super().answer(viewer, placed, answers, request), placed)

    def perform_again(self, entry: Entry[Any], respond: Respond) -> Entry[Record]:
        """Gives the real table's entry for an offer that a stored entry answered in this view."""
        viewer, placed = self.find_stored(entry)
        if placed.group in ON_THE_TABLE:
            return self._table.perform(viewer, placed, respond)
        return self._for_the_table(self.perform(viewer, placed, respond), placed)

    def _for_the_table(self, entry: Entry[Record], placed: PlacedOffer) -> Entry[Record]:
        def store(play: Play) -> None:
            play.preparing = True
            self.store(entry, play)
            play.lines.clear()

        stored = self._table.enact(
            entry.verb, placed.offer.label, store, seat=entry.seat, request=entry.request
        )
        reads = tuple(sorted({self._subject, *entry.reads} - {*self._unchanging(entry.reads)}))
        return structs.replace(
            stored,
            offer=entry.offer,
            prepared_in=self._subject,
            typed=entry.typed,
            answers=entry.answers,
            reads=reads,
        )

    def _unchanging(self, keys: Iterable[str]) -> Iterator[str]:
        """The keys of whole kinds and of live records, so that no undo in play takes prep along."""
        return (key for key in keys if not self.state.get(key) or self._is_live(key))

    def _is_live(self, id: str) -> bool:
        record = self._table.state.get(id)
        return record is not None and not record.stored_with
