"""Writing to a WebSocket without waiting for it, so that no screen can hold up a table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.status import WS_1000_NORMAL_CLOSURE, WS_1013_TRY_AGAIN_LATER
from starlette.types import Message, Send

encode = msgspec.json.Encoder().encode


class Wire:
    """The queue of messages to one WebSocket, which `deliver` empties.

    If more than `backlog` bytes are waiting, the queue is thrown away, the socket is closed, and
    `on_overflow` is called.
    """

    __slots__ = ("_backlog", "_bytes", "_closing", "_on_overflow", "_queue", "_woken", "was_silent")

    def __init__(self, backlog: int, on_overflow: Callable[[], None]) -> None:
        self._backlog = backlog
        self._on_overflow: Callable[[], None] | None = on_overflow
        self._queue: list[bytes] = []
        self._bytes = 0
        self._woken: asyncio.Future[None] | None = None
        self._closing: Message | None = None
        self.was_silent = False
        """Set by whoever wants to learn of silence. Each message clears it."""

    @property
    def open(self) -> bool:
        return self._closing is None

    def send(self, message: bytes) -> None:
        if self._closing:
            return
        if self._bytes > self._backlog and self._on_overflow:
            # The caller may be looping over the very screens that the callback removes one from.
            asyncio.get_running_loop().call_soon(self._on_overflow)
            self._queue.clear()
            self.close(WS_1013_TRY_AGAIN_LATER, "This screen fell too far behind.")
        else:
            self._queue.append(message)
            self._bytes += len(message)
            self.was_silent = False
            self._wake()

    def close(self, code: int = WS_1000_NORMAL_CLOSURE, reason: str = "") -> None:
        """Closes the socket once the queue has gone. A screen reconnects unless told `bye`."""
        if self.open:
            reason = reason.encode()[:120].decode(errors="ignore")
            self._closing = {"type": "websocket.close", "code": code, "reason": reason}
            # The callback refers to this wire, and such a cycle would outlast the socket.
            self._on_overflow = None
            self._wake()

    async def deliver(self, send: Send) -> None:
        """Sends the messages as they are queued, until either end closes the socket."""
        # Uvicorn raises RuntimeError if it has closed the socket itself, as after a broken frame.
        with suppress(OSError, RuntimeError):
            while self._queue or self._closing is None:
                if self._queue:
                    self._bytes -= len(self._queue[0])
                    await send({"type": "websocket.send", "text": self._queue.pop(0).decode()})
                else:
                    self._woken = asyncio.Future()
                    await self._woken
            await send(self._closing)
        self.close()

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)
