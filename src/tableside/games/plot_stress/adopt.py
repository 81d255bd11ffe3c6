"""Sheets from files, as crew members or NPCs."""

from collections.abc import Sequence

from msgspec import structs

from tableside.kit import Adopted, Adoption, Sight
from tableside.kit.sheets import DiceTrait, Dossier, Note, Talent

from .distinction import DiceEffect, Distinction
from .gm_making import ordinary_npc
from .ladder import SIZES, as_die
from .sheet import Npc, Sheet, Stress
from .traits import (
    ASPECT_DIE,
    MOST_ALIKE,
    MOST_TRAITS,
    Rated,
    Trait,
    TraitSet,
    TraitSets,
    Use,
    dice_of,
)

_STRESS = "Stress"
_MOST_ROLLED = 4
# What other Cortex games call the sets that are used as ours are. Of each, a sheet's first counts.
_KINDRED = {
    Use.STYLE: ("styles", "skills", "roles", "approaches", "attributes", "affiliations"),
    Use.VALUE: ("values",),
    Use.ASPECT: ("aspects", "distinctions"),
}


def adopt(dossier: Dossier, sight: Sight) -> Adopted:
    rated = [trait for trait in dossier.traits if trait.dice and {*trait.dice} <= {*SIZES}]
    hurts = [trait for trait in rated if trait.set.casefold() == _STRESS.casefold()]
    traits = [trait for trait in rated if trait.set.casefold() != _STRESS.casefold()][:MOST_TRAITS]
    stress = tuple(Stress(*one) for one in {t.name: max(t.dice) for t in hurts}.items())
    placed = {*traits, *(trait for trait in hurts if not trait.text)}
    rest = dossier.but(traits=[trait for trait in dossier.traits if trait not in placed])
    if dossier.npc:
        return _npc(rest, traits, stress)
    return _crew(rest, traits, stress, sight.only(TraitSets).sets)


def _crew(
    rest: Dossier, traits: list[DiceTrait], stress: tuple[Stress, ...], sets: Sequence[TraitSet]
) -> Adopted:
    aspects = rest.aspects[: MOST_TRAITS - len(traits)]
    traits = [*traits, *(DiceTrait(aspect, (ASPECT_DIE,), "Aspects") for aspect in aspects)]
    homes = _matching_sets([*dict.fromkeys(trait.set for trait in traits)], sets)
    has_points = rest.points is not None and rest.points >= 0
    sheet = Sheet(
        name=rest.name,
        concept=rest.concept,
        stress=stress,
        plot_points=rest.points or 0 if has_points else 1,
        traits=tuple(Trait(t.name, homes[t.set], max(t.dice), statement=t.text) for t in traits),
        distinctions=tuple(Distinction(one.name, one.text) for one in rest.talents[:MOST_TRAITS]),
    )
    left = rest.but(
        aspects=rest.aspects[len(aspects) :],
        traits=[*rest.traits, *(trait for trait in traits if len(trait.dice) > 1)],
        talents=[
            *(one for one in rest.talents[:MOST_TRAITS] if one.bonus or one.skill),
            *rest.talents[MOST_TRAITS:],
        ],
        points=None if has_points else rest.points,
    )
    moved = {old: new for old, new in homes.items() if old and old.casefold() != new.casefold()}
    remarks = [f"Their {old} are {new} at this table." for old, new in moved.items()]
    if aspects:
        remarks.append(f"Each aspect is a d{ASPECT_DIE}.")
    return Adopted(sheet, left, remarks)


def _matching_sets(theirs: list[str], sets: Sequence[TraitSet]) -> dict[str, str]:
    """Maps a file's sets to ours. A set that the table lacks keeps its own name."""
    ours = {one.name.casefold(): one for one in sets}
    homes = {name: ours[name.casefold()].name for name in theirs if name.casefold() in ours}
    for one in sets:
        kin = (n for word in _KINDRED.get(one.use, ()) for n in theirs if n.casefold() == word)
        name = next((name for name in kin if name not in homes), None)
        if name and (one.use is Use.ASPECT or one.name not in homes.values()):
            homes[name] = one.name
    return {name: homes.get(name, name or "Traits") for name in theirs}


def _npc(rest: Dossier, traits: list[DiceTrait], stress: tuple[Stress, ...]) -> Adopted:
    # An NPC rolls all of their traits, so only so many can come.
    rolled = sorted(traits, key=lambda trait: -max(trait.dice))[:_MOST_ROLLED]
    rated = tuple(
        Rated(one.name, max(one.dice), min(one.dice.count(max(one.dice)), MOST_ALIKE))
        for one in rolled
    )
    if not rated:
        npc = structs.replace(ordinary_npc(rest.name, rest.concept), stress=stress)
        remark = "They have no dice, so they are an NPC of ordinary strength."
        return Adopted(npc, rest.but(aspects=rest.aspects[1:]), [remark])
    cap = max(dice_of(rated))
    npc = Npc(name=rest.name, concept=rest.concept, stress=stress, traits=rated, cap=cap)
    whole = [one for one, made in zip(rolled, rated, strict=True) if one.dice == made.dice]
    left = rest.but(
        aspects=rest.aspects[1:],
        traits=[*rest.traits, *(one for one in traits if one not in whole or one.text)],
    )
    remark = f"An NPC rolls all of their traits, so their best {_MOST_ROLLED} were taken."
    return Adopted(npc, left, [remark] if len(traits) > len(rolled) else [])


def describe(person: Sheet | Npc, sight: Sight) -> Dossier:
    hurts = [DiceTrait(s.name, (as_die(s.rating),), _STRESS) for s in person.stress if s.rating]
    notes = [Note("Who they are", person.concept)] if person.concept else []
    if isinstance(person, Npc):
        traits = [DiceTrait(one.name, one.dice) for one in person.traits]
        if person.minions:
            traits.append(DiceTrait("Mob", person.minions))
        return Dossier(traits=traits + hurts, notes=notes)
    return Dossier(
        traits=[DiceTrait(t.name, (t.die,), t.set, t.statement) for t in person.traits] + hurts,
        talents=[
            Talent(one.name, one.trigger if one.effect is DiceEffect.NONE else one.item.detail)
            for one in person.distinctions
        ],
        points=person.plot_points,
        notes=notes,
    )


ADOPTION = Adoption(adopt=adopt, describe=describe, talents_label="Distinctions")
