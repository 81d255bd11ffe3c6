"""TurboPulp, with its Threat rules: a bowl of tokens paces the adventure to its climax."""

from collections.abc import Iterator

from tableside.kit import (
    DieLook,
    Game,
    Palette,
    Play,
    Sight,
    Theme,
    each,
    gauge,
    on_scene_end,
    on_scene_start,
    once,
    watch,
)

from . import (
    adventure,
    climax,
    conflict,
    decision,
    making,
    panels,
    questions,
    reclaiming,
    setup,
    threats,
)
from .adopt import ADOPTION
from .adventure import Adventure, Phase, Pile, Prepared, Threat
from .bot import POLICY
from .hero import Hero
from .house_rules import HouseRules
from .rehearsal import REHEARSAL
from .starter import STARTER

_THEME = Theme(
    light=Palette(page="#f7e9c6", card="#fffaec", ink="#2b1a10", accent="#b3201b"),
    dark=Palette(page="#1d110c", card="#2d1c14", ink="#f8ecd2", accent="#ffb53d"),
    emblem="M3 3l14 14M21 3L7 17M14 19l5-5M5 14l5 5M17 17l4 4M7 17l-4 4",
    lettering="poster",
    pattern="rays",
    corner=4,
    dice={"": DieLook("#b3201b", "#fff8e4")},
)


def _prepare(play: Play) -> None:
    play.put(Adventure())


def _oppose(play: Play, name: str, concept: str) -> Prepared:
    return play.put(Prepared(name=name, threatens=concept))


def _owed(sight: Sight) -> Iterator[str]:
    for threat in sight.all(Threat):
        yield f"A Threat is still in play: {threat.name}."
    if left := sum(pile.tokens for pile in sight.all(Pile)):
        yield f"{left} Threat remains before the climax."
    if sight.only(Adventure).phase is Phase.CLIMAX:
        yield "The climax is at hand."


GAME = Game(
    name="turbopulp",
    title="TurboPulp",
    blurb="Two d10 and a bowl of Threat. Empty the bowl, then win it all on one roll.",
    credit="TurboPulp and its Threat rules belong to their author. This table is unofficial.",
    theme=_THEME,
    rules=HouseRules,
    moves=(
        each(Hero, conflict.conflict_offers),
        each(Hero, decision.decision_offers),
        each(Hero, making.sheet_offers),
        each(Adventure, setup.setup_offers),
        each(Adventure, climax.climax_offers),
        once(threats.spending_offers),
        each(Threat, reclaiming.card_offers),
        once(decision.call_offers),
    ),
    edits=(once(making.making_offers),),
    panels=(
        once(panels.threats_panel),
        each(Adventure, panels.adventure_panel),
        each(Hero, panels.sheet),
        once(panels.prepared_panel),
        once(panels.guide),
    ),
    watches=(
        on_scene_end(reclaiming.close_scene),
        # Play may have begun before the first scene was named.
        on_scene_start(reclaiming.close_scene),
        watch(Pile, adventure.mind_the_lock),
        watch(Threat, adventure.mind_the_lock),
        watch(HouseRules, adventure.mind_the_secret),
        watch(Adventure, climax.call_off_if_locked),
        watch(climax.Climax, climax.drop_last_chances),
    ),
    prepare=_prepare,
    starters=(STARTER,),
    odds=questions.QUESTIONS,
    resolve=questions.RESOLVER,
    policy=POLICY,
    rehearsal=REHEARSAL,
    gauges=(
        gauge("Threat", Pile, lambda pile: {"Left": pile.tokens}),
        gauge("Conditions", Hero, lambda hero: {"Marked": len(hero.conditions)}),
    ),
    owed=_owed,
    oppose=_oppose,
    adoption=ADOPTION,
)
