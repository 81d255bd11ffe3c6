"""The pools of a Contest's two sides, and the odds of the whole Contest with them."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from msgspec import Struct, structs

from tableside.kit import Forecast, Outcome, Refusal, Sight, Spread

from ..complication import in_play
from ..contest_odds import Side, contest
from ..ladder import MOST_DICE, Track, as_die, pool_name
from ..plot_track import PlotTrack
from ..sheet import Detail, Npc, Person, Sheet
from ..traits import Rated, dice_of
from . import chances
from .pool import PoolBuilder
from .roll import Roll
from .stakes import Stakes, ask_ruin_die


def _aims_traits(mover: Person, stakes: Stakes, sight: Sight) -> tuple[Rated, ...]:
    """Ruling: a Complex Action that the crew aims at lends its traits to the NPC against them."""
    aim = stakes.moved_by(stakes.side, sight.public())
    return aim.traits if aim and mover.npc else ()


def ask_pool(builder: PoolBuilder, mover: Person, other: Person, stakes: Stakes) -> None:
    sight = builder.sight
    if isinstance(mover, Npc):
        builder.add(mover.name, mover.minions)
        builder.ask_rated(mover.traits + _aims_traits(mover, stakes, sight))
    elif isinstance(mover, Sheet):
        builder.ask_traits(mover)
    if not other.npc:
        builder.ask_complications(in_play(sight))
    plot = stakes.moved_by(mover.id, sight)
    if plot and mover.id == stakes.side:
        builder.ask_stress([*other.tracks, plot.track])
    else:
        ask_ruin_die(builder, plot)
        builder.ask_stress(other.tracks)


def likely_pool(mover: Person, other: Person, stakes: Stakes, sight: Sight) -> tuple[int, ...]:
    """Returns the dice to assume for a side that has not chosen yet."""
    plot = stakes.moved_by(mover.id, sight.public())
    stress = [*other.free_die, *([as_die(plot.stress)] if plot and plot.stress else [])]
    if mover.id == stakes.side:
        stress = sorted(stress)[-1:]
    return (*mover.likely_pool(sight), *dice_of(_aims_traits(mover, stakes, sight)), *stress)


def _side(person: Person, pool: Sequence[int]) -> Side:
    if not (isinstance(person, Npc) and person.detail is Detail.THINNING_MOB):
        return Side(tuple(sorted(pool)), ())
    return Side(tuple(sorted((Counter(pool) - Counter(person.minions)).elements())), person.minions)


class Whole(Struct, frozen=True):
    """All that the odds of a whole Contest depend on. Each pair has the mover first."""

    wins: tuple[str, str]
    """Each side's name with its verb, such as "Ada wins"."""
    other_beats: str
    sides: tuple[Side, Side]
    tracks: tuple[tuple[Track, ...], tuple[Track, ...]]
    """The tracks that each side's win would move."""
    standing: tuple[int, int] | None


def whole(
    people: tuple[Person, Person],
    stakes: Sequence[Stakes],
    sight: Sight,
    standing: Roll | None = None,
    pool: Sequence[int] = (),
) -> Whole:
    """Describes a Contest. `stakes` has the open ones first; `pool` is the mover's, if chosen."""
    mover, other = people

    def moved(winner: Person) -> tuple[Track, ...]:
        plots: list[PlotTrack | None] = [one.moved_by(winner.id, sight) for one in stakes]
        return tuple(plot.track for plot in plots if plot)

    return Whole(
        (mover.does("wins", "win"), other.does("wins", "win")),
        other.does("beats", "beat"),
        (
            _side(mover, pool or likely_pool(mover, other, stakes[0], sight)),
            _side(other, likely_pool(other, mover, stakes[0], sight)),
        ),
        (moved(mover), moved(other)),
        (standing.total, standing.reading.effect) if standing else None,
    )


def whole_odds(ahead: Whole) -> Forecast:
    if max(len(side.pool) for side in ahead.sides) > MOST_DICE:
        raise Refusal(f"Odds of a whole Contest cover up to {MOST_DICE} dice a side.")
    wins = contest(*ahead.sides, ahead.standing)
    won = [sum(blows.values(), Fraction()) for blows in wins]
    winners = tuple(Outcome(label, p) for label, p in zip(ahead.wins, won, strict=True))
    tracks = (
        chances.track_after(blows, track, "the Contest")
        for blows, moved in zip(wins, ahead.tracks, strict=True)
        for track in moved
    )
    pools = " against ".join(pool_name(side.pool) for side in ahead.sides)
    covers = f"{pools} for the whole Contest, if nobody gives in or spends a Plot Point."
    spreads = chain([Spread("The whole Contest", winners)], tracks)
    return Forecast(won[0], f"that {ahead.wins[0]}", spreads, covers)


def roll_odds(ahead: Whole) -> Forecast:
    """Returns the odds of the mover's next roll alone."""
    mine, theirs = (tuple(sorted(side.pool, reverse=True)) for side in ahead.sides)
    if ahead.standing:
        return chances.raising(mine, ahead.standing[0])
    return chances.their_success(theirs, mine, ahead.other_beats)


def roll_odds_in_detail(ahead: Whole) -> Forecast:
    now, later = roll_odds(ahead), whole_odds(ahead)
    spreads, covers = (*now.spreads, *later.spreads), f"{now.covers} Then {later.covers}"
    return structs.replace(now, spreads=spreads, covers=covers)
