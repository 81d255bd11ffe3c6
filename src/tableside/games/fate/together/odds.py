"""How an exchange of a contest is scored, and the exact odds of a whole contest or challenge."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from tableside.kit import Forecast, Outcome, Spread

from ..dice import at_least, chance_of, shift_ways
from ..forecast import InvokesToCome
from ..roll import WITH_STYLE

VICTORIES = 3

Lead = tuple[int, bool] | None
"""A side's effort in an exchange and whether its dice are in that, or None if it makes no roll."""
Scores = dict[tuple[int, int], Fraction]
"""The chance that a side, by its place, scores one or two victories. The rest is a tie."""


def victories_for(effort: int, best_other: int | None, difficulty: int | None) -> int:
    """Returns what an effort scores, against the best of the others, if anyone else rolled.

    With a `difficulty`, style is judged against that; otherwise against the best other effort.
    """
    if best_other is not None and effort <= best_other:
        return 0
    if difficulty is None:
        return 2 if effort - (best_other or 0) >= WITH_STYLE else 1
    styled = [one is not None and one - difficulty >= WITH_STYLE for one in (effort, best_other)]
    return 2 if styled == [True, False] else 1


def _efforts(lead: tuple[int, bool]) -> dict[int, int]:
    effort, rolled = lead
    return {effort: 1} if rolled else shift_ways(effort, opposed=False)


def _best_of(leads: Sequence[Lead]) -> dict[int | None, int]:
    best: dict[int | None, int] = {None: 1}
    for efforts in map(_efforts, filter(None, leads)):
        following: dict[int | None, int] = defaultdict(int)
        for so_far, ways in best.items():
            for effort, its_ways in efforts.items():
                following[effort if so_far is None else max(so_far, effort)] += ways * its_ways
        best = following
    return best


@lru_cache(maxsize=256)
def _scores(leads: tuple[Lead, ...], difficulty: int | None) -> Scores:
    scores: dict[tuple[int, int], int] = defaultdict(int)
    for place, lead in enumerate(leads):
        others = _best_of(leads[:place] + leads[place + 1 :])
        for effort, ways in _efforts(lead).items() if lead else ():
            for other, its_ways in others.items():
                if scored := victories_for(effort, other, difficulty):
                    scores[place, scored] += ways * its_ways
    rolls = prod(sum(_efforts(lead).values()) for lead in leads if lead)
    return {score: Fraction(ways, rolls) for score, ways in scores.items()}


@lru_cache(maxsize=256)
def contest_chance(
    side: int,
    victories: tuple[int, ...],
    now: tuple[Lead, ...],
    later: tuple[int, ...],
    difficulty: int | None,
) -> Fraction:
    """Returns the chance that a side wins a contest whose present exchange stands as `now`.

    In each exchange after that, the sides add `later` to their dice. A tie changes nothing, so
    those exchanges count only the ways in which somebody scores.
    """
    usual = _scores(tuple((base, False) for base in later), difficulty)
    decisive = sum(usual.values(), Fraction(0))
    known: dict[tuple[int, ...], Fraction] = {}

    def after(held: tuple[int, ...], scores: Scores) -> Fraction:
        chance = Fraction(0)
        for (place, scored), its_chance in scores.items():
            if held[place] + scored < VICTORIES:
                chance += its_chance * winning(
                    (*held[:place], held[place] + scored, *held[place + 1 :])
                )
            elif place == side:
                chance += its_chance
        return chance

    def winning(held: tuple[int, ...]) -> Fraction:
        if held not in known:
            known[held] = after(held, usual) / decisive
        return known[held]

    first = _scores(now, difficulty)
    return after(victories, first) + (1 - sum(first.values())) * winning(victories)


def contest(
    side: int,
    victories: tuple[int, ...],
    now: tuple[Lead, ...],
    later: tuple[int, ...],
    difficulty: int | None,
    aim: str,
) -> Forecast:
    scores, nothing = _scores(now, difficulty), Fraction(0)
    one, two = scores.get((side, 1), nothing), scores.get((side, 2), nothing)
    scored = sum(scores.values(), nothing)
    exchange = (
        Outcome("Another side scores", scored - one - two, "bad"),
        Outcome("A twist", 1 - scored, "mixed"),
        Outcome("One victory", one, "good"),
        Outcome("Two victories", two, "good"),
    )
    chance = contest_chance(side, victories, now, later, difficulty)
    covers = (
        "If every side keeps to its skill, with all its help; "
        "before aspects, except those that were invoked beforehand."
    )
    return Forecast(chance, aim, (Spread("This exchange", exchange),), covers)


def _chances(leads: tuple[int, ...]) -> list[Fraction]:
    return [chance_of(0, lead, opposed=False) for lead in leads]


def successes(chances: list[Fraction]) -> list[Fraction]:
    """Returns the chance of each number of successes, in tasks that have these `chances`."""
    counts = [Fraction(1)]
    for won in chances:
        pairs = zip([*counts, Fraction(0)], [Fraction(0), *counts], strict=True)
        counts = [same * (1 - won) + fewer * won for same, fewer in pairs]
    return counts


def challenge(leads: tuple[int, ...], won: int, lost: int) -> Forecast:
    """Returns the odds of succeeding at every task that is left."""
    covers = "With the party’s best at each task, alone; before aspects and costs."
    aim = "to succeed at every task left" if won or lost else "to succeed at every task"
    chances = _chances(leads)
    return Forecast(successes(chances)[-1], aim, (_tally(chances, won, lost),), covers)


def task(
    lead: int, invokes: InvokesToCome, others: tuple[int, ...], won: int, lost: int
) -> Forecast:
    """Returns the odds of one task, and of the whole challenge with the `others` still to come."""
    covers = f"With the party’s best at each other task, alone; {invokes.covers} aspects and costs."
    chance = at_least(0, invokes.ways(lead, opposed=False))
    whole = _tally([chance, *_chances(others)], won, lost)
    return Forecast(chance, "to succeed", (whole,), covers)


def _tally(chances: list[Fraction], won: int, lost: int) -> Spread:
    tasks = won + lost + len(chances)
    outcomes = (
        Outcome(
            f"{count} of {tasks}", chance, "good" if count == tasks else "mixed" if count else "bad"
        )
        for count, chance in enumerate(successes(chances), won)
    )
    return Spread("Successes in the whole challenge", tuple(outcomes))
