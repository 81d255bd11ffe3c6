"""What a table has yet to post to Discord, and where. No row here holds a word of the story.

An action leaves its entry's number in the outbox, in its own transaction, and so does an erasure
for each entry that it rewrites. The words are read from the log at the moment of sending.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

from tableside.log.database import Database, SqlSession

CONNECTED, DISCONNECTED = "discord-on", "discord-off"
"""The verbs of the empty entries by which every process learns whether a table has a webhook."""
NOTICE = "discord"

_HAS_WORK = (
    "(busy BETWEEN 1 AND ? OR tests > 0 OR EXISTS "
    "(SELECT 1 FROM discord_outbox WHERE discord_outbox.table_id = discord_webhooks.table_id))"
)
"""Its parameter is the present time."""


class Webhook(NamedTuple):
    """A row of `discord_webhooks`. Its times are in milliseconds since 1970."""

    table_id: str
    address: str
    """A secret. It is blank once Discord has said that the webhook is gone."""
    progress: str
    """The sender's own notes, as JSON."""
    sender: str = ""
    """Names the turn of the one sender that may use the webhook until `held_until`."""
    held_until: int = 0
    """The end of that turn, or of a wait that Discord has asked for."""
    not_before: int = 0
    """The end of the wait that follows a failure."""
    busy: int = 0
    """From when the sender has more to do for what it took from the outbox, or 0 for never."""
    tests: int = 1
    failures: int = 0
    """How many requests in a row have failed."""
    posted_at: int = 0
    problem: str = ""
    problem_at: int = 0

    def __repr__(self) -> str:
        return f"<Webhook of {self.table_id}>"


def now() -> int:
    return time.time_ns() // 1_000_000


def enqueue(session: SqlSession, table: str, number: int) -> None:
    """Notes that an entry is new or rewritten, if its table has a webhook."""
    session.run(
        "INSERT INTO discord_outbox SELECT table_id, ? FROM discord_webhooks "
        "WHERE table_id = ? AND address <> '' ON CONFLICT DO NOTHING",
        number,
        table,
    )


def forget_posts(session: SqlSession, table: str) -> None:
    for name in ("discord_outbox", "discord_posts"):
        session.run(f"DELETE FROM {name} WHERE table_id = ?", table)


def disconnect_all(session: SqlSession, reason: str) -> int:
    """Forgets every webhook's address, leaves its GM the reason, and says how many there were."""
    tables = session.run(
        "UPDATE discord_webhooks SET address = '', problem = ?, problem_at = ? "
        "WHERE address <> '' RETURNING table_id",
        reason,
        now(),
    )
    for (table,) in tables:
        forget_posts(session, table)
    return len(tables)


def forget_removed_seats(session: SqlSession, table: str) -> None:
    """Deletes the Discord id of each seat that is no longer at the table."""
    session.run(
        "DELETE FROM discord_users WHERE table_id = ? AND NOT EXISTS "
        "(SELECT 1 FROM records WHERE records.table_id = ? AND records.id = discord_users.seat)",
        table,
        table,
    )


def next_turns(database: Database) -> dict[str, int | None]:
    """Says, for each table that has a webhook, when it may next send. None if it has no need."""
    sql = f"SELECT table_id, held_until, not_before, busy, {_HAS_WORK} FROM discord_webhooks"
    return {
        table: max(held, rests, 0 if work else busy) if work or busy else None
        for table, held, rests, busy, work in database.read(f"{sql} WHERE address <> ''", now())
    }


class Outbox:
    """One table's webhook, its outbox, and the Discord ids that its seats have given."""

    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table

    def webhook(self) -> Webhook | None:
        sql = "SELECT * FROM discord_webhooks WHERE table_id = ?"
        rows = self._database.read(sql, self._table)
        return Webhook(*rows[0]) if rows else None

    def is_connected(self) -> bool:
        webhook = self.webhook()
        return bool(webhook and webhook.address)

    def has_work(self) -> bool:
        sql = f"SELECT 1 FROM discord_webhooks WHERE table_id = ? AND {_HAS_WORK}"
        return bool(self._database.read(sql, self._table, now()))

    def replace(self, session: SqlSession, webhook: Webhook | None) -> None:
        """Sets or removes the webhook. Whatever a sender has in hand is then not recorded."""
        session.run("DELETE FROM discord_webhooks WHERE table_id = ?", self._table)
        forget_posts(session, self._table)
        if webhook:
            session.run_on("INSERT INTO discord_webhooks VALUES ?", [webhook])
        self._database.tell(session, [f"{NOTICE} {self._table}"])

    def ask_for_test(self) -> bool:
        """Ends a wait that follows a failure, but not one that Discord has asked for."""
        with self._database.writing() as session:
            self._database.tell(session, [f"{NOTICE} {self._table}"])
            sql = (
                "UPDATE discord_webhooks SET tests = tests + 1, not_before = 0 "
                "WHERE table_id = ? AND address <> '' RETURNING 1"
            )
            return bool(session.run(sql, self._table))

    def end_tests(self, session: SqlSession, count: int) -> None:
        sql = "UPDATE discord_webhooks SET tests = tests - ? WHERE table_id = ?"
        session.run(sql, count, self._table)

    def claim(self, sender: str, milliseconds: int) -> Webhook | None:
        """Takes the turn to send, unless another sender has it or it is too early."""
        at = now()
        with self._database.writing() as session:
            rows = session.run(
                "UPDATE discord_webhooks SET sender = ?, held_until = ? WHERE table_id = ? "
                f"AND address <> '' AND held_until <= ? AND not_before <= ? AND {_HAS_WORK} "
                "RETURNING *",
                *(sender, at + milliseconds, self._table, at, at, at),
            )
        return Webhook(*rows[0]) if rows else None

    def update(self, session: SqlSession, sender: str, **columns: object) -> bool:
        """Changes the webhook's row. Returns False if the turn is no longer this sender's."""
        changes = ", ".join(f"{name} = ?" for name in columns)
        sql = f"UPDATE discord_webhooks SET {changes} WHERE table_id = ? AND sender = ? RETURNING 1"
        return bool(session.run(sql, *columns.values(), self._table, sender))

    def numbers(self, most: int) -> list[int]:
        sql = "SELECT number FROM discord_outbox WHERE table_id = ? ORDER BY number LIMIT ?"
        return [number for (number,) in self._database.read(sql, self._table, most)]

    def remove(self, session: SqlSession, numbers: Sequence[int]) -> None:
        session.run_on(
            "DELETE FROM discord_outbox WHERE (table_id, number) IN "
            "(SELECT column1, column2 FROM (VALUES ?) AS taken)",
            [(self._table, number) for number in numbers],
        )

    def users(self) -> dict[str, str]:
        """Gives the Discord id of each seat that has given one."""
        sql = "SELECT seat, user_id FROM discord_users WHERE table_id = ?"
        return dict(self._database.read(sql, self._table))

    def set_user(self, seat: str, user: str) -> None:
        """Stores a seat's Discord id. A blank `user` removes the seat's id."""
        table = self._table
        with self._database.writing(alone=True) as session:
            session.run("DELETE FROM discord_users WHERE table_id = ? AND seat = ?", table, seat)
            if user:
                session.run("INSERT INTO discord_users VALUES (?, ?, ?)", table, seat, user)
                # The table may be waiting for this seat already, so the sender must have a look.
                sql = "SELECT max(number) FROM entries WHERE table_id = ?"
                enqueue(session, table, session.run(sql, table)[0][0])
