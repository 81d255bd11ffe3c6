"""Starting a crew member, who is then finished on their sheet."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, repeat

from tableside.kit import ANYONE, Ask, Effect, Offer, Play, Sight
from tableside.kit.sheets import start_making

from .ladder import SIZES
from .sheet import Sheet
from .traits import ASPECT_DIE, Trait, TraitSet, TraitSets, Use, size_choice

VALUE_STEPS = 8
USUAL_ASPECTS = 2
_MOST_STEPS = len(SIZES) - 1
_SUGGESTED = (10, 8, 8, 6, 4)


def suggested_dice(kind: TraitSet) -> list[int]:
    """Returns a die for each of the traits that everyone has in a set."""
    return list(islice(chain(_SUGGESTED, repeat(min(SIZES))), len(kind.usual)))


def creating_offers(sight: Sight) -> Iterator[Offer]:
    help = "A name is enough. You place the dice on their sheet, which starts with our suggestion."
    yield Offer("create-character", "Make a character", ANYONE, form=_ask_sheet, help=help)


def _ask_sheet(ask: Ask) -> Effect:
    """Asks for a name. The other answers let a program make a whole character in one action."""
    name = ask.text("name", "Name", required=True)
    ask.unlisted = True
    concept = ask.text("concept", "Who they are", tucked=True)
    traits: list[Trait] = []
    for n, kind in enumerate(ask.sight.only(TraitSets).sets):
        if kind.use is Use.ASPECT and not kind.usual:
            for i in range(USUAL_ASPECTS):
                if aspect := ask.text(f"aspect-{n}-{i}", f"{kind.name}: {i + 1}", tucked=True):
                    traits.append(Trait(aspect, kind.name, ASPECT_DIE))
        else:
            traits += _ask_usual(ask, n, kind)
    return partial(_create, Sheet(name=name, concept=concept, traits=tuple(traits)))


def _ask_usual(ask: Ask, n: int, kind: TraitSet) -> Iterator[Trait]:
    """Asks for each die. The defaults of Values share out whatever steps are left."""
    left = VALUE_STEPS
    for i, (name, usual) in enumerate(zip(kind.usual, suggested_dice(kind), strict=True)):
        if kind.use is Use.VALUE:
            needed = left - _MOST_STEPS * (len(kind.usual) - i - 1)
            usual = SIZES[min(max(SIZES.index(usual), needed), max(left, 0), _MOST_STEPS)]
        die = ask.one_of(f"die-{n}-{i}", name, map(size_choice, SIZES), default=usual, tucked=True)
        left -= SIZES.index(die)
        statement = ""
        if kind.use is Use.VALUE:
            statement = ask.text(f"statement-{n}-{i}", f"{name}, in their words", tucked=True)
        yield Trait(name, kind.name, die, statement=statement)


def _create(sheet: Sheet, play: Play) -> None:
    play.announce(f"{sheet.name} joins the crew.", about=start_making(play, sheet).id)
