"""The WebSocket: a token first, then news one way and actions and previews the other."""

import asyncio
from contextlib import suppress

from msgspec.json import Decoder
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from tableside.engine.draft import Draft
from tableside.refusal import Refusal, Stale
from tableside.server.calls import caller_of, hall_of
from tableside.server.errors import TooOften
from tableside.server.hall import Hall, Sitting
from tableside.server.live import Watcher
from tableside.server.messages import Act, Bye, Greeting, Look, Numbered, Ping, Reply, parse
from tableside.server.wire import Wire, encode
from tableside.table.campaign import NotYours

_GREETING = Decoder(Greeting)
_MESSAGE: Decoder[Act | Look | Ping] = Decoder(Act | Look | Ping)
_NUMBERED = Decoder(Numbered)
_TRY_LATER = 1013


async def live(socket: WebSocket) -> None:
    hall, caller = hall_of(socket), caller_of(socket)
    limits = hall.settings.limits
    await socket.accept()
    if hall.sockets >= limits.connections or hall.strangers[caller] >= limits.strangers:
        _, sentence = hall.explain(TooOften("The server has too many connections. Try again soon."))
        return await socket.close(_TRY_LATER, sentence)
    wire: Wire = socket.state.wire
    hall.sockets += 1
    try:
        greeting = await _first_message(socket, hall, caller)
        if greeting is not None:
            await _attend(socket, hall, wire, _read_greeting(greeting))
    except Exception as error:
        status, sentence = hall.explain(error)
        # A screen forgets its token at `bye`, which a table that cannot open must not cost it.
        if status in (401, 403, 404):
            wire.send(encode(Bye(sentence)))
        else:
            wire.close(_TRY_LATER, sentence)
    finally:
        hall.sockets -= 1
        wire.close()
        if wire.overflowed:
            hall.metrics.dropped.inc()


async def _first_message(socket: WebSocket, hall: Hall, caller: str) -> str | bytes | None:
    hall.strangers[caller] += 1
    try:
        async with asyncio.timeout(hall.settings.limits.greeting_seconds):
            return await _next_message(socket)
    except TimeoutError:
        return None
    finally:
        hall.strangers[caller] -= 1
        if not hall.strangers[caller]:
            del hall.strangers[caller]


async def _next_message(socket: WebSocket) -> str | bytes | None:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        return None
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


def _read_greeting(data: str | bytes) -> Greeting:
    try:
        return parse(data, _GREETING)
    except Refusal:
        raise NotYours('The first message must be {"token": "…"}.') from None


async def _attend(socket: WebSocket, hall: Hall, wire: Wire, greeting: Greeting) -> None:
    sitting = await hall.admit(socket.path_params["table"], greeting.token)
    table, seat = sitting.table, greeting.seat or sitting.seat
    if seat != sitting.seat and not sitting.viewer.is_gm:
        raise NotYours(f"Only the {table.referee.game.gm} can view as another seat.")
    if seat not in table.referee.viewers:
        raise NotYours("That seat is no longer at this table.")
    watcher = await table.watch(wire, sitting.key, seat)
    try:
        # A token withdrawn, or an entry written elsewhere, while we were not yet watching.
        await table.check_passes()
        await table.catch_up()
        # In a task of its own, each message wakes one coroutine and not every layer of middleware.
        await asyncio.create_task(_Conversation(hall, sitting, watcher).hold(socket))
    finally:
        table.unwatch(watcher)


class _Conversation:
    __slots__ = ("_caller", "_hall", "_sitting", "_watcher")

    def __init__(self, hall: Hall, sitting: Sitting, watcher: Watcher) -> None:
        self._hall = hall
        self._sitting = sitting
        self._watcher = watcher
        self._caller = sitting.table.id, sitting.seat

    async def hold(self, socket: WebSocket) -> None:
        while (data := await _next_message(socket)) is not None and self._watcher.wire.open:
            await self._answer(data)

    async def _answer(self, data: str | bytes) -> None:
        try:
            self._hall.requests.spend(self._caller)
            message = parse(data, _MESSAGE)
            if isinstance(message, Look):
                return self._look(message)
            if isinstance(message, Act):
                await self._act(message)
            self._reply(Reply(message.n))
        except Exception as error:
            n = 0
            with suppress(Refusal):
                n = parse(data, _NUMBERED).n
            self._refuse(n, error)
            if isinstance(error, TooOften):
                # A flood then waits in its sender's own buffers.
                await asyncio.sleep(1 / self._hall.settings.limits.requests.per_second / 2)

    async def _act(self, act: Act) -> None:
        if self._sitting.seat != self._watcher.screen.seat:
            raise NotYours("You are only viewing as this player. Go back to your own view to act.")
        await self._sitting.act(act, self._watcher.wire)

    def _look(self, look: Look) -> None:
        seat, answers = self._watcher.screen.seat, look.answers or {}
        draft = self._sitting.table.referee.draft(seat, look.offer, answers, detail=look.detail)
        if draft.ready:
            self._reply(Reply(look.n, draft.preview()))
        else:
            # Slow odds must not hold up this screen's actions.
            self._hall.start(self._look_slowly(look.n, draft))

    async def _look_slowly(self, n: int, draft: Draft) -> None:
        try:
            self._reply(Reply(n, await self._hall.preview(draft)))
        except Exception as error:
            self._refuse(n, error)

    def _refuse(self, n: int, error: Exception) -> None:
        self._reply(Reply(n, error=self._hall.explain(error)[1], stale=isinstance(error, Stale)))

    def _reply(self, reply: Reply) -> None:
        self._watcher.wire.send(encode(reply))


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
