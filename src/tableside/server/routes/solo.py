"""The route that sets a table up for one person alone."""

from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.record import Record
from tableside.engine.seat import Seat
from tableside.log.credentials import Credential, digest, new_token
from tableside.log.entry import Entry
from tableside.server.responses.seats import NewSeat
from tableside.server.routes.calls import answer, body_of, require_gm
from tableside.table.bot_seats import go_solo


class SoloRequest(Struct):
    name: str | None = None


async def solo(request: Request) -> Response:
    """Gives the GM of a new table a player's seat, and bots all the others."""
    table, token = (await require_gm(request)).table, new_token()
    name = ((await body_of(request, SoloRequest)).name or "").strip() or "Player"
    entry = await table.commit(
        lambda referee: referee.enact("solo", "Play alone", partial(go_solo, name)),
        credentials=lambda entry: [Credential(digest(token), "seat", _person(entry))],
    )
    assert entry
    return answer(NewSeat(token, _person(entry)))


def _person(entry: Entry[Record]) -> str:
    return next(w.id for w in entry.writes if isinstance(w.after, Seat) and not w.after.bot)


ROUTES = [Route("/api/tables/{table}/solo", solo, methods=["POST"])]
