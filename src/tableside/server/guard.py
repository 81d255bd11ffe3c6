"""What every request passes first: it is meant for this server, and no other site sent it."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tableside.server.addresses import is_number, own_names
from tableside.server.settings import ServerSettings

SHARED_AT = "tableside.shared_at"
"""A key in the scope of each request that came through the tunnel. It holds the public URL."""

_OTHER_SITE = "Pages of other sites may not use this server."
_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; img-src 'self' blob:"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    """The same checks serve requests and sockets."""

    def __init__(self, settings: ServerSettings) -> None:
        base = urlsplit(settings.public_url)
        self.prefix = unquote(base.path).rstrip("/")
        self.objection = lru_cache(maxsize=64)(self._objection)
        self._names = {base.hostname, "localhost", settings.host.lower(), *own_names()}
        self._origin = f"{base.scheme}://{base.netloc}" if base.netloc else None
        self._proxies = settings.proxies

    def own_path(self, path: str) -> str:
        """Returns a request's path without the public URL's prefix.

        Some proxies take the public URL's prefix off, and some leave it on.
        """
        return path.removeprefix(self.prefix) if path.startswith(f"{self.prefix}/") else path

    def caller(self, peer: str, forwarded_for: list[str]) -> str:
        """Who is calling, as far as our own proxies vouch. One household has a whole IPv6 /64."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while is_number(peer):
            address = ip_address(peer)
            if isinstance(address, IPv6Address):
                address = address.ipv4_mapped or address
            if not (hops and any(address in proxy for proxy in self._proxies)):
                return str(
                    address if address.version == 4 else IPv6Address(int(address) >> 64 << 64)
                )
            peer = hops.pop()
        return peer[:100]

    def _objection(self, host: str, origin: str | None) -> str | None:
        host = host.lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # Another site can point a name of its own at this machine, but never a number.
        if not (name.removesuffix(".") in self._names or is_number(name)):
            return (
                "This server does not go by that name. To serve it under one, start it with "
                "--public-url."
            )
        own = (self._origin, f"http://{host}", f"https://{host}")
        if origin is not None and origin.lower() not in own:
            return _OTHER_SITE
        return None


def _objection_online(url: str, host: str, origin: str | None) -> str | None:
    """Says why a request through the tunnel is refused, if it is.

    The tunnel has one name, and only its own pages on https may use it.
    """
    if f"https://{host.lower()}/" != url:
        return "This is not the table's address now. Ask the GM for the invite."
    return _OTHER_SITE if origin is not None and f"{origin.lower()}/" != url else None


class Guarded:
    """An application behind the guard, with a strict policy on all that it answers."""

    def __init__(self, app: ASGIApp, guard: Guard) -> None:
        self._app = app
        self._guard = guard

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app if scope["type"] == "lifespan" else self._app_for(scope)
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _app_for(self, scope: Scope) -> ASGIApp:
        guard, headers = self._guard, Headers(scope=scope)
        sender = headers.get("host", ""), headers.get("origin")
        if SHARED_AT in scope:
            objection = _objection_online(scope[SHARED_AT], *sender)
        else:
            objection = guard.objection(*sender)
        if objection:
            return JSONResponse({"error": objection}, 403)
        if guard.prefix and scope["path"] == guard.prefix:
            # The page's own addresses are relative, so they need the slash.
            return RedirectResponse(f"{guard.prefix}/")
        scope["path"] = guard.own_path(scope["path"])
        return self._app
