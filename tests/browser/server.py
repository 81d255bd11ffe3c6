"""The server for a browser: running once it is made, with any additions to its environment."""

from bench.server import process


class Server(process.Server):
    def __init__(self, folder, games=(), **environment):
        super().__init__(folder, games=games)
        self.environment |= environment
        self.start()
