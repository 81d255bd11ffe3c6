"""A hero: skills, Traits, Extras and Conditions, and the Threat that they bring."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from tableside.kit import UNEDITED, Character, Choice, Id, Play, Sight, Step

from .house_rules import HouseRules
from .results import RANKS

MOST_LEVEL = 5
MOST_LUCK = 99
UNLISTED_RANK = 4
_LEAST_RATING = 10

Rank = Annotated[int, Meta(ge=min(RANKS), le=max(RANKS))]
Level = Annotated[int, Meta(ge=0, le=MOST_LEVEL)]
LevelKind = Literal["skills", "traits", "extras"]
Grant = Literal[LevelKind, "any"]

_CONDITIONS = Meta(extra={"among": lambda hero, sight: sight.rules(HouseRules).conditions})
_TRAITS = Meta(extra={"among": lambda hero, sight: hero.traits})
_EXTRAS = Meta(extra={"among": lambda hero, sight: hero.extras})


class Levels(Struct, frozen=True):
    skills: Level = 0
    traits: Level = 0
    extras: Level = 0


def level_kinds(rules: HouseRules) -> tuple[LevelKind, ...]:
    return ("skills", "traits", "extras") if rules.extras else ("skills", "traits")


class Hero(Character, frozen=True, kw_only=True, tag="turbopulp.hero/1"):
    concept: Annotated[str, Meta(title="High concept")] = ""
    skills: dict[str, Rank] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    levels: Levels = Levels()
    luck: Annotated[int, Meta(ge=0, le=MOST_LUCK)] = 0
    conditions: Annotated[tuple[str, ...], _CONDITIONS] = ()
    traits_used: Annotated[tuple[str, ...], Meta(title="Traits used in this scene"), _TRAITS] = ()
    extras_used: Annotated[
        tuple[str, ...], Meta(title="Extras used in this adventure"), _EXTRAS
    ] = ()
    withdrawn: Annotated[bool, Meta(title="Out of the conflict")] = False
    had_turn: Annotated[bool, UNEDITED] = False
    returned: Annotated[bool, UNEDITED] = False
    """Whether the hero marked every Condition in an earlier scene, and is back for this one."""
    granted: Annotated[tuple[Grant, ...], UNEDITED] = ()
    """The levels that the GM has granted, and the player has yet to take."""

    def level(self, kind: LevelKind) -> int:
        level: int = getattr(self.levels, kind)
        return level

    def rating(self, rules: HouseRules) -> int:
        """Returns the hero's Threat Rating, from 10 to 20."""
        extras = self.levels.extras if rules.extras else 0
        return _LEAST_RATING + self.levels.skills + max(self.levels.traits, extras)

    def rank(self, skill: str) -> int:
        """Returns a skill's rank. Our ruling: a skill that is not on the sheet is Fair."""
        return self.skills.get(skill, UNLISTED_RANK)

    def ranks(self, rules: HouseRules) -> dict[str, int]:
        return dict.fromkeys(rules.skills, UNLISTED_RANK) | self.skills

    def skill_choices(self, rules: HouseRules, but: str = "") -> list[Choice[str]]:
        ranks = self.ranks(rules).items()
        return [Choice(name, name, f"{RANKS[n]} {n}") for name, n in ranks if name != but]

    @property
    def fresh_traits(self) -> list[str]:
        return _unticked(self.traits, self.traits_used)

    @property
    def fresh_extras(self) -> list[str]:
        return _unticked(self.extras, self.extras_used)

    def clear_conditions(self, rules: HouseRules) -> list[str]:
        return _unticked(rules.conditions, self.conditions)

    def has_every_condition(self, rules: HouseRules) -> bool:
        return bool(rules.conditions) and {*rules.conditions} <= {*self.conditions}

    def is_spent(self, rules: HouseRules) -> bool:
        """Says whether the hero is out of the scene. Our ruling: their last Condition does that."""
        return not self.returned and self.has_every_condition(rules)

    def can_roll(self, rules: HouseRules) -> bool:
        out = self.benched or self.withdrawn or self.is_spent(rules)
        return not out and bool(self.skills or rules.skills)


def _unticked(boxes: Iterable[str], ticked: tuple[str, ...]) -> list[str]:
    return [box for box in dict.fromkeys(boxes) if box not in ticked]


def refresh_heroes(play: Play) -> None:
    """Makes Traits work again for a new scene, and brings back whoever was out of the last."""
    rules = play.rules(HouseRules)
    for hero in play.all(Hero):
        play.change(hero, traits_used=(), returned=hero.has_every_condition(rules))


def note_cleared_conditions(play: Play, before: Hero | None, after: Hero | None) -> None:
    """Notes that a returned hero cleared a Condition, so that marking it again puts them out."""
    if before and after and after.returned and {*before.conditions} - {*after.conditions}:
        play.change(after, returned=False)


class HeroStep(Step, frozen=True, kw_only=True):
    """A roll under way. Until it is settled, its hero and its Threat are in no other."""

    hero: Id
    threat: Id = ""
    """Blank for a Decision Roll."""


def company(sight: Sight) -> list[Hero]:
    """Returns the heroes whom players have claimed or, if one seat plays everyone, all of them."""
    party, played = sight.party(Hero), sight.claimed()
    return [hero for hero in party if hero.id in played] or party


def is_free(hero: Hero, sight: Sight) -> bool:
    busy = sight.ids_where(HeroStep, "hero", hero.id)
    return not busy and hero.can_roll(sight.rules(HouseRules))
