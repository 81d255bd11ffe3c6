"""Routes for building a game's definition, and for the games that a host has saved.

Reviewing and loading are imported inside their routes, so that they cost nothing at start-up.
"""

import asyncio
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.plugin.installed import load_game
from tableside.engine.referee import Referee
from tableside.log.saved_games import SavedGames
from tableside.refusal import Refusal
from tableside.server.responses.lobby import DefinitionFile, SavedGameInfo, SavedGameList
from tableside.server.routes.calls import answer, body_of, require_gm, require_host, services_of
from tableside.server.services import SeatedCaller
from tableside.server.turns import in_thread
from tableside.table.building import drafts
from tableside.table.building.drafts import DefinitionDraft, builder_of


class FileToLoad(Struct):
    draft: DefinitionDraft
    name: str
    data: bytes


class GameToSave(Struct):
    game: str
    draft: DefinitionDraft
    replaces: str = ""


async def show(request: Request) -> Response:
    seated = await _require_builder(request)
    referee = seated.table.referee
    builder = builder_of(referee.game)
    text = builder.current(referee.sight(seated.viewer))
    return answer(await in_thread(drafts.open_builder, builder, text))


async def review(request: Request) -> Response:
    from tableside.table.building.review import ReviewRequest, review

    game = (await _require_builder(request)).table.referee.game
    return answer(await in_thread(review, game, await body_of(request, ReviewRequest)))


async def changes(request: Request) -> Response:
    seated = await _require_builder(request)
    draft = await body_of(request, DefinitionDraft)

    def look(referee: Referee) -> drafts.DraftChanges:
        sight = referee.sight(referee.viewer(seated.seat))
        return drafts.changes_of(builder_of(referee.game), draft, sight)

    return answer(await seated.table.consider(look))


async def apply(request: Request) -> Response:
    seated = await _require_builder(request)
    draft = await body_of(request, DefinitionDraft)
    services_of(request).rates.imports.spend(seated.rate_key)
    effect = partial(drafts.apply_draft, builder_of(seated.table.referee.game), draft)
    await seated.table.commit(
        lambda referee: referee.enact("build", "Change the game", effect, seat=seated.seat),
        large=True,
    )
    return await show(request)


async def write_file(request: Request) -> Response:
    builder = builder_of((await _require_builder(request)).table.referee.game)
    draft = await body_of(request, DefinitionDraft)
    return answer(DefinitionFile(await in_thread(drafts.text_of, builder, draft)))


async def load_file(request: Request) -> Response:
    from tableside.exchange.definitions import load_into

    seated = await _require_builder(request)
    services_of(request).rates.imports.spend(seated.rate_key)
    file, builder = await body_of(request, FileToLoad), builder_of(seated.table.referee.game)
    return answer(await in_thread(load_into, builder, file.draft, file.data, file.name))


async def _require_builder(request: Request) -> SeatedCaller:
    seated = await require_gm(request)
    services_of(request).rates.drafts.spend(seated.rate_key)
    return seated


async def list_saved(request: Request) -> Response:
    listed = await asyncio.to_thread(_saved_games(request).listed)
    return answer(SavedGameList([SavedGameInfo(*one) for one in listed]))


async def save(request: Request) -> Response:
    saved, asked = _saved_games(request), await body_of(request, GameToSave)

    def check_and_save() -> SavedGameInfo:
        definition, text = drafts.playable(builder_of(load_game(asked.game)), asked.draft)
        if not definition.name:
            raise Refusal("Give the game a name first.")
        title, about = definition.name, definition.about
        return SavedGameInfo(*saved.save(asked.game, title, about, text, asked.replaces))

    return answer(await asyncio.to_thread(check_and_save))


async def delete_saved(request: Request) -> Response:
    await asyncio.to_thread(_saved_games(request).delete, request.path_params["id"])
    return answer({})


def _saved_games(request: Request) -> SavedGames:
    return SavedGames(require_host(request).store.database)


ROUTES = [
    Route("/api/tables/{table}/definition", show),
    Route("/api/tables/{table}/definition", apply, methods=["POST"]),
    Route("/api/tables/{table}/definition/review", review, methods=["POST"]),
    Route("/api/tables/{table}/definition/changes", changes, methods=["POST"]),
    Route("/api/tables/{table}/definition/file", write_file, methods=["POST"]),
    Route("/api/tables/{table}/definition/load", load_file, methods=["POST"]),
    Route("/api/saved-games", list_saved),
    Route("/api/saved-games", save, methods=["POST"]),
    Route("/api/saved-games/{id}", delete_saved, methods=["DELETE"]),
]
