"""The odds that are shown beside the choices of a Conflict."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tableside.kit import GM, Ask, Forecast, Outcome, Sight, Spread
from tableside.kit.text import listed

from .. import odds
from ..house_rules import HouseRules
from ..opening import name_of
from ..pro import SNAP, Pro, in_play
from ..reading import TONES, Tone
from .conflict import Conflict, Part
from .shifts import shifts


class Outlook(Struct, frozen=True):
    """All that the odds of one party depend on."""

    sides: tuple[tuple[tuple[str, int], ...], ...]
    names: tuple[str, ...]
    side: int
    pool: str
    seized: bool
    snapping: tuple[str, ...] | None
    """The Tones that leave a Pro facing a Snap, whatever they choose."""
    assumed: str


def state_odds(ask: Ask, conflict: Conflict, who: str, darkness: int | None = None) -> None:
    """Puts the odds of `who` on a form, unless they would tell a secret number of dice."""
    if not ask.wants_odds:
        return
    sight = ask.sight if who == GM else ask.sight.public()
    conflict, assumed = _filled_in(conflict, sight)
    me, leaders = conflict.part(who), conflict.contenders
    if me is None or me.broken or len(leaders) < 2:
        return
    sides = []
    for leader in leaders:
        pools: dict[str, int] = {}
        for part in conflict.side(leader):
            dice = darkness if darkness and part.who == GM else part.dice(conflict.threat, sight)
            if dice is None:
                return
            if part.pool:
                pools[part.pool] = pools.get(part.pool, 0) + dice
        sides.append(tuple(pools.items()))
    pro = None if who == GM else sight.get(Pro, who)
    outlook = Outlook(
        sides=tuple(sides),
        names=tuple(name_of(leader.who, sight) for leader in leaders),
        side=next(n for n, leader in enumerate(leaders) if leader.who == me.side),
        pool=me.pool or "darkness",
        seized=conflict.seize is not None,
        snapping=_snapping(pro, me.pool, sight.rules(HouseRules)) if pro else None,
        assumed=assumed,
    )
    ask.odds(forecast, outlook, detail=None if outlook.seized else forecast_in_full)


def _filled_in(conflict: Conflict, sight: Sight) -> tuple[Conflict, str]:
    """Assumes the largest pool for each party yet to choose, and returns a sentence on that."""
    is_unopposed = all(part.who == GM for part in conflict.parts)
    if is_unopposed and (able := [pro for pro in in_play(sight) if pro.strongest]):
        best = max(able, key=lambda pro: max(pool.dice for pool in pro.pools.values()))
        conflict = conflict.with_part(Part(best.id))
    parts, guesses = [], []
    for part in conflict.parts:
        if part.who == GM:
            parts.append(replace(part, pool="darkness"))
            continue
        pro = sight.get(Pro, part.who)
        if part.chosen:
            parts.append(replace(part, broken=True) if pro.broken else part)
        else:
            parts.append(replace(part, pool=pro.strongest, broken=pro.broken))
            guesses += [f"{pro.name} rolls {pro.strongest.title()}"] if pro.strongest else []
    conflict = replace(conflict, parts=tuple(parts))
    return conflict, f"Assumes that {listed(guesses)}. " if guesses else ""


@lru_cache(maxsize=256)
def _snapping(pro: Pro, pool: Tone | None, rules: HouseRules) -> tuple[str, ...]:
    tones = tuple(
        tone
        for tone in TONES
        if all(shift.on(pro).pools_from(SNAP) for shift in shifts(pro, pool, tone, rules))
    )
    return (*tones, odds.TIE) if tones == TONES else tones


def forecast(outlook: Outlook) -> Forecast:
    sides = [dict(side) for side in outlook.sides]
    covers = f"{outlook.assumed}Darkness stays in the Tone"
    risks: tuple[Outcome, ...] = ()
    if outlook.snapping:
        tones = _tones(outlook)
        risk = sum((p for tone, p in tones.items() if tone in outlook.snapping), Fraction())
        risks = (Outcome("to Snap", risk),)
    wins = [] if outlook.seized else odds.win_chances(sides)
    spreads = _spreads(outlook, risks, wins)
    if outlook.seized:
        chance = _tones(outlook).get(outlook.pool, Fraction())
        label = f"for a {outlook.pool.title()} Tone"
        return Forecast(chance, label, spreads, f"{covers}.", risks=risks)
    label = "for Darkness to win" if outlook.snapping is None else "to win"
    covers += "; nobody joins or Seizes."
    return Forecast(wins[outlook.side], label, spreads, covers, risks=risks)


def _tones(outlook: Outlook) -> dict[str, Fraction]:
    return _tone_chances(tuple(sorted(outlook.sides)))


@lru_cache(maxsize=1024)
def _tone_chances(sides: tuple[tuple[tuple[str, int], ...], ...]) -> dict[str, Fraction]:
    """The Tone depends on neither names nor initiative, so many outlooks share its odds."""
    return odds.tone_chances([dict(side) for side in sides])


def _spreads(
    outlook: Outlook, risks: tuple[Outcome, ...], wins: list[Fraction]
) -> Iterator[Spread]:
    for risk in risks:
        snap = Outcome("Snap, unless relieved", risk.chance, "bad")
        yield Spread("Risk of a Snap", (snap, Outcome("Avoidable", 1 - risk.chance)))
    tones = _tones(outlook)
    yield Spread("Tone", tuple(Outcome(tone.title(), p) for tone, p in tones.items()))
    if wins:
        winners = tuple(
            Outcome(name, chance, "good" if side == outlook.side else "bad")
            for side, (name, chance) in enumerate(zip(outlook.names, wins, strict=True))
        )
        yield Spread("Winner", winners)


def forecast_in_full(outlook: Outlook) -> Forecast:
    """Returns the same odds, with those of the winner and the Tone together."""
    joint = tuple(
        Outcome(
            f"{outlook.names[winner - 1]} wins, {tone.title()}",
            chance,
            "good" if winner - 1 == outlook.side else "bad",
        )
        for (winner, tone), chance in odds.outcomes([dict(s) for s in outlook.sides]).items()
    )
    brief = forecast(outlook)
    return replace(brief, spreads=(*brief.spreads, Spread("Winner and Tone", joint)))
