"""The GM spends Threat, up to a fifth of it on one incident."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, copy_appearance, named
from tableside.kit.text import listed

from .adventure import (
    Adventure,
    Phase,
    Pile,
    Prepared,
    Threat,
    can_threaten,
    incident,
    pile_audience,
    pile_for,
    place,
    put_pile,
)
from .hero import Hero, company
from .house_rules import HouseRules
from .reference import REFERENCE


def spending_offers(sight: Sight) -> Iterator[Offer]:
    adventure, piles = sight.only(Adventure), sight.all(Pile)
    if any(pile.tokens for pile in piles):
        help = REFERENCE.help("Threat")
        yield Offer("place-threat", "Place a Threat", GM, form=_ask_placing, help=help)
    if any(pile.spent for pile in piles) or any(hero.withdrawn for hero in sight.all(Hero)):
        help = REFERENCE.help("Incident")
        yield Offer(
            "new-incident",
            "New incident",
            GM,
            _new_incident,
            about=adventure.id,
            help=help,
            ruling=True,
        )
    if adventure.phase is Phase.THREAT and any(pile.hero or pile.owner for pile in piles):
        yield from _pile_offers(piles, sight)


def _pile_offers(piles: Sequence[Pile], sight: Sight) -> Iterator[Offer]:
    """Offers a pile for each hero who joined late, since no Threat can be aimed at them."""
    for hero in company(sight):
        if all(pile.hero != hero.id for pile in piles):
            yield Offer(
                "add-pile",
                f"Give {hero.name} a pile",
                GM,
                partial(_add_pile, hero),
                about=hero.id,
                help="Adds their Threat Rating to the adventure, to pay for Threats to them.",
                ruling=True,
            )


def _add_pile(hero: Hero, play: Play) -> None:
    rules = play.rules(HouseRules)
    put_pile(hero.rating(rules), hero, play)
    play.whisper(pile_audience(rules), f"{hero.name} brings {hero.rating(rules)} Threat.")


def ask_threat(ask: Ask, ideas: Sequence[Prepared]) -> Prepared:
    """Asks for a Threat that the GM has prepared, or for a new one, which has no id."""
    if ideas:
        choices: list[Choice[Prepared | None]] = [
            *(Choice(one, one.called, one.threatens) for one in ideas),
            Choice(None, "Something else", value="new"),
        ]
        if idea := ask.one_of("prepared", "Threat", choices, default=None):
            return idea
    return ask_new_threat(ask)


def ask_new_threat(ask: Ask, default: str = "") -> Prepared:
    name = ask.text("name", "The danger", default=default, example="Guards burst in") or "Trouble"
    return Prepared(
        name=name,
        threatens=ask.text("threatens", "If nobody deals with it", example="The alarm is raised"),
    )


def ask_to_exceed(ask: Ask, tokens: int) -> None:
    """Asks the GM to confirm spending over a fifth of the adventure's Threat in one incident."""
    spent, fifth = incident(ask.sight)
    if spent + tokens > fifth:
        reason = f"That is {spent + tokens} Threat in one incident, over its share of {fifth}"
        ask.some_of("over", reason, {"yes": "Spend it anyway"}, least=1)


def pay_for(idea: Prepared, hero: str, play: Play) -> Threat:
    threat = Threat(
        name=idea.name,
        threatens=idea.threatens,
        hero=hero,
        kind="temporary" if idea.temporary else "lasting",
    )
    if idea.id and not idea.person:
        play.remove(idea)
        threat = structs.replace(
            threat, prepared_for="any-scene" if idea.any_scene else "this-scene"
        )
    threat = place(threat, play)
    copy_appearance(play, idea, threat)
    return threat


def tell_threat(idea: Prepared, sentence: str, play: Play) -> None:
    stakes = f"\nAt stake: {idea.threatens}" if idea.threatens else ""
    play.announce(f"{sentence}.", quote=idea.name + stakes, style="stakes", mood="bad")


def _intents(hero: Hero, sight: Sight) -> list[Threat]:
    return [one for one in sight.all(Threat) if one.kind == "intent" and one.hero == hero.id]


def put_in_the_way(idea: Prepared, hero: Hero, intent: str, skill: str, play: Play) -> None:
    threat = pay_for(structs.replace(idea, temporary=False), hero.id, play)
    # Any number of Threats can stand before one action, which is still only one Threat itself.
    name = intent or f"What {hero.name} set out to do"
    action = next((one for one in _intents(hero, play) if one.name == name), None)
    action = action or play.put(Threat(name=name, hero=hero.id, kind="intent", behind=()))
    behind = tuple(one.id for one in play.all(Threat) if one == threat or one.stands_before(action))
    play.change(action, behind=behind, skill=skill or action.skill)
    tell_threat(idea, f"A Threat in {hero.name}'s way", play)


def _ask_placing(ask: Ask) -> Effect:
    idea = ask_threat(ask, ask.sight.all(Prepared))
    ask.words("How it appears")
    heroes = [hero for hero in ask.sight.party(Hero) if can_threaten(hero.id, ask.sight)]
    if heroes:
        kinds = [
            Choice("lasting", "Anyone can face it"),
            Choice("temporary", "Temporary", "Each hero faces it alone, for a token each."),
            Choice("in-the-way", "In a hero's way", "What they meant to do becomes a Threat too."),
        ]
        default = "temporary" if idea.temporary else "lasting"
        kind = ask.one_of("kind", "Kind", kinds, default=default, tucked=not idea.temporary)
        if kind == "temporary":
            return _ask_temporary(ask, structs.replace(idea, temporary=True), heroes)
        if kind == "in-the-way":
            hero = ask.one_of("hero", "Whose way", named(heroes))
            latest = next((one.name for one in reversed(_intents(hero, ask.sight))), "")
            intent = ask.text("intent", "What they meant to do", default=latest)
            ask_to_exceed(ask, 1)
            return partial(put_in_the_way, idea, hero, intent, "")
    pile = _ask_pile(ask)
    ask_to_exceed(ask, 1)

    def threaten(play: Play) -> None:
        pay_for(structs.replace(idea, temporary=False), pile.hero, play)
        tell_threat(idea, "A new Threat", play)

    return threaten


def _ask_pile(ask: Ask) -> Pile:
    piles = [pile for pile in ask.sight.all(Pile) if pile.tokens]
    if len(piles) == 1:
        return piles[0]
    choices = [Choice(pile, pile_name(pile, ask.sight), f"{pile.tokens} left") for pile in piles]
    benched = [hero.id for hero in ask.sight.all(Hero) if hero.benched]
    fullest = max(piles, key=lambda pile: (pile.hero not in benched, pile.tokens))
    return ask.one_of("pile", "From", choices, default=fullest)


def pile_name(pile: Pile, sight: Sight) -> str:
    hero = sight.find(Hero, pile.hero)
    if hero:
        return f"{hero.name}'s Threat"
    return pile.called if pile.owner else "Threat"


def _ask_temporary(ask: Ask, idea: Prepared, heroes: list[Hero]) -> Effect:
    # A pile that several heroes share may not have a token for each.
    piles = [pile_for(hero.id, ask.sight) for hero in heroes]
    most = min((pile.tokens for pile in piles if pile and not pile.hero), default=len(heroes))
    rules = ask.sight.rules(HouseRules)
    able = [one for one in company(ask.sight) if one in heroes and one.can_roll(rules)] or heroes
    targets = ask.some_of(
        "heroes", "It faces", named(heroes), least=1, most=most, default=able[:most]
    )
    ask_to_exceed(ask, len(targets))

    def threaten(play: Play) -> None:
        for hero in targets:
            pay_for(idea, hero.id, play)
        tell_threat(idea, f"A temporary Threat to {listed(hero.name for hero in targets)}", play)

    return threaten


def _new_incident(play: Play) -> None:
    close_incident(play)
    play.announce("A new incident begins.", style="aside")


def close_incident(play: Play) -> None:
    for pile in play.all(Pile):
        play.change(pile, spent=0)
    for threat in play.all(Threat):
        play.change(threat, this_incident=False)
    for hero in play.all(Hero):
        if hero.withdrawn or hero.had_turn:
            play.change(hero, withdrawn=False, had_turn=False)
