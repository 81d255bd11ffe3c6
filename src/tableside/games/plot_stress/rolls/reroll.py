"""Rerolling one die by a Distinction. Ruling: it is offered once, for a roll that falls short."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec import structs

from tableside.kit import Ask, Choice, Effect, Forecast, Offer, Outcome, Play, Sight, Spread, Step

from ..distinction import DiceEffect
from ..plot_points import in_points, pay
from ..reading import RESULTS, Rolled, read, result
from ..sheet import Sheet
from .chances import MOODS
from .ones import Ones, note_ones
from .payment import Payment
from .roll import Roll

GoOn = Callable[[Roll, Play], Step | None]
"""Carries on a Test or a Contest with the roll as it now stands."""


class Reroll(NamedTuple):
    """A Distinction that could turn a roll, with the places of the dice that it might reroll."""

    sheet: Sheet
    place: int
    dice: list[int]


def rerolls(roll: Roll, to_beat: int, sight: Sight) -> Iterator[Reroll]:
    if roll.total > to_beat:
        return
    for owner in {die.owner: None for die in roll.dice}:
        if sheet := sight.find(Sheet, owner):
            yield from _own_rerolls(sheet, roll, to_beat, sight)


def _own_rerolls(sheet: Sheet, roll: Roll, to_beat: int, sight: Sight) -> Iterator[Reroll]:
    used = {key for paid in roll.paid if paid.payer == sheet.id for key in paid.distinctions}
    for place, one in enumerate(sheet.distinctions):
        if one.effect is not DiceEffect.REROLL or not one.is_usable(sheet.plot_points):
            continue
        left = sheet.plot_points + one.plot_points
        dice = [
            n
            for n, die in enumerate(roll.dice)
            if die.owner == sheet.id and one.fits(die.trait)
            if _best_total(roll, n, left, sight) > to_beat
        ]
        if dice and sheet.distinction_keys[place] not in used:
            yield Reroll(sheet, place, dice)


def _best_total(roll: Roll, n: int, points_left: int, sight: Sight) -> int:
    """Returns the total if a die showed its top face, and every Plot Point left added a die."""
    die = roll.dice[n]
    best = structs.replace(roll, dice=_showing(roll.dice, n, die.size))
    best = structs.replace(best, added=best.added + (die.owner,) * points_left)
    paid = len(best.added)
    while others := [one for one in best.spenders(sight, paid) if one != die.owner]:
        best = best.plus(others[0])
    return best.total


def _showing(dice: tuple[Rolled, ...], n: int, face: int) -> tuple[Rolled, ...]:
    return (*dice[:n], structs.replace(dice[n], face=face), *dice[n + 1 :])


def reroll_odds(dice: tuple[Rolled, ...], added: tuple[str, ...], n: int, to_beat: int) -> Forecast:
    size = dice[n].size
    totals = (read(_showing(dice, n, face), added).total for face in range(1, size + 1))
    ways = Counter(result(total, to_beat) for total in totals)
    outcomes = tuple(
        Outcome(label, Fraction(ways[name], size), MOODS[name])
        for name, label in RESULTS.items()
        if ways[name]
    )
    covers = "The new face stands. Plot Points spent after the reroll are not counted."
    chance = 1 - Fraction(ways["failure"], size)
    return Forecast(chance, f"to beat {to_beat}", (Spread("Result", outcomes),), covers)


def reroll_offers(
    roll: Roll, to_beat: int, roller: str, go_on: GoOn, sight: Sight
) -> Iterator[Offer]:
    by_owner: dict[str, list[Reroll]] = {}
    for one in rerolls(roll, to_beat, sight):
        by_owner.setdefault(one.sheet.id, []).append(one)
    for owner, own in by_owner.items():
        first = own[0].sheet.distinctions[own[0].place]
        which = "a die" if own[0].dice[1:] else f"the {roll.dice[own[0].dice[0]].face}"
        yield Offer(
            "reroll",
            "Reroll a die" if own[1:] else f"{first.name}: reroll {which}",
            owner,
            form=partial(_ask, roll, to_beat, own, go_on),
            help="The new face stands." if own[1:] else f"{first.when} {first.terms}".strip(),
            weight="prompt" if owner == roller else "option",
            basis=roll.dice,
        )


def _ask(roll: Roll, to_beat: int, own: list[Reroll], go_on: GoOn, ask: Ask) -> Effect:
    sheet = own[0].sheet
    choices = [
        Choice(one, item.text, item.detail, value=sheet.distinction_keys[one.place])
        for one in own
        for item in [sheet.distinctions[one.place].item]
    ]
    chosen = own[0]
    if own[1:]:
        chosen = ask.one_of("distinction", "Distinction", choices, default=chosen)
    dice = [
        Choice(n, f"{die.trait}, showing {die.face}", die=die.size)
        for n, die in enumerate(roll.dice)
        if n in chosen.dice
    ]
    n = max(chosen.dice, key=lambda n: reroll_odds(roll.dice, roll.added, n, to_beat).chance)
    if dice[1:]:
        n = ask.one_of("die", "Which die", dice, default=n, priced=True)
    ask.odds(reroll_odds, roll.dice, roll.added, n, to_beat)
    cost = -sheet.distinctions[chosen.place].plot_points
    ask.confirm = f"Reroll the {roll.dice[n].face}" + (f" ({in_points(cost)})" if cost else "")
    (face,) = ask.dice("dice", "Die", [roll.dice[n].size])
    return lambda play: go_on(_reroll(roll, chosen, n, face, play), play)


def _reroll(roll: Roll, chosen: Reroll, n: int, face: int, play: Play) -> Roll:
    sheet, old = play.get(Sheet, chosen.sheet.id), roll.dice[n]
    distinction = sheet.distinctions[chosen.place]
    cost = -distinction.plot_points
    play.change(sheet, distinctions=sheet.having_used(chosen.place))
    pay(play, sheet.id, cost)
    # The GM may have bought this roll's 1s already, so only the change is counted.
    unsold = sum(ones.count for ones in play.all(Ones) if ones.owner == sheet.id)
    note_ones(play, sheet.id, max(unsold - int(old.face == 1), 0) + int(face == 1))
    payment = Payment(sheet.id, cost, distinctions=(sheet.distinction_keys[chosen.place],))
    after = structs.replace(roll, dice=_showing(roll.dice, n, face), paid=(*roll.paid, payment))
    uses = f"{sheet.name} uses {distinction.name}" + (f" and {in_points(cost)}" if cost else "")
    play.announce(
        f"{uses}: the {old.face} is rerolled as {face}, for {after.reading.working}.",
        outcome=f"{uses}, for a total of {after.total}.",
        dice=after.handfuls(),
        about=sheet.id,
    )
    return after
