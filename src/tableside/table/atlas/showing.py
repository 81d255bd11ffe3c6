"""The pieces of the atlas that a planned scene reveals when it starts.

A scene keeps a checksum of each, so that words which were written after it was planned are not
revealed by it.
"""

import zlib
from collections.abc import Iterator, Mapping

from tableside.engine.play import Play
from tableside.engine.record import EVERYONE
from tableside.engine.sight import Sight
from tableside.table.atlas.editing import showing, tell
from tableside.table.atlas.excerpts import open_places, plain
from tableside.table.atlas.handouts import hand_out
from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.records import Page, Piece
from tableside.table.cast.sheet_names import name_known_sheet_after
from tableside.text.phrases import listed

Shows = Mapping[str, tuple[int, ...]]


def shows_of(location: Page, sight: Sight) -> dict[str, tuple[int, ...]]:
    """Chooses a location's Description and Aspect, and each open Face's name and concept."""
    chosen = [(location, open_places(location, "description", "aspect"))]
    faces = (face for face in faces_at(location.id, sight) if not face.secret)
    chosen += [(face, open_places(face, "concept")[:1]) for face in faces]
    return {page.id: tuple(checksum(page.pieces[n]) for n in places) for page, places in chosen}


def faces_at(location: str, sight: Sight) -> list[Page]:
    return [page for page in sight.all(Page) if page.within == location and page.kind == "face"]


def to_show(shows: Shows, sight: Sight) -> Iterator[tuple[Page, list[int]]]:
    """Yields each page with the indexes of its pieces, less what has changed or become secret."""
    for id, checksums in shows.items():
        page = sight.find(Page, id)
        if page and not (page.secret and page.kind == "face"):
            pieces = enumerate(page.pieces)
            open_pieces = ((n, one) for n, one in pieces if one.shown or not is_secret(one))
            yield page, [n for n, piece in open_pieces if checksum(piece) in checksums]


def shown_in_words(shows: Shows, sight: Sight) -> str:
    """Names, for a scene's card, all that `show_pages` would reveal."""

    def named(page: Page, places: list[int]) -> str:
        labels = [plain(page.pieces[place].label) or f"part {place + 1}" for place in places]
        return f"{page.public_name} ({listed(labels) or 'the name'})"

    return "; ".join(named(page, places) for page, places in to_show(shows, sight))


def show_pages(shows: Shows, play: Play) -> None:
    chosen = list(to_show(shows, play))
    if not chosen:
        return
    pages = [play.put(showing(page, places)) for page, places in chosen]
    hand_out(pages, play)
    changed = [(old, new) for (old, _), new in zip(chosen, pages, strict=True) if new != old]
    for _, page in changed[:1]:
        tell(play, EVERYONE, f"Now in the atlas: {page.public_name}.", page)
    for before, page in changed:
        if not before.shown:
            name_known_sheet_after(page, play)


def checksum(piece: Piece) -> int:
    return zlib.crc32(f"{plain(piece.label)}\n{plain(piece.text)}".encode())
