"""Growth: the GM grants a level between adventures, and the player takes it now or later."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, named
from tableside.kit.sheets import record_history
from tableside.kit.text import listed

from .adventure import Adventure, Phase
from .hero import MOST_LEVEL, Grant, Hero, LevelKind, level_kinds
from .house_rules import HouseRules
from .reference import REFERENCE
from .results import RANKS

_GAINS: dict[LevelKind, str] = {
    "skills": "Raise a skill by one rank",
    "traits": "Gain a Trait",
    "extras": "Gain an Extra",
}


def _room(hero: Hero, rules: HouseRules) -> dict[LevelKind, int]:
    """Returns how many more levels of each kind a hero can take."""
    room = {kind: MOST_LEVEL - hero.level(kind) for kind in level_kinds(rules)}
    ranks_left = sum(max(RANKS) - rank for rank in hero.ranks(rules).values())
    room["skills"] = min(room["skills"], ranks_left)
    return room


def levels_to_take(hero: Hero, rules: HouseRules) -> int:
    """Counts the granted levels that the hero has room for."""
    room = _room(hero, rules)
    of_a_kind = sum(min(left, hero.granted.count(kind)) for kind, left in room.items())
    return min(of_a_kind + hero.granted.count("any"), sum(room.values()))


def open_kinds(hero: Hero, rules: HouseRules) -> list[LevelKind]:
    """Returns the kinds in which the hero may take a level now."""
    room = _room(hero, rules)
    return [kind for kind in room if room[kind] and {kind, "any"} & {*hero.granted}]


def _can_use(hero: Hero, grant: Grant, rules: HouseRules) -> bool:
    after = structs.replace(hero, granted=(*hero.granted, grant))
    return levels_to_take(after, rules) > levels_to_take(hero, rules)


def _able_to_use(grant: Grant, sight: Sight) -> list[Hero]:
    rules = sight.rules(HouseRules)
    return [hero for hero in sight.all(Hero) if not hero.npc and _can_use(hero, grant, rules)]


def granting_offers(adventure: Adventure, sight: Sight) -> Iterator[Offer]:
    if not adventure.phase.running and _able_to_use("any", sight):
        yield Offer(
            "advance",
            "Grant a level",
            GM,
            form=_ask_grant,
            help="Each player takes a rank, a Trait or an Extra for it, now or later.",
            ruling=True,
            weight="quiet" if adventure.phase is Phase.READY else "move",
        )


def _ask_grant(ask: Ask) -> Effect:
    grants: list[Choice[Grant]] = [Choice("any", "The player's choice")]
    for kind in level_kinds(ask.sight.rules(HouseRules)):
        if _able_to_use(kind, ask.sight):
            grants.append(Choice(kind, kind.title()))
    grant = ask.one_of("kind", "A level in", grants, default="any")
    able = _able_to_use(grant, ask.sight)
    present = [hero for hero in able if not hero.benched] or able
    heroes = ask.some_of("heroes", "For", named(able), least=1, default=present)
    ask.words("How they earned it")
    return partial(_grant, grant, heroes)


def _grant(grant: Grant, heroes: Sequence[Hero], play: Play) -> None:
    level = "a level" if grant == "any" else f"a level in {grant.title()}"
    for hero in heroes:
        play.change(hero, granted=(*hero.granted, grant))
        record_history(play, hero, f"Was granted {level}.")
        if hero.hidden:
            play.whisper(hero.audience, f"{hero.name} may take {level}.", mood="good")
    if names := [hero.name for hero in heroes if not hero.hidden]:
        play.announce(f"{listed(names)} may take {level}.", mood="good")


def taking_offers(hero: Hero, sight: Sight) -> Iterator[Offer]:
    if hero.granted and open_kinds(hero, sight.rules(HouseRules)):
        help = REFERENCE.help("Level")
        form = partial(_ask_level, hero)
        yield Offer(
            "take-level", "Take a level", hero.id, form=form, about=hero.id, help=help, ruling=True
        )


def _ask_level(hero: Hero, ask: Ask) -> Effect:
    rules = ask.sight.rules(HouseRules)
    kinds = [
        Choice(kind, _GAINS[kind], f"{kind.title()} level {hero.level(kind) + 1}")
        for kind in open_kinds(hero, rules)
    ]
    kind = ask.one_of("kind", "Your level", kinds, default=kinds[0].item)
    after, quote = _with_level(hero, kind), ""
    if kind == "skills":
        skill = _ask_skill(ask, hero, rules)
        rank = hero.rank(skill) + 1
        after = structs.replace(after, skills=hero.skills | {skill: rank})
        gain = f"{skill} rises to {RANKS[rank]} ({rank})"
    elif kind == "traits":
        quote = ask.text("text", "The new Trait", required=True, example="Lands on Her Feet")
        after, gain = structs.replace(after, traits=_adding(hero.traits, quote)), "a new Trait"
    else:
        quote = ask.text("text", "The new Extra", required=True, example="A friend at the docks")
        after, gain = structs.replace(after, extras=_adding(hero.extras, quote)), "a new Extra"
    ask.words("How it came about")
    was, now = hero.rating(rules), after.rating(rules)
    rating = f"Threat Rating {was} → {now}." if now != was else f"Threat Rating stays {was}."
    ask.remark(rating)
    return partial(
        _take, after, f"{kind.title()} level {after.level(kind)}: {gain}. {rating}", quote
    )


def _ask_skill(ask: Ask, hero: Hero, rules: HouseRules) -> str:
    choices = [
        Choice(skill, skill, f"{RANKS[rank]} {rank} → {RANKS[rank + 1]} {rank + 1}")
        for skill, rank in hero.ranks(rules).items()
        if rank < max(RANKS)
    ]
    return ask.one_of("skill", "Which skill", choices, default=choices[0].item)


def _adding(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    """Adds a name. One that is already there is numbered, since each has a box of its own."""
    candidates = (name, *(f"{name} {number}" for number in range(2, len(names) + 2)))
    return (*names, next(one for one in candidates if one not in names))


def _with_level(hero: Hero, kind: LevelKind) -> Hero:
    """Spends a grant of that very kind if there is one, which leaves the free choice for later."""
    granted = list(hero.granted)
    granted.remove(kind if kind in granted else "any")
    levels = structs.replace(hero.levels, **{kind: hero.level(kind) + 1})
    return structs.replace(hero, granted=tuple(granted), levels=levels)


def _take(hero: Hero, change: str, quote: str, play: Play) -> None:
    play.put(hero)
    record_history(play, hero, change, quote=quote)
    sentence = f"{hero.name} reaches {change}"
    play.whisper(hero.audience, sentence, quote=quote, mood="good", about=hero.id)
