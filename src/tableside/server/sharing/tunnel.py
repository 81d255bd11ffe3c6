"""Keeps a tunnel up: it runs cloudflared, and runs it again whenever it fails."""

import asyncio
from collections.abc import Callable
from time import monotonic

from starlette.types import ASGIApp

from tableside.server.responses.lobby import SharingState
from tableside.server.settings import Limits
from tableside.server.sharing.cloudflared import Cloudflared, running
from tableside.server.sharing.listener import listening

_CHECK_SECONDS = 1
_STARTING_CHECK_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 120
_STEADY_SECONDS = 60

_RATE_LIMITED = "Cloudflare has had too many requests for tunnels from this network."
_DROPPED = "The connection to Cloudflare has dropped."
_SILENT = "Cloudflare cannot be reached. This network may be offline, or may block port 7844."


class Tunnel:
    def __init__(self, program: str, limits: Limits, tell: Callable[[SharingState], None]) -> None:
        self._program = program
        self._limits = limits
        self._tell = tell
        self._url = ""

    async def keep_up(self, app: ASGIApp) -> None:
        """Runs until it is cancelled. It waits longer after each failure, as Cloudflare asks."""
        wait = self._limits.tunnel_retry_seconds
        async with listening(app, self._limits, lambda: self._url) as port:
            while True:
                started = monotonic()
                problem = await self._run_once(port)
                if self._url and monotonic() - started > _STEADY_SECONDS:
                    wait = self._limits.tunnel_retry_seconds
                if problem == _RATE_LIMITED:
                    wait = _LONGEST_WAIT_SECONDS
                self._url = ""
                self._tell(SharingState("retrying", problem=problem))
                await asyncio.sleep(wait)
                wait = min(2 * wait, _LONGEST_WAIT_SECONDS)

    async def _run_once(self, port: int) -> str:
        """Gives the reason why the run ended."""
        try:
            async with running(self._program, port) as cloudflared:
                return await self._follow(cloudflared)
        except OSError as error:
            return f"{self._program} cannot be run: {error.strerror}."

    async def _follow(self, cloudflared: Cloudflared) -> str:
        deadline = monotonic() + self._limits.tunnel_start_seconds
        while not cloudflared.ended.done():
            if url := await cloudflared.address():
                self._url, cloudflared.complaint = url, ""
                self._tell(SharingState("online", url))
                deadline = monotonic() + self._limits.tunnel_lost_seconds
            elif monotonic() > deadline:
                return _SILENT
            elif self._url:
                # It reconnects by itself at the same address, so it is given time to.
                self._tell(SharingState("retrying", self._url, _DROPPED))
            pause = _CHECK_SECONDS if self._url else _STARTING_CHECK_SECONDS
            await asyncio.wait([cloudflared.ended], timeout=pause)
        if cloudflared.rate_limited:
            return _RATE_LIMITED
        said = cloudflared.complaint
        return f"cloudflared stopped, and said: “{said}”" if said else "cloudflared stopped."
