"""Routes for coming to a table: invites, new seats, and moving a seat to another device."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec import Struct, structs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.log.credentials import Credential, CredentialKind, digest, new_token
from tableside.log.entry import Entry
from tableside.refusal import NotYours, Refusal
from tableside.server.addresses import urls_for_others
from tableside.server.live import LiveTable
from tableside.server.messages import describe
from tableside.server.responses.seats import (
    Invitation,
    InvitedSeat,
    InviteLinks,
    MoveLink,
    NewSeat,
    RoomInvite,
    SeatToken,
)
from tableside.server.routes.calls import (
    answer,
    body_of,
    caller_of,
    is_online,
    require_gm,
    require_seat,
    services_of,
    token_of,
)
from tableside.server.turns import in_thread
from tableside.table.seats import is_invited, seat_named, seating

WRONG_INVITE = "That invite is not right, or has been changed. Ask the GM for a new link."
_SPENT_CODE = "That link has been used already, or has run out. Ask the GM for a new one."


class InviteRequest(Struct):
    invite: str


class InvitationRequest(InviteRequest):
    name: str = ""


class JoinRequest(InviteRequest):
    name: str


class ClaimRequest(Struct):
    code: str


async def invitation(request: Request) -> Response:
    asked = await body_of(request, InvitationRequest, from_stranger=True)
    table, _ = await table_for_code(request, asked.invite, WRONG_INVITE, "invite")
    present = services_of(request).presence.at(table.id)
    seats = [
        InvitedSeat(seat.id, seat.name, seat.id not in present and not seat.bot, is_invited(seat))
        for seat in _seats(table)
        if seat.role != "screen"
    ]
    referee, namesake = table.referee, seat_named(asked.name, _seats(table))
    named = namesake.id if namesake else ""
    game, own_blurb = describe(referee.game), referee.game.own_blurb
    if own_blurb and (blurb := own_blurb(Sight(referee.state, None).public())):
        game = structs.replace(game, blurb=blurb)
    return answer(Invitation(referee.settings.title, game, seats, named))


async def join(request: Request) -> Response:
    joining = await body_of(request, JoinRequest, from_stranger=True)
    table, _ = await table_for_code(request, joining.invite, WRONG_INVITE, "invite")
    token = new_token()
    entry = await table.commit(
        lambda referee: seating(referee, joining.name),
        credentials=lambda entry: [Credential(digest(token), "seat", entry.writes[0].id)],
    )
    assert entry
    return answer(NewSeat(token, entry.writes[0].id))


async def links(request: Request, *, renew: bool = False) -> Response:
    table = (await require_gm(request)).table
    credentials, token = services_of(request).store.credentials, token_of(request)
    invite = await in_thread(lambda: credentials.invite(table.id, token, renew=renew))
    online, near = services_of(request).sharing.state.url, _nearest_url(request)
    link, tv, room = _link(online or near, "join", table, invite), "", None
    if online and online != near:
        nearby = _link(near, "join", table, invite)
        room = RoomInvite(nearby, _qr(nearby))
    if seat := await _screen(table):
        screen = await in_thread(credentials.screen_token, table.id, token, seat)
        tv = _link(near, "tv", table, screen)
    return answer(InviteLinks(invite, link, _qr(link), tv, room))


async def move(request: Request) -> Response:
    seated = await require_seat(request)
    table, seat = seated.table, request.path_params["seat"]
    if not seated.viewer.is_gm and (seat != seated.seat or seated.viewer.seat.role == "screen"):
        raise NotYours(f"Only the {table.referee.game.gm} can move that seat.")
    table.referee.viewer(seat)
    code = await in_thread(services_of(request).store.credentials.start_move, table.id, seat)
    link = _link(
        services_of(request).sharing.state.url or _nearest_url(request), "seat", table, code
    )
    return answer(MoveLink(code, link, _qr(link)))


async def claim(request: Request) -> Response:
    code = _as_given((await body_of(request, ClaimRequest, from_stranger=True)).code)
    table, _ = await table_for_code(request, code, _SPENT_CODE, "move")
    token = await asyncio.to_thread(
        services_of(request).store.credentials.finish_move, table.id, code
    )
    if token is None:
        raise NotYours(_SPENT_CODE)
    await after_moving(request, table)
    return answer(SeatToken(token))


async def after_moving(request: Request, table: LiveTable) -> None:
    """Signs out a moved seat's old device, and ends the requests that were waiting for the seat."""
    await table.watchers.check_credentials()
    # The seat has moved, so its new device must get its answer whatever happens here.
    with suppress(Refusal):
        if ending := await services_of(request).look_up(table.campaign.end_of_void_requests):
            await table.commit(ending)


async def table_for_code(
    request: Request, code: str, refusal: str, *kinds: CredentialKind
) -> tuple[LiveTable, Credential]:
    """Opens the table for a stranger whose code is of one of these kinds, and limits guessing."""
    services, table_id = services_of(request), request.path_params["table"]
    guesser = caller_of(request), table_id[:40]
    services.rates.guesses.check(guesser)
    key = await services.tables.find_credential(table_id, _as_given(code))
    if key is None or key.kind not in kinds:
        services.rates.guesses.spend(guesser)
        raise NotYours(refusal)
    services.rates.requests.spend(guesser)
    return await services.tables.open(table_id), key


def _as_given(code: str) -> str:
    """Tidies a code, which may be typed in capitals or pasted with the end of a sentence."""
    return "".join(filter(str.isalnum, code[:100])).lower()


def _seats(table: LiveTable) -> list[Seat]:
    return [viewer.seat for viewer in table.referee.viewers.values()]


async def _screen(table: LiveTable) -> str:
    """Gives the seat that all TVs share, made when first wanted. Removing it ends their link."""

    def screens() -> list[str]:
        return [seat.id for seat in _seats(table) if seat.role == "screen"]

    def seat_one(referee: Referee) -> Entry[Record]:
        if screens():
            raise Refusal("Another request has just made it.")
        return seating(referee, "TV", "screen")

    if not screens():
        # A full table has no room for it, and its GM still needs the other links.
        with suppress(Refusal):
            await table.commit(seat_one)
    return next(iter(screens()), "")


def _nearest_url(request: Request) -> str:
    """Gives the server's address for devices that are in the same place as the caller."""
    if is_online(request):
        return f"https://{request.headers['host'].lower()}/"
    urls = urls_for_others(services_of(request).settings)
    # Of several networks, the one that the GM's own device came by is known to work.
    came_by = f"http://{request.headers.get('host')}/"
    return came_by if came_by in urls else urls[0]


def _link(url: str, kind: str, table: LiveTable, code: str) -> str:
    return f"{url}#{kind}={table.id}.{code}"


def _qr(link: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]


ROUTES = [
    Route("/api/tables/{table}/door", invitation, methods=["POST"]),
    Route("/api/tables/{table}/seats", join, methods=["POST"]),
    Route("/api/tables/{table}/links", links),
    Route("/api/tables/{table}/invite", partial(links, renew=True), methods=["POST"]),
    Route("/api/tables/{table}/seats/{seat}/move", move, methods=["POST"]),
    Route("/api/tables/{table}/claim", claim, methods=["POST"]),
]
