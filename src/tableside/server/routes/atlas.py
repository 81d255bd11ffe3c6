"""Routes for reading the atlas."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.record import GM, Record
from tableside.exchange.markdown import write_markdown
from tableside.exchange.markdown.vault_writing import write_vault
from tableside.server.responses.atlas import AtlasContents, AtlasSearch, ListedPage, OpenedPage
from tableside.server.routes.calls import answer
from tableside.server.routes.readers import ReadingSeat, download, query_of, reader_of
from tableside.server.turns import in_thread
from tableside.table.atlas.browsing import (
    Atlas,
    summary_of,
    text_version_of,
    version_of,
)
from tableside.table.atlas.labels import GUIDE, is_secret
from tableside.table.atlas.links import anchor_key
from tableside.table.atlas.markup import doubt_in
from tableside.table.atlas.player_pages import seat_of
from tableside.table.atlas.records import HOLDERS, Page
from tableside.table.atlas.secrecy import LABEL_PATTERN
from tableside.table.cast.people import person_of
from tableside.table.pictures.carrying import carried_picture
from tableside.text.parts import in_parts


def _listed(page: Page, gist: str = "") -> ListedPage:
    folder, unsettled = page.path.rpartition("/")[0], bool(page.conflicts)
    facts = (page.id, page.kind, page.name, page.within, page.shown, page.secret)
    return ListedPage(*facts, gist, page.author, seat_of(page), folder, unsettled)


async def contents(request: Request) -> Response:
    reader = await reader_of(request)
    pages = Atlas(reader.sight).pages.values()
    listed = [_listed(page, summary_of(page) if page.kind == "region" else "") for page in pages]
    if len({page.vault for page in pages if "/" in page.path}) > 1:
        # Two vaults may have folders of one name.
        for page, one in zip(pages, listed, strict=True):
            one.folder = f"{page.vault or ''}/{one.folder}".strip("/")
    return answer(AtlasContents(listed, GUIDE, HOLDERS, LABEL_PATTERN))


async def search(request: Request) -> Response:
    atlas = Atlas((await reader_of(request)).sight)
    hits, count = await in_thread(atlas.search, query_of(request))
    return answer(AtlasSearch([_listed(hit.page, hit.excerpt) for hit in hits], count))


async def read(request: Request) -> Response:
    reader = await reader_of(request)
    atlas = Atlas(reader.sight)
    page, is_gm = atlas.page(request.path_params["page"]), GM in reader.marks
    has_sheet = person_of(page.id, reader.sight) is not None
    records = reader.table.referee.state.records
    return answer(await in_thread(_opened, atlas, page, records, is_gm, has_sheet))


def _opened(
    atlas: Atlas, page: Page, records: Mapping[str, Record], is_gm: bool, has_sheet: bool
) -> OpenedPage:
    # Imported here, since the Markdown parser and its plugins would slow the server's start.
    from tableside.table.atlas.embedding import PageDrawing

    return OpenedPage(
        page=_listed(page),
        version=version_of(page),
        wording=text_version_of(page),
        pieces=[
            replace(piece, secret=(is_gm or piece.secret) and is_secret(piece))
            for piece in page.pieces
        ],
        doubtful=[n for n, one in enumerate(page.pieces) if doubt_in(one.text) is not None],
        html=PageDrawing(atlas, page, records).pieces(),
        anchors=[anchor_key(piece.label) for piece in page.pieces],
        aliases=list(page.aliases),
        trail=[_listed(one) for one in atlas.trail(page)],
        holds=[_listed(one, summary_of(one)) for one in atlas.held_by(page.id)],
        backlinks=[_listed(one) for one in atlas.backlinks(page)],
        has_sheet=has_sheet,
        earlier=PageDrawing(atlas, page, records).earlier_wordings(),
        conflicts=list(page.conflicts),
    )


async def export(request: Request) -> Response:
    reader = await reader_of(request)
    atlas = Atlas(reader.sight)

    def parts() -> Iterator[str]:
        for number, tree in enumerate(atlas.trees()):
            yield ("\n" if number else "") + write_markdown([tree])

    return download(in_parts(parts()), _file_name(reader), "md")


async def export_vault(request: Request) -> Response:
    reader = await reader_of(request)
    table = reader.table
    picture = partial(carried_picture, table.referee.state, reader.marks, table.pictures)
    return download(write_vault(Atlas(reader.sight), picture), _file_name(reader), "zip")


def _file_name(reader: ReadingSeat) -> str:
    whose = " (with secrets)" if GM in reader.marks else ""
    return f"{reader.table.referee.settings.title} atlas{whose}"


_ATLAS = "/api/tables/{table}/atlas"

ROUTES = [
    Route(_ATLAS, contents),
    Route(_ATLAS + ".md", export),
    Route(_ATLAS + ".zip", export_vault),
    Route(_ATLAS + "/search", search),
    Route(_ATLAS + "/pages/{page}", read),
]
