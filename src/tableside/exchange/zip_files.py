"""A folder of Markdown notes that comes as a zip file."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from tableside.exchange.bundle import Bundle
from tableside.exchange.folders import (
    MOST_FILES,
    FolderEntry,
    checked_entries,
    chunks_of,
    hidden_part,
    read_entries,
    texts_of,
    too_large,
)
from tableside.exchange.markdown.known import KnownNotes
from tableside.refusal import Refusal
from tableside.table.atlas.links import links_in
from tableside.table.atlas.records import MOST_PAGES

_UTF8_NAME = 0x800
_ZIP_ENTRY = b"PK\1\2"


def check_zip(file: IO[bytes]) -> None:
    """Refuses a zip file that is over a limit, without holding its notes in memory."""
    with _members(file) as files:
        checked_entries(files)


def read_zip(file: IO[bytes], name: str = "", known: KnownNotes | None = None) -> Bundle:
    with _members(file) as files:
        notes, others = checked_entries(files)
        texts = texts_of(notes)
        root = _root(texts, list(others))
        name = root.rpartition("/")[2] or name.removesuffix(".zip")
        return read_entries(texts, others, root, name, known)


def _root(notes: Mapping[str, str], others: Sequence[str]) -> str:
    """Returns the folder that is the vault, since a zip file is as often of it as of its files."""
    settings = {path.partition(".obsidian")[0] for path in others if ".obsidian/" in path}
    for folder in sorted(settings, key=len):
        if all(path.startswith(folder) for path in notes):
            return folder.removesuffix("/")
    tops = {path.partition("/")[0] for path in (*notes, *others) if not hidden_part(path)}
    if len(tops) != 1 or ".DS_Store/" in others or not all("/" in path for path in notes):
        return ""
    top = tops.pop()
    names = (link.name for text in notes.values() if f"{top}/" in text for link in links_in(text))
    return "" if any(name.lstrip("/").startswith(f"{top}/") for name in names) else top


@contextmanager
def _members(file: IO[bytes]) -> Iterator[Iterator[FolderEntry]]:
    # Opening a zip file makes an object of every entry in its index, so they are counted first.
    if sum(chunk.count(_ZIP_ENTRY) for chunk in chunks_of(file)) > MOST_PAGES + MOST_FILES:
        raise too_large()
    try:
        with zipfile.ZipFile(file) as archive:
            members = (one for one in archive.infolist() if not one.filename.endswith(("/", "\\")))
            yield (
                FolderEntry(_name_of(one), one.file_size, partial(_unzip, archive, one))
                for one in members
            )
    except Refusal:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        raise Refusal("That zip file is damaged or cut short. Make it again.") from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Returns a member's path.

    A Mac writes names in UTF-8 without saying so, and some Windows programs use backslashes.
    """
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Refusal("That zip file has a password. Unzip it, and import the folder.")
    # Only these two methods of compression can be stopped at the size that the file declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("That zip file is packed in an unusual way. Unzip it, and import the folder.")
    return archive.open(member)
