"""A game's whole reference under one table's house rules."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tableside.reference.entry import RuleEntry
from tableside.reference.files import Reference
from tableside.reference.passages import LINK

_TABLE = Reference(Path(__file__).with_name("table.md"))


class Explanation(Struct, frozen=True):
    """An entry in plain text, for a program or a terminal."""

    term: str
    text: str
    basis: str
    chapter: str


class Rulebook:
    """The entries that one reader has. It reads no table, so any thread may use it."""

    def __init__(
        self, reference: Reference | None, rules: object, made: Iterable[RuleEntry] = ()
    ) -> None:
        self._reference, self._rules, self._made = reference, rules, tuple(made)

    def entries(self) -> list[RuleEntry]:
        """Lists every entry in order. A link to one that is left out becomes plain text."""
        written = self._reference.written.values() if self._reference else ()
        kept = [one.under(self._rules) for one in written if one.applies(self._rules)]
        by_anchor = {entry.anchor: entry for entry in (*kept, *self._made)}
        anchors = frozenset(by_anchor)
        return [_linked(entry, anchors) for entry in by_anchor.values()]

    def with_table_entries(self) -> list[RuleEntry]:
        """Lists the game's entries, and then those about the table's own controls.

        People look for both in one place. Where both have a term, the game's entry stands. A
        game with no reference has none of either.
        """
        entries = self.entries()
        if not entries:
            return []
        taken = {entry.anchor for entry in entries}
        shared = (one.under(None) for one in _TABLE.written.values())
        return [*entries, *(entry for entry in shared if entry.anchor not in taken)]

    def look_up(self, query: str = "") -> list[Explanation]:
        """Returns the entries that fit a query, best first, or the game's if it is blank."""
        # Imported here, since a table that only marks terms needs neither library.
        from tableside.reference.rendering import plain_text
        from tableside.reference.search import search

        entries = self.with_table_entries() if query.strip() else self.entries()
        return [
            Explanation(entry.term, plain_text(entry.text), entry.basis, entry.chapter)
            for entry in search(entries, query)
        ]


@lru_cache(maxsize=2048)
def _linked(entry: RuleEntry, anchors: frozenset[str]) -> RuleEntry:
    def within(link: re.Match[str]) -> str:
        if link["target"].startswith("https://"):
            return link[0]
        anchor = link["target"].partition("#")[2]
        return f"[{link['label']}](#{anchor})" if anchor in anchors else link["label"]

    return replace(entry, text=LINK.sub(within, entry.text))
