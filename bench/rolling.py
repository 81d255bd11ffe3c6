"""Parsing and rolling against the d20 package, and whole commands: python bench/rolling.py"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import d20

import tableside
from tableside.dice.notation.reading import parse

# Notation that both read the same way.
DICE = ["1d20", "1d20+5", "4d6kh3", "(2d6+1)*2", "1d8[Grace]+2d6-1", "100d6"]
COMMANDS = ["roll 4dF", "odds 4dF", "odds 20d10kh5", "odds contingency --dice 3"]


def microseconds(call: Callable[[], object], times: int = 1000) -> float:
    def once() -> float:
        start = time.process_time()
        for _ in range(times):
            call()
        return (time.process_time() - start) / times * 1e6

    return min(once() for _ in range(5))


def row(text: str, cached: bool) -> str:
    roller = d20.Roller()

    def theirs() -> int:
        if not cached:
            roller._parse_cache.clear()
        return roller.roll(text).total

    def ours() -> int:
        if not cached:
            parse.cache_clear()
        return tableside.roll(text).total

    peer, own = microseconds(theirs), microseconds(ours)
    return f"| `{text}` | {'yes' if cached else 'no'} | {peer:.1f} | {own:.1f} | {peer / own:.1f} |"


def process_ms(command: str, environment: dict[str, str]) -> tuple[float, float]:
    """The CPU time and the time on the clock of one whole run."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    program = Path(sys.executable).with_name("tableside")
    subprocess.run(
        [program, *command.split()], env=environment, stdout=subprocess.DEVNULL, check=True
    )
    after, clock = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu * 1000, clock * 1000


if __name__ == "__main__":
    print("| Dice | Parse cached | d20, µs | tableside, µs | Times faster |")
    print("|---|---|--:|--:|--:|")
    for cached in (True, False):
        for text in DICE:
            print(row(text, cached), flush=True)
    print("\n| Whole process, median of 9 | CPU, ms | Clock, ms |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as cache:
        # With compiled bytecode, as after an ordinary install.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        for command in COMMANDS:
            runs = [process_ms(command, environment) for _ in range(9)]
            cpu, clock = (sorted(column)[4] for column in zip(*runs, strict=True))
            print(f"| `tableside {command}` | {cpu:.0f} | {clock:.0f} |")
