"""Making heroes and opposition."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tableside.kit import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Audience,
    Effect,
    Offer,
    Play,
    Sight,
    Strengthen,
)
from tableside.kit.sheets import start_making
from tableside.kit.text import lines_of

from .attributes import Attribute, scores_in
from .hero import MOST_DICE, Hero, Score, Shield
from .reference import REFERENCE
from .tension import MOST_PRESSURE, Adversary, Hazard, Tactic

SUGGESTED = dict(zip(Attribute, (3, 2, 2, 2, 1, 1), strict=True))
SUGGESTED_SHIELDS = {"endurance": 4, "morale": 3}
_SHIELD = re.compile(r"\b(endurance|morale)[\s:=]*([0-9]+)")


def new_hero(name: str, concept: str, scores: Sequence[int], endurance: int, morale: int) -> Hero:
    """Makes a hero with full shields. `scores` are in the order of the attributes."""
    six: dict[str, Any] = {a.value: Score(n) for a, n in zip(Attribute, scores, strict=True)}
    full = Shield.full
    return Hero(name=name, concept=concept, endurance=full(endurance), morale=full(morale), **six)


def oppose(
    play: Play, name: str, concept: str, tactics: Sequence[str] = (), audience: Audience = EVERYONE
) -> Adversary:
    adversary = play.put(Adversary(name=name, concept=concept, audience=audience))
    _give_tactics(tactics, play, adversary)
    return adversary


def ask_strengths(ask: Ask, concept: str) -> Strengthen:
    return partial(_give_tactics, _ask_tactics(ask))


def _give_tactics(tactics: Sequence[str], play: Play, adversary: Adversary) -> None:
    for text in tactics:
        play.put(Tactic(adversary=adversary.id, text=text))


def making_offers(sight: Sight) -> Iterator[Offer]:
    help = "A name is enough. You place the dice on their sheet, which starts with our suggestion."
    yield Offer(
        "create-character", "Make a character", ANYONE, form=_ask_hero, help=help, ruling=True
    )
    yield Offer("add-adversary", "Add an adversary", GM, form=_ask_adversary)
    help = REFERENCE.help("Hazard")
    yield Offer("add-hazard", "Add a hazard", GM, form=_ask_hazard, help=help)


def tactic_offers(adversary: Adversary, sight: Sight) -> Iterator[Offer]:
    form = partial(_ask_tactic, adversary)
    yield Offer("add-tactic", "Add a tactic", GM, form=form, about=adversary.id)


def _ask_hero(ask: Ask) -> Effect:
    name = ask.text("name", "Name", required=True)
    pasted = ask.text("scores", "Paste the scores", example="DOM 3, Grace 2", tucked=True)
    ask.unlisted = True
    concept = ask.text("concept", "Who they are", example="A smuggler gone straight", tucked=True)
    defaults = SUGGESTED | scores_in(pasted)
    scores = [
        ask.integer(
            one.value, one.label, 1, MOST_DICE, default=defaults[one], help=one.manner, tucked=True
        )
        for one in Attribute
    ]
    shields = SUGGESTED_SHIELDS | dict(_SHIELD.findall(pasted.lower()))
    endurance, morale = (
        ask.integer(shield, shield.title(), 1, MOST_DICE, default=int(dice), tucked=True)
        for shield, dice in shields.items()
    )

    def create(play: Play) -> None:
        hero = start_making(play, new_hero(name, concept, scores, endurance, morale))
        play.announce(f"{name} joins the story.", about=hero.id)

    return create


def _ask_adversary(ask: Ask) -> Effect:
    name = ask.text("name", "Name", required=True)
    concept = ask.text("concept", "What the players see")
    tactics = _ask_tactics(ask)
    audience = GM_ONLY if ask.yes_no("secret", "Hidden from the players") else EVERYONE

    def add(play: Play) -> None:
        oppose(play, name, concept, tactics, audience)
        play.whisper(audience, f"An adversary: {name}.")

    return add


def _ask_hazard(ask: Ask) -> Effect:
    text = ask.text("text", "The hazard", required=True, example="A gale shakes the glass")
    pressure = ask.integer("pressure", "Pressure dice on every roll", 0, MOST_PRESSURE, default=0)
    audience = GM_ONLY if ask.yes_no("secret", "Hidden from the players") else EVERYONE

    def add(play: Play) -> None:
        play.put(Hazard(text=text, pressure=pressure, audience=audience))
        play.whisper(audience, "A new hazard.", quote=text, mood="bad")

    return add


def _ask_tactics(ask: Ask) -> Sequence[str]:
    tactics = ask.text(
        "tactics",
        "What it does for a token",
        long=True,
        limit=2000,
        help="One on each line, for your eyes only.",
    )
    return lines_of(tactics)


def _ask_tactic(adversary: Adversary, ask: Ask) -> Effect:
    text = ask.text("text", "What it does for a token", required=True)

    def add(play: Play) -> None:
        play.put(Tactic(adversary=adversary.id, text=text))

    return add
