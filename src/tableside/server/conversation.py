"""What is said on a WebSocket: a token first, then actions and previews, each with its reply."""

import asyncio
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from itertools import islice
from time import monotonic, perf_counter
from typing import Any

from msgspec.json import Decoder
from websockets.frames import CloseCode

from tableside.engine.forms.draft import Draft, OddsWanted
from tableside.engine.prompts import prompts_with_forms
from tableside.engine.roll_in_hand import OpenForm
from tableside.engine.sections import PlacedOffer
from tableside.refusal import NotYours, Refusal, Stale
from tableside.server.errors import TooOften
from tableside.server.messages import (
    ActionMessage,
    Bye,
    Greeting,
    Numbered,
    Ping,
    PreviewMessage,
    Reply,
    SheetMessage,
    parse,
)
from tableside.server.services import SeatedCaller, Services, holds_a_file
from tableside.server.turns import Caller
from tableside.server.watchers import Watcher
from tableside.server.wire import Wire, encode
from tableside.table.seat_api import SeatApi

_GREETING = Decoder(Greeting)
_Message = ActionMessage | PreviewMessage | SheetMessage | Ping
_MESSAGE: Decoder[_Message] = Decoder(_Message)
_NUMBERED = Decoder(Numbered)


class Conversation:
    __slots__ = ("_caller", "_seated", "_services", "_table", "_wire")

    def __init__(self, services: Services, table: str, wire: Wire) -> None:
        self._services = services
        self._table = table
        self._wire = wire
        self._caller = Caller()
        self._seated: tuple[SeatedCaller, Watcher] | None = None

    def hear(self, data: bytes) -> Awaitable[None] | None:
        """Answers a message, or gives what must be awaited before the next is heard."""
        shares, caller = self._services.shares, self._caller
        if self._seated is None:
            return shares.charging(caller, self._greet(data))
        if shares.delay(caller) > 0:
            return self._hear_in_turn(data)
        started = perf_counter()
        answering = self._answer(*self._seated, data)
        shares.charge(caller, perf_counter() - started)
        return shares.charging(caller, answering) if answering else None

    async def _hear_in_turn(self, data: bytes) -> None:
        await self._services.shares.wait(self._caller)
        if self._wire.open and (answering := self.hear(data)):
            await answering

    def _answer(
        self, seated: SeatedCaller, watcher: Watcher, data: bytes
    ) -> Coroutine[Any, Any, None] | None:
        try:
            self._services.rates.requests.spend((self._table, seated.seat))
            message = parse(data, _MESSAGE)
            if isinstance(message, ActionMessage):
                if seated.seat != watcher.screen.seat:
                    raise NotYours("You are only viewing as this player. Go back to act.")
                self._set_open_form(seated, watcher, None)
                return self._act(seated, watcher, message)
            if not isinstance(message, Ping):
                self._services.tables.note_use(seated.table)
            if isinstance(message, PreviewMessage):
                if holds_a_file(message.answers):
                    return self._look_at_a_file(seated, watcher, message)
                self._look(seated, watcher, message)
                if seated.viewer.seat.role == "player" and not message.closed:
                    form = OpenForm(message.offer, message.answers or {})
                    self._set_open_form(seated, watcher, form)
                return None
            if isinstance(message, SheetMessage) and (
                news := watcher.screen.open_sheet(message.about)
            ):
                self._wire.send(news)
            self._reply(Reply(message.n))
        except Exception as error:
            self._refuse(_number_of(data), error)
            if isinstance(error, TooOften):
                # Refusing a flood at full speed would be as much work as serving it.
                return asyncio.sleep(0.01)
        return None

    def end(self) -> None:
        if self._seated:
            seated, watcher = self._seated
            seated.table.watchers.remove(watcher)
            self._set_open_form(seated, watcher, None)

    def turn_away(self, error: Exception) -> None:
        status, sentence = self._services.explain(error)
        if status == 429 or status >= 500:
            self._wire.close(CloseCode.TRY_AGAIN_LATER, sentence)
        else:
            self._wire.send(encode(Bye(sentence)))
            self._wire.close()

    async def _greet(self, data: bytes) -> None:
        try:
            greeting = parse(data, _GREETING)
            seated = await self._services.admit(self._table, greeting.token, self._caller)
            table, seat = seated.table, greeting.seat or seated.seat
            if seat != seated.seat and not seated.viewer.is_gm:
                raise NotYours(f"Only the {table.referee.game.gm} can view as another seat.")
            seated = seated._replace(scene=greeting.scene)
            watcher = await table.watch(self._wire, seated.key, seat, greeting)
            self._seated = seated, watcher
            self._services.tv_odds.notice(table)
            # A token withdrawn, or an entry written elsewhere, while we were not yet watching.
            await table.watchers.check_credentials()
            await table.catch_up()
        except Exception as error:
            self.turn_away(error)
        if not self._wire.open:
            self.end()

    async def _act(self, seated: SeatedCaller, watcher: Watcher, act: ActionMessage) -> None:
        try:
            await seated.act(act, act.remarks)
            if seated.scene:
                seated.table.watchers.refresh_preparing(watcher)
        except Exception as error:
            self._refuse(act.n, error)
            return
        prompts: list[PlacedOffer] = []
        # The action stands, even if it removed this seat.
        with suppress(Refusal):
            following = prompts_with_forms(seated.table.referee, seated.seat)
            prompts = [] if seated.scene else list(islice(following, act.prompts))
        self._reply(Reply(act.n, prompts=[one.id for one in prompts]))
        for n, placed in enumerate(prompts, act.n + 1):
            look = PreviewMessage(placed.id, n=n, folded=True, closed=placed.weight == "option")
            try:
                self._look(seated, watcher, look)
            except Exception as error:
                self._refuse(n, error)

    def _look(self, seated: SeatedCaller, watcher: Watcher, look: PreviewMessage) -> None:
        draft = _draft(seated, watcher, look)
        if draft.ready:
            self._reply(Reply(look.n, draft.preview()))
        else:
            # Slow odds must not hold up this screen's actions.
            self._services.tasks.start(self._look_slowly(look.n, draft))

    async def _look_at_a_file(
        self, seated: SeatedCaller, watcher: Watcher, look: PreviewMessage
    ) -> None:
        try:
            draft = await seated.table.consider(lambda _: _draft(seated, watcher, look))
        except Exception as error:
            self._refuse(look.n, error)
        else:
            await self._look_slowly(look.n, draft)

    async def _look_slowly(self, n: int, draft: Draft) -> None:
        try:
            self._reply(Reply(n, await self._services.odds.preview(draft, self._caller)))
        except Exception as error:
            self._refuse(n, error)

    def _set_open_form(self, seated: SeatedCaller, watcher: Watcher, form: OpenForm | None) -> None:
        if form or watcher.open_form:
            watcher.open_form, watcher.previewed_at = form, monotonic()
            self._services.tv_odds.notice(seated.table)

    def _refuse(self, n: int, error: Exception) -> None:
        self._reply(
            Reply(n, error=self._services.explain(error)[1], stale=isinstance(error, Stale))
        )

    def _reply(self, reply: Reply) -> None:
        self._wire.send(encode(reply))


def _draft(seated: SeatedCaller, watcher: Watcher, look: PreviewMessage) -> Draft:
    api = SeatApi(seated.table, watcher.screen.seat, seated.scene)
    wanted = OddsWanted(detail=look.detail, folded=look.folded, prices=not look.closed)
    return api.draft(look.offer, look.answers or {}, wanted)


def _number_of(data: bytes) -> int:
    with suppress(Refusal):
        return parse(data, _NUMBERED).n
    return 0
