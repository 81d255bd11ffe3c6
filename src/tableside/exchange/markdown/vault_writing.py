"""Writes the atlas that one seat sees as an Obsidian vault in a zip file: a note for each page."""

import re
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import count
from urllib.parse import quote

from msgspec.structs import replace

from tableside.exchange.markdown.page_mark import PageMark
from tableside.exchange.markdown.reading import read_file
from tableside.exchange.markdown.writing import as_typed, as_whole
from tableside.table.atlas.browsing import Atlas, signature_of
from tableside.table.atlas.links import LINK, PageLink, linkable, may_hold_a_table
from tableside.table.atlas.properties import PROPERTIES, as_piece_text
from tableside.table.atlas.records import Page, Piece
from tableside.table.atlas.resolving import FileIndex
from tableside.table.atlas.secrecy import names_a_secret
from tableside.table.atlas.structure import is_title
from tableside.table.pictures.carrying import CarriedPicture
from tableside.text.names import fold, name_key

LONGEST_FILE_NAME = 100
"""In bytes. It leaves room for folders within the 260 characters of a path on Windows."""
LONGEST_NOTE_NAME = 240
"""For an imported note, which keeps its name if any system can hold that."""

_PICTURE = re.compile(r"(?<=\]\()picture:([0-9a-f]{32})(?=\))")
_ENDINGS = {b"\x89P": "png", b"\xff\xd8": "jpg", b"GI": "gif", b"RI": "webp"}

FindPicture = Callable[[str], CarriedPicture | None]


def write_vault(atlas: Atlas, find_picture: FindPicture) -> Iterator[bytes]:
    """Yields the zip file in parts, so that it is never whole in memory."""
    written = _StreamBuffer()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in _VaultFiles(atlas, find_picture).each():
            archive.writestr(path, data, None if path.endswith(".md") else zipfile.ZIP_STORED)
            if len(written.unsent) > 1 << 16:
                yield written.drain()
    yield written.drain()


@lru_cache(maxsize=256)
def file_name(name: str, longest: int = LONGEST_FILE_NAME) -> str:
    """Returns a name that every system can store and that Obsidian can link to.

    >>> file_name("What? A/B #2"), file_name("CON"), file_name("..")
    ('What A B 2', 'CON_', 'Page')
    """
    # Imported here, since only this export needs it.
    from pathvalidate import sanitize_filename

    plain = linkable(re.sub(r'[\\/:*?"<>^%`]|^__MACOSX', " ", name)).lstrip(". ")
    plain = plain.encode(errors="replace")[:longest].decode(errors="ignore")
    return re.sub(r"(?i)\.md$", " md", sanitize_filename(plain).rstrip(". ")) or "Page"


def _note_name(file: str) -> str:
    """Dots may end a note's name, since its ending follows them."""
    stem = file.rpartition(".")[0] or file
    return file_name(stem, LONGEST_NOTE_NAME) + stem[len(stem.rstrip(".")) :][:3]


class _StreamBuffer:
    """A file that cannot seek, so that `zipfile` never returns to what was sent."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: bytes, /) -> int:
        self.unsent += data
        return len(data)

    def flush(self) -> None:
        """Nothing is held back."""

    close = flush

    def drain(self) -> bytes:
        data, self.unsent = bytes(self.unsent), bytearray()
        return data


class _VaultFiles:
    def __init__(self, atlas: Atlas, find_picture: FindPicture) -> None:
        self._atlas, self._find_picture = atlas, find_picture
        self._paths: dict[str, str] = {}
        """By its id, each page's path without its ending."""
        self._taken: set[str] = set()
        self._folders: dict[str, str] = {}
        self._pictures: dict[str, str] = {}
        self._unwritten: list[tuple[str, bytes]] = []
        pages = atlas.pages.values()
        for page in sorted(pages, key=lambda page: not page.source or bool(page.source.part)):
            self._path_of(page)
        self._index = FileIndex((path, id) for id, path in self._paths.items())

    def each(self) -> Iterator[tuple[str, bytes]]:
        yield ".obsidian/app.json", b"{}"
        for page in self._atlas.pages.values():
            yield f"{self._paths[page.id]}.md", self._note(page).encode()
            while self._unwritten:
                yield self._unwritten.pop()

    def _path_of(self, page: Page) -> str:
        """Returns a page's path in the vault.

        An imported note goes where it was. Any other goes in the folder of its place.
        """
        if page.id not in self._paths:
            if page.source and not page.source.part:
                *folders, file = page.path.split("/")
                folders, name = [file_name(folder) for folder in folders], _note_name(file)
            else:
                holder, name = self._atlas.pages.get(page.within), file_name(page.public_name)
                folders = self._path_of(holder).split("/")[:-1] if holder else []
                if page.author:
                    folders = ["Players", file_name(page.author)]
                elif self._atlas.held_by(page.id):
                    folders.append(name)
            folder = ""
            for part in folders:
                # Windows and macOS take two folders that differ only in case for one.
                folder = self._folders.setdefault(name_key(f"{folder}{part}/"), f"{folder}{part}/")
            paths = (folder + (f"{name} ({n})" if n > 1 else name) for n in count(1))
            self._paths[page.id] = next(one for one in paths if name_key(one) not in self._taken)
            self._taken.add(name_key(self._paths[page.id]))
        return self._paths[page.id]

    def _note(self, page: Page) -> str:
        """Writes pieces as a person would, and with our own marks only if that would be misread."""
        stem = self._paths[page.id].rpartition("/")[2]
        pieces = [
            Piece(piece.label, self._text(page, piece.text), piece.secret)
            for piece in (*page.pieces, *signature_of(page))
        ]
        front = _front_matter(pieces[0]) if pieces else ""
        name = "" if page.name == stem else page.name
        mark = PageMark(page.kind, name, page.within, page.secret, id=page.id)
        mark = replace(mark, players_copy=self._atlas.is_players_copy)
        mark = mark if front else replace(mark, aliases=page.aliases)
        seems_secret = any(map(names_a_secret, self._paths[page.id].split("/")))
        if seems_secret or (front and read_file(stem, f"{front}Words")[0].pieces[-1].secret):
            mark = replace(mark, open=not all(piece.secret for piece in pieces))

        def reads_back(text: str, expected: list[Piece]) -> bool:
            trees = read_file(stem, text)
            return len(trees) == 1 and not trees[0].holds and trees[0].pieces == expected

        def alone(piece: Piece) -> str:
            is_plain = piece.text.startswith("#") and not piece.label
            fits = is_plain and reads_back(f"{mark.written()}\n{as_typed(piece)}", [piece])
            return as_typed(piece) if fits else as_whole(piece)

        for write in (as_typed, alone):
            body = map(write, pieces[1:] if front else pieces)
            if reads_back(text := front + "\n\n".join([mark.written(), *body]) + "\n", pieces):
                return text
        text = front + "\n\n".join([mark.written(), *map(as_whole, pieces[1 if front else 0 :])])
        if front and not reads_back(text, pieces):
            text = "\n\n".join([mark.written(), *map(as_whole, pieces)])
        return text + "\n"

    def _text(self, page: Page, text: str) -> str:
        text = LINK.sub(partial(self._link, page, may_hold_a_table(text)), text)
        return _PICTURE.sub(lambda match: self._picture(match[1]) or match[0], text)

    def _link(self, page: Page, in_table: bool, match: re.Match[str]) -> str:
        """Leaves a link as it is if Obsidian would find the same page by it."""
        link, here = PageLink.of(match), self._paths[page.id]
        target = self._atlas.follow(link, page)
        found = self._index.find(link.name, here) if link.name else page.id
        if not target or found == target.id:
            return match[0]
        whole = f"{link.name} {link.anchor}"
        is_name = link.anchor and fold(linkable(whole)) == fold(linkable(target.name))
        read_as = " › ".join(filter(None, (link.name, *link.anchor.split("#"))))
        words = link.alias or (target.public_name if is_name else read_as)
        anchor = "" if is_name or is_title(target, link.anchor) else link.anchor
        path = self._paths[target.id]
        short = path.rpartition("/")[2]
        name = short if self._index.find(short, here) == target.id else path
        moved = PageLink(name, "" if words == name else words, anchor, link.embed)
        return moved.written(in_table=in_table)

    def _picture(self, id: str) -> str:
        """Adds a picture's file to the vault, and returns its path.

        A picture's file has its id in its name, by which a table knows it again.
        """
        if id not in self._pictures and (picture := self._find_picture(id)):
            name = picture.name.rpartition("/")[2]
            stem = f"{file_name(name.rpartition('.')[0] or name)} {id}" if name else id
            path = f"Pictures/{stem}.{_ENDINGS.get(picture.data[:2], 'png')}"
            self._pictures[id] = quote(path)
            self._unwritten.append((path, picture.data))
        return self._pictures.get(id, "")


def _front_matter(piece: Piece) -> str:
    inner = piece.text.removeprefix("~~~yaml\n").removesuffix("\n~~~")
    is_front_matter = piece == Piece(PROPERTIES, as_piece_text(inner), secret=True)
    return f"---\n{inner}\n---\n" if is_front_matter else ""
