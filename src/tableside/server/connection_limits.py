"""The limits on a connection for which uvicorn has no option and ASGI has no event.

This is the only module that depends on uvicorn's internals, and it is why pyproject.toml caps
uvicorn's version. Before raising that cap, run tests/server/test_limits.py.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from tableside.server.settings import Limits
from tableside.server.wire import encode


class LimitedHttp(HttpToolsProtocol):
    """Uvicorn's HTTP, with limits on how large and how slow a request's headers may be."""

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

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # The parser refers to this protocol, so both would stay until a garbage collection.
        del self.parser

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


class LimitedWebSocket(WebSocketsSansIOProtocol):
    """Uvicorn's WebSocket, with limits on the memory that one peer can make it hold."""

    def __init__(self, limits: Limits, **uvicorn: Any) -> None:
        super().__init__(**uvicorn)
        self._limits = limits
        # The first message comes from someone who has not yet shown a token.
        self.conn.max_message_size = limits.stranger_bytes

    def send_receive_event_to_app(self) -> None:
        if self.conn.max_message_size != self._limits.message_bytes:
            self.conn.max_message_size = self._limits.message_bytes
            # The handshake is over, and its headers are a quarter of the socket's memory.
            for headers in (self.request.headers, self.response.headers):
                headers.clear()
        super().send_receive_event_to_app()

    def handle_ping(self) -> None:
        # Uvicorn would otherwise queue pongs without end for a peer that reads none of them.
        if self.transport.get_write_buffer_size() > self._limits.backlog_bytes:
            self.transport.abort()
        if not self.transport.is_closing():
            super().handle_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # An orderly close waits for the unsent bytes, which a dead peer never takes.
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser refers to itself, so its buffer would stay until a full garbage collection.
        self.conn.parser.close()
