"""A table in memory: its one queue of changes."""

import asyncio
import weakref
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import TypeVar
from urllib.parse import quote

from tableside.engine.record import Record
from tableside.engine.referee import Changes, Referee
from tableside.log.appends import Append
from tableside.log.credentials import Credential
from tableside.log.entry import Entry
from tableside.log.pictures import StoredPictures
from tableside.log.story import StoryPage
from tableside.server.errors import log_bug
from tableside.server.messages import Greeting
from tableside.server.table_context import TableContext
from tableside.server.watchers import Watcher, Watchers
from tableside.server.wire import Wire
from tableside.table.campaign import Campaign
from tableside.table.commit_loop import Decide, Prepared, decide_and_store
from tableside.table.erasing.choices import ErasurePreview
from tableside.table.erasing.erasure import attempts
from tableside.table.seat_api import SeatApi

T = TypeVar("T")

_SLICE_SECONDS = 0.002


async def _run_to_end(work: Callable[[], T]) -> T:
    """Runs work in a thread. A cancelled caller still waits, since a thread cannot be stopped."""
    running = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.wait([running])
        raise


class LiveTable:
    """An open table. The event loop may read its referee at any time, but only `commit` writes."""

    def __init__(
        self, context: TableContext, campaign: Campaign, listeners: Sequence["Listener"] = ()
    ) -> None:
        self.id = campaign.table
        self.campaign = campaign
        # With no cycle, a table is freed as soon as it is closed.
        self.watchers = Watchers(weakref.proxy(self), context)
        self.used = monotonic()
        self._context = context
        self._listeners = listeners
        self._queue = asyncio.Lock()
        self._erasing = asyncio.Lock()

    @property
    def referee(self) -> Referee:
        return self.campaign.referee

    @property
    def pictures(self) -> StoredPictures:
        return self.campaign.pictures

    @property
    def idle(self) -> bool:
        rested = monotonic() - self.used > self._context.settings.limits.idle_seconds
        return rested and not self.watchers and not self._queue.locked()

    async def commit(
        self,
        decide: Decide,
        *,
        request: str = "",
        credentials: Callable[[Entry[Record]], Sequence[Credential]] | None = None,
        large: bool = False,
    ) -> Entry[Record] | None:
        """Waits its turn, decides, writes durably, and only then tells the screens.

        None if an entry for `request` was written before. A `large` entry is made in a thread, so
        that only this table waits for it.
        """

        def make() -> Prepared:
            entry = decide(self.referee)
            return entry, self.campaign.prepare(entry, credentials(entry) if credentials else ())

        async def prepare() -> Prepared:
            return await _run_to_end(make) if large else make()

        async def write(append: Append) -> bool:
            written = await self._context.writer.write(append)
            if not written and not await was_done():
                self._context.metrics.races.inc()
            return written

        was_done = partial(self._was_done, request)
        self.used = arrived = monotonic()
        async with self._queue:
            stored = await decide_and_store(prepare, write, was_done, self._catch_up)
            if stored is None:
                return None
            entry, append = stored
            await self._take_in(lambda: [self.campaign.apply(entry, append.rows.size)])
        self._context.metrics.actions.observe(monotonic() - arrived)
        return entry

    async def consider(self, decide: Callable[[Referee], T]) -> T:
        """Reads the table at length, as `commit` does for a large entry, and changes nothing."""
        async with self._queue:
            return await _run_to_end(lambda: decide(self.referee))

    async def collect(self, parts: Iterator[T]) -> list[T]:
        """Makes many parts on the event loop while the table stays still, and lets others run."""
        made = []
        async with self._queue:
            began = monotonic()
            for part in parts:
                made.append(part)
                if monotonic() - began > _SLICE_SECONDS:
                    await asyncio.sleep(0)
                    began = monotonic()
        return made

    async def catch_up(self, number: int | None = None) -> None:
        """Takes in what other processes have written, unless the entry `number` is in already."""
        context = self._context
        if (
            number is None
            and await context.look_up(context.store.head, self.id) == self.referee.number
        ):
            return
        async with self._queue:
            if number is None or number > self.referee.number:
                await self._catch_up()

    async def preview_erasure(
        self, seat: str, line: str, texts: Sequence[str] | None
    ) -> ErasurePreview:
        async with self._erasing:
            return await asyncio.to_thread(self.campaign.preview_erasure, seat, line, texts)

    async def erase(self, seat: str, line: str, texts: Sequence[str] | None = None) -> None:
        traced = attempts(lambda: self.campaign.begin_erasing(seat, line, texts))
        # One at a time, since each keeps a thread that every table may need.
        async with self._erasing:
            while erasure := await asyncio.to_thread(next, traced, None):
                async with self._queue:
                    await _run_to_end(erasure.commit)
                    await self._catch_up()
            await asyncio.to_thread(self.campaign.erase_picture_of_note, seat, line)
            await self.catch_up()

    async def erase_picture(self, seat: str, id: str) -> None:
        async with self._erasing, self._queue:
            await _run_to_end(lambda: self.campaign.erase_picture(seat, id))
            await self._catch_up()

    async def story(self, seat: str, before: str | None = None) -> StoryPage:
        return await self._context.look_up(SeatApi(self, seat).story_page, before)

    def heard_by(self, marks: Collection[str], before: str | None) -> StoryPage:
        """Blocks while it reads the store, so the event loop asks through `story`."""
        return self.campaign.heard_by(marks, before)

    def earlier(self, page: StoryPage) -> str | None:
        """The address of the page before, relative to the server's own."""
        return page.earlier and f"api/tables/{self.id}/story?before={quote(page.earlier)}"

    async def watch(self, wire: Wire, key: Credential, seat: str, greeting: Greeting) -> Watcher:
        """Sends a screen everything, and from then on its news."""
        async with self._queue:
            return await self.watchers.add(wire, key, seat, greeting)

    def tell_listeners(self) -> None:
        for listener in self._listeners:
            try:
                listener(self)
            except Exception as error:  # The change stands, and whoever made it is owed a reply.
                log_bug(error)

    async def _was_done(self, request: str) -> bool:
        context = self._context
        done = bool(request) and await context.look_up(context.store.has_request, self.id, request)
        if done:
            await self._catch_up()
        return done

    async def _catch_up(self) -> bool:
        """Takes in the entries of other processes, and says whether there were any."""
        # In a thread, since an entry from the command line may be a whole vault.
        missed = await asyncio.to_thread(self.campaign.missed)
        if missed is None:
            await self._reopen()
        elif missed:
            await self._take_in(lambda: self.campaign.follow(missed))
        return missed != []

    async def _take_in(self, apply: Callable[[], list[Changes]]) -> None:
        try:
            news = apply()
        except Exception as error:  # The entries stand, but the referee is only part of the way.
            log_bug(error)
            await self._reopen()
        else:
            self.watchers.tell(news)
            self.tell_listeners()

    async def _reopen(self) -> None:
        self.campaign = await asyncio.to_thread(Campaign, self._context.store, self.id)
        await self.watchers.restart()
        self.tell_listeners()


Listener = Callable[[LiveTable], None]
"""Is called when a table opens or changes, and must not block."""
