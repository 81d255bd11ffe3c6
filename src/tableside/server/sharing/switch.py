"""Whether this process is shared online. The code for a tunnel is loaded only once it is."""

import asyncio
from collections.abc import Callable

from starlette.types import ASGIApp

from tableside.refusal import Refusal
from tableside.server.errors import log_bug
from tableside.server.responses.lobby import SharingState
from tableside.server.settings import ServerSettings

CARRIER = (
    "Cloudflare, a company, will carry the traffic of everyone who uses the online link, and can "
    "read it. Its terms apply: https://www.cloudflare.com/website-terms/"
)
HAS_ADDRESS = "A server with --public-url has a public address already, so it needs no sharing."


class Sharing:
    def __init__(self, settings: ServerSettings) -> None:
        self.state = SharingState("unneeded" if settings.public_url else "off", carrier=CARRIER)
        self.on_change: Callable[[SharingState], None] = lambda state: None
        self._settings = settings
        self._task: asyncio.Task[None] | None = None
        self._switching = asyncio.Lock()

    async def start(self, app: ASGIApp) -> None:
        from tableside.server.sharing.program import find_cloudflared
        from tableside.server.sharing.tunnel import Tunnel

        if self._settings.public_url:
            raise Refusal(HAS_ADDRESS)
        async with self._switching:
            if self._task is None or self._task.done():
                tunnel = Tunnel(find_cloudflared(), self._settings.limits, self._change)
                self._change(SharingState("starting"))
                self._task = asyncio.create_task(tunnel.keep_up(app))
                self._task.add_done_callback(self._ended)

    async def stop(self) -> None:
        async with self._switching:
            if self._task and self._task.cancel():
                await asyncio.wait([self._task])

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            log_bug(error)
        self._change(SharingState("off", carrier=CARRIER))

    def _change(self, state: SharingState) -> None:
        if state != self.state:
            self.state = state
            self.on_change(state)
