"""Tells what kind a file is by its name and its two ends, and checks that kind's limits."""

import os
import re
from codecs import BOM_UTF8
from typing import IO, Literal

from tableside.exchange import folders, limits
from tableside.exchange.zip_files import check_zip
from tableside.refusal import Refusal
from tableside.table.adventures.pictures import LARGEST_WITH_PICTURES
from tableside.table.adventures.reading import LARGEST_ADVENTURE
from tableside.text.phrases import quoted

FileKind = Literal["campaign", "json", "adventure", "markdown", "zip"]

READABLE = (
    "tableside imports Fari’s files, Foundry’s Fate and Cortex actors, Markdown notes (one file, "
    "a folder or a zip file), adventures, and its own characters and campaigns."
)

_GLIMPSE = 4096
_CAMPAIGN = re.compile(rb'"tableside"\s*:\s*"campaign"')
_OTHERS = {
    b"SQLite format 3": "That is a backup of every table. Bring it back with `tableside restore`.",
    b"%PDF": f"That is a PDF. {READABLE}",
    b"\x89PNG": f"That is a picture. {READABLE}",
    b"\xff\xd8\xff": f"That is a picture. {READABLE}",
    b"\x1f\x8b": "That file is compressed with gzip. Unpack it, and import what is inside.",
}


def kind_of(file: IO[bytes], name: str) -> FileKind:
    """Tells a file's kind from a few kilobytes of it, and refuses a kind that is unknown."""
    size = file.seek(0, os.SEEK_END)
    if not size:
        raise Refusal(f"{quoted(name, 80)} is empty.")
    file.seek(max(size - _GLIMPSE, 0))
    end = file.read()
    file.seek(0)
    start = file.read(_GLIMPSE).removeprefix(BOM_UTF8)
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        return "zip"
    for mark, sentence in _OTHERS.items():
        if start.startswith(mark):
            raise Refusal(sentence)
    # Chat programs and browsers add ".txt" to all kinds of files.
    bare = name.lower().removesuffix(".txt")
    is_markdown = bare.endswith((".md", ".markdown"))
    if bare.endswith(".toml"):
        return "adventure"
    if bare.endswith(".json") or (start.lstrip()[:1] == b"{" and not is_markdown):
        return "campaign" if _CAMPAIGN.search(start + end) else "json"
    if name.lower().endswith(folders.ENDINGS):
        return "markdown"
    raise Refusal(f"{quoted(name, 80)} is not a kind of file that can be imported. {READABLE}")


def check_limits(file: IO[bytes], name: str, kind: FileKind) -> None:
    """Refuses a file that is plainly over a limit, using little time and memory."""
    most = {
        "campaign": limits.LARGEST_FILE,
        "zip": limits.LARGEST_FILE,
        "adventure": LARGEST_WITH_PICTURES if _ends_with_a_picture(file) else LARGEST_ADVENTURE,
    }
    limits.check_size(file.seek(0, os.SEEK_END), most.get(kind, limits.MOST_BYTES), name)
    if kind == "zip":
        check_zip(file)
    elif kind == "json":
        limits.check_json(folders.chunks_of(file), name)
    elif kind == "markdown":
        limits.check_notes([(name, folders.chunks_of(file))])


def _ends_with_a_picture(file: IO[bytes]) -> bool:
    file.seek(max(file.seek(0, os.SEEK_END) - _GLIMPSE, 0))
    return re.search(rb"[\w+/=]{64}'\s*\Z", file.read()) is not None
