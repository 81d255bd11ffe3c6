"""The screen's layout: a banner, the story, the table beside or below it, and what is in hand."""

from rich.text import Text

from tableside.engine.panels import Panel
from tableside.terminal.drawing.panels import card, glance
from tableside.terminal.drawing.story import NEW, told
from tableside.terminal.drawing.text import (
    Lines,
    fitted,
    flowed,
    joined,
    ruled,
    side_by_side,
    spread,
    styled,
    wrapped,
)
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.pages import hints, panels_in
from tableside.terminal.seat_session import SeatSession

_WIDE = 120
"""From this many columns up, the panels stand beside the story."""
_LEAST_STORY = 5


def framed(banner: Text, body: Lines, mode: Mode, notice: str, width: int, height: int) -> Lines:
    """Lays out exactly `height` lines. A notice covers the keys, and more if it needs to."""
    banner.stylize("banner")
    keys = hints(mode.keys().items())
    while len(keys) > 2 and joined(keys, "  ").cell_len > width:
        del keys[-3 if len(keys) > 3 else -1]
    foot = wrapped(styled(notice, "mixed"), width, "! ") if notice else [joined(keys, "  ")]
    lines = [banner, *body, *[Text()] * height][: max(height - len(foot), 0)] + foot
    return [fitted(line, width) for line in lines]


def banner_of(left: str, right: str, width: int) -> Text:
    return spread(Text(f" {left}"), Text(f"{right} "), width)


def alone(mode: Mode, width: int, height: int) -> Lines:
    return [ruled(mode.title(), width), *mode.draw(width, height - 1)]


def at_table(session: SeatSession, mode: Mode, width: int, height: int) -> Lines:
    if mode.whole:
        return alone(mode, width, height)
    if session.scene:
        return _prepared(session, mode, width, height)
    panels = _in_view(session, mode.character())
    if width < _WIDE:
        return _column(session, mode, panels, width, height)
    side = min(width * 2 // 5, 70)
    cards = [line for one in panels for line in (*card(one, side, unfolded=False), Text())]
    main = _column(session, mode, [], width - side - 2, height)
    return side_by_side((main, cards[:height]), (width - side - 2, side))


def _prepared(session: SeatSession, mode: Mode, width: int, height: int) -> Lines:
    """Draws a scene that is being prepared.

    A scene that is being prepared has no story, so its cards take that place.
    """
    below = alone(mode, width, height * 3 // 5)
    room = height - len(below)
    panels = panels_in(session, ("board", "opposition"))
    lines = [line for one in panels for line in card(one, width, unfolded=False)]
    if len(lines) > room:
        lines[room - 1 :] = [styled("… Tab shows the rest", "dim")]
    return [*lines, *[Text()] * (room - len(lines)), *below]


def _in_view(session: SeatSession, character: str) -> list[Panel]:
    """Picks the panels to show: the open step, the actor's sheet, the board and the scene."""
    own = (character,) if character else session.viewer.seat.characters
    sheets = [p for p in panels_in(session, ("cast", "opposition")) if p.about in own]
    board = sorted(panels_in(session, ("board",)), key=lambda panel: not glance(panel))
    return [*panels_in(session, ("stage",)), *sheets, *board]


def _column(
    session: SeatSession, mode: Mode, panels: list[Panel], width: int, height: int
) -> Lines:
    heading = wrapped(mode.title(), width - 4)[:2]
    head = [ruled(heading[0], width), *(Text("   ") + line for line in heading[1:])]
    below = head + mode.draw(width, max(height * 3 // 5 - len(head), 4))
    strip = _strip(panels, width - 1, min(height - len(below) - _LEAST_STORY - 1, height // 6))
    if strip:
        below = [ruled(Text(), width), *(Text(" ") + line for line in strip), *below]
    room = max(height - len(below), 0)
    story = told(session.story.lines, width, room + 1, session.read, fold=True)
    if len(story) > room > 1 and story[-room - 1].plain.startswith(NEW):
        story[-room] = styled(f"{NEW}… more just happened: s shows the story", "dim")
    game = session.game
    about = wrapped(styled(f"{game.blurb} {game.credit}", "dim"), width, " ")
    spare = room - len(story)
    above = about if spare > len(about) else []
    return [*above, *[Text()] * (spare - len(above)), *story[max(-spare, 0) :], *below]


def _strip(panels: list[Panel], width: int, height: int) -> Lines:
    """Draws only the panels' numbers, which share the lines that there are."""
    glances = [flowed(parts, width, " · ") for panel in panels if (parts := glance(panel))]
    each = max(height // max(len(glances), 1), 1)
    lines = [
        line for rows in glances for line in (*rows[: each - 1], joined(rows[each - 1 :], " · "))
    ]
    return [line for line in lines if line][: max(height, 0)]
