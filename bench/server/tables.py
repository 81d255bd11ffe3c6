"""Tables of five connected seats, on either server, that play one action at a time."""

import asyncio
import itertools
import random
import uuid

from bench.server.page import Page, dial, text
from bench.server.race import SEATS


def seat_party(server, game):
    """Makes a table with its starter. Gives its id, and the tokens of its GM and four players."""
    made = server.ask("/api/tables", server.host_key, {"game": game, "starter": True})
    path, tokens = f"/api/tables/{made['table']}", [made["token"]]
    for name in ("Ann", "Bo", "Cy", "Di"):
        joined = server.ask(f"{path}/seats", body={"invite": made["invite"], "name": name})
        tokens.append(joined["token"])
    return made["table"], tokens


class PeerTable:
    """A match of boardgame.io, in Socket.IO's frames. Each seat answers the server's pings."""

    async def sit(self, port):
        self.match, self.state = uuid.uuid4().hex, 0
        self.sockets, self.listeners, self.heard = [], [], asyncio.Queue()
        for seat in range(SEATS):
            socket = await dial(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
            self.sockets.append(socket)
            self.listeners.append(asyncio.create_task(self._listen(socket)))
            await self._until("0")
            await socket.send("40/race,")
            await self._until("40/race")
            await socket.send("42/race," + text(["sync", self.match, str(seat), None, SEATS]))
            await self._until('42/race,["sync"')
        return self

    async def act(self):
        seat = str(self.state % SEATS)
        move = {"type": "MAKE_MOVE", "payload": {"type": "run", "args": [], "playerID": seat}}
        frame = "42/race," + text(["update", move, self.state, self.match, seat])
        await self.sockets[int(seat)].send(frame)
        self.state += 1
        for _ in self.sockets:
            assert f'"_stateID":{self.state}' in await self._until('42/race,["update"')

    def hang_up(self):
        for listener, socket in zip(self.listeners, self.sockets, strict=True):
            listener.cancel()
            socket.transport.abort()

    async def _listen(self, socket):
        async for frame in socket:
            if frame == "2":
                await socket.send("3")
            else:
                self.heard.put_nowait(frame)

    async def _until(self, start):
        while not (frame := await self.heard.get()).startswith(start):
            pass
        return frame


class FloorTable:
    """Five sockets on the server that has no tableside in it."""

    async def sit(self, port):
        url = f"ws://127.0.0.1:{port}/{uuid.uuid4().hex}"
        self.sockets = [await dial(url) for _ in range(SEATS)]
        self.turns = itertools.cycle(self.sockets)
        return self

    async def act(self):
        actor = next(self.turns)
        await actor.send("act")
        for socket in (*self.sockets, actor):
            await socket.recv()

    def hang_up(self):
        for socket in self.sockets:
            socket.transport.abort()


class Table:
    """A table of ours. With several servers, its seats are spread over them."""

    async def sit(self, ports, table, tokens):
        self.random = random.Random(table)
        seats = zip(itertools.cycle(ports), tokens)
        self.pages = [await Page.open(port, table, token) for port, token in seats]
        claims = [offer for offer in self.pages[1].offers() if offer["verb"] == "claim"]
        for page, claim in zip(self.pages[1:], claims, strict=False):
            await page.take(claim, self._answer)
        for _ in ports:
            # Lets the news of those claims reach every seat.
            await asyncio.sleep(0.05 * (len(ports) - 1))
            for page in self.pages:
                await page.ask("ping")
        return self

    def hang_up(self):
        for page in self.pages:
            page.hang_up()

    def _answer(self, field):
        values = [option["value"] for option in field.get("options", ())]
        match field["kind"]:
            case "one-of":
                return self.random.choice(values)
            case "some-of":
                return self.random.sample(values, field["min"])
            case "integer":
                return self.random.randint(field["min"], min(field["max"], field["min"] + 6))
        return "Some words"


class RaceTable(Table):
    """Each seat runs in turn. An action is over when it is acknowledged and every seat knows."""

    async def sit(self, *where):
        await super().sit(*where)
        self.turns = itertools.cycle(
            (page, next(offer for offer in page.offers() if offer["group"] == "play"))
            for page in self.pages
        )
        return self

    async def act(self):
        for page in self.pages:
            page.changed.clear()
        actor, offer = next(self.turns)
        assert not (await actor.take(offer, self._answer)).error
        for page in self.pages:
            await page.changed.wait()


class PlayedTable(Table):
    """Random play of a real game. An action is over when it is acknowledged."""

    async def act(self):
        while True:
            page, offer = self.random.choice(self._moves())
            if not (await page.take(offer, self._answer)).error:
                return

    def _moves(self):
        moves = [(p, offer) for p in self.pages for offer in p.offers() if offer["group"] == "play"]
        for weights in (("prompt", "option"), ("move",)):
            if some := [pair for pair in moves if pair[1]["weight"] in weights]:
                return some
        # With nothing left to play, the GM moves the story on.
        gm = self.pages[0]
        return moves or [(gm, offer) for offer in gm.offers() if offer["weight"] == "move"]
