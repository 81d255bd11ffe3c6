"""What routes that only read share: the reader, a thread for long reads, and downloads."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tableside.engine.record import EVERYONE
from tableside.engine.sight import Sight
from tableside.refusal import Refusal
from tableside.server.live import LiveTable
from tableside.server.routes.calls import require_gm, require_seat
from tableside.server.turns import turn_at

T = TypeVar("T")

LONGEST_QUERY = 200
_TYPES = {
    "zip": "application/zip",
    "toml": "application/toml",
    "md": "text/markdown",
    "html": "text/html",
    "tableside.json": "application/json",
}

# One thread, so that however many long reads there are, the tables share the interpreter with one.
_long_reads = ThreadPoolExecutor(1, thread_name_prefix="long-reads")


class ReadingSeat:
    def __init__(self, table: LiveTable, marks: frozenset[str]) -> None:
        self.table = table
        self.marks = marks
        self.sight = Sight(table.referee.state, marks)
        """For use on the event loop only, where the table cannot change under it."""


async def reader_of(request: Request) -> ReadingSeat:
    """Finds the reader: the caller, all players (`?for=players`), or the GM `?as=` any seat."""
    seat = request.query_params.get("as")
    seated = await (require_gm(request) if seat else require_seat(request))
    viewer = seated.table.referee.viewer(seat or seated.seat)
    audience = request.query_params.get("for")
    if audience not in (None, "players"):
        raise Refusal("`for` takes only `players`.")
    return ReadingSeat(seated.table, frozenset(EVERYONE) if audience else viewer.marks)


def query_of(request: Request) -> str:
    query = request.query_params.get("q", "")
    if len(query) > LONGEST_QUERY:
        raise Refusal(f"A search takes at most {LONGEST_QUERY} characters.")
    return query


async def in_reading_thread(read: Callable[[], T]) -> T:
    async with turn_at("long reads"):
        return await asyncio.get_running_loop().run_in_executor(_long_reads, read)


def download(parts: Iterator[str] | Iterator[bytes], name: str, ending: str) -> Response:
    """A file that is made as it is sent, taking turns with other long reads."""

    def next_part() -> str | bytes | None:
        return next(parts, None)

    async def stream() -> AsyncIterator[str | bytes]:
        while (part := await in_reading_thread(next_part)) is not None:
            yield part

    stem = " ".join(re.sub(r"[^\w,'’()-]", " ", name).split())[-100:]
    disposition = f"attachment; filename*=UTF-8''{quote(f'{stem}.{ending}')}"
    headers = {"content-disposition": disposition, "cache-control": "no-store"}
    return StreamingResponse(stream(), headers=headers, media_type=_TYPES[ending])
