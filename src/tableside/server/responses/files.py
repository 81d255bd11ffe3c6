"""The answers about pictures, exports and copying."""

from msgspec import Struct

from tableside.exchange.copying.source import Copyable
from tableside.server.responses.seats import Named


class AddedPicture(Struct):
    picture: str


class ListedPicture(Struct):
    id: str
    name: str
    alt: str
    width: int
    height: int
    size: int


class PictureList(Struct):
    pictures: list[ListedPicture]


class LeftOut(Struct):
    """What an adventure file would not hold, in sentences."""

    left_out: list[str]


class CharacterList(Struct):
    characters: list[Named]


class CopyableList(Struct):
    title: str
    game: str
    things: list[Copyable]
