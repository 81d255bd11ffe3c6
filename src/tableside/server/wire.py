"""Writing to a WebSocket without waiting for it, so that no screen can hold up a table."""

import asyncio
from typing import cast

import msgspec
from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Close, Frame, Opcode

encode = msgspec.json.Encoder().encode


class WireProtocol(WebSocketsSansIOProtocol):
    """Uvicorn's WebSockets, with the transport handed to the application.

    ASGI can only await a send, which would take a queue and a task for each screen.
    """

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = {**self.app_state, "transport": transport}


class Wire:
    """The sending end of an accepted WebSocket."""

    __slots__ = ("_backlog", "_transport", "overflowed")

    def __init__(self, scope: Scope, backlog: int) -> None:
        self._transport = cast(asyncio.Transport, scope["state"]["transport"])
        self._backlog = backlog
        self.overflowed = False

    def send(self, message: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._backlog:
            self.overflowed = True
            transport.abort()
        else:
            transport.write(Frame(Opcode.TEXT, message).serialize(mask=False))

    @property
    def open(self) -> bool:
        return not self._transport.is_closing()

    def close(self, code: int = 1000, reason: str = "") -> None:
        """Hangs up, once what was sent has gone. A screen that was not told `bye` comes back."""
        if self.open:
            why = Close(code, reason.encode()[:120].decode(errors="ignore")).serialize()
            self._transport.write(Frame(Opcode.CLOSE, why).serialize(mask=False))
            self._transport.close()
