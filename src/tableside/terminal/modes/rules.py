"""Searching and reading the game's rules reference."""

import re
from collections.abc import Callable
from functools import partial

from rich.text import Text

from tableside.reference.rulebook import Explanation
from tableside.reference.search import LONGEST_QUERY
from tableside.refusal import Refusal
from tableside.table.rulebooks import rulebook_at
from tableside.terminal.drawing.text import Lines, joined, styled, wrapped
from tableside.terminal.modes.index import Index, Search
from tableside.terminal.modes.menu import Action
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.pages import ScrollingPage
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.seat_session import SeatSession


def rules_index(session: SeatSession, open: Callable[[Mode], None]) -> Index:
    if not session.game.has_reference:
        raise Refusal(f"{session.game.title} has no rules reference.")

    def row(entry: Explanation) -> PickerRow[Action]:
        read = partial(open, _EntryPage(entry))
        return PickerRow(entry.term, read, entry.term, entry.text.partition("\n")[0])

    def new_search() -> Search:
        rulebook = rulebook_at(session.game, session.referee.sight(session.viewer))
        return lambda sought: [row(entry) for entry in rulebook.look_up(sought[:LONGEST_QUERY])]

    return Index("Rules", new_search)


class _EntryPage(ScrollingPage):
    def __init__(self, entry: Explanation) -> None:
        self._entry = entry

    def title(self) -> Text:
        basis = "" if self._entry.basis == "source" else f"‹{self._entry.basis}›"
        return joined((styled(self._entry.term, "heading"), styled(basis, "accent")))

    def lines(self, width: int) -> Lines:
        lines = []
        for line in self._entry.text.split("\n"):
            bullet = found[0] if (found := re.match(r" *(•|\d+\.) ", line)) else ""
            lines += wrapped(Text(line.removeprefix(bullet)), width, f" {bullet}")
        return lines
