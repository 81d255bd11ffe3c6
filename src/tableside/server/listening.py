"""How uvicorn is set up, for the server's own socket and for a tunnel's."""

from functools import partial
from typing import Literal, cast

import uvicorn
from starlette.types import ASGIApp

from tableside.server.connection_limits import LimitedHttp, LimitedWebSocket
from tableside.server.settings import Limits


def uvicorn_config(app: ASGIApp, limits: Limits, lifespan: Literal["on", "off"]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=cast("type[LimitedHttp]", partial(LimitedHttp, limits)),
        ws=cast("type[LimitedWebSocket]", partial(LimitedWebSocket, limits)),
        ws_ping_interval=limits.ping_seconds,
        ws_ping_timeout=limits.ping_seconds / 6,
        ws_per_message_deflate=False,
        proxy_headers=False,
        lifespan=lifespan,
        # A proxy must be the one to close an idle connection, and cloudflared does after 90 s.
        timeout_keep_alive=100,
        timeout_graceful_shutdown=10,
        server_header=False,
        # Addresses hold table ids, and a log of who acted when would unmask anonymous acts.
        access_log=False,
        log_config=None,
    )
