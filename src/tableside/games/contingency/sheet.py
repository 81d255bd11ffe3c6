"""The whole sheets of a hero and of an adversary, on which they are made and changed."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import GM_ONLY, Ask, Item, Play, Sight
from tableside.kit.sheets import (
    Budget,
    Part,
    PartGroup,
    Spot,
    group,
    is_being_made,
    lines_part,
    list_part,
    number_part,
    records_of,
    text_part,
)

from .attributes import ATTRIBUTES, Attribute
from .hero import MOST_DICE, MOST_MARKS, MOST_TOKENS, Hero, Shield
from .house_rules import HouseRules
from .making import SUGGESTED, SUGGESTED_SHIELDS
from .reference import REFERENCE
from .tension import Adversary, Tactic

_CONCEPTS = (
    "A smuggler gone straight",
    "A field medic who has stopped counting",
    "The last pilot of a grounded fleet",
    "A clerk who read the wrong file",
)
_CONDITIONS = ("Winded", "Shaken", "Limping", "Hunted")


def hero_sheet(hero: Hero, sight: Sight) -> Iterator[PartGroup]:
    is_new = is_being_made(hero, sight)
    concept = text_part(
        hero, "concept", "Who they are", example=_CONCEPTS[0], suggestions=_CONCEPTS, history=True
    )
    yield group("", concept, wide=True)
    yield group(
        "Attributes",
        _attribute_budget(hero) if is_new else None,
        *(_attribute(hero, one) for one in ATTRIBUTES),
        hint=REFERENCE.help("Attribute"),
    )
    yield group(
        "Shields",
        _shield_budget(hero) if is_new else None,
        *(part for name in hero.shields for part in _shield(hero, name, is_new)),
        hint=REFERENCE.help("Shield"),
    )
    if not is_new or hero.marks:
        marks = (_marks(hero, one) for one in ATTRIBUTES)
        yield group("Marks", *marks, hint=REFERENCE.help("Mark", sight.rules(HouseRules)))
    yield group(
        "In play",
        number_part(hero, "tokens", "Tension Tokens", 0, MOST_TOKENS),
        lines_part(hero, "conditions", "Conditions", "a condition", suggestions=_CONDITIONS),
    )


def _attribute_budget(hero: Hero) -> Budget:
    spent, usual = sum(hero.score(one).dice for one in ATTRIBUTES), sum(SUGGESTED.values())
    warning = "That is more than we suggest. Ask your table." if spent > usual else ""
    return Budget("Attribute dice", spent, usual, "We suggest 3, 2, 2, 2, 1 and 1.", warning)


def _shield_budget(hero: Hero) -> Budget:
    spent, usual = (
        sum(one.maximum for one in hero.shields.values()),
        sum(SUGGESTED_SHIELDS.values()),
    )
    warning = "That is more than we suggest. Ask your table." if spent > usual else ""
    return Budget("Shield dice", spent, usual, "We suggest 4 in one and 3 in the other.", warning)


def _attribute(hero: Hero, one: Attribute) -> Part:
    return number_part(hero, f"{one}.dice", one.label, 1, MOST_DICE, hint=one.manner)


def _marks(hero: Hero, one: Attribute) -> Part:
    label = f"{one.label} Marks"
    return number_part(hero, f"{one}.marks", label, 0, MOST_MARKS, look="pips", out_of=MOST_MARKS)


def _shield(hero: Hero, name: str, is_new: bool) -> Iterator[Part]:
    shield, label = hero.shields[name], name.title()
    size = Spot(f"{name}-maximum", shield.maximum, partial(_resize, hero, name))
    yield number_part(hero, size, label, 1, MOST_DICE, hint="When full")
    if not is_new or shield.dice < shield.maximum:
        most = shield.maximum
        yield number_part(hero, f"{name}.dice", f"{label} left", 0, most, look="pips", out_of=most)


def _resize(hero: Hero, name: str, play: Play, maximum: int) -> None:
    """Changes a shield's maximum. A full shield stays full. One that has lost dice gains none."""
    old = hero.shields[name]
    dice = maximum if old.dice >= old.maximum else min(old.dice, maximum)
    play.change(hero, **{name: Shield(dice, maximum)})


def adversary_sheet(adversary: Adversary, sight: Sight) -> Iterator[PartGroup]:
    example = "A customs officer with a grudge"
    yield group("", text_part(adversary, "concept", "What the players see", example=example))
    if sight.sees(GM_ONLY):
        tactics = [one for one in sight.all(Tactic) if one.adversary == adversary.id]
        moves = list_part(
            adversary,
            records_of("tactics", tactics),
            "",
            "a tactic",
            lambda tactic: Item(tactic.text),
            partial(_ask_tactic, adversary),
            example="Calls for backup",
        )
        yield group("Secret moves, for a token", moves)


def _ask_tactic(adversary: Adversary, ask: Ask, old: Tactic | None) -> Tactic:
    old = old or Tactic(adversary=adversary.id, text="")
    text = ask.text("text", "What it does for a token", default=old.text, required=True)
    return structs.replace(old, text=text)
