"""A page of the atlas is two records: the GM's, and a handout of what the players were shown."""

import zlib
from collections.abc import Sequence, Set
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.record import EVERYONE, GM_ONLY, Audience, Id, Record
from tableside.refusal import Refusal
from tableside.table.atlas.links import LinkTargets, PageLink, linkable, links_in, without_links
from tableside.table.atlas.markup import without_secrets
from tableside.text.names import fold

Kind = Literal["region", "location", "face", "note"]

HOLDERS: dict[Kind, tuple[Kind, ...]] = {
    "face": ("location", "region"),
    "note": ("location", "region"),
    "location": ("region",),
    "region": (),
}
"""What each kind may lie within, in the order in which a page lists what it holds."""

MOST_PAGES = 10_000
MOST_PIECES = 2000
LONGEST_PAGE = 400_000


class Piece(Struct, frozen=True, omit_defaults=True):
    """What is revealed in one tap: some Markdown, with a label or as plain prose."""

    label: str
    text: str
    secret: bool = False
    """Whether the piece stays hidden when its page is revealed."""
    shown: bool = False


Checksum = Annotated[int, Meta(ge=0, le=2**32)]


class SourceNote(Struct, frozen=True, omit_defaults=True):
    """The note that a page was imported from. Players get none of it."""

    path: str
    """From the top of the vault, with its ending: `Places/The Mill.md`."""
    part: str = ""
    """The name that the page had within its note. It is blank for the note's own page."""
    aliases: tuple[str, ...] = ()
    file: Checksum = 0
    """Of the note's text, which tells whether the note has changed since."""
    pieces: tuple[Checksum, ...] = ()
    """Of each piece as it was imported, which tells what has changed at the table since."""
    vault: str = ""
    """The name of its vault, which no other vault at the table has."""
    pages: int = 1
    """How many pages the note made."""
    secrets: tuple[Checksum, ...] = ()
    """Those of `pieces` that were read as secret."""
    name: Checksum = 0
    """This and the next three are the page's own fields as they were read."""
    kind: Kind | None = None
    within: str = ""
    hidden: bool = False
    pictures: tuple[tuple[str, str], ...] = ()
    """For each picture on the page, a digest of its file and its id."""
    withdrawn: tuple[Checksum, ...] = ()
    """Of revealed pieces that the note has lost. If one comes back, it is revealed again."""
    deleted: bool = False
    """Whether the note has left its vault."""
    relinked: tuple[tuple[Checksum, Checksum], ...] = ()
    """Of each piece whose links a renaming rewrote: as it is now, and as it was imported."""
    players_copy: bool = False
    """Whether the note was exported for the players, and so lacks whatever was hidden."""

    def checksums_of(self, pieces: Sequence[Piece]) -> tuple[int, ...]:
        """Returns the checksums that the pieces would have if no renaming had rewritten them."""
        imported = dict(self.relinked)
        return tuple(imported.get(one, one) for one in map(checksum_of_piece, pieces))


class EarlierWording(Struct, frozen=True):
    """Revealed words that the players keep, while the piece that replaced them is hidden."""

    piece: int
    label: str
    text: str


class Conflict(Struct, frozen=True):
    """The places of two versions of a piece that was changed at the table and in its vault."""

    table: int
    vault: int


class Page(Record, frozen=True, kw_only=True, dict=True, tag="atlas.page/1"):
    kind: Kind
    name: str
    within: Id = ""
    pieces: tuple[Piece, ...] = ()
    secret: bool = False
    """Whether a Face stays hidden when a scene starts at their location."""
    shown: bool = False
    source: SourceNote | None = None
    targets: LinkTargets = ()
    earlier: tuple[EarlierWording, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    audience: Audience = GM_ONLY

    shelved: ClassVar[bool] = True

    @property
    def author(self) -> str:
        """The name of the player who wrote it, or blank for a page of the GM's."""
        return ""

    @cached_property
    def key(self) -> str:
        """Returns the folded name, by which links find the page."""
        return fold(self.name)

    @cached_property
    def public_name(self) -> str:
        """Returns the name as the players get it, without any remark that was typed into it."""
        return without_links(without_secrets(self.name)) or "Unnamed"

    @cached_property
    def words(self) -> str:
        """Returns the folded text that a search looks through."""
        texts = (f"{one.label} {one.text}" for one in self.pieces)
        return fold(" ".join([self.name, *self.names, *texts]))

    @property
    def path(self) -> str:
        return self.source.path if self.source else ""

    @property
    def vault(self) -> str | None:
        return self.source.vault if self.source else None

    def is_unsettled(self, place: int) -> bool:
        """Says whether a piece is the vault's version of another, and the GM has yet to choose."""
        return any(conflict.vault == place for conflict in self.conflicts)

    def told_at(self, place: int) -> list[Piece]:
        """Returns what the players have of a piece: itself, its earlier wording, or nothing."""
        if self.pieces[place].shown:
            return [self.pieces[place]]
        return [Piece(one.label, one.text) for one in self.earlier if one.piece == place]

    @property
    def aliases(self) -> tuple[str, ...]:
        return self.source.aliases if self.source else ()

    @cached_property
    def names(self) -> frozenset[str]:
        """Returns every folded name that a link to the page may have."""
        file_name = self.path.rpartition("/")[2].rpartition(".")[0]
        names = (self.name, linkable(self.public_name), file_name, *self.aliases)
        return frozenset(map(fold, filter(None, names)))

    @cached_property
    def links(self) -> frozenset[PageLink]:
        texts = [piece.text for piece in self.pieces] + [one.text for one in self.earlier]
        return frozenset(link for text in texts for link in links_in(text))

    @cached_property
    def linked_names(self) -> frozenset[str]:
        whole = (fold(f"{link.name} {link.anchor}") for link in self.links if link.anchor)
        return frozenset(key for link in self.links for key in link.keys).union(whole)

    @cached_property
    def target_ids(self) -> dict[int, str]:
        return dict(self.targets)

    def may_link(self, ids: Set[str], names: Set[str]) -> bool:
        """A quick test of whether any link may lead to a page with one of these ids or names."""
        return not (
            ids.isdisjoint(self.target_ids.values()) and names.isdisjoint(self.linked_names)
        )


class Handout(Record, frozen=True, kw_only=True, dict=True, tag="atlas.handout/1"):
    """All that the players have of a page. It holds nothing else, not even a hidden page's id."""

    kind: Kind
    name: str
    within: str = ""
    pieces: tuple[Piece, ...] = ()
    targets: LinkTargets = ()
    audience: Audience = EVERYONE

    shelved: ClassVar[bool] = True
    SUFFIX: ClassVar[str] = "-shown"
    """A handout's id is its page's id, followed by this."""

    @cached_property
    def page(self) -> Page:
        id = self.id.removesuffix(self.SUFFIX)
        return Page(
            id=id,
            kind=self.kind,
            name=self.name,
            within=self.within,
            pieces=self.pieces,
            targets=self.targets,
        )


def checksum_of_piece(piece: Piece) -> int:
    return checksum_of_text(f"{piece.label}\n{piece.text}")


def checksum_of_text(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def check_size(name: str, pieces: Sequence[Piece]) -> None:
    if max(len(words) for words in (name, *(p.label for p in pieces))) > SHORT_TEXT:
        raise Refusal(f"A name or a label takes at most {SHORT_TEXT} characters.")
    if len(pieces) > MOST_PIECES or sum(len(p.text) for p in pieces) > LONGEST_PAGE:
        raise Refusal(
            f"{name} is too long: a page takes {LONGEST_PAGE:,} characters in {MOST_PIECES:,} "
            "pieces. Split it."
        )


def unshown(page: Page) -> Page:
    """Returns a page as it would be if none of it had been revealed."""
    pieces = tuple(replace(piece, shown=False) for piece in page.pieces)
    return replace(page, pieces=pieces, earlier=(), shown=False)
