"""Routes for the journal. Whatever reads the log does so away from the event loop."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.ids import seconds_of
from tableside.engine.record import EVERYONE, GM, Character
from tableside.server.responses.journal import (
    FoundLine,
    JournalSearch,
    ListedSession,
    RecapMessages,
    SceneLines,
    SceneList,
    SessionList,
)
from tableside.server.routes.calls import answer, body_of, require_gm, require_seat
from tableside.server.routes.readers import (
    ReadingSeat,
    download,
    in_reading_thread,
    query_of,
    reader_of,
)
from tableside.server.turns import in_thread
from tableside.table.journal.chapters import Journal
from tableside.table.journal.charts import charts_of
from tableside.table.journal.discord import messages_of
from tableside.table.journal.recap import Recap, last_played, last_time, owed_in, recap_of
from tableside.table.journal.rewriting import Rewriting, draft_of
from tableside.table.journal.sheets import as_sheets, cast_sheets
from tableside.table.journal.transcript import as_html, as_markdown

T = TypeVar("T")


class StarRequest(Struct, forbid_unknown_fields=True):
    line: str
    starred: bool = True


class RecapRequest(Struct, forbid_unknown_fields=True):
    session: str
    text: str


async def _read(
    reader: ReadingSeat, read: Callable[[Journal], T], marks: frozenset[str] | None = None
) -> T:
    campaign = reader.table.campaign
    return await in_thread(lambda: read(campaign.journal(marks or reader.marks)))


async def sessions(request: Request) -> Response:
    def read(journal: Journal) -> object:
        headings = (session.heading for session in journal.sessions)
        listed = [ListedSession(h.id, h.lead, int(seconds_of(h.id))) for h in headings]
        return SessionList(listed, last_played(journal).heading.id)

    return answer(await _read(await reader_of(request), read))


async def session(request: Request) -> Response:
    def read(journal: Journal) -> object:
        opening, *scenes = journal.session(request.path_params["session"]).chapters
        told = not scenes or any(line.style != "aside" for line in journal.page(opening)[0])
        return SceneList([chapter.heading for chapter in ([opening, *scenes] if told else scenes)])

    return answer(await _read(await reader_of(request), read))


async def scene(request: Request) -> Response:
    id, after = request.path_params["scene"], request.query_params.get("after", "")
    lines, more = await _read(
        await reader_of(request), lambda journal: journal.page(journal.chapter(id), after)
    )
    return answer(SceneLines(lines, more))


async def search(request: Request) -> Response:
    reader = await reader_of(request)
    query, before = query_of(request), request.query_params.get("before", "")
    hits, more = await _read(reader, lambda journal: journal.search(query, before))
    found = [
        FoundLine(
            line=line,
            session=session.heading.id,
            scene=chapter.heading.id,
            where=list(dict.fromkeys((session.heading.lead, chapter.heading.lead))),
        )
        for line, session, chapter in hits
    ]
    return answer(JournalSearch(found, more))


async def recap(request: Request) -> Response:
    """Gives the recap. Its `messages` are for posting, so they hold only what all have heard."""
    reader = await reader_of(request)
    referee, id = reader.table.referee, request.query_params.get("session")

    owed = owed_in(referee.game, reader.sight), owed_in(referee.game, reader.sight.public())

    def read_own(journal: Journal) -> Recap:
        return recap_of(journal, journal.session(id)) if id else last_time(journal, owed[0])

    def read_public(journal: Journal) -> Recap:
        return replace(recap_of(journal, journal.session(own.session)), owed=() if id else owed[1])

    own = await _read(reader, read_own)
    public = await _read(reader, read_public, frozenset(EVERYONE))
    draft = public.written or draft_of(public.lines)
    return answer(RecapMessages(own, messages_of(referee.settings.title, public), draft))


async def rewrite_recap(request: Request) -> Response:
    seated = await require_gm(request)
    asked, campaign = await body_of(request, RecapRequest), seated.table.campaign

    def read() -> Rewriting:
        public = campaign.journal(EVERYONE)
        return Rewriting(public, public.session(asked.session), asked.text)

    await seated.table.commit(seated.api.rewriting(await in_thread(read)))
    return answer({})


async def star(request: Request) -> Response:
    seated = await require_seat(request)
    asked, campaign = await body_of(request, StarRequest), seated.table.campaign
    line = await in_thread(campaign.line, seated.seat, asked.line)
    if (seated.seat in line.stars) != asked.starred:
        await seated.commit(seated.api.starring(line, asked.starred))
    return answer({})


async def charts(request: Request) -> Response:
    reader = await reader_of(request)
    game, id = reader.table.referee.game, request.query_params.get("session")
    claimed = reader.table.referee.players
    party = [one for one in reader.sight.all(Character) if not one.npc or one.id in claimed]
    journal = await _read(reader, lambda journal: journal)
    places = journal.session(id).places if id else journal.places
    return answer(await in_reading_thread(lambda: charts_of(journal, game, places, party)))


async def transcript(request: Request) -> Response:
    reader = await reader_of(request)
    referee, id = reader.table.referee, request.query_params.get("session")
    journal = await _read(reader, lambda journal: journal)
    chosen = [journal.session(id)] if id else journal.sessions
    title, ending = referee.settings.title, request.url.path.rpartition(".")[2]
    address = reader.table.campaign.picture_addresses(reader.marks)
    parts: Iterator[str] = (
        as_markdown(journal, chosen, title, address)
        if ending == "md"
        else as_html(journal, chosen, title, referee.game, address)
    )
    name = f"{title} {chosen[0].heading.lead if id else 'journal'}"
    return download(parts, f"{name} (with secrets)" if GM in reader.marks else name, ending)


async def sheets(request: Request) -> Response:
    reader = await reader_of(request)
    referee = reader.table.referee
    title = referee.settings.title
    parts = as_sheets(cast_sheets(referee, reader.marks), title, referee.game)
    return download(parts, f"{title} sheets", "html")


_JOURNAL = "/api/tables/{table}/journal"

ROUTES = [
    Route(_JOURNAL, sessions),
    Route(_JOURNAL + ".md", transcript),
    Route(_JOURNAL + ".html", transcript),
    Route(_JOURNAL + "/sessions/{session}", session),
    Route(_JOURNAL + "/scenes/{scene}", scene),
    Route(_JOURNAL + "/search", search),
    Route(_JOURNAL + "/recap", recap),
    Route(_JOURNAL + "/recap", rewrite_recap, methods=["POST"]),
    Route("/api/tables/{table}/stars", star, methods=["POST"]),
    Route(_JOURNAL + "/charts", charts),
    Route("/api/tables/{table}/sheets.html", sheets),
]
