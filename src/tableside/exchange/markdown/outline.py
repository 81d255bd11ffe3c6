"""Finds the notes that an update need not read, since they are unchanged and stand alone.

Notes bear on each other only as `gathering` joins them: a place takes in the Faces whom it lists,
and the notes in its folder. So every place is read, with every Face who lies within one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from tableside.table.atlas.records import Page, checksum_of_text
from tableside.table.atlas.trees import PageTree
from tableside.text.names import name_key

_PLACES = ("region", "location")

_Place = tuple[str, str, str, int]
"""Its note's path, its name within that note, its kind and the checksum of its name."""


class VaultOutline(Struct, frozen=True):
    """How the notes of a vault bore on each other when they were last read."""

    places: frozenset[_Place]
    loose: dict[str, tuple[str, ...]]
    """By its path, the page's name and the aliases of each note that stands alone."""


def outline_of(pages: Sequence[Page]) -> VaultOutline:
    places: set[_Place] = set()
    loose = {}
    for page in pages:
        if not (source := page.source) or source.deleted:
            continue
        if source.kind in _PLACES:
            places.add((source.path, source.part, source.kind, source.name))
        elif source.pages == 1 and not source.part:
            is_named_as_read = checksum_of_text(page.name) == source.name
            if source.kind == "note" or (not source.within and is_named_as_read):
                loose[source.path] = (page.name, *source.aliases)
    return VaultOutline(frozenset(places), loose)


def read_needed(
    outline: VaultOutline,
    before: Mapping[str, int],
    now: Mapping[str, int],
    read: Callable[[str], list[PageTree]],
) -> dict[str, list[PageTree]]:
    """Returns, by path, the pages of the notes that must be read. The mappings hold checksums."""
    unread = {path for path in outline.loose if before[path] == now.get(path)}
    found = {path: read(path) for path in now if path not in unread}
    trees = [tree for tops in found.values() for top in tops for tree in top.walk()]
    if set(_places(trees)) == outline.places:
        faces = (face for tree in trees for face in tree.each("face"))
        listed = {_key(face.listed_as or face.name) for face in faces}
        unread = {
            path
            for path in (unread if listed else ())
            if not listed.isdisjoint(map(_key, (path.rpartition(".")[0], *outline.loose[path])))
        }
    return found | {path: read(path) for path in unread}


def _places(trees: list[PageTree]) -> Iterator[_Place]:
    for tree in trees:
        if tree.kind in _PLACES and tree.source:
            yield tree.source.path, tree.source.part, tree.kind, checksum_of_text(tree.name)


def _key(name: str) -> str:
    return name_key(name.rpartition("/")[2])
