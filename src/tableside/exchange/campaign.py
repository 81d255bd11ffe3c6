"""The file of a whole campaign: its log, from which all records follow, and its pictures."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct, json, structs

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.play import MOST_RECORDS
from tableside.engine.plugin.installed import load_game
from tableside.engine.referee import Referee
from tableside.exchange.formats import FORMAT, check_format
from tableside.log.entry import Entry, Stored
from tableside.log.pictures import StoredPicture, check_room
from tableside.log.rows import (
    LONG_ENTRY,
    PLACES_PER_ENTRY,
    as_json,
    decode_entry,
    encode_entry,
    split_entry,
)
from tableside.log.store import RECENT, NoSuchTable, Store
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.opening import open_referee
from tableside.table.pictures.carrying import CarriedPicture, checked_pictures
from tableside.table.pictures.records import PICTURE_ID
from tableside.text.parts import in_parts
from tableside.text.typed import tidy

LARGEST_ENTRY = 64_000_000

_TIME = re.compile("[0-9a-f]{13}")
_NAME = re.compile(r"[^\s\0]{1,200}")
# Control characters, which no table lets in. A pair of backslashes is passed over whole.
_CONTROLS = re.compile(rb"(\\\\)|\\u00(?:0[0-8bcefBCEF]|1[0-9a-fA-F])")


class _Label(Struct):
    format: Any = None


class _CampaignJson(Struct):
    game: str
    length: int
    entries: list[Raw]
    pictures: list[Raw] = []
    checksum: str | None = None


class _PictureJson(Struct):
    id: Annotated[str, Meta(pattern=rf"\A{PICTURE_ID.pattern}\Z")]
    seat: Annotated[str, Meta(pattern=r"\A[0-9a-f]{13}\Z")]
    data: bytes


class CampaignFile(NamedTuple):
    """A campaign's file that has been read through and found valid."""

    referee: Referee
    """The referee of the table in the state that the file ends with."""
    entries: Sequence[Raw]
    pictures: Sequence[Raw] = ()

    @property
    def title(self) -> str:
        return tidy(self.referee.settings.title[:SHORT_TEXT])


def write_campaign(campaign: Campaign) -> Iterator[str]:
    """Yields the campaign as JSON, in parts, with one entry on each line."""
    referee = campaign.referee
    head = {
        "tableside": "campaign",
        "format": FORMAT,
        "game": referee.game.name,
        "title": referee.settings.title,
        "length": referee.number,
    }
    entries = campaign.store.entries(campaign.table)
    return in_parts(_lines(head, entries, referee.number, campaign.pictures))


def _lines(
    head: dict[str, object],
    entries: Iterator[Entry[Stored]],
    length: int,
    pictures: Iterable[StoredPicture],
) -> Iterator[str]:
    yield as_json(head).removesuffix("}") + ',"entries":[\n'
    checksum = sha256()
    for number in range(1, length + 1):
        entry = next(entries, None)
        if entry is None:
            raise NoSuchTable
        # A request's key is made from its sender's token, so it could tell who acted.
        line = encode_entry(structs.replace(entry, request="")).decode()
        checksum.update(_canonical(line))
        yield line + (",\n" if number < length else "\n")
    yield '],"pictures":['
    for place, picture in enumerate(pictures):
        line = as_json(_PictureJson(*picture))
        checksum.update(_canonical(line))
        yield f",\n{line}" if place else f"\n{line}"
    yield f'],"checksum":"{checksum.hexdigest()}"}}\n'


def _canonical(entry: str | Raw) -> bytes:
    """Returns an entry's compact bytes, even if an editor or Git has reformatted the file."""
    rest, writes = split_entry(entry) if len(entry) > LONG_ENTRY else (entry, [])
    fields = json.decode(rest)
    if writes:
        fields["writes"] = [Raw(json.encode(json.decode(one), order="sorted")) for one in writes]
    return json.encode(fields, order="sorted") + b"\n"


def read_campaign(data: memoryview) -> CampaignFile:
    """Checks a campaign's file. Its entries stay in `data`, and are decoded one at a time."""
    with _decoding():
        check_format(json.decode(data, type=_Label).format)
        file = json.decode(data, type=_CampaignJson)
    game = load_game(file.game)
    if not 0 < len(file.entries) == file.length:
        raise _damaged(f"it has {len(file.entries):,} of its {file.length:,} entries")
    records: dict[str, Stored] = {}
    recent: deque[Entry[Stored]] = deque(maxlen=RECENT)
    for entry in entries_of(file.entries):
        _follow(entry, records)
        recent.append(entry)
    if file.checksum is not None and file.checksum != _checksum_of([*file.entries, *file.pictures]):
        raise _damaged("it has changed since it was exported, as its checksum shows")
    referee = open_referee(game, records.values(), recent)
    if not any(viewer.is_gm for viewer in referee.viewers.values()) or "settings" not in records:
        raise _damaged("it has no GM’s seat, or no settings")
    check_room(Counter(), map(_checked, pictures_of(file.pictures)), referee.gm.seat.id)
    return CampaignFile(referee, file.entries, file.pictures)


def pictures_of(pictures: Iterable[Raw | bytes]) -> Iterator[StoredPicture]:
    for raw in pictures:
        with _decoding("in a picture, "):
            one = json.decode(raw, type=_PictureJson)
        yield StoredPicture(one.id, one.seat, one.data)


def _checked(picture: StoredPicture) -> StoredPicture:
    if checked_pictures([CarriedPicture(id=picture.id, data=picture.data)])[0].data != picture.data:
        raise _damaged("one of its pictures is not as a table stores it")
    return picture


def store_campaign(saved: CampaignFile, store: Store) -> str:
    """Stores the campaign as a new table, whole or not at all, and returns the table's id."""
    entries, pictures = entries_of(saved.entries), pictures_of(saved.pictures)
    return store.create(saved.referee.game.name, saved.title, entries, (), pictures)


def _checksum_of(entries: Sequence[Raw]) -> str:
    checksum = sha256()
    with _decoding():
        for entry in entries:
            checksum.update(_canonical(entry))
    return checksum.hexdigest()


def entries_of(entries: Iterable[Raw | bytes]) -> Iterator[Entry[Stored]]:
    for number, raw in enumerate(entries, 1):
        if len(raw) > LARGEST_ENTRY:
            raise _damaged(f"entry {number:,} is over {LARGEST_ENTRY // 10**6} MB")
        data = bytes(raw)
        with _decoding(f"in entry {number:,}, "):
            entry = decode_entry(_CONTROLS.sub(rb"\1", data) if b"\\u00" in data else data)
        if entry.number != number:
            raise _damaged(f"entry {number:,} is missing or out of order")
        yield structs.replace(entry, request="") if entry.request else entry


def _follow(entry: Entry[Stored], records: dict[str, Stored]) -> None:
    times = [entry.id, *(line.id for line in entry.lines)]
    names = [write.id for write in entry.writes]
    names += [hearer for line in entry.lines for hearer in line.audience if hearer]
    if not (all(map(_TIME.fullmatch, times)) and all(map(_NAME.fullmatch, names))):
        raise _damaged(f"entry {entry.number:,} has a malformed id")
    for write in entry.writes:
        sides = (side for side in (write.before, write.after) if side is not None)
        whole = all(one.get("id") == write.id and type(one.get("record")) is str for one in sides)
        if not whole or (write.before is None) == (write.id in records):
            raise _damaged(f"entry {entry.number:,} does not follow from those before it")
        if write.after is None:
            records.pop(write.id, None)
        else:
            records[write.id] = write.after
    if len(records) > 2 * MOST_RECORDS or max(len(times), len(entry.writes)) >= PLACES_PER_ENTRY:
        raise _damaged(f"by entry {entry.number:,} it holds more than a table can")


@contextmanager
def _decoding(where: str = "") -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise _damaged(f"{where}its data is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        reason = "it is cut short" if "truncated" in str(error) else tidy(str(error)[:200])
        raise _damaged(where + reason) from None


def _damaged(reason: str) -> Refusal:
    return Refusal(f"That campaign’s file is damaged: {reason}. Nothing was imported.")
