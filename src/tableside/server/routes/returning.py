"""Routes for a player who comes back with no token, and asks the GM for their seat."""

import asyncio
import time
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.sight import Sight
from tableside.log.credentials import Credential, digest, new_code
from tableside.refusal import NotYours
from tableside.server.live import LiveTable
from tableside.server.responses.seats import ReturnRequest, ReturnState
from tableside.server.routes.calls import answer, body_of, caller_of, services_of
from tableside.server.routes.joining import (
    WRONG_INVITE,
    InviteRequest,
    after_moving,
    table_for_code,
)
from tableside.table.seat_requests import SeatRequest, request_seat, withdraw

_ENDED = "That request has run out, or the seat has gone to another device. Ask again."
_REFUSED = "The GM did not let this device in."


class WaitingToken(Struct):
    token: str


async def ask(request: Request) -> Response:
    """Gives a token that opens nothing until the GM has approved it."""
    invite = (await body_of(request, InviteRequest, from_stranger=True)).invite
    table, _ = await table_for_code(request, invite, WRONG_INVITE, "invite")
    services, seat = services_of(request), request.path_params["seat"]
    services.rates.returns.spend((caller_of(request), table.id))
    await asyncio.to_thread(services.store.credentials.drop_expired, table.id)
    token = new_code(32)
    expires = int(time.time() + services.settings.limits.return_seconds)
    effect = partial(request_seat, seat, digest(token), expires)
    entry = await table.commit(
        lambda referee: referee.enact("ask-return", "Ask for a seat", effect),
        credentials=lambda _: [Credential(digest(token), "return", seat, expires)],
    )
    assert entry
    made = entry.writes[0].after
    assert isinstance(made, SeatRequest)
    return answer(ReturnRequest(token, made.code))


async def check(request: Request) -> Response:
    """Says whether the GM has approved, and if so moves the seat. It is safe to send again."""
    table, key = await _waiting(request)
    if key.kind == "seat":
        return answer(ReturnState(approved=True))
    if (key.expires or 0) <= time.time():
        raise NotYours(_ENDED)
    requests = Sight(table.referee.state, None).all(SeatRequest)
    asked = next((one for one in requests if one.device == key.digest), None)
    if asked is None or asked.seat not in table.referee.viewers:
        raise NotYours(_REFUSED)
    if asked.approved:
        credentials = services_of(request).store.credentials
        if not await asyncio.to_thread(credentials.finish_return, table.id, key):
            raise NotYours(_ENDED)
        await after_moving(request, table)
    return answer(ReturnState(asked.approved))


async def cancel(request: Request) -> Response:
    table, key = await _waiting(request)
    effect = partial(withdraw, key.digest)
    await table.commit(lambda referee: referee.enact("end-return", "End a request", effect))
    return answer({})


async def _waiting(request: Request) -> tuple[LiveTable, Credential]:
    token = (await body_of(request, WaitingToken, from_stranger=True)).token
    return await table_for_code(request, token, _ENDED, "return", "seat")


ROUTES = [
    Route("/api/tables/{table}/seats/{seat}/return", ask, methods=["POST"]),
    Route("/api/tables/{table}/return", check, methods=["POST"]),
    Route("/api/tables/{table}/return/cancel", cancel, methods=["POST"]),
]
