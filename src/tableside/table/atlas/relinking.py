"""Keeps each link of the GM's with its page while pages are added, renamed and moved.

A link has no stored target if it was dead, or was stored by an earlier version. It is resolved as
it is read, and gets its target before any page of that name is added, renamed or moved.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec.structs import replace

from tableside.engine.play import Play
from tableside.table.atlas.links import LINK, PageLink, linkable, may_hold_a_table
from tableside.table.atlas.records import Page, Piece, SourceNote, checksum_of_piece
from tableside.table.atlas.resolving import LinkIndex
from tableside.text.names import fold


def put_linked(new: Sequence[Page], play: Play) -> list[Page]:
    """Adds pages that have their ids. Their links lead among themselves wherever they can."""
    before, index = LinkIndex(play.all(Page)), LinkIndex(new)
    pages = [play.put(replace(page, targets=index.targets_of(page))) for page in new]
    keep_links(before, new, play)
    return pages


def keep_links(
    before: LinkIndex, changed: Iterable[Page], play: Play, passing_over: Container[str] = ()
) -> None:
    """Stores where the links to these pages' names led before the change.

    A link has no stored target if it was written before its page, or by an earlier version.
    """
    if not before.pages:
        return
    names = {name for page in changed for name in page.names}
    for old in before.pages.values():
        if names and old.id not in passing_over and not names.isdisjoint(old.linked_names):
            page, targets = play.find(Page, old.id), before.targets_of(old)
            if page == old and targets != old.targets:
                play.put(replace(old, targets=targets))


def reword_links(old: Page, new: Page, play: Play) -> Iterator[Page]:
    """Writes a page's new name into the links that had its old one, and yields their pages."""
    pages = play.all(Page)
    if not linkable(new.public_name) or any(p.key == new.key and p.id != new.id for p in pages):
        return
    for page in pages:
        if new.id in page.target_ids.values():
            targets = dict(page.targets)
            pieces = tuple(_reworded(piece, old, new, targets) for piece in page.pieces)
            if pieces != page.pieces:
                page = replace(page, pieces=pieces, source=_relinked(page, pieces))
                used = {link.checksum for link in page.links}
                kept = sorted(target for target in targets.items() if target[0] in used)
                yield play.put(replace(page, targets=tuple(kept)))


def _relinked(page: Page, pieces: Sequence[Piece]) -> SourceNote | None:
    """Returns a page's source, noting the pieces whose links were rewritten.

    Nobody edited these pieces, so the next import must not take them for the table's own.
    """
    if not (source := page.source):
        return None
    pairs = zip(map(checksum_of_piece, pieces), source.checksums_of(page.pieces), strict=True)
    imported = set(source.pieces)
    relinked = tuple((now, was) for now, was in pairs if now != was and was in imported)
    return replace(source, relinked=relinked)


def _reworded(piece: Piece, old: Page, new: Page, targets: dict[int, str]) -> Piece:
    in_table, name = may_hold_a_table(piece.text), linkable(new.public_name)
    old_names = {old.key, fold(linkable(old.public_name))}

    def link_to_new(match: re.Match[str]) -> str:
        link = PageLink.of(match)
        if targets.get(link.checksum) != new.id or old_names.isdisjoint(link.keys):
            return match[0]
        # Words that the players can read stay as they are, while the new name is a secret.
        is_name = not link.alias or link.alias == old.name != link.name
        words = new.public_name if is_name and (new.shown or not piece.shown) else link.words
        renamed = link._replace(name=name, alias="" if words == name else words)
        if targets.setdefault(renamed.checksum, new.id) != new.id:
            return match[0]
        return renamed.written(in_table=in_table)

    return replace(piece, text=LINK.sub(link_to_new, piece.text))
