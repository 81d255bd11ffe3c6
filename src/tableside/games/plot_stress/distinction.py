"""A Distinction: a trigger in words, and what it does to Plot Points, dice and Stress."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from tableside.kit import Ask, Choice, Item, counted
from tableside.kit.panels import Badge

from .traits import Size, Trait, ask_size

SUGGESTED_STRESS = ("Afraid", "Angry", "Exhausted", "Injured", "Insecure")
_MOST_POINTS = 3
_ANY_ROLL = "(any)"


class DiceEffect(StrEnum):
    NONE = "none"
    ADD = "add"
    STEP_UP = "step-up"
    STEP_DOWN = "step-down"
    REROLL = "reroll"

    @property
    def label(self) -> str:
        return {
            DiceEffect.NONE: "Nothing",
            DiceEffect.ADD: "Add a die",
            DiceEffect.STEP_UP: "Step a die up",
            DiceEffect.STEP_DOWN: "Step a die down",
            DiceEffect.REROLL: "Reroll a die",
        }[self]


class Limit(StrEnum):
    NONE = "none"
    SCENE = "scene"
    SESSION = "session"

    @property
    def label(self) -> str:
        return "No limit" if self is Limit.NONE else f"Once a {self}"


class Distinction(Struct, frozen=True, cache_hash=True):
    name: str
    trigger: str = ""
    plot_points: Annotated[
        int,
        Meta(
            ge=-_MOST_POINTS,
            le=_MOST_POINTS,
            title="Plot Points",
            description="Earned, or if negative spent.",
        ),
    ] = 0
    endures: Annotated[str, Meta(title="Stress that it lets rise to d12")] = ""
    effect: Annotated[DiceEffect, Meta(title="What it does to the dice")] = DiceEffect.NONE
    trait: Annotated[str, Meta(title="Trait that must be in the pool")] = ""
    die: Annotated[Size, Meta(title="Die that it adds")] = 6
    limit: Limit = Limit.NONE
    used: bool = False

    def is_usable(self, plot_points: int) -> bool:
        """Says whether it has a use left, and whether these Plot Points would pay for it."""
        return not (self.used and self.limit is not Limit.NONE) and (
            plot_points + self.plot_points >= 0
        )

    @property
    def is_used_by_hand(self) -> bool:
        """Says whether it is used between rolls. One that only raises a cap is always at work."""
        only_endures = self.endures and not (self.trigger or self.terms)
        return self.effect is DiceEffect.NONE and not only_endures

    def fits(self, trait: str) -> bool:
        return not self.trait or self.trait.casefold() == trait.casefold()

    @property
    def terms(self) -> str:
        """Words its price and its limit: "Costs 1 Plot Point. Once a scene."."""
        price = f"{_price(self.plot_points)}." if self.plot_points else ""
        limit = "" if self.limit is Limit.NONE else f"{self.limit.label}."
        return " ".join(filter(None, (price, limit)))

    @property
    def when(self) -> str:
        """Returns its trigger as a sentence."""
        return f"{self.trigger}." if self.trigger[-1:].isalnum() else self.trigger

    @property
    def item(self) -> Item:
        cap = self.endures and f"{self.endures} can reach d12."
        detail = " ".join(filter(None, (self.when, self._effect_in_words, self.terms, cap)))
        is_spent = self.used and self.limit is not Limit.NONE
        return Item(self.name, detail, badges=(Badge("Used", "mixed"),) if is_spent else ())

    @property
    def _effect_in_words(self) -> str:
        pool = f"a pool with {self.trait}" if self.trait else "any pool"
        return {
            DiceEffect.NONE: "",
            DiceEffect.ADD: f"Adds a d{self.die} to {pool}.",
            DiceEffect.STEP_UP: f"Steps up {self.trait or 'the largest die below d12'}.",
            DiceEffect.STEP_DOWN: f"Steps down {self.trait or 'the largest die'}.",
            DiceEffect.REROLL: f"Rerolls {self.trait or 'one die'} when a roll falls short.",
        }[self.effect]


def _price(points: int) -> str:
    if not points:
        return "Is free"
    return f"{'Earns' if points > 0 else 'Costs'} {counted(abs(points), 'Plot Point')}"


def ask_distinction(traits: tuple[Trait, ...], ask: Ask, old: Distinction | None) -> Distinction:
    """Asks for a new Distinction, or for changes to `old`. A name is enough."""
    was = old or Distinction("")
    name = ask.text("name", "Name", default=was.name, required=True, example="Steady hands")
    example = "When the work is delicate"
    trigger = ask.text("trigger", "Trigger", default=was.trigger, example=example)
    effects = {one: one.label for one in DiceEffect}
    effect = ask.one_of("effect", "What it does to the dice", effects, default=was.effect)
    trait = "" if effect is DiceEffect.NONE else _ask_trait(traits, was.trait, ask)
    die = ask_size(ask, "die", "The die", was.die) if effect is DiceEffect.ADD else was.die
    prices = {points: _price(points) for points in sorted({-1, 0, 1, was.plot_points})}
    usual = was.plot_points if old and effect is old.effect else _usual_points(effect)
    points = ask.one_of("points", "Using it", prices, default=usual)
    limits = {one: one.label for one in Limit}
    limit = ask.one_of("limit", "How often", limits, default=was.limit)
    endures = ask.text(
        "endures",
        "Stress that it lets rise to d12",
        default=was.endures,
        suggestions=SUGGESTED_STRESS,
        tucked=not was.endures,
    )
    used = False
    if old and limit is not Limit.NONE:
        used = ask.yes_no("used", f"Used this {limit}", default=was.used)
    helps = effect not in (DiceEffect.NONE, DiceEffect.STEP_DOWN)
    if helps and points >= 0 and limit is Limit.NONE:
        ask.remark("It helps with no cost and no limit, which is strong. Ask your table.")
    return Distinction(name, trigger, points, endures, effect, trait, die, limit, used)


def _usual_points(effect: DiceEffect) -> int:
    return {DiceEffect.NONE: 0, DiceEffect.STEP_DOWN: 1}.get(effect, -1)


def _ask_trait(traits: tuple[Trait, ...], old: str, ask: Ask) -> str:
    names = dict.fromkeys([*(one.name for one in traits), old])
    choices = [Choice("", "Anything", value=_ANY_ROLL)]
    choices += (Choice(name, name) for name in names if name not in ("", _ANY_ROLL))
    return ask.one_of("trait", "When you roll", choices, default=old)
