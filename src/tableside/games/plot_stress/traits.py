"""Traits: named dice, and the sets that a table sorts them into."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from tableside.kit import EVERYONE, UNEDITED, Ask, Audience, Choice, Record

from .ladder import EMPTY, LONGEST_CAP, SIZES, as_die, rungs, step_up

MOST_TRAITS = 40
MOST_ALIKE = 12
NO_TRAIT = "none"
ASPECT_DIE = 8
NEW_DIE = 6


def _one_of(*ratings: int) -> Meta:
    return Meta(extra={"choices": {size: f"d{size}" if size else "none" for size in ratings}})


Size = Annotated[int, _one_of(*SIZES)]
Cap = Annotated[int, _one_of(*rungs(LONGEST_CAP))]
Rating = Annotated[int, _one_of(EMPTY, *rungs(step_up(LONGEST_CAP)))]


def ask_size(ask: Ask, name: str, label: str, default: int) -> int:
    return ask.one_of(name, label, map(size_choice, SIZES), default=default)


def size_choice(size: int) -> Choice[int]:
    return Choice(size, f"d{size}", die=size)


class Lasts(StrEnum):
    SCENE = "scene"
    SESSION = "session"
    CAMPAIGN = "campaign"


class Use(StrEnum):
    """How the traits of a set join a pool."""

    STYLE = "style"
    REFINEMENT = "refinement"
    VALUE = "value"
    ASPECT = "aspect"
    ANY = "any"

    @property
    def label(self) -> str:
        return {
            Use.STYLE: "Exactly one, like Styles",
            Use.REFINEMENT: "Any under the chosen Style, like Refinements",
            Use.VALUE: "At most one, which can be challenged, like Values",
            Use.ASPECT: "Any, or as a d4 for a Plot Point, like Aspects",
            Use.ANY: "Any that fit, like Resources",
        }[self]

    @property
    def in_a_pool(self) -> str:
        return self.label.partition(", like")[0]


class TraitSet(Struct, frozen=True, cache_hash=True):
    name: str
    use: Annotated[Use, Meta(title="In a pool")] = Use.ANY
    usual: Annotated[tuple[str, ...], Meta(title="Traits that everyone has")] = ()

    @property
    def new_die(self) -> int:
        return ASPECT_DIE if self.use is Use.ASPECT else NEW_DIE


ASSETS = TraitSet("Assets")


class TraitSets(Record, frozen=True, kw_only=True, tag="plot-stress.trait-sets/1"):
    id: str = "trait-sets"
    sets: tuple[TraitSet, ...] = (
        TraitSet("Styles", Use.STYLE, ("Fightin'", "Fixin'", "Flirtin'", "Finaglin'", "Finessin'")),
        TraitSet("Refinements", Use.REFINEMENT),
        TraitSet("Values", Use.VALUE, ("Honesty", "Loyalty", "Might", "Renown", "Enlightenment")),
        TraitSet("Aspects", Use.ASPECT),
        TraitSet("Resources"),
        ASSETS,
    )
    audience: Audience = EVERYONE

    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the trait sets"

    @property
    def for_assets(self) -> str:
        """Names the set that a bought Asset joins, though the GM may have renamed it."""
        free = [one.name for one in self.sets if one.use is Use.ANY]
        return free[-1] if free and ASSETS.name not in free else ASSETS.name


class Trait(Struct, frozen=True, cache_hash=True):
    """One of a crew member's dice."""

    name: str
    set: str = "Resources"
    die: Size = 6
    under: Annotated[str, Meta(title="Style that it refines")] = ""
    statement: str = ""
    lasts: Lasts = Lasts.CAMPAIGN
    lost: Annotated[int, UNEDITED] = 0
    """The steps that a Value has lost to challenges this session."""
    locked: bool = False

    @property
    def challenged(self) -> bool:
        return self.locked or self.lost > 0

    @property
    def whole(self) -> int:
        """Returns its die as it was before any challenge."""
        return as_die(step_up(self.die, self.lost))


class Rated(Struct, frozen=True):
    """One of the opposition's traits: "Sentries 2d6"."""

    name: str
    die: Size = 8
    count: Annotated[int, Meta(ge=1, le=MOST_ALIKE, title="How many")] = 1

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.die,) * self.count


def dice_of(traits: tuple[Rated, ...]) -> tuple[int, ...]:
    return tuple(size for trait in traits for size in trait.dice)


@lru_cache(maxsize=256)
def in_sets(
    traits: tuple[Trait, ...], sets: tuple[TraitSet, ...]
) -> list[tuple[TraitSet, dict[int, Trait]]]:
    """Returns each set that has any of these traits, with those traits by their index."""
    kinds = {one.name: one for one in sets}
    by_name: dict[str, dict[int, Trait]] = {name: {} for name in kinds}
    for place, trait in enumerate(traits):
        by_name.setdefault(trait.set, {})[place] = trait
    return [(kinds.get(name) or TraitSet(name), some) for name, some in by_name.items() if some]


def keys_for(names: Iterable[str]) -> list[str]:
    """Makes a different answer for each name, which is the name itself wherever it can be."""
    keys: dict[str, None] = {}
    for name in names:
        key = name
        while key in keys or key in ("", NO_TRAIT):
            key += "+"
        keys[key] = None
    return list(keys)
