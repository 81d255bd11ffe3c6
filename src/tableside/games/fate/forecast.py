"""The odds that stand beside each choice."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tableside.kit import Forecast, Outcome, Spread, counted
from tableside.kit.panels import Mood
from tableside.kit.text import capitalised

from .dice import at_least, chance_of, shift_ways
from .roll import WITH_STYLE


class InvokesToCome(NamedTuple):
    """The invokes that were named before a roll and can be paid for, as its odds need them."""

    changes: tuple[int, ...] = ()
    """What each does to the actor's shifts, in the order in which they are made."""
    span: tuple[int, int] = (0, 0)

    def ways(self, lead: int, opposed: bool) -> dict[int, int]:
        """Counts the rolls that give each number of shifts, once these invokes are made."""
        ways: dict[int, int] = defaultdict(int)
        for rolled, count in shift_ways(lead, opposed=opposed).items():
            shifts = rolled
            for change in self.changes:
                if gains(change, shifts, self.span):
                    shifts += change
            ways[shifts] += count
        return ways

    @property
    def covers(self) -> str:
        return "with what was invoked beforehand, but before other" if self.changes else "before"


def gains(change: int, shifts: int, span: tuple[int, int]) -> bool:
    """Says whether a change of shifts could matter, given the fewest and most that do."""
    return shifts < span[1] if change > 0 else shifts > span[0]


def acting(
    lead: int, opposed: bool, needs: int, aim: str, graded: bool, invokes: InvokesToCome
) -> Forecast:
    """Returns the odds of an actor who is `lead` ahead before any dice. A `graded` roll is
    charted by Fate Core's four outcomes."""
    against = "Against their best defence, with no stunt; " if opposed else ""
    covers = f"{against}{invokes.covers} aspects and Spin."
    ways = invokes.ways(lead, opposed)
    spreads = _spreads(ways, needs, "good", "bad", graded=graded)
    return Forecast(at_least(needs, ways), aim, spreads, capitalised(covers))


def _grades(ways: dict[int, int]) -> Spread:
    ties, wins, shines = (at_least(least, ways) for least in (0, 1, WITH_STYLE))
    outcomes = (
        Outcome("Fail", 1 - ties, "bad"),
        Outcome("Tie", ties - wins, "mixed"),
        Outcome("Succeed", wins - shines, "good"),
        Outcome("With style", shines, "good"),
    )
    return Spread("Outcome", outcomes)


def defending(lead: int, needs: int, invokes: InvokesToCome) -> Forecast:
    """Returns the odds of a defender who has yet to roll, with the actor `lead` ahead."""
    ways = invokes.ways(lead, opposed=False)
    spreads = _spreads(ways, needs, "bad", "good")
    covers = capitalised(f"{invokes.covers} aspects and Spin.")
    return Forecast(1 - at_least(needs, ways), "to stop it", spreads, covers)


def invoking(lead: int, reroll: bool, needs: int, acts: bool, aim: str) -> Forecast:
    """Returns the odds that the actor has `needs` shifts, or that the defender prevents it. With a
    `reroll`, `lead` leaves out the dice that are thrown again."""
    reached = chance_of(needs, lead, opposed=False) if reroll else Fraction(lead >= needs)
    return Forecast(reached if acts else 1 - reached, aim, covers="If nobody invokes after this.")


def certain(aim: str) -> Forecast:
    return Forecast(Fraction(1), aim, covers="One zone with no border can always be reached.")


def _spreads(
    ways: dict[int, int], needs: int, enough: Mood, too_few: Mood, *, graded: bool = False
) -> Iterator[Spread]:
    if graded:
        yield _grades(ways)
    rolls = sum(ways.values())
    each = (
        Outcome(counted(shifts, "shift"), Fraction(ways[shifts], rolls), enough)
        for shifts in sorted(ways)
        if shifts >= needs
    )
    yield Spread("Shifts", (Outcome("Too few", 1 - at_least(needs, ways), too_few), *each))
