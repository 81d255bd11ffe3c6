"""Sheets from files, as heroes."""

from msgspec import structs

from tableside.kit import Adopted, Adoption, Sight
from tableside.kit.sheets import Dossier, Injury, Note

from .attributes import Attribute, scores_in
from .hero import MOST_DICE, Hero
from .making import SUGGESTED, SUGGESTED_SHIELDS, new_hero


def adopt(dossier: Dossier, sight: Sight) -> Adopted | None:
    """Makes a hero. Skills named for attributes, and tracks named for shields, fill them in."""
    if dossier.npc:
        return None
    scores: dict[Attribute, int] = {}
    skills = {}
    for name, rank in dossier.skills.items():
        if name.isalpha() and 1 <= rank <= MOST_DICE and (found := scores_in(f"{name} {rank}")):
            scores |= found
        else:
            skills[name] = rank
    tracks = {
        track.name.casefold(): track
        for track in dossier.tracks
        if track.name.casefold() in SUGGESTED_SHIELDS and 1 <= len(track.boxes) <= MOST_DICE
    }
    shields = SUGGESTED_SHIELDS | {name: len(track.boxes) for name, track in tracks.items()}
    hero = new_hero(dossier.name, dossier.concept, [*(SUGGESTED | scores).values()], **shields)
    whole = [t for t in tracks.values() if not t.marked and all(map(str.isdecimal, t.boxes))]
    left = dossier.but(
        aspects=dossier.aspects[1:],
        skills=skills,
        tracks=[one for one in dossier.tracks if one not in whole],
        injuries=[],
    )
    remark = "Attributes that the file does not give start as we suggest. Edit them to suit."
    conditions = tuple(one.text for one in dossier.injuries)
    remarks = [remark] if len(scores) < len(Attribute) else []
    return Adopted(structs.replace(hero, conditions=conditions), left, remarks)


def describe(hero: Hero, sight: Sight) -> Dossier:
    notes = [Note(one.label, str(hero.score(one).dice)) for one in Attribute]
    notes += [Note(name.title(), f"{s.dice} of {s.maximum}") for name, s in hero.shields.items()]
    return Dossier(
        aspects=[hero.concept] if hero.concept else [],
        injuries=[*map(Injury, hero.conditions)],
        notes=notes,
    )


ADOPTION = Adoption(adopt=adopt, describe=describe, injuries_label="Conditions")
