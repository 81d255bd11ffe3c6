"""Plays a conflict out under the real rules, again and again, and counts what came of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from msgspec import Struct, field, json

from tableside.bots.rehearsal_table import PLAYED
from tableside.bots.table_bots import TableBots
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.installed import load_game
from tableside.engine.plugin.rehearsal import Cost, Rehearsal
from tableside.engine.record import Character, Record
from tableside.engine.referee import Referee
from tableside.engine.upgrade import revive
from tableside.log.entry import Stored, Write
from tableside.table.layout import layout_of

MOST_ACTIONS = 3_000

_ENDED = "Nobody has a move left"
_OPEN_ENDED = Rehearsal(outcomes=(_ENDED,), outcome=lambda sight, past: "")


def rehearsal_of(game: Game) -> Rehearsal:
    return game.rehearsal or _OPEN_ENDED


class RunTotals(Struct):
    """Counts only, so that runs add up to the same in any order, and in little memory."""

    runs: int = 0
    actions: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    figures: dict[str, Counter[int]] = field(default_factory=dict)
    """For each measure of the finished runs, how often it had each value."""
    turns: Counter[str] = field(default_factory=Counter)
    """By a character's id, their turns in the finished runs."""

    def add(self, other: "RunTotals") -> None:
        self.runs += other.runs
        self.actions += other.actions
        self.outcomes.update(other.outcomes)
        self.turns.update(other.turns)
        for title, counts in other.figures.items():
            self.figures.setdefault(title, Counter()).update(counts)


class Batch(Struct, frozen=True):
    """Some numbered runs, in a form that can go to another process."""

    game: str
    table: bytes
    """The records that `RehearsalTable.cast` gave, as JSON."""
    seed: int
    numbers: range
    most_actions: int = MOST_ACTIONS


def play_batch(batch: Batch) -> RunTotals:
    game = load_game(batch.game)
    records = records_of(batch.game, batch.table)
    return play_runs(game, records, batch.seed, batch.numbers, batch.most_actions)


@lru_cache(maxsize=1)
def records_of(game: str, table: bytes) -> list[Record]:
    """Reads a batch's table. A worker gets the same one many times, so the last is kept."""
    return [revive(stored, load_game(game)) for stored in json.decode(table, type=list[Stored])]


def play_runs(
    game: Game,
    records: Sequence[Record],
    seed: int,
    numbers: Iterable[int],
    most_actions: int = MOST_ACTIONS,
) -> RunTotals:
    """Plays the numbered runs. Each run's dice follow from the seed and its number alone."""
    totals, layout = RunTotals(), layout_of(game)
    for number in numbers:
        random = Random(f"{seed} {number}")
        referee = Referee(game, layout, records, random=random, clock=lambda: PLAYED, shown=False)
        _play(TableBots(referee, random), most_actions, totals)
    return totals


def _play(bots: TableBots, most_actions: int, totals: RunTotals) -> None:
    referee, memory = bots.referee, bots.memory
    rehearsal = rehearsal_of(referee.game)
    costs = dict.fromkeys((cost.title for cost in rehearsal.costs), 0)
    turns: Counter[str] = Counter()
    party = {character.id for character in bots.sight.party(Character)}
    totals.runs += 1
    while not (outcome := bots.outcome):
        intent = bots.choose()
        if intent is None and rehearsal is _OPEN_ENDED:
            outcome = _ENDED
            break
        if intent is None or referee.number >= most_actions:
            totals.actions += referee.number
            return
        entry = referee.perform(*intent)
        # Nothing is shown or undone here, so the entry's writes are all that matters.
        referee.write(entry.writes)
        referee.number = entry.number
        memory.follow(entry)
        _count_costs(rehearsal, entry.writes, costs)
        if entry.by in party and memory.is_turn(entry.verb, in_step=bool(intent.placed.step)):
            turns[entry.by] += 1
    more = rehearsal.figures(bots.sight, memory.past) if rehearsal.figures else {}
    for title, value in {rehearsal.rounds: turns.total(), **more, **costs}.items():
        if title not in totals.figures:
            totals.figures[title] = Counter()
        totals.figures[title][value] += 1
    totals.actions += referee.number
    totals.outcomes[outcome] += 1
    totals.turns.update(turns)


@lru_cache(maxsize=256)
def _costs_of(rehearsal: Rehearsal, kind: type) -> list[Cost]:
    return [cost for cost in rehearsal.costs if issubclass(kind, cost.kind)]


def _count_costs(
    rehearsal: Rehearsal, writes: Iterable[Write[Record]], totals: dict[str, int]
) -> None:
    for write in writes:
        kind: type = type(write.after)
        for cost in _costs_of(rehearsal, kind):
            before = cost.read(write.before) if isinstance(write.before, cost.kind) else 0
            if (rise := cost.read(write.after) - before) > 0:
                totals[cost.title] += rise
