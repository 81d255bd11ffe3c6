"""The keys by which reads of a table are tracked: a record's id, or one for a whole kind.

Entries store them for undo, so a kind's key comes from its tag, and survives a change of name.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from functools import cache

from tableside.engine.record import Record, filed_as, kinds_of
from tableside.engine.tags import RecordKinds, tag_of
from tableside.log.entry import Write

ANYTHING = "*"
"""Stands for a kind that no longer exists. Any change may have touched it."""

_CONTENT, _PRESENCE = "*", "#"

Match = tuple[type[Record], str, Hashable]
"""Stands for which records of a kind have a value in a field. No entry stores it."""

ANY_VALUE = object()
"""In a match, it stands for every value of the field."""


@cache
def content_key(kind: type[Record]) -> str:
    """Stands for all that the records of a kind hold."""
    return _CONTENT + _name_of(kind)


@cache
def presence_key(kind: type[Record]) -> str:
    """Stands for which records of a kind there are, and who sees them."""
    return _PRESENCE + _name_of(kind)


def current_keys(stored: Iterable[str], kinds: RecordKinds) -> set[str]:
    """The keys of a stored entry, as they are written today. Format 1 used the names of classes."""
    keys: set[str] = set()
    for key in stored:
        keys.update(_kind_keys(key, kinds) if key.startswith((_CONTENT, _PRESENCE)) else [key])
    return keys


def _name_of(kind: type[Record]) -> str:
    """Its tag without the version. A base class has no version, and is tagged with its name."""
    return tag_of(kind).partition("/")[0]


@cache
def _kind_keys(key: str, kinds: RecordKinds) -> frozenset[str]:
    sign, name = key[0], key[1:]
    named = (kind for kind in kinds.by_tag().values() if name in (_name_of(kind), kind.__name__))
    return frozenset(sign + _name_of(kind) for kind in named) or frozenset([ANYTHING])


@cache
def _keys_of_a_change(
    before: type[Record] | None, after: type[Record] | None, same_audience: bool
) -> frozenset[str]:
    old, new = ({*kinds_of(kind)} if kind else set() for kind in (before, after))
    came_or_went = old ^ new if same_audience else old | new
    return frozenset((*map(content_key, old | new), *map(presence_key, came_or_went)))


def touched_by(writes: Iterable[Write[Record]]) -> set[str]:
    """Every key that would now read differently."""
    keys: set[str] = set()
    for write in writes:
        before, after = write.before, write.after
        same_audience = before is None or after is None or before.audience == after.audience
        keys.add(write.id)
        old, new = filed_as(before) if before else None, filed_as(after) if after else None
        keys |= _keys_of_a_change(old, new, same_audience)
    return keys


def matches_changed(
    write: Write[Record], matched: Mapping[type[Record], Set[str]]
) -> Iterator[Match]:
    """The matches that a write makes a record enter or leave, among some fields of each kind.

    A deletion also gives the matches of its own id, which nothing else would drop from an index.
    """
    filed = [(one, kinds_of(filed_as(one))) for one in (write.before, write.after) if one]
    for kind, fields in matched.items():
        records = [record for record, kinds in filed if kind in kinds]
        for field in fields if records else ():
            versions = [(getattr(record, field), record.audience) for record in records]
            if len(versions) == 1 or versions[0] != versions[1]:
                yield kind, field, ANY_VALUE
                yield from ((kind, field, value) for value, _ in versions)
        if write.after is None:
            yield from ((kind, field, write.id) for field in fields)
