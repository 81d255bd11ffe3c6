"""Routes for reading the atlas, and for the GM to change it."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.play import Play
from tableside.engine.record import GM, Record
from tableside.exchange.markdown import write_markdown
from tableside.exchange.markdown.sample import sample_world
from tableside.log.entry import Entry
from tableside.refusal import Refusal, Stale
from tableside.server.hall import Sitting
from tableside.server.routes.calls import answer, body_of, require_gm
from tableside.server.routes.readers import download, query_of, reader_of
from tableside.table.atlas import editing, staging
from tableside.table.atlas.book import Atlas, NoSuchPage, gist_of, version_of, wording_of
from tableside.table.atlas.labels import GUIDE
from tableside.table.atlas.markup import Link
from tableside.table.atlas.records import HOLDERS, Kind, Page, Piece
from tableside.table.atlas.rendering import html_of
from tableside.table.campaign import request_key


class Listed(Struct, omit_defaults=True):
    id: str
    kind: Kind
    name: str
    within: str = ""
    shown: bool = False
    secret: bool = False
    gist: str = ""


class Doing(Struct, kw_only=True, forbid_unknown_fields=True):
    request: str = ""
    version: int | None = None
    """The page's `version` or `wording` as it was read. If that has changed, nothing is done."""
    piece: int | None = None


class Writing(Doing, kw_only=True):
    kind: Kind
    name: str
    within: str = ""
    secret: bool = False
    pieces: tuple[Piece, ...] = ()


def _listed(page: Page, gist: str = "") -> Listed:
    return Listed(page.id, page.kind, page.name, page.within, page.shown, page.secret, gist)


async def contents(request: Request) -> Response:
    reader = await reader_of(request)
    pages = Atlas(reader.sight).pages.values()
    listed = [_listed(page, gist_of(page) if page.kind == "region" else "") for page in pages]
    return answer({"pages": listed, "guide": GUIDE, "holders": HOLDERS})


async def search(request: Request) -> Response:
    atlas = Atlas((await reader_of(request)).sight)
    hits, count = await asyncio.to_thread(atlas.search, query_of(request))
    return answer({"pages": [_listed(hit.page, hit.excerpt) for hit in hits], "count": count})


async def read(request: Request) -> Response:
    reader = await reader_of(request)
    atlas = Atlas(reader.sight)
    opened = await asyncio.to_thread(_opened, atlas, atlas.page(request.path_params["page"]))
    opposes = GM in reader.marks and reader.table.referee.game.oppose is not None
    return answer(opened | {"opposes": opposes})


def _opened(atlas: Atlas, page: Page) -> dict[str, object]:
    def follow(link: Link) -> str | None:
        target = atlas.follow(link, page)
        return target.id if target else None

    return {
        "page": _listed(page),
        "version": version_of(page),
        "wording": wording_of(page),
        "pieces": page.pieces,
        "html": [html_of(piece.text, follow) for piece in page.pieces],
        "trail": [_listed(one) for one in atlas.trail(page)],
        "holds": [_listed(one, gist_of(one)) for one in atlas.held_by(page.id)],
        "backlinks": [_listed(one) for one in atlas.backlinks(page)],
    }


async def export(request: Request) -> Response:
    reader = await reader_of(request)
    atlas = Atlas(reader.sight)

    def parts() -> Iterator[str]:
        for number, leaf in enumerate(atlas.leaves()):
            yield "\n" * bool(number) + write_markdown([leaf])

    whose = " (with secrets)" if GM in reader.marks else ""
    return download(parts(), f"{reader.table.referee.settings.title} atlas{whose}", "md")


async def write(request: Request) -> Response:
    sitting = await require_gm(request)
    writing = await body_of(request, Writing)
    id = request.path_params.get("page", "")

    def effect(play: Play) -> None:
        page = Page(
            id=id,
            kind=writing.kind,
            name=writing.name,
            within=writing.within,
            pieces=writing.pieces,
            secret=writing.secret,
            shown=bool(id) and _current(id, writing, play).shown,
        )
        editing.write(page, play)

    entry = await _commit(sitting, "write", writing, effect)
    return answer({"page": entry.writes[0].id if entry and entry.writes else id})


async def act(request: Request) -> Response:
    sitting = await require_gm(request)
    doing = await body_of(request, Doing)
    game, verb = sitting.table.referee.game, request.path_params["verb"]
    effects: dict[str, Callable[[Page, Play], None]] = {
        "reveal": lambda page, play: editing.reveal(page, doing.piece, play),
        "hide": lambda page, play: editing.hide(page, doing.piece, play),
        "delete": editing.delete,
        "scene": partial(staging.set_scene, game),
        "oppose": partial(staging.oppose, game),
    }
    if verb not in effects:
        raise Refusal(f"A page takes one of these: {', '.join(effects)}.")
    id = request.path_params["page"]
    await _commit(sitting, verb, doing, lambda play: effects[verb](_current(id, doing, play), play))
    return answer({})


async def add_sample(request: Request) -> Response:
    sitting = await require_gm(request)
    doing = await body_of(request, Doing)
    await _commit(sitting, "sample", doing, partial(editing.shelve, sample_world()))
    return answer({})


def _current(id: str, doing: Doing, play: Play) -> Page:
    page = play.find(Page, id)
    if page is None:
        raise NoSuchPage
    if doing.version not in (None, version_of(page), wording_of(page)):
        raise Stale(f"{page.name} has changed since you opened it. Have another look.")
    return page


async def _commit(
    sitting: Sitting, verb: str, doing: Doing, effect: Callable[[Play], None]
) -> Entry[Record] | None:
    key = request_key(sitting.token, doing.request)
    return await sitting.table.commit(
        lambda referee: referee.enact(
            f"atlas-{verb}", "Change the atlas", effect, seat=sitting.seat, request=key
        ),
        request=key,
    )


_ATLAS = "/api/tables/{table}/atlas"

ROUTES = [
    Route(_ATLAS, contents),
    Route(_ATLAS + ".md", export),
    Route(_ATLAS + "/search", search),
    Route(_ATLAS + "/sample", add_sample, methods=["POST"]),
    Route(_ATLAS + "/pages", write, methods=["POST"]),
    Route(_ATLAS + "/pages/{page}", read),
    Route(_ATLAS + "/pages/{page}", write, methods=["POST"]),
    Route(_ATLAS + "/pages/{page}/{verb}", act, methods=["POST"]),
]
