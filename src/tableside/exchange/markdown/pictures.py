"""Finds the pictures that a vault's notes embed or link to, and writes their ids into the pages."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import blake2b

from msgspec.structs import replace

from tableside.engine.ids import Ids
from tableside.refusal import Refusal
from tableside.table.atlas.links import LINK, SIZE, PageLink, links_in, may_hold_a_table
from tableside.table.atlas.resolving import FileIndex
from tableside.table.atlas.structure import outside_code
from tableside.table.atlas.trees import PageTree
from tableside.table.pictures.carrying import CarriedPicture, exported_picture, new_picture
from tableside.table.pictures.sizes import MOST_PICTURES
from tableside.text.phrases import quoted

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic")
MOST_PICTURE_BYTES = 200_000_000
"""The limit on one import's pictures together, as they are stored."""
LINKED_WIDTH = 96
"""A picture that is linked to, and not embedded, is drawn this small. A tap enlarges it."""
_NAMES_A_PICTURE = re.compile(rf"(?i)\.(?:{'|'.join(end[1:] for end in PICTURE_ENDINGS)})")

ReadPicture = Callable[[], bytes]


class VaultPictures:
    """Reads each picture when a page first shows it. One that no page shows is never read."""

    def __init__(self, files: Mapping[str, ReadPicture], known: Mapping[str, str]) -> None:
        """`known` has the ids of the pictures that the table has, by their digests.

        One that was deleted there has a blank id. It gets a new one, so that it starts hidden.
        """
        self._files, self._ids = files, Ids()
        self._digests: dict[str, str] = {}
        self._by_digest = {digest: id for digest, id in known.items() if id}
        self._deleted = known.keys() - self._by_digest.keys()
        self._on_page: dict[str, str] = {}
        self.placed: set[str] = set()
        """The paths of the pictures that pages show, whether they are `carried` or known."""
        self._index = FileIndex((path, path) for path in files)
        self._room = MOST_PICTURE_BYTES
        self.carried: dict[str, CarriedPicture] = {}
        self.problems: dict[str, str] = {}
        """By its path, why a picture was left out."""

    def digests_in(self, note: str, text: str) -> list[str]:
        """Returns a digest of each picture's file, since a note changes when one of those does."""
        if not self._files or not _NAMES_A_PICTURE.search(text):
            return []
        paths = (self._index.find(link.name, note) for link in links_in(text))
        return [self._digest(path) for path in paths if path]

    def place_in(self, page: PageTree) -> tuple[tuple[str, str], ...]:
        """Returns the digest and the id of each picture that it has placed."""
        if not self._files or not page.source:
            return ()
        self._on_page = {}
        for place, piece in enumerate(page.pieces):
            if _NAMES_A_PICTURE.search(piece.text):
                embed = partial(
                    self._embed,
                    page.source.path,
                    may_hold_a_table(piece.text),
                    outside_code(piece.text),
                )
                page.pieces[place] = replace(piece, text=LINK.sub(embed, piece.text))
        return tuple(self._on_page.items())

    def _embed(self, note: str, in_table: bool, prose: str, match: re.Match[str]) -> str:
        """Rewrites a link to a picture's file as the picture's id.

        The file's name stays out of the page, since it may give a secret away.
        """
        link = PageLink.of(match)
        path = self._index.find(link.name, note) if prose[match.start()] != " " else None
        if not path or not (id := self._id_of(path)):
            return match[0]
        size = SIZE.search(match["alias"] or match["label"] or "")
        bar = "\\|" if in_table else "|"
        if not link.embed:
            return f"{link.words} ![{bar}{LINKED_WIDTH}](picture:{id})"
        width = bar + size["width"] if size else ""
        return f"![{link.alias}{width}](picture:{id})"

    def _digest(self, path: str) -> str:
        if path not in self._digests:
            try:
                self._digests[path] = blake2b(self._files[path](), digest_size=12).hexdigest()
            except Refusal:
                self._digests[path] = ""
        return self._digests[path]

    def _id_of(self, path: str) -> str | None:
        digest = self._digest(path)
        if digest not in self._by_digest and path not in self.problems:
            try:
                self.carried[path] = self._read(path)
                self._by_digest[digest] = self.carried[path].id
            except Refusal as refusal:
                self.problems[path] = f"The picture {quoted(path, 80)} is left out. {refusal}"
        if id := self._by_digest.get(digest):
            self._on_page[digest] = id
            self.placed.add(path)
        return id

    def _read(self, path: str) -> CarriedPicture:
        if len(self.carried) >= MOST_PICTURES or self._room <= 0:
            raise Refusal(
                f"An import takes {MOST_PICTURES:,} pictures, of {MOST_PICTURE_BYTES // 10**6} MB."
            )
        data = self._files[path]()
        exported = None if self._digest(path) in self._deleted else exported_picture(data, path)
        picture = exported or new_picture(data, path, "", self._ids.next())
        self._room -= len(picture.data)
        return picture
