import asyncio

from tableside.server.wire import Wire


class Recorder:
    def __init__(self):
        self.events = []

    async def send(self, event):
        self.events.append(event.get("text") or event["code"])


def delivered(speak):
    async def run():
        wire = Wire(1_000_000, lambda: socket.events.append("overflow"))
        speak(wire)
        await asyncio.sleep(0)
        await wire.deliver(socket.send)

    socket = Recorder()
    asyncio.run(run())
    return socket.events


def test_what_is_queued_goes_before_the_close():
    assert delivered(lambda wire: [wire.send(b"1"), wire.close(), wire.send(b"2")]) == ["1", 1000]


def test_a_burst_in_one_turn_cannot_pass_the_backlog():
    events = delivered(lambda wire: [wire.send(b"x" * 30_000) for _ in range(1000)])
    assert events == ["overflow", 1013]
