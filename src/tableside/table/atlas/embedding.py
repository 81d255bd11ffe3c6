"""Draws a page with the pages that it embeds.

It reads through one seat's atlas, so an embed holds nothing that the seat could not open itself.
"""

from collections.abc import Mapping
from html import escape

from tableside.engine.record import Record
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.links import PageLink
from tableside.table.atlas.markup import without_secrets
from tableside.table.atlas.properties import PROPERTIES, is_front_matter, properties_in
from tableside.table.atlas.records import LONGEST_PAGE, Page, Piece
from tableside.table.atlas.rendering import html_of, html_of_properties
from tableside.table.atlas.structure import is_title, part_of

DEEPEST_EMBED = 4
MOST_EMBEDS = 200

_Trail = tuple[tuple[str, str], ...]
"""The page and the anchor of each embed that is being drawn, the outermost first."""


class PageDrawing:
    """An embed that would repeat itself or pass a limit is drawn as a link."""

    def __init__(self, atlas: Atlas, page: Page, records: Mapping[str, Record]) -> None:
        self._atlas, self._page, self._records = atlas, page, records
        self._embeds_left, self._characters_left = MOST_EMBEDS, LONGEST_PAGE

    def pieces(self) -> list[str]:
        page = self._page
        return [self._piece(piece, page, ((page.id, ""),)) for piece in page.pieces]

    def earlier_wordings(self) -> list[str]:
        """Draws, for each piece, what the players have of it while it is hidden."""
        page, drawn = self._page, [""] * len(self._page.pieces)
        for one in page.earlier:
            told = Piece(one.label, without_secrets(one.text))
            drawn[one.piece] += self._piece(told, page, ((page.id, ""),))
        return drawn

    def _piece(self, piece: Piece, page: Page, trail: _Trail) -> str:
        def follow(link: PageLink) -> str | None:
            target = self._atlas.follow(link, page)
            return target.id if target else None

        if is_front_matter(piece.label, piece.text) and (properties := properties_in(piece.text)):
            return html_of_properties(properties, follow)
        return html_of(
            piece.text, follow, lambda link: self._embed(link, page, trail), self._records
        )

    def _embed(self, link: PageLink, source: Page, trail: _Trail) -> str | None:
        page = self._atlas.follow(link, source)
        if not page or (page.id, link.anchor) in trail:
            return None
        if len(trail) > DEEPEST_EMBED or not self._embeds_left:
            return None
        self._embeds_left -= 1
        pieces = [piece for piece in page.pieces if piece.label != PROPERTIES]
        if link.anchor and not is_title(page, link.anchor):
            pieces = list(part_of(pieces, link.anchor))
        size = sum(len(piece.text) for piece in pieces)
        if not 0 < size <= self._characters_left:
            return None
        self._characters_left -= size
        trail = (*trail, (page.id, link.anchor))
        return "".join(_framed(piece, self._piece(piece, page, trail)) for piece in pieces)


def _framed(piece: Piece, html: str) -> str:
    label = f"<h4>{escape(piece.label)}</h4>" if piece.label else ""
    return f'<div class="kept">{label}{html}</div>' if piece.secret else label + html
