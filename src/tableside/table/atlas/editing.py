"""Writing, revealing and deleting pages. Each function is the effect of one action."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, GM_ONLY, Audience
from tableside.log.line import ATLAS_MARK
from tableside.refusal import Refusal
from tableside.table.atlas.handouts import hand_out, public_words
from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.pairing import paired
from tableside.table.atlas.records import (
    HOLDERS,
    MOST_PAGES,
    Conflict,
    Handout,
    Page,
    Piece,
    check_size,
)
from tableside.table.atlas.relinking import keep_links, put_linked, reword_links
from tableside.table.atlas.resolving import LinkIndex
from tableside.table.atlas.trees import PageTree, pages_of
from tableside.table.cast.people import person_of, unlink
from tableside.table.cast.sheet_names import name_known_sheet_after, name_sheet_after
from tableside.text.phrases import counted
from tableside.text.typed import tidy


def add_pages(trees: Sequence[PageTree], play: Play) -> None:
    """Adds pages beside those that there are, all hidden from the players."""
    pages_added(trees, play)


def pages_added(trees: Sequence[PageTree], play: Play) -> list[Page]:
    """Does as `add_pages` does, and returns the top page of each tree."""
    count = sum(1 for tree in trees for _ in tree.walk())
    make_room(count, play)
    if not count:
        return []
    new = {page.id: checked(page) for page in pages_of(trees, play.new_id)}
    for page in new.values():
        if page.within:
            _check_place(page, new[page.within])
    pages = put_linked(list(new.values()), play)
    tell(play, GM_ONLY, f"Added {counted(count, 'page')} to the atlas.")
    return [page for page in pages if not page.within]


def write(page: Page, play: Play) -> Page:
    """Adds a page, or replaces the one with its id. Links stay with it under a new name."""
    old = play.get(Page, page.id) if page.id else None
    if old is None:
        make_room(1, play)
    page = checked(replace(page, source=old.source, targets=old.targets) if old else page)
    if old and (old.earlier or old.conflicts):
        places = paired(old.pieces, page.pieces)
        page = with_pieces_moved(old, page, {was: now for now, was in places.items()})
    if page.within:
        _check_place(page, play.get(Page, page.within))
    if page == old:
        return page
    if old and old.kind != page.kind:
        for held in _held_by(page, play):
            _check_place(held, page)
    before = LinkIndex(play.all(Page))
    page = replace(page, id=page.id or play.new_id(), targets=before.targets_of(old) if old else ())
    after = LinkIndex((before.pages | {page.id: page}).values())
    page = play.put(replace(page, targets=after.targets_of(page)))
    if not old or (old.name, old.within) != (page.name, page.within):
        keep_links(before, [old or page, page], play)
    relinked = list(reword_links(old, page, play)) if old and old.key != page.key else []
    page = play.get(Page, page.id)
    if hand_out([page, *relinked], play) and page.shown:
        tell(play, EVERYONE, f"The atlas has changed: {page.public_name}.", page)
    else:
        done = f"Changed {page.name} in" if old else f"Added {page.name} to"
        tell(play, GM_ONLY, f"{done} the atlas.", page)
    if old and old.kind == "face" and page.kind != "face":
        unlink(play, page.id)
    elif old and old.public_name != page.public_name:
        name_sheet_after(page, play)
    return page


def delete(page: Page, play: Play) -> None:
    """Deletes a page. The pages within it move up a level."""
    moved = [play.put(replace(held, within=page.within)) for held in _held_by(page, play)]
    play.remove(page)
    hand_out([replace(page, shown=False), *moved], play)
    tell(play, EVERYONE if page.shown else GM_ONLY, f"Took {page.public_name} out of the atlas.")
    if page.kind == "face":
        if person := person_of(page.id, play):
            tell(play, GM_ONLY, f"{person.called} stays in the cast, with their sheet.")
        unlink(play, page.id)


def reveal(page: Page, piece: int | None, play: Play) -> None:
    """Shows the page's name with one piece or, for None, with every piece that is not secret."""
    every = [n for n, one in enumerate(page.pieces) if not (is_secret(one) or page.is_unsettled(n))]
    chosen = _chosen(page, piece) or every
    shown = showing(page, chosen)
    if shown != page:
        hand_out([play.put(shown)], play)
        play.revealed = True
        label = "" if piece is None else public_words(page.pieces[piece].label)
        what = f"{page.public_name}, {label}" if label else page.public_name
        tell(play, EVERYONE, f"Revealed: {what}.", page, aside=False)
        if not page.shown:
            name_known_sheet_after(shown, play)


def hide(page: Page, piece: int | None, play: Play) -> None:
    """Hides one piece again or, for None, the whole page."""
    chosen = _chosen(page, piece) or range(len(page.pieces))
    pieces = (replace(p, shown=False) if n in chosen else p for n, p in enumerate(page.pieces))
    hidden = replace(page, pieces=tuple(pieces), shown=page.shown and piece is not None)
    hidden = replace(hidden, earlier=tuple(one for one in page.earlier if one.piece not in chosen))
    if hidden != page:
        hand_out([play.put(hidden)], play)
        tell(play, EVERYONE, f"The atlas has changed: {page.public_name}.", hidden)


def showing(page: Page, chosen: Iterable[int]) -> Page:
    places = set(chosen)
    pieces = (replace(p, shown=True) if n in places else p for n, p in enumerate(page.pieces))
    earlier = tuple(one for one in page.earlier if one.piece not in places)
    return replace(page, pieces=tuple(pieces), earlier=earlier, shown=True)


def with_pieces_moved(old: Page, new: Page, places: Mapping[int, int]) -> Page:
    """Carries earlier wordings and conflicts from a page's old places to its new ones."""
    earlier = (
        replace(one, piece=places[one.piece])
        for one in old.earlier
        if one.piece in places
        and not (piece := new.pieces[places[one.piece]]).shown
        and piece.secret <= old.pieces[one.piece].secret
    )
    conflicts = (
        Conflict(places[one.table], places[one.vault])
        for one in old.conflicts
        if one.table in places and one.vault in places
    )
    return replace(new, earlier=tuple(earlier), conflicts=tuple(conflicts))


def tell(
    play: Play, audience: Audience, sentence: str, page: Page | None = None, *, aside: bool = True
) -> None:
    marks, play.marks = play.marks, (ATLAS_MARK,)
    suffix = Handout.SUFFIX if audience == EVERYONE else ""
    about = page.id + suffix if page else ""
    if sentence.endswith(("?.", "!.")):
        sentence = sentence[:-1]
    play.whisper(audience, sentence, style="aside" if aside else "", about=about)
    play.marks = marks


def _held_by(page: Page, play: Play) -> list[Page]:
    return [other for other in play.all(Page) if other.within == page.id]


def _chosen(page: Page, piece: int | None) -> list[int]:
    if piece is not None and not 0 <= piece < len(page.pieces):
        raise Refusal(f"{page.name} has no such piece.")
    return [] if piece is None else [piece]


def make_room(count: int, play: Play) -> None:
    if len(play.all(Page)) + count > MOST_PAGES:
        raise Refusal(f"An atlas holds up to {MOST_PAGES:,} pages.")


def _check_place(page: Page, holder: Page) -> None:
    if holder.kind not in HOLDERS[page.kind] or holder.id == page.id:
        raise Refusal(f"{page.name}, a {page.kind}, cannot lie within {holder.name}.")


def checked(page: Page) -> Page:
    name = tidy(page.name)
    if not name:
        raise Refusal("A page needs a name.")
    check_size(name, page.pieces)
    pieces = (
        Piece(tidy(p.label), tidy(p.text, long=True), is_secret(p), p.shown and page.shown)
        for p in page.pieces
    )
    return replace(page, name=name, pieces=tuple(piece for piece in pieces if piece.text))
