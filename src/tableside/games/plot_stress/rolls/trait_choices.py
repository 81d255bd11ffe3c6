"""A sheet's traits, as the choices of the form that builds a pool."""

from functools import lru_cache

from msgspec import Struct

from tableside.kit import Choice

from ..traits import NO_TRAIT, Trait, TraitSet, Use, in_sets, keys_for


class TraitChoices(Struct, frozen=True):
    """Each choice's item is its trait's key."""

    places: dict[str, int]
    """By a trait's key, its place on the sheet."""
    styles: list[tuple[str, list[Choice[str]]]]
    """Each set of Styles, after its name."""
    values: list[tuple[str, list[Choice[str]]]]
    """Each set of Values, after its name, without those that are locked."""
    others: list[tuple[Choice[str], str]]
    """Each other trait, with the Style that it needs, if any."""
    aspects: list[Choice[str]]


NO_VALUE = Choice(NO_TRAIT, "None", value=NO_TRAIT)


@lru_cache(maxsize=256)
def trait_choices(traits: tuple[Trait, ...], sets: tuple[TraitSet, ...]) -> TraitChoices:
    """Sorts traits by how they join a pool. It is cached, since a form runs for each option."""
    keys = keys_for(trait.name for trait in traits)
    choices = [Choice(k, t.name, die=t.die, value=k) for k, t in zip(keys, traits, strict=True)]
    found = TraitChoices({key: place for place, key in enumerate(keys)}, [], [], [], [])
    for kind, some in in_sets(traits, sets):
        if kind.use is Use.STYLE:
            found.styles.append((kind.name, [choices[n] for n in some]))
        elif kind.use is Use.VALUE:
            found.values.append((kind.name, [choices[n] for n in some if not some[n].locked]))
        else:
            refines = kind.use is Use.REFINEMENT
            found.others.extend((choices[n], some[n].under if refines else "") for n in some)
            if kind.use is Use.ASPECT:
                found.aspects.extend(choices[n] for n in some)
    return found
