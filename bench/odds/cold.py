"""Times a question in a fresh process, so that no cache helps either side."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

_SCRIPT = """
import time
{setup}
start = time.process_time()
result = {call}
spent = time.process_time() - start
import hashlib
from fractions import Fraction
chances = sorted(result.items()) if {compared} else []
assert all(type(chance) is Fraction for _, chance in chances)
exact = [(outcome, hex(chance.numerator), hex(chance.denominator)) for outcome, chance in chances]
print(spent * 1000, hashlib.sha256(repr(exact).encode()).hexdigest())
"""


class Timed(NamedTuple):
    """An expression to time, after some untimed statements."""

    setup: str
    call: str

    def run(self, *, compared: bool) -> tuple[float, str]:
        """Returns the CPU time in milliseconds, and a digest of the answer if it is `compared`."""
        script = _SCRIPT.format(setup=self.setup, call=self.call, compared=compared)
        command, root = [sys.executable, "-c", script], Path(__file__).parents[2]
        spent, digest = subprocess.check_output(command, cwd=root, text=True).split()
        return float(spent), digest


class Row(NamedTuple):
    """One question. If icepool is asked too, both calls must give the same dict of fractions."""

    name: str
    ours: Timed
    icepool: Timed | None = None
    goal: int = 10
    """How many times faster than icepool we aim to be."""
