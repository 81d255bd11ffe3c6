"""A player's character, their Marks, and the steps that wait on them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from tableside.kit import UNEDITED, Character, Choice, Id, Play, Sight, Step, counted

from .attributes import ATTRIBUTES, Attribute

MOST_MARKS = 2
MOST_DICE = 20
MOST_TOKENS = 999


class Score(Struct, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=MOST_DICE)] = 1
    marks: Annotated[int, Meta(ge=0, le=MOST_MARKS)] = 0


class Shield(Struct, frozen=True):
    dice: Annotated[int, Meta(ge=0, le=MOST_DICE, extra={"at_most": "maximum"})]
    maximum: Annotated[int, Meta(ge=1, le=MOST_DICE)]

    @classmethod
    def full(cls, maximum: int) -> "Shield":
        return cls(maximum, maximum)

    def regained(self, dice: int = 1) -> "Shield":
        return Shield(max(self.dice, min(self.dice + dice, self.maximum)), self.maximum)


class Standing(StrEnum):
    PLAYING = "playing"
    GAMBLED = "gambled"
    """The hero has left it to Fate in this scene."""
    FADING = "fading"
    """The hero retires when this scene ends."""
    EXITED = "exited"
    RETIRED = "retired"


class Hero(Character, frozen=True, kw_only=True, tag="contingency.hero/1"):
    concept: str = ""
    dominion: Score = Score()
    grace: Score = Score()
    persistence: Score = Score()
    conviction: Score = Score()
    ingenuity: Score = Score()
    harmony: Score = Score()
    endurance: Shield = Shield.full(4)
    morale: Shield = Shield.full(3)
    conditions: tuple[str, ...] = ()
    tokens: Annotated[int, Meta(ge=0, le=MOST_TOKENS, title="Tension Tokens")] = 0
    standing: Standing = Standing.PLAYING
    adrenaline: Annotated[bool, UNEDITED] = False
    """Leaving it to Fate adds a die to their next action roll in the scene."""
    set_up: Annotated[bool, UNEDITED] = False
    """An ally's Triumph has made them an opening, which adds a die in the same way."""

    def score(self, attribute: Attribute) -> Score:
        score: Score = getattr(self, attribute)
        return score

    @property
    def shields(self) -> dict[str, Shield]:
        return {"endurance": self.endurance, "morale": self.morale}

    @property
    def downed(self) -> bool:
        return not (self.endurance.dice and self.morale.dice)

    @property
    def retired(self) -> bool:
        return self.standing is Standing.RETIRED

    @property
    def present(self) -> bool:
        return not self.benched and self.standing not in (Standing.EXITED, Standing.RETIRED)

    @property
    def marks(self) -> int:
        return sum([getattr(self, one).marks for one in ATTRIBUTES])

    @property
    def marked(self) -> list[Attribute]:
        return [one for one in ATTRIBUTES if getattr(self, one).marks]

    @property
    def markable(self) -> list[Attribute]:
        return [one for one in ATTRIBUTES if getattr(self, one).marks < MOST_MARKS]

    @property
    def extra_dice(self) -> int:
        """Counts the d8s that wait for their next action roll in the scene."""
        return self.adrenaline + self.set_up

    def marking(self, *attributes: Attribute, by: int = 1) -> "Hero":
        """Returns the hero with `by` more Marks on each of these attributes, or fewer if
        negative."""
        hero = self
        for attribute in attributes:
            score = hero.score(attribute)
            marks = min(max(score.marks + by, 0), MOST_MARKS)
            hero = structs.replace(hero, **{attribute.value: Score(score.dice, marks)})
        return hero

    def unmarked(self) -> "Hero":
        return self.marking(*Attribute, by=-MOST_MARKS)

    def ways(self) -> list[Choice[Attribute]]:
        """Makes a choice of each attribute, for rolling it."""
        return [one.choice(f"{one.manner}, {self.score(one).dice}d8") for one in ATTRIBUTES]

    def choices(self, attributes: list[Attribute]) -> list[Choice[Attribute]]:
        """Makes a choice of each of these attributes, for putting or clearing a Mark."""
        marks = {one: self.score(one).marks for one in attributes}
        return [one.choice(counted(n, "Mark") if n else "") for one, n in marks.items()]


class HeroStep(Step, frozen=True, kw_only=True):
    """Something that a hero must settle before they act again."""

    hero: Id

    ends_at_retirement: ClassVar[bool] = False
    """Whether facing Retirement ends the step, even for a hero who then plays on."""

    def lapse(self, play: Play) -> None:
        """Announces that the step has ended. If it holds a result, the table does that instead."""
        if not self.holds_result:
            play.announce(f"This no longer happens: {self.heading(play)}.", style="aside")


def steps_of(hero: Hero, sight: Sight) -> list[HeroStep]:
    return [step for step in sight.all(HeroStep) if step.hero == hero.id]


def is_free(hero: Hero, sight: Sight) -> bool:
    return hero.present and not sight.ids_where(HeroStep, "hero", hero.id)


def drop_steps(steps: Iterable[HeroStep], play: Play) -> None:
    """Ends what a hero can no longer settle, and gives back whatever allies paid toward it."""
    for step in steps:
        step.lapse(play)
        step.cancel(play)
        play.remove(step)
