"""Reference that stays out of sight until it is wanted."""

from collections.abc import Iterator

from tableside.kit import Item, Listing, Panel, Sight

from ..aspect import KIND_NAMES
from ..ladder import LADDER, signed
from ..setup.aspects import KIND_HELP


def guide_panels(sight: Sight) -> Iterator[Panel]:
    rungs = (Item(name, value=signed(rank)) for rank, name in reversed(LADDER.items()))
    kinds = (Item(name, KIND_HELP[kind]) for kind, name in KIND_NAMES.items())
    yield Panel("The ladder", "guide", (Listing("", tuple(rungs), "chips"),))
    yield Panel("Zone aspects", "guide", (Listing("", tuple(kinds)),))
