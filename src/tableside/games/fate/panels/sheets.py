"""A character's card, and the scene's aspects."""

from collections.abc import Iterator

from msgspec import structs

from tableside.kit import (
    Box,
    Counter,
    Item,
    Listing,
    Panel,
    Prose,
    Sight,
    Tap,
    Track,
    counted,
    set_to,
)
from tableside.kit.panels import Badge, Block

from ..aspect import Aspect, Boost, Consequence, Taggable
from ..budgets import differences_from_standard
from ..conflict import Conflict, Withdrawal
from ..ladder import rung, signed
from ..rules import ruleset_of
from ..ruleset import Ruleset
from ..sheet import MOST, Minions, Sheet
from ..stunt_uses import stunt_item
from ..weapon import Weapon

_FEW_SKILLS = 6


def sheet_panels(sheet: Sheet, sight: Sight) -> Iterator[Panel]:
    ruleset = ruleset_of(sight)
    placed = [aspect_item(one) for one in sight.all(Taggable) if one.on == sheet.id]
    written = [Item(text) for text in sheet.aspects]
    if sheet.extreme in sheet.aspects:
        # It is listed once, among the consequences, with the free tag that a placed copy holds.
        extreme = written.pop(sheet.aspects.index(sheet.extreme))
        if copy := next((one for one in placed if one.text == extreme.text), None):
            extreme = placed.pop(placed.index(copy))
        placed.append(structs.replace(extreme, badges=(Badge("Extreme", "bad"), *extreme.badges)))
    placed += [
        Item(f"Conceded “{sight.get(Conflict, one.conflict).name}”", mood="bad", about=one.id)
        for one in sight.all(Withdrawal)
        if one.who == sheet.id
    ]
    blocks: list[Block] = (
        [minions_standing(sheet.minions)] if sheet.minions else [*stress_tracks(sheet, ruleset)]
    )
    if not sheet.npc or sheet.fate_points or sheet.owed:
        blocks.insert(0, fate_points(sheet))
    blocks += [
        Listing("", tuple(placed), vital=True),
        Listing("Aspects", tuple(written), folded=len(sheet.aspects) > 5),
        Listing(
            ruleset.nouns.title(),
            tuple(_skills(sheet, ruleset)),
            "chips",
            folded=len(sheet.skills) > _FEW_SKILLS,
        ),
        Listing("Stunts and weapons", tuple(_gear(sheet, sight)), folded=True),
    ]
    if not sheet.npc and (differences := differences_from_standard(sheet, ruleset)):
        blocks.append(Prose("Not a standard sheet", " ".join(differences), folded=True))
    if sheet.notes:
        blocks.append(Prose("Notes", sheet.notes, folded=True))
    yield Panel(
        sheet.name,
        "opposition" if sheet.npc and sheet.side != "players" else "cast",
        tuple(blocks),
        about=sheet.id,
        subtitle=_strengths(sheet, ruleset),
        badges=tuple(_badges(sheet)),
        mood="" if sheet.standing else "dim",
        secret=sheet.hidden,
    )


def _strengths(sheet: Sheet, ruleset: Ruleset) -> str:
    """Sums up a character's best skills, for a sheet whose list of skills is folded away."""
    if minions := sheet.minions:
        numbers = f", {signed(minions.bonus)} for numbers" if minions.bonus else ""
        return f"{rung(minions.quality)} minions{numbers}"
    best = list(_skills(sheet, ruleset))[:3] if len(sheet.skills) > _FEW_SKILLS else []
    return ", ".join(f"{skill.text} {skill.value}" for skill in best)


def _badges(sheet: Sheet) -> Iterator[Badge]:
    if not sheet.standing:
        yield Badge("Conceded" if sheet.state == "conceded" else "Taken out", "bad")
    if sheet.side == "neither":
        yield Badge("Bystander")


def fate_points(sheet: Sheet) -> Counter:
    points = sheet.fate_points
    return Counter(
        "Fate points",
        points,
        look="tokens",
        hint=f"{sheet.owed} more to come" if sheet.owed else "",
        less=set_to(sheet, "fate_points", points - 1) if points else None,
        more=set_to(sheet, "fate_points", points + 1) if points < MOST else None,
        vital=True,
    )


def minions_standing(minions: Minions) -> Counter:
    spare = minions.standing and minions.stress % minions.quality
    hint = f"One has {spare} stress" if spare else ""
    return Counter("Standing", minions.standing, minions.count, "pips", hint, vital=True)


def stress_tracks(sheet: Sheet, ruleset: Ruleset) -> Iterator[Block]:
    for track in sheet.tracks(ruleset):
        ones = sheet.box_rule(track, ruleset) == "condensed"
        boxes = (
            Box(
                "1" if ones else str(box),
                box in sheet.marked(track.key),
                tap=Tap("mark-box", sheet.id, {"track": track.key, "box": box}, at_once=True),
            )
            for box in sheet.boxes(track, ruleset)
        )
        yield Track(track.name, tuple(boxes), vital=True)


def _skills(sheet: Sheet, ruleset: Ruleset) -> Iterator[Item]:
    ranks = sorted(sheet.ranks(ruleset).items(), key=lambda pair: (-pair[1], pair[0]))
    return (
        Item(skill, value=signed(rank), tap=Tap("test", sheet.id, {"skill": skill}))
        for skill, rank in ranks
        if rank
    )


def _gear(sheet: Sheet, sight: Sight) -> Iterator[Item]:
    ruleset = ruleset_of(sight)
    for stunt in sheet.stunts:
        yield stunt_item(sheet, stunt, sight)
    for weapon in sheet.weapons:
        yield weapon_item(sheet, ruleset, weapon)


def weapon_item(sheet: Sheet, ruleset: Ruleset, weapon: Weapon) -> Item:
    numbers = f"Accuracy {signed(weapon.accuracy)}, Damage {weapon.damage}"
    return Item(weapon.name, numbers, sheet.skill_meant(weapon.skill, ruleset) or weapon.skill)


def aspect_item(aspect: Taggable) -> Item:
    # A small card leaves out dim badges, and must not make a secret look public.
    badges = [Badge("Hidden", "mixed")] if aspect.hidden else []
    if isinstance(aspect, Consequence):
        badges.append(Badge(aspect.severity.title(), "bad"))
        if aspect.is_recovering:
            badges.append(Badge("Recovering", "good"))
    if isinstance(aspect, Boost):
        badges.append(Badge("Boost", "good"))
    elif aspect.free:
        whose = f" for the {aspect.holder}" if aspect.holder in ("players", "opposition") else ""
        badges.append(Badge(counted(aspect.free, "free tag") + whose, "mixed"))
    untreated = isinstance(aspect, Consequence) and not aspect.is_recovering
    tap = Tap("treat", "", {"consequence": aspect.id}) if untreated else None
    return Item(aspect.text, badges=tuple(badges), about=aspect.id, tap=tap)


def scene_aspect_panels(sight: Sight) -> Iterator[Panel]:
    if items := tuple(aspect_item(one) for one in sight.all(Aspect) if not one.on):
        yield Panel("Scene aspects", "board", (Listing("", items),))
