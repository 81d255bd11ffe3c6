"""Beginning an adventure: who is in it, and how much Threat they bring."""

from collections.abc import Iterator, Sequence
from functools import partial

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Scene, Sight, named, start_scene
from tableside.kit.table import end_scene

from . import odds
from .adventure import MOST_THREAT, Adventure, Phase, pile_audience, put_pile
from .hero import Hero, company, refresh_heroes
from .house_rules import HouseRules
from .reference import REFERENCE
from .threats import close_incident


def setup_offers(adventure: Adventure, sight: Sight) -> Iterator[Offer]:
    if not adventure.phase.running and sight.party(Hero):
        label = "Fill the bowl" if adventure.phase is Phase.READY else "Begin a new adventure"
        help = REFERENCE.help("Threat Rating", sight.rules(HouseRules))
        yield Offer("begin-adventure", label, GM, form=_ask_adventure, help=help)


def ask_heroes(
    ask: Ask, label: str, heroes: Sequence[Hero], hints: Sequence[str], ticked: Sequence[Hero]
) -> tuple[Hero, ...]:
    choices = [
        Choice(one.item, one.label, hint) for one, hint in zip(named(heroes), hints, strict=True)
    ]
    return ask.some_of("heroes", label, choices, least=1, default=ticked)


def _ask_adventure(ask: Ask) -> Effect:
    adventure, rules = ask.sight.only(Adventure), ask.sight.rules(HouseRules)
    party = ask.sight.party(Hero)
    ratings = [f"Threat Rating {one.rating(rules)}" for one in party]
    heroes = ask_heroes(ask, "Heroes", party, ratings, company(ask.sight))
    piles = {hero.id: hero.rating(rules) for hero in heroes}
    if rules.threat == "one-bowl":
        help = "The sum of their ratings. Lower it for a shorter adventure."
        piles = {
            "": ask.integer(
                "threat", "Threat", 1, MOST_THREAT, default=sum(piles.values()), help=help
            )
        }
    planned = adventure.objective if adventure.phase is Phase.READY else ""
    objective = ask.text(
        "objective", "What the heroes must do", default=planned, long=True, tucked=bool(planned)
    )
    total = sum(piles.values())
    ranks = [rank for hero in heroes for rank in hero.ranks(rules).values()]
    if ranks and ask.wants_odds:
        ask.remark(_what_it_means(total, ranks))
    ask.confirm = f"Begin with {total} Threat"
    marked = any(hero.conditions for hero in ask.sight.all(Hero))
    is_sequel = adventure.phase is not Phase.READY
    rested = is_sequel and marked and ask.yes_no("clear", "Clear all Conditions", default=True)
    begin = partial(begin_adventure, objective, piles, rested=rested)
    if not is_sequel or adventure.scene_since:
        return begin
    title = ask.text("scene", "Its first scene", help="Leave it blank to start one later.")
    if scene := ask.sight.first(Scene):
        ask.remark(f"This ends the scene “{scene.called}”.")

    def begin_afresh(play: Play) -> None:
        end_scene(play)
        begin(play)
        if title:
            start_scene(play, title)

    return begin_afresh


def _what_it_means(threat: int, ranks: Sequence[int]) -> str:
    plain, lifted = odds.forecast(threat, ranks), odds.forecast(threat, ranks, traits=1)
    return (
        f"With these heroes' skills, expect about {round(plain.rolls)} Conflict Rolls and "
        f"{round(plain.conditions)} Conditions. With a Trait on every roll, "
        f"{round(lifted.rolls)} and {round(lifted.conditions)}."
    )


def begin_adventure(
    objective: str, piles: dict[str, int], play: Play, *, rested: bool = False
) -> None:
    audience = pile_audience(play.rules(HouseRules))
    for hero, tokens in piles.items():
        put_pile(tokens, play.find(Hero, hero), play)
    for one in play.all(Hero):
        play.change(one, extras_used=(), conditions=() if rested else one.conditions)
    adventure = play.only(Adventure)
    if adventure.phase is not Phase.READY:
        close_incident(play)
        refresh_heroes(play)
    play.change(adventure, objective=objective, phase=Phase.THREAT, scene_since=False)
    play.announce("The adventure begins.", quote=objective, style="stakes")
    if rested:
        play.announce("The heroes' Conditions are cleared.", style="aside")
    play.whisper(audience, f"The GM has {sum(piles.values())} Threat to spend.")


def note_new_scene(play: Play, scene: Scene) -> None:
    """Notes that a scene has started, in which the next adventure may then begin."""
    adventure = play.only(Adventure)
    if adventure.phase in (Phase.WON, Phase.LOST):
        play.change(adventure, scene_since=True)
