"""Backs up every table to one SQLite file while play goes on, and restores from such a file."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tableside.log.damage import is_intact
from tableside.log.database import Damaged, Database, Unavailable
from tableside.log.format import copy_rows, prepare, refuse_newer, version
from tableside.log.outbox import disconnect_all
from tableside.log.salvage import Loss, Recognise, salvage
from tableside.log.saved_games import SavedGames
from tableside.log.sqlite import SQLite, copy_file
from tableside.log.store import Store
from tableside.refusal import Refusal

_RESTORED = "This table was restored from a backup. Connect it again, unless another copy posts."


class Restored(NamedTuple):
    tables: int
    disconnected: int
    """How many of them had a Discord webhook, and came back without it."""


class Backup(NamedTuple):
    tables: int
    damaged: bool = False
    """Whether the database is damaged. The backup never is."""
    losses: tuple[Loss, ...] = ()


def back_up(
    database: Database | Path, path: Path, recognise: Recognise = lambda records: None
) -> Backup:
    """Writes a checked backup to `path`, whole or not at all. It never overwrites a file.

    The database, or the SQLite file, is only read, so one in an older format is not upgraded.
    """
    if path.exists():
        raise Refusal(f"{path} already exists. Choose another name.")
    nothing = Refusal(
        "The saved tables are too damaged for any to be read, so no backup was made. Restore an "
        "earlier backup to a new folder."
    )
    with _scratch(path.parent, path) as folder:
        copy, draft = folder / "copy", folder / "draft"
        try:
            if isinstance(database, Path):
                copy_file(database, copy)
            else:
                database.copy_to(copy)
            losses = _write_rows(copy, draft, recognise)
        except Damaged:
            raise nothing from None
        with closing(_open_backup(draft, path)) as backup:
            count = Store(backup).count()
            if losses is not None and not (count or SavedGames(backup).listed()):
                raise nothing
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.rename(path)
    return Backup(count, losses is not None, tuple(losses or ()))


def _write_rows(copied: Path, draft: Path, recognise: Recognise) -> list[Loss] | None:
    """Copies rows, since pages may hold erased text. Returns the losses, or None if undamaged."""
    with (
        closing(SQLite(copied, shared=False)) as copy,
        closing(SQLite(draft, shared=False)) as backup,
    ):
        with suppress(Unavailable), copy.reading() as source:
            refuse_newer(version(source))
        if is_intact(copy):
            with copy.reading() as source, backup.writing() as target:
                copy_rows(source, target, backup.dialect)
            return None
        prepare(backup, None)
        with backup.writing() as target:
            return salvage(copy, target, recognise)


def restore(store: Store, path: Path, *, keep_webhooks: bool = False) -> Restored:
    """Adds a backup's tables, with their seats and links.

    Webhooks are left out unless asked for, since the original may still post to the same channel.
    """
    if path.with_name(f"{path.name}-wal").exists():
        raise Refusal(
            f"{path} is in use, or was not closed, so its latest play is in another file. "
            f"Make a backup of it first: tableside backup --data {path.parent}"
        )
    if store.database.local and not is_intact(store.database):
        raise Damaged
    # Opening a database may write to it, and an older one is upgraded, so we work on a copy.
    with _scratch(None, path) as folder:
        shutil.copyfile(path, folder / "copy")
        with closing(_open_backup(folder / "copy", path)) as backup:
            prepare(backup, None)
            tables = {listed.table for listed in Store(backup).tables()}
            if present := tables & {listed.table for listed in store.tables()}:
                raise Refusal(
                    f"{len(present)} of the backup's tables are already here, and would lose what "
                    "has happened since. Restore to a new folder or an empty database."
                )
            with backup.writing() as session:
                disconnected = 0 if keep_webhooks else disconnect_all(session, _RESTORED)
            with backup.reading() as source, store.database.writing() as target:
                copy_rows(source, target, store.database.dialect)
    return Restored(len(tables), disconnected)


def _open_backup(copy: Path, path: Path) -> SQLite:
    refusal = Refusal(
        f"{path} is damaged, or was not made by `tableside backup`. To save what can be read of "
        "it, copy it to an empty folder as tables.sqlite3, and back up that folder."
    )
    size = copy.stat().st_size
    try:
        backup = SQLite(copy, shared=False)
    except Unavailable:
        raise refusal from None
    with ExitStack() as opened:
        opened.callback(backup.close)
        with suppress(Unavailable), backup.reading() as session:
            refuse_newer(version(session))
            # SQLite reads a page that was cut short as if the rest were zeros.
            [(expected,)] = session.run(
                "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            )
            if size == expected and is_intact(backup):
                opened.pop_all()
                return backup
    raise refusal


@contextmanager
def _scratch(folder: Path | None, about: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".tableside-", dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise Refusal(f"{about} cannot be used: {error.strerror}.") from error
