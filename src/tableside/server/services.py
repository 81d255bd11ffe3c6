"""The parts of one server process, put together for its routes and sockets."""

from collections.abc import Mapping
from typing import NamedTuple

import anyio

from tableside.engine.forms.fields import LONG_TEXT
from tableside.engine.seat import Viewer
from tableside.log.credentials import Credential
from tableside.log.store import Store
from tableside.refusal import Refusal
from tableside.server.background import BackgroundTasks
from tableside.server.discord_sender import DiscordSender
from tableside.server.errors import BUG, CROWDED, UnknownToken, log_bug, status_of
from tableside.server.guard import Guard
from tableside.server.live import LiveTable
from tableside.server.messages import ActionRequest
from tableside.server.odds_queue import OddsQueue
from tableside.server.open_tables import OpenTables
from tableside.server.quota import Quota
from tableside.server.rate_limit import RateLimits
from tableside.server.settings import ServerSettings
from tableside.server.sharing.switch import Sharing
from tableside.server.table_context import TableContext
from tableside.server.turns import Caller, Shares, lock_for
from tableside.server.tv_odds import TvOdds
from tableside.server.uploads import UploadQueue
from tableside.table.appending import request_key
from tableside.table.commit_loop import Decide
from tableside.table.seat_api import SeatApi


def holds_a_file(answers: Mapping[str, object] | None) -> bool:
    """Says whether an answer is so long that its form should read it away from the event loop."""
    texts = (answer for answer in (answers or {}).values() if isinstance(answer, str))
    return any(len(text) > LONG_TEXT for text in texts)


class SeatedCaller(NamedTuple):
    """A caller who has shown a seat's token."""

    table: LiveTable
    key: Credential
    token: str
    scene: str = ""
    """The scene that they are preparing; blank at the live table."""

    @property
    def seat(self) -> str:
        return self.key.seat

    @property
    def rate_key(self) -> tuple[str, str]:
        """What this seat's rate limits are counted under."""
        return self.table.id, self.key.seat

    @property
    def viewer(self) -> Viewer:
        return self.table.referee.viewer(self.key.seat)

    @property
    def api(self) -> SeatApi:
        return SeatApi(self.table, self.key.seat, self.scene)

    async def act(self, asked: ActionRequest, remarks: list[str] | None = None) -> None:
        # The token is stored nowhere, so this key cannot be traced to an anonymous act's seat.
        request = request_key(self.token, asked.request)
        action = self.api.action(asked.offer, asked.answers or {}, request, remarks)
        await self.commit(action, request, large=holds_a_file(asked.answers))

    async def commit(self, action: Decide, request: str = "", *, large: bool = False) -> None:
        """Commits a seat's actions one at a time, so that no other waits behind a flood of them."""
        async with lock_for("actions", self.table.id, self.seat):
            await self.table.commit(action, request=request, large=large)


class Services(TableContext):
    """Adds what callers need to what tables need. A table is given only its `TableContext`."""

    def __init__(self, store: Store, settings: ServerSettings) -> None:
        super().__init__(store, settings)
        limits = settings.limits
        self.guard = Guard(settings)
        self.sharing = Sharing(settings)
        self.shares = Shares(limits.seat_body_bytes)
        self.uploads = UploadQueue()
        self.tables = OpenTables(self)
        self.discord = DiscordSender(self, self.tables)
        self.rates = RateLimits(limits)
        self.tasks = BackgroundTasks()
        self.odds = OddsQueue(limits.waiting_odds)
        self.tv_odds = TvOdds(self.odds, self.tasks)
        self.tables.listeners.append(self.tv_odds.notice)
        busy = "The server is busy with your other odds. Try again in a moment."
        self.questions = Quota(limits.waiting_questions, busy)
        self.question_worker = anyio.CapacityLimiter(1)
        self.sockets = 0
        self.strangers = Quota(limits.strangers, CROWDED)
        self.metrics.tables.set_function(lambda: len(self.tables.by_id))
        self.metrics.sockets.set_function(lambda: self.sockets)

    async def admit(self, table_id: str, token: str, caller: Caller) -> SeatedCaller:
        """Names the caller, and waits until their table may take more of the server's time."""
        key = await self.tables.find_credential(table_id, token)
        if key is None or key.kind != "seat":
            raise UnknownToken
        self.rates.requests.spend((table_id, key.seat))
        caller.table, caller.seat = table_id, key.seat
        await self.shares.wait(caller)
        table = await self.tables.open(table_id)
        if key.seat not in table.referee.viewers:
            raise UnknownToken
        return SeatedCaller(table, key, token)

    def explain(self, error: BaseException) -> tuple[int, str]:
        """Counts a request that failed, and gives the HTTP status and the sentence for it."""
        if isinstance(error, Refusal):
            status, sentence = status_of(error), str(error)
        else:
            log_bug(error)
            status, sentence = 500, BUG
        self.metrics.refusals.labels(status).inc()
        return status, sentence

    async def close(self) -> None:
        await self.tasks.close()
        self.odds.thread.shutdown(cancel_futures=True)
        await self.writer.close()
