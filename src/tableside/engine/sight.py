"""The only way to read a table: through what one viewer may see."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import UNSET

from tableside.engine.keys import ANY_VALUE, Match, content_key, presence_key
from tableside.engine.record import EVERYONE, Audience, Character, Offstage, Record, Rules
from tableside.engine.seat import Seat
from tableside.engine.state import Pending, State
from tableside.refusal import Stale

R = TypeVar("R", bound=Record)
C = TypeVar("C", bound=Character)
H = TypeVar("H", bound=Rules)

_PUBLIC = frozenset(EVERYONE)


class Unseen(Stale):
    """A record was asked for that is gone or hidden. The two cannot be told apart."""

    def __init__(self) -> None:
        super().__init__("Something that this needs is no longer on the table.")


class Sight:
    """The records that a viewer may see; a hidden one might as well not exist.

    It does not say who the viewer is. It notes what was read and which audiences mattered, so that
    what is made from it serves every seat that would have seen the same, until that changes.
    """

    __slots__ = ("_marks", "_public", "_state", "audiences", "matches", "reads")

    def __init__(self, state: State | Pending, marks: frozenset[str] | None) -> None:
        self._state = state
        self._marks = marks
        self._public: Sight | None = None
        self.reads: set[str] = set()
        self.audiences: dict[Audience, bool] = {}
        self.matches: set[Match] | None = None
        """If it is a set, `ids_where` notes its questions there, and not whole kinds in `reads`."""

    def sees(self, audience: Audience) -> bool:
        if self._marks is None or audience == EVERYONE:
            return True
        seen = self.audiences[audience] = not self._marks.isdisjoint(audience)
        return seen

    def public(self) -> "Sight":
        """What everyone can see: work out from this whatever will be announced."""
        if self._marks is _PUBLIC:
            return self
        if self._public is None:
            self._public = Sight(self._state, _PUBLIC)
            self._public.reads, self._public.matches = self.reads, self.matches
        return self._public

    def find(self, kind: type[R], id: str) -> R | None:
        self.reads.add(id)
        record = self._state.get(id)
        if not isinstance(record, kind) or record.put_away is not UNSET:
            return None
        return record if record.audience == EVERYONE or self.sees(record.audience) else None

    def find_anywhere(self, id: str) -> Record | None:
        """Finds a record as it is stored, even if it is put away."""
        self.reads.add(id)
        record = self._state.get(id)
        return record if record and self.sees(record.audience) else None

    def get(self, kind: type[R], id: str) -> R:
        record = self.find(kind, id)
        if record is None:
            raise Unseen
        return record

    def all(self, kind: type[R]) -> list[R]:
        """The visible records of a kind and of its subclasses, oldest first."""
        self.reads.add(content_key(kind))
        records = self._state.of(kind).values()
        if self._marks is None or not records:
            return [*records]
        return [r for r in records if r.audience == EVERYONE or self.sees(r.audience)]

    def ids_where(self, kind: type[Record], field: str, value: Hashable) -> list[str]:
        """The ids of the visible records with a value in a field. It ignores all other changes."""
        self._note_match((kind, field, value))
        records = self._state.of(kind).values()
        if not records:
            return []
        return [r.id for r in records if getattr(r, field) == value and self.sees(r.audience)]

    def values_of(self, kind: type[Record], field: str) -> dict[str, Any]:
        """One field of each visible record of a kind, by id. It ignores all other changes."""
        self._note_match((kind, field, ANY_VALUE))
        records = self._state.of(kind).values()
        return {r.id: getattr(r, field) for r in records if self.sees(r.audience)}

    def _note_match(self, match: Match) -> None:
        if self.matches is None:
            self.reads.add(content_key(match[0]))
        else:
            self.matches.add(match)

    def held_by(self, *holders: str) -> list[Record]:
        """The records that are put away with these scenes or people, oldest first."""
        self.reads.add(content_key(Offstage))
        held = (record for holder in holders for record in self._state.held_by(holder).values())
        return sorted((one for one in held if self.sees(one.audience)), key=lambda one: one.id)

    def first(self, kind: type[R]) -> R | None:
        self.reads.add(presence_key(kind))
        for record in self._state.of(kind).values():
            if record.audience == EVERYONE or self.sees(record.audience):
                self.reads.add(record.id)
                return record
        return None

    def only(self, kind: type[R]) -> R:
        """The record of a kind that a table always has one of."""
        record = self.first(kind)
        if record is None:
            raise Unseen
        return record

    def exists(self, kind: type[Record]) -> bool:
        """Whether any record of a kind is visible. Unlike `all`, it ignores changes inside them."""
        self.reads.add(presence_key(kind))
        records = self._state.of(kind).values()
        return bool(records) and any(self.sees(record.audience) for record in records)

    def any(self, kind: type[R], test: Callable[[R], object]) -> bool:
        """Whether a visible record passes a test. While one does, it ignores all the others."""
        for record in self._state.of(kind).values():
            if self.sees(record.audience) and test(record):
                self.reads.add(record.id)
                return True
        self.reads.add(content_key(kind))
        return False

    def rules(self, kind: type[H]) -> H:
        return self.get(kind, "rules")

    def party(self, kind: type[C]) -> list[C]:
        """The players' characters who are not benched."""
        return [one for one in self.all(kind) if not one.npc and not one.benched]

    def claimed(self) -> set[str]:
        """The ids of the characters that have a player."""
        return {id for seat in self.all(Seat) for id in seat.characters}

    def played_by(self, seat: Seat) -> list[str]:
        """The ids of a seat's characters, without those who are deleted, hidden or retired."""
        found = (self.find(Character, id) for id in seat.characters)
        return [character.id for character in found if character and not character.retired]

    def player_of(self, character: str) -> Seat | None:
        for seat in self.all(Seat):
            if character in seat.characters:
                return seat
        return None
