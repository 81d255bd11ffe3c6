"""A game's sources of offers and panels, each with a name, in the order that a screen shows."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter

from msgspec import Struct

from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.panels import Panel
from tableside.engine.play import Watch
from tableside.engine.plugin.game import Source
from tableside.engine.record import Character, Record, kinds_of
from tableside.engine.sheet import Sheet
from tableside.engine.view import Group
from tableside.log.entry import Entry

Place = tuple[str, str]
"""A section: the name of its source, and the id of its record if it has one."""

UNDO: Place = ("undo", "")
"""The section of a seat's undo offers, which come from the log and not from a source."""

SHEET = "whole-sheet"
"""The name of the source of sheets. Its sections are made only for those who ask for one."""

_STANDING = attrgetter(
    "name", "called", "audience", "put_away", "kept_with", "npc", "benched", "retired"
)


class Slot(Struct, frozen=True):
    source: Source[Offer | Panel | Sheet]
    group: Group | None
    """The group of the offers that the source makes; None if it makes panels."""
    for_steps: bool = True
    """Whether a source of every record runs for steps too, which most actions change."""
    shows_only_standing: bool = False
    """Whether its offers for a character read the same whatever is on the sheet. They may depend
    on the name, and on whether the character is hidden, benched, retired, put away or an NPC."""


def has_same_standing(before: Record | None, after: Record | None) -> bool:
    """Says whether a character is the same but for what is written on their sheet."""
    is_same_kind = isinstance(before, Character) and type(before) is type(after)
    return is_same_kind and _STANDING(before) == _STANDING(after)


class Layout:
    def __init__(
        self,
        slots: Iterable[Slot],
        omitted: Iterable[str] = (),
        watches: Sequence[Watch] = (),
        repeat: Callable[[Entry[Record]], Effect | None] = lambda entry: None,
    ) -> None:
        self.slots: dict[str, Slot] = {}
        """By name. Sources whose functions share a name are told apart by a `+`."""
        for slot in slots:
            name = slot.source.name
            while name in self.slots or name == UNDO[0]:
                name += "+"
            self.slots[name] = slot
        self.omitted = frozenset(omitted)
        """Verbs to leave out of the `table` group."""
        self.watches = watches
        self.repeat = repeat
        """Gives the effect of an entry that no offer stands behind, if it can be done again."""
        self.shown = {name: slot for name, slot in self.slots.items() if name != SHEET}
        """The slots that every screen is sent."""
        self.playing = [name for name, slot in self.shown.items() if slot.group == "play"]
        self.offering = [name for name, slot in self.shown.items() if slot.group]
        self.sources_for = cache(self._sources_for)
        self._ranks = {name: f"{rank:03}" for rank, name in enumerate([*self.slots, UNDO[0]])}
        self._names = {rank: name for name, rank in self._ranks.items()}

    def key_of(self, place: Place) -> str:
        """A section's key on the wire. Clients show sections in the order of these keys."""
        return f"{self._ranks[place[0]]}.{place[1]}"

    def place_of(self, offer_id: str) -> Place | None:
        """The section of the offer with this id, if the id is well formed."""
        rank, _, rest = offer_id.partition(".")
        return (self._names[rank], rest.rsplit(".", 2)[0]) if rank in self._names else None

    def _sources_for(self, kind: type[Record]) -> list[str]:
        """The names of the sources that run for each record of a kind."""
        kinds = kinds_of(kind)
        return [
            name
            for name, slot in self.shown.items()
            if slot.source.kind in kinds and (slot.for_steps or Step not in kinds)
        ]
