"""The application: every route, behind the guard, with each failure put into a sentence."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tableside.server import client
from tableside.server.bots import LiveBots
from tableside.server.guard import Guarded
from tableside.server.orders import LiveOrders
from tableside.server.responses import Failure
from tableside.server.routes import (
    atlas,
    atlas_editing,
    building,
    copying,
    discord,
    exchange,
    joining,
    journal,
    lobby,
    notes,
    odds_page,
    pictures,
    play,
    quitting,
    rehearsal,
    returning,
    rules,
    sharing,
    solo,
)
from tableside.server.routes.calls import answer
from tableside.server.services import Services
from tableside.server.sockets import Sockets
from tableside.server.turns import CALLER, Caller
from tableside.server.upkeep import upkeep

ROUTES = [
    *play.ROUTES,
    *joining.ROUTES,
    *returning.ROUTES,
    *lobby.ROUTES,
    *sharing.ROUTES,
    *odds_page.ROUTES,
    *quitting.ROUTES,
    *rules.ROUTES,
    *atlas.ROUTES,
    *atlas_editing.ROUTES,
    *journal.ROUTES,
    *exchange.ROUTES,
    *copying.ROUTES,
    *pictures.ROUTES,
    *notes.ROUTES,
    *discord.ROUTES,
    *solo.ROUTES,
    *building.ROUTES,
    *rehearsal.ROUTES,
    *client.ROUTES,
]

_NO_ROUTE = {
    "Not Found": "There is nothing at that address.",
    "Method Not Allowed": "That address does not take that method.",
}


def create_app(services: Services, ready: Callable[[], None]) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with upkeep(services):
            ready()
            if services.settings.share:
                await services.sharing.start(app)
            try:
                yield
            finally:
                await services.sharing.stop()

    app = Starlette(
        routes=ROUTES,
        middleware=[
            Middleware(Guarded, services.guard),
            Middleware(Sockets, services),
            Middleware(_ExplainFailures, services),
        ],
        exception_handlers={HTTPException: _no_route},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    app.state.services = services
    app.state.picture_sizes = pictures.RenditionCache()
    app.state.rehearsals = rehearsal.Rehearsals()
    services.tables.listeners.append(LiveOrders(services).notice)
    services.tables.listeners.append(LiveBots(services).notice)
    return app


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = answer(Failure(_NO_ROUTE.get(error.detail, error.detail)), error.status_code)
    response.headers.update(error.headers or {})
    return response


class _ExplainFailures:
    """Answers a refusal or a bug with a sentence, and charges each request's time to its caller."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = False

        async def note_the_start(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        async def serve() -> None:
            try:
                await self._app(scope, receive, note_the_start)
            finally:
                shares.release(caller)

        shares, caller = self._services.shares, Caller()
        CALLER.set(caller)
        try:
            await shares.charging(caller, serve())
        except Exception as error:
            status, sentence = self._services.explain(error)
            if started:
                # Uvicorn then cuts the download off, so that nobody takes it for a whole one.
                return
            response = answer(Failure(sentence), status)
            if status == 401:
                response.headers["www-authenticate"] = "Bearer"
            elif status in (429, 503):
                response.headers["retry-after"] = "5"
            await response(scope, receive, send)
