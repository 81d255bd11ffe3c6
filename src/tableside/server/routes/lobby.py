"""Routes for the server as a whole: its health, its games, and making and listing tables."""

import asyncio
from functools import partial
from typing import Any

from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.forms.fields import Preview
from tableside.engine.plugin.game import Starter
from tableside.engine.plugin.installed import installed_games, load_game
from tableside.log.saved_games import SavedGames
from tableside.log.store import Store
from tableside.server.messages import describe
from tableside.server.responses.lobby import GameList, SavedTable, TableList
from tableside.server.responses.seats import CreatedTable, SeatToken
from tableside.server.routes.calls import (
    answer,
    body_of,
    is_open,
    may_quit,
    require_creator,
    require_host,
    services_of,
)
from tableside.table.building.drafts import builder_of
from tableside.table.house_rules import preview_rules
from tableside.table.new_tables import create_table
from tableside.table.opening import new_referee


class NewTable(Struct):
    game: str
    starter: bool | str | None = None
    title: str | None = None
    name: str | None = None
    rules: dict[str, Any] | None = None
    saved: str = ""
    """The id of one of the host's saved games, which takes the place of a starter."""


class RulesRequest(Struct):
    rules: dict[str, Any] = {}


async def health(request: Request) -> Response:
    services = services_of(request)
    await services.look_up(services.store.database.read, "SELECT 1 FROM tableside")
    return answer({"ready": True})


async def metrics(request: Request) -> Response:
    text = generate_latest(require_host(request).metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_LATEST)


async def games(request: Request) -> Response:
    listed = [describe(game) for game in installed_games().values()]
    return answer(GameList(listed, is_open(request), may_quit(request)))


async def house_rules(request: Request) -> Response:
    """Previews the house rules of a table that has yet to be made."""
    if not is_open(request):
        require_host(request)
    asking = await body_of(request, RulesRequest, from_stranger=True)
    return answer(await asyncio.to_thread(_preview, request.path_params["game"], asking.rules))


def _preview(game: str, rules: dict[str, Any]) -> Preview:
    referee, _, _ = new_referee(load_game(game))
    return preview_rules(referee, rules)


async def list_tables(request: Request) -> Response:
    tables = await asyncio.to_thread(require_host(request).store.tables)
    return answer(TableList([SavedTable(*listed) for listed in tables]))


async def create(request: Request) -> Response:
    services = await require_creator(request)
    new = await body_of(request, NewTable, from_stranger=True)
    make = partial(
        create_table, title=new.title or "", gm=(new.name or "").strip(), rules=new.rules
    )
    starter: Starter | str | bool = new.starter or False
    if new.saved:
        starter = await asyncio.to_thread(_saved_starter, require_host(request).store, new)
    keys = await asyncio.to_thread(make, services.store, new.game, starter)
    return answer(CreatedTable(**keys._asdict()))


def _saved_starter(store: Store, new: NewTable) -> Starter:
    builder = builder_of(load_game(new.game))
    title, text = SavedGames(store.database).read(new.game, new.saved)
    return Starter(new.saved, title, "", partial(builder.apply, text))


async def delete(request: Request) -> Response:
    services = require_host(request)
    table = request.path_params["table"]
    await asyncio.to_thread(services.store.delete, table)
    await services.tables.check_credentials(table)
    services.tables.by_id.pop(table, None)
    return answer({})


async def reissue_gm(request: Request) -> Response:
    services = require_host(request)
    table = await services.tables.open(request.path_params["table"])
    token = await asyncio.to_thread(services.store.credentials.reissue, table.id, table.campaign.gm)
    await table.watchers.check_credentials()
    return answer(SeatToken(token))


ROUTES = [
    Route("/api/health", health),
    Route("/api/games", games),
    Route("/api/games/{game}/house-rules", house_rules, methods=["POST"]),
    Route("/api/tables", list_tables),
    Route("/api/tables", create, methods=["POST"]),
    Route("/api/tables/{table}", delete, methods=["DELETE"]),
    Route("/api/tables/{table}/gm", reissue_gm, methods=["POST"]),
    Route("/metrics", metrics),
]
