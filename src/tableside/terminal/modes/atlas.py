"""Searching and reading the atlas."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from tableside.refusal import Refusal
from tableside.table.atlas import records
from tableside.table.atlas.browsing import Atlas, byline_of, summary_of
from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.links import without_links
from tableside.terminal.drawing.text import Lines, joined, styled, wrapped
from tableside.terminal.modes.index import Index
from tableside.terminal.modes.menu import Action
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.pages import ScrollingPage
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.seat_session import SeatSession
from tableside.text.phrases import listed


def atlas_index(session: SeatSession, open: Callable[[Mode], None]) -> Index:
    """Lists the atlas's pages. A search reads their whole text, as the browser's does."""
    if not _atlas_of(session).pages:
        raise Refusal("The atlas has no pages that you can read.")

    def read(id: str) -> None:
        open(_Entry(session, id))

    def search(atlas: Atlas, sought: str) -> list[PickerRow[Action]]:
        if sought := sought.strip():
            hits = [(hit.page, hit.excerpt) for hit in atlas.search(sought)[0]]
        else:
            hits = [(page, summary_of(page)) for page in atlas.pages.values()]
        return [
            PickerRow(one.id, partial(read, one.id), one.name, hint, byline_of(one) or one.kind)
            for one, hint in hits
        ]

    return Index("Atlas", lambda: partial(search, _atlas_of(session)))


class _Entry(ScrollingPage):
    def __init__(self, session: SeatSession, id: str) -> None:
        self._session, self._id = session, id
        self.refresh()

    def title(self) -> Text:
        page = self._atlas.page(self._id)
        trail = (styled(one.name, "dim") for one in self._atlas.trail(page))
        return joined((*trail, styled(page.name, "heading")), " › ")

    def refresh(self) -> None:
        self._atlas = _atlas_of(self._session)
        self.closed = self._id not in self._atlas.pages

    def lines(self, width: int) -> Lines:
        page, lines = self._atlas.page(self._id), []
        if page.author:
            lines += [*wrapped(styled(byline_of(page), "dim"), width, " "), Text()]
        for piece in page.pieces:
            if heading := joined((styled(piece.label, "accent"), styled(_state(piece), "dim"))):
                lines += wrapped(heading, width, " ")
            lines += [*wrapped(Text(without_links(piece.text)), width, "   "), Text()]
        if held := [page.name for page in self._atlas.held_by(self._id)]:
            lines += wrapped(styled(f"Within it: {listed(held)}", "dim"), width, " ")
        return lines


def _atlas_of(session: SeatSession) -> Atlas:
    return Atlas(session.referee.sight(session.viewer))


def _state(piece: records.Piece) -> str:
    """Marks a piece as revealed or secret. A player's copy has neither mark."""
    return "(revealed)" if piece.shown else "(secret)" if is_secret(piece) else ""
