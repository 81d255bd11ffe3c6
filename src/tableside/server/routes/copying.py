"""Routes for copying from another campaign, whose GM's seat the caller also holds."""

from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.exchange.copying.copier import Copying
from tableside.exchange.copying.source import SourceCampaign
from tableside.refusal import NotYours, Refusal
from tableside.server.errors import UnknownToken
from tableside.server.responses.files import CopyableList
from tableside.server.routes.calls import answer, body_of, require_gm, services_of
from tableside.server.turns import Caller, in_thread
from tableside.table.appending import request_key


class CopyRequest(Struct, forbid_unknown_fields=True):
    table: str
    token: str
    """The GM's token at `table`, which is the campaign to copy from."""
    ids: list[str]
    request: str = ""


async def list_copyable(request: Request) -> Response:
    source = SourceCampaign((await require_gm(request)).table.referee)
    return answer(CopyableList(source.title, source.game.name, await in_thread(source.copyable)))


async def copy(request: Request) -> Response:
    seated = await require_gm(request)
    asked = await body_of(request, CopyRequest)
    if asked.table == seated.table.id:
        raise Refusal("Choose another campaign to copy from.")
    source = await _source(request, asked)
    copying = Copying(source, asked.ids, seated.seat, seated.table.pictures)
    key = request_key(seated.token, asked.request)
    await seated.table.commit(partial(copying.decide, request=key), request=key, large=True)
    return answer(copying.report)


async def _source(request: Request, asked: CopyRequest) -> SourceCampaign:
    """Gives one refusal for a wrong token, a player's, and a table that is not there."""
    refusal = NotYours("To copy from a campaign, you must hold its GM’s seat.")
    try:
        other = await services_of(request).admit(asked.table, asked.token, Caller())
    except UnknownToken:
        raise refusal from None
    if not other.viewer.is_gm:
        raise refusal
    return SourceCampaign(other.table.referee, other.table.pictures)


ROUTES = [
    Route("/api/tables/{table}/copyable", list_copyable),
    Route("/api/tables/{table}/copy", copy, methods=["POST"]),
]
