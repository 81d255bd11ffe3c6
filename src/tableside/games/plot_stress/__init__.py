"""Plot Stress: pools of trait dice, and Stress tracks for people, trouble and the plot itself."""

from collections.abc import Sequence
from pathlib import Path

from tableside.kit import Game, Play, each, for_people, on_scene_end, on_session_end, once, watch
from tableside.kit.adventures import starters_in
from tableside.kit.odds import RollReading
from tableside.kit.table import gauge

from . import changing_sets, crew_making, downtime, gm_making, growth, panels
from .adopt import ADOPTION
from .bot import POLICY
from .complication import Complication, complication_offers, follow_edits
from .house_rules import HouseRules
from .ladder import SIZES, pool_name
from .plot_points import Purse, spending_offers
from .plot_track import PlotTrack, tell_when_overcome
from .questions import QUESTIONS, RESOLVER
from .reading import Rolled
from .reference import REFERENCE, table_entries
from .rehearsal import REHEARSAL
from .rolls.aftermath import dealing_offers, tell_when_stressed_out
from .rolls.ones import Ones, ones_offers
from .rolls.roll import Roll
from .rolls.rolling import Rolling, call_off_if_deserted, drop_hidden_stakes, follow_hiding
from .rolls.starting import contest_offers, starting_offers, tackling_offers
from .sheet import Npc, Person, Sheet
from .sheet_page import whole_sheet
from .shorthand import SHORTHAND
from .theme import THEME
from .traits import TraitSets


def _prepare(play: Play) -> None:
    play.put(Purse())
    play.put(TraitSets())


def _read_roll(sizes: Sequence[int], faces: Sequence[int], listed: bool) -> RollReading | None:
    """Reads a list of dice in the roll box, such as `d10 d8 d6`, as a pool. A sum stays a sum."""
    if not listed or not set(sizes) <= set(SIZES):
        return None
    roll = Roll("", tuple(map(Rolled, sizes, faces)))
    told = f"{roll.reading.working}, dealing d{roll.reading.effect} Stress on a win."
    return RollReading(f"a pool of {pool_name(sizes)}", told, roll.handfuls())


GAME = Game(
    name="plot-stress",
    title="Plot Stress",
    blurb="A crew's traits are dice, and the plot itself takes Stress.",
    credit="Unofficial. After “Stressin’ the Story”, from the Serenity Plus hack of Cortex Plus, "
    "which builds on an idea of Rob Donoghue's.",
    theme=THEME,
    art=Path(__file__).with_name("art"),
    rules=HouseRules,
    reference=REFERENCE,
    rule_entries=table_entries,
    moves=(
        for_people(once(starting_offers)),
        once(contest_offers),
        each(PlotTrack, tackling_offers),
        each(Complication, tackling_offers),
        for_people(each(Complication, complication_offers)),
        each(Ones, ones_offers),
        for_people(each(Sheet, spending_offers)),
        for_people(once(downtime.rest_offers)),
        for_people(once(growth.advancing_offers)),
        each(Sheet, growth.growth_offers),
    ),
    edits=(
        once(crew_making.creating_offers),
        each(Person, dealing_offers),
        once(gm_making.workbench_offers),
    ),
    panels=(
        each(PlotTrack, panels.track_panels),
        each(Complication, panels.complication_panels),
        each(Sheet, panels.sheet_panels),
        each(Npc, panels.npc_panels),
        each(Purse, panels.purse_panels),
        each(TraitSets, panels.trait_set_panels),
    ),
    sheet=whole_sheet,
    watches=(
        on_scene_end(downtime.scene_ends),
        on_session_end(downtime.session_ends),
        watch(TraitSets, changing_sets.follow_sets),
        watch(Complication, follow_edits),
        watch(PlotTrack, tell_when_overcome),
        watch(Person, tell_when_stressed_out),
        watch(Person, follow_hiding),
        watch(Rolling, call_off_if_deserted),
        watch(Rolling, drop_hidden_stakes),
    ),
    prepare=_prepare,
    shorthand=SHORTHAND,
    starters=starters_in(__name__, "starters"),
    odds=QUESTIONS,
    resolve=RESOLVER,
    read_roll=_read_roll,
    policy=POLICY,
    rehearsal=REHEARSAL,
    gauges=(
        gauge("Plot Points", Sheet, lambda sheet: {sheet.name: sheet.plot_points}),
        gauge("Highest Stress die", Sheet, lambda sheet: {sheet.name: sheet.worst.rating}),
        gauge("Plot Stress", PlotTrack, lambda track: {track.name: track.stress}),
    ),
    owed=downtime.owed,
    oppose=gm_making.oppose,
    ask_strengths=gm_making.ask_strengths,
    adoption=ADOPTION,
    set_aspect=gm_making.set_aspect,
)
