"""What a table costs the server, beside boardgame.io: `python -m bench.server [PART…]`.

`paced` gives the CPU time of a table's minute at a human pace, and `saturated` that of an action
when tables never pause. `postgresql` adds that store to the latter. `crowd` times each action of
2,000 tables.
"""

import argparse
import asyncio
import gc
import random
import resource
import statistics
import time
from contextlib import ExitStack

import uvloop

from bench.server.contenders import floor, ours, peer, together
from bench.server.postgresql import ThrowawayPostgreSQL
from bench.server.tables import PlayedTable, RaceTable, Table

GAMES = ("breakdown", "contingency", "turbopulp", "plot-stress", "fate")
PAUSE = 10
"""The seconds between a table's actions, at a human pace."""
PEER_PING_SECONDS = 25
WARM_UP_ACTIONS = 20


def rivals(options):
    return {"boardgame.io, in memory": peer(), "Our libraries alone": floor()} | our_own(options)


def our_own(options):
    return {
        "The like action": ours(RaceTable, ["race"]),
        "Real play with odds": ours(PlayedTable, options.games),
    }


async def warm_up(contender):
    """Gives a compiler some actions to work on, and each table some history."""
    for _ in range(WARM_UP_ACTIONS):
        await together(table.act() for table in contender.tables)


async def at_human_pace(tables, beats):
    """Has each table act once in each pause. Gives the milliseconds that each action took."""
    times, offsets = [], random.Random(0)

    async def play(table, offset):
        for beat in range(beats):
            await asyncio.sleep(start + offset + PAUSE * beat - time.monotonic())
            asked = time.perf_counter()
            await table.act()
            times.append((time.perf_counter() - asked) * 1000)

    # The driver's own collections would count as the server's delays.
    gc.collect()
    gc.disable()
    start = time.monotonic()
    plays = (play(table, offsets.uniform(0, PAUSE)) for table in tables)
    await asyncio.gather(*plays, asyncio.sleep(PAUSE * beats))
    gc.enable()
    return times


async def paced(options):
    """All servers run at once, so that whatever else slows the machine slows them alike."""
    count, beats = options.tables, round(options.seconds / PAUSE)
    idle = {"boardgame.io, idle": peer(), "tableside, idle": ours(Table, options.games)}
    with ExitStack() as stack:
        servers = {name: stack.enter_context(one) for name, one in (rivals(options) | idle).items()}
        playing = [server for name, server in servers.items() if name not in idle]
        # Tables that all arrived together would be pinged together, which is cheaper than in life.
        for _ in range(count):
            arrivals = (server.seat(1) for server in servers.values())
            await asyncio.gather(*arrivals, asyncio.sleep(PEER_PING_SECONDS / count))
        for server in playing:
            await warm_up(server)
        before = {name: server.cpu_seconds() for name, server in servers.items()}
        await at_human_pace([table for server in playing for table in server.tables], beats)
        spent = {name: server.cpu_seconds() - before[name] for name, server in servers.items()}
    costs = {name: seconds * 1000 / count * 60 / (beats * PAUSE) for name, seconds in spent.items()}
    compare(f"{count} tables", "CPU ms for a table's minute", costs)


async def saturated(options, contenders=None):
    async def play(table, until):
        done = 0
        while time.monotonic() < until:
            await table.act()
            done += 1
        return done

    costs = {}
    for name, contender in (contenders or rivals(options)).items():
        with contender as server:
            await server.seat(options.tables)
            await warm_up(server)
            until, before = time.monotonic() + options.seconds / 10, server.cpu_seconds()
            actions = sum(await asyncio.gather(*(play(table, until) for table in server.tables)))
            costs[name] = (server.cpu_seconds() - before) * 1000 / actions
    compare(f"{options.tables} tables", "CPU ms for an action", costs)


async def postgresql(options):
    with ThrowawayPostgreSQL() as database:
        stores = {
            "SQLite": ours(RaceTable, ["race"]),
            "PostgreSQL, its own CPU included": ours(RaceTable, ["race"], 1, database),
            "PostgreSQL, with two processes": ours(RaceTable, ["race"], 2, database),
        }
        await saturated(options, stores)


async def crowd(options):
    print(f"| {options.crowd:,} tables | Median ms | p99 ms | Slowest ms | KB a table |")
    print("|---|--:|--:|--:|--:|")
    for name, contender in our_own(options).items():
        with contender as server:
            await server.seat(len(options.games))
            await warm_up(server)
            server.hang_up()
            empty = server.processes[0].memory_info().rss
            for _ in range(options.crowd // 50):
                await server.seat(50)
            times = await at_human_pace(server.tables, round(options.seconds / PAUSE))
            size = (server.processes[0].memory_info().rss - empty) / len(server.tables) / 1000
        middle, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"| {name} | {middle:.1f} | {p99:.1f} | {max(times):.1f} | {size:.0f} |")
    print()


def compare(heading, measure, costs):
    print(f"| {heading} | {measure} | Times the first |\n|---|--:|--:|")
    for name, cost in costs.items():
        print(f"| {name} | {cost:.2f} | {cost / next(iter(costs.values())):.2f} |")
    print()


PARTS = {part.__name__: part for part in (paced, saturated, postgresql, crowd)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--seconds", type=float, default=90, help="a tenth of this when saturated")
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--crowd", type=int, default=2000)
    parser.add_argument("--games", nargs="+", default=GAMES)
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    for part in options.parts:
        uvloop.run(PARTS[part](options))


if __name__ == "__main__":
    main()
