"""The tables that this process holds in memory. Each is opened when asked for."""

import asyncio
import re
from time import monotonic

from tableside.log.credentials import Credential
from tableside.log.store import NoSuchTable
from tableside.server.live import Listener, LiveTable
from tableside.server.table_context import TableContext
from tableside.table.campaign import Campaign
from tableside.table.seat_api import SeatApi

_TABLE_ID = re.compile("[a-z0-9]{1,32}")
_QUIET_SECONDS = 2


class OpenTables:
    def __init__(self, context: TableContext) -> None:
        self.by_id: dict[str, LiveTable] = {}
        self.listeners: list[Listener] = [self.note_use]
        self.last_used = monotonic()
        self._context = context
        self._in_use: dict[LiveTable, float] = {}
        """When each table was last used, until its caches are trimmed."""
        self._opening: dict[str, asyncio.Task[LiveTable]] = {}

    async def open(self, table_id: str) -> LiveTable:
        """Gives the table, up to date with whatever any process has acknowledged."""
        table = self.by_id.get(table_id)
        if table is None:
            if table_id not in self._opening:
                self._opening[table_id] = asyncio.create_task(self._load(table_id))
            table = await asyncio.shield(self._opening[table_id])
        table.used = monotonic()
        self.note_use(table)
        await table.catch_up()
        return table

    async def find_credential(self, table_id: str, secret: str) -> Credential | None:
        if not _TABLE_ID.fullmatch(table_id):
            return None
        return await self._context.look_up(self._context.store.credentials.find, table_id, secret)

    async def check_credentials(self, table_id: str) -> None:
        if table := self.by_id.get(table_id):
            await table.watchers.check_credentials()

    def note_use(self, table: LiveTable) -> None:
        self._in_use[table] = self.last_used = monotonic()

    def shed(self) -> None:
        """Trims the caches of quiet tables, which need little of them between two moves."""
        quiet = monotonic() - _QUIET_SECONDS
        for table in [table for table, used in self._in_use.items() if used < quiet]:
            del self._in_use[table]
            table.referee.sections.shed()
            table.referee.form_cache.clear()

    def close_idle(self) -> None:
        self.by_id = {key: table for key, table in self.by_id.items() if not table.idle}

    async def _load(self, table_id: str) -> LiveTable:
        try:
            if not _TABLE_ID.fullmatch(table_id):
                raise NoSuchTable
            campaign = await asyncio.to_thread(self._read, table_id)
            table = self.by_id[table_id] = LiveTable(self._context, campaign, self.listeners)
            table.tell_listeners()
            return table
        finally:
            del self._opening[table_id]

    def _read(self, table_id: str) -> Campaign:
        """Makes the GM's sections too, since their first making can be slow: a game may have to
        import modules, or check a long definition."""
        campaign = Campaign(self._context.store, table_id)
        SeatApi(campaign, campaign.gm).panels()
        return campaign
