"""Reads an adventure file, or says which line or field of it is wrong."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import structs

from tableside.engine.ids import Ids
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.shorthand import Written
from tableside.engine.plugin.toml import LONGEST_TOML, read_toml
from tableside.engine.record import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    PLAYERS,
    Audience,
    Character,
    Record,
    mentioned_in,
)
from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.refusal import Refusal
from tableside.table.adventures.adventure import FORMAT, Adventure
from tableside.table.adventures.entries import Entries, FileEntry
from tableside.table.adventures.headings import SCENES, headings_of, keys_of
from tableside.table.adventures.pictures import without_pictures
from tableside.table.adventures.setting import SceneSetter
from tableside.table.adventures.values import (
    BadValue,
    built,
    default_of,
    fields_in,
    located,
    read_field,
    refuse_unknown,
    take,
)
from tableside.table.atlas.links import LinkTargets, PageLink
from tableside.table.atlas.records import HOLDERS, Page, check_size
from tableside.table.atlas.showing import checksum
from tableside.table.cast.people import FaceLink
from tableside.table.scenes import storage
from tableside.table.scenes.records import MOST_SCENES, PlannedScene
from tableside.table.zones.records import Attached
from tableside.text.phrases import quoted

SCALE = 8
"""An adventure file may be this many times as large as TOML that is pasted into a form."""
LARGEST_ADVENTURE = 4 * SCALE * LONGEST_TOML
"""In bytes, of which a character takes up to four."""

_HEAD = ("format", "game", "title", "blurb", "planned")
# Ids are times. This clock stands still, so that one text always reads as the same records.
_READING_TIME = 0xAE << 44


def parse(text: str) -> Written:
    try:
        file: Written = located(read_toml(without_pictures(text), SCALE))
    except RecursionError:
        raise Refusal("The file has lists too deep to be read.") from None
    if take(file, "format", int, FORMAT) > FORMAT:
        raise Refusal("This adventure was saved by a newer tableside. Upgrade to open it.")
    return file


def read_adventure(game: Game, text: str | Written) -> Adventure:
    file = parse(text) if isinstance(text, str) else text
    if (name := take(file, "game", str, game.name)).casefold() != game.name:
        raise Refusal(f"That adventure is for {quoted(name)}, and this table plays {game.title}.")
    if game.shorthand.expand:
        game.shorthand.expand(file)
    try:
        return _Reader(game, file).read()
    except RecursionError:
        raise Refusal("The file has lists too deep to be read.") from None


class _Reader:
    def __init__(self, game: Game, file: Written) -> None:
        self._game, self._file, self._headings = game, file, headings_of(game)
        self._ids = Ids(lambda: _READING_TIME)
        self._entries = Entries(self._headings, self._ids)

    def read(self) -> Adventure:
        file, under = self._file, {"scenes": [SCENES], **self._headings.under(None)}
        refuse_unknown(file, [*_HEAD, *under])
        if not (title := take(file, "title", str)):
            raise file.mistake("“title” is missing.")
        self._entries.add_within(file, under, "", ())
        entries = {entry.id: entry for entry in self._entries.all}
        if sum(entry.heading is SCENES for entry in entries.values()) > MOST_SCENES:
            raise Refusal(f"An adventure holds up to {MOST_SCENES:,} scenes.")
        records = {id: self._record(entry) for id, entry in entries.items()}
        within: defaultdict[str, list[FileEntry]] = defaultdict(list)
        for id, entry in entries.items():
            records[id] = structs.replace(records[id], audience=self._audience(entry, records))
            within[entry.scopes[0] if entry.scopes else ""].append(entry)
        outside = {e.id: records[e.id] for e in within[""] if e.heading is not SCENES}
        people = [one for one in outside.values() if one.kept_with == "cast"]
        adventure = Adventure(
            game=self._game.name,
            title=title,
            blurb=take(file, "blurb", str, ""),
            planned=take(file, "planned", bool, True),
            records=list(outside.values()),
            holders=storage.holders(Sight(State(outside.values()), None), "", people),
        )
        for id, holder in adventure.holders.items():
            # What hangs on two people is kept with the one within whose entry it is written.
            parent = next(iter(entries[id].implied.values()), "")
            adventure.holders[id] = holder or adventure.holders.get(parent, "")
        self._check_outside(entries, records, outside, adventure.holders)
        setter = SceneSetter(self._game, self._entries.names, self._ids, records, adventure)
        for entry in within[""]:
            if isinstance(scene := records[entry.id], PlannedScene):
                scene = structs.replace(scene, shows=_shows(scene, records, entry.written))
                setter.add(scene, entry, within[entry.id])
        for id, entry in entries.items():
            if unsaid := [name for name in entry.heading.usual if name not in entry.written]:
                adventure.unsaid[id] = unsaid
        adventure.records.sort(key=lambda record: record.id)
        return adventure

    def _record(self, entry: FileEntry) -> Record:
        heading, written = entry.heading, entry.written
        values: dict[str, Any] = {**heading.fixed, **entry.implied, "id": entry.id}
        for key, field in keys_of(heading).items():
            if key in written:
                refer = partial(self._refer, entry, field.name)
                values[field.name] = read_field(written, key, field.type, refer)
            elif field.required and field.name not in values:
                raise written.mistake(f"“{key}” is missing.")
        if issubclass(heading.kind, Attached):
            values.setdefault("secret", take(written, "hidden", bool, False))
        if heading.kind is Page and "links" in written:
            values["targets"] = self._targets(written)
        record: Record = built(heading.kind, written, values)
        return heading.mend(record) if heading.mend else record

    def _targets(self, written: Written) -> LinkTargets:
        targets = {}
        for link, page in take(written, "links", dict[str, str]).items():
            name, _, anchor = link.partition("#")
            try:
                id = self._entries.names.find(page, (Page,), ())
            except BadValue as problem:
                raise written.mistake(str(problem), "links") from None
            targets[PageLink(name, "", anchor).checksum] = id
        return tuple(sorted(targets.items()))

    def _refer(self, entry: FileEntry, field: str, name: str) -> str:
        kinds = self._headings.targets(entry.heading, field)
        may_be_gm = not kinds or fields_in(entry.heading.kind)[field].default == GM
        if may_be_gm and name.casefold() == GM:
            return GM
        return self._entries.names.find(name, kinds, entry.scopes)

    def _audience(self, entry: FileEntry, records: Mapping[str, Record]) -> Audience:
        """Returns who sees an entry's record.

        What the file does not call open is hidden, if it would come into sight on loading.
        """
        record, written = records[entry.id], entry.written
        if isinstance(record, Attached) or record.shelved:
            if "seen_by" in written:
                raise written.mistake("this is either “hidden” or not.", "seen_by")
            return GM_ONLY
        if "seen_by" in written:
            if "hidden" in written:
                raise written.mistake("give “hidden” or “seen_by”, not both.")
            names = take(written, "seen_by", tuple[str, ...])
            return tuple(self._viewer(name, written) for name in names)
        if "hidden" in written:
            return GM_ONLY if take(written, "hidden", bool) else EVERYONE
        parents = (records[id] for id in entry.implied.values())
        if any(parent.hidden for parent in parents):
            return GM_ONLY
        return unsaid_audience(record, at_top=not entry.scopes and not entry.implied)

    def _viewer(self, name: str, written: Written) -> str:
        if name.casefold() in (ANYONE, GM, PLAYERS):
            return name.casefold()
        try:
            return self._entries.names.find(name, (Character,), ())
        except BadValue as problem:
            raise written.mistake(str(problem), "seen_by") from None

    def _check_outside(
        self,
        entries: Mapping[str, FileEntry],
        records: Mapping[str, Record],
        outside: Mapping[str, Record],
        holders: Mapping[str, str],
    ) -> None:
        """Checks what is written outside any scene."""
        settings: set[type[Record]] = set()
        for id, record in outside.items():
            written = entries[id].written
            if type(record) in settings:
                raise written.mistake("a file has only one of these.")
            settings |= {type(record)} & self._headings.settings.keys()
            if isinstance(record, Page):
                _check_page(record, records.get(record.within), written)
            elif isinstance(record, FaceLink):
                page = records[record.page]
                is_face = isinstance(page, Page) and page.kind == "face"
                if not is_face or holders.get(record.person) != record.person:
                    raise written.mistake("only a face can be a person, who is one of the cast.")
            elif not holders.get(id) and not record.shelved:
                named = mentioned_in(record) & records.keys()
                offstage = (one for one in named if one not in outside or one in holders)
                if record.kept_with == "scene" or any(offstage):
                    raise written.mistake("this belongs to a scene. Write it within one.")


def unsaid_audience(record: Record, *, at_top: bool) -> Audience:
    """Who sees a record whose entry does not say, and is not within one that is hidden."""
    comes_at_once = at_top and record.kept_with == "table" and not isinstance(record, Character)
    if comes_at_once and record.concealable:
        return GM_ONLY
    return default_of(fields_in(type(record))["audience"]) or GM_ONLY


def _shows(
    scene: PlannedScene, records: Mapping[str, Record], written: Written
) -> dict[str, tuple[int, ...]]:
    """Returns the checksums of the pieces that a scene reveals.

    A file numbers the pieces that a scene reveals, from 1, where a table keeps checksums.
    """
    shows = {}
    for id, numbers in scene.shows.items():
        page = records[id]
        assert isinstance(page, Page)
        if wrong := [number for number in numbers if not 0 < number <= len(page.pieces)]:
            raise written.mistake(f"{quoted(page.name)} has no piece {wrong[0]}.", "shows")
        shows[id] = tuple(checksum(page.pieces[number - 1]) for number in numbers)
    return shows


def _check_page(page: Page, holder: Record | None, written: Written) -> None:
    if isinstance(holder, Page) and holder.kind not in HOLDERS[page.kind]:
        raise written.mistake(f"a {page.kind} cannot lie within a {holder.kind}.", "within")
    try:
        check_size(page.name, page.pieces)
    except Refusal as refusal:
        raise written.mistake(str(refusal)) from None
