"""A folder of Markdown notes: on a disk, in a zip file, or as a browser has sent it."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from os import walk
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from tableside.exchange.bundle import Bundle
from tableside.exchange.decoding import text_of
from tableside.exchange.markdown import read_markdown
from tableside.refusal import Refusal
from tableside.table.atlas.records import MOST_PAGES
from tableside.text.phrases import counted

ENDINGS = (".md", ".markdown", ".txt")
MOST_BYTES = 30_000_000
MOST_FILES = 10 * MOST_PAGES
"""With pictures and other attachments, which are only counted."""


class _File(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]


def read_notes(notes: Mapping[str, str], attachments: int = 0) -> Bundle:
    if not any(map(str.strip, notes.values())):
        raise Refusal("There are no Markdown notes in that, or they are all empty.")
    world = read_markdown(notes)
    if attachments:
        world.unplaced.append(f"Left out, as not Markdown: {counted(attachments, 'file')}.")
    return Bundle("a Markdown file" if len(notes) == 1 else "a folder of notes", world=world)


def read_folder(folder: Path) -> Bundle:
    def files() -> Iterator[_File]:
        for parent, folders, names in walk(folder):
            folders[:] = [name for name in folders if not _is_hidden(name)]
            for path in filter(Path.is_file, (Path(parent, name) for name in names)):
                name = path.relative_to(folder).as_posix()
                yield _File(name, path.stat().st_size, path.read_bytes)

    return _read(files())


def read_zip(file: BinaryIO) -> Bundle:
    try:
        with zipfile.ZipFile(file) as archive:
            members = (member for member in archive.infolist() if not member.is_dir())
            return _read(
                _File(one.filename, one.file_size, partial(_unzip, archive, one)) for one in members
            )
    except Refusal:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        raise Refusal("That zip file is damaged or cut short. Make it again.") from None


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise Refusal("That zip file has a password. Unzip it, and import the folder.")
    # Only these two can be stopped at the size that the file declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("That zip file is packed in an unusual way. Unzip it, and import the folder.")
    with archive.open(member) as opened:
        return opened.read(member.file_size + 1)


def _is_hidden(name: str) -> bool:
    """Obsidian's settings and bin, and what a Mac adds to a zip file."""
    return name.startswith(".") or name == "__MACOSX"


def _read(files: Iterable[_File]) -> Bundle:
    notes: list[_File] = []
    size = attachments = 0
    for file in files:
        path = PurePosixPath(file.path.replace("\\", "/"))
        if any(map(_is_hidden, path.parts)):
            continue
        if path.suffix.lower() in ENDINGS:
            notes.append(file)
            size += file.size
        else:
            attachments += 1
        if size > MOST_BYTES or len(notes) > MOST_PAGES or attachments > MOST_FILES:
            raise Refusal(
                f"That folder is too large: the limits are {MOST_PAGES:,} notes of "
                f"{MOST_BYTES // 10**6} MB in all, and {MOST_FILES:,} other files."
            )
    return read_notes({note.path: text_of(note.read(), note.path) for note in notes}, attachments)
