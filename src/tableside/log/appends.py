"""Adding entries to logs, each with whatever must be saved in the same transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside.log.credentials import Credential, end_invites, grant
from tableside.log.database import (
    Database,
    SqlSession,
)
from tableside.log.outbox import NOTICE, enqueue, forget_removed_seats
from tableside.log.rows import (
    EntryRows,
    insert,
)


class Append(NamedTuple):
    """An entry to add, with whatever must be saved with it or not at all."""

    rows: EntryRows
    credentials: Sequence[Credential] = ()
    title: str | None = None
    ends_invites: bool = False
    posts: bool = False
    """Whether the table has a webhook, so that the entry goes in its outbox too."""


def write_appends(database: Database, session: SqlSession, appends: Sequence[Append]) -> None:
    # Processes that take their locks in one order cannot deadlock.
    appends = sorted(appends, key=lambda append: append.rows.table)
    insert(session, [append.rows for append in appends])
    notices = [f"entry {a.rows.table} {a.rows.number}" for a in appends]
    for rows, credentials, title, ends_invites, posts in appends:
        if posts:
            enqueue(session, rows.table, rows.number)
            notices.append(f"{NOTICE} {rows.table}")
        if ends_invites:
            end_invites(session, rows.table)
            forget_removed_seats(session, rows.table)
        if credentials:
            grant(session, rows.table, credentials)
        if title is not None:
            session.run("UPDATE tables SET title = ? WHERE id = ?", title, rows.table)
    database.tell(session, notices)
