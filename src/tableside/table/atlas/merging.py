"""Merges a note's new pieces into its page, which may have been changed at the table too.

The page's `SourceNote` has a checksum of each piece as it was last imported. A piece that has none
of those checksums was written since, on its own side.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.markup import without_secrets
from tableside.table.atlas.pairing import ALIKE, likeness, paired
from tableside.table.atlas.records import (
    Conflict,
    EarlierWording,
    Page,
    Piece,
    SourceNote,
    checksum_of_piece,
)

MOST_WITHDRAWN = 200


def merged(page: Page, base: SourceNote, note: Page) -> Page:
    """Returns `page` with the pieces and the source of `note`. `base` is what both came from."""
    assert note.source
    # Pieces whose links a renaming rewrote are merged as if both notes had had the new name.
    ours = dict(zip(base.checksums_of(page.pieces), page.pieces, strict=True))
    new = {was: now for now, was in base.relinked if was in ours}
    incoming = tuple(
        replace(piece, text=ours[was].text) if (was := checksum_of_piece(piece)) in new else piece
        for piece in note.pieces
    )
    base = replace(
        base,
        pieces=tuple(new.get(one, one) for one in base.pieces),
        secrets=tuple(new.get(one, one) for one in base.secrets),
    )
    relinked = tuple((now, was) for was, now in new.items() if was in note.source.pieces)
    return _Merge(page, base, incoming).page(replace(note.source, relinked=relinked))


def words_of(pieces: Iterable[Piece]) -> set[str]:
    return {word for one in pieces for word in re.findall(r"\w+", one.text.lower())}


def _lines(label: str, text: str) -> set[str]:
    """Returns the lines that the players would read. A label counts as the heading that it was."""
    lines = (label, *without_secrets(text).split("\n"))
    return {line.strip().lstrip("# ") for line in lines} - {""}


class _Merge:
    def __init__(self, page: Page, base: SourceNote, incoming: tuple[Piece, ...]) -> None:
        self._page, self._incoming = page, incoming
        self._imported = set(base.pieces)
        self._read_as_secret = set(base.secrets)
        self._written_here = {n for n, one in enumerate(page.pieces) if self._is_new(one)}
        self._has_rewritten = not self._imported <= set(map(checksum_of_piece, page.pieces))
        self._pieces: list[Piece] = []
        self._moved_to: dict[int, int] = {}
        """The new place of each of the page's pieces that stays, or is replaced."""
        self._earlier: list[EarlierWording] = []
        self._conflicts: list[Conflict] = []
        self._withdrawn = list(base.withdrawn) if page.shown else []
        self._told = {line for n in range(len(page.pieces)) for line in self._told_lines(n)}
        secrets = (one for one in page.pieces if one.secret and not one.shown)
        self._kept_secret = [_lines(one.label, one.text) for one in secrets]

    def page(self, source: SourceNote) -> Page:
        pairs = paired(self._page.pieces, self._incoming, last=self._written_here)
        pairs = {new: old for new, old in pairs.items() if self._is_pair(old, new)}
        taken = set(pairs.values())
        self._keep_unpaired(0, taken)
        for place, piece in enumerate(self._incoming):
            if place in pairs:
                self._join(pairs[place], piece)
                self._keep_unpaired(pairs[place] + 1, taken)
            elif self._is_new(piece):
                self._pieces.append(self._arriving(piece))
        for place in range(len(self._page.pieces)):
            if place not in self._moved_to:
                self._drop(place)
        return replace(
            self._page,
            pieces=tuple(self._pieces),
            earlier=tuple(self._earlier),
            conflicts=tuple(dict.fromkeys([*self._open_conflicts(), *self._conflicts])),
            source=replace(source, withdrawn=tuple(self._withdrawn[-MOST_WITHDRAWN:])),
        )

    def _is_new(self, piece: Piece) -> bool:
        return checksum_of_piece(piece) not in self._imported

    def _is_pair(self, old: int, new: int) -> bool:
        """Rules out two pieces that were both imported before, and two unlike additions."""
        ours, theirs = self._page.pieces[old], self._incoming[new]
        if old in self._written_here:
            return self._has_rewritten or likeness(ours.text, theirs.text) >= ALIKE
        return self._is_new(theirs) or (ours.label, ours.text) == (theirs.label, theirs.text)

    def _join(self, place: int, theirs: Piece) -> None:
        ours = self._page.pieces[place]
        if (ours.label, ours.text) == (theirs.label, theirs.text):
            secret = self._secrecy(ours, theirs)
            if secret and not ours.secret:
                self._put(place, replace(ours, secret=True, shown=False), [])
            else:
                self._keep(place, replace(ours, secret=secret))
        elif place not in self._written_here:
            self._replace(place, theirs)
        else:
            self._keep(place, ours)
            if self._is_new(theirs):
                self._conflicts.append(Conflict(len(self._pieces) - 1, len(self._pieces)))
                self._pieces.append(replace(theirs, secret=theirs.secret or ours.secret))

    def _secrecy(self, ours: Piece, theirs: Piece) -> bool:
        """Says whether a merged piece is secret.

        The GM's choice stands until the note itself changes whether the piece is secret.
        """
        was_read_so = checksum_of_piece(ours) in self._read_as_secret
        return is_secret(
            replace(theirs, secret=ours.secret) if theirs.secret == was_read_so else theirs
        )

    def _replace(self, place: int, theirs: Piece) -> None:
        ours = self._page.pieces[place]
        new = replace(theirs, secret=self._secrecy(ours, theirs))
        told = self._told_lines(place)
        if new.secret and not ours.secret:
            self._put(place, new, [])
        elif told and _lines(new.label, new.text) <= told:
            self._put(place, replace(new, shown=True), [])
        else:
            self._put(place, new, self._page.told_at(place))

    def _arriving(self, piece: Piece) -> Piece:
        """Decides whether a new piece is revealed.

        A new piece is hidden, unless the players have had every line of it on this page.
        """
        lines = _lines(piece.label, piece.text)
        if piece.secret or not lines:
            return piece
        if any(lines <= secret for secret in self._kept_secret):
            return replace(piece, secret=True)
        if (checksum := checksum_of_piece(piece)) in self._withdrawn:
            self._withdrawn.remove(checksum)
            return replace(piece, shown=True)
        return replace(piece, shown=lines <= self._told)

    def _keep_unpaired(self, start: int, taken: set[int]) -> None:
        for place in range(start, len(self._page.pieces)):
            if place in taken:
                return
            if place in self._written_here:
                self._keep(place, self._page.pieces[place])

    def _keep(self, place: int, piece: Piece) -> None:
        self._put(place, piece, [] if piece.shown else self._page.told_at(place))

    def _put(self, place: int, piece: Piece, told: list[Piece]) -> None:
        self._moved_to[place] = at = len(self._pieces)
        self._earlier += [EarlierWording(at, one.label, one.text) for one in told]
        self._pieces.append(piece)

    def _drop(self, place: int) -> None:
        """Drops one of the page's pieces.

        The players keep revealed words that have become part of some hidden piece.
        """
        for told in self._page.told_at(place):
            lines = _lines(told.label, told.text)
            holders = (
                at
                for at, one in enumerate(self._pieces)
                if not one.shown and not one.secret and lines <= _lines(one.label, one.text)
            )
            if (at := next(holders, None)) is None:
                self._withdrawn.append(checksum_of_piece(told))
            else:
                self._earlier.append(EarlierWording(at, told.label, told.text))

    def _told_lines(self, place: int) -> set[str]:
        return {line for one in self._page.told_at(place) for line in _lines(one.label, one.text)}

    def _open_conflicts(self) -> Iterator[Conflict]:
        """Yields the earlier conflicts that still have both sides."""
        for conflict in self._page.conflicts:
            if conflict.table in self._moved_to and conflict.vault in self._moved_to:
                yield Conflict(self._moved_to[conflict.table], self._moved_to[conflict.vault])
