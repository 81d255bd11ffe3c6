"""Stores a new table, and makes the keys that its GM is given."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tableside.engine.plugin.game import Starter
from tableside.engine.plugin.installed import load_game
from tableside.log.credentials import new_credential
from tableside.log.entry import Entry
from tableside.log.pictures import StoredPicture
from tableside.log.store import Store
from tableside.table.house_rules import first_ruling
from tableside.table.opening import new_referee


class TableKeys(NamedTuple):
    """What the GM of a new table is given."""

    table: str
    token: str
    invite: str


def create_table(
    store: Store,
    game: str,
    starter: Starter | str | bool = False,
    *,
    title: str = "",
    gm: str = "",
    rules: Mapping[str, object] | None = None,
) -> TableKeys:
    referee, entry, seat = new_referee(load_game(game), starter, title=title, gm=gm)
    entries = [entry, first_ruling(referee, rules)] if rules else [entry]
    return host_table(store, game, referee.settings.title, entries, seat)


def host_table(
    store: Store,
    game: str,
    title: str,
    entries: Iterable[Entry[Any]],
    gm: str,
    pictures: Iterable[StoredPicture] = (),
) -> TableKeys:
    """Stores a new table, with a token for the seat `gm` and a fresh invite."""
    token, stored = new_credential(gm)
    table = store.create(game, title, entries, [stored], pictures)
    return TableKeys(table, token, store.credentials.invite(table, token))
