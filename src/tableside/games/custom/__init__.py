"""A group's own game: it plays whatever definition its table holds."""

from pathlib import Path

from tableside.kit import Game, Play, each, on_scene_start, once, watch
from tableside.kit.builder import Builder
from tableside.kit.table import gauge

from . import adopt, cards, clocks, helping, offers, redefining, values
from .bot import POLICY, REHEARSAL
from .design.definition import Definition
from .questions import QUESTIONS
from .records import Clock, Design, Person, names_at
from .reference import rule_entries
from .sheet import whole_sheet
from .shorthand import SHORTHAND
from .starters import STARTERS
from .theme import THEME


def _prepare(play: Play) -> None:
    play.put(Design())


def _builder() -> Builder[Definition]:
    from .building import BUILDER

    return BUILDER


GAME = Game(
    name="custom",
    title=redefining.UNNAMED,
    blurb="Your group’s sheets, moves and clocks, with exact odds. Or a blank table for any game.",
    credit="The rules at this table are its group’s own.",
    theme=THEME,
    art=Path(__file__).with_name("art"),
    rule_entries=rule_entries,
    moves=(
        each(Person, offers.person_offers),
        once(offers.gm_offers),
        once(helping.help_offers),
    ),
    edits=(
        once(cards.making_offers),
        each(Person, cards.adjust_offers),
        once(clocks.new_clock_offers),
        each(Clock, clocks.tick_offers),
        once(redefining.define_offers),
    ),
    panels=(
        each(Design, redefining.trouble_panel),
        each(Clock, clocks.clock_panel),
        each(Person, cards.card),
    ),
    sheet=whole_sheet,
    watches=(
        watch(Design, redefining.follow_definition),
        watch(Clock, clocks.follow_name),
        watch(Person, values.refile_newcomer),
        watch(adopt.Carried, adopt.take_definition),
        on_scene_start(values.refile_everyone),
    ),
    unprepared=("create-character", "define", "tick", "adjust"),
    prepare=_prepare,
    starters=STARTERS,
    shorthand=SHORTHAND,
    odds=QUESTIONS,
    policy=POLICY,
    rehearsal=REHEARSAL,
    gauges=(gauge("Clocks", Clock, lambda clock: {"Filled": clock.shown}),),
    oppose=cards.oppose,
    adoption=adopt.ADOPTION,
    own_blurb=lambda sight: names_at(sight).definition.about,
    builder=_builder,
)
