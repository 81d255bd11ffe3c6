"""Turns a request and its entry into what the store appends."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from tableside.engine.seat import Settings
from tableside.log.appends import Append
from tableside.log.credentials import Credential
from tableside.log.entry import Entry
from tableside.log.rows import rows_of
from tableside.table.seats import ends_invite


def request_key(sender: str, request: str) -> str:
    """Hashes a request id with its sender, since an id may be any text and need not be unique."""
    text = f"{sender} {request}".encode(errors="replace")
    return blake2b(text, digest_size=12).hexdigest() if request else ""


def append_of(table: str, entry: Entry[Any], credentials: Sequence[Credential] = ()) -> Append:
    titles = [write.after.title for write in entry.writes if type(write.after) is Settings]
    return Append(
        rows_of(table, entry), credentials, titles[0] if titles else None, ends_invite(entry)
    )
