"""Reads Markdown files into pages. It is pure: the atlas's `add_pages` puts them on a table."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from msgspec import Struct, field
from msgspec.structs import replace

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.decoding import NotUtf8
from tableside.exchange.markdown.gathering import gathered, put_in_order
from tableside.exchange.markdown.kinds import stated_kind
from tableside.exchange.markdown.known import KnownNotes
from tableside.exchange.markdown.limits import check_limits
from tableside.exchange.markdown.link_count import LinkCount, count_links
from tableside.exchange.markdown.outline import read_needed
from tableside.exchange.markdown.page_mark import without_mark
from tableside.exchange.markdown.page_splitter import PageSplitter
from tableside.exchange.markdown.pictures import ReadPicture, VaultPictures
from tableside.exchange.markdown.prose import with_titles_as_headings
from tableside.exchange.markdown.remarks import remarks_on
from tableside.exchange.markdown.scanning import sections_of
from tableside.exchange.markdown.secret_markers import properties_mark_secret
from tableside.exchange.markdown.templates import is_template
from tableside.refusal import Refusal
from tableside.table.atlas.properties import PROPERTIES, properties_in
from tableside.table.atlas.records import (
    MOST_PAGES,
    Kind,
    SourceNote,
    check_size,
    checksum_of_piece,
    checksum_of_text,
)
from tableside.table.atlas.secrecy import names_a_secret, only_warns
from tableside.table.atlas.trees import PageTree
from tableside.table.atlas.updating import VaultOrigin
from tableside.table.pictures.carrying import CarriedPicture
from tableside.text.phrases import counted, listed_briefly, shorten
from tableside.text.typed import normalized, tidy

MOST_ALIASES = 100


class World(Struct):
    trees: list[PageTree] = []
    """The pages that lie within no other."""
    unplaced: list[str] = []
    """Sentences about whatever did not go where its writer may expect."""
    links: LinkCount | None = None
    skipped: list[str] = []
    """The paths of the templates, and of the hidden folders and files."""
    pictures: list[CarriedPicture] = []
    """Those that the pages embed. Each is named by its path in the vault."""
    pictures_shown: int = 0
    """How many the pages show, with those that the table has already."""
    origin: VaultOrigin = field(default_factory=VaultOrigin)
    checksums: dict[str, int] = {}
    """Of each note with its pictures, by its path."""
    unchanged: bool = False
    """Whether the table has exactly these notes, as `origin.vault`. They are then left unread."""

    def each(self, kind: Kind) -> list[PageTree]:
        """Returns the pages of this kind, at any depth."""
        return [tree for top in self.trees for tree in top.walk() if tree.kind == kind]


def read_markdown(
    files: Mapping[str, str],
    others: Sequence[str] = (),
    root: str = "",
    pictures: Mapping[str, ReadPicture] | None = None,
    *,
    templates_in: tuple[str, ...] = (),
    known: KnownNotes | None = None,
) -> World:
    """Reads files into pages. `files` maps paths, such as `"Places/The Mill.md"`, to texts.

    `others` are the paths of the vault's other files, and `pictures` reads some of them. `root`
    is a folder that all paths start with and that is the vault itself, as in a zip file.
    """
    check_limits(files)
    paths = {name: _path(name) for name in files}
    has_root = len({path.parts[:1] for path in paths.values()}) == 1

    known, depth_of_root = known or KnownNotes(), len(_path(root).parts)

    def in_vault(path: PurePosixPath) -> str:
        return "/".join(path.parts[depth_of_root:])

    readers = {in_vault(_path(one)): read for one, read in (pictures or {}).items()}
    embedded = VaultPictures(readers, known.pictures)
    # Two names can give one path, as when they differ only in how an accent is stored.
    notes: dict[str, list[tuple[PurePosixPath, str]]] = {}
    texts: dict[str, str] = {}
    checksums: dict[str, int] = {}
    templates: list[str] = []
    for name, path in sorted(paths.items(), key=lambda item: item[1].as_posix()):
        if "\0" in files[name]:
            raise NotUtf8(name)
        inner = in_vault(path)
        if len(files) > 1 and is_template(inner, files[name], templates_in):
            templates.append(inner)
            continue
        texts[inner] = text = _cleaned(files[name])
        checksums[inner] = checksum_of_text("".join([text, *embedded.digests_in(inner, text)]))
        notes.setdefault(inner, []).append((path, text))
    if vault := known.vault_of(checksums):
        return World(origin=VaultOrigin(vault=vault), checksums=checksums, unchanged=True)

    def read(inner: str) -> list[PageTree]:
        pages = []
        for path, text in notes[inner]:
            title, secret = _title_and_secrecy(path, has_root)
            reader = partial(read_file, title, text, secret=secret, path=inner)
            pages += known.pages_of(inner, checksums[inner] ^ secret, reader)
        return pages

    if vault := known.outlined_vault_of(checksums):
        found = read_needed(known.outlines[vault], known.vaults[vault], checksums, read)
    else:
        found = {inner: read(inner) for inner in notes}
    origin = VaultOrigin(vault=vault, unread=frozenset(notes.keys() - found.keys()))
    tops = gathered([top for inner in notes for top in found.get(inner, ())])
    trees = [tree for top in tops for tree in top.walk()]
    if len(trees) > MOST_PAGES:
        raise Refusal(f"That is {len(trees):,} pages, and an atlas holds up to {MOST_PAGES:,}.")
    _finish(trees, embedded, checksums)
    left_out = [*templates, *(in_vault(_path(one)) for one in others)]
    links = None if origin.unread else count_links(tops, texts, left_out, embedded.placed)
    remarks = [*remarks_on(tops, trees), *embedded.problems.values()]
    if templates:
        remarks.append(
            f"Skipped {counted(len(templates), 'template')}: {listed_briefly(templates)}."
        )
    carried = list(embedded.carried.values())
    return World(tops, remarks, links, templates, carried, len(embedded.placed), origin, checksums)


def _title_and_secrecy(path: PurePosixPath, has_root: bool) -> tuple[str, bool]:
    title = shorten(tidy(re.sub(r"(?i)\.(md|markdown|txt)$", "", path.name)), SHORT_TEXT)
    # The folder that holds every note is the campaign's name: "Secrets of the Moor".
    secret = any(
        names_a_secret(part) and (only_warns(part) or depth > 0 or not has_root)
        for depth, part in enumerate(path.parts[:-1])
    )
    return title or "Notes", secret or (names_a_secret(title) and only_warns(title))


def _finish(trees: list[PageTree], embedded: VaultPictures, checksums: Mapping[str, int]) -> None:
    """Gives each page its pictures and its whole source."""
    pages_made = Counter(tree.source.path for tree in trees if tree.source)
    for tree in trees:
        shown = embedded.place_in(tree)
        check_size(tree.name, tree.pieces)
        if source := tree.source:
            file, pages = checksums[source.path], pages_made[source.path]
            tree.source = replace(_as_read(source, tree), file=file, pages=pages, pictures=shown)


def _as_read(source: SourceNote, tree: PageTree) -> SourceNote:
    """Records a page as its note gives it, before the GM has changed anything."""
    pieces = tuple(map(checksum_of_piece, tree.pieces))
    return replace(
        source,
        pieces=pieces,
        secrets=tuple(one for one, piece in zip(pieces, tree.pieces, strict=True) if piece.secret),
        name=checksum_of_text(tree.name),
        kind=tree.kind,
        hidden=tree.secret,
    )


def read_file(title: str, text: str, *, secret: bool = False, path: str = "") -> list[PageTree]:
    """Reads one file into pages, of which the first is its own. With `secret`, every piece is."""
    text, mark = without_mark(_cleaned(text))
    sections = sections_of(text)
    opening = sections[0].rows[0].piece if sections[0].rows else None
    properties: dict[str, list[str]] = {}
    if opening and opening.label == PROPERTIES:
        properties = {k.lower(): v for k, v in (properties_in(opening.text) or {}).items()}
        secret = secret or properties_mark_secret(opening.text, properties)
    aliases = _aliases(properties or {"aliases": list(mark.aliases if mark else ())})
    if mark:
        secret = secret and not mark.open
        # The note was exported from one page, and its text says outright what is secret.
        title = shorten(tidy(mark.name), SHORT_TEXT) or title
        trees = PageSplitter(
            title, sections, secret=secret, kind=mark.kind, is_one_page=True
        ).read()
        own = trees[0]
        own.secret, own.exported_from, own.exported_within = mark.secret, mark.id, mark.within
    else:
        if len(sections) == 1:
            sections = with_titles_as_headings(sections[0])
        trees = PageSplitter(title, sections, secret=secret, kind=stated_kind(properties)).read()
    is_copy = bool(mark and mark.players_copy)
    for tree in (tree for top in trees for tree in top.walk()):
        put_in_order(tree)
        if path and tree is trees[0]:
            tree.source = SourceNote(path, aliases=aliases, players_copy=is_copy)
        elif path:
            tree.source = SourceNote(path, part=tree.name, players_copy=is_copy)
    return trees


def _path(name: str) -> PurePosixPath:
    """Normalises a file's path.

    A Mac stores an accent apart from its letter, and Windows has its own slash.
    """
    return PurePosixPath(tidy(name.replace("\\", "/"), long=True).lstrip("/"))


def _cleaned(text: str) -> str:
    return "\n".join(normalized("NFC", text.lstrip("\ufeff")).splitlines())


def _aliases(properties: Mapping[str, list[str]]) -> tuple[str, ...]:
    typed = [*properties.get("aliases", ()), *properties.get("alias", ())]
    # Older vaults give several in one text, with commas between them.
    if len(typed) == 1:
        typed += typed[0].split(",")
    aliases = dict.fromkeys(alias for alias in map(tidy, typed) if 0 < len(alias) <= SHORT_TEXT)
    return tuple(aliases)[:MOST_ALIASES]
