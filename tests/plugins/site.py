"""Running tableside with another folder of packages beside it."""

import os
import subprocess

from bench.server.process import COMMAND, ROOT

EXAMPLE = ROOT / "examples" / "low-tide"


def run_with(site, *arguments, command=COMMAND):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (site, ROOT)))}
    return subprocess.run(
        [*command, *map(str, arguments)], env=environment, capture_output=True, encoding="utf-8"
    )
