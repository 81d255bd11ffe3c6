"""What one seat sees and does. The server, the terminal and the library all come through here."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple, Protocol

from tableside.engine.forms.draft import ALL_ODDS, Draft, OddsWanted
from tableside.engine.layout import SHEET
from tableside.engine.note_edits import EDIT_VERB, as_read
from tableside.engine.offer import Step
from tableside.engine.panels import Panel
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.screen import (
    Screen,
    View,
    offer_view,
    offer_view_with_fields,
    table_info,
    waiting_of,
)
from tableside.engine.seat import Seat, Viewer
from tableside.engine.sections import CachedSection
from tableside.engine.stars import set_star
from tableside.engine.view import OfferView, SheetView, Waiting
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.log.pictures import PictureBytes
from tableside.log.story import StoryPage
from tableside.refusal import NotYours, Stale
from tableside.table.commit_loop import Decide
from tableside.table.journal.rewriting import VERB, Rewriting
from tableside.table.notes.editing import edit_note
from tableside.table.outline import Outline, outline_of
from tableside.table.pictures.asking import own_pictures
from tableside.table.pictures.carrying import CarriedPicture, add_records, new_picture, store_bytes
from tableside.table.pictures.records import Picture, PictureArea
from tableside.table.pictures.serving import NoSuchPicture, rendition
from tableside.table.pictures.sizes import Size
from tableside.table.scenes.preparation import preparation


class Refereed(Protocol):
    """A table of any kind: in memory, stored, or open in a server."""

    @property
    def referee(self) -> Referee: ...

    @property
    def pictures(self) -> PictureBytes: ...

    def heard_by(self, marks: Collection[str], before: str | None) -> StoryPage:
        """Reads a page of the lines that these audiences heard, with no stars."""


class OpenStep(NamedTuple):
    """A step, and whom it waits for."""

    title: str
    situation: str
    waiting: list[Waiting]


class SeatApi:
    """One seat at a table. It keeps no state, so it is always as current as its table."""

    def __init__(self, table: Refereed, seat: str, scene: str = "") -> None:
        """With `scene`, the GM sees and changes that scene as it is prepared, and not the table."""
        self.table = table
        self.scene = scene
        self.id = seat

    @property
    def referee(self) -> Referee:
        """The referee that this seat reads and decides with. Nothing else picks one for a seat."""
        referee = self.table.referee
        return preparation(referee, self.id, self.scene) if self.scene else referee

    def view(self, *, with_offers: bool = True) -> View:
        referee, viewer = self._seated()
        records = referee.sight(viewer).all(Record)
        return View(
            self.id,
            viewer.seat.role,
            table_info(referee, viewer),
            self.offers() if with_offers else [],
            self.panels(),
            [waiting for step in self.steps() for waiting in step.waiting],
            {record.id: record for record in records if not isinstance(record, Step | Seat)},
        )

    def outline(self) -> Outline:
        """Every scene and person of the campaign, for the GM. Any of their ids is a `scene`."""
        return outline_of(self.table.referee, self.id)

    def screen(self) -> Screen:
        """A view for one connection, which is then sent only what changes."""
        return Screen(self.referee, self.id)

    def offers(self, verb: str = "", *, fields: bool = True) -> list[OfferView]:
        """All that this seat may do now, housekeeping too, or the offers with one verb."""
        return list(self.each_offer(verb, fields=fields))

    def each_offer(self, verb: str = "", *, fields: bool = True) -> Iterator[OfferView]:
        """Yields `offers` as they are made. The table must not change meanwhile."""
        referee, viewer = self._seated()
        show = offer_view_with_fields if fields else offer_view
        for placed in referee.each_offer(viewer):
            if verb in ("", placed.offer.verb):
                yield show(referee, viewer, placed)

    def panels(self) -> list[Panel]:
        return [panel for section in _sections(*self._seated()) for panel in section.panels]

    def sheet_view(self, id: str, *, fields: bool = True) -> SheetView:
        """A character's whole sheet. One that is hidden is refused just as one that is gone."""
        referee, viewer = self._seated()
        made = referee.sections.made((SHEET, id), viewer)
        if made is None or made.sheet is None:
            raise Stale("There is no such character at this table.")
        offered = referee.offers_at((SHEET, id), viewer)
        show = offer_view_with_fields if fields else offer_view
        return SheetView(made.sheet, [show(referee, viewer, placed) for placed in offered])

    def steps(self) -> list[OpenStep]:
        referee, viewer = self._seated()
        return [
            OpenStep(section.title, section.situation, waiting_of(referee, viewer, section))
            for section in _sections(referee, viewer)
            if section.title
        ]

    def story_page(self, before: str | None = None) -> StoryPage:
        """The latest lines that this seat heard, or those before a line. It may read the store."""
        referee = self.table.referee
        page = self.table.heard_by(referee.viewer(self.id).marks, before)
        return page._replace(lines=[as_read(line, referee.state) for line in page.lines])

    def story(self, after: str = "") -> list[Line]:
        """Every line that this seat heard, or those after the line with this id, oldest first."""
        pages = [self.story_page()]
        while (earlier := pages[-1].earlier) and earlier > after:
            pages.append(self.story_page(earlier))
        return [line for page in reversed(pages) for line in page.lines if line.id > after]

    def draft(
        self, offer: str, answers: Mapping[str, object], wanted: OddsWanted = ALL_ODDS
    ) -> Draft:
        """Runs an offer's form on the answers so far. The draft's `preview` adds the odds."""
        return self.referee.draft(self.id, offer, answers, wanted)

    def action(
        self,
        offer: str,
        answers: Mapping[str, object],
        request: str = "",
        remarks: list[str] | None = None,
    ) -> Decide:
        """This seat's answer to an offer, for its table to commit.

        With `remarks`, it is refused unless those are just what its preview would say.
        """

        def decide(_: Referee) -> Entry[Record]:
            if remarks is not None and remarks != self.draft(offer, answers).trial.remarks:
                raise Stale("That would not do just what it said. Have another look.")
            return self.referee.decide(self.id, offer, answers, request)

        return decide

    def starring(self, line: Line, starred: bool) -> Decide:
        """Gives or takes back this seat's star, on a line that it has heard."""
        effect = partial(set_star, line, starred)
        return lambda referee: referee.enact("star", "Star a line", effect, seat=self.id)

    def editing(self, line: Line, text: str) -> Decide:
        """Changes the words of one of this seat's notes."""
        effect = partial(edit_note, line, text)
        return lambda referee: referee.enact(EDIT_VERB, "Edit a note", effect, seat=self.id)

    def rewriting(self, recap: Rewriting) -> Decide:
        return lambda referee: referee.enact(VERB, "Rewrite a recap", recap.apply, seat=self.id)

    def pictures(self) -> list[Picture]:
        """The pictures that this seat has brought, or for the GM all of them, the newest first."""
        referee = self.table.referee
        return own_pictures(referee.sight(referee.viewer(self.id)))

    def picture(self, id: str, size: Size = "full", crop: PictureArea | None = None) -> bytes:
        """A picture or a map's background, as this seat may see it. It may read the store."""
        referee = self.table.referee
        wanted = rendition(referee.state.records, referee.viewer(self.id).marks, id, size, crop)
        return wanted.made_from(self.table.pictures)

    def store_picture(self, file: bytes, name: str, alt: str, time: str) -> CarriedPicture:
        """Reads a file and stores its pixels, which blocks. `adding_picture` must follow."""
        picture = new_picture(file, name, alt, time)
        store_bytes([picture], self.table.pictures, self.table.referee, self.id)
        return picture

    def adding_picture(self, picture: CarriedPicture) -> Decide:
        effect = partial(add_records, [picture])
        return lambda referee: referee.enact("add-picture", "Add a picture", effect, seat=self.id)

    def showing_picture(self, id: str, request: str = "") -> Decide:
        """Shows a picture to everyone, which only the GM may do."""

        def decide(referee: Referee) -> Entry[Record]:
            viewer = referee.viewer(self.id)
            if not viewer.is_gm:
                raise NotYours(f"Only the {referee.game.gm} can do that.")
            if id not in (one.id for one in self.pictures()):
                raise NoSuchPicture
            placed = next(p for p in referee.each_offer(viewer) if p.offer.verb == "show-picture")
            return referee.answer(viewer, placed, {"picture": id}, request)

        return decide

    def _seated(self) -> tuple[Referee, Viewer]:
        referee = self.referee
        return referee, referee.viewer(self.id)


def _sections(referee: Referee, viewer: Viewer) -> list[CachedSection]:
    sections = referee.sections
    return [section for place in sections.places() if (section := sections.made(place, viewer))]
