"""Breakdown: capable people under strain, whose feelings are their dice."""

from pathlib import Path

from tableside.kit import Game, each, for_people, on_scene_start, on_session_end, once, watch
from tableside.kit.adventures import starters_in
from tableside.kit.table import gauge

from . import (
    career,
    debts,
    opening,
    panels,
    reflection,
    relief,
    sheet,
    story,
    strain,
    threat,
)
from .adopt import ADOPTION
from .bot import POLICY
from .conflicts import shadow, starting
from .conflicts.conflict import Stage, call_off_if_deserted, clear_passing
from .debts import HeldTone, Snap
from .house_rules import HouseRules
from .opening import Opening
from .pro import Pro
from .questions import QUESTIONS, RESOLVER
from .reference import REFERENCE
from .rehearsal import REHEARSAL
from .shorthand import SHORTHAND
from .theme import THEME
from .threat import Threat


def _pools(pro: Pro) -> dict[str, int]:
    return {emotion.title(): pool.dice for emotion, pool in pro.pools.items()}


GAME = Game(
    name="breakdown",
    title="Breakdown",
    blurb="Good people at the edge of what they can bear. Your feelings are your dice.",
    credit="Breakdown belongs to its author and High Rock Press. This table is unofficial.",
    theme=THEME,
    art=Path(__file__).with_name("art"),
    gm="Darkness",
    rules=HouseRules,
    reference=REFERENCE,
    moves=[
        each(Snap, debts.snap_offers),
        each(Pro, relief.relief_offers),
        for_people(each(Pro, starting.pro_offers)),
        each(Opening, opening.gift_offers),
        once(starting.darkness_offers),
        for_people(once(story.scene_offers)),
        for_people(each(HeldTone, debts.held_offers)),
        each(Pro, reflection.reflection_offers),
        for_people(each(Pro, career.pro_offers)),
        for_people(once(reflection.lull_offers)),
        for_people(once(shadow.shadow_offers)),
    ],
    edits=[
        once(career.creating),
        once(threat.adding),
        each(Threat, threat.changing),
        once(opening.adding),
        each(Opening, opening.moving),
        once(debts.holding),
        once(story.guide_offers),
    ],
    panels=[
        each(Pro, panels.pro_panels),
        once(panels.darkness_panels),
        each(Threat, panels.threat_panels),
        once(story.framing_panels),
        once(story.guide_panels),
    ],
    sheet=sheet.pro_sheet,
    opposition_sheet=sheet.threat_sheet,
    watches=[
        watch(Pro, strain.check_pools),
        watch(Opening, opening.tell_of_leftovers),
        watch(Threat, threat.conceal_dice),
        watch(Stage, call_off_if_deserted),
        watch(Stage, clear_passing),
        on_scene_start(story.count_framing),
        on_session_end(debts.forget_unsaid),
        on_session_end(reflection.allow_reflection),
    ],
    replaces=("scene",),
    unprepared=(
        "create-character",
        "add-opening",
        "move-opening",
        "give-opening",
        "word-opening",
        "add-held",
    ),
    shorthand=SHORTHAND,
    starters=starters_in(__name__, "starters"),
    odds=QUESTIONS,
    resolve=RESOLVER,
    policy=POLICY,
    rehearsal=REHEARSAL,
    gauges=[gauge("Emotion Pools", Pro, _pools)],
    owed=debts.owed,
    oppose=threat.oppose,
    ask_strengths=threat.ask_strengths,
    adoption=ADOPTION,
)
