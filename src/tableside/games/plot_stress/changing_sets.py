"""The crew's sheets follow the GM's changes to the trait sets."""

from msgspec import structs

from tableside.kit import Play, renamed

from .ladder import SIZES
from .sheet import Sheet
from .traits import MOST_TRAITS, Trait, TraitSet, TraitSets, Use


def follow_sets(play: Play, before: TraitSets | None, after: TraitSets | None) -> None:
    """Renames sets and shared traits, and gives out new shared traits. No trait is taken away."""
    if not before or not after:
        return
    pairs = _pairs(before.sets, after.sets)
    for sheet in play.all(Sheet):
        changed = sheet
        for old, new in pairs:
            changed = _with_set_renamed(changed, old.name, new.name)
            if play.is_edit:
                changed = _with_shared_traits(changed, old, new)
        if changed != sheet:
            play.put(changed)


def _pairs(
    before: tuple[TraitSet, ...], after: tuple[TraitSet, ...]
) -> list[tuple[TraitSet, TraitSet]]:
    """Pairs each set with what it was. A new set was an empty one."""
    was = {one.name: one for one in before}
    gone = [one for one in before if one.name not in {new.name for new in after}]
    pairs = []
    for new in after:
        old = was.get(new.name)
        if old is None:
            # One edit may rename a set and remove another, so places alone do not tell.
            alike = [one for one in gone if one.use is new.use]
            in_place = [one for one in gone if before.index(one) == after.index(new)]
            old = next(iter([one for one in in_place if one in alike] or alike or in_place), None)
            gone = [one for one in gone if one is not old]
        pairs.append((old or TraitSet(new.name), new))
    return pairs


def _with_set_renamed(sheet: Sheet, old: str, new: str) -> Sheet:
    traits = (structs.replace(one, set=new) if one.set == old else one for one in sheet.traits)
    return structs.replace(sheet, traits=tuple(traits))


def _with_shared_traits(sheet: Sheet, old: TraitSet, new: TraitSet) -> Sheet:
    own = {one.name for one in sheet.traits if one.set == new.name}
    pairs = renamed(old.usual, new.usual)
    names = {was: name for was, name in pairs.items() if was in own and name not in own}
    traits = [
        structs.replace(one, name=names.get(one.name, one.name))
        if one.set == new.name
        else structs.replace(one, under=names.get(one.under, one.under))
        for one in sheet.traits
    ]
    die = min(SIZES) if new.use in (Use.STYLE, Use.VALUE) else new.new_die
    known = {*own, *old.usual, *pairs.values()}
    added = [Trait(name, new.name, die) for name in dict.fromkeys(new.usual) if name not in known]
    traits += added[: max(MOST_TRAITS - len(traits), 0)]
    distinctions = (
        structs.replace(one, trait=names.get(one.trait, one.trait)) for one in sheet.distinctions
    )
    return structs.replace(sheet, traits=tuple(traits), distinctions=tuple(distinctions))
