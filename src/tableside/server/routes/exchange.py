"""Routes for bringing files to a table or to the server, and for taking them away."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast, get_args

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.exchange.bundle import Bundle, ImportRole
from tableside.exchange.campaign import write_campaign
from tableside.exchange.campaign_upload import check_campaign, host_campaign
from tableside.exchange.character import character_file, file_text
from tableside.exchange.file_kinds import FileKind, check_limits, kind_of
from tableside.exchange.files import read_bundle
from tableside.exchange.formats import ENDING
from tableside.exchange.limits import LARGEST_FILE
from tableside.exchange.markdown.amending import amend
from tableside.exchange.markdown.known import KnownNotes, known_notes
from tableside.exchange.placing import ForTheGm, Placing, UpToDate
from tableside.refusal import Refusal
from tableside.server.responses.files import CharacterList, LeftOut
from tableside.server.responses.seats import CreatedTable, Named
from tableside.server.routes.calls import (
    answer,
    caller_of,
    chunks_of,
    is_host,
    require_creator,
    require_gm,
    require_seat,
    services_of,
)
from tableside.server.routes.readers import download, in_reading_thread, reader_of
from tableside.server.uploads import read_apart, received
from tableside.table.adventures.adventure import SavedAdventure
from tableside.table.adventures.pictures import with_pictures
from tableside.table.adventures.saving import save_adventure
from tableside.table.appending import request_key
from tableside.table.atlas.records import Page
from tableside.table.cast.people import characters_anywhere
from tableside.table.pictures.records import Picture

LARGEST_FOR_A_GM = 100_000_000
"""Also for a campaign that comes to an open server without the host's key."""
LARGEST_VAULT = 500_000_000
"""For a zip file that a GM sends, which is mostly pictures and is never whole in memory."""
LARGEST_FOR_A_PLAYER = 5_000_000
_SLICE = 1_000_000


async def import_to_table(request: Request) -> Response:
    seated, services = await require_seat(request), services_of(request)
    table, viewer, roles = seated.table, seated.viewer, _roles(request)
    if viewer.seat.role == "screen":
        raise ForTheGm(table.referee.game)
    services.rates.imports.spend(seated.rate_key)
    most = LARGEST_FOR_A_GM if viewer.is_gm else LARGEST_FOR_A_PLAYER
    if viewer.is_gm and _name(request).lower().endswith(".zip"):
        most = LARGEST_VAULT
    async with received(chunks_of(request, most)) as path:
        kind = _kind_of(path, request)
        if kind == "campaign":
            raise Refusal(
                "That is a whole campaign. Import it from “All tables”, as a table of its own."
            )
        if kind != "json" and not viewer.is_gm:
            raise ForTheGm(table.referee.game)
        async with services.uploads.turn(table.id):
            amendments = [request.query_params.get(key, "") for key in ("kinds", "secrets")]
            outlined = not (_is_preview(request) or any(amendments))
            state = table.referee.state
            pages, pictures = state.copy_of(Page), state.copy_of(Picture)
            known = await asyncio.to_thread(known_notes, pages, pictures, outlined=outlined)
            if is_separate := "separate" in request.query_params:
                known = replace(known, vaults={})
            bundle = await _read(path, _name(request), kind, notes=viewer.is_gm, known=known)
            if is_separate:
                bundle.world.origin = replace(bundle.world.origin, vault="")
            amend(bundle.world, *amendments)
            placing = Placing(bundle, seated.seat, roles, table.pictures)
            if _is_preview(request):
                await table.consider(placing.decide)
            else:
                key = request_key(seated.token, request.query_params.get("request", ""))
                with suppress(UpToDate):
                    decide = partial(placing.carry_out, request=key)
                    await table.commit(decide, request=key, large=True)
    return await asyncio.to_thread(lambda: answer(placing.report))


async def import_campaign(request: Request) -> Response:
    services = await require_creator(request)
    most = LARGEST_FILE if is_host(request) else LARGEST_FOR_A_GM
    async with (
        received(chunks_of(request, most)) as path,
        services.uploads.turn(caller_of(request)),
    ):
        kind = _kind_of(path, request)
        if kind != "campaign":
            # A campaign that was saved wrongly looks like other JSON, whose reader names the cause.
            if kind == "json":
                await _read(path, _name(request), kind, notes=False)
            raise Refusal("That is not a campaign. Open a table, and import it there.")
        checked = await read_apart(check_campaign, path)
        if _is_preview(request):
            return await asyncio.to_thread(answer, checked.report)
        keys = await asyncio.to_thread(host_campaign, checked, path, services.store)
    return answer(CreatedTable(**keys._asdict()))


async def export_campaign(request: Request) -> Response:
    table = (await require_gm(request)).table
    return download(write_campaign(table.campaign), table.referee.settings.title, ENDING)


async def export_adventure(request: Request) -> Response:
    """Sends the table as an adventure file.

    With `preview`, it answers only with what the file would leave out.
    """
    table = (await require_gm(request)).table
    referee = table.referee
    # The table may change while the file is written, so that is done from a copy.
    records, stands = list(referee.state.records.values()), "as-it-stands" in request.query_params

    def write() -> SavedAdventure:
        state = State(records)
        saved = save_adventure(referee.game, Sight(state, referee.gm.marks), as_it_stands=stands)
        return with_pictures(saved, state, table.pictures)

    saved = await in_reading_thread(write)
    if _is_preview(request):
        return answer(LeftOut(saved.left_out))
    return download(_in_slices(saved.text), saved.title, "toml")


async def download_character(request: Request) -> Response:
    reader = await reader_of(request)
    id = request.path_params["character"]
    table, marks = reader.table, reader.marks
    name, file = character_file(id, table.referee, marks)
    text = await in_reading_thread(
        lambda: file_text(file, table.referee.state, marks, table.pictures)
    )
    return download(iter([text]), name, ENDING)


async def list_characters(request: Request) -> Response:
    characters = characters_anywhere((await reader_of(request)).sight)
    return answer(CharacterList([Named(one.id, one.name) for one in characters]))


def _in_slices(text: str) -> Iterator[str]:
    return (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))


def _name(request: Request) -> str:
    return request.query_params.get("name", "")[-200:] or "file.json"


def _kind_of(path: Path, request: Request) -> FileKind:
    with path.open("rb") as file:
        return kind_of(file, _name(request))


async def _read(
    path: Path, name: str, kind: FileKind, *, notes: bool, known: KnownNotes | None = None
) -> Bundle:
    """Reads an upload. A file over a limit is refused before a worker is started for it."""
    reader = partial(read_bundle, name=name, kind=kind, notes=notes, known=known)
    with path.open("rb") as file:
        await asyncio.to_thread(check_limits, file, name, kind)
    return await read_apart(reader, path)


def _is_preview(request: Request) -> bool:
    return "preview" in request.query_params


def _roles(request: Request) -> list[ImportRole] | None:
    if not (typed := request.query_params.get("roles")):
        return None
    if not set(roles := typed.split(",")) <= set(get_args(ImportRole)):
        raise Refusal(f"Each of `roles` is one of these: {', '.join(get_args(ImportRole))}.")
    return cast("list[ImportRole]", roles)


ROUTES = [
    Route("/api/import", import_campaign, methods=["POST"]),
    Route("/api/tables/{table}/import", import_to_table, methods=["POST"]),
    Route("/api/tables/{table}/export", export_campaign),
    Route("/api/tables/{table}/adventure", export_adventure),
    Route("/api/tables/{table}/characters", list_characters),
    Route("/api/tables/{table}/characters/{character}", download_character),
]
