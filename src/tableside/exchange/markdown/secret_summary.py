"""What an import's preview says of each page and its secrets."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tableside.exchange.markdown.reading import World
from tableside.table.atlas.excerpts import plain
from tableside.table.atlas.labels import SECRET, has_role, is_secret
from tableside.table.atlas.markup import stretches
from tableside.table.atlas.records import Kind, Piece
from tableside.text.phrases import counted, shorten

_LONGEST_OPENING = 60


class PieceReport(Struct, omit_defaults=True):
    called: str
    """Its label or its first words."""
    secret: bool = False
    fixed: bool = False
    """Whether its label makes it secret, so that it cannot be opened."""


class PageReport(Struct, omit_defaults=True):
    name: str
    kind: Kind
    path: str
    pieces: list[PieceReport]
    remarks: int = 0
    """How many remarks, spoilers and queries there are in the pieces that are not secret."""


class Secrets(Struct):
    page: str
    pieces: list[str]
    """Each secret piece's label or first words, and a count of the remarks in the others."""


def pages_in(world: World) -> Iterator[PageReport]:
    for tree in (tree for top in world.trees for tree in top.walk()):
        pieces = [
            PieceReport(_called(piece, n), is_secret(piece), has_role(piece, *SECRET))
            for n, piece in enumerate(tree.pieces, 1)
        ]
        others = (piece.text for piece in tree.pieces if not piece.secret)
        remarks = sum(secret for text in others for _, secret in stretches(text))
        yield PageReport(
            tree.name, tree.kind, tree.source.path if tree.source else "", pieces, remarks
        )


def secrets_in(pages: Iterable[PageReport]) -> Iterator[Secrets]:
    for page in pages:
        named = [piece.called for piece in page.pieces if piece.secret]
        if page.remarks:
            named.append(counted(page.remarks, "remark"))
        if named:
            yield Secrets(page.name, named)


def _called(piece: Piece, place: int) -> str:
    if piece.label:
        return piece.label
    opening = shorten(plain(piece.text.partition("\n")[0]).strip(), _LONGEST_OPENING)
    if not opening:
        return f"Part {place}"
    return opening if piece.text.startswith("#") else f"“{opening}”"
