"""The layout of the database, its version, and the way from each version to the next."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from tableside.log.database import Database, Session
from tableside.refusal import Refusal

Upgrade = Callable[[Session], None]

UPGRADES: Sequence[Upgrade] = ()
"""The step from format 1 to 2, then from 2 to 3, and so on. Steps are only ever appended."""

_OF_TABLE = "table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE"

# Format 1. `entries` is the log; `records` and `lines` follow from it and are written with it.
_FIRST_LAYOUT = (
    "CREATE TABLE tableside (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",
    """CREATE TABLE tables (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, title TEXT NOT NULL, salt TEXT NOT NULL
    )""",
    f"""CREATE TABLE entries (
        {_OF_TABLE}, number BIGINT NOT NULL, request TEXT, at BIGINT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (table_id, number), UNIQUE (table_id, request)
    )""",
    f"""CREATE TABLE records (
        {_OF_TABLE}, id TEXT NOT NULL, place BIGINT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (table_id, id)
    )""",
    # A line has a row for each name in its audience, so no page steps over what others hear.
    f"""CREATE TABLE lines (
        {_OF_TABLE}, hearer TEXT NOT NULL, place BIGINT NOT NULL, id TEXT NOT NULL,
        body TEXT NOT NULL, PRIMARY KEY (table_id, hearer, place)
    ) {{clustered}}""",
    # Ids are times, so the new lines of all tables share a page of this index.
    "CREATE INDEX lines_by_id ON lines (id, table_id)",
    f"""CREATE TABLE passes (
        {_OF_TABLE}, digest TEXT NOT NULL, kind TEXT NOT NULL, seat TEXT NOT NULL, expires BIGINT,
        PRIMARY KEY (table_id, digest)
    ) {{clustered}}""",
    "INSERT INTO tableside VALUES ('format', 1)",
)

# Each with its key, and after those that it refers to.
_KEYS = {
    "tables": ("id",),
    "entries": ("table_id", "number"),
    "records": ("table_id", "id"),
    "lines": ("table_id", "hearer", "place"),
    "passes": ("table_id", "digest"),
}


def prepare(database: Database, backups: Path, upgrades: Sequence[Upgrade] = UPGRADES) -> None:
    """Lays out an empty database, or brings an older one up to date after copying it."""
    latest = 1 + len(upgrades)
    with database.reading() as session:
        found = version(session)
    if found == latest:
        return
    _refuse_newer(found, latest)
    if found:
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        database.copy_to(backups / f"before-format-{latest}-{stamp}.sqlite3")
    with database.writing(alone=True) as session:
        # Another process may have got here first.
        found = version(session)
        _refuse_newer(found, latest)
        _lay_out(session, database.words, found, upgrades)


def _lay_out(
    session: Session, words: dict[str, str], found: int, upgrades: Sequence[Upgrade]
) -> None:
    """Takes the layout from the format `found` (0 for none) through all of the upgrades."""
    if not found:
        for statement in _FIRST_LAYOUT:
            session.run(statement.format_map(words))
    for upgrade in upgrades[max(found, 1) - 1 :]:
        upgrade(session)
    session.run("UPDATE tableside SET value = ? WHERE name = 'format'", 1 + len(upgrades))


def copy_rows(source: Session, target: Session, words: dict[str, str]) -> None:
    """Copies every saved table to a database that has none. Either may be of either kind."""
    _lay_out(target, words, version(target), UPGRADES[: version(source) - 1])
    for name in filter(source.has_table, _KEYS):
        key, width = ", ".join(_KEYS[name]), len(_KEYS[name])
        select, order = f"SELECT {key}, {name}.* FROM {name}", f"ORDER BY {key} LIMIT 1000"
        rows = source.run(f"{select} {order}")
        while rows:
            target.run_on(f"INSERT INTO {name} VALUES ?", [row[width:] for row in rows])
            after = f"WHERE ({key}) > ({', '.join('?' * width)})"
            rows = source.run(f"{select} {after} {order}", *rows[-1][:width])


def version(session: Session) -> int:
    if not session.has_table("tableside"):
        return 0
    return int(session.run("SELECT value FROM tableside WHERE name = 'format'")[0][0])


def _refuse_newer(found: int, latest: int) -> None:
    if found > latest:
        raise Refusal(
            f"These tables were saved by a newer tableside (format {found}; this one reads up to "
            f"{latest}). Upgrade tableside to open them. Nothing was changed."
        )
