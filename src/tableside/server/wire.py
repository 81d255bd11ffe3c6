"""Writing to a WebSocket without waiting for it, so that no screen can hold up a table."""

import asyncio

import msgspec
from websockets.frames import Close, Frame, Opcode

encode = msgspec.json.Encoder().encode

_MOST_HELD = 16_000
"""More bytes than this go at once, so that a burst counts towards a screen's backlog."""


def _text_frame(message: bytes) -> bytes:
    """As `Frame.serialize` would, in a tenth of the time. It runs for every screen's news."""
    size = len(message)
    if size < 126:
        return b"\x81%c%b" % (size, message)
    if size < 1 << 16:
        return b"\x81\x7e%b%b" % (size.to_bytes(2), message)
    return b"\x81\x7f%b%b" % (size.to_bytes(8), message)


class Outbox:
    """Holds messages for one turn of the event loop, so that those to a screen share a packet."""

    def __init__(self) -> None:
        self._wires: list[Wire] = []

    def add(self, wire: "Wire") -> None:
        if not self._wires:
            asyncio.get_running_loop().call_soon(self._send)
        self._wires.append(wire)

    def _send(self) -> None:
        wires, self._wires = self._wires, []
        for wire in wires:
            wire.flush()


class Wire:
    """The sending end of an accepted WebSocket."""

    __slots__ = ("_backlog", "_held", "_outbox", "_transport", "overflowed")

    def __init__(self, transport: asyncio.Transport, backlog: int, outbox: Outbox) -> None:
        self._transport = transport
        self._backlog = backlog
        self._outbox = outbox
        self._held = b""
        self.overflowed = False

    @property
    def open(self) -> bool:
        return not self._transport.is_closing()

    def keeps_up(self) -> bool:
        """Whether more may be sent. A screen that has fallen too far behind is dropped."""
        if self._transport.get_write_buffer_size() > self._backlog:
            self.overflowed = True
            self._transport.abort()
        return not self._transport.is_closing()

    def send(self, message: bytes) -> None:
        if not self._held:
            self._outbox.add(self)
        self._held += _text_frame(message)
        if len(self._held) > _MOST_HELD:
            self.flush()

    def flush(self) -> None:
        if self._held and self.keeps_up():
            self._transport.write(self._held)
        self._held = b""

    def close(self, code: int = 1000, reason: str = "") -> None:
        """Hangs up, once what was sent has gone. A screen that was not told `bye` comes back."""
        self.flush()
        if self.open:
            why = Close(code, reason.encode()[:120].decode(errors="ignore")).serialize()
            self._transport.write(Frame(Opcode.CLOSE, why).serialize(mask=False))
            self._transport.close()
