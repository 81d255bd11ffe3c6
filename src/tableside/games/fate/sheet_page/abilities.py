"""What a character can do, on their sheet: skills or approaches, stunts, refresh and weapons."""

from collections import Counter
from functools import partial

from tableside.kit import Ask, Choice, Sight
from tableside.kit.panels import Block
from tableside.kit.sheets import (
    Budget,
    Part,
    PartGroup,
    Rank,
    group,
    is_being_made,
    list_part,
    number_part,
    slots_part,
)

from ..budgets import column_warning, starting_stunts
from ..ladder import HIGHEST_RANK, LOWEST_RANK, adjective, signed
from ..panels.sheets import weapon_item
from ..rules import ruleset_of
from ..ruleset import Ruleset
from ..sheet import FREE_STUNTS, LEAST_REFRESH, MOST, Sheet
from ..stunt_form import ask_stunt
from ..stunt_uses import stunt_item
from ..weapon import Weapon
from .storing import field_spot, sheet_spot

_BEST_OPPONENT = 6


def skills_group(sheet: Sheet, sight: Sight) -> PartGroup:
    ruleset, title = ruleset_of(sight), ruleset_of(sight).nouns.title()
    placed = sheet.rated(ruleset)
    spot = sheet_spot(sheet, "skills", placed, partial(_reranked, sheet, ruleset))
    ranks = _ranks(sheet, placed, ruleset)
    part = slots_part(
        sheet,
        spot,
        title,
        ranks,
        sheet.every_skill(ruleset),
        own_names=not ruleset.by_approach,
        unplaced=dict.fromkeys(ruleset.skills, 0) if ruleset.by_approach else None,
        warning=_warning(sheet, ranks, placed, ruleset),
        history=True,
    )
    is_new = is_being_made(sheet, sight) and not ruleset.by_approach
    return group(title, part, hint="Any other skill is Mediocre (+0)." if is_new else "")


def _reranked(sheet: Sheet, ruleset: Ruleset, placed: dict[str, int]) -> Sheet:
    """Keeps the Mediocre skills that the sheet lists, since nothing else may know their names."""
    mediocre = {name: 0 for name, rank in sheet.ranks(ruleset).items() if not rank}
    return sheet.reranked(mediocre | placed, ruleset)


def _ranks(sheet: Sheet, placed: dict[str, int], ruleset: Ruleset) -> list[Rank]:
    """Lists a sheet's ranks, with the slots of each.

    A hero has a set number of slots until they have both filled them and reached a milestone.
    """
    usual = range(1, _BEST_OPPONENT + 1) if sheet.npc else ruleset.pyramid
    slots = Counter(ruleset.pyramid)
    is_free = sheet.npc
    if sheet.growth.milestones:
        held = Counter(rank for rank in placed.values() if rank)
        is_free = is_free or held.total() >= sum(slots[rank] for rank in slots if rank)
        # A rank that has grown past its starting slots is not too full.
        slots |= held
    return [
        Rank(
            value,
            f"{adjective(value)} {signed(value)}",
            None if is_free or not value else slots[value],
        )
        for value in {*usual, *placed.values()}
    ]


def _warning(sheet: Sheet, ranks: list[Rank], placed: dict[str, int], ruleset: Ruleset) -> str:
    if sheet.growth.milestones:
        return column_warning(sheet, ruleset)
    held = Counter(placed.values())
    if any(rank.slots is not None and held[rank.value] > rank.slots for rank in ranks):
        return "That is more than a new character has. Ask your table."
    return ""


def stunts_group(sheet: Sheet, sight: Sight) -> PartGroup:
    ruleset = ruleset_of(sight)
    stunts = list_part(
        sheet,
        field_spot(sheet, "stunts", sheet.stunts),
        "",
        "a stunt",
        lambda stunt: stunt_item(sheet, stunt, sight),
        lambda ask, old: ask_stunt(ask, sheet, old),
        example="Never Misses Twice",
        history=True,
    )
    budget = _stunt_budget(sheet, ruleset) if is_being_made(sheet, sight) else None
    return group("Stunts", stunts, budget, None if sheet.npc else _refresh(sheet, ruleset))


def _stunt_budget(sheet: Sheet, ruleset: Ruleset) -> Budget:
    taken, free = len(sheet.stunts), starting_stunts(ruleset)
    hint = "You can leave some until play shows what you need."
    if ruleset.edition != "sotc":
        return Budget("Free stunts", min(taken, free), free, hint)
    warning = "That is more than the rules give. Ask your table." if taken > free else ""
    return Budget("Stunts", taken, free, hint, warning)


def _refresh(sheet: Sheet, ruleset: Ruleset) -> Part | Block | None:
    if sheet.refresh is not None:
        spot = field_spot(sheet, "refresh", sheet.refresh)
        return number_part(sheet, spot, "Refresh", 0, MOST, history=True)
    if ruleset.edition == "sotc":
        return None
    spent, total = sheet.bought_stunts, sheet.refresh_before_stunts - LEAST_REFRESH
    refresh = sheet.refresh_in(ruleset)
    hint = f"Refresh is {refresh}. Each stunt after the first {FREE_STUNTS} lowers it by 1."
    warning = f"Refresh never falls below {LEAST_REFRESH}, so these are too many stunts."
    is_over = spent > total
    return Budget("Extra stunts", spent, total, hint, warning if is_over else "", must_spend=False)


def weapons_group(sheet: Sheet, sight: Sight) -> PartGroup:
    show = partial(weapon_item, sheet, ruleset_of(sight))
    ask = partial(_ask_weapon, sheet)
    return group("Weapons", list_part(sheet, "weapons", "", "a weapon", show, ask, history=True))


def _ask_weapon(sheet: Sheet, ask: Ask, old: Weapon | None) -> Weapon:
    ruleset, was = ruleset_of(ask.sight), old or Weapon("")
    name = ask.text("name", "Name", default=was.name, required=True, example="A boathook")
    help = "Added to the stress of a hit."
    damage = ask.integer("damage", "Damage", 0, HIGHEST_RANK, default=was.damage, help=help)
    accuracy = ask.integer(
        "accuracy", "Accuracy", LOWEST_RANK, HIGHEST_RANK, default=was.accuracy, tucked=True
    )
    names = dict.fromkeys(("", *sheet.every_skill(ruleset), was.skill))
    skills = [Choice(one, one or f"Any {ruleset.noun}", value=one or "(any)") for one in names]
    skill = ask.one_of("skill", "Used with", skills, default=was.skill, tucked=True)
    return Weapon(name, accuracy, damage, skill)
