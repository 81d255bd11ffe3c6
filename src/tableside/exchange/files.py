"""Tells what a file is, and hands it to its reader."""

import json
import mmap
import os
import re
from codecs import BOM_UTF8
from pathlib import Path, PurePath
from typing import BinaryIO

import msgspec

from tableside.engine.plugin.installed import installed_games
from tableside.exchange import folders
from tableside.exchange.bundle import MOST_CHARACTERS, MOST_SCENES, Bundle
from tableside.exchange.campaign import Saved, read_campaign
from tableside.exchange.character import read_character
from tableside.exchange.decoding import text_of
from tableside.exchange.foreign.fari import read_fari
from tableside.exchange.foreign.foundry import read_foundry
from tableside.exchange.foreign.loose import Loose
from tableside.refusal import Refusal
from tableside.text.phrases import quoted

LARGEST_FILE = 1_000_000_000
"""A campaign or a zip file, neither of which is held in memory."""

_GLIMPSE = 4096
_CAMPAIGN = re.compile(rb'"tableside"\s*:\s*"campaign"')
_READABLE = (
    "tableside imports Fari’s files, Foundry’s Fate and Cortex actors, Markdown notes (one file, "
    "a folder or a zip file), scenarios, and its own characters and campaigns."
)
_OTHERS = {
    b"SQLite format 3": "That is a backup of every table. Bring it back with `tableside restore`.",
    b"%PDF": f"That is a PDF. {_READABLE}",
    b"\x89PNG": f"That is a picture. {_READABLE}",
    b"\xff\xd8\xff": f"That is a picture. {_READABLE}",
    b"\x1f\x8b": "That file is compressed with gzip. Unpack it, and import what is inside.",
}


class _Notes(msgspec.Struct):
    """A folder that was picked in a browser."""

    files: dict[str, str]
    attachments: int = 0


def read_path(path: Path) -> Bundle | Saved:
    try:
        if path.is_dir():
            return folders.read_folder(path)
        if path.exists() and not path.is_file():
            raise Refusal(f"{quoted(str(path), 200)} is not a file. Save it as one first.")
        with path.open("rb") as file:
            return read_file(file, path.name)
    except OSError as error:
        name = quoted(str(error.filename or path), 200)
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None


def read_file(file: BinaryIO, name: str) -> Bundle | Saved:
    """`file` is on a disk. Its `name` tells Markdown and scenarios from other text."""
    size, ending = file.seek(0, os.SEEK_END), PurePath(name).suffix.lower()
    if not size:
        raise Refusal(f"{quoted(name, 80)} is empty.")
    _check_size(size, LARGEST_FILE, name)
    data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    data = data[len(BOM_UTF8) :] if bytes(data[: len(BOM_UTF8)]) == BOM_UTF8 else data
    start = bytes(data[:_GLIMPSE])
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        return folders.read_zip(file)
    for mark, sentence in _OTHERS.items():
        if start.startswith(mark):
            raise Refusal(sentence)
    # Chat programs and browsers add ".txt" to all kinds of files.
    is_json = ending == ".json" or (ending not in (".md", ".toml") and start.lstrip()[:1] == b"{")
    if is_json and _CAMPAIGN.search(start + bytes(data[-_GLIMPSE:])):
        return read_campaign(data)
    _check_size(size, folders.MOST_BYTES, name)
    if is_json:
        return _read_json(text_of(bytes(data), name), name)
    if name.lower().endswith((".toml", ".toml.txt")):
        return _read_scenario(text_of(bytes(data), name))
    if ending in folders.ENDINGS:
        return folders.read_notes({name: text_of(bytes(data), name)})
    raise Refusal(f"{quoted(name, 80)} is not a kind of file that can be imported. {_READABLE}")


def _check_size(size: int, most: int, name: str) -> None:
    if size > most:
        raise Refusal(f"{quoted(name, 80)} is too large: the limit is {most // 10**6:,} MB.")


def _read_json(text: str, name: str) -> Bundle | Saved:
    value = _parsed(text, name)
    match value.get("tableside") if isinstance(value, dict) else None:
        case "character":
            assert isinstance(value, dict)
            return read_character(value)
        case "campaign":
            return read_campaign(memoryview(text.encode()))
        case "notes":
            try:
                notes = msgspec.convert(value, _Notes)
            except msgspec.ValidationError:
                raise Refusal("A folder of notes needs `files`: texts by their paths.") from None
            return folders.read_notes(notes.files, notes.attachments)
    bundle = read_fari(Loose(value)) or read_foundry(Loose(value))
    if bundle is None:
        raise Refusal(f"{quoted(name, 80)} is JSON, but of no kind that we know. {_READABLE}")
    if not bundle.characters and not bundle.scenes:
        raise Refusal(f"That is {bundle.source} with no characters or scenes in it.")
    if len(bundle.characters) > MOST_CHARACTERS or len(bundle.scenes) > MOST_SCENES:
        raise Refusal(f"A file may hold {MOST_CHARACTERS} characters and {MOST_SCENES} scenes.")
    return bundle


def _parsed(text: str, name: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("<"):
            cause = "it is a web page. Download the file itself"
        elif error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            cause = "it is cut short. Export it again"
        else:
            found = quoted(error.doc[error.pos : error.pos + 40], 20)
            cause = f"line {error.lineno}, column {error.colno} is not JSON, at {found}"
    except RecursionError:
        cause = "its data is nested too deeply"
    except ValueError:
        cause = "it holds a number that is too long"
    raise Refusal(f"{quoted(name, 80)} cannot be read: {cause}.")


def _read_scenario(text: str) -> Bundle:
    refusals = []
    for game in installed_games().values():
        if read := game.adoption and game.adoption.read_scenario:
            try:
                return Bundle(f"a scenario for {game.title}", scenario=read(text), game=game.name)
            except Refusal as refusal:
                refusals.append(refusal)
    raise next(iter(refusals), Refusal("None of the games that are installed reads scenarios."))
