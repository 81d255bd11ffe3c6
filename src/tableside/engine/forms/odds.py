"""The odds of a choice: exact as a game states them, and in words as a screen shows them."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from tableside.dice.percent import percent
from tableside.log.line import Mood


def _check_chance(kind: str, chance: object) -> None:
    """Fails where a game states a chance wrongly, and not later when a screen shows it."""
    if not isinstance(chance, Fraction | int):
        raise TypeError(f"The `chance` of {kind} must be an exact Fraction, not {chance!r}.")


class Outcome(Struct, frozen=True):
    label: str
    chance: Fraction
    mood: Mood = ""

    def __post_init__(self) -> None:
        _check_chance("an Outcome(label, chance)", self.chance)


class Spread(Struct, frozen=True):
    """Outcomes that exclude one another."""

    title: str
    outcomes: tuple[Outcome, ...]


class Forecast(Struct, frozen=True):
    """`chance` and `label` make the headline, as in "62% to win"."""

    chance: Fraction
    label: str
    spreads: Iterable[Spread] = ()
    """They are read only when they are shown, so a generator saves working them out for options."""
    covers: str = ""
    """What the figures take into account, and what they leave out."""
    risk: bool = False
    """Whether the headline is a thing to avoid. Otherwise more is better for whoever chooses."""
    risks: tuple[Outcome, ...] = ()
    """Other chances that matter to the choice. They join the hint of each option that has them."""

    def __post_init__(self) -> None:
        _check_chance("a Forecast(chance, label)", self.chance)


class Figure(Struct, frozen=True, omit_defaults=True, gc=False):
    """A chance as an exact fraction, as a percentage, and as the length of a bar from 0 to 1."""

    label: str
    chance: str
    percent: str
    share: float
    mood: Mood = ""

    def __str__(self) -> str:
        return f"{self.percent} {self.label}"


class Chart(Struct, frozen=True, gc=False):
    title: str
    figures: tuple[Figure, ...]


class ShownOdds(Struct, frozen=True, omit_defaults=True):
    headline: Figure
    charts: tuple[Chart, ...]
    covers: str
    more: bool
    """Whether a preview with `detail` would say more."""


def figure(label: str, chance: Fraction, mood: Mood) -> Figure:
    share = round(chance.numerator / chance.denominator, 4)
    return Figure(label, str(chance), percent(chance), share, mood)


def headline(odds: Forecast) -> Figure:
    return figure(odds.label, odds.chance, "bad" if odds.risk else "good")


def risks_in_words(odds: Forecast) -> tuple[str, ...]:
    """For example: "42% to Snap"."""
    return tuple([f"{percent(risk.chance)} {risk.label}" for risk in odds.risks if risk.chance])


def charts(odds: Forecast) -> tuple[Chart, ...]:
    return tuple(
        Chart(
            spread.title,
            tuple([figure(o.label, o.chance, o.mood) for o in spread.outcomes if o.chance]),
        )
        for spread in odds.spreads
    )


def show(odds: Forecast, *, more: bool) -> ShownOdds:
    return ShownOdds(headline(odds), charts(odds), odds.covers, more)
