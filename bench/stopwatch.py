"""Times calls, commands and a server's requests in CPU time. It reads clocks that need Linux."""

import resource
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil

from bench.server.process import COMMAND, Server
from tests.server.seats import new_table


def cpu_ms(pid: int) -> float:
    """Reads a process's CPU clock, by the id that clock_getcpuclockid(3) would give."""
    return 1000 * time.clock_gettime(~pid << 3 | 2)


class Stopwatch:
    def __init__(self) -> None:
        self.times = 1
        """The multiple of the usual size that is being timed."""
        self.cpu: dict[str, dict[int, float]] = defaultdict(dict)
        self.waits: dict[str, float] = {}
        """By row, the most CPU that the server spent while another table waited for one action."""

    def note(self, row: str, ms: float) -> None:
        """Keeps the slowest figure of a row that is timed several times."""
        self.cpu[row][self.times] = max(ms, self.cpu[row].get(self.times, 0))

    def call(self, row: str, work: Callable, *arguments, **keywords):
        before = time.process_time()
        result = work(*arguments, **keywords)
        self.note(row, 1000 * (time.process_time() - before))
        return result

    def command(self, row: str, line: str, environment: dict[str, str]) -> None:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [*COMMAND, *line.split()]
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
        assert done.returncode == 0, done.stderr
        after = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.note(row, 1000 * (after - before))

    def watch(self, server: Server) -> None:
        """Seats the other table, which acts for as long as a request is unanswered."""
        self._server, other = psutil.Process(server.process.pid), new_table(server, "contingency")
        note = other.offer("note")
        self._act = lambda: other.send(note, text="Meanwhile").raise_for_status()
        self._action_ms = sorted(self._wait() for _ in range(21))[10]

    def request(self, row: str, work: Callable):
        """Counts the server's CPU and its workers', less that of the other table's actions."""
        before, waits = self._clocks(), []
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            while wait([working], 0.01).not_done:
                waits.append(self._wait())
        spent = sum(ms - before.get(pid, 0) for pid, ms in self._clocks().items())
        self.note(row, spent - len(waits) * self._action_ms)
        self.waits[row] = max([*waits, self.waits.get(row, 0)])
        return working.result()

    def worst_first(self) -> list[str]:
        """Sorts the rows by their cost, in which making others wait counts ten times over."""
        costs = {
            row: max(*cpu.values(), 10 * self.waits.get(row, 0)) for row, cpu in self.cpu.items()
        }
        return sorted(costs, key=costs.get, reverse=True)

    def table(self, rows: dict[str, str]) -> str:
        """Writes some rows as Markdown. They are given by the label that each is to have."""
        lines = ["| Feature | Usual, ms | Ten times, ms | Others wait, ms |", "|---|--:|--:|--:|"]
        for label, row in rows.items():
            figures = (self.cpu[row].get(1), self.cpu[row].get(10), self.waits.get(row) or None)
            cells = ("" if ms is None else f"{ms:,.{1 if ms < 10 else 0}f}" for ms in figures)
            lines.append(f"| {label} | {' | '.join(cells)} |")
        return "\n".join(lines)

    def _wait(self) -> float:
        before = cpu_ms(self._server.pid)
        self._act()
        return cpu_ms(self._server.pid) - before

    def _clocks(self) -> dict[int, float]:
        clocks = {}
        for process in (self._server, *self._server.children()):
            with suppress(OSError):
                clocks[process.pid] = cpu_ms(process.pid)
        return clocks
