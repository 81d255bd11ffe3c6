"""How an entry reaches the store, in a server and in a program that blocks."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.log.appends import Append
from tableside.log.entry import Entry
from tableside.refusal import Refusal

Decide = Callable[[Referee], Entry[Record]]
"""Makes the next entry, or raises a Refusal. It may be called more than once."""
Prepared = tuple[Entry[Record], Append]


async def decide_and_store(
    prepare: Callable[[], Awaitable[Prepared]],
    write: Callable[[Append], Awaitable[bool]],
    was_done: Callable[[], Awaitable[bool]],
    catch_up: Callable[[], Awaitable[bool]],
) -> Prepared | None:
    """Gives an entry that is stored but not yet applied, or None if its request `was_done` before.

    Whoever loses a race for an entry's number catches up and decides again. `catch_up` says
    whether there was anything to take in.
    """
    while True:
        try:
            entry, append = await prepare()
        except Refusal:
            # The request may be a retry, or rest on something that another process has just done.
            if await was_done():
                return None
            if await catch_up():
                continue
            raise
        if await write(append):
            return entry, append
        if await was_done():
            return None
        if not await catch_up():
            raise RuntimeError("The store turned down an entry for no known reason.")


def commit_blocking(*steps: Callable[..., object]) -> Prepared | None:
    """Runs `decide_and_store` with steps that block. They never suspend, so it needs no loop."""

    def awaitable(step: Callable[..., object]) -> Callable[..., Awaitable[Any]]:
        async def run(*arguments: object) -> object:
            return step(*arguments)

        return run

    try:
        decide_and_store(*map(awaitable, steps)).send(None)
    except StopIteration as finished:
        return cast("Prepared | None", finished.value)
    raise AssertionError("A blocking step was suspended.")
