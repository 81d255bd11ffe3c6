"""A proxy on loopback that behaves as a slow network, for requests and WebSockets alike.

A new connection costs a round trip. Each direction has one link, which all connections share packet
by packet. It loses no packets, and has neither TCP's slow start nor TLS.
"""

import asyncio
import threading
from contextlib import suppress
from time import monotonic

PACKET_BYTES, HEADER_BYTES = 1460, 40


class Direction:
    def __init__(self, bits_a_second, delay):
        self.bytes = 0
        self._bytes_a_second = bits_a_second / 8
        self._delay = delay
        self._free_at = 0

    async def carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET_BYTES):
                self.bytes += len(packet)
                seconds = (len(packet) + HEADER_BYTES) / self._bytes_a_second
                self._free_at = max(self._free_at, monotonic()) + seconds
                loop.call_at(self._free_at + self._delay, _deliver, writer, packet)
                # Waking one packet early keeps the link full when a timer is late.
                await asyncio.sleep(self._free_at - seconds - monotonic())
        loop.call_at(max(self._free_at, monotonic()) + self._delay + 0.001, writer.close)


def _deliver(writer, packet):
    if not writer.is_closing():
        writer.write(packet)


class SlowLink:
    """Serves at `url` what a local server serves on `port`, until the process ends."""

    def __init__(self, port, *, down, up, round_trip):
        self.down, self.up = Direction(down, round_trip / 2), Direction(up, round_trip / 2)
        self._port, self._round_trip = port, round_trip
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(starting, loop).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _connect(self, from_browser, to_browser):
        await asyncio.sleep(self._round_trip)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(
            self.up.carry(from_browser, to_server), self.down.carry(from_server, to_browser)
        )
