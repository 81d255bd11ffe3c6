"""The HTTP API, the WebSocket and the browser client's files. It knows no game."""
