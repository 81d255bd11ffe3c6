"""Finds what a name in a file means: the nearest thing so called, on its map or in its scene."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from tableside.engine.plugin.shorthand import Kinds
from tableside.engine.record import Record
from tableside.table.adventures.values import BadValue, suggestion
from tableside.table.zones.records import Map, Zone
from tableside.text.names import name_key
from tableside.text.phrases import quoted

Scopes = tuple[str, ...]
"""The ids of the scene and of the map within which something is written, if it is within any."""

NAMING = ("id", "name", "title", "text")
"""The first of these keys that an entry has is what the rest of the file calls it."""


class _Named(Struct, frozen=True):
    id: str
    name: str
    kind: type[Record]
    depth: int


class Names:
    def __init__(self) -> None:
        self._scopes: defaultdict[str, dict[str, list[_Named]]] = defaultdict(dict)

    def add(self, id: str, name: str, kind: type[Record], scopes: Scopes) -> None:
        named, key = _Named(id, name, kind, len(scopes)), name_key(name)
        for scope in ("", *scopes):
            self._scopes[scope].setdefault(key, []).append(named)

    def has(self, name: str) -> bool:
        return name_key(name) in self._scopes[""]

    def matches(self, name: str, kinds: Kinds, scopes: Scopes) -> list[str]:
        """The ids of the nearest things with this name. More than one makes it ambiguous."""
        key = name_key(name)
        for scope in _outwards(kinds, scopes):
            named = self._scopes[scope].get(key, ())
            if found := [one for one in named if issubclass(one.kind, kinds or Record)]:
                best = min(map(_remoteness, found))
                return [one.id for one in found if _remoteness(one) == best]
        return []

    def find(self, name: str, kinds: Kinds, scopes: Scopes, noun: str = "") -> str:
        found = self.matches(name, kinds, scopes)
        if len(found) == 1:
            return found[0]
        noun = noun or (kinds[0].__name__.lower() if len(kinds) == 1 else "thing")
        if found:
            problem = f"more than one {noun} is called {quoted(name)}."
            raise BadValue(f"{problem} Give one of them an id of its own, and use that.")
        *_, widest = _outwards(kinds, scopes)
        known = (one for named in self._scopes[widest].values() for one in named)
        near = (one.name for one in known if issubclass(one.kind, kinds or Record))
        guess = suggestion(name, near, or_all=False)
        raise BadValue(f"there is no {noun} called {quoted(name)}.{guess}")


def _outwards(kinds: Kinds, scopes: Scopes) -> Iterator[str]:
    if kinds == (Zone,) and len(scopes) > 1:
        # What is on a map can only name that map's zones.
        return iter(scopes[-1:])
    return reversed(("", *scopes))


def _remoteness(named: _Named) -> tuple[bool, int]:
    """Ranks the things that a name could mean.

    A person is meant before the page about them, and a conflict before its map.
    """
    return named.kind.shelved or named.kind is Map, named.depth
