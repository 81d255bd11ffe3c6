"""The shapes of the atlas routes' answers."""

from msgspec import Struct

from tableside.table.atlas.labels import Prompt
from tableside.table.atlas.previews import RevealedPage
from tableside.table.atlas.records import Conflict, Kind, Piece


class ListedPage(Struct, omit_defaults=True):
    id: str
    kind: Kind
    name: str
    within: str = ""
    shown: bool = False
    secret: bool = False
    gist: str = ""
    author: str = ""
    """The name of the player who wrote it. Such a page is `shown` if it is shared."""
    seat: str = ""
    """That player's seat."""
    folder: str = ""
    """The folder of the note that it was imported from. Only the GM is told."""
    unsettled: bool = False
    """Whether a piece was changed both here and in its vault."""


class AtlasContents(Struct):
    pages: list[ListedPage]
    guide: dict[Kind, tuple[Prompt, ...]]
    holders: dict[Kind, tuple[Kind, ...]]
    secret: str
    """A pattern, to be matched without case, for the labels that make a piece secret."""


class AtlasSearch(Struct):
    pages: list[ListedPage]
    count: int


class OpenedPage(Struct):
    page: ListedPage
    version: int
    wording: int
    """A version that revealing and hiding leave as it is."""
    pieces: list[Piece]
    doubtful: list[int]
    """The places of the pieces in which it is unclear where a remark ends."""
    html: list[str]
    """The HTML of each piece, in which any tags that were typed are escaped."""
    anchors: list[str]
    """For each piece, the `data-anchor` of a link to its label."""
    aliases: list[str]
    trail: list[ListedPage]
    holds: list[ListedPage]
    backlinks: list[ListedPage]
    has_sheet: bool
    """Whether it is a Face who is in the cast. Only the GM is told."""
    earlier: list[str]
    """For each piece, the HTML of any earlier wording that the players have in its place."""
    conflicts: list[Conflict]


class PreparedScene(Struct):
    scene: str


class WrittenPage(Struct):
    page: str


class RevealPreview(Struct):
    pages: list[RevealedPage]
    html: list[list[str]]
    """The HTML of each piece of each page."""
    lines: list[str]
    digest: str
