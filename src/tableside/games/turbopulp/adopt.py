"""Sheets from files, as heroes."""

from tableside.kit import Adopted, Adoption, Sight
from tableside.kit.sheets import Dossier, Injury, Note, Talent

from .hero import MOST_LUCK, UNLISTED_RANK, Hero, Levels
from .house_rules import HouseRules
from .results import RANKS


def adopt(dossier: Dossier, sight: Sight) -> Adopted | None:
    """Makes a hero. Only this table's skills are taken, since other games use other scales."""
    if dossier.npc:
        return None
    rules = sight.rules(HouseRules)
    ours = {skill.casefold(): skill for skill in rules.skills}
    skills = {
        s: rank for s, rank in dossier.skills.items() if s.casefold() in ours and rank in RANKS
    }
    lucky = dossier.points is not None and 0 <= dossier.points <= MOST_LUCK
    extras = dossier.talents if rules.extras else []
    hero = Hero(
        name=dossier.name,
        concept=dossier.concept,
        skills={ours[skill.casefold()]: rank for skill, rank in skills.items()},
        traits=tuple(dict.fromkeys(dossier.aspects[1:])),
        extras=tuple(dict.fromkeys(extra.name for extra in extras)),
        levels=Levels(1, 1, int(rules.extras)),
        luck=dossier.points or 0 if lucky else 0,
    )
    left = dossier.but(
        aspects=[],
        skills={name: rank for name, rank in dossier.skills.items() if name not in skills},
        talents=[one for one in dossier.talents if one != Talent(one.name) or not rules.extras],
        points=None if lucky else dossier.points,
    )
    remark = (
        f"Skills that the file does not give are {RANKS[UNLISTED_RANK]}. Change them on the sheet."
    )
    return Adopted(hero, left, [remark] if len(skills) < len(ours) else [])


def describe(hero: Hero, sight: Sight) -> Dossier:
    return Dossier(
        aspects=[*filter(None, (hero.concept, *hero.traits))],
        talents=[*map(Talent, hero.extras)],
        injuries=[*map(Injury, hero.conditions)],
        points=hero.luck,
        notes=[Note(skill, f"{RANKS[rank]} {rank}") for skill, rank in hero.skills.items()],
    )


ADOPTION = Adoption(
    adopt=adopt, describe=describe, talents_label="Extras", injuries_label="Conditions"
)
