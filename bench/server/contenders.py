"""The servers that are compared: each is started, and given tables of connected seats."""

import asyncio
import itertools
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from bench.server.process import Server, free_port, wait_for_port
from bench.server.tables import FloorTable, PeerTable, seat_party

PEER = Path(__file__).with_name("peer")


async def together(works, at_once=50):
    gate = asyncio.Semaphore(at_once)

    async def gated(work):
        async with gate:
            return await work

    return await asyncio.gather(*map(gated, works))


class Contender:
    """One or more processes. `prepare` makes a table, and gives the coroutine that seats it."""

    def __init__(self, pids, prepare):
        self.processes = [psutil.Process(pid) for pid in pids]
        self.prepare, self.tables = prepare, []

    async def seat(self, count):
        self.tables += await together([self.prepare() for _ in range(count)])

    def hang_up(self):
        while self.tables:
            self.tables.pop().hang_up()

    def cpu_seconds(self) -> float:
        """Of these processes and all that they have started."""
        family = [one for root in self.processes for one in (root, *root.children(recursive=True))]
        return sum(sum(one.cpu_times()[:4]) for one in family)


@contextmanager
def program(command, kind, **options):
    """A server that takes its port as its last argument."""
    port = free_port()
    with subprocess.Popen([*command, str(port)], **options) as process, ExitStack() as stack:
        stack.callback(process.kill)
        wait_for_port(port, process)
        contender = Contender([process.pid], lambda: kind().sit(port))
        stack.callback(contender.hang_up)
        yield contender


def peer():
    if not (PEER / "node_modules").exists():
        install = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--silent"]
        subprocess.run(install, cwd=PEER, check=True)
    environment = os.environ | {"NODE_ENV": "production"}
    return program(["node", "server.cjs"], PeerTable, cwd=PEER, env=environment)


@contextmanager
def floor():
    with (
        tempfile.TemporaryDirectory() as folder,
        program([sys.executable, "-m", "bench.server.floor", folder], FloorTable) as contender,
    ):
        yield contender


@contextmanager
def ours(kind, games, processes=1, postgresql=None):
    database = postgresql and postgresql.new_database()
    installed, games = {"race": "bench.server.race:GAME"}, itertools.cycle(games)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = [
            stack.enter_context(Server(Path(folder), database, games=installed))
            for _ in range(processes)
        ]
        ports = [server.port for server in servers]
        pids = [server.process.pid for server in servers] + ([postgresql.pid] if postgresql else [])
        contender = Contender(pids, lambda: kind().sit(ports, *seat_party(servers[0], next(games))))
        stack.callback(contender.hang_up)
        yield contender
