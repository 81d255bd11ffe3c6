"""A screen's WebSocket: it is counted against the limits, and its messages are answered in turn."""

import asyncio
import re
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from tableside.server.conversation import Conversation
from tableside.server.errors import CROWDED, TooOften
from tableside.server.responses import Failure
from tableside.server.routes.calls import answer, caller_of
from tableside.server.services import Services
from tableside.server.wire import Wire

_PATH = re.compile("/api/tables/([^/]+)/live")


class Sockets:
    """Middleware that serves every WebSocket.

    A route would keep nine more calls open for each socket, and pass each message through them all.
    """

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
        elif path := _PATH.fullmatch(scope["path"]):
            socket = WebSocket(scope, receive, send)
            await socket.accept()
            await self._serve(path[1], caller_of(socket), receive, send)
        else:
            failure = answer(Failure("There is no socket at that address."), 404)
            await WebSocket(scope, receive, send).send_denial_response(failure)

    async def _serve(self, table: str, address: str, receive: Receive, send: Send) -> None:
        services = self._services

        def drop() -> None:
            services.metrics.dropped.inc()
            conversation.end()

        wire = Wire(services.settings.limits.backlog_bytes, drop)
        conversation = Conversation(services, table, wire)
        delivery = asyncio.create_task(wire.deliver(send))
        services.sockets += 1
        try:
            message = await self._first_message(address, receive, conversation)
            while message is not None and wire.open:
                # The next message waits for this answer, so a flood stays in its sender's buffers.
                await (conversation.hear(message) or asyncio.sleep(0))
                message = _data_of(await receive())
        finally:
            services.sockets -= 1
            conversation.end()
            wire.close()
        await delivery

    async def _first_message(
        self, address: str, receive: Receive, conversation: Conversation
    ) -> bytes | None:
        """Waits for the token's message. Gives None if it is late, or the server is full."""
        services = self._services
        limits = services.settings.limits
        try:
            if services.sockets > limits.connections:
                raise TooOften(CROWDED)
            with services.strangers.held(address), suppress(TimeoutError):
                async with asyncio.timeout(limits.greeting_seconds):
                    return _data_of(await receive())
        except TooOften as refusal:
            conversation.turn_away(refusal)
        return None


def _data_of(event: Message) -> bytes | None:
    """Gives a message, whether text or binary, or None if the socket has closed."""
    if event["type"] == "websocket.disconnect":
        return None
    return event.get("bytes") or (event.get("text") or "").encode()
