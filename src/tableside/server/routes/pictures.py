"""Routes for pictures. Pixels are worked on in threads, where Pillow lets the event loop run."""

import asyncio
from collections import OrderedDict
from hashlib import blake2b

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.refusal import Refusal
from tableside.server.responses.files import AddedPicture, PictureList
from tableside.server.routes.calls import answer, chunks_of, require_gm, require_seat, services_of
from tableside.server.routes.readers import reader_of
from tableside.server.turns import in_thread, turn_at
from tableside.server.uploads import received
from tableside.table.appending import request_key
from tableside.table.pictures.carrying import check_may_add
from tableside.table.pictures.records import PictureArea
from tableside.table.pictures.serving import Rendition, rendition
from tableside.table.pictures.sizes import LARGEST_PICTURE, media_type

_MOST_CACHED_BYTES = 64_000_000


class RenditionCache:
    """The sizes that were sent lately. Each is made once, however many screens ask together."""

    def __init__(self) -> None:
        self._made: OrderedDict[tuple[str, Rendition], tuple[bytes, str]] = OrderedDict()
        self._bytes = 0
        self.workers = asyncio.Semaphore(2)

    def get(self, key: tuple[str, Rendition]) -> tuple[bytes, str] | None:
        if key in self._made:
            self._made.move_to_end(key)
        return self._made.get(key)

    def put(self, key: tuple[str, Rendition], made: tuple[bytes, str]) -> None:
        self._made[key] = made
        self._bytes += len(made[0])
        while self._bytes > _MOST_CACHED_BYTES:
            self._bytes -= len(self._made.popitem(last=False)[1][0])


async def upload(request: Request) -> Response:
    seated, services = await require_seat(request), services_of(request)
    table, query = seated.table, request.query_params
    check_may_add(table.referee, seated.seat)
    services.rates.imports.spend(seated.rate_key)
    async with (
        received(chunks_of(request, LARGEST_PICTURE)) as path,
        services.uploads.turn(table.id),
    ):
        api, time = seated.api, table.referee.ids.next()
        picture = await asyncio.to_thread(
            lambda: api.store_picture(
                path.read_bytes(), query.get("name", ""), query.get("alt", ""), time
            )
        )
        await table.commit(api.adding_picture(picture))
    return answer(AddedPicture(picture.id))


async def list_own(request: Request) -> Response:
    pictures = (await require_seat(request)).api.pictures()
    return answer(msgspec.convert({"pictures": pictures}, PictureList, from_attributes=True))


async def fetch(request: Request) -> Response:
    reader = await reader_of(request)
    table, id = reader.table, request.path_params["picture"]
    size, crop = request.query_params.get("size", "full"), _crop(request)
    records = table.referee.state.records.copy()
    wanted = await in_thread(rendition, records, reader.marks, id, size, crop)

    def make() -> tuple[bytes, str]:
        data = wanted.made_from(table.pictures)
        return data, f'"{blake2b(data, digest_size=16).hexdigest()}"'

    sizes: RenditionCache = request.app.state.picture_sizes
    key = table.id, wanted
    if not (made := sizes.get(key)):
        async with turn_at("pictures"), sizes.workers:
            if not (made := sizes.get(key)):
                sizes.put(key, made := await asyncio.to_thread(make))
    data, tag = made
    # A browser keeps it, but asks each time, so one that has been hidden again is not drawn.
    headers = {"etag": tag, "cache-control": "private, no-cache", "vary": "authorization"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    return Response(data, 200, headers, media_type(data))


async def show(request: Request) -> Response:
    seated = await require_gm(request)
    key = request_key(seated.token, request.query_params.get("request", ""))
    action = seated.api.showing_picture(request.path_params["picture"], key)
    await seated.table.commit(action, request=key)
    return answer({})


async def erase(request: Request) -> Response:
    seated = await require_seat(request)
    services_of(request).rates.erasures.spend(seated.rate_key)
    await seated.table.erase_picture(seated.seat, request.path_params["picture"])
    return answer({})


def _crop(request: Request) -> PictureArea | None:
    if not (typed := request.query_params.get("crop")):
        return None
    try:
        named = dict(zip(PictureArea.__struct_fields__, typed.split(","), strict=True))
        return msgspec.convert(named, PictureArea, strict=False)
    except (ValueError, msgspec.ValidationError):
        raise Refusal("`crop` takes left, top, width and height, each from 0 to 1000.") from None


_PICTURES = "/api/tables/{table}/pictures"

ROUTES = [
    Route(_PICTURES, upload, methods=["POST"]),
    Route(_PICTURES, list_own),
    Route(_PICTURES + "/{picture}", fetch),
    Route(_PICTURES + "/{picture}/show", show, methods=["POST"]),
    Route(_PICTURES + "/{picture}/erase", erase, methods=["POST"]),
]
