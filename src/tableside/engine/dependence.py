"""Which later actions would have come out otherwise, had an action never been done.

What an action read rules most of them out. Each of the rest is decided again, with the same
answers and dice, on a copy of the table as it would have stood. That is only a check: undo still
writes nothing but values from the log.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product, starmap
from typing import NamedTuple, Protocol

from msgspec import json

from tableside.engine.differences import Path, differences, overlap, patched
from tableside.engine.ids import MADE_ID
from tableside.engine.keys import ANYTHING, touched_by
from tableside.engine.record import Record, mentioned_in
from tableside.engine.state import State
from tableside.log.entry import Entry, Write


class Copy(Protocol):
    """A table on which nothing is stored or shown."""

    state: State

    def write(self, writes: Sequence[Write[Record]]) -> object: ...

    def decide_again(self, entry: Entry[Record]) -> Entry[Record] | None: ...


def reversible(write: Write[Record]) -> bool:
    record = write.after or write.before
    return record is not None and not record.lasting


def _paths(write: Write[Record]) -> list[Path]:
    return [one.path for one in differences(write.before, write.after)]


class UndoableAction:
    """An entry that can still be undone."""

    def __init__(self, entry: Entry[Record]) -> None:
        self.entry = entry

    @cached_property
    def writes(self) -> list[Write[Record]]:
        return [write for write in self.entry.writes if reversible(write)]

    def may_bear_on(self, later: "UndoableAction") -> bool:
        """Whether a later action read or wrote anything that this one changed."""
        if not self._touched.isdisjoint(later.entry.reads):
            return True
        return any(write.id in self._touched or self._takes_away(write) for write in later.writes)

    def is_overwritten_by(self, later: "UndoableAction") -> bool:
        """Whether a later action changed a value that this one had set, and so must rely on it."""
        theirs = {write.id: write for write in later.entry.writes}
        for write in self.entry.writes:
            if write.id in theirs and reversible(write):
                paths = product(_paths(write), _paths(theirs[write.id]))
                if any(starmap(overlap, paths)):
                    return True
        return False

    @cached_property
    def _touched(self) -> set[str]:
        return touched_by(self.writes) | {ANYTHING}

    @cached_property
    def _mentioned(self) -> set[str]:
        return mentioned_in([write.before for write in self.writes])

    def _takes_away(self, write: Write[Record]) -> bool:
        """Whether a write deletes, hides or shows something that the earlier values mention."""
        before, after = write.before, write.after
        if before is None or (after and before.audience == after.audience):
            return False
        return write.id in self._mentioned


class Undoing(NamedTuple):
    chain: list[UndoableAction]
    """An action and the later ones that must be undone with it, oldest first."""
    records: dict[str, Record | None]
    """Each record that they changed, as it would be had they never been done."""


def undoing(
    done: Sequence[UndoableAction],
    lasting: Iterable[Entry[Record]],
    state: State,
    copy: Callable[[], Copy],
) -> Undoing:
    """What it takes to undo the first of `done`, which are all the actions that stand since.

    `lasting` are the entries that changed seats or settings, which undo leaves alone but an action
    may have used. `copy` gives a copy of the table as it is now.
    """
    first = done[0]
    if not any(first.may_bear_on(later) for later in done[1:]):
        records = {w.id: patched(state.get(w.id), w.after, w.before) for w in first.writes}
        return Undoing([first], records)
    changes: list[tuple[int, UndoableAction | None, list[Write[Record]]]] = [
        *((one.entry.number, one, one.writes) for one in done),
        *(
            (entry.number, None, [write for write in entry.writes if not reversible(write)])
            for entry in lasting
            if entry.number >= first.entry.number
        ),
    ]
    changes.sort(key=lambda change: change[0])
    table, chain = copy(), [first]
    for _, _, writes in reversed(changes):
        _patch(table, [Write(write.id, write.after, write.before) for write in writes])
    for _, later, writes in changes[1:]:
        if later and any(one.may_bear_on(later) for one in chain) and _differs(later, table):
            chain.append(later)
        else:
            _patch(table, writes)
    return Undoing(chain, {w.id: table.state.get(w.id) for one in chain for w in one.writes})


def _patch(table: Copy, writes: Iterable[Write[Record]]) -> None:
    pairs = ((write, table.state.get(write.id)) for write in writes)
    table.write([Write(w.id, now, patched(now, w.before, w.after)) for w, now in pairs])


def _differs(done: UndoableAction, table: Copy) -> bool:
    again = table.decide_again(done.entry)
    if again is None:
        return True
    result, stored = _result(again), _result(done.entry)
    # The ids that an action makes, for a record or for a part of one, are new each time.
    ids = set(MADE_ID.findall(result))
    made = sorted(id for id in ids if done.entry.id < id < again.id)
    for new, old in zip(made, sorted(set(MADE_ID.findall(stored)) - ids), strict=False):
        result = result.replace(new, old)
    return bool(json.decode(result) != json.decode(stored))


def _result(entry: Entry[Record]) -> str:
    """What an action changed, in whatever order, and what it told."""
    changed = {
        write.id: {repr(path): values for path, *values in differences(write.before, write.after)}
        for write in entry.writes
    }
    told = [(line.audience, line.text, line.dice, line.mood) for line in entry.lines]
    return json.encode((changed, told)).decode()
