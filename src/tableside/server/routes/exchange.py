"""Routes for bringing files to a table or to the server, and for taking them away."""

import tempfile
from functools import partial
from typing import cast, get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.record import Character
from tableside.exchange.bundle import Bundle
from tableside.exchange.campaign import Saved, host_campaign, write_campaign
from tableside.exchange.character import write_character
from tableside.exchange.files import LARGEST_FILE, read_file
from tableside.exchange.formats import ENDING
from tableside.exchange.placing import Placing, Role
from tableside.exchange.report import report_of
from tableside.refusal import Refusal
from tableside.server.routes.calls import (
    answer,
    chunks_of,
    hall_of,
    is_host,
    require_creator,
    require_gm,
    require_seat,
)
from tableside.server.routes.readers import at_length, download, reader_of
from tableside.table.campaign import request_key

LARGEST_FOR_A_GM = 100_000_000
"""Also for a campaign that comes to an open server without the host's key."""
LARGEST_FOR_A_PLAYER = 5_000_000


async def import_to_table(request: Request) -> Response:
    sitting = await require_seat(request)
    hall_of(request).imports.spend((sitting.table.id, sitting.seat))
    read = await _upload(
        request, LARGEST_FOR_A_GM if sitting.viewer.is_gm else LARGEST_FOR_A_PLAYER
    )
    if isinstance(read, Saved):
        raise Refusal(
            "That is a whole campaign. Import it from “All tables”, as a table of its own."
        )
    placing = Placing(read, sitting.seat, _roles(request))
    if _is_preview(request):
        await sitting.table.consider(placing.decide)
    else:
        key = request_key(sitting.token, request.query_params.get("request", ""))
        await sitting.table.commit(partial(placing.carry_out, request=key), request=key, large=True)
    return answer(placing.report)


async def import_campaign(request: Request) -> Response:
    hall = await require_creator(request)
    read = await _upload(request, LARGEST_FILE if is_host(request) else LARGEST_FOR_A_GM)
    if isinstance(read, Bundle):
        raise Refusal(f"That is {read.source}, not a campaign. Open a table, and import it there.")
    if _is_preview(request):
        return answer(await at_length(partial(report_of, read)))
    keys = await at_length(partial(host_campaign, read, hall.store))
    return answer(keys._asdict())


async def export_campaign(request: Request) -> Response:
    table = (await require_gm(request)).table
    return download(write_campaign(table.campaign), table.referee.settings.title, ENDING)


async def export_character(request: Request) -> Response:
    reader = await reader_of(request)
    character = reader.sight.get(Character, request.path_params["character"])
    text = write_character(character, reader.table.referee.game, reader.sight)
    return download(iter([text]), character.name, ENDING)


async def list_characters(request: Request) -> Response:
    characters = (await reader_of(request)).sight.all(Character)
    return answer({"characters": [{"id": one.id, "name": one.name} for one in characters]})


async def _upload(request: Request, most: int) -> Bundle | Saved:
    """The body is the file itself. It goes to disk as it comes, so its size costs no memory."""
    name = request.query_params.get("name", "")[-200:] or "file.json"
    with tempfile.TemporaryFile() as file:
        async for chunk in chunks_of(request, most):
            file.write(chunk)
        file.flush()
        return await at_length(partial(read_file, file, name))


def _is_preview(request: Request) -> bool:
    return "preview" in request.query_params


def _roles(request: Request) -> list[Role] | None:
    if not (typed := request.query_params.get("roles")):
        return None
    if not set(roles := typed.split(",")) <= set(get_args(Role)):
        raise Refusal(f"Each of `roles` is one of these: {', '.join(get_args(Role))}.")
    return cast("list[Role]", roles)


ROUTES = [
    Route("/api/import", import_campaign, methods=["POST"]),
    Route("/api/tables/{table}/import", import_to_table, methods=["POST"]),
    Route("/api/tables/{table}/export", export_campaign),
    Route("/api/tables/{table}/characters", list_characters),
    Route("/api/tables/{table}/characters/{character}", export_character),
]
