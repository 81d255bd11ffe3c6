"""Whole screens to read: the table's panels, the story so far, and help."""

from collections.abc import Callable, Iterable

from rich.text import Text

from tableside.engine.panels import Area, Panel
from tableside.terminal.drawing import dice
from tableside.terminal.drawing.panels import cards
from tableside.terminal.drawing.story import told
from tableside.terminal.drawing.text import Lines, flowed, joined, ruled, styled, wrapped
from tableside.terminal.modes.mode import Keys, Mode
from tableside.terminal.seat_session import SeatSession

AREAS: dict[str, tuple[Area, ...]] = {
    "Table": ("stage", "board", "later"),
    "Cast": ("cast",),
    "Opposition": ("opposition",),
    "Guide": ("guide",),
}
NAMES = (*AREAS, "Story")

SHORT_CUTS = {
    "1-9, Enter": "choose",
    "→": "open a choice without making it",
    "/": "find in a list",
    "Ctrl-S": "send a form as it stands",
    "Esc": "go back",
    "t c o g s": "table, cast, opposition, guide, story",
    "h, F2": "how to play, and the rules",
    "b": "prepare scenes, or go back to one",
    "a": "read the atlas",
    "l": "recap last time",
    "N": "edit your note",
    "*": "star a line",
    "n": "write a note",
    "r": "roll any dice",
    "u": "undo",
    "v": "view or change a whole sheet",
    "e": "edit",
    "m": "everything else",
    "w": "change seats, or play with bots",
    "d": "type in real dice, or stop",
    "x": "erase words for good",
    "Space": "hurry a bot",
    "p": "pause, without a name",
    "q, Ctrl-C": "leave; all is saved",
}


class ScrollingPage(Mode):
    whole = True
    _top = 0
    _height = 1

    def lines(self, width: int) -> Lines:
        raise NotImplementedError

    def keys(self) -> Keys:
        return {"↑↓": "scroll", "Esc": "back"}

    def draw(self, width: int, height: int) -> Lines:
        lines = self.lines(width)
        self._height = height = max(height - (len(lines) > height), 1)
        self._top = max(0, min(self._top, len(lines) - height))
        below = len(lines) - self._top - height
        more = [styled(f"… {below} more lines below", "dim")] if below > 0 else []
        return lines[self._top : self._top + height] + more

    def press(self, key: str) -> bool:
        page = self._height - 1
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
        steps |= {"home": -self._top, "end": 1 << 20}
        self._top += steps.get(key, 0)
        self.closed = key == "enter"
        return key in steps or self.closed


class Help(ScrollingPage):
    def __init__(self, explain: Callable[[int], Lines]) -> None:
        self._explain = explain

    def title(self) -> Text:
        return styled("Help", "heading")

    def lines(self, width: int) -> Lines:
        explained = self._explain(width)
        keys = flowed(hints(SHORT_CUTS.items()), width, " · ")
        legend = wrapped(styled(f"Dice: {dice.LEGEND}", "dim"), width)
        return [*explained, Text(), ruled(Text("Keys"), width), *keys, *legend][not explained :]


class TablePage(ScrollingPage):
    """One of the pages that `NAMES` lists."""

    def __init__(self, session: SeatSession, name: str) -> None:
        self._session = session
        self.name = name
        self._story = session.story
        self._drawn: dict[int, Lines] = {}
        self._top = 0 if name in AREAS else 1 << 20

    def title(self) -> Text:
        tabs = (styled(f"[{n}]", "heading") if n == self.name else styled(n, "dim") for n in NAMES)
        return joined(tabs, "  ")

    def keys(self) -> Keys:
        return {
            "Tab": "next page",
            **super().keys(),
            "v": "sheets",
            "e": "edit",
            "m": "more",
            "?": "help",
        }

    def refresh(self) -> None:
        latest = self._session.story
        # Reading back as far as before, and not keeping those lines, drops any erased words.
        oldest = self._story.lines[0].id if self._story.lines else ""
        self._story, self._drawn = latest, {}
        while self._story.earlier and oldest and self._story.lines[0].id > oldest:
            self._read_earlier()

    def lines(self, width: int) -> Lines:
        if width not in self._drawn:
            self._drawn = {width: self._lay_out(width)}
        if self.name not in AREAS and self._top <= 0 and self._story.earlier:
            self._scroll_into_earlier(width)
        return self._drawn[width]

    def _lay_out(self, width: int) -> Lines:
        if self.name not in AREAS:
            return told(self._story.lines, width)
        panels = panels_in(self._session, AREAS[self.name])
        return cards(panels, width) if panels else [styled("Nothing here yet.", "dim")]

    def _read_earlier(self) -> None:
        earlier = self._session.story_before(self._story.earlier)
        self._story = earlier._replace(lines=earlier.lines + self._story.lines)

    def _scroll_into_earlier(self, width: int) -> None:
        had = len(self._drawn[width])
        self._read_earlier()
        self._drawn = {width: self._lay_out(width)}
        self._top += len(self._drawn[width]) - had


def panels_in(session: SeatSession, areas: Iterable[Area]) -> list[Panel]:
    """Gives the panels of these areas in order, with a player's own sheets first."""
    own = session.viewer.seat.characters
    panels = [panel for area in areas for panel in session.panels if panel.area == area]
    return sorted(panels, key=lambda panel: panel.area == "cast" and panel.about not in own)


def hints(keys: Iterable[tuple[str, str]]) -> list[Text]:
    return [Text.assemble((key, "accent"), (f" {words}", "dim")) for key, words in keys]
