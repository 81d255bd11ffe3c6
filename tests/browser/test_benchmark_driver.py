"""The server's benchmark must send what a page does, or its figures would flatter us."""

import asyncio
import json
from threading import Thread

import pytest

from bench.server.page import Page
from bench.server.tables import PlayedTable, seat_party
from tests.browser.device import LAPTOP, PHONE
from tests.browser.server import Server


@pytest.fixture
def drive():
    """Runs one of the driver's coroutines, on a loop that goes on listening in between."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()
    yield lambda work: asyncio.run_coroutine_threadsafe(work, loop).result(30)
    for task in asyncio.all_tasks(loop):
        loop.call_soon_threadsafe(task.cancel)
    asyncio.run_coroutine_threadsafe(asyncio.sleep(0.05), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


class Seats:
    """A seat in a browser and a seat in the driver, and what each has sent."""

    def __init__(self, server, device, drive, in_browser, in_driver):
        self.device, self._drive, self._frames = device, drive, ([], [])
        device.page.on("websocket", lambda socket: socket.on("framesent", self._from_browser))
        table, token = in_browser
        device.page.goto(server.url)
        passes = json.dumps({table: {"token": token}})
        device.page.evaluate("passes => localStorage.setItem('tableside:passes', passes)", passes)
        device.page.goto(f"{server.url}#/table/{table}")
        device.page.locator(".screen").wait_for()
        self.page = drive(Page.open(server.port, *in_driver))
        send = self.page.socket.send
        self.page.socket.send = lambda frame: self._frames[1].append(frame) or send(frame)
        self.sent()

    def _from_browser(self, frame):
        self._frames[0].append(frame)

    def sent(self):
        """The messages of each since the last call, without their numbers and checksums."""
        self._drive(self.page.ask("ping"))
        self.device.settle()
        both = [sorted(filter(None, map(gist, frames))) for frames in self._frames]
        for frames in self._frames:
            frames.clear()
        return both


def gist(frame):
    message = json.loads(frame)
    if message.get("do") not in ("act", "preview"):
        # A slow machine makes a page ask whether the server is there.
        return None
    verb = message["offer"].split(".")[-2]
    return message["do"], verb, sorted(message), message.get("folded"), message.get("prompts")


def test_the_driver_takes_a_move_with_the_messages_of_a_page(tmp_path, new_device, drive):
    server = Server(tmp_path, games={"race": "bench.server.race:GAME"})
    try:
        (one, [gm, *_]), (other, [other_gm, *_]) = (seat_party(server, "race") for _ in "ab")
        seats = Seats(server, new_device(LAPTOP), drive, (one, gm), (other, other_gm))
        seats.device.tap("Run").tap("Run")
        run = next(offer for offer in seats.page.offers() if offer["verb"] == "run")
        drive(seats.page.take(run, None))
        by_browser, by_driver = seats.sent()
    finally:
        server.kill()
    assert by_driver == by_browser
    assert [message[0] for message in by_browser] == ["act", "preview"]


@pytest.mark.parametrize("game", ["breakdown", "fate"])
def test_the_driver_previews_the_prompts_that_a_page_does(game, table, server, new_device, drive):
    id, tokens = seat_party(server, game)
    played = drive(PlayedTable().sit([server.port], id, tokens))
    played.random.seed(1)
    seats = [
        Seats(server, new_device(kind), drive, (id, token), (id, token))
        for kind, token in zip((LAPTOP, PHONE), tokens, strict=False)
    ]
    previews = 0
    for _ in range(12):
        drive(played.act())
        for seat in seats:
            by_browser, by_driver = seat.sent()
            # The driver leaves out the note box's one preview after a change of the cast.
            assert by_driver == [message for message in by_browser if message[1] != "note"]
            previews += len(by_driver)
    assert previews
