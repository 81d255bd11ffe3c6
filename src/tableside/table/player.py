"""One seat at a table, as a program plays it."""

from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from tableside.engine.forms.draft import OddsWanted
from tableside.engine.forms.fields import Preview
from tableside.engine.record import EVERYONE, Character, Record, has_sheet
from tableside.engine.screen import offer_view_with_fields
from tableside.engine.stars import with_stars
from tableside.engine.view import OfferView, SheetView
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.log.read_marks import ReadMarks
from tableside.log.search import EntrySearch, LogSearch
from tableside.refusal import Refusal
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.records import Page
from tableside.table.commit_loop import Decide
from tableside.table.following_orders import ORDER_MARK
from tableside.table.journal.chapters import Chapters
from tableside.table.journal.recap import (
    Recap,
    last_time,
    owed_in,
    recap_of,
)
from tableside.table.journal.rewriting import Rewriting
from tableside.table.player_input import advice_on, find_offer, form_answers, is_named
from tableside.table.seat_api import Refereed, SeatApi

if TYPE_CHECKING:
    from tableside.reference.rulebook import Explanation


class LibraryTable(Refereed, Protocol):
    """What a player needs of a table."""

    read_marks: ReadMarks

    def enact(self, decide: Decide) -> Entry[Record]: ...

    def log_search(self) -> LogSearch | EntrySearch: ...


class Player(SeatApi):
    """A player's seat, or the GM's.

    An offer is named by itself, or by its verb. Where a verb has several, `by` (a character),
    `about` (a record) and `label` (part of it) pick one; a name serves for a character or record.
    A choice is answered by its value, by its label, or by the record itself. A verb that the
    table does not offer is looked for on the sheets.
    """

    table: LibraryTable

    def __repr__(self) -> str:
        viewer = self.referee.viewers.get(self.id)
        if viewer is None:
            return "<Player who has left>"
        played = [one.name for one in self.characters() if one.id in viewer.seat.characters]
        role = f" as {', '.join(played)}" if played else ""
        return f"<Player {viewer.seat.name}{role}>"

    def prepare(self, scene: Record | str) -> "Player":
        """The GM's seat in a scene that is not being played, given as its record or its id."""
        return Player(self.table, self.id, scene.id if isinstance(scene, Record) else scene)

    def moves(self) -> list[OfferView]:
        """The offers of the game's own rules that are this seat's to answer."""
        referee, viewer = self._seated()
        return [offer_view_with_fields(referee, viewer, placed) for placed in referee.moves(viewer)]

    def characters(self) -> list[Character]:
        """All that this seat can see."""
        referee, viewer = self._seated()
        return referee.sight(viewer).all(Character)

    def sheet(self, character: Record | str = "") -> SheetView:
        """A whole sheet with its offers: by default, that of this seat's own character."""
        referee, viewer = self._seated()
        sight = referee.sight(viewer)
        ids = [one.id for one in sight.all(Record) if has_sheet(one)]
        ids = (
            [id for id in ids if is_named(sight, character, id)]
            if character
            else sight.played_by(viewer.seat)
        )
        if len(ids) != 1:
            raise Refusal("Say whose sheet you want: give one character, their id or their name.")
        return self.sheet_view(ids[0])

    def star(self, line: Line | str, starred: bool = True) -> None:
        """Stars a line, given as itself or by its id. With False, it takes the star back."""
        heard = self._heard(line)
        if (self.id in with_stars(heard, self.referee.state).stars) != starred:
            self.table.enact(self.starring(heard, starred))

    def edit_note(self, line: Line | str, text: str) -> None:
        """Changes the words of one of this seat's notes, given as itself or by its id."""
        self.table.enact(self.editing(self._heard(line), text))

    def unread(self) -> list[Line]:
        """The lines that others, or standing orders, have added since the seat's read mark."""
        mark = self.table.read_marks.of(self.id)
        later = self.story(after=mark)
        return [line for line in later if line.seat != self.id or ORDER_MARK in line.marks]

    def mark_read(self, line: Line | str = "") -> None:
        """Marks the story as read up to a line, or by default to its end."""
        last = self._heard(line) if line else self.story_page().lines[-1]
        self.table.read_marks.advance(self.id, last.id)

    def _heard(self, line: Line | str) -> Line:
        id = line.id if isinstance(line, Line) else line
        heard = self.table.log_search().line(self._seated()[1].marks, id)
        if heard is None:
            raise Refusal("There is no such line in this table's story.")
        return heard

    def add_picture(self, file: bytes | PathLike[str], name: str = "", alt: str = "") -> str:
        """Adds a picture, hidden, from a file's bytes or its path. Gives the picture's id."""
        if not isinstance(file, bytes):
            name = name or Path(file).name
            file = Path(file).read_bytes()
        picture = self.store_picture(file, name, alt, self.table.referee.ids.next())
        self.table.enact(self.adding_picture(picture))
        return picture.id

    def show_picture(self, id: str) -> None:
        self.table.enact(self.showing_picture(id))

    def recap(self, session: int | None = None) -> Recap:
        """Gives a session as this seat knows it; by default the last, with what is still open."""
        referee, viewer = self._seated()
        story = self._chapters(viewer.marks)
        if session is not None:
            return recap_of(story, story.numbered(session))
        return last_time(story, owed_in(referee.game, referee.sight(viewer)))

    def rewrite_recap(self, text: str, session: int | None = None) -> None:
        """Replaces a recap with the GM's text. Blank text brings back the automatic one."""
        public = self._chapters(EVERYONE)
        chosen = public.session(self.recap(session).session)
        self.table.enact(self.rewriting(Rewriting(public, chosen, text)))

    def _chapters(self, marks: Collection[str]) -> Chapters:
        return Chapters(self.table.log_search(), marks, self.table.referee)

    def atlas(self, search: str = "") -> list[Page]:
        """The pages as this seat can read them: all, or the best that hold every word sought."""
        referee, viewer = self._seated()
        atlas = Atlas(referee.sight(viewer))
        return [hit.page for hit in atlas.search(search)[0]] if search else [*atlas.pages.values()]

    def rules(self, query: str = "") -> list["Explanation"]:
        """The entries of the reference that fit a query, under this table's house rules."""
        from tableside.table.rulebooks import rulebook_at

        referee, viewer = self._seated()
        return rulebook_at(referee.game, referee.sight(viewer)).look_up(query)

    def offer(
        self, verb: str, *, by: Record | str = "", about: Record | str = "", label: str = ""
    ) -> OfferView:
        referee, viewer = self._seated()
        return offer_view_with_fields(
            referee, viewer, find_offer(referee, viewer, verb, by, about, label)
        )

    def preview(
        self,
        offer: OfferView | str,
        answers: Mapping[str, object] | None = None,
        /,
        *,
        by: Record | str = "",
        about: Record | str = "",
        label: str = "",
        detail: bool = False,
        **more: object,
    ) -> Preview:
        """The offer's fields, narrowed by these answers, and their odds."""
        referee, viewer = self._seated()
        placed = find_offer(referee, viewer, offer, by, about, label)
        given, _ = form_answers(referee, viewer, placed, {**(answers or {}), **more})
        return self.draft(placed.id, given, OddsWanted(detail=detail)).preview()

    def act(
        self,
        offer: OfferView | str,
        answers: Mapping[str, object] | None = None,
        /,
        *,
        by: Record | str = "",
        about: Record | str = "",
        label: str = "",
        **more: object,
    ) -> list[Line]:
        """Answers an offer, and gives the story lines that this seat gets from it."""
        referee, viewer = self._seated()
        placed = find_offer(referee, viewer, offer, by, about, label)
        given, trial = form_answers(referee, viewer, placed, {**(answers or {}), **more})
        action = self.action(placed.id, given)
        if advice := advice_on(trial, given):
            try:
                action(referee)
            except Refusal as refusal:
                raise type(refusal)(f"{refusal} {advice}") from None
        entry = self.table.enact(action)
        return [line for line in entry.lines if viewer.sees(line.audience)]
