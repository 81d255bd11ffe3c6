"""What our libraries cost with no tableside: `python -m bench.server.floor FOLDER PORT`.

For each message, a thread writes one row to disk. Five sockets then get news, and one a reply.
"""

import asyncio
import sqlite3
import sys
from collections import defaultdict
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import uvicorn

ENTRY, NEWS = "x" * 2500, "x" * 1200
waiting, seats = SimpleQueue(), defaultdict(list)


def write_all(folder):
    database = sqlite3.connect(folder / "floor.sqlite3", isolation_level=None)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (a)")
    while done := waiting.get():
        database.execute("INSERT INTO log VALUES (?)", [ENTRY])
        done.get_loop().call_soon_threadsafe(done.set_result, None)


async def app(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    seats[scope["path"]].append(send)
    while (await receive())["type"] == "websocket.receive":
        waiting.put(done := asyncio.Future())
        await done
        for seat in seats[scope["path"]]:
            await seat({"type": "websocket.send", "text": NEWS})
        await send({"type": "websocket.send", "text": "reply"})


if __name__ == "__main__":
    Thread(target=write_all, args=[Path(sys.argv[1])], daemon=True).start()
    options = {"ws": "websockets-sansio", "ws_ping_interval": None, "log_level": "error"}
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[2]), lifespan="off", **options)
