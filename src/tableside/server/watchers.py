"""The screens that watch one open table, and keeping each of them up to date."""

import asyncio
import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Protocol

from tableside.engine.referee import Changes
from tableside.engine.roll_in_hand import OpenForm
from tableside.engine.screen import Screen
from tableside.log.credentials import Credential
from tableside.log.store import NoSuchTable
from tableside.log.story import StoryPage
from tableside.refusal import Refusal
from tableside.server.errors import TooOften, UnknownToken, log_bug
from tableside.server.messages import Bye, Compressed, Greeting, Hello, NextRoll, Present, describe
from tableside.server.preparing_screen import PreparingScreen
from tableside.server.table_context import TableContext
from tableside.server.wire import Wire, encode
from tableside.table.scenes.preparation import NoSuchScene
from tableside.table.seat_api import Refereed, SeatApi

PREPARING_LAG_SECONDS = 0.3
"""How long a screen that is preparing waits for others' changes, so that no action waits for it."""
OPEN_FORM_SECONDS = 30
"""How long a TV follows a form after its last change. Nobody says when a form is closed."""


@dataclass(slots=True, eq=False)
class Watcher:
    """One connection."""

    wire: Wire
    key: Credential
    """The credential that the connection showed."""
    screen: Screen | PreparingScreen
    """The screen of the connection's seat, or of the player whom the GM views as."""
    open_form: OpenForm | None = None
    """What a player last previewed, until they act."""
    previewed_at: float = 0
    next_roll: NextRoll | None = None
    """What a TV was last told of the roll in hand."""

    @property
    def scene(self) -> str:
        """The scene that it is preparing; blank if it watches the live table."""
        return self.screen.scene if isinstance(self.screen, PreparingScreen) else ""

    def send_preparing_news(self) -> None:
        if isinstance(self.screen, PreparingScreen):
            for message in self.screen.news():
                self.wire.send(message)


class WatchedTable(Refereed, Protocol):
    id: str
    used: float

    async def story(self, seat: str, before: str | None = None) -> StoryPage: ...

    def earlier(self, page: StoryPage) -> str | None: ...


class Watchers:
    def __init__(self, table: WatchedTable, context: TableContext) -> None:
        self._table, self._context = table, context
        self._all: list[Watcher] = []
        self.tvs: list[Watcher] = []
        self._present: list[str] = []
        self._lagging: asyncio.TimerHandle | None = None

    def __bool__(self) -> bool:
        return bool(self._all)

    def open_forms(self) -> list[OpenForm]:
        """The forms that players are filling in, the latest first."""
        return [one.open_form for one in self._choosing() if one.open_form]

    def seconds_until_a_form_lapses(self) -> float | None:
        choosing = self._choosing()
        return choosing[-1].previewed_at + OPEN_FORM_SECONDS - monotonic() if choosing else None

    def _choosing(self) -> list[Watcher]:
        since = monotonic() - OPEN_FORM_SECONDS
        choosing = (one for one in self._all if one.open_form and one.previewed_at > since)
        return sorted(choosing, key=lambda one: -one.previewed_at)

    async def add(self, wire: Wire, key: Credential, seat: str, greeting: Greeting) -> Watcher:
        most = self._context.settings.limits.seat_connections
        if sum(watcher.key.seat == key.seat for watcher in self._all) >= most:
            raise TooOften(f"A seat can be open on up to {most} screens. Close one.")
        watcher = Watcher(wire, key, self._screen(seat, greeting.scene, greeting.sheet))
        page = await self._story_for(watcher)
        if not greeting.scene:
            self._context.presence.arrive(self._table.id, key.seat)
            self.show_presence()
        self._all.append(watcher)
        try:
            self._greet(watcher, page, compressed=greeting.gzip)
        except Exception:
            self.remove(watcher)
            raise
        if self._table.referee.viewer(seat).seat.role == "screen":
            self.tvs.append(watcher)
        return watcher

    def remove(self, watcher: Watcher) -> None:
        if watcher in self._all:
            self._table.used = monotonic()
            self._all.remove(watcher)
            self.tvs = [tv for tv in self.tvs if tv is not watcher]
            if not watcher.scene:
                self._context.presence.leave(self._table.id, watcher.key.seat)
                self.show_presence()

    def refresh_preparing(self, acting: Watcher | None = None) -> None:
        """Updates the screens that are preparing.

        If the scene of the one that is `acting` has gone, it is told so only after its reply.
        """
        if acting is None:
            self._lagging = None
        for watcher in tuple(self._all):
            try:
                watcher.send_preparing_news()
            except Exception as error:
                if watcher is not acting:
                    self._lose(watcher, error)

    def show_presence(self) -> None:
        present = self._context.presence.at(self._table.id)
        if present != self._present:
            self._present = present
            message = encode(Present(present))
            for watcher in self._all:
                watcher.wire.send(message)

    def break_silence(self) -> None:
        """Repeats who is present to each screen that has been sent nothing since the last call."""
        for watcher in self._all:
            if watcher.wire.was_silent:
                watcher.wire.send(encode(Present(self._present)))
            else:
                watcher.wire.was_silent = True

    async def check_credentials(self) -> None:
        """Sends away the screens whose tokens have been withdrawn."""
        if watchers := list(self._all):
            good = await self._context.look_up(
                self._context.store.credentials.digests, self._table.id
            )
            for watcher in watchers:
                if watcher.key.digest not in good:
                    self._dismiss(watcher, UnknownToken())

    def tell(self, news: Sequence[Changes]) -> None:
        for watcher in tuple(self._all):
            try:
                if isinstance(watcher.screen, PreparingScreen):
                    self._lagging = self._lagging or asyncio.get_running_loop().call_later(
                        PREPARING_LAG_SECONDS, self.refresh_preparing
                    )
                elif message := watcher.screen.news(*news):
                    watcher.wire.send(message)
            except Exception as error:  # The entry stands, and the other screens must hear of it.
                self._lose(watcher, error)

    async def restart(self) -> None:
        """Sends every screen everything again, after the table has been opened afresh."""
        for watcher in list(self._all):
            watcher.screen = self._screen(watcher.screen.seat, watcher.scene, watcher.screen.sheet)
            try:
                self._greet(watcher, await self._story_for(watcher))
            except Exception as error:
                self._lose(watcher, error)

    def _screen(self, seat: str, scene: str, sheet: str) -> Screen | PreparingScreen:
        api = SeatApi(self._table, seat, scene)
        screen = PreparingScreen(api) if scene else api.screen()
        screen.sheet = sheet
        return screen

    async def _story_for(self, watcher: Watcher) -> StoryPage:
        return (
            StoryPage([], None) if watcher.scene else await self._table.story(watcher.screen.seat)
        )

    def _greet(self, watcher: Watcher, page: StoryPage, *, compressed: bool = False) -> None:
        seat, whole = watcher.screen.seat, watcher.screen.whole()
        hello = Hello(
            seat,
            self._table.referee.viewer(seat).seat.role,
            describe(self._table.referee.game),
            whole.sections,
            whole.table,
            self._present,
            page.lines,
            self._table.earlier(page),
        )
        message = encode(hello)
        watcher.wire.send(encode(Compressed(gzip.compress(message, 3))) if compressed else message)
        watcher.next_roll = NextRoll()
        watcher.send_preparing_news()

    def _lose(self, watcher: Watcher, error: Exception) -> None:
        """Closes a screen that cannot be updated. It will reconnect, unless its seat has gone."""
        if isinstance(error, NoSuchTable) or watcher.screen.seat not in self._table.referee.viewers:
            self._dismiss(watcher, UnknownToken())
            return
        if isinstance(error, NoSuchScene):
            self._dismiss(watcher, error)
            return
        if not isinstance(error, Refusal):
            log_bug(error)
        watcher.wire.close()
        self.remove(watcher)

    def _dismiss(self, watcher: Watcher, reason: Refusal) -> None:
        watcher.wire.send(encode(Bye(str(reason))))
        watcher.wire.close()
        self.remove(watcher)
