"""The one thread that writes entries. Those that arrive during a commit share the next one."""

import asyncio
from queue import SimpleQueue
from threading import Thread
from time import monotonic, sleep

from tableside.log.appends import Append
from tableside.log.store import Store
from tableside.server.metrics import Metrics

_LULL = 0.002
_LONGEST_WAIT = 0.02

_Waiting = tuple[Append, asyncio.Future[bool]]


class CommitWriter:
    """It has a plain thread, which spares each commit an executor's task, futures and locks."""

    def __init__(self, store: Store, metrics: Metrics) -> None:
        self._metrics = metrics
        self._store = store
        self._waiting: SimpleQueue[_Waiting | None] = SimpleQueue()
        self._thread = Thread(target=self._write_all, name="commit-writer", daemon=True)
        self._thread.start()

    def write(self, append: Append) -> asyncio.Future[bool]:
        """Stores an entry, and returns False if its number or its request was taken."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.put((append, done))
        return done

    async def close(self) -> None:
        """Writes whatever is waiting, and ends the thread."""
        self._waiting.put(None)
        await asyncio.to_thread(self._thread.join)

    def _write_all(self) -> None:
        taken: list[_Waiting | None] = []
        while None not in taken:
            was_crowded = len(taken) > 2
            taken = [self._waiting.get()]
            if was_crowded:
                self._wait_for_a_lull()
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            if group := [one for one in taken if one]:
                self._write(group)

    def _wait_for_a_lull(self) -> None:
        """Waits for more entries while they pour in, since several cost no more than one."""
        seen, until = -1, monotonic() + _LONGEST_WAIT
        while self._waiting.qsize() > seen and monotonic() < until:
            seen = self._waiting.qsize()
            sleep(_LULL)

    def _write(self, group: list[_Waiting]) -> None:
        self._metrics.commits.observe(len(group))
        written: list[bool] | Exception
        try:
            written = self._store.append([append for append, _ in group])
        except Exception as error:
            written = error
        group[0][1].get_loop().call_soon_threadsafe(_report, group, written)


def _report(group: list[_Waiting], written: list[bool] | Exception) -> None:
    for index, (_, done) in enumerate(group):
        if done.cancelled():
            continue
        if isinstance(written, Exception):
            done.set_exception(written)
        else:
            done.set_result(written[index])
