"""What every game needs. The modules of this package hold what only some games need.

A game imports nothing else of tableside. `docs/kit.md` describes every name.
"""

from tableside.dice.odds.distribution import Distribution
from tableside.dice.questions.question import Question, number
from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice, named
from tableside.engine.forms.editor import item_keys
from tableside.engine.forms.odds import Forecast, Outcome, Spread
from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.override import set_to
from tableside.engine.panels import Box, Counter, Item, Listing, Panel, Prose, Tap, Track, Tray
from tableside.engine.play import Play, watch
from tableside.engine.plugin.dossier import Adopted, Adoption
from tableside.engine.plugin.game import Game, Starter, Strengthen, each, for_people, once
from tableside.engine.plugin.policy import Bot, Move, Policy, tactic
from tableside.engine.plugin.rehearsal import Rehearsal, cost
from tableside.engine.plugin.theme import Palette, Theme
from tableside.engine.record import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    PLAYERS,
    UNEDITED,
    UNERASED,
    Audience,
    Character,
    Id,
    Record,
    Rules,
    Words,
)
from tableside.engine.sight import Sight
from tableside.log.line import Die, Handful
from tableside.reference.entry import RuleEntry
from tableside.reference.files import Reference
from tableside.refusal import Refusal
from tableside.table.pictures.appearances import copy_appearance
from tableside.table.scenes.changing import (
    on_scene_end,
    on_scene_start,
    on_session_end,
    start_scene,
)
from tableside.table.scenes.records import Scene
from tableside.text.names import renamed
from tableside.text.phrases import counted

__all__ = [
    "ANYONE",
    "EVERYONE",
    "GM",
    "GM_ONLY",
    "PLAYERS",
    "UNEDITED",
    "UNERASED",
    "Adopted",
    "Adoption",
    "Ask",
    "Audience",
    "Bot",
    "Box",
    "Character",
    "Choice",
    "Counter",
    "Die",
    "Distribution",
    "Effect",
    "Forecast",
    "Game",
    "Handful",
    "Id",
    "Item",
    "Listing",
    "Move",
    "Offer",
    "Outcome",
    "Palette",
    "Panel",
    "Play",
    "Policy",
    "Prose",
    "Question",
    "Record",
    "Reference",
    "Refusal",
    "Rehearsal",
    "RuleEntry",
    "Rules",
    "Scene",
    "Sight",
    "Spread",
    "Starter",
    "Step",
    "Strengthen",
    "Tap",
    "Theme",
    "Track",
    "Tray",
    "Words",
    "copy_appearance",
    "cost",
    "counted",
    "each",
    "for_people",
    "item_keys",
    "named",
    "number",
    "on_scene_end",
    "on_scene_start",
    "on_session_end",
    "once",
    "renamed",
    "set_to",
    "start_scene",
    "tactic",
    "watch",
]
