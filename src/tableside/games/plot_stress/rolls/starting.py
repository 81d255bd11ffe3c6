"""The ways into a Test: a player asks for one, tackles something, or the GM calls for one."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from tableside.kit import GM, Ask, Effect, Offer, Play, Sight, Step, named

from ..complication import Complication
from ..plot_track import PlotTrack, Toward
from ..sheet import Sheet
from . import chances
from .aim import Test, ask_test
from .attempt import TEST_HELP, Opposing
from .roll import clear_the_table, prominence, ready


def starting_offers(sight: Sight) -> Iterator[Offer]:
    crew, offer = ready(sight), partial(Offer, help=TEST_HELP, ruling=True)
    played, weight = sight.claimed(), prominence(sight)
    for sheet in crew:
        # An unclaimed sheet's buttons would crowd the GM's bar, so they sit on its card.
        about, form = "" if sheet.id in played else sheet.id, partial(_ask_own, sheet)
        yield offer("test", "Test", sheet.id, form=form, about=about, weight=weight)
    if crew:
        yield offer("call-test", "Call for a Test", GM, form=_ask_call)


def tackling_offers(goal: PlotTrack | Complication, sight: Sight) -> Iterator[Offer]:
    if goal.hidden or (
        isinstance(goal, PlotTrack) and (goal.toward is Toward.RUIN or goal.track.overcome)
    ):
        return
    help = (
        f"Roll against the GM. Each success raises its track, and past d{goal.cap} it is done."
        if isinstance(goal, PlotTrack)
        else f"Roll against 2d{goal.die}. Successes wear it down, and past d{goal.die} it is gone."
    )
    played = sight.claimed()
    for sheet in ready(sight):
        own, form = sheet.id in played, partial(_ask_tackle, sheet, goal)
        label = "Tackle it" if own else f"Tackle it with {sheet.name}"
        weight: Literal["quiet"] | None = None if own else "quiet"
        yield Offer("tackle", label, sheet.id, form=form, about=goal.id, help=help, weight=weight)


def _ask_own(sheet: Sheet, ask: Ask) -> Effect:
    test = ask_test(ask, sheet)
    stakes = ask.text("stakes", "What are you trying?", long=True, tucked=True)
    ask.confirm = "Ask the GM to roll"
    return partial(_start, test, stakes)


def _ask_tackle(sheet: Sheet, goal: PlotTrack | Complication, ask: Ask) -> Effect:
    test = Test(sheet.id, goal.id)
    if ask.wants_odds:
        sight = ask.sight.public()
        pools = sheet.likely_pool(sight), test.likely_opposition(sight)
        ask.odds(chances.whole_action, *pools, goal.track, sheet.worst)
    return partial(_start, test, "")


def _ask_call(ask: Ask) -> Effect:
    crew = ready(ask.sight)
    sheet = ask.one_of("roller", "Who rolls?", named(crew), default=crew[0])
    test = ask_test(ask, sheet)
    stakes = ask.text("stakes", "What is at stake?", long=True, tucked=True)
    oppose = Opposing(test=test).ask_pool(ask)

    def call(play: Play) -> Step | None:
        _start(test, stakes, play)
        return oppose(play)

    return call


def _start(test: Test, stakes: str, play: Play) -> Step:
    clear_the_table(play)
    play.announce(f"{test.title(play)}.", quote=stakes, style="stakes", about=test.roller)
    return Opposing(test=test)
