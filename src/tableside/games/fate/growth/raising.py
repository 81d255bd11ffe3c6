"""Which skills or approaches a character's skill points can raise, and how far."""

from collections.abc import Iterator
from typing import NamedTuple

from ..budgets import unsupported
from ..ladder import HIGHEST_RANK
from ..ruleset import Ruleset
from ..sheet import Sheet
from ..skills import BEST_APPROACH


class Raise(NamedTuple):
    """A skill goes up to `rank`. A lower skill may have to follow it, to fill the rank it left."""

    skill: str
    rank: int
    cost: int
    follower: str = ""


def skill_cap(sheet: Sheet, ruleset: Ruleset) -> int:
    """Returns the highest rank that a sheet's skills may have.

    The cap is the top of the starting pyramid, until one of the sheet's skills passes it.
    """
    if ruleset.by_approach:
        return BEST_APPROACH
    return max((*ruleset.pyramid, *sheet.ranks(ruleset).values()))


def ranks_after(one: Raise, ranks: dict[str, int]) -> dict[str, int]:
    followed = {one.follower: ranks.get(one.skill, 0)} if one.follower else {}
    return ranks | followed | {one.skill: one.rank}


def legal_raises(sheet: Sheet, ruleset: Ruleset) -> Iterator[Raise]:
    """Yields every raise that the sheet can pay for, those of its best skills first.

    No rank may come to hold more skills than the rank below. A sheet that already breaks that rule
    may be raised in any way that breaks it no further.
    """
    points, ranks = sheet.growth.skill_points, sheet.ranks(ruleset)
    every = {name: ranks.get(name, 0) for name in sheet.every_skill(ruleset)}
    leave = 0 if ruleset.by_approach else sheet.growth.past_cap
    highest = min(skill_cap(sheet, ruleset) + leave, HIGHEST_RANK)
    allowed = unsupported(ranks)
    # A follower leaves the columns as they would be if it had made the whole climb itself.
    fits = {
        (low, high)
        for low, name in {rank: name for name, rank in every.items()}.items()
        for high in range(low + 1, min(low + points, highest) + 1)
        if ruleset.by_approach or unsupported(ranks | {name: high}) <= allowed
    }
    for skill, now in sorted(every.items(), key=lambda pair: -pair[1]):
        for rank in range(now + 1, min(now + points, highest) + 1):
            if (now, rank) in fits:
                yield Raise(skill, rank, rank - now)
                continue
            for follower, low in every.items():
                if low < now and (low, rank) in fits:
                    yield Raise(skill, rank, rank - low, follower)
