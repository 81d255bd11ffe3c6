"""The answers about a server's games, tables and sharing."""

from typing import Literal

from msgspec import Struct

from tableside.server.messages import GameInfo


class GameList(Struct):
    games: list[GameInfo]
    open: bool
    may_quit: bool


class SavedGameInfo(Struct):
    id: str
    game: str
    title: str
    about: str


class SavedGameList(Struct):
    games: list[SavedGameInfo]


class DefinitionFile(Struct):
    text: str


class SavedTable(Struct):
    table: str
    game: str
    title: str
    updated: int


class TableList(Struct):
    tables: list[SavedTable]


class SharingState(Struct):
    state: Literal["unneeded", "off", "starting", "online", "retrying"]
    url: str = ""
    """The public address. It stays while a dropped tunnel may still come back there."""
    problem: str = ""
    carrier: str = ""
    """While sharing is off, who would carry the traffic."""
