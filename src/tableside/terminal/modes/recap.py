"""Reading the recap of last time."""

from rich.text import Text

from tableside.table.journal.recap import last_time, owed_in
from tableside.terminal.drawing.story import told
from tableside.terminal.drawing.text import Lines, ruled, styled, wrapped
from tableside.terminal.modes.pages import ScrollingPage
from tableside.terminal.seat_session import SeatSession


class RecapPage(ScrollingPage):
    def __init__(self, session: SeatSession) -> None:
        self._session = session
        self.refresh()

    def title(self) -> Text:
        return styled(f"Last time · {self._recap.title}", "heading")

    def refresh(self) -> None:
        campaign, viewer = self._session.campaign, self._session.viewer
        owed = owed_in(campaign.referee.game, campaign.referee.sight(viewer))
        self._recap = last_time(campaign.journal(viewer.marks), owed)

    def lines(self, width: int) -> Lines:
        lines = told(self._recap.lines, width)
        if self._recap.written:
            lines += wrapped(Text(self._recap.written), width, " ")
        if self._recap.owed:
            lines.append(ruled(styled("Still open", "heading"), width))
        for sentence in self._recap.owed:
            lines += wrapped(Text(sentence), width, " • ")
        return lines or [styled("Nothing has come of the play yet.", "dim")]
