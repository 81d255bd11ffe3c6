"""Routes for a seat at its table: seeing, previewing, acting and erasing."""

from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Raw, Struct, structs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.forms.draft import OddsWanted
from tableside.server.messages import ActionRequest, PreviewRequest
from tableside.server.responses.story import StoryLines
from tableside.server.routes.calls import answer, body_of, require_seat, services_of
from tableside.server.services import SeatedCaller, holds_a_file
from tableside.server.turns import CALLER
from tableside.server.wire import encode
from tableside.table.erasing.choices import MOST_CHOICES


class EraseRequest(Struct):
    line: str
    texts: Annotated[list[str], Meta(max_length=MOST_CHOICES)] | None = None


async def view(request: Request) -> Response:
    seated = await _seat_in_scene(request)
    # A large table has thousands of offers, and the form of each is run.
    offers = await seated.table.collect(Raw(encode(one)) for one in seated.api.each_offer())
    seen = structs.asdict(seated.api.view(with_offers=False)) | {"offers": offers}
    lines = StoryLines([], None) if seated.scene else await _story(request, seated, None)
    return answer(seen | structs.asdict(lines))


async def outline(request: Request) -> Response:
    return answer((await require_seat(request)).api.outline())


async def sheet(request: Request) -> Response:
    seated = await _seat_in_scene(request)
    return answer(seated.api.sheet_view(request.path_params["character"]))


async def story(request: Request) -> Response:
    seated = await require_seat(request)
    return answer(await _story(request, seated, request.query_params.get("before")))


async def preview(request: Request) -> Response:
    seated = await _seat_in_scene(request)
    asked = await body_of(request, PreviewRequest)
    wanted = OddsWanted(detail=asked.detail)
    run = partial(seated.api.draft, asked.offer, asked.answers or {}, wanted)
    draft = await seated.table.consider(lambda _: run()) if holds_a_file(asked.answers) else run()
    return answer(await services_of(request).odds.preview(draft, CALLER.get()))


async def act(request: Request) -> Response:
    seated = await _seat_in_scene(request)
    await seated.act(await body_of(request, ActionRequest))
    return answer({})


async def preview_erasure(request: Request) -> Response:
    seated = await require_seat(request)
    erasing = await body_of(request, EraseRequest)
    services_of(request).rates.erasure_previews.spend(seated.rate_key)
    return answer(await seated.table.preview_erasure(seated.seat, erasing.line, erasing.texts))


async def erase(request: Request) -> Response:
    seated = await require_seat(request)
    erasing = await body_of(request, EraseRequest)
    services_of(request).rates.erasures.spend(seated.rate_key)
    await seated.table.erase(seated.seat, erasing.line, erasing.texts)
    return answer({})


async def _seat_in_scene(request: Request) -> SeatedCaller:
    """The caller, at the live table or in the scene that `?scene=` names."""
    seated = await require_seat(request)
    return seated._replace(scene=request.query_params.get("scene", ""))


async def _story(request: Request, seated: SeatedCaller, before: str | None) -> StoryLines:
    page = await seated.table.story(seated.seat, before)
    earlier = seated.table.earlier(page)
    root = urlsplit(services_of(request).settings.public_url).path or "/"
    return StoryLines(page.lines, earlier and root + earlier)


ROUTES = [
    Route("/api/tables/{table}/actions", act, methods=["POST"]),
    Route("/api/tables/{table}/view", view),
    Route("/api/tables/{table}/outline", outline),
    Route("/api/tables/{table}/sheets/{character}", sheet),
    Route("/api/tables/{table}/preview", preview, methods=["POST"]),
    Route("/api/tables/{table}/story", story),
    Route("/api/tables/{table}/erase", erase, methods=["POST"]),
    Route("/api/tables/{table}/erase/preview", preview_erasure, methods=["POST"]),
]
