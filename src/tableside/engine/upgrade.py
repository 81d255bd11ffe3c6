"""Turns stored data back into records, in today's shapes."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self, cast

import msgspec
from msgspec import structs

from tableside.engine.keys import current_keys
from tableside.engine.plugin.game import Game
from tableside.engine.record import GM_ONLY, Audience, Record
from tableside.engine.tags import RecordKinds, tag_of
from tableside.log.entry import Entry, Stored, Write
from tableside.refusal import Refusal

Upgrades = Mapping[str, Callable[[Stored], Stored]]


class UnreadableRecord(Record, frozen=True, kw_only=True, tag="odd/1"):
    """Stands in for a record that cannot be read. Its data is kept until the GM deletes it."""

    data: Stored
    problem: str
    audience: Audience = GM_ONLY

    editable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return f"unreadable data ({self.data.get('name') or self.data.get('record')})"

    def without(self, gone: str) -> Self:
        return self


def upgraded(data: Any, upgrades: Upgrades) -> Any:
    """Returns the data with every record in it, nested ones too, in its latest shape."""
    if not upgrades:
        return data
    # Nearly all data is current, and searching its text is many times quicker than walking it.
    text = msgspec.json.encode(data)
    outdated = any(msgspec.json.encode(tag) in text for tag in upgrades)
    return _upgraded(data, upgrades) if outdated else data


def _upgraded(data: Any, upgrades: Upgrades) -> Any:
    if isinstance(data, list):
        return [_upgraded(item, upgrades) for item in data]
    if not isinstance(data, dict):
        return data
    while isinstance(tag := data.get("record"), str) and tag in upgrades:
        try:
            data = upgrades[tag](dict(data))
        except Exception as error:
            raise Refusal(f"A stored “{tag}” could not be upgraded: {error!r}.") from error
        if data.get("record") == tag:
            raise Refusal(f"The upgrade of “{tag}” does not give it a new tag.")
    return {key: _upgraded(value, upgrades) for key, value in data.items()}


def revive(stored: Stored, game: Game) -> Record:
    """Makes a record of stored data, or an `UnreadableRecord` if the game cannot read it."""
    if stored.get("record") == tag_of(UnreadableRecord) and isinstance(stored.get("data"), dict):
        # Undoing its deletion stored the stand-in. This release may be able to read the data.
        stored = {**stored["data"], "id": stored["id"]}
    data = upgraded(stored, game.upgrades)
    tag = str(data.get("record"))
    kind = game.kinds.get(tag)
    if kind is None:
        _refuse_if_newer(tag, game.kinds)
        return UnreadableRecord(id=stored["id"], data=stored, problem="It is of an unknown kind.")
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        if data != stored:
            raise Refusal(f"A stored “{tag}” could not be upgraded: {error}.") from error
        return UnreadableRecord(id=stored["id"], data=stored, problem=str(error))


def check_storable(record: Record) -> None:
    """Refuses a record that could not be read back, such as one with a number past its bounds."""
    try:
        msgspec.json.decode(msgspec.json.encode(record), type=type(record))
    except msgspec.ValidationError as error:
        raise Refusal(f"That would take a number past what the table keeps: {error}.") from error


def revive_once(stored: Stored, game: Game, known: dict[bytes, Record]) -> Record:
    """Like `revive`, but gives the same record for the same data, which a log holds many times."""
    text = msgspec.json.encode(stored)
    if text not in known:
        known[text] = revive(stored, game)
    return known[text]


def revive_entry(
    entry: Entry[Stored], game: Game, known: dict[bytes, Record] | None = None
) -> Entry[Record]:
    """Gives a stored entry today's records, and today's keys for what it read."""

    def revived(stored: Stored | None) -> Record | None:
        return None if stored is None else revive_once(stored, game, {} if known is None else known)

    writes = tuple(Write(w.id, revived(w.before), revived(w.after)) for w in entry.writes)
    reads = tuple(sorted(current_keys(entry.reads, game.kinds)))
    return structs.replace(cast("Entry[Record]", entry), reads=reads, writes=writes)


def _refuse_if_newer(tag: str, kinds: RecordKinds) -> None:
    name, _, version = tag.rpartition("/")
    for known in kinds.by_tag():
        known_name, _, known_version = known.rpartition("/")
        if name == known_name and version.isdecimal() and int(version) > int(known_version):
            raise Refusal("This table was saved by a newer version. Upgrade tableside to open it.")
