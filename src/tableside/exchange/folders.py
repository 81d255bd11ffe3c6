"""A folder of Markdown notes: on a disk, or as a browser has sent it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from io import BytesIO, FileIO
from os import walk
from pathlib import Path
from typing import IO, NamedTuple

from msgspec.structs import replace

from tableside.exchange import limits
from tableside.exchange.bundle import Bundle
from tableside.exchange.decoding import text_of
from tableside.exchange.markdown import read_markdown
from tableside.exchange.markdown.known import KnownNotes
from tableside.exchange.markdown.pictures import PICTURE_ENDINGS, ReadPicture
from tableside.exchange.markdown.templates import LARGEST_SETTINGS, SETTINGS, template_folders
from tableside.refusal import Refusal
from tableside.table.atlas.records import MOST_PAGES
from tableside.table.pictures.sizes import check_bytes
from tableside.text.phrases import counted, listed_briefly, quoted, shorten
from tableside.text.typed import tidy

ENDINGS = (".md", ".markdown", ".txt")
MOST_FILES = 10 * MOST_PAGES
"""The limit on files, including pictures and other attachments."""
LONGEST_PATH = 1000

_LITTER = ("__MACOSX", ".DS_Store")
_LONGEST_NAME = 80


class FolderEntry(NamedTuple):
    path: str
    size: int
    open: Callable[[], IO[bytes]]

    def chunks(self) -> Iterator[bytes]:
        with self.open() as opened:
            yield from chunks_of(opened)

    def picture(self) -> bytes:
        check_bytes(self.size)
        return b"".join(self.chunks())


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, limits.CHUNK), b"")


def read_notes(
    notes: Mapping[str, str],
    others: Sequence[str] = (),
    *,
    attachments: int = 0,
    root: str = "",
    pictures: Mapping[str, ReadPicture] | None = None,
    folder: str | None = None,
    templates_in: tuple[str, ...] = (),
    known: KnownNotes | None = None,
) -> Bundle:
    """Reads a folder's notes into pages.

    `others` are the paths of the folder's other files, and `attachments` counts any more.

    `folder` is the folder's name. Without one, the notes may be only some of a vault's.
    """
    if len(others) > MOST_FILES:
        raise too_large()
    if not any(map(str.strip, notes.values())):
        raise Refusal("There are no Markdown notes in that, or they are all empty.")
    if len(longest := max((*notes, *others), key=len)) > LONGEST_PATH:
        raise Refusal(f"The path {quoted(longest, 80)} is over {LONGEST_PATH:,} characters long.")
    hidden = {hidden_part(path).removeprefix(f"{root}/") for path in others} - {""}
    shown = [path for path in others if not hidden_part(path)]
    world = read_markdown(notes, shown, root, pictures, templates_in=templates_in, known=known)
    source = "a Markdown file" if len(notes) == 1 else "a folder of notes"
    name = shorten(tidy(folder or (min(notes) if len(notes) == 1 else "")), _LONGEST_NAME)
    world.origin = replace(world.origin, name=name, whole=folder is not None)
    if world.unchanged or world.origin.unread:
        return Bundle(source, world=world, pictures=world.pictures)
    if not world.trees:
        raise Refusal("There are only templates in that, and they are skipped.")
    if skipped := sorted(path for path in hidden if not path.endswith(_LITTER)):
        world.skipped += skipped
        world.unplaced.append(f"Skipped, as settings or hidden: {listed_briefly(skipped)}.")
    if attachments := attachments + len(shown) - world.pictures_shown:
        world.unplaced.append(f"Left out, as not Markdown: {counted(attachments, 'file')}.")
    return Bundle(source, world=world, pictures=world.pictures)


def read_folder(folder: Path, known: KnownNotes | None = None) -> Bundle:
    def files() -> Iterator[FolderEntry]:
        for name in SETTINGS:
            if (path := folder / name).is_file():
                yield FolderEntry(name, path.stat().st_size, partial(FileIO, path))
        # A folder that cannot be listed must not pass for one whose notes were deleted.
        for parent, folders, names in walk(folder, onerror=_raise):
            for path in (Path(parent, name) for name in folders if hidden_part(name)):
                yield FolderEntry(path.relative_to(folder).as_posix(), 0, BytesIO)
            folders[:] = [name for name in folders if not hidden_part(name)]
            for path in filter(Path.is_file, (Path(parent, name) for name in names)):
                name = path.relative_to(folder).as_posix()
                yield FolderEntry(name, path.stat().st_size, partial(FileIO, path))

    notes, others = checked_entries(files())
    return read_entries(texts_of(notes), others, "", folder.resolve().name, known)


def _raise(error: OSError) -> None:
    raise error


def read_entries(
    texts: dict[str, str],
    others: dict[str, FolderEntry],
    root: str,
    name: str,
    known: KnownNotes | None,
) -> Bundle:
    files = {path: others.get(f"{root}/{path}".lstrip("/")) for path in SETTINGS}
    settings = {path: b"".join(file.chunks()) for path, file in files.items() if file}
    return read_notes(
        texts,
        sorted(others),
        root=root,
        pictures=_pictures(others),
        folder=name,
        templates_in=tuple(template_folders(settings)),
        known=known,
    )


def hidden_part(path: str) -> str:
    """Returns a path up to its first hidden name, such as Obsidian's settings or bin, or blank."""
    parts = path.split("/")
    hidden = (n for n, part in enumerate(parts, 1) if part.startswith(".") or part == "__MACOSX")
    return "/".join(parts[: next(hidden, 0)])


def checked_entries(
    files: Iterable[FolderEntry],
) -> tuple[list[FolderEntry], dict[str, FolderEntry]]:
    """Returns the notes among the files, and the others by their paths."""
    notes: list[FolderEntry] = []
    others: dict[str, FolderEntry] = {}
    size = 0
    for file in files:
        if hidden := hidden_part(file.path):
            is_setting = file.path.endswith(tuple(SETTINGS)) and file.size <= LARGEST_SETTINGS
            others[file.path if is_setting else f"{hidden}/"] = file
        elif file.path.lower().endswith(ENDINGS):
            notes.append(file)
            size += file.size
        else:
            others[file.path] = file
        if size > limits.MOST_BYTES or len(notes) > MOST_PAGES or len(others) > MOST_FILES:
            raise too_large()
    limits.check_notes((note.path, note.chunks()) for note in notes)
    return notes, others


def _pictures(others: Mapping[str, FolderEntry]) -> dict[str, ReadPicture]:
    pictures = (path for path in others if path.lower().endswith(PICTURE_ENDINGS))
    return {path: others[path].picture for path in pictures}


def texts_of(notes: list[FolderEntry]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for note in notes:
        text = text_of(b"".join(note.chunks()), note.path)
        if texts.setdefault(note.path, text) != text:
            raise Refusal(f"That zip file holds two notes at {quoted(note.path, 80)}. Rename one.")
    return texts


def too_large() -> Refusal:
    return Refusal(
        f"That folder is too large: the limits are {MOST_PAGES:,} notes of "
        f"{limits.MOST_BYTES // 10**6} MB in all, and {MOST_FILES:,} other files."
    )
