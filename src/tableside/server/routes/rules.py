"""The rules reference: a game's for anyone, and a table's for its seats."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.engine.plugin.installed import load_game
from tableside.refusal import Refusal
from tableside.server.responses.rules import RulePage, RulePages, RuleTerm, RuleTerms
from tableside.server.routes.calls import answer
from tableside.server.routes.readers import in_reading_thread, query_of, reader_of

if TYPE_CHECKING:
    from tableside.reference.rulebook import Rulebook

MOST_HOUSE_RULES = 50

# Each function imports the reference's modules itself, so that the server starts without them.


async def _read(request: Request, reading: Callable[["Rulebook"], object]) -> Response:
    from tableside.table.rulebooks import rulebook_at, rulebook_of

    if "table" in request.path_params:
        reader = await reader_of(request)
        rulebook = rulebook_at(reader.table.referee.game, reader.sight)
        return answer(await in_reading_thread(partial(reading, rulebook)))
    name, rules = request.path_params["game"], _house_rules(request)
    return answer(await in_reading_thread(lambda: reading(rulebook_of(load_game(name), rules))))


def _house_rules(request: Request) -> dict[str, str]:
    pairs = [given.partition("=") for given in request.query_params.getlist("rule")]
    if len(pairs) > MOST_HOUSE_RULES:
        raise Refusal(f"Give at most {MOST_HOUSE_RULES} house rules.")
    if not all(sign for _, sign, _ in pairs):
        raise Refusal("Give each house rule as rule=NAME=VALUE.")
    return {name: value for name, _, value in pairs}


async def look_up(request: Request) -> Response:
    query = query_of(request)
    return await _read(request, lambda rulebook: {"entries": rulebook.look_up(query)})


async def terms(request: Request) -> Response:
    """Lists the words that a screen marks, which is all that it needs until one is tapped."""
    from tableside.reference.passages import first_paragraph

    return await _read(
        request,
        lambda rulebook: RuleTerms(
            [
                RuleTerm(one.anchor, (one.term, *one.forms), first_paragraph(one.text))
                for one in rulebook.entries()
            ]
        ),
    )


async def pages(request: Request) -> Response:
    return await _read(request, _pages)


def _pages(rulebook: "Rulebook") -> RulePages:
    from tableside.reference.rendering import html_of

    return RulePages(
        [
            RulePage(one.anchor, one.term, one.chapter, one.basis, html_of(one.text))
            for one in rulebook.with_table_entries()
        ]
    )


ROUTES = [
    Route(f"{owner}/rules{rest}", route)
    for owner in ("/api/games/{game}", "/api/tables/{table}")
    for rest, route in (("", look_up), ("/terms", terms), ("/pages", pages))
]
