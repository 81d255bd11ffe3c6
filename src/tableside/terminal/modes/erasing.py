"""Erasing words that were posted by mistake."""

from collections.abc import Callable
from functools import partial

from tableside.log.line import Line
from tableside.refusal import Refusal
from tableside.terminal.modes.menu import Action, Menu
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.picker import Row
from tableside.terminal.sitting import Sitting
from tableside.text.phrases import shorten


def erase_menu(sitting: Sitting, open: Callable[[Mode], None]) -> Menu:
    viewer = sitting.viewer

    def confirm(line: Line) -> None:
        erase = partial(sitting.campaign.erase, viewer.seat.id, line.id)
        rows: list[Row[Action]] = [Row("no", lambda: None, "Keep them"), Row("yes", erase, "Erase")]
        open(Menu(f"Erase “{shorten(line.quote, 40)}” for good?", rows))

    rows: list[Row[Action]] = [
        Row(line.id, partial(confirm, line), shorten(line.quote, 60), line.lead)
        for line in reversed(sitting.story.lines)
        if line.quote and (viewer.is_gm or line.seat == viewer.seat.id)
    ]
    if not rows:
        raise Refusal("You have written nothing lately that could be erased.")
    return Menu("Which words should be erased?", rows)
