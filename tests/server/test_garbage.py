"""A busy server puts off its full garbage collection, so play must leave no cycles behind."""

import asyncio
import json
import signal
import sys

from bench.server.process import Server
from bench.server.tables import PlayedTable, seat_party
from tests.server.seats import eventually, metric

GAMES = ("breakdown", "contingency", "turbopulp", "plot-stress", "fate")
# On a signal, it lists the classes of ours that only a garbage collection would free.
REPORTING = """
import gc, json, signal
from functools import partial
from tableside.cli import main
from tableside.server import garbage, settings

def report(*_):
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    kinds = {f"{type(one).__module__}.{type(one).__name__}" for one in gc.garbage}
    print("Garbage:", json.dumps([kind for kind in kinds if "tableside" in kind]), flush=True)

settings.Limits = partial(settings.Limits, idle_seconds=0.3)
garbage.keep_collections_short = lambda: (gc.freeze(), gc.disable())
signal.signal(signal.SIGUSR1, report)
main()
"""


def test_tables_that_were_played_and_closed_leave_no_cycles(tmp_path):
    async def play(game):
        table = await PlayedTable().sit([server.port], *seat_party(server, game))
        table.random.seed(1)
        for _ in range(25):
            await table.act()
        table.hang_up()

    with Server(tmp_path, command=(sys.executable, "-c", REPORTING)) as server:
        for game in GAMES:
            asyncio.run(play(game))
        eventually(lambda: metric(server, "tableside_open_tables") == 0)
        server.process.send_signal(signal.SIGUSR1)
        report = eventually(lambda: server.log.read_text().partition("Garbage:")[2])
    assert json.loads(report) == []
