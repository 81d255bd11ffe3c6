"""Routes for playing by post: editing a note, drawing its Markdown, and how far a seat has read."""

from contextlib import suppress

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.note_edits import as_read
from tableside.log.story import PAGE
from tableside.refusal import Refusal
from tableside.server.responses.story import DrawnNotes, ReadMark
from tableside.server.routes.calls import answer, body_of, require_seat
from tableside.server.routes.readers import reader_of
from tableside.server.turns import in_thread
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.links import PageLink


class NoteEditRequest(Struct):
    line: str
    text: str


async def edit(request: Request) -> Response:
    seated = await require_seat(request)
    asked = await body_of(request, NoteEditRequest)
    line = await in_thread(seated.table.campaign.line, seated.seat, asked.line)
    await seated.commit(seated.api.editing(line, asked.text))
    return answer({})


async def drawn(request: Request) -> Response:
    """Draws notes for one reader, so that a link leads only to a page that they may see."""
    reader, ids = await reader_of(request), request.query_params.getlist("line")
    if len(ids) > PAGE:
        raise Refusal(f"Ask for up to {PAGE} notes at a time.")
    table, atlas = reader.table, Atlas(reader.sight)

    def follow(link: PageLink) -> str | None:
        page = atlas.follow(link, None)
        return page.id if page else None

    def draw() -> DrawnNotes:
        from tableside.table.notes.markdown import as_html

        html = {}
        for id in set(ids):
            with suppress(Refusal):
                _, told = table.campaign.store.story.line(table.id, reader.marks, id)
                if (line := as_read(told, table.referee.state)).markdown:
                    html[id] = as_html(line.quote, follow)
        return DrawnNotes(html)

    return answer(await in_thread(draw))


async def read(request: Request) -> Response:
    seated = await require_seat(request)
    campaign = seated.table.campaign
    if request.method == "POST":
        asked = await body_of(request, ReadMark)
        line = await in_thread(campaign.line, seated.seat, asked.line)
        await in_thread(campaign.read_marks.advance, seated.seat, line.id)
    return answer(ReadMark(await in_thread(campaign.read_marks.of, seated.seat)))


ROUTES = [
    Route("/api/tables/{table}/notes", drawn),
    Route("/api/tables/{table}/notes/edit", edit, methods=["POST"]),
    Route("/api/tables/{table}/read", read, methods=["GET", "POST"]),
]
