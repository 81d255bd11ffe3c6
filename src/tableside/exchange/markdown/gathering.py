"""Joins the pages of separate notes: a Face to their own note, and a note to its folder's place."""

from collections.abc import Iterator

from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.links import PageLink, linkable
from tableside.table.atlas.records import HOLDERS, Piece
from tableside.table.atlas.resolving import FileIndex
from tableside.table.atlas.trees import PageTree
from tableside.text.names import fold, name_key


def put_in_order(tree: PageTree) -> None:
    tree.holds.sort(key=lambda held: list(HOLDERS).index(held.kind))


def gathered(tops: list[PageTree]) -> list[PageTree]:
    """Returns the pages that still lie within no other."""
    exported = {top.exported_from: top for top in tops if top.exported_from}
    joined = _join_faces(tops)
    places = [top for top in tops if top.kind in ("region", "location")]
    by_name = {fold(place.name): place for place in places}
    # Of places with one name, a folder means the one whose note is in it or beside it.
    by_folder = {
        folder: place
        for place in places
        for folder in (_stem(place), _path(place).rpartition("/")[0])
        if fold(folder.rpartition("/")[2]) in (fold(place.name), fold(_stem(place).split("/")[-1]))
    }
    trees: list[PageTree] = []
    for tree in (top for top in tops if id(top) not in joined):
        around: Iterator[PageTree | None] = (
            by_folder.get(folder) or by_name.get(fold(folder.rpartition("/")[2]))
            for folder in _folders(tree)
        )
        if tree.exported_from:
            around = iter([exported.get(tree.exported_within)])
        holder = next((one for one in around if one and one.kind in HOLDERS[tree.kind]), None)
        (holder.holds if holder else trees).append(tree)
    for place in places:
        put_in_order(place)
    return trees


def _join_faces(tops: list[PageTree]) -> set[int]:
    """Puts each listed Face's own note in their place, and returns the `id` of those notes."""
    people = [top for top in tops if top.kind in ("face", "note")]
    notes = [top for top in people if top.source and not top.source.part]
    files = FileIndex((_stem(note), note) for note in notes)
    named = {name_key(a): one for one in notes if one.source for a in one.source.aliases}
    named |= {name_key(top.name): top for top in people if top.kind == "face"}
    joined: set[int] = set()
    for place in [tree for top in tops for tree in top.walk() if tree.holds]:
        held = []
        for face in place.holds:
            name = face.listed_as or face.name
            note = files.find(name, _path(face)) or named.get(name_key(name))
            if face.kind != "face" or not note or _path(note) == _path(face):
                held.append(face)
            elif id(note) in joined:
                place.pieces += _mention(face, name)
            else:
                joined.add(id(note))
                held.append(_as_face(note, face))
        place.holds = held
    return joined


def _as_face(note: PageTree, listed: PageTree) -> PageTree:
    """Makes a note the page of a listed Face.

    The Face keeps the name under which they were listed, as the note's may be a secret.
    """
    told = [piece for piece in note.pieces if piece.label != "Properties"]
    note.secret = note.secret or listed.secret or (bool(told) and all(map(is_secret, told)))
    note.kind, note.name = "face", listed.name
    note.pieces = [*(piece for piece in listed.pieces if piece not in note.pieces), *note.pieces]
    return note


def _mention(face: PageTree, name: str) -> Iterator[Piece]:
    """Yields pieces that link to a Face whose page lies in another place.

    A Face lies within one place, so any other that lists them has a link to them.
    """
    link = PageLink(linkable(name), "" if name == face.name else face.name).written(in_table=False)
    yield Piece("Also here", link, face.secret)
    for piece in face.pieces:
        text = f"{link} – {piece.text}"
        yield Piece(
            piece.label if piece.label != "Concept" else "", text, piece.secret or face.secret
        )


def _path(tree: PageTree) -> str:
    return tree.source.path if tree.source else ""


def _stem(tree: PageTree) -> str:
    return _path(tree).rpartition(".")[0] or _path(tree)


def _folders(tree: PageTree) -> Iterator[str]:
    folder = _path(tree)
    while folder := folder.rpartition("/")[0]:
        yield folder
