"""TurboPulp, with its Threat rules: a bowl of tokens paces the adventure to its climax."""

from collections.abc import Iterator
from pathlib import Path

from tableside.kit import (
    Game,
    Play,
    Sight,
    each,
    for_people,
    on_scene_end,
    on_scene_start,
    on_session_end,
    once,
    watch,
)
from tableside.kit.adventures import starters_in
from tableside.kit.table import gauge

from . import (
    adventure,
    climax,
    decision,
    facing,
    levels,
    making,
    panels,
    questions,
    reclaiming,
    renaming,
    setup,
    sheet,
    threats,
    upgrades,
)
from .adopt import ADOPTION
from .adventure import Adventure, Phase, Pile, Prepared, Threat
from .bot import POLICY
from .hero import Hero, note_cleared_conditions
from .house_rules import HouseRules
from .reference import REFERENCE
from .rehearsal import REHEARSAL
from .shorthand import SHORTHAND
from .theme import THEME


def _prepare(play: Play) -> None:
    play.put(Adventure())


def _oppose(play: Play, name: str, concept: str) -> Prepared:
    return play.put(Prepared(name=name, concept=concept, person=True))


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
    theme=THEME,
    art=Path(__file__).with_name("art"),
    rules=HouseRules,
    reference=REFERENCE,
    moves=(
        each(Hero, facing.conflict_offers),
        for_people(each(Hero, decision.decision_offers)),
        each(Hero, making.sheet_offers),
        each(Hero, levels.taking_offers),
        each(Adventure, setup.setup_offers),
        for_people(each(Adventure, levels.granting_offers)),
        each(Adventure, climax.climax_offers),
        once(threats.spending_offers),
        each(Threat, reclaiming.card_offers),
        for_people(once(decision.call_offers)),
    ),
    edits=(once(making.making_offers),),
    panels=(
        once(panels.threats_panel),
        each(Adventure, panels.adventure_panel),
        each(Hero, panels.hero_panel),
        once(panels.prepared_panel),
    ),
    sheet=sheet.hero_sheet,
    opposition_sheet=sheet.cast_sheet,
    watches=(
        on_scene_end(reclaiming.close_scene),
        # Play may have begun before the first scene was named.
        on_scene_start(reclaiming.close_scene),
        on_session_end(reclaiming.close_scene),
        on_scene_start(setup.note_new_scene),
        watch(Pile, adventure.announce_climax_lock),
        watch(Threat, adventure.announce_climax_lock),
        watch(HouseRules, adventure.mind_the_secret),
        watch(HouseRules, renaming.follow_new_names),
        watch(Adventure, climax.call_off_if_locked),
        watch(Threat, reclaiming.drop_card_of_nobody),
        watch(Threat, renaming.reword_other_cards),
        watch(Hero, renaming.rename_pile),
        watch(Hero, note_cleared_conditions),
        watch(climax.Climax, climax.drop_last_chances),
    ),
    prepare=_prepare,
    upgrades=upgrades.UPGRADES,
    refile=upgrades.refile,
    shorthand=SHORTHAND,
    starters=starters_in(__name__, "starters"),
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
    conceals_concept=True,
    ask_strengths=making.ask_strengths,
    adoption=ADOPTION,
)
