"""All that a game may import."""

from tableside.dice.distribution import Distribution
from tableside.dice.faces import FUDGE, describe_dice, die_name, faces_of, read_faces
from tableside.dice.packed import pack, unpack, width_for
from tableside.dice.percent import percent
from tableside.dice.pools import read_pool
from tableside.dice.question import (
    Odds,
    Parameter,
    Question,
    Resolution,
    Resolver,
    choice,
    number,
    switch,
)
from tableside.dice.typed import plain, quoted
from tableside.dice.work import Work
from tableside.engine.ask import Ask, Choice, named
from tableside.engine.editor import edited
from tableside.engine.fields import LONG_TEXT, SHORT_TEXT, tidy
from tableside.engine.game import Game, Reading, Starter, each, gauge, once
from tableside.engine.odds import Forecast, Outcome, Spread
from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.override import set_to
from tableside.engine.panels import (
    Badge,
    Block,
    Box,
    Counter,
    Item,
    Listing,
    Panel,
    Prose,
    Tap,
    Track,
    Tray,
)
from tableside.engine.play import Play, watch
from tableside.engine.record import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    NOBODY,
    PLAYERS,
    UNEDITED,
    Audience,
    Character,
    Id,
    Record,
    Rules,
    Words,
    shorten,
)
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.engine.theme import DieLook, Palette, Theme
from tableside.log.line import Die, Handful, Mood
from tableside.refusal import Refusal
from tableside.table.scenes import (
    PlannedScene,
    Scene,
    end_scene,
    on_scene_end,
    on_scene_start,
    on_session_end,
    start_planned,
    start_scene,
)
from tableside.table.words import counted, listed

__all__ = [
    "ANYONE",
    "EVERYONE",
    "FUDGE",
    "GM",
    "GM_ONLY",
    "LONG_TEXT",
    "NOBODY",
    "PLAYERS",
    "SHORT_TEXT",
    "UNEDITED",
    "Ask",
    "Audience",
    "Badge",
    "Block",
    "Box",
    "Character",
    "Choice",
    "Counter",
    "Die",
    "DieLook",
    "Distribution",
    "Effect",
    "Forecast",
    "Game",
    "Handful",
    "Id",
    "Item",
    "Listing",
    "Mood",
    "Odds",
    "Offer",
    "Outcome",
    "Palette",
    "Panel",
    "Parameter",
    "PlannedScene",
    "Play",
    "Prose",
    "Question",
    "Reading",
    "Record",
    "Refusal",
    "Resolution",
    "Resolver",
    "Rules",
    "Scene",
    "Seat",
    "Sight",
    "Spread",
    "Starter",
    "Step",
    "Tap",
    "Theme",
    "Track",
    "Tray",
    "Words",
    "Work",
    "choice",
    "counted",
    "describe_dice",
    "die_name",
    "each",
    "edited",
    "end_scene",
    "faces_of",
    "gauge",
    "listed",
    "named",
    "number",
    "on_scene_end",
    "on_scene_start",
    "on_session_end",
    "once",
    "pack",
    "percent",
    "plain",
    "quoted",
    "read_faces",
    "read_pool",
    "set_to",
    "shorten",
    "start_planned",
    "start_scene",
    "switch",
    "tidy",
    "unpack",
    "watch",
    "width_for",
]
