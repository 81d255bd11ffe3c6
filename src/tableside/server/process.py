"""The server as a process: its listening socket, its logs, and a clean end."""

import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from tableside.log.store import Store
from tableside.refusal import Refusal
from tableside.server.app import create_app
from tableside.server.errors import DiscreetFormatter
from tableside.server.garbage import keep_collections_short
from tableside.server.listening import uvicorn_config
from tableside.server.responses.lobby import SharingState
from tableside.server.services import Services
from tableside.server.settings import ServerSettings


def listen(host: str, port: int) -> socket.socket:
    try:
        if ":" in host:
            address, family = (host, port), socket.AF_INET6
            return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
        return socket.create_server((host, port))
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. If tableside is not already running, choose another "
                "port with --port."
            ) from error
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot listen on {host!r}, port {port}: {reason}.") from error


def listen_on_free_port(host: str, usual: int) -> socket.socket:
    """Tries ports in order, so that the address, by which browsers keep seats, seldom changes."""
    for port in range(usual, usual + 20):
        with suppress(Refusal):
            # Windows and macOS would share the port with a program that has it on loopback only.
            listen("127.0.0.1", port).close()
            return listen(host, port)
    return listen(host, 0)


def run(
    listener: socket.socket,
    store: Store,
    settings: ServerSettings,
    ready: Callable[[], None],
    tell_sharing: Callable[[SharingState], None] = lambda state: None,
) -> None:
    """Serves until interrupted. Actions under way are finished first."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    _allow_many_files()
    if sys.platform == "linux":
        # Closing a connection waits for its unsent bytes, which a stalled peer may never take.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)

    keep_collections_short()
    # The event loop waits this long for a busy thread each time that it has touched a socket.
    sys.setswitchinterval(0.0005)
    # Uvicorn raises the signal again once it has shut down, which would skip closing the store.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        services = Services(store, settings)
        services.sharing.on_change = tell_sharing
        config = uvicorn_config(create_app(services, ready), settings.limits, "on")
        uvicorn.Server(config).run([listener])


def _allow_many_files() -> None:
    """Raises the limit on open files.

    Each screen is an open file, and the usual allowance is 1,024.
    """
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if most == resource.RLIM_INFINITY else min(most, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
