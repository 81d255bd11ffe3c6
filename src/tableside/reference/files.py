"""The Markdown files that hold a game's rules reference."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tableside.reference.parsing import WrittenEntry


class Reference:
    """A game's rules in one Markdown file, or in a folder of them, taken in order of name.

    Nothing is read, and no parser is imported, until an entry is wanted.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._plain_help: dict[str, str] = {}

    @cached_property
    def written(self) -> dict[str, "WrittenEntry"]:
        """Every entry by its term, before house rules are applied."""
        from tableside.reference.parsing import read_entries

        return read_entries(sorted(self.path.glob("*.md")) if self.path.is_dir() else [self.path])

    def help(self, term: str, rules: object = None) -> str:
        """Returns an entry's first paragraph as plain text, for the help of an offer or a question.

        Pass the table's house rules if that paragraph depends on them.
        """
        if term in self._plain_help:
            return self._plain_help[term]
        if term not in self.written:
            raise LookupError(f"{self.path.name} has no entry called {term!r}.")
        lead = self.written[term].lead(rules)
        if rules is None:
            # Only a paragraph that depends on no rule can be asked for without them.
            self._plain_help[term] = lead
        return lead
