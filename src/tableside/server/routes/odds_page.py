"""Odds with no table: the questions that can be asked, and their answers."""

from collections.abc import Sequence

import anyio
import anyio.to_process
from msgspec import convert
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.dice.odds.exact import ANY_DICE
from tableside.dice.questions.question import Question
from tableside.engine.plugin.installed import installed_games
from tableside.refusal import Refusal
from tableside.server.responses.odds import OddsQuestion, OddsSubject, OddsSubjects
from tableside.server.routes.calls import answer, body_of, caller_of, services_of
from tableside.server.routes.odds_answers import OddsRequest, work_out
from tableside.server.turns import lock_for

MOST_SECONDS = 20


def _questions(questions: Sequence[Question]) -> list[OddsQuestion]:
    return convert(questions, list[OddsQuestion], from_attributes=True)


async def list_questions(request: Request) -> Response:
    games = [
        OddsSubject(name, game.title, _questions(game.odds), game.theme)
        for name, game in installed_games().items()
        if game.odds
    ]
    return answer(OddsSubjects([OddsSubject("", "Any dice", _questions([ANY_DICE])), *games]))


async def answer_question(request: Request) -> Response:
    """Answers a question of odds. Anyone may ask, so all share one process, apart from the tables.

    A thread would not do: Python holds its lock for the whole of a long multiplication.
    """
    asking = await body_of(request, OddsRequest, from_stranger=True)
    services, caller = services_of(request), caller_of(request)
    with services.questions.held(caller), anyio.move_on_after(MOST_SECONDS):
        # An address has one place in the worker's queue, so others wait for only one of its.
        async with lock_for("odds page", caller):
            body = await anyio.to_process.run_sync(
                work_out, asking, cancellable=True, limiter=services.question_worker
            )
        kind = "text/csv" if asking.format == "csv" else "application/json"
        return Response(body, media_type=kind)
    raise Refusal(f"Those odds took over {MOST_SECONDS} seconds. Try fewer or smaller dice.")


ROUTES = [
    Route("/api/odds", list_questions, methods=["GET"]),
    Route("/api/odds", answer_question, methods=["POST"]),
]
