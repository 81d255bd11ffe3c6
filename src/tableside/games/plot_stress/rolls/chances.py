"""The odds shown beside each choice at the table. Pools are tuples of sizes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain

from msgspec import Struct, structs

from tableside.kit import Forecast, Outcome, Refusal, Spread
from tableside.kit.panels import Mood

from ..contest_odds import Blows
from ..ladder import MOST_DICE, Track, pool_name
from ..odds import Opposition, results, stress_dealt, stress_taken
from ..outlook import assumptions, outlook
from ..reading import EXTRAORDINARY_MARGIN, RESULTS, Result, Rolled
from .pool_die import PoolDie

Sizes = tuple[int, ...]
Against = Sizes | int
"""A pool that is still to be rolled, or a total that has been."""

MOODS: dict[Result, Mood] = {"failure": "bad", "success": "good", "extraordinary": "good"}
_AFTERWARDS = "Plot Points spent after the roll are not counted."


def sizes(dice: Iterable[PoolDie | Rolled], but: Track | None = None) -> Sizes:
    """Sorts dice so that like pools share their odds. `but` leaves out that track's die."""
    left_out = but.die_name if but else None
    return tuple(sorted([die.size for die in dice if die.trait != left_out], reverse=True))


def _opposition(against: Against) -> Opposition:
    return Opposition.total(against) if isinstance(against, int) else Opposition.pool(against)


def _covers(pool: Sizes, against: Against) -> str:
    theirs = against if isinstance(against, int) else pool_name(against)
    return f"{pool_name(pool)} against {theirs}. {_AFTERWARDS}"


def success(pool: Sizes, against: Against, label: str = "to succeed") -> Forecast:
    chances = results(pool, _opposition(against))
    outcomes = tuple(Outcome(RESULTS[name], p, MOODS[name]) for name, p in chances.items())
    chance = 1 - chances.get("failure", Fraction())
    return Forecast(chance, label, (Spread("Result", outcomes),), _covers(pool, against))


def their_success(pool: Sizes, against: Against, beats: str) -> Forecast:
    """Returns the odds of a success, for whoever opposes it. `beats` is such as "Ada beats"."""
    return structs.replace(success(pool, against, f"that {beats} it"), risk=True)


def raising(pool: Sizes, to_beat: int) -> Forecast:
    def beats(total: int) -> Fraction:
        if total < 0:
            return Fraction(1)
        return 1 - results(pool, Opposition.total(total)).get("failure", Fraction())

    raised, close = beats(to_beat), beats(to_beat - EXTRAORDINARY_MARGIN)
    outcomes = (
        Outcome("Raise the stakes", raised, "good"),
        Outcome("Take Stress", close - raised, "mixed"),
        Outcome("Take Stress, two steps or more", 1 - close, "bad"),
    )
    return Forecast(raised, "to raise", (Spread("Result", outcomes),), _covers(pool, to_beat))


def track_after(blows: Blows, track: Track, when: str = "this roll") -> Spread:
    """Returns the odds of where a track is left by these wins against it."""
    after: dict[int, Fraction] = {}
    for (effect, extraordinary), chance in blows.items():
        rating = track.take(effect, extraordinary=extraordinary).rating
        after[rating] = after.get(rating, Fraction()) + chance
    outcomes = [Outcome("No further", 1 - sum(after.values(), Fraction()), "dim")]
    outcomes += (
        Outcome("Overcome" if rating > track.cap else f"d{rating}", chance)
        for rating, chance in sorted(after.items())
    )
    return Spread(f"{track.name} after {when}", tuple(outcomes))


def progress(pool: Sizes, against: Against, goal: Track) -> Spread:
    """Returns the odds of where one Test leaves the track that it is aimed at."""
    return track_after(stress_dealt(pool, _opposition(against)), goal)


def whole_action(pool: Sizes, against: Sizes, goal: Track, risk: Track | None) -> Forecast:
    if max(len(pool), len(against)) > MOST_DICE:
        raise Refusal(f"Odds of a whole action cover up to {MOST_DICE} dice a side.")
    ahead = outlook(pool, against, goal, risk)
    rolls = f"about {float(ahead.rolls):.1f} rolls"
    outcomes = (
        Outcome("Finished", ahead.finish, "good"),
        Outcome("Stressed out first", 1 - ahead.finish, "bad"),
    )
    return Forecast(
        ahead.finish,
        f"to finish, {rolls}",
        (Spread(f"The whole action takes {rolls}", outcomes),),
        f"{pool_name(pool)} against {pool_name(against)}. " + assumptions(risk=risk is not None),
    )


def recovery(pool: Sizes, against: Against, stress: int) -> Forecast:
    blows = stress_dealt(pool, _opposition(against))
    won = sum(blows.values(), Fraction())
    cleared = sum((chance for (effect, _), chance in blows.items() if effect > stress), Fraction())
    outcomes = (
        Outcome("Failure", 1 - won, "bad"),
        Outcome("Steps down", won - cleared, "mixed"),
        Outcome("Cleared", cleared, "good"),
    )
    return Forecast(won, "to ease it", (Spread("The Stress", outcomes),), _covers(pool, against))


class Attempt(Struct, frozen=True):
    """All that the odds of a Test depend on."""

    pool: Sizes
    against: Against
    ailment: int | None = None
    """In a recovery, the Stress die."""
    whole: tuple[Sizes, Sizes, Track, Track | None] | None = None
    """In a Test aimed at a track, the arguments of `whole_action`."""
    opposing: str = ""
    """The roller's name, if it is the GM who is choosing."""
    hidden_aim: Track | None = None
    hidden_risk: Track | None = None


def attempt(test: Attempt) -> Forecast:
    if test.ailment is None:
        odds = success(test.pool, test.against)
    else:
        odds = recovery(test.pool, test.against, test.ailment)
    if test.hidden_aim or test.hidden_risk:
        odds = structs.replace(odds, spreads=chain(odds.spreads, _hidden_tracks(test)))
    if test.opposing:
        return structs.replace(odds, label=f"that {test.opposing} succeeds", risk=True)
    return odds


def _hidden_tracks(test: Attempt) -> Iterator[Spread]:
    if test.hidden_aim:
        yield progress(test.pool, test.against, test.hidden_aim)
    if test.hidden_risk and not isinstance(test.against, int):
        yield track_after(stress_taken(test.pool, test.against), test.hidden_risk)


def attempt_in_detail(test: Attempt) -> Forecast:
    now = attempt(test)
    if test.whole is None:
        return now
    ahead = whole_action(*test.whole)
    return structs.replace(
        now,
        spreads=(*now.spreads, progress(test.pool, test.against, test.whole[2]), *ahead.spreads),
        covers=f"{now.covers} The whole action, from before the GM's roll: {ahead.covers}",
    )
