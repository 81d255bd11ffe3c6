"""The records that are on a table now."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import UNSET, json

from tableside.engine.record import Record, filed_as, kinds_of, mentioned_in
from tableside.log.entry import Write

R = TypeVar("R", bound=Record)
Keys = Callable[[Any], Iterable[str]]

_NONE: Mapping[str, Any] = {}
_MOST_MOVED = 16
_MOST_SEARCHES = 8
"""An index of mentions costs about as much to build as this many searches of the table."""


class State:
    """Records by id, and by kind in the order of their ids."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.records: dict[str, Record] = {}
        self.get = self.records.get
        self._kinds: defaultdict[type[Record], dict[str, Any]] = defaultdict(dict)
        self._held: defaultdict[str, dict[str, Record]] = defaultdict(dict)
        self._unsorted: set[type[Record]] = set()
        for record in sorted(records, key=attrgetter("id")):
            self.records[record.id] = record
            if record.put_away is not UNSET:
                self._held[record.stored_with][record.id] = record
            for kind in kinds_of(filed_as(record)):
                self._kinds[kind][record.id] = record

    def of(self, kind: type[R]) -> Mapping[str, R]:
        if kind in self._unsorted:
            # Sorted before it is marked so, since two threads may be reading this state.
            self._kinds[kind] = dict(sorted(self._kinds[kind].items()))
            self._unsorted.discard(kind)
        return self._kinds.get(kind, _NONE)

    def copy_of(self, kind: type[R]) -> list[R]:
        """The records of a kind, in any order. It is safe in a thread beside one that writes."""
        return list(self._kinds.get(kind, _NONE).values())

    def held_by(self, holder: str) -> Mapping[str, Record]:
        return self._held.get(holder, _NONE)

    def write(self, id: str, record: Record | None) -> None:
        old = self.records.get(id)
        if old and old.put_away is not UNSET:
            del self._held[old.stored_with][id]
        if record and record.put_away is not UNSET:
            self._held[record.stored_with][id] = record
        had = kinds_of(filed_as(old)) if old else ()
        kinds = kinds_of(filed_as(record)) if record else ()
        if had is not kinds:
            for kind in had:
                if kind not in kinds:
                    del self._kinds[kind][id]
        if record is None:
            self.records.pop(id, None)
            return
        self.records[id] = record
        for kind in kinds:
            shelf = self._kinds[kind]
            if id in shelf or kind in self._unsorted:
                shelf[id] = record
                continue
            # Only a few records have names for ids, so little has to move to keep the order.
            later = []
            while shelf and next(reversed(shelf)) > id:
                later.append(shelf.popitem())
            if len(later) > _MOST_MOVED:
                # An undo is bringing back old records, perhaps many: sort them once.
                self._unsorted.add(kind)
            shelf[id] = record
            shelf.update(reversed(later))


class Pending:
    """A state with the changes of one action laid over it."""

    def __init__(self, base: State) -> None:
        self.base = base
        self.changes: dict[str, Record | None] = {}
        self._changed: set[type[Record]] = set()
        self._merged: dict[type[Record], Mapping[str, Any]] = {}
        """The records of each changed kind that has been read since the last write."""
        self._put_away: dict[str, list[str]] = {}
        self._indexes: dict[tuple[type[Record], Keys], defaultdict[str, list[str]]] = {}
        self._searches = 0

    def get(self, id: str) -> Record | None:
        return self.changes[id] if id in self.changes else self.base.records.get(id)

    def of(self, kind: type[R]) -> Mapping[str, R]:
        if kind not in self._changed:
            return self.base.of(kind)
        if kind not in self._merged:
            self._merged[kind] = self._merge(kind)
        return self._merged[kind]

    def _merge(self, kind: type[R]) -> Mapping[str, R]:
        shelf: dict[str, Any] = dict(self.base.of(kind))
        grown = False
        for id, record in self.changes.items():
            if record and kind in kinds_of(filed_as(record)):
                grown = grown or id not in shelf
                shelf[id] = record
            else:
                shelf.pop(id, None)
        return dict(sorted(shelf.items())) if grown else shelf

    def held_by(self, holder: str) -> Mapping[str, Record]:
        ids = (*self.base.held_by(holder), *self._put_away.get(holder, ()))
        return {id: one for id in ids if (one := self.get(id)) and one.stored_with == holder}

    def mentioning(self, id: str) -> list[str]:
        """The ids of the records that may mention this one."""
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return self.filed(Record, mentioned_in, id)
        sought = json.encode(id)
        return [one.id for one in self.of(Record).values() if sought in json.encode(one)]

    def filed(self, kind: type[Record], keys: Keys, key: str) -> list[str]:
        """The ids of the records that have had `key` during this action, and maybe still do."""
        index = self._indexes.get((kind, keys))
        if index is None:
            index = self._indexes[kind, keys] = defaultdict(list)
            for record in self.of(kind).values():
                for one in keys(record):
                    index[one].append(record.id)
        return sorted(set(index[key]))

    def write(self, id: str, record: Record | None) -> None:
        self._merged.clear()
        for version in (self.base.records.get(id), record):
            if version:
                self._changed.update(kinds_of(filed_as(version)))
        if record and record.put_away is not UNSET:
            self._put_away.setdefault(record.stored_with, []).append(id)
        if record and self._indexes:
            for (kind, keys), index in self._indexes.items():
                for key in keys(record) if kind in kinds_of(filed_as(record)) else ():
                    index[key].append(id)
        self.changes[id] = record

    def writes(self) -> tuple[Write[Record], ...]:
        base = self.base.records
        changes = self.changes.items()
        return tuple([Write(id, old, new) for id, new in changes if new != (old := base.get(id))])
