"""What every request passes first: it is meant for this server, and no other site sent it."""

from functools import lru_cache
from urllib.parse import unquote, urlsplit

from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tableside.server.addresses import is_number, own_names
from tableside.server.settings import Settings

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        base = urlsplit(settings.public_url)
        self._app = app
        self._names = {base.hostname, "localhost", settings.host.lower(), *own_names()}
        self._origin = f"{base.scheme}://{base.netloc}" if base.netloc else None
        self._prefix = unquote(base.path).rstrip("/")
        self._objection = lru_cache(maxsize=64)(self._object)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        headers = dict(scope["headers"])
        app = self._app
        if objection := self._objection(headers.get(b"host", b""), headers.get(b"origin")):
            app = JSONResponse({"error": objection}, 403)
        elif self._prefix and scope["path"] == self._prefix:
            # The page's own addresses are relative, so they need the slash.
            app = RedirectResponse(f"{self._prefix}/")
        elif scope["path"].startswith(f"{self._prefix}/"):
            # Some proxies take the prefix off, and some leave it on.
            scope["path"] = scope["path"].removeprefix(self._prefix)
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _object(self, raw_host: bytes, raw_origin: bytes | None) -> str | None:
        host = raw_host.decode("latin-1").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # Another site can point a name of its own at this machine, but never a number.
        if not (name.removesuffix(".") in self._names or is_number(name)):
            return (
                "This server does not go by that name. To serve it under one, start it with "
                "--public-url."
            )
        own = (self._origin, f"http://{host}", f"https://{host}")
        if raw_origin is not None and raw_origin.decode("latin-1").lower() not in own:
            return "Pages of other sites may not use this server."
        return None
