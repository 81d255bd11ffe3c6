"""Kills the server under load, then checks the log: `python -m bench.server.kills [KILLS]`.

Two seats at each table write numbered notes and run in the race. As the browser does, each sends an
unanswered action again after it reconnects. Exits with 1 if anything was lost or doubled.
"""

import asyncio
import itertools
import random
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from websockets.exceptions import WebSocketException

from bench.server.page import Page
from bench.server.postgresql import ThrowawayPostgreSQL
from bench.server.process import Server
from bench.server.tables import seat_party
from tableside.log.opening import open_store


@dataclass
class Tally:
    acknowledged: int = 0
    resent: int = 0
    lost: int = 0
    doubled: int = 0
    adrift: int = 0
    """Tables whose log has a gap, or does not lead to their stored records."""


class Writer:
    def __init__(self, name, table, token, ports):
        self.name, self.table, self.token = name, table, token
        self.ports = itertools.cycle(ports)
        self.done = self.resent = 0
        self.stopping = False

    async def play(self):
        while not self.stopping:
            with suppress(OSError, WebSocketException):
                page = await Page.open(next(self.ports), self.table, self.token)
                try:
                    await self._write(page)
                finally:
                    page.hang_up()
            await asyncio.sleep(0.05)

    async def _write(self, page):
        while not self.stopping:
            verb = "run" if self.done % 2 else "note"
            offer = next(head["id"] for head in page.offers() if head["verb"] == verb)
            answers = {} if self.done % 2 else {"text": f"{self.name} {self.done}"}
            self.resent += 1
            reply = await page.ask("act", request=str(self.done), offer=offer, answers=answers)
            if reply.error:
                await asyncio.sleep(0.05)
            else:
                self.done, self.resent = self.done + 1, self.resent - 1


def survive_kills(folder, url, *, kills, tables=20, processes=1, restart=None) -> Tally:
    """With `restart`, that PostgreSQL server is crashed and restarted before each kill."""
    games = {"race": "bench.server.race:GAME"}
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder, url, games=games)) for _ in range(processes)]
        ports = [server.port for server in servers]
        parties = [seat_party(servers[0], "race") for _ in range(tables)]
        for table, tokens in parties:
            offers = servers[0].ask(f"/api/tables/{table}/view", tokens[1])["offers"]
            claim = next(offer["id"] for offer in offers if offer["verb"] == "claim")
            servers[0].ask(f"/api/tables/{table}/actions", tokens[1], {"offer": claim})
        writers = [
            Writer(f"seat{n}", table, tokens[n], ports[n:] + ports[:n])
            for table, tokens in parties
            for n in range(2)
        ]
        asyncio.run(_harass(servers, writers, kills, restart))
    with open_store(servers[0].data, url) as store:
        return _audit(store, writers)


async def _harass(servers, writers, kills, restart):
    async def everyone_plays():
        before = [writer.done for writer in writers]
        async with asyncio.timeout(60):
            while any(
                writer.done <= done + 1 for writer, done in zip(writers, before, strict=True)
            ):
                await asyncio.sleep(0.01)
        await asyncio.sleep(chance.uniform(0, 0.1))

    chance = random.Random(0)
    playing = asyncio.gather(*(writer.play() for writer in writers))
    for _ in range(kills):
        if restart:
            await everyone_plays()
            await asyncio.to_thread(restart.stop)
            await asyncio.to_thread(restart.start)
        await everyone_plays()
        victim = chance.choice(servers)
        victim.kill()
        if len(servers) > 1:
            await everyone_plays()
        await asyncio.to_thread(victim.start)
    await everyone_plays()
    for writer in writers:
        writer.stopping = True
    await playing


def _audit(store, writers) -> Tally:
    tally = Tally(sum(w.done for w in writers), sum(w.resent for w in writers))
    for table, group in itertools.groupby(writers, lambda writer: writer.table):
        log, seated = list(store.entries(table)), list(group)
        found = Counter(e.lines[0].quote if e.verb == "note" else e.verb for e in log)
        wanted = Counter(f"{w.name} {n}" for w in seated for n in range(0, w.done, 2))
        wanted["run"] = sum(writer.done // 2 for writer in seated)
        tally.lost += (wanted - found).total()
        tally.doubled += sum(max(found[key] - wanted[key], 0) for key in wanted)
        tally.adrift += not _leads_to(log, store.snapshot(table).records)
    return tally


def _leads_to(log, records) -> bool:
    state = {}
    for number, entry in enumerate(log, 1):
        if entry.number != number or any(state.get(w.id) != w.before for w in entry.writes):
            return False
        state |= {write.id: write.after for write in entry.writes}
    return {key: kept for key, kept in state.items() if kept} == {r["id"]: r for r in records}


def main(kills=100):
    print("| Store | Kills | Acknowledged | Sent again | Lost | Doubled | Tables adrift |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    faults = 0
    with ThrowawayPostgreSQL() as postgresql:
        both = {"processes": 2, "restart": postgresql}
        for name, url, count, options in (
            ("SQLite", None, kills, {}),
            ("PostgreSQL", postgresql.new_database(), kills, {}),
            (
                "PostgreSQL, crashed too; two processes",
                postgresql.new_database(),
                kills // 10,
                both,
            ),
        ):
            with tempfile.TemporaryDirectory() as folder:
                tally = survive_kills(Path(folder), url, kills=count, **options)
            print(f"| {name} | {count} | {' | '.join(f'{n:,}' for n in astuple(tally))} |")
            faults += tally.lost + tally.doubled + tally.adrift
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
