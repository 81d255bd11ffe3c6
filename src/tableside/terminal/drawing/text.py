"""Styled lines of text, and the colours that a game's theme gives them.

All that is shown is a Rich `Text`, which is never read as markup, and leaves through
`Colours.fragments`, which lets no control character by.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.color import Color, blend_rgb
from rich.console import Console
from rich.style import Style
from rich.text import Text
from rich.theme import Theme as Styles

from tableside.engine.plugin.theme import Palette, Theme
from tableside.text.typed import CONTROLS

Lines = list[Text]

_MEASURE = Console()
_MOODS = {
    False: {"good": "#7fd99a", "mixed": "#f2c661", "bad": "#ff8f85"},
    True: {"good": "#17663a", "mixed": "#7d5200", "bad": "#ab2218"},
}

PLAIN = Theme(
    light=Palette(page="#f6f4ef", card="#ffffff", ink="#1f2026", accent="#1f5fa8"),
    dark=Palette(page="#15161a", card="#202229", ink="#ecebe6", accent="#8fc1ff"),
    emblem="",
)


class Colours:
    def __init__(self, theme: Theme, *, light: bool = False) -> None:
        palette = theme.light if light else theme.dark
        styles = {
            **_MOODS[light],
            "accent": palette.accent,
            "heading": f"bold {palette.accent}",
            "banner": f"bold {palette.page} on {palette.accent}",
            "dim": _between(palette.ink, palette.page, 0.35),
            "rule": _between(palette.ink, palette.page, 0.65),
            "die.": f"{palette.page} on {palette.ink}",
            **{f"die.{name}": f"{die.ink} on {die.body}" for name, die in theme.dice.items()},
        }
        self._console = Console(theme=Styles(styles))
        self.page = f"fg:{palette.ink} bg:{palette.page}"

    def fragments(self, lines: Iterable[Text]) -> list[tuple[str, str]]:
        """Converts lines to prompt_toolkit's fragments."""
        fragments = []
        for line in lines:
            for text, style, _ in line.render(self._console):
                # prompt_toolkit would underline a space that does not break.
                fragments.append((_spelled(style), CONTROLS.sub("", text).replace("\xa0", " ")))
            fragments.append(("", "\n"))
        return fragments[:-1]


def _between(one: str, other: str, share: float) -> str:
    first, second = (Color.parse(colour).get_truecolor() for colour in (one, other))
    return blend_rgb(first, second, share).hex


@cache
def _spelled(style: Style | None) -> str:
    if style is None:
        return ""
    colours = {"fg": style.color, "bg": style.bgcolor}
    words = [f"{part}:{colour.get_truecolor().hex}" for part, colour in colours.items() if colour]
    effects = ("bold", "italic", "underline", "strike", "reverse")
    return " ".join([*words, *(effect for effect in effects if getattr(style, effect))])


def styled(words: str, style: str = "") -> Text:
    """Makes text whose style, unlike that of `Text(words, style)`, survives joins and cuts."""
    return Text.assemble((words, style))


def joined(parts: Iterable[Text | str], between: str = " ") -> Text:
    return styled(between, "dim").join(Text.assemble(part) for part in parts if part)


def wrapped(text: Text, width: int, first: Text | str = "") -> Lines:
    """Wraps text to `width` cells. The first line starts with `first`, and others with spaces."""
    lead = Text.assemble(first)
    indent = " " * lead.cell_len
    lines = text.wrap(_MEASURE, max(width - lead.cell_len, 4), overflow="fold")
    return [Text.assemble(indent if n else lead, line) for n, line in enumerate(lines)]


def flowed(parts: Iterable[Text], width: int, between: str = "  ") -> Lines:
    """Puts as many parts on each line as fit, and breaks only a part longer than a line."""
    lines: Lines = []
    for part in filter(None, parts):
        if lines and lines[-1].cell_len + len(between) + part.cell_len <= width:
            lines[-1] = joined((lines[-1], part), between)
        else:
            lines += wrapped(part, width)
    return lines


def fitted(text: Text, width: int) -> Text:
    """Pads or cuts a line to exactly `width` cells."""
    line = Text(" ").join(text.split()) if "\n" in text.plain else text.copy()
    line.expand_tabs()
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """Puts a text at each end of a line. The right gets up to half, or what the left leaves."""
    if not right:
        return fitted(left, width)
    room = min(right.cell_len, max(width // 2, width - left.cell_len - 2))
    return Text.assemble(fitted(left, width - room - 1), " ", fitted(right, room))


def ruled(title: Text, width: int) -> Text:
    line = Text.assemble(("── ", "rule"), title, " ") if title else Text()
    return fitted(line.append("─" * max(width - line.cell_len, 0), "rule"), width)


def side_by_side(columns: Sequence[Lines], widths: Sequence[int]) -> Lines:
    return [
        Text("  ").join(
            fitted(column[row] if row < len(column) else Text(), width)
            for column, width in zip(columns, widths, strict=True)
        )
        for row in range(max(map(len, columns)))
    ]


def window(lines: Lines, around: int, height: int) -> Lines:
    """Picks at most `height` lines, including the line at `around`."""
    start = max(0, min(around - height // 2, len(lines) - height))
    return lines[start : start + height]
