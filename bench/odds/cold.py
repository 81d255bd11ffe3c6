"""Times odds against a peer's, each in a fresh process so that no cache helps either."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

_SCRIPT = """
import time
{setup}
start = time.process_time()
result = {call}
spent = time.process_time() - start
import hashlib, sys
sys.set_int_max_str_digits(0)
print(spent * 1000, hashlib.sha256(repr(sorted(map(repr, {items}))).encode()).hexdigest())
"""


def _run(setup: str, call: str, items: str, runs: int) -> tuple[float, str]:
    times = []
    # A slow case is steady enough after one run.
    while len(times) < runs and sum(times) < 2000:
        done = subprocess.run(
            [sys.executable, "-c", _SCRIPT.format(setup=setup, call=call, items=items)],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        spent, digest = done.stdout.split()
        times.append(float(spent))
    return min(times), digest


def cold_ms(setup: str, call: str, runs: int = 3) -> float:
    """The least CPU time of the expression `call`, after the untimed statements `setup`."""
    return _run(setup, call, "()", runs)[0]


def compare(ours: str, peer: str, cases: Mapping[str, tuple[str, str]], runs: int = 3) -> None:
    """Print a Markdown table. Both calls of a case must give the same mapping of chances."""
    print("| Question | icepool, ms | tableside, ms | Times faster |\n|---|--:|--:|--:|")
    for name, (our_call, peer_call) in cases.items():
        our_ms, our_answer = _run(ours, our_call, "result.items()", runs)
        peer_ms, peer_answer = _run(peer, peer_call, "result.items()", runs)
        if our_answer != peer_answer:
            sys.exit(f"The answers differ for {name}.")
        print(f"| {name} | {peer_ms:,.1f} | {our_ms:,.2f} | {peer_ms / our_ms:,.1f} |", flush=True)
