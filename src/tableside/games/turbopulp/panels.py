"""What lies on the table: the bowl, the Threats in play, and the heroes' cards."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from tableside.kit import (
    GM_ONLY,
    Box,
    Counter,
    Item,
    Listing,
    Panel,
    Prose,
    Sight,
    Tap,
    Track,
    set_to,
)
from tableside.kit.panels import Badge, Block, Mood

from .adventure import Adventure, Phase, Pile, Prepared, Threat, incident, is_open_to
from .hero import MOST_LUCK, Hero
from .house_rules import HouseRules
from .threats import pile_name

_PHASES = {
    Phase.READY: Badge("The bowl is not filled yet", "dim"),
    Phase.THREAT: Badge("Empty the bowl to reach the climax", "dim"),
    Phase.CLIMAX: Badge("The climax is at hand", "good"),
    Phase.WON: Badge("Won", "good"),
    Phase.LOST: Badge("Lost", "bad"),
}


def _foreground(sight: Sight) -> Literal["stage", "board"]:
    """Puts the bowl and Threats first for players. The GM needs the sheets beside them."""
    return "board" if sight.sees(GM_ONLY) else "stage"


def _has_piles(piles: list[Pile], sight: Sight) -> bool:
    """Goes by the house rule only if the Threat is hidden, since a change waits for a new bowl."""
    if piles:
        return any(pile.hero or pile.owner for pile in piles)
    return sight.rules(HouseRules).threat == "pile-per-hero"


def adventure_panel(adventure: Adventure, sight: Sight) -> Iterator[Panel]:
    piles = sight.all(Pile)
    blocks: list[Block] = [
        Counter(
            pile_name(pile, sight),
            pile.tokens,
            max(pile.start, pile.tokens),
            "bowl" if len(piles) == 1 else "pips",
            tap=Tap("edit", pile.id),
        )
        for pile in piles
    ]
    if piles and adventure.phase is Phase.THREAT and sight.sees(GM_ONLY):
        spent, fifth = incident(sight)
        hint = "Over a fifth of the bowl" if spent > fifth else "Spend up to a fifth"
        blocks.append(
            Counter("This incident", spent, fifth, "pips", hint, "bad" if spent > fifth else "")
        )
    if adventure.objective:
        blocks.append(
            Prose("The objective", adventure.objective, folded=adventure.phase is Phase.THREAT)
        )
    badges = [_PHASES[adventure.phase]]
    if adventure.phase is Phase.THREAT and _has_piles(piles, sight):
        badges = [Badge("Empty every pile to reach the climax", "dim")]
    if any(pile.hidden for pile in piles):
        badges.append(Badge(f"Only you see the {'piles' if _has_piles(piles, sight) else 'bowl'}"))
    area = _foreground(sight) if piles else "board"
    yield Panel("The adventure", area, tuple(blocks), adventure.id, badges=tuple(badges))


def threats_panel(sight: Sight) -> Iterator[Panel]:
    if threats := sight.all(Threat):
        cards = tuple(_card(threat, sight) for threat in threats)
        yield Panel(
            "Threats in play", _foreground(sight), (Listing("", cards, "cards"),), mood="bad"
        )


def _card(threat: Threat, sight: Sight) -> Item:
    hero = sight.find(Hero, threat.hero)
    name = hero.name if hero else "anyone"
    badge = {
        "lasting": f"Aimed at {name}" if hero else "",
        "temporary": f"Temporary, for {name}",
        "intent": f"For {name}, once the way is clear",
    }[threat.kind]
    alone = hero.id if hero and threat.kind != "lasting" else ""
    return Item(
        threat.name,
        threat.threatens and f"At stake: {threat.threatens}",
        badges=(Badge(badge),) if badge else (),
        mood="mixed" if threat.kind == "intent" else "bad",
        about=threat.id,
        tap=Tap("face", alone, {"threat": threat.id}),
    )


def _prepared_badges(idea: Prepared) -> Iterator[Badge]:
    if idea.temporary:
        yield Badge("Temporary")
    if idea.any_scene:
        yield Badge("Any scene", "dim")


def prepared_panel(sight: Sight) -> Iterator[Panel]:
    items = tuple(
        Item(
            one.name,
            " – ".join(filter(None, (one.concept, one.threatens))),
            badges=tuple(_prepared_badges(one)),
            about=one.id,
            tap=Tap("place-threat", answers={"prepared": one.id}),
        )
        for one in sight.all(Prepared)
    )
    if items:
        # Until the bowl is filled none can be placed, and the GM is still working on the list.
        placing = sight.exists(Pile)
        listing = Listing("Tap one to place it" if placing else "", items, folded=placing)
        yield Panel("Prepared Threats", "board", (listing,), secret=True)


def hero_panel(hero: Hero, sight: Sight) -> Iterator[Panel]:
    rules = sight.rules(HouseRules)
    own = sight.sees((hero.id,)) and not sight.sees(GM_ONLY)
    blocks: list[Block] = [
        Listing(
            "Tap to roll" if own and not hero.benched else "", tuple(_skills(hero, sight)), "chips"
        ),
        Track(
            "Traits",
            tuple(Box(one, one in hero.traits_used) for one in hero.traits),
            "once a scene" if own else "",
        ),
        _conditions(hero, rules),
    ]
    if rules.extras:
        extras = (
            Box(
                one,
                one in hero.extras_used,
                tap=Tap("use-extra", hero.id, {"extra": one}) if one in hero.fresh_extras else None,
            )
            for one in hero.extras
        )
        blocks.append(Track("Extras", tuple(extras), "once an adventure" if own else ""))
    blocks.append(
        Counter(
            "Luck",
            hero.luck,
            less=set_to(hero, "luck", hero.luck - 1) if hero.luck else None,
            more=set_to(hero, "luck", hero.luck + 1) if hero.luck < MOST_LUCK else None,
            vital=True,
        )
    )
    if hero.notes:
        blocks.append(Prose("Notes", hero.notes, folded=True))
    drawn = tuple(block for block in blocks if not isinstance(block, Track) or block.boxes)
    mood: Mood = "" if hero.can_roll(rules) else "dim"
    badges = tuple(_badges(hero, rules, sight.only(Adventure).phase.running))
    yield Panel(hero.name, "cast", drawn, hero.id, hero.concept, badges, mood)


def _badges(hero: Hero, rules: HouseRules, running: bool) -> Iterator[Badge]:
    if hero.is_spent(rules):
        yield Badge("Out of the scene", "bad")
    elif hero.withdrawn:
        yield Badge("Out of the conflict", "bad")
    elif hero.returned:
        yield Badge("Out at the next Condition", "mixed")
    elif hero.had_turn:
        yield Badge("Has had a turn", "dim")
    if not running:
        yield Badge(f"Threat Rating {hero.rating(rules)}")


def _skills(hero: Hero, sight: Sight) -> Iterator[Item]:
    facing = sight.any(Threat, partial(is_open_to, hero, sight))
    for skill, rank in hero.ranks(sight.rules(HouseRules)).items():
        tap = Tap("face" if facing else "act", hero.id, {"skill": skill}, at_once=not facing)
        yield Item(skill, value=str(rank), tap=tap)


def _conditions(hero: Hero, rules: HouseRules) -> Track:
    boxes = (
        Box(
            one, True, mood="bad", tap=Tap("clear-conditions", hero.id, {"conditions": [one]}, True)
        )
        if one in hero.conditions
        else Box(one)
        for one in dict.fromkeys((*rules.conditions, *hero.conditions))
    )
    return Track("Conditions", tuple(boxes), vital=True)
