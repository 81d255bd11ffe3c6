"""The whole sheets of a hero and of someone in the cast, on which they are made and changed."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tableside.kit import GM, Ask, Counter, Item, Play, Record, Sight, Tap, counted
from tableside.kit.panels import Badge
from tableside.kit.sheets import (
    Budget,
    Part,
    PartGroup,
    Rank,
    Spot,
    buttons_part,
    choice_part,
    group,
    is_being_made,
    list_part,
    number_part,
    slots_part,
    text_part,
    ticks_part,
)

from .adventure import Prepared
from .hero import MOST_LEVEL, MOST_LUCK, UNLISTED_RANK, Hero, LevelKind, level_kinds
from .house_rules import HouseRules
from .levels import levels_to_take
from .making import suggested_ranks
from .reference import REFERENCE
from .results import RANKS

_CONCEPTS = (
    "A duellist with a price on her head",
    "An airship pilot who owes everyone",
    "A stage magician turned spy",
    "The last honest reporter in the city",
)
_LADDER = [Rank(rank, f"{name} {rank}", None) for rank, name in RANKS.items()]


class _Boxes(NamedTuple):
    """Traits or Extras: names that each have a box to tick."""

    kind: LevelKind
    noun: str
    term: str
    beyond_level: int
    """How many more than their level we suggest for a new hero."""
    examples: tuple[str, ...]


_TRAITS = _Boxes(
    "traits",
    "a Trait",
    "Trait",
    1,
    ("Never Backs Down", "Luckier Than She Deserves", "Knows a Shortcut", "Talks Fast"),
)
_EXTRAS = _Boxes(
    "extras",
    "an Extra",
    "Extra",
    0,
    ("A faithful horse", "A forged passport", "A cousin in the palace kitchens"),
)


def hero_sheet(hero: Hero, sight: Sight) -> Iterator[PartGroup]:
    rules, is_new = sight.rules(HouseRules), is_being_made(hero, sight)
    concept = text_part(
        hero, "concept", "High concept", example=_CONCEPTS[0], suggestions=_CONCEPTS, history=True
    )
    yield group("", concept, wide=True)
    if waiting := levels_to_take(hero, rules):
        text = f"{counted(waiting, 'level')} to take, now or later."
        yield group("Growth", buttons_part("", [Tap("take-level", hero.id)], text), wide=True)
    yield group(
        "Skills",
        _rank_budget(hero, rules) if is_new else None,
        _skills(hero, rules),
        hint=REFERENCE.help("Rank"),
    )
    for boxes in (_TRAITS, _EXTRAS) if rules.extras else (_TRAITS,):
        budget = _box_budget(hero, boxes) if is_new else None
        yield group(
            boxes.kind.title(), budget, _box_list(hero, boxes), hint=REFERENCE.help(boxes.term)
        )
    yield _levels(hero, rules)
    conditions = {one: one for one in (*rules.conditions, *hero.conditions)}
    yield group(
        "In play",
        number_part(hero, "luck", "Luck", 0, MOST_LUCK),
        ticks_part(hero, "conditions", "Conditions", conditions, by=GM, hint="The GM clears them."),
    )


def _budget(label: str, spent: int, usual: int, hint: str) -> Budget:
    warning = "That is more than we suggest. Raise a level, or ask your table."
    return Budget(label, spent, usual, hint, warning if spent > usual else "")


def _rank_budget(hero: Hero, rules: HouseRules) -> Budget:
    ranks = hero.ranks(rules)
    usual = sum(suggested_ranks(ranks).values()) + hero.levels.skills - 1
    hint = "Tap a skill to swap it with another. Each Skills level adds one rank."
    return _budget("Ranks", sum(ranks.values()), max(usual, 0), hint)


def _skills(hero: Hero, rules: HouseRules) -> Part:
    ranks = Spot("skills", hero.ranks(rules), lambda play, new: play.change(hero, skills=new))
    unplaced = dict.fromkeys(rules.skills, UNLISTED_RANK)
    return slots_part(hero, ranks, "Ranks", _LADDER, rules.skills, unplaced=unplaced, history=True)


def _box_budget(hero: Hero, boxes: _Boxes) -> Budget:
    usual, label = hero.level(boxes.kind) + boxes.beyond_level, boxes.kind.title()
    hint = f"We suggest {usual} at {label} level {hero.level(boxes.kind)}."
    return _budget(label, len(getattr(hero, boxes.kind)), usual, hint)


def _box_list(hero: Hero, boxes: _Boxes) -> Part:
    names, used = getattr(hero, boxes.kind), getattr(hero, f"{boxes.kind}_used")

    def show(name: str) -> Item:
        return Item(name, badges=(Badge("Used", "dim"),) if name in used else ())

    def ask_name(ask: Ask, old: str | None) -> str:
        fresh = [one for one in boxes.examples if one not in names]
        label = boxes.term
        name = ask.text("text", label, default=old or "", required=True, suggestions=fresh)
        if name != old and name in names:
            ask.remark(f"{hero.name} has that {label} already, and it is listed only once.")
        return name

    spot = Spot(boxes.kind, names, partial(_store_boxes, hero, boxes.kind))
    return list_part(
        hero, spot, "", boxes.noun, show, ask_name, example=boxes.examples[0], history=True
    )


def _store_boxes(hero: Hero, kind: LevelKind, play: Play, names: tuple[str, ...]) -> None:
    """Keeps each tick with its box, so that rewording a used Trait does not refresh it."""
    old, used = getattr(hero, kind), getattr(hero, f"{kind}_used")
    pairs = zip(old, names, strict=False)
    reworded = {was: now for was, now in pairs if was not in names and now not in old}
    ticked = (reworded.get(name, name) for name in used)
    kept = tuple(name for name in ticked if name in names)
    play.change(hero, **{kind: tuple(dict.fromkeys(names)), f"{kind}_used": kept})


def _levels(hero: Hero, rules: HouseRules) -> PartGroup:
    levels = (
        number_part(hero, f"levels.{kind}", f"{kind.title()} level", 0, MOST_LEVEL, history=True)
        for kind in level_kinds(rules)
    )
    other = "the higher of Traits and Extras" if rules.extras else "Traits"
    rating = Counter("Threat Rating", hero.rating(rules), hint=f"10, plus Skills, plus {other}")
    return group("Levels", *levels, rating, hint="A stronger hero brings the GM more Threat.")


def cast_sheet(person: Record, sight: Sight) -> Iterator[PartGroup]:
    if isinstance(person, Prepared):
        example = "The alarm is raised"
        kinds = {False: "Anyone can face them", True: "Each hero, alone"}
        yield group(
            "As a Threat",
            text_part(person, "concept", "Who they are", example="A jealous regent"),
            text_part(person, "threatens", "If nobody deals with them", example=example),
            choice_part(person, "temporary", "Who faces them", kinds),
            hint="A Threat has no numbers. Each time you place this one, it costs a token.",
            wide=True,
        )
