"""What every route starts and ends with: who calls, what they sent, and an answer in JSON."""

import asyncio
import hmac
from collections.abc import AsyncIterator
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from tableside.refusal import NotYours, Refusal
from tableside.server.errors import NotHost, TooLarge, TooOften
from tableside.server.guard import SHARED_AT
from tableside.server.messages import parse
from tableside.server.services import SeatedCaller, Services
from tableside.server.turns import CALLER
from tableside.server.wire import encode

T = TypeVar("T")


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def caller_of(connection: HTTPConnection) -> str:
    peer = connection.client.host if connection.client else ""
    return services_of(connection).guard.caller(peer, connection.headers.getlist("x-forwarded-for"))


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_online(request: Request) -> bool:
    """Whether it came through the tunnel, which is for playing and never for hosting."""
    return SHARED_AT in request.scope


def is_open(request: Request) -> bool:
    """Whether this caller may make a table without the host's key."""
    return services_of(request).settings.open and not is_online(request)


def is_host(request: Request) -> bool:
    key = services_of(request).settings.host_key
    return not is_online(request) and hmac.compare_digest(token_of(request).encode(), key.encode())


def require_host(request: Request) -> Services:
    if not is_host(request):
        raise NotHost
    return services_of(request)


def may_quit(request: Request) -> bool:
    """Says whether the caller may stop the server.

    The host of a server with a public address may be far from it, unable to start it again.
    """
    return is_host(request) and not services_of(request).settings.public_url


async def require_creator(request: Request) -> Services:
    """Lets the host make a table, and on an open server anyone, within limits."""
    services = services_of(request)
    if not is_host(request):
        if not is_open(request):
            raise NotHost
        if await services.look_up(services.store.count) >= services.settings.limits.tables:
            raise TooOften("This server has all the tables that it can take. Ask its host.")
        services.rates.new_tables.spend(caller_of(request))
    return services


async def require_seat(request: Request) -> SeatedCaller:
    """The seat whose token was sent, at the table that the path names as `{table}`."""
    table = request.path_params["table"]
    return await services_of(request).admit(table, token_of(request), CALLER.get())


async def require_gm(request: Request) -> SeatedCaller:
    seated = await require_seat(request)
    if not seated.viewer.is_gm:
        raise NotYours(f"Only the {seated.table.referee.game.gm} can do that.")
    return seated


async def chunks_of(request: Request, most: int) -> AsyncIterator[bytes]:
    """Yields the body as it arrives, and refuses it once it passes `most` bytes or stalls."""
    too_large = TooLarge(f"That is too large: the limit is {most:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    patience = services_of(request).settings.limits.greeting_seconds
    stream = request.stream()
    while True:
        try:
            async with asyncio.timeout(patience):
                chunk = await anext(stream)
        except (TimeoutError, ClientDisconnect):
            raise Refusal("The request stopped before it was complete. Send it again.") from None
        if not chunk:
            return
        most -= len(chunk)
        if most < 0:
            raise too_large
        yield chunk


async def body_of(request: Request, shape: type[T], *, from_stranger: bool = False) -> T:
    services, caller = services_of(request), CALLER.get()
    limits = services.settings.limits
    most = limits.stranger_bytes if from_stranger else limits.message_bytes
    body = bytearray()
    async for chunk in chunks_of(request, most):
        services.shares.hold(caller, len(chunk))
        body += chunk
    await services.shares.wait(caller)
    return parse(bytes(body) or b"{}", msgspec.json.Decoder(shape))


def answer(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, {"cache-control": "no-store"}, "application/json")
