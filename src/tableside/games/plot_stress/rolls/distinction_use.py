"""The switches by which Distinctions change a pool before it is rolled."""

from functools import lru_cache

from tableside.kit import Ask

from ..distinction import DiceEffect, Distinction
from ..sheet import Sheet
from ..traits import Trait
from .pool_die import PoolDie, changed_by


def ask_uses(ask: Ask, sheet: Sheet, points: int) -> dict[int, bool]:
    """Asks about each Distinction that can still be paid for. Its key is its place."""
    answers = {}
    for place, one in enumerate(sheet.distinctions):
        if one.is_usable(points):
            answers[place] = ask_use(ask, sheet, place)
            if answers[place]:
                points += one.plot_points
    return answers


def ask_use(ask: Ask, sheet: Sheet, place: int) -> bool:
    """Asks whether to use a Distinction, unless no trait on the sheet lets it change a pool."""
    label, help = _question(sheet.distinctions[place], sheet.traits)
    return bool(label) and ask.yes_no(f"distinction-{place + 1}", label, help=help, priced=True)


@lru_cache(maxsize=256)
def _question(one: Distinction, traits: tuple[Trait, ...]) -> tuple[str, str]:
    """Returns the label and the help of a Distinction's switch, or blanks if it has none."""
    fitting = (trait for trait in traits if one.fits(trait.name) and not trait.locked)
    changed = changed_by(one, [PoolDie(trait.die, trait.name, "") for trait in fitting], "")
    if not changed:
        return "", ""
    return f"{one.name}: {_how(one, changed.how)}", f"{one.when} {one.terms}".strip()


def _how(one: Distinction, on_sheet: str) -> str:
    if one.effect is DiceEffect.ADD:
        return f"{on_sheet} to {one.trait}" if one.trait else on_sheet
    return on_sheet if one.trait else one.effect.label.lower()


def needed_traits(sheet: Sheet, places: list[int]) -> list[str]:
    """Returns the keys of the traits that these Distinctions name, and of the Styles above them."""
    naming = [one for place in places if (one := sheet.distinctions[place]).trait]
    if not naming:
        return []
    needed = [trait for trait in sheet.traits if any(one.fits(trait.name) for one in naming)]
    names = {name for trait in needed for name in (trait.name, trait.under)}
    return [key for key, trait in zip(sheet.keys, sheet.traits, strict=True) if trait.name in names]
