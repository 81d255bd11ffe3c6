"""`tableside serve` as a real process on loopback, which a test can kill and start again."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

COMMAND = Path(sys.executable).with_name("tableside")


class Server:
    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = os.environ | environment
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def host_key(self):
        return (self.folder / "host-key").read_text().strip()

    def start(self):
        """Returns once it is ready. A second start keeps the first one's port and data."""
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", self.folder]
        self.process = subprocess.Popen(
            [COMMAND, "serve", "--no-browser", *options],
            stdout=subprocess.PIPE,
            env=self.environment,
            encoding="utf-8",
        )
        ready = re.search(r"ready at http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert ready, "The server did not start."
        self.port = int(ready[1])

    def kill(self):
        """With no chance to tidy up, as when the power fails."""
        self.process.kill()
        self.process.communicate()

    def call(self, path, token=None, body=None):
        """GETs from the API, or with a `body` POSTs to it."""
        response = httpx.request(
            "GET" if body is None else "POST",
            f"{self.url}api/{path}",
            json=body,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            trust_env=False,
            timeout=30,
        )
        assert response.is_success, response.text
        return response.json()
