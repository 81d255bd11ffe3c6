"""Spending a milestone on skills or approaches: raising, swapping or replacing them."""

from functools import partial

from tableside.kit import Ask, Choice, Effect, Play, counted
from tableside.kit.sheets import record_history
from tableside.kit.text import capitalised

from ..ladder import rung, signed
from ..rules import ruleset_of
from ..ruleset import Ruleset
from ..sheet import Sheet
from .raising import legal_raises, ranks_after, skill_cap


def grow(sheet: Sheet, deed: str, quote: str, play: Play) -> None:
    """Stores the changed sheet, and tells the story and its history. `deed` is "raised Will"."""
    play.put(sheet)
    play.whisper(sheet.audience, f"{sheet.name} {deed}.", quote=quote, about=sheet.id)
    record_history(play, sheet, f"{capitalised(deed)}.", quote=quote)


def ask_raise(sheet: Sheet, ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    ranks, raises = sheet.ranks(ruleset), list(legal_raises(sheet, ruleset))
    skill = _ask_skill(ask, "skill", ruleset.noun.title(), [one.skill for one in raises], ranks)
    raises = [one for one in raises if one.skill == skill]
    targets = {one.rank: rung(one.rank) for one in raises}
    rank = ask.one_of("rank", "Up to", targets, default=raises[0].rank)
    raises = [one for one in raises if one.rank == rank]
    chosen, deed = raises[0], f"raised {skill} to {rung(rank)}"
    if chosen.follower:
        left, followers = rung(ranks.get(skill, 0)), {one.follower: one for one in raises}
        label = f"To take its place at {left}"
        chosen = followers[_ask_skill(ask, "follower", label, list(followers), ranks)]
        deed += f", and {chosen.follower} to {left}"
    points = sheet.growth.skill_points
    ask.remark(f"It costs {chosen.cost} of your {counted(points, 'point')}.")
    past_cap = max(rank - skill_cap(sheet, ruleset), 0)
    sheet = sheet.grown(skill_points=-chosen.cost, past_cap=-past_cap)
    return partial(grow, sheet.reranked(ranks_after(chosen, ranks), ruleset), deed, "")


def swaps(sheet: Sheet, ruleset: Ruleset) -> dict[str, list[str]]:
    """Returns, for each skill that can be swapped, those with which it can.

    Spirit of the Century swaps only skills that are one rank apart.
    """
    ranks = dict(sorted(sheet.rated(ruleset).items(), key=lambda pair: -pair[1]))
    reach = 1 if ruleset.edition == "sotc" else float("inf")
    partners = {
        one: [other for other in ranks if 0 < abs(ranks[one] - ranks[other]) <= reach]
        for one in ranks
    }
    return {one: others for one, others in partners.items() if others}


def ask_swap(sheet: Sheet, ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    ranks, partners = sheet.ranks(ruleset), swaps(sheet, ruleset)
    one = _ask_skill(ask, "skill", ruleset.noun.title(), list(partners), ranks)
    other = _ask_skill(ask, "other", "Swap it with", partners[one], ranks)
    swapped = {one: ranks.get(other, 0), other: ranks.get(one, 0)}
    deed = f"swapped {one}, now {rung(swapped[one])}, with {other}, now {rung(swapped[other])}"
    return partial(grow, sheet.grown(changes=-1).reranked(ranks | swapped, ruleset), deed, "")


def replacements(sheet: Sheet, ruleset: Ruleset) -> tuple[list[str], list[str]]:
    """Returns the sheet's Average skills, and those that it lacks."""
    rated = sheet.rated(ruleset)
    average = [name for name, rank in rated.items() if rank == 1]
    return average, [name for name in sheet.every_skill(ruleset) if name not in rated]


def ask_replacement(sheet: Sheet, ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    ranks, (average, lacking) = sheet.ranks(ruleset), replacements(sheet, ruleset)
    old = _ask_skill(ask, "skill", "Give up", average, ranks)
    new = _ask_skill(ask, "other", "Learn", lacking, ranks)
    after = {name: rank for name, rank in ranks.items() if name != old} | {new: 1}
    deed = f"replaced {old} with {new} at {rung(1)}"
    return partial(grow, sheet.grown(changes=-1).reranked(after, ruleset), deed, "")


def _ask_skill(ask: Ask, name: str, label: str, among: list[str], ranks: dict[str, int]) -> str:
    choices = [
        Choice(one, one, signed(ranks[one]) if ranks.get(one) else "")
        for one in dict.fromkeys(among)
    ]
    return ask.one_of(name, label, choices, default=among[0])
