"""What a server does unasked: it follows other processes, and lets go of what is idle."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic, time

from tableside.log.outbox import NOTICE
from tableside.log.store import NoSuchTable, Store
from tableside.refusal import Refusal
from tableside.server.errors import log_bug
from tableside.server.garbage import collect_if_worthwhile
from tableside.server.live import LiveTable
from tableside.server.presence import REPEAT_SECONDS
from tableside.server.services import Services
from tableside.table.erasing.erasure import finish_owed
from tableside.table.seat_requests import SeatRequest, remove_expired

_TICK = 0.25
_IDLE_TICK = 2.5
"""For a server with no table in use, and no other process to tell who is present."""
_TABLES_AT_ONCE = 30
_PAUSE_BETWEEN_THEM = 0.02
_QUIET_SECONDS = 120
"""A server at which nobody has played for this long may pause to collect its garbage."""
_REST_AFTER_SCRUBBING = 3
_SCRUB_RETRY_SECONDS = 60


@asynccontextmanager
async def upkeep(services: Services) -> AsyncIterator[None]:
    keeper = _Upkeep(services)
    stop = threading.Event()
    loop = asyncio.get_running_loop()

    def listen() -> None:
        for notice in services.store.database.listen(stop):
            loop.call_soon_threadsafe(keeper.hear, notice)

    listener = threading.Thread(target=listen, name="listener", daemon=True)
    listener.start()
    scrubber = _Scrubber(services.store, stop)
    services.store.scrub = scrubber.owed.set
    scrubber.start()
    services.tasks.start(keeper.tick())
    services.tasks.start(keeper.break_silence())
    services.tasks.start(services.discord.run())
    try:
        yield
    finally:
        stop.set()
        scrubber.owed.set()
        await asyncio.to_thread(listener.join)
        await asyncio.to_thread(scrubber.join)
        await services.close()


class _Upkeep:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._maybe_behind: set[str] = set()
        """Tables that may be behind the store. They stay here until the store has answered."""
        self._changed = asyncio.Event()
        """Is set when another process may have changed anything."""

    def hear(self, notice: str | None) -> None:
        services = self._services
        if notice is None:
            services.discord.wake()
            self._changed.set()
            self._maybe_behind.update(
                key for key, table in services.tables.by_id.items() if table.watchers
            )
            return
        kind, table_id, *details = notice.split()
        table = services.tables.by_id.get(table_id)
        if kind == NOTICE:
            services.discord.wake()
        elif kind == "present":
            services.presence.hear(table_id, *details)
            if table:
                table.watchers.show_presence()
        # A table that nobody watches catches up when it is next asked for.
        elif table and kind == "passes":
            services.tasks.start(self._check(table))
        elif table and table.watchers and int(details[0]) > table.referee.number:
            services.tasks.start(self._follow(table, int(details[0])))

    async def tick(self) -> None:
        services = self._services
        swept, shared = monotonic(), not services.store.database.local
        while True:
            is_idle = not shared and monotonic() - services.tables.last_used > 2 * _IDLE_TICK
            with suppress(TimeoutError):
                async with asyncio.timeout(_IDLE_TICK if is_idle else _TICK):
                    await self._changed.wait()
            self._changed.clear()
            services.tables.shed()
            sweep = monotonic() - swept > min(REPEAT_SECONDS, services.settings.limits.idle_seconds)
            if sweep:
                swept = monotonic()
                services.tables.close_idle()
                services.shares.forget_idle()
                services.rates.forget_idle()
                self._end_old_requests()
                if monotonic() - services.tables.last_used > _QUIET_SECONDS:
                    collect_if_worthwhile()
                for table_id in services.presence.forget_silent():
                    if table_id in services.tables.by_id:
                        services.tables.by_id[table_id].watchers.show_presence()
            notices = services.presence.notices(everything=sweep and shared)
            if notices and shared:
                with suppress(Refusal):
                    await asyncio.to_thread(_tell, services.store, notices)
            await self._check_lagging()

    async def break_silence(self) -> None:
        """Shows idle screens that their links are alive, which spares them asking."""
        while True:
            await asyncio.sleep(self._services.settings.limits.silent_seconds)
            for count, table in enumerate(list(self._services.tables.by_id.values()), 1):
                table.watchers.break_silence()
                if count % _TABLES_AT_ONCE == 0:
                    await asyncio.sleep(_PAUSE_BETWEEN_THEM)

    def _end_old_requests(self) -> None:
        """Takes the requests for seats that have run out off the screens of GMs."""
        now = time()
        effect = partial(remove_expired, now)
        for table in self._services.tables.by_id.values():
            requests = table.referee.state.of(SeatRequest)
            if requests and any(one.expires <= now for one in requests.values()):
                ending = table.commit(lambda referee: referee.enact("end-return", "Expire", effect))
                self._services.tasks.start(ending)

    async def _check_lagging(self) -> None:
        while self._maybe_behind:
            table_id = self._maybe_behind.pop()
            if table := self._services.tables.by_id.get(table_id):
                await self._check(table)
                await asyncio.sleep(0)
            if table_id in self._maybe_behind:
                return

    async def _follow(self, table: LiveTable, number: int) -> None:
        try:
            await table.catch_up(number)
        except Refusal:
            self._maybe_behind.add(table.id)

    async def _check(self, table: LiveTable) -> None:
        try:
            await table.watchers.check_credentials()
            await table.catch_up()
        except NoSuchTable:
            self._services.tables.by_id.pop(table.id, None)
        except Refusal:
            self._maybe_behind.add(table.id)
        except Exception as error:  # One table's bug must not end the upkeep of all.
            self._services.explain(error)


class _Scrubber(threading.Thread):
    """Clears erased text out of the files, so that whoever erased it need not wait for that."""

    def __init__(self, store: Store, stop: threading.Event) -> None:
        super().__init__(name="scrubber", daemon=True)
        self.owed = threading.Event()
        self._store, self._stopping = store, stop

    def run(self) -> None:
        self._store.clear_up()
        try:
            finish_owed(self._store)
        except Exception as error:  # The next erasure at that table tries again.
            log_bug(error)
        while not self._stopping.is_set():
            started = monotonic()
            try:
                self._store.scrub_now(self._stopping)
            except Exception as error:  # The scrub stays owed, and is tried again.
                log_bug(error)
            # However often people erase, scrubbing takes a small share of the disk's time.
            self._stopping.wait(_REST_AFTER_SCRUBBING * (monotonic() - started))
            self.owed.wait(_SCRUB_RETRY_SECONDS)
            self.owed.clear()


def _tell(store: Store, notices: list[str]) -> None:
    with store.database.writing() as session:
        store.database.tell(session, notices)
