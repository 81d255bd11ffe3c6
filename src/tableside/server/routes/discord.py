"""Routes for a table's Discord webhook, and for each seat's own Discord id.

Neither is ever sent back to anyone but the seat that gave its id. What only these routes need is
imported inside them, so that it costs nothing at start-up.
"""

import asyncio

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.log.outbox import Outbox
from tableside.refusal import NotYours, Refusal
from tableside.server.responses.story import DiscordDelivery, DiscordStatus
from tableside.server.routes.calls import answer, body_of, require_gm, require_seat, services_of
from tableside.server.services import SeatedCaller


class WebhookRequest(Struct):
    webhook: str


class UserRequest(Struct):
    user: str


async def show(request: Request) -> Response:
    return await _status(request, await require_seat(request))


async def connect(request: Request) -> Response:
    from tableside.discord.addresses import read_webhook

    seated = await require_gm(request)
    pasted = (await body_of(request, WebhookRequest)).webhook
    address = read_webhook(pasted, services_of(request).settings.discord_hosts)
    return await _set_webhook(request, seated, address)


async def disconnect(request: Request) -> Response:
    return await _set_webhook(request, await require_gm(request), "")


async def send_test(request: Request) -> Response:
    seated = await require_gm(request)
    _spend(request, seated)
    if not await asyncio.to_thread(_outbox(request, seated).ask_for_test):
        raise Refusal("This table has no webhook to test. Paste one first.")
    services_of(request).discord.wake()
    return await _status(request, seated)


async def set_user(request: Request) -> Response:
    from tableside.discord.addresses import read_user

    seated = await require_seat(request)
    if seated.viewer.seat.role == "screen":
        raise NotYours("A shared screen is never waited for, so it takes no Discord id.")
    user = read_user((await body_of(request, UserRequest)).user)
    _spend(request, seated)
    await asyncio.to_thread(_outbox(request, seated).set_user, seated.seat, user)
    services_of(request).discord.wake()
    return await _status(request, seated)


async def _set_webhook(request: Request, seated: SeatedCaller, address: str) -> Response:
    from tableside.discord.connecting import set_webhook

    services = services_of(request)
    _spend(request, seated)
    await asyncio.to_thread(set_webhook, services.store, seated.table.id, address)
    await seated.table.catch_up()
    services.discord.wake()
    return await _status(request, seated)


def _spend(request: Request, seated: SeatedCaller) -> None:
    services_of(request).rates.discord_changes.spend(seated.rate_key)


def _outbox(request: Request, seated: SeatedCaller) -> Outbox:
    return Outbox(services_of(request).store.database, seated.table.id)


async def _status(request: Request, seated: SeatedCaller) -> Response:
    outbox, look_up = _outbox(request, seated), services_of(request).look_up
    has_work, webhook = await look_up(outbox.has_work), await look_up(outbox.webhook)
    user = (await look_up(outbox.users)).get(seated.seat, "")
    status = DiscordStatus(bool(webhook and webhook.address), user)
    # When the sender is at work could give away that something was done in secret.
    if webhook and seated.viewer.is_gm:
        delivery = status.delivery = DiscordDelivery(
            "sending" if has_work else "up to date",
            webhook.posted_at // 1000,
            webhook.problem,
            webhook.problem_at // 1000,
        )
        if not webhook.address:
            delivery.state = "stopped"
        elif webhook.failures and has_work:
            delivery.state = "retrying"
    return answer(status)


ROUTES = [
    Route("/api/tables/{table}/discord", show),
    Route("/api/tables/{table}/discord", connect, methods=["POST"]),
    Route("/api/tables/{table}/discord/remove", disconnect, methods=["POST"]),
    Route("/api/tables/{table}/discord/test", send_test, methods=["POST"]),
    Route("/api/tables/{table}/discord/user", set_user, methods=["POST"]),
]
