"""Reference that stays out of sight until it is wanted."""

from collections.abc import Iterator

from tableside.kit import Item, Listing, Panel, Sight

from ..aspect import KIND_NAMES
from ..ladder import LADDER, signed
from ..setup.aspects import KIND_HELP

_TERMS = {
    "Roll": "A skill plus four Fate dice, each of them −1, 0 or +1.",
    "Shift": "Each point by which a roll beats what it is up against.",
    "Aspect": "A phrase that is true of someone or somewhere.",
    "Invoke, or tag": "Use an aspect after rolling, for +2 or a reroll. It costs a Fate point.",
    "Free tag": "One use of an aspect that costs no Fate point.",
    "Stress": "Harm that clears after the scene. A hit with no room left takes you out.",
    "Consequence": "Lasting harm, taken in place of stress. It is an aspect.",
    "Border": "The extra shifts that it costs to enter or leave a zone.",
    "Exchange": "One turn for everyone.",
}


def guide_panels(sight: Sight) -> Iterator[Panel]:
    rungs = (Item(name, value=signed(rank)) for rank, name in reversed(LADDER.items()))
    kinds = (Item(name, KIND_HELP[kind]) for kind, name in KIND_NAMES.items())
    terms = (Item(term, meaning) for term, meaning in _TERMS.items())
    yield Panel("Fate’s words", "guide", (Listing("", tuple(terms)),))
    yield Panel("The ladder", "guide", (Listing("", tuple(rungs), "chips"),))
    yield Panel("Zone aspects", "guide", (Listing("", tuple(kinds)),))
