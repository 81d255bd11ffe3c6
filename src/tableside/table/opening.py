"""Setting up a new table, and taking up one that was stored."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import TypedDict, Unpack

from msgspec import json

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.ids import Clock
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game, Starter
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Settings
from tableside.engine.upgrade import revive_entry, revive_once, upgraded
from tableside.log.entry import Entry, Stored, Write
from tableside.refusal import Refusal
from tableside.table.adventures.beginning import begin, ready_adventure
from tableside.table.atlas.handouts import renew_earlier_handouts
from tableside.table.layout import layout_of
from tableside.table.scenes.changing import start_session
from tableside.table.scenes.waiting import gather_planned
from tableside.table.seats import sit
from tableside.text.phrases import quoted
from tableside.text.typed import tidy


class RefereeOptions(TypedDict, total=False):
    random: Random
    clock: Clock
    strict: bool


def starter_of(game: Game, starter: Starter | str | bool) -> Starter | None:
    """Finds a game's starter by name. True means its first."""
    if isinstance(starter, Starter):
        return starter
    if isinstance(starter, bool):
        return game.starters[0] if starter and game.starters else None
    for one in game.starters:
        if one.name == starter:
            return one
    names = ", ".join(one.name for one in game.starters) or "none"
    raise Refusal(f"{game.title} has no starter called {quoted(starter)}. It has: {names}.")


def new_referee(
    game: Game,
    starter: Starter | str | bool = False,
    *,
    title: str = "",
    gm: str = "",
    **conditions: Unpack[RefereeOptions],
) -> tuple[Referee, Entry[Record], str]:
    """A new table's referee, its first entry (already applied), and the id of the GM's seat."""
    chosen = starter_of(game, starter)
    if len(title) > SHORT_TEXT:
        raise Refusal(f"A table's name takes at most {SHORT_TEXT} characters.")
    settings = Settings(title=tidy(title) or (chosen or game).title)
    referee = Referee(game, layout_of(game), **conditions)
    entry = referee.enact("open", "Open", partial(_lay, game, chosen, settings, gm or game.gm))
    referee.apply(entry)
    return referee, entry, entry.writes[0].id


def _lay(game: Game, starter: Starter | None, settings: Settings, gm: str, play: Play) -> None:
    sit(gm, "gm", play)
    play.put(settings)
    if game.rules:
        play.put(game.rules())
    if game.prepare:
        game.prepare(play)
    start_session(play, 1)
    if starter and starter.text:
        begin(game, ready_adventure(game, starter.text), play)
    if starter and starter.lay:
        starter.lay(play)
        gather_planned(play)


def open_referee(
    game: Game,
    records: Iterable[Stored],
    recent: Iterable[Entry[Stored]],
    **conditions: Unpack[RefereeOptions],
) -> Referee:
    """Makes a stored table's referee, and runs no rule. `recent` is the last entries, in order."""
    known: dict[bytes, Record] = {}
    revived = (revive_once(record, game, known) for record in records)
    entries = (revive_entry(entry, game, known) for entry in recent)
    return Referee(game, layout_of(game), revived, entries, **conditions)


def upgrading(referee: Referee, records: Sequence[Stored]) -> Entry[Stored] | None:
    """Makes the entry that stores today's shapes of the records that were just opened.

    Store it before any other, then apply it through `revive_entry`.
    """
    upgrades = referee.game.upgrades
    pairs = ((old, upgraded(old, upgrades)) for old in records) if upgrades else ()
    changed = {old["id"]: new for old, new in pairs if new != old}
    play = Play(referee.state, None, referee.ids, (), referee.random)
    if refile := referee.game.refile:
        refile(play, records)
    renew_earlier_handouts(records, play)
    after: dict[str, Stored | None] = {**changed}
    after |= {write.id: json.decode(json.encode(write.after)) for write in play.pending.writes()}
    if not after:
        return None
    before = {record["id"]: record for record in records}
    writes = tuple(Write(id, before.get(id), new) for id, new in after.items())
    blank = referee.enact("upgrade", "Upgrade", lambda play: None)
    return Entry(number=blank.number, id=blank.id, verb=blank.verb, writes=writes)
