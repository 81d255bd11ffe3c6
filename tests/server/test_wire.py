import asyncio

from tableside.server.wire import Outbox, Wire


class Stalled:
    """The transport to a screen that reads nothing."""

    def __init__(self):
        self.packets, self.closed = [], False

    def write(self, data):
        self.packets.append(data)

    def get_write_buffer_size(self):
        return sum(map(len, self.packets))

    def is_closing(self):
        return self.closed

    def close(self):
        self.closed = True

    abort = close


def in_one_turn(speak):
    async def run():
        speak(Wire(transport, 1_000_000, Outbox()))
        await asyncio.sleep(0)

    transport = Stalled()
    asyncio.run(run())
    return transport


def test_the_messages_of_one_turn_share_a_packet():
    transport = in_one_turn(lambda wire: [wire.send(b"1"), wire.send(b"2")])
    assert transport.packets == [b"\x81\x011\x81\x012"]


def test_what_is_held_goes_before_the_close():
    transport = in_one_turn(lambda wire: [wire.send(b"1"), wire.close(), wire.send(b"2")])
    assert transport.packets == [b"\x81\x011", b"\x88\x02\x03\xe8"]


def test_a_burst_in_one_turn_cannot_pass_the_backlog():
    transport = in_one_turn(lambda wire: [wire.send(b"x" * 30_000) for _ in range(1000)])
    assert transport.closed
    assert transport.get_write_buffer_size() < 1_100_000
