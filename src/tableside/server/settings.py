"""How a server is set up, and the limits that it keeps."""

import os
from contextlib import closing
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from msgspec import Struct

from tableside.log.credentials import new_token
from tableside.log.opening import FILE_NAME
from tableside.log.process_lock import ProcessLock
from tableside.log.sqlite import WRITE_WAIT_SECONDS
from tableside.refusal import Refusal

_SHORTEST_KEY = 16


class Rate(Struct, frozen=True):
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


class Limits(Struct, frozen=True, kw_only=True):
    message_bytes: int = 2_000_000
    """The largest body of a request, or message on a socket."""
    seat_body_bytes: int = 10_000_000
    """The most that one seat's unanswered requests may hold, uploads aside."""
    stranger_bytes: int = 64_000
    """The largest headers, and the largest body or message that needs no token."""
    requests: Rate = Rate(1000, 50)
    """One seat's requests."""
    guesses: Rate = Rate(20, 0.2)
    """Wrong invites and codes, from one address at one table."""
    returns: Rate = Rate(12, 1 / 60)
    """Requests to have a seat back, from one address at one table."""
    return_seconds: float = 24 * 60 * 60
    """How long such a request waits. A GM who plays by post may not look for hours."""
    erasures: Rate = Rate(30, 0.1)
    erasure_previews: Rate = Rate(90, 0.3)
    """One seat's erasures, each of which rewrites files, and its previews of them."""
    imports: Rate = Rate(100, 0.5)
    """One seat's imports, including previews."""
    drafts: Rate = Rate(300, 20)
    """One seat's requests from the builder, which makes one for each edit."""
    new_tables: Rate = Rate(10, 10 / 3600)
    """Tables made from one address without the host's key."""
    tables: int = 10_000
    """Past this many, only the host may create one."""
    seat_connections: int = 20
    connections: int = 20_000
    strangers: int = 2000
    """Sockets from one address that have not yet shown a token."""
    waiting_odds: int = 50
    """One seat's previews that wait for their odds to be worked out."""
    waiting_questions: int = 16
    """Questions of the odds page that wait from one address."""
    greeting_seconds: float = 10
    """The time for a socket to show its token, or a request to send its headers or more body."""
    silent_seconds: float = 15
    """A screen is sent something within twice this time, so that it can tell a dead link."""
    ping_seconds: float = 90
    """The time between a socket's pings. It must answer in a sixth of that."""
    backlog_bytes: int = 4_000_000
    """The most that a screen may leave unread. It is then dropped, and must reconnect."""
    bot_pace: float = 1
    """Multiplies the time that bots leave people to read."""
    rehearsals: int = 8
    """The most rehearsals under way at once, at all tables."""
    rehearsal_seconds: float = 180
    discord_changes: Rate = Rate(20, 0.1)
    """One seat's tests, and its changes of the webhook or of its own Discord id."""
    discord_seconds: float = 10
    """For Discord to answer. A sender that dies keeps a table's turn for three times this."""
    discord_pause_seconds: float = 1
    """Lines gather for this long before each request."""
    idle_seconds: float = 300
    """The time until a table with no screens leaves memory."""
    tunnel_start_seconds: float = 60
    """The time for a new tunnel to connect, before cloudflared is started again."""
    tunnel_lost_seconds: float = 120
    """The time for a dropped tunnel to come back at its address, before another is asked for."""
    tunnel_retry_seconds: float = 2
    """The first wait before cloudflared is started again. It doubles with each failure."""


class ServerSettings(Struct, frozen=True, kw_only=True):
    host_key: str
    host: str
    port: int
    public_url: str = ""
    """Where a proxy or a tunnel shows the server, ending in a slash."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """The proxies that are trusted to say who is calling."""
    open: bool = False
    """Whether anyone may create a table."""
    discord_hosts: tuple[str, ...] = ()
    """The origins, besides Discord's own, that a table's webhook may have."""
    share: bool = False
    """Whether to share the server online from the start."""
    limits: Limits = Limits()


def host_key(folder: Path) -> str:
    """The key in the data folder, which is made on first use and is for its owner alone."""
    path = folder / "host-key"
    try:
        if not path.exists():
            _write_once(path, new_token())
        key = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise Refusal(f"The host's key, {path}, cannot be used: {error.strerror}.") from error
    if len(key) < _SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        raise Refusal(f"{path} does not hold a usable key. Delete it, and a new one is made.")
    return key


def _write_once(path: Path, text: str) -> None:
    """Writes the key whole, so that of processes that start together one wins."""
    draft = path.with_suffix(".new")
    with (
        closing(ProcessLock(path.with_name(f"{FILE_NAME}-lock"), WRITE_WAIT_SECONDS)) as lock,
        lock.held(),
    ):
        if not path.exists():
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
