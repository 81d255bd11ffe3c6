"""Runs a game's sources of offers and panels, and caches what they make until it is out of date."""

import logging
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct, structs

from tableside.engine.keys import Match, content_key, matches_changed
from tableside.engine.layout import SHEET, Layout, Place, Slot, has_same_standing
from tableside.engine.offer import Offer, Step
from tableside.engine.panels import Badge, Panel
from tableside.engine.record import GM_ONLY, Audience, Character, Record, filed_as, has_sheet
from tableside.engine.seat import Viewer
from tableside.engine.sheet import Sheet
from tableside.engine.sight import Sight, Unseen
from tableside.engine.state import State
from tableside.engine.view import Group, Weight
from tableside.log.entry import Write

log = logging.getLogger(__name__)

Places = dict[Place, bool]
"""Some sections, and for each whether it concerns anyone but the GM."""


class PlacedOffer(Struct, gc=False):
    """An offer, with the section that it came from."""

    offer: Offer
    place: Place
    section_key: str
    group: Group
    step: Step | None = None
    reads: Iterable[str] = ()
    ordinal: int = 0
    """How many offers before it in its section have the same verb, `by` and `about`."""
    _id: str = ""

    @property
    def weight(self) -> Weight:
        if self.offer.weight:
            return self.offer.weight
        if self.group != "play":
            return "quiet"
        return "prompt" if self.step else "move"

    @property
    def key(self) -> str:
        """Names the offer on the wire, even as its meaning changes."""
        return f"{self.section_key}.{self._within_section}"

    @property
    def stored_key(self) -> str:
        """Names the offer in the log. It stays good when a release adds other sources."""
        return f"{self.place[0]}.{self.place[1]}.{self._within_section}"

    @property
    def id(self) -> str:
        """Holds a checksum of the offer's meaning, so an answer to an older meaning is stale."""
        if not self._id:
            offer, step = self.offer, self.step
            phase = (step and step.phase) or type(step).__name__
            meaning = f"{self.key}|{offer.label}|{phase}|{offer.basis!r}"
            self._id = f"{self.section_key}.{offer.verb}.{zlib.crc32(meaning.encode()):08x}"
        return self._id

    @property
    def _within_section(self) -> str:
        offer = self.offer
        return f"{offer.verb}.{offer.by}.{offer.about}.{self.ordinal}"


class CachedSection(Struct, gc=False):
    """What a source made, for all viewers who are in and out of the same `audiences`."""

    place: Place
    placed: list[PlacedOffer]
    panels: list[Panel]
    title: str
    audiences: dict[Audience, bool]
    reads: set[str]
    situation: str = ""
    sheet: Sheet | None = None
    encoded: bytes = b""
    """Its JSON, once a screen has made that, if it is the same for all of those viewers."""


class Sections:
    def __init__(self, layout: Layout, state: State, *, strict: bool, shown: bool) -> None:
        self.layout = layout
        self._state = state
        self._strict = strict
        self._shown = shown
        self._cached: dict[Place, list[CachedSection]] = {}
        self._readers: defaultdict[str | Match, Places] = defaultdict(dict)
        """By a key, the sections that have read it since it last changed."""
        self._matched: dict[type[Record], set[str]] = {}
        """By a kind of record, the fields that sources have matched."""
        self._removals = 0

    def places(self, names: Iterable[str] | None = None) -> Iterator[Place]:
        """Every section of the named sources, or of all but sheets, in a screen's order."""
        slots = self.layout.slots
        for name in self.layout.shown if names is None else names:
            kind = slots[name].source.kind
            for id in self._state.of(kind) if kind else ("",):
                yield name, id

    def made(self, place: Place, viewer: Viewer) -> CachedSection | None:
        """A section as a viewer sees it. None if there is none, or its record is hidden."""
        marks = viewer.marks
        for made in self._cached.get(place, ()):
            for audience, seen in made.audiences.items():
                if marks.isdisjoint(audience) == seen:
                    break
            else:
                return made
        return self._make(place, viewer)

    def expire(self, writes: Sequence[Write[Record]], touched: Iterable[str | Match]) -> Places:
        """Drops the sections that are out of date, and gives all that may have changed."""
        stale: Places = {}
        if self._matched:
            changed = (one for write in writes for one in matches_changed(write, self._matched))
            touched = [*touched, *changed]
        for key in touched:
            if key in self._readers:
                gather(stale, self._readers.pop(key))
        for write in writes:
            self._removals += write.after is None
            if self._shown:
                self._expire_own(write, stale)
        for place in stale:
            self._cached.pop(place, None)
        if self._removals > len(self._state.records):
            self._prune_readers()
        return stale

    def _expire_own(self, write: Write[Record], stale: Places) -> None:
        """Adds the sections of a record that was written to `stale`."""
        same_standing = has_same_standing(write.before, write.after)
        for record in filter(None, (write.before, write.after)):
            for name in self.layout.sources_for(filed_as(record)):
                place = name, write.id
                if same_standing and self.layout.slots[name].shows_only_standing:
                    # Screens would see no change, but its forms must not keep the old record.
                    self._cached.pop(place, None)
                else:
                    stale[place] = record.audience != GM_ONLY or stale.get(place, False)

    def shed(self) -> None:
        """Frees the cached sections, but for those of open steps, which someone will soon answer.

        It still knows when each one goes out of date.
        """
        cached = self._cached.copy()  # A form that reads a long file may be running in a thread.
        self._cached = {place: made for place, made in cached.items() if made and made[0].title}

    def _prune_readers(self) -> None:
        """Drops deleted records from the dependency index, which would otherwise grow for ever."""
        self._removals, there = 0, self._state.records
        readers, self._readers = self._readers, defaultdict(dict)
        for key, places in readers.items():
            for place, for_players in places.items():
                if not place[1] or place[1] in there:
                    self._readers[key][place] = for_players

    def _make(self, place: Place, viewer: Viewer) -> CachedSection | None:
        name, id = place
        slot = self.layout.slots.get(name)
        if slot is None:
            return None
        kind = slot.source.kind
        subject = self._state.of(kind).get(id) if kind else None
        if (kind or id) and (subject is None or viewer.marks.isdisjoint(subject.audience)):
            return None
        if not slot.for_steps and isinstance(subject, Step):
            return None
        sight = Sight(self._state, viewer.marks)
        sight.matches = set() if self._shown else None
        if subject:
            sight.find(Record, id)
        made = CachedSection(place, [], [], "", sight.audiences, sight.reads)
        try:
            self._fill(made, slot, place, subject, sight)
        except Exception as error:  # One odd record must not stop the table.
            # A source stops, for a player, where it needs something that is hidden from them.
            if viewer.is_gm or not isinstance(error, Unseen):
                if self._strict:
                    raise
                log.exception("A source of offers or panels failed.")
        self._cached.setdefault(place, []).append(made)
        self._note_reads(made, sight.matches or ())
        return made

    def _note_reads(self, made: CachedSection, matches: Collection[Match]) -> None:
        for_players = not made.audiences.get(GM_ONLY)
        # A write names the sections that screens have of its own record, with no index.
        own = made.place[1] if self._shown and made.place[0] != SHEET else None
        keys: list[str | Match] = [*made.reads, *matches]
        for key in keys:
            if key != own:
                places = self._readers[key]
                places[made.place] = for_players or places.get(made.place, False)
        for kind, field, _ in matches:
            self._matched.setdefault(kind, set()).add(field)
            # An action stores what its offer read, for undo, which knows only whole kinds.
            made.reads.add(content_key(kind))

    def _fill(
        self, made: CachedSection, slot: Slot, place: Place, subject: Record | None, sight: Sight
    ) -> None:
        group = slot.group
        if group == "play" and isinstance(subject, Character) and subject.benched:
            return
        step = subject if isinstance(subject, Step) and group in ("play", "override") else None
        if step and group == "play" and self._shown:
            made.title = step.called
            made.title = step.heading(sight)
            made.situation = step.situation(sight)
        key = self.layout.key_of(place)
        counts: dict[tuple[str, str, str], int] = {}
        for item in slot.source.make(subject, sight):
            if isinstance(item, Offer):
                if not group or (group == "table" and item.verb in self.layout.omitted):
                    continue
                if isinstance(self._state.get(item.by), Character):
                    # A screen names whose move it is, even if the source never looked.
                    made.reads.add(item.by)
                same = item.verb, item.by, item.about
                ordinal = counts[same] = counts.get(same, -1) + 1
                made.placed.append(PlacedOffer(item, place, key, group, step, made.reads, ordinal))
            elif isinstance(item, Panel):
                if has_sheet(self._state.get(item.about)):
                    item = structs.replace(item, sheet=True)
                made.panels.append(_marked_if_benched(item, subject))
            else:
                made.sheet = item


def gather(places: Places, more: Places) -> None:
    """Adds more sections to `places`."""
    for place, for_players in more.items():
        if for_players or place not in places:
            places[place] = for_players


def _marked_if_benched(panel: Panel, subject: Record | None) -> Panel:
    """Says on a benched character's sheet why it has no moves."""
    if isinstance(subject, Character) and subject.benched and panel.about == subject.id:
        return structs.replace(panel, badges=(Badge("Benched"), *panel.badges))
    return panel
