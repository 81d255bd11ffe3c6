"""Rehearse: bots play a copy of the table in other processes, and the GM watches it add up."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterator
from functools import partial
from time import monotonic
from typing import Annotated

import anyio
import anyio.to_process
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from tableside.bots.rehearsal_table import RehearsalTable
from tableside.bots.results import past_results, result_of
from tableside.bots.runs import Batch, RunTotals, play_batch, rehearsal_of
from tableside.bots.simulation import Simulation
from tableside.bots.workers import cores, lower_priority
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.policy import Temper
from tableside.engine.record import Record
from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.refusal import Refusal, Stale
from tableside.server.errors import TooOften
from tableside.server.responses import Failure
from tableside.server.responses.rehearsal import (
    DialChoice,
    HiddenChoice,
    RehearsalChoices,
    SceneChoice,
)
from tableside.server.routes.calls import answer, body_of, require_gm, services_of
from tableside.server.services import SeatedCaller, Services
from tableside.server.turns import in_thread
from tableside.server.wire import encode
from tableside.table.scenes.records import LeftScene
from tableside.table.scenes.rehearsed import keep_result, results_of

MOST_RUNS = 10_000

_REPORT_SECONDS = 0.25
_EVERYTHING = "all"


class RehearsalRequest(Struct):
    scene: str = ""
    """A scene's id; blank for the table as it stands."""
    reveal: str = ""
    """The id of a hidden thing that is in sight in the copy, or "all"."""
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 500
    seed: int | None = None
    players: Temper = "bold"
    opposition: Temper = "bold"
    sweep: str = ""


class Rehearsals:
    """All of a server's rehearsals share a process for each core, which yields to live play."""

    def __init__(self) -> None:
        self._tables: set[str] = set()
        self._workers: anyio.CapacityLimiter | None = None

    def check_room(self, services: Services, table: str) -> None:
        if table in self._tables:
            raise TooOften("This table is rehearsing already. Wait for that, or stop it.")
        if len(self._tables) >= services.settings.limits.rehearsals:
            raise TooOften("The server is busy with other rehearsals. Try again in a minute.")

    async def reports(
        self, services: Services, gm: SeatedCaller, simulation: Simulation
    ) -> AsyncIterator[bytes]:
        """Streams the report so far, one JSON line at a time, until it is whole or out of time.

        The result is kept with its scene before the last line is sent.
        """
        table = gm.table.id
        tasks: list[asyncio.Task[None]] = []
        try:
            self.check_room(services, table)
        except Refusal as refusal:
            yield encode(Failure(str(refusal))) + b"\n"
            return
        self._tables.add(table)
        try:
            batches, end = (
                simulation.batches(),
                monotonic() + services.settings.limits.rehearsal_seconds,
            )
            tasks += (asyncio.create_task(self._work(simulation, batches)) for _ in range(cores()))
            while True:
                done, working = await asyncio.wait(tasks, timeout=_REPORT_SECONDS)
                for task in done:
                    task.result()
                report = simulation.report()
                if not working or monotonic() > end or report.done == report.planned:
                    break
                yield encode(report) + b"\n"
            for task in tasks:
                task.cancel()
            if report.runs:
                await _keep(gm, simulation)
            yield encode(report) + b"\n"
        except Exception as error:  # The answer has begun, so the failure is its last line.
            yield encode(Failure(services.explain(error)[1])) + b"\n"
        finally:
            self._tables.discard(table)
            for task in tasks:
                task.cancel()

    async def _work(self, simulation: Simulation, batches: Iterator[tuple[int, Batch]]) -> None:
        self._workers = self._workers or anyio.CapacityLimiter(cores())
        for value, batch in batches:
            play = anyio.to_process.run_sync(_play, batch, cancellable=True, limiter=self._workers)
            simulation.add(value, await play)


def _play(batch: Batch) -> RunTotals:
    lower_priority()
    return play_batch(batch)


async def _keep(gm: SeatedCaller, simulation: Simulation) -> None:
    result = await in_thread(result_of, simulation)
    keep = partial(keep_result, simulation.stage.scene_id, result)
    await gm.table.commit(lambda referee: referee.enact("rehearse", "Rehearse", keep, seat=gm.seat))


def _go_to(stage: RehearsalTable, scene: str) -> None:
    if scene not in ("", stage.scene_id):
        kept = next((one for one in stage.scenes if one.id == scene), None)
        if kept is None:
            raise Stale("That scene has been deleted.")
        stage.skip_to(kept)


def _reveal(stage: RehearsalTable, chosen: str) -> None:
    things = [one for one in stage.hidden if chosen in (one.id, _EVERYTHING)]
    if chosen not in ("", _EVERYTHING) and not things:
        raise Stale("That is no longer hidden in this scene.")
    stage.reveal(things)
    stage.reveal_if_needed()


def _choices(game: Game, records: dict[str, Record], scene: str, reveal: str) -> RehearsalChoices:
    stage = RehearsalTable(game, records.values())
    scenes = [SceneChoice("", stage.title)]
    scenes += (SceneChoice(one.id, one.title, isinstance(one, LeftScene)) for one in stage.scenes)
    scene = "" if scene == stage.scene_id else scene
    _go_to(stage, scene)
    hidden = stage.hidden
    _reveal(stage, reveal)
    still_hidden = {one.id for one in stage.hidden}
    sight = Sight(State(one for one in records.values() if one.lasting), None)
    return RehearsalChoices(
        about=rehearsal_of(game).about,
        lacking=stage.lacking,
        scene=scene,
        scenes=scenes,
        dials=[DialChoice(name, one.label) for name, one in stage.dials().items()],
        hidden=[HiddenChoice(one.id, one.called) for one in hidden if not stage.made(one.id)],
        revealed=[one.called for one in hidden if one.id not in still_hidden],
        results=past_results(results_of(sight, stage.scene_id), stage, records.get),
    )


def _simulation(game: Game, records: list[Record], asking: RehearsalRequest) -> Simulation:
    stage = RehearsalTable(game, records)
    _go_to(stage, asking.scene)
    _reveal(stage, asking.reveal)
    return Simulation(
        stage,
        runs=asking.runs,
        seed=secrets.randbelow(10**6) if asking.seed is None else asking.seed,
        players=asking.players,
        opposition=asking.opposition,
        sweep=asking.sweep,
    )


async def choices(request: Request) -> Response:
    referee = (await require_gm(request)).table.referee
    scene, reveal = (request.query_params.get(name, "") for name in ("scene", "reveal"))
    look = partial(_choices, referee.game, dict(referee.state.records))
    return answer(await in_thread(look, scene, reveal))


async def rehearse(request: Request) -> Response:
    gm, services = await require_gm(request), services_of(request)
    table = gm.table
    asking = await body_of(request, RehearsalRequest)
    rehearsals: Rehearsals = request.app.state.rehearsals
    rehearsals.check_room(services, table.id)
    records = list(table.referee.state.records.values())
    simulation = await in_thread(_simulation, table.referee.game, records, asking)
    return StreamingResponse(
        rehearsals.reports(services, gm, simulation),
        headers={"cache-control": "no-store", "x-accel-buffering": "no"},
        media_type="application/x-ndjson",
    )


ROUTES = [
    Route("/api/tables/{table}/rehearsal", choices),
    Route("/api/tables/{table}/rehearsal", rehearse, methods=["POST"]),
]
