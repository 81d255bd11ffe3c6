"""Making heroes and preparing Threats; ticking Extras and clearing Conditions."""

from collections.abc import Iterable, Iterator
from functools import partial

from tableside.kit import ANYONE, GM, GM_ONLY, Ask, Effect, Offer, Play, Scene, Sight, Strengthen
from tableside.kit.sheets import start_making
from tableside.kit.text import lines_of, listed

from .adventure import Prepared
from .hero import MOST_LEVEL, MOST_LUCK, UNLISTED_RANK, Hero, Levels, level_kinds
from .house_rules import HouseRules
from .reference import REFERENCE
from .results import RANKS

_SUGGESTED_RANKS = (7, 6, 5, 5, 4, 3)


def suggested_ranks(skills: Iterable[str]) -> dict[str, int]:
    ranks = iter(_SUGGESTED_RANKS)
    return {skill: next(ranks, UNLISTED_RANK) for skill in dict.fromkeys(skills)}


def making_offers(sight: Sight) -> Iterator[Offer]:
    help = "A name is enough. You fill in the rest on their sheet, now or later."
    yield Offer("create-character", "Make a hero", ANYONE, form=_ask_hero, help=help, ruling=True)
    help = "Only you see it, and it costs nothing until you place it."
    yield Offer(
        "prepare-threat", "Prepare a Threat", GM, form=_ask_prepared, help=help, weight="move"
    )


def _ask_lines(ask: Ask, name: str, example: str) -> tuple[str, ...]:
    help = "One on each line."
    text = ask.text(
        name, name.title(), long=True, limit=2000, example=example, help=help, tucked=True
    )
    return tuple(dict.fromkeys(lines_of(text)))


def _ask_hero(ask: Ask) -> Effect:
    rules = ask.sight.rules(HouseRules)
    name = ask.text("name", "Name", required=True)
    ask.unlisted = True
    concept = ask.text(
        "concept", "High concept", example="A duellist with a price on her head", tucked=True
    )
    skills = {
        skill: ask.integer(
            f"skill-{place}", skill, min(RANKS), max(RANKS), default=usual, tucked=True
        )
        for place, (skill, usual) in enumerate(suggested_ranks(rules.skills).items(), 1)
    }
    traits = _ask_lines(ask, "traits", "Never Backs Down")
    extras = _ask_lines(ask, "extras", "A faithful horse") if rules.extras else ()
    levels = Levels(
        *(
            ask.integer(
                f"{kind}-level", f"{kind.title()} level", 0, MOST_LEVEL, default=1, tucked=True
            )
            for kind in level_kinds(rules)
        )
    )
    luck = ask.integer("luck", "Luck", 0, MOST_LUCK, default=0, tucked=True)
    hero = Hero(
        name=name,
        concept=concept,
        skills=skills,
        traits=traits,
        extras=extras,
        levels=levels,
        luck=luck,
    )

    def create(play: Play) -> None:
        play.announce(f"{name} joins the adventure.", about=start_making(play, hero).id)

    return create


def _ask_prepared(ask: Ask) -> Effect:
    name = ask.text("name", "The danger", required=True)
    threatens = ask.text("threatens", "If nobody deals with it")
    temporary = ask.yes_no("temporary", "Temporary: each hero faces it alone")
    any_scene = not ask.sight.exists(Scene) or ask.yes_no(
        "any-scene", "It can be placed in any scene", tucked=True
    )

    def prepare(play: Play) -> None:
        play.put(Prepared(name=name, threatens=threatens, temporary=temporary, any_scene=any_scene))
        play.whisper(
            GM_ONLY, "Prepared a Threat:", quote=f"{name}\n{threatens}".strip(), style="aside"
        )

    return prepare


def sheet_offers(hero: Hero, sight: Sight) -> Iterator[Offer]:
    if sight.rules(HouseRules).extras and hero.fresh_extras:
        help = REFERENCE.help("Extra")
        yield Offer(
            "use-extra",
            "Use an Extra",
            hero.id,
            form=partial(_ask_extra, hero),
            about=hero.id,
            help=help,
            weight="quiet",
        )
    if hero.conditions:
        help = REFERENCE.help("Condition")
        yield Offer(
            "clear-conditions",
            "Clear Conditions",
            GM,
            form=partial(_ask_clearing, hero),
            about=hero.id,
            help=help,
            ruling=True,
            weight="quiet",
        )


def _ask_extra(hero: Hero, ask: Ask) -> Effect:
    extra = ask.one_of("extra", "Extra", {extra: extra for extra in hero.fresh_extras})
    words = ask.text("words", "What it does", long=True)

    def use(play: Play) -> None:
        play.change(hero, extras_used=(*hero.extras_used, extra))
        play.announce(f"{hero.name} uses an Extra: {extra}.", quote=words, about=hero.id)

    return use


def _ask_clearing(hero: Hero, ask: Ask) -> Effect:
    marked = {condition: condition for condition in hero.conditions}
    cleared = ask.some_of("conditions", "Clear", marked, least=1, default=hero.conditions)

    def clear(play: Play) -> None:
        play.change(hero, conditions=tuple(one for one in hero.conditions if one not in cleared))
        play.announce(f"{hero.name} is no longer {listed(cleared, 'or')}.", mood="good")

    return clear


def ask_strengths(ask: Ask, concept: str) -> Strengthen:
    """Asks what a person in the cast threatens.

    A Threat has no numbers, so what someone is good at is what they can bring about.
    """
    threatens = ask.text("threatens", "If nobody deals with them", example="The alarm is raised")
    return lambda play, idea: play.change(idea, threatens=threatens)
