"""`tableside serve`, with those limits lowered that would take minutes or gigabytes to reach."""

from functools import partial

from tableside.cli import main
from tableside.server import settings

settings.Limits = partial(
    settings.Limits,
    greeting_seconds=0.5,
    idle_seconds=0.5,
    silent_seconds=0.5,
    ping_seconds=3,
    connections=8,
    strangers=3,
)
main()
