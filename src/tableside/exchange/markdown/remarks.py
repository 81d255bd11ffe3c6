"""Sentences for an import's preview, about pages that are not as their writer may expect."""

import re
from collections import Counter
from collections.abc import Iterator

from tableside.table.atlas.markup import doubt_in
from tableside.table.atlas.trees import PageTree
from tableside.text.names import fold
from tableside.text.phrases import listed_briefly, quoted


def remarks_on(tops: list[PageTree], trees: list[PageTree]) -> Iterator[str]:
    for tree in trees:
        if any(doubt_in(piece.text) is not None for piece in tree.pieces):
            yield (
                f"In {quoted(tree.name)} it is unclear where a remark (%% or <!--) ends, so all "
                "from there to the end of that note is held back from the players."
            )
    if loose := [quoted(tree.name) for tree in tops if tree.kind == "location"]:
        one = len(loose) == 1
        yield (
            f"The {'location' if one else 'locations'} {listed_briefly(loose)} "
            f"{'is' if one else 'are'} in no region."
        )
    for tree in trees:
        if tree.kind == "note" and _looks_like_places(tree):
            yield (
                f"{quoted(tree.name)} is kept whole as a note. To have its places read, give each "
                "a heading: # for a region, ## Locations, and ### for a location."
            )
    # Notes of one name are told apart by their folders.
    names = Counter(fold(tree.name) for tree in trees if tree.source and tree.source.part)
    for tree in trees:
        if (count := names.pop(fold(tree.name), 0)) > 1:
            yield f"{count} pages are named {quoted(tree.name)}. A link leads to the nearest."


def _looks_like_places(tree: PageTree) -> bool:
    return any(re.search(r"(?im)^(aspect|faces?):", piece.text) for piece in tree.pieces)
