"""Routes by which the GM and the players change their pages in the atlas."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.play import Play
from tableside.engine.record import Record
from tableside.engine.seat import Seat
from tableside.exchange.markdown.sample import sample_world
from tableside.log.entry import Entry
from tableside.refusal import NotYours, Refusal, Stale
from tableside.server.responses.atlas import PreparedScene, RevealPreview, WrittenPage
from tableside.server.routes.calls import answer, body_of, require_gm, require_seat
from tableside.server.services import SeatedCaller
from tableside.server.turns import in_thread
from tableside.table.appending import request_key
from tableside.table.atlas import editing, opposition, player_editing, settling, staging
from tableside.table.atlas.browsing import (
    NoSuchPage,
    text_version_of,
    version_of,
)
from tableside.table.atlas.player_pages import PlayerPage
from tableside.table.atlas.previews import RevealEffects, as_previewed, previewed
from tableside.table.atlas.records import Kind, Page, Piece
from tableside.table.scenes.records import PlannedScene


class PageRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    request: str = ""
    version: int | None = None
    """The page's `version` or `wording` as it was read. If that has changed, nothing is done."""
    piece: int | None = None


class PageAction(PageRequest, kw_only=True):
    preview: bool = False
    """Nothing is done, and the answer is what the players would get."""
    digest: str | None = None
    """That of a preview. If the players would now get anything else, nothing is done."""
    keep: settling.Side = "both"
    """Which version of a piece to keep, when it is settled."""


class PageEdit(PageRequest, kw_only=True):
    kind: Kind = "note"
    name: str
    within: str = ""
    secret: bool = False
    pieces: tuple[Piece, ...] = ()


async def write(request: Request) -> Response:
    seated = await _require_writer(request)
    writing = await body_of(request, PageEdit)
    id, seat = request.path_params.get("page", ""), seated.viewer.seat

    def players_effect(play: Play) -> None:
        if id:
            _players_page(id, writing, seat, play)
        if writing.kind != "note":
            raise Refusal("A player’s page is of the kind “note”.")
        player_editing.write(seat, id, writing.name, writing.within, writing.pieces, play)

    def effect(play: Play) -> None:
        if play.find(PlayerPage, id):
            raise NotYours("Only its author can edit a player’s page. You can hide or delete it.")
        page = Page(
            id=id,
            kind=writing.kind,
            name=writing.name,
            within=writing.within,
            pieces=writing.pieces,
            secret=writing.secret,
            shown=bool(id) and _current(id, writing, play, exactly=True).shown,
        )
        editing.write(page, play)

    entry = await _commit(seated, "write", writing, effect if seat.role == "gm" else players_effect)
    return answer(WrittenPage(entry.writes[0].id if entry and entry.writes else id))


async def act(request: Request) -> Response:
    seated = await _require_writer(request)
    doing = await body_of(request, PageAction)
    game, verb = seated.table.referee.game, request.path_params["verb"]
    effects: dict[str, Callable[[Page, Play], None]] = {
        "reveal": lambda page, play: editing.reveal(page, doing.piece, play),
        "hide": lambda page, play: editing.hide(page, doing.piece, play),
        "settle": lambda page, play: settling.settle(page, doing.piece, doing.keep, play),
        "delete": editing.delete,
        "scene": partial(staging.set_scene, game),
        "prepare": partial(staging.prepare_scene_at, game),
        "oppose": partial(opposition.oppose, game),
    }
    id, seat = request.path_params["page"], seated.viewer.seat

    def effect(play: Play) -> None:
        if seat.role != "gm" or play.find(PlayerPage, id):
            _act_on_a_players_page(verb, id, doing, seat, play)
        elif verb in effects:
            effects[verb](_current(id, doing, play), play)
        else:
            raise Refusal(f"A page takes one of these: {', '.join(effects)}.")

    if doing.preview:
        return answer(await _preview(seated, effect))
    checked = effect if doing.digest is None else partial(as_previewed, effect, doing.digest)
    entry = await _commit(seated, verb, doing, checked)
    if verb == "prepare" and entry:
        [scene] = (write.id for write in entry.writes if isinstance(write.after, PlannedScene))
        return answer(PreparedScene(scene))
    return answer({})


async def _require_writer(request: Request) -> SeatedCaller:
    seated = await require_seat(request)
    if seated.viewer.seat.role == "screen":
        raise NotYours("A shared screen can only read the atlas.")
    return seated


def _act_on_a_players_page(verb: str, id: str, doing: PageAction, seat: Seat, play: Play) -> None:
    page = _players_page(id, doing, seat, play)
    effects = {"hide": player_editing.hide, "delete": player_editing.delete}
    if page.seat == seat.id:
        effects["share"] = player_editing.share
    if verb not in effects:
        raise Refusal(f"That page takes one of these from you: {', '.join(effects)}.")
    if doing.piece is not None:
        raise Refusal("A player’s page is shared or hidden whole. Mark a piece secret to keep it.")
    effects[verb](page, play)


def _players_page(id: str, doing: PageRequest, seat: Seat, play: Play) -> PlayerPage:
    page = player_editing.page_to_change(id, seat, play)
    _check_version(player_editing.atlas_of(seat, play).page(id), doing, exactly=False)
    return page


async def _preview(seated: SeatedCaller, effect: Callable[[Play], None]) -> RevealPreview:
    made: list[RevealEffects] = []
    # The entry is never committed, so the table stays as it is.
    await seated.table.consider(
        lambda referee: referee.enact(
            "", "", lambda play: made.append(previewed(effect, play)), seat=seated.seat
        )
    )
    [preview] = made

    def drawn() -> list[list[str]]:
        # Imported here, since the Markdown parser and its plugins would slow the server's start.
        from tableside.table.atlas.rendering import html_of

        draw = partial(html_of, follow=lambda _: None, records=seated.table.referee.state.records)
        return [[draw(piece.text) for piece in page.pieces] for page in preview.pages]

    html = await in_thread(drawn)
    return RevealPreview(preview.pages, html, preview.lines, preview.digest)


async def add_sample(request: Request) -> Response:
    seated = await require_gm(request)
    doing = await body_of(request, PageRequest)
    await _commit(seated, "sample", doing, partial(editing.add_pages, sample_world()))
    return answer({})


def _current(id: str, doing: PageRequest, play: Play, *, exactly: bool = False) -> Page:
    """Finds a page, unless it has changed. A save must have seen the page `exactly` as it is."""
    page = play.find(Page, id)
    if page is None:
        raise NoSuchPage
    _check_version(page, doing, exactly=exactly)
    return page


def _check_version(page: Page, doing: PageRequest, *, exactly: bool) -> None:
    if doing.version not in (None, version_of(page), None if exactly else text_version_of(page)):
        raise Stale(f"{page.name} has changed since you opened it. Have another look.")


async def _commit(
    seated: SeatedCaller, verb: str, doing: PageRequest, effect: Callable[[Play], None]
) -> Entry[Record] | None:
    key = request_key(seated.token, doing.request)
    answers = {} if doing.piece is None else {"piece": doing.piece}
    return await seated.table.commit(
        lambda referee: referee.enact(
            f"atlas-{verb}",
            "Change the atlas",
            effect,
            seat=seated.seat,
            request=key,
            answers=answers,
        ),
        request=key,
        # A renaming rewrites every page that links to this one.
        large=True,
    )


_ATLAS = "/api/tables/{table}/atlas"

ROUTES = [
    Route(_ATLAS + "/sample", add_sample, methods=["POST"]),
    Route(_ATLAS + "/pages", write, methods=["POST"]),
    Route(_ATLAS + "/pages/{page}", write, methods=["POST"]),
    Route(_ATLAS + "/pages/{page}/{verb}", act, methods=["POST"]),
]
