"""Plays the bots of open tables."""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary

from tableside.bots.pacing import Pacing
from tableside.refusal import Stale
from tableside.server.live import LiveTable
from tableside.server.services import Services

_LEAST_WAIT = 0.05
"""In seconds. A busy table's bots think once for a burst of changes."""


class LiveBots:
    """A table has a task only while its bots have a move."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._pacing: WeakKeyDictionary[LiveTable, Pacing] = WeakKeyDictionary()
        self._changed: dict[LiveTable, asyncio.Event] = {}

    def notice(self, table: LiveTable) -> None:
        if table in self._changed:
            self._changed[table].set()
        elif any(viewer.seat.bot for viewer in table.referee.viewers.values()):
            self._changed[table] = asyncio.Event()
            self._services.tasks.start(self._play(table))

    async def _play(self, table: LiveTable) -> None:
        changed, pace = self._changed[table], self._services.settings.limits.bot_pace
        pacing = self._pacing.setdefault(table, Pacing())
        try:
            while True:
                await asyncio.sleep(_LEAST_WAIT * pace)
                changed.clear()
                plan = pacing.plan(table.referee)
                if plan is None:
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), plan.seconds_left(pace))
                try:
                    if not changed.is_set():
                        await table.commit(plan.decide)
                except Stale:
                    if table.referee.number == plan.after:
                        raise
        finally:
            del self._changed[table]
