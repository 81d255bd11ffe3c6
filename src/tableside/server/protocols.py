"""Uvicorn's two protocols, with limits on what a stranger can make them hold."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from tableside.server.settings import Limits
from tableside.server.wire import Wire, encode


class HttpProtocol(HttpToolsProtocol):
    """By itself it would read a request's headers for ever."""

    def __init__(self, limits: Limits, **uvicorn: Any) -> None:
        super().__init__(**uvicorn)
        self._limits = limits
        self._head_bytes = 0
        self._head_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_head(self.timeout_keep_alive)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_due:
            self._head_bytes += len(data)
            if self._head_bytes > self._limits.stranger_bytes:
                self._refuse()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._expect_head(self._limits.greeting_seconds)

    def on_headers_complete(self) -> None:
        self._stop_expecting()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def _expect_head(self, seconds: float) -> None:
        self._stop_expecting()
        self._head_due = self.loop.call_later(seconds, self.transport.close)

    def _stop_expecting(self) -> None:
        if self._head_due:
            self._head_due.cancel()
        self._head_bytes, self._head_due = 0, None

    def _refuse(self) -> None:
        body = encode({"error": f"Headers take up to {self._limits.stranger_bytes:,} bytes."})
        head = f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        if not self.transport.is_closing():
            self.transport.write(STATUS_LINE[431] + head.encode() + body)
            self.transport.close()


class SocketProtocol(WebSocketsSansIOProtocol):
    """Hands the application a Wire, as `state.wire`, and keeps the first message small."""

    def __init__(self, limits: Limits, **uvicorn: Any) -> None:
        super().__init__(**uvicorn)
        self._limits = limits
        self._allowed: int | None = limits.stranger_bytes

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = Wire(self.transport, self._limits.backlog_bytes)
        self.app_state = {**self.app_state, "wire": self._wire}

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._allowed is not None:
            self._allowed -= len(data)
            if self._allowed < 0:
                self._wire.close(1009, "The first message must be the seat's token.")

    def send_receive_event_to_app(self) -> None:
        self._allowed = None
        super().send_receive_event_to_app()

    def handle_ping(self) -> None:
        if self._wire.keeps_up():
            super().handle_ping()
