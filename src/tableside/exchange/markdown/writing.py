"""Writes pages as Markdown that reads back as the very same pages.

It writes as a person would wherever that reads back. Only elsewhere does it add its own marks,
which are comments and so do not show in other programs.
"""

import re
from collections.abc import Iterator, Sequence

from tableside.exchange.markdown.reading import read_file
from tableside.exchange.markdown.scanning import escaped
from tableside.table.atlas.labels import SECRET, has_role
from tableside.table.atlas.records import Piece
from tableside.table.atlas.trees import PageTree

_NEXT = PageTree("note", "Next")
_HEADING = re.compile(r"(?m)^ {0,3}(#{1,6}\s|===|---)")


def write_markdown(trees: Sequence[PageTree]) -> str:
    return "\n\n".join(map(_tree, trees)) + "\n"


def _tree(tree: PageTree) -> str:
    # Any other kind, unmarked, could be taken for part of the region before it.
    if tree.kind == "region" and _reads_back(plain := "\n\n".join(_plain(tree, 1)), tree):
        return plain
    return "\n\n".join(_marked(tree, 1))


def _reads_back(text: str, tree: PageTree) -> bool:
    """Checks that the text reads back. A page after it catches an unclosed comment or block."""
    return read_file("", f"{text}\n\n{_heading(_NEXT, 1)}") == [tree, _NEXT]


def _plain(tree: PageTree, level: int) -> Iterator[str]:
    yield f"{'#' * level} {tree.name}"
    yield from map(as_typed, tree.pieces)
    faces = [(face, *_concept_and_sheet(face)) for face in tree.each("face")]
    if faces:
        yield "Faces:\n" + "\n".join(f"- {face.name}{concept}" for face, concept, _ in faces)
    for face, _, sheet in faces:
        if sheet:
            yield f"{'#' * (level + 1)} {face.name}"
            yield from map(as_typed, sheet)
    for note in tree.each("note"):
        yield from _marked(note, level + 1)
    if locations := tree.each("location"):
        yield "## Locations"
        for location in locations:
            yield from _plain(location, 3)


def _concept_and_sheet(face: PageTree) -> tuple[str, list[Piece]]:
    if face.pieces and face.pieces[0] == Piece("Concept", face.pieces[0].text):
        return f" – {face.pieces[0].text}", face.pieces[1:]
    return "", face.pieces


def _marked(tree: PageTree, level: int) -> Iterator[str]:
    heading = _heading(tree, level)
    plain = "\n\n".join([heading, *map(as_typed, tree.pieces)])
    alone = PageTree(tree.kind, tree.name, tree.pieces, secret=tree.secret)
    # A heading in the text could be taken for the sheet of a Face on some other page.
    if not _HEADING.search(plain, len(heading)) and _reads_back(plain, alone):
        yield plain
    else:
        yield heading
        yield from map(as_whole, tree.pieces)
    for held in tree.holds:
        yield from _marked(held, level + 1)


def _heading(tree: PageTree, level: int) -> str:
    mark = f"<!-- atlas: {'secret ' if tree.secret else ''}{tree.kind} -->"
    return f"{'#' * level} {escaped(tree.name)} {mark}"


def as_typed(piece: Piece) -> str:
    if piece.secret and not has_role(piece, *SECRET):
        lines = [f"[!spoiler] {piece.label}".rstrip(), *piece.text.split("\n")]
        return "\n".join(f"> {line}" if line else ">" for line in lines)
    return f"{piece.label}: {piece.text}" if piece.label else piece.text


def as_whole(piece: Piece) -> str:
    label = f"**{escaped(piece.label)}:**" if piece.label else ""
    mark = f"<!-- atlas: {'secret ' if piece.secret else ''}piece -->"
    return f"{mark}\n{label}\n{escaped(piece.text)}\n<!-- atlas: end -->"
