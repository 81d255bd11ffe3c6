"""An adventure's Threat: the bowl, the cards in play, and the lock that they keep on the climax."""

from enum import StrEnum
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from tableside.kit import (
    EVERYONE,
    GM_ONLY,
    UNEDITED,
    Audience,
    Id,
    Play,
    Record,
    Sight,
    Words,
)
from tableside.kit.table import KeptWith

from .hero import Hero, HeroStep
from .house_rules import HouseRules

MOST_THREAT = 999


class Phase(StrEnum):
    READY = "ready"
    THREAT = "threat"
    CLIMAX = "climax"
    WON = "won"
    LOST = "lost"

    @property
    def running(self) -> bool:
        return self in (Phase.THREAT, Phase.CLIMAX)


class Adventure(Record, frozen=True, kw_only=True, tag="turbopulp.adventure/1"):
    objective: Annotated[Words, Meta(title="What the heroes must do")] = ""
    phase: Annotated[Phase, UNEDITED] = Phase.READY
    scene_since: Annotated[bool, UNEDITED] = False
    """Whether a new scene has started since the adventure was won or lost."""
    audience: Audience = EVERYONE

    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the adventure"


class Pile(Record, frozen=True, kw_only=True, tag="turbopulp.pile/1"):
    """The bowl, or where each hero has their own, one hero's pile."""

    tokens: Annotated[int, Meta(ge=0, le=MOST_THREAT, title="Threat left")]
    start: Annotated[int, Meta(ge=0, le=MOST_THREAT, title="Threat at the start")]
    spent: Annotated[int, Meta(ge=0, title="Spent in this incident")] = 0
    hero: Annotated[Id, UNEDITED] = ""
    owner: Annotated[str, UNEDITED] = ""
    """That hero's name, which the pile keeps if they are deleted."""

    removable: ClassVar[bool] = False

    @property
    def noun(self) -> str:
        return "Pile of Threat" if self.hero else "Bowl of Threat"

    @property
    def called(self) -> str:
        if self.owner:
            return f"{self.owner}'s Threat" if self.hero else f"Threat left by {self.owner}"
        return "a pile of Threat" if self.hero else "the bowl"


class Threat(Record, frozen=True, kw_only=True, tag="turbopulp.threat/2"):
    name: str
    threatens: str = ""
    """What comes true if nobody deals with it."""
    kind: Annotated[Literal["lasting", "temporary", "intent"], UNEDITED] = "lasting"
    """An `intent` is what a hero was about to do when a Threat was put in their way."""
    hero: Annotated[Id, UNEDITED] = ""
    """The hero whom the Threat is aimed at. If they have their own pile, it came from there."""
    behind: Annotated[tuple[Id, ...] | None, UNEDITED] = None
    """The Threats in an intent's way. None stands for all that are aimed at its hero."""
    skill: Annotated[str, UNEDITED] = ""
    """The skill that an intent's hero was about to roll."""
    prepared_for: Annotated[Literal["", "this-scene", "any-scene"], UNEDITED] = ""
    """Set if it was prepared, so that taking it back prepares it again."""
    this_incident: Annotated[bool, UNEDITED] = True
    """Whether its token counts toward the fifth of the incident being played."""
    audience: Audience = EVERYONE

    removable: ClassVar[bool] = False
    is_foe: ClassVar[bool] = True

    @property
    def tokens(self) -> int:
        """Returns the card's cost. Our ruling: an interrupted action becomes a Threat for
        nothing."""
        return int(self.kind != "intent")

    def stands_before(self, intent: "Threat") -> bool:
        if intent.behind is None:
            return self.kind == "lasting" and self.hero == intent.hero
        return self.id in intent.behind

    def without(self, gone: str) -> Self | None:
        """Deletes an intent together with its hero."""
        return None if self.kind == "intent" and gone == self.hero else Record.without(self, gone)


class Prepared(Record, frozen=True, kw_only=True, tag="turbopulp.prepared-threat/2"):
    """A Threat that the GM has thought of, and not yet paid for."""

    name: str
    threatens: str = ""
    temporary: bool = False
    any_scene: Annotated[bool, Meta(title="It can be placed in any scene")] = False
    person: Annotated[bool, UNEDITED] = False
    """Whether it is someone in the cast, who can be placed as a Threat again and again."""
    concept: Annotated[str, Meta(description="The players are not told it.")] = ""
    """Who that person is. Unlike what they threaten, it is not told when they are placed."""
    audience: Audience = GM_ONLY

    is_foe: ClassVar[bool] = True

    @property
    def kept_with(self) -> KeptWith:
        if self.person:
            return "cast"
        return "table" if self.any_scene else "scene"


def pile_audience(rules: HouseRules) -> Audience:
    return GM_ONLY if rules.hide_bowl else EVERYONE


def put_pile(tokens: int, hero: Hero | None, play: Play) -> None:
    """Sets out a hero's own pile or, with no hero, the bowl."""
    pile = Pile(tokens=tokens, start=tokens, audience=pile_audience(play.rules(HouseRules)))
    play.put(structs.replace(pile, hero=hero.id, owner=hero.name) if hero else pile)


def pile_for(hero: str, sight: Sight) -> Pile | None:
    """Returns the pile that pays for a Threat to this hero: their own, or else the bowl."""
    # The piles of deleted heroes count as bowls, so there may be several.
    piles = {pile.hero: pile for pile in sorted(sight.all(Pile), key=attrgetter("tokens"))}
    return piles.get(hero) or piles.get("")


def can_threaten(hero: str, sight: Sight) -> bool:
    pile = pile_for(hero, sight)
    return bool(pile and pile.tokens)


def incident(sight: Sight) -> tuple[int, int]:
    """Returns the Threat spent in this incident, and the most that should be: a fifth, rounded
    down."""
    piles = sight.all(Pile)
    return sum([pile.spent for pile in piles]), sum([pile.start for pile in piles]) // 5


def place(threat: Threat, play: Play) -> Threat:
    pile = pile_for(threat.hero, play)
    assert pile, "A Threat is offered only where a pile can pay for it."
    play.change(pile, tokens=pile.tokens - 1, spent=pile.spent + 1)
    return play.put(threat)


def reclaim(threat: Threat, play: Play, *, unspent: bool = False) -> None:
    """Puts a Threat's token back where it came from. If `unspent`, it leaves the fifth too."""
    play.delete(threat)
    if pile := pile_for(threat.hero, play) or play.first(Pile):
        refund = threat.tokens if unspent and threat.this_incident else 0
        tokens = min(pile.tokens + threat.tokens, MOST_THREAT)
        play.change(pile, tokens=tokens, spent=max(pile.spent - refund, 0))


def threat_remains(sight: Sight) -> bool:
    return any(pile.tokens for pile in sight.all(Pile)) or sight.exists(Threat)


def open_to(hero: Hero, sight: Sight) -> list[Threat]:
    """Returns the Threats that a hero may roll against now."""
    return [one for one in sight.all(Threat) if is_open_to(hero, sight, one)]


def is_open_to(hero: Hero, sight: Sight, threat: Threat) -> bool:
    if threat.kind != "lasting" and threat.hero not in ("", hero.id):
        return False
    if threat.kind == "intent" and sight.any(Threat, lambda other: other.stands_before(threat)):
        return False
    return not sight.ids_where(HeroStep, "threat", threat.id)


def announce_climax_lock(play: Play, *change: object) -> None:
    """Tells the table at once when the last Threat is gone, or when some comes back."""
    adventure = play.only(Adventure)
    remains = threat_remains(play)
    if adventure.phase is Phase.THREAT and not remains:
        play.change(adventure, phase=Phase.CLIMAX)
        play.announce(
            "The last Threat is gone. The climax is at hand!",
            style="stakes",
            mood="good",
            moment="The climax",
        )
    elif adventure.phase is Phase.CLIMAX and remains:
        play.change(adventure, phase=Phase.THREAT)
        play.announce("There is Threat again, so the climax must wait.", mood="bad")


def mind_the_secret(play: Play, before: HouseRules | None, after: HouseRules | None) -> None:
    if before and after and before.hide_bowl != after.hide_bowl:
        for pile in play.all(Pile):
            play.change(pile, audience=pile_audience(after))
