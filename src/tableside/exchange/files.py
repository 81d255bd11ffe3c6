"""Hands a file to the reader of its kind."""

import json
import mmap
from codecs import BOM_UTF8
from functools import partial
from pathlib import Path
from typing import IO

import msgspec

from tableside.engine.plugin.installed import installed_games
from tableside.exchange import folders
from tableside.exchange.bundle import MOST_CHARACTERS, MOST_SCENES, Bundle
from tableside.exchange.campaign import CampaignFile, read_campaign
from tableside.exchange.character import read_character
from tableside.exchange.decoding import text_of
from tableside.exchange.file_kinds import READABLE, FileKind, check_limits, kind_of
from tableside.exchange.foreign.fari import read_fari
from tableside.exchange.foreign.foundry import read_foundry
from tableside.exchange.foreign.lenient_json import LenientJson
from tableside.exchange.markdown.known import KnownNotes
from tableside.exchange.zip_files import read_zip
from tableside.refusal import Refusal
from tableside.table.adventures.pictures import pictures_of
from tableside.table.adventures.reading import parse, read_adventure
from tableside.table.adventures.values import suggestion, take
from tableside.text.phrases import quoted


class _Notes(msgspec.Struct):
    """Some notes, or a folder of them, as JSON."""

    files: dict[str, str]
    attachments: int = 0
    others: list[str] = []
    """The paths of the files that were not sent, and of hidden folders."""
    pictures: dict[str, bytes] = {}
    folder: str | None = None
    """The folder's name, if these are all of its notes."""


def read_path(path: Path, known: KnownNotes | None = None) -> Bundle | CampaignFile:
    try:
        if path.is_dir():
            return folders.read_folder(path, known)
        if path.exists() and not path.is_file():
            raise Refusal(f"{quoted(str(path), 200)} is not a file. Save it as one first.")
        with path.open("rb") as file:
            return read_file(file, path.name, known)
    except OSError as error:
        name = quoted(str(error.filename or path), 200)
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None


def read_file(file: IO[bytes], name: str, known: KnownNotes | None = None) -> Bundle | CampaignFile:
    """Reads a file that is on a disk. Its `name` tells Markdown and adventures from other text."""
    kind = kind_of(file, name)
    if kind == "campaign":
        check_limits(file, name, kind)
        return read_campaign(mapped(file))
    return read_bundle(file, name, kind, known=known)


def read_bundle(
    file: IO[bytes],
    name: str,
    kind: FileKind,
    *,
    notes: bool = True,
    known: KnownNotes | None = None,
) -> Bundle:
    """Reads anything but a campaign. Without `notes`, a folder in JSON is left unread and empty."""
    if kind == "zip":
        return read_zip(file, name, known)
    check_limits(file, name, kind)
    file.seek(0)
    text = text_of(file.read(), name)
    if kind == "adventure":
        return _read_adventure(text)
    if kind == "markdown":
        return folders.read_notes({name: text}, known=known)
    return _read_json(text, name, notes, known)


def mapped(file: IO[bytes]) -> memoryview:
    """Maps a file's bytes into memory, skipping any byte order mark."""
    data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return data[len(BOM_UTF8) :] if bytes(data[: len(BOM_UTF8)]) == BOM_UTF8 else data


def _read_json(text: str, name: str, with_notes: bool, known: KnownNotes | None) -> Bundle:
    value = parse_json(text, name)
    match value.get("tableside") if isinstance(value, dict) else None:
        case "character":
            assert isinstance(value, dict)
            return read_character(value)
        case "campaign":
            raise Refusal('In a campaign’s file, `"tableside": "campaign"` comes first or last.')
        case "notes" if not with_notes:
            return Bundle("a folder of notes")
        case "notes":
            try:
                notes = msgspec.convert(value, _Notes)
            except msgspec.ValidationError:
                raise Refusal("A folder of notes needs `files`: texts by their paths.") from None
            pictures = {path: partial(bytes, data) for path, data in notes.pictures.items()}
            others = sorted({*notes.others, *pictures})
            return folders.read_notes(
                notes.files,
                others,
                attachments=notes.attachments,
                pictures=pictures,
                folder=notes.folder,
                known=known,
            )
    bundle = read_fari(LenientJson(value)) or read_foundry(LenientJson(value))
    if bundle is None:
        raise Refusal(f"{quoted(name, 80)} is JSON, but of no kind that we know. {READABLE}")
    if not bundle.characters and not bundle.scenes:
        raise Refusal(f"That is {bundle.source} with no characters or scenes in it.")
    if len(bundle.characters) > MOST_CHARACTERS or len(bundle.scenes) > MOST_SCENES:
        raise Refusal(f"A file may hold {MOST_CHARACTERS} characters and {MOST_SCENES} scenes.")
    return bundle


def parse_json(text: str, name: str) -> object:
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


def _read_adventure(text: str) -> Bundle:
    file, games = parse(text), installed_games()
    # A scenario need not name its game, as long as only one game has scenarios.
    usual = [name for name, game in games.items() if game.shorthand.in_menu]
    name = take(file, "game", str, usual[0] if len(usual) == 1 and "scenes" not in file else "")
    if not (game := games.get(name.casefold())):
        problem = f"{quoted(name)} is not installed." if name else "it is missing."
        raise file.mistake(problem + suggestion(name, games), "game")
    adventure = read_adventure(game, file)
    return Bundle(
        f"an adventure for {game.title}",
        adventure=adventure,
        game=game.name,
        pictures=pictures_of(text),
    )
