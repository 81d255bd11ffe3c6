"""Works out a sheet's ranks under a table's rules. Every roll asks, so the answers are cached."""

from functools import lru_cache

from msgspec import Struct

from .ruleset import Ruleset

Ranks = tuple[tuple[str, int], ...]


class WrittenSkills(Struct, frozen=True, cache_hash=True):
    """All that a sheet's ranks depend on."""

    ranks: Ranks
    npc: bool


@lru_cache(maxsize=1024)
def all_ranks(skills: WrittenSkills, ruleset: Ruleset) -> dict[str, int]:
    return ruleset.ranks(dict(skills.ranks), skills.npc)


@lru_cache(maxsize=1024)
def ranks_among(skills: WrittenSkills, among: tuple[str, ...], ruleset: Ruleset) -> Ranks:
    return tuple((skill, rank_of(skills, skill, ruleset)) for skill in among)


@lru_cache(maxsize=1024)
def best_among(skills: WrittenSkills, among: tuple[str, ...], ruleset: Ruleset) -> str:
    return max(among, key=lambda skill: rank_of(skills, skill, ruleset))


@lru_cache(maxsize=8192)
def rank_of(skills: WrittenSkills, skill: str, ruleset: Ruleset) -> int:
    ranks = {name.casefold(): rank for name, rank in all_ranks(skills, ruleset).items()}
    return max(ranks.get(name.casefold(), 0) for name in ruleset.translated(skill))
