"""What a table has of its vaults, so that reading one again repeats as little work as it can."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tableside.exchange.markdown.outline import VaultOutline, outline_of
from tableside.table.atlas.recognising import vaults_among
from tableside.table.atlas.records import Page
from tableside.table.atlas.trees import PageTree
from tableside.table.pictures.records import Picture

Readings = dict[str, tuple[int, list[PageTree]]]
"""By its path, a note's checksum and the pages that were read from it."""


class KnownNotes(Struct, frozen=True):
    vaults: dict[str, dict[str, int]] = {}
    """By vault and path, the checksum of each note, or -1 if it has lost a page or a picture."""
    outlines: dict[str, VaultOutline] = {}
    """By vault. With an outline, only the notes that an update needs are read."""
    pictures: dict[str, str] = {}
    """By the digest of a picture's file, its id, or a blank if the table has deleted it."""
    readings: Readings | None = None
    """If it is given, reading fills it in for the next time."""

    def pages_of(
        self, path: str, checksum: int, read: Callable[[], list[PageTree]]
    ) -> list[PageTree]:
        """Returns a note's pages, which `read` makes unless they are among the `readings`."""
        if self.readings is None:
            return read()
        if path not in self.readings or self.readings[path][0] != checksum:
            self.readings[path] = checksum, read()
        return list(map(_copied, self.readings[path][1]))

    def vault_of(self, checksums: Mapping[str, int]) -> str | None:
        """Returns the vault that has exactly these notes."""
        return next((name for name, notes in self.vaults.items() if notes == checksums), None)

    def outlined_vault_of(self, checksums: Mapping[str, int]) -> str | None:
        """Returns the one vault that has most of these notes and few others, if it is outlined."""
        alike = [
            name
            for name, notes in self.vaults.items()
            if 2 * len(notes.items() & checksums.items()) > max(len(notes), len(checksums))
        ]
        return alike[0] if len(alike) == 1 and alike[0] in self.outlines else None


def _copied(tree: PageTree) -> PageTree:
    return replace(tree, pieces=list(tree.pieces), holds=list(map(_copied, tree.holds)))


def known_notes(
    pages: Iterable[Page], pictures: Iterable[Picture], *, outlined: bool = False
) -> KnownNotes:
    """Sums up the vaults that these pages came from.

    A preview is not `outlined`, since it numbers every page and counts every link.
    """
    known, present = KnownNotes(), {picture.id for picture in pictures}
    for vault, its_pages in vaults_among(pages).items():
        sources = [page.source for page in its_pages if page.source]
        for digest, id in (pair for source in sources for pair in source.pictures):
            known.pictures[digest] = id if id in present else known.pictures.get(digest, "")
        sources = [source for source in sources if not source.deleted]
        counts = Counter((source.path, source.file) for source in sources)
        lacking = (
            one
            for one in sources
            if counts[one.path, one.file] != one.pages
            or any(id not in present for _, id in one.pictures)
        )
        files = {source.path: source.file for source in sources}
        known.vaults[vault] = files | {source.path: -1 for source in lacking}
        if outlined:
            known.outlines[vault] = outline_of(its_pages)
    return known
