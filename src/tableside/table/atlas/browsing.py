"""The atlas as one seat can read it. Links, lists and searches reach only what its sight does."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct, json
from msgspec.structs import replace

from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.refusal import Refusal
from tableside.table.atlas.excerpts import bare, plain
from tableside.table.atlas.labels import has_role, is_secret
from tableside.table.atlas.links import PageLink
from tableside.table.atlas.player_pages import PlayerPage, SharedPage, SignedPage, seat_of
from tableside.table.atlas.records import HOLDERS, Handout, Page, Piece, unshown
from tableside.table.atlas.resolving import LinkIndex
from tableside.table.atlas.trees import PageTree
from tableside.text.names import fold, search_words
from tableside.text.phrases import shorten

MOST_HITS = 50
MOST_TERMS = 12
_SUMMARY_LENGTH = 140
_FORMER_PLAYER = "a player who has left"


class NoSuchPage(Refusal):
    def __init__(self) -> None:
        super().__init__("The atlas has no such page.")


class SearchHit(Struct, frozen=True):
    page: Page
    excerpt: str


class Atlas:
    """A snapshot of the pages that one seat sees, which may be read in any thread."""

    def __init__(self, sight: Sight) -> None:
        pages = sight.all(Page)
        self.is_players_copy = not pages
        self._index = LinkIndex(pages or [handout.page for handout in sight.all(Handout)])
        self.pages = dict(self._index.pages)
        self.pages |= {page.id: page for page in self._players_pages(sight)}

    def page(self, id: str) -> Page:
        if id not in self.pages:
            raise NoSuchPage
        return self.pages[id]

    def held_by(self, id: str) -> list[Page]:
        """Returns the pages within a page or, for a blank id, those that lie within none."""
        return self._held.get(id, [])

    def trail(self, page: Page) -> list[Page]:
        """Returns the pages that a page lies within, the outermost first."""
        holder = self.pages.get(page.within)
        return [*self.trail(holder), holder] if holder else []

    def follow(self, link: PageLink, source: Page | None) -> Page | None:
        """Returns the page that a link leads to, which is never another player's private one.

        Of pages with one name, that is the author's own, then the GM's nearest, then a shared one.
        A link with no `source` is in the GM's notes.
        """
        seat, keys = seat_of(source) if source else "", link.keys
        id = source.id if source else ""
        signed = [page for key in keys for page in self._signed.get(key, ())]
        own = next((one for one in signed if one.seat == seat and one.id != id), None)
        if own:
            return own
        was = self.pages.get(source.target_of(keys[0])) if isinstance(source, SignedPage) else None
        if was and not seat_of(was):
            return was
        if found := (self._index.resolve if seat else self._index.follow)(link, source):
            return found
        others = (one for one in (was, *signed) if one)
        return next((one for one in others if one.shown or seat_of(one) in ("", seat)), None)

    def backlinks(self, page: Page) -> list[Page]:
        ids = {page.id}
        return [
            one
            for one in self.pages.values()
            if one is not page
            and one.may_link(ids, page.names)
            and any(self.follow(link, one) is page for link in one.links)
        ]

    def search(self, query: str) -> tuple[list[SearchHit], int]:
        """Returns the best pages that hold every word, and how many there are in all."""
        terms = [fold(word) for word in search_words(query)[:MOST_TERMS]]
        found = list(self.pages.values()) if terms else []
        for term in terms:
            found = [page for page in found if term in page.words]
        phrase = " ".join(fold(query).split())
        found.sort(
            key=lambda page: (
                page.key != phrase,
                -sum(term in page.key for term in terms),
                page.key,
            )
        )
        return [SearchHit(page, _excerpt(page, terms)) for page in found[:MOST_HITS]], len(found)

    def trees(self, within: str = "") -> list[PageTree]:
        """Returns every page, as a file would hold them."""
        return [
            PageTree(
                page.kind,
                page.name,
                [*signature_of(page), *(replace(piece, shown=False) for piece in page.pieces)],
                self.trees(page.id),
                page.secret,
            )
            for page in self.held_by(within)
        ]

    def _players_pages(self, sight: Sight) -> Iterator[SignedPage]:
        """Yields each whole if this seat may have it so, and otherwise as it was shared."""
        shared = {one.id.removesuffix(Handout.SUFFIX): one for one in sight.all(SharedPage)}
        written = shared | {one.id: one for one in sight.all(PlayerPage)}
        for id, page in sorted(written.items()):
            seat, holder = sight.find(Seat, page.seat), self.pages.get(page.within)
            within = page.within if holder and holder.kind in HOLDERS["note"] else ""
            yield page.signed(seat.name if seat else _FORMER_PLAYER, within, shared=id in shared)

    @cached_property
    def _signed(self) -> dict[str, list[SignedPage]]:
        """Indexes the players' pages by name."""
        signed = defaultdict(list)
        for page in self.pages.values():
            if isinstance(page, SignedPage):
                signed[page.key].append(page)
        return signed

    @cached_property
    def _held(self) -> dict[str, list[Page]]:
        held = defaultdict(list)
        for page in self.pages.values():
            held[page.within if page.within in self.pages else ""].append(page)
        order = list(HOLDERS)
        for id, pages in held.items():
            if id:
                pages.sort(key=lambda page: order.index(page.kind))
        return held


def byline_of(page: Page) -> str:
    """Says who wrote a player's page, and whether the table has it. The GM's pages have none."""
    return f"{'Shared' if page.shown else 'Private'}, by {page.author}" if page.author else ""


def signature_of(page: Page) -> list[Piece]:
    return [Piece("Written by", page.author)] if page.author else []


def version_of(page: Page) -> int:
    """Returns a checksum of a page, so that nobody saves over changes that they have not seen."""
    return zlib.crc32(json.encode(replace(page, targets=())))


def text_version_of(page: Page) -> int:
    """Returns a checksum that ignores what is shown, so that quick reveals do not conflict."""
    return version_of(unshown(page))


def summary_of(page: Page) -> str:
    open_pieces = [piece for piece in page.pieces if not is_secret(piece)]
    telling = (p for p in open_pieces if has_role(p, "concept", "description"))
    piece = next(telling, open_pieces[0] if open_pieces else None)
    return shorten(plain(piece.text[: 4 * _SUMMARY_LENGTH]), _SUMMARY_LENGTH) if piece else ""


def _excerpt(page: Page, terms: list[str]) -> str:
    for term in (term for term in terms if term not in page.key):
        for piece in page.pieces:
            # Folding may shift the text by a few letters, which an excerpt can afford.
            if (at := fold(piece.text).find(term)) >= 0:
                line = piece.text.rfind("\n", 0, at) + 1
                start = line if at - line < 50 else piece.text.find(" ", at - 50, at) + 1 or at
                words = bare(piece.text[start : at + 2 * _SUMMARY_LENGTH])
                return shorten(f"…{words}" if start > line else words, _SUMMARY_LENGTH)
    return summary_of(page)
