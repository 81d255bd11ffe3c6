"""Counts the links in a vault's notes, for the preview of its import."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import count

from msgspec import Struct

from tableside.table.atlas.links import links_in
from tableside.table.atlas.resolving import FileIndex, LinkIndex
from tableside.table.atlas.structure import outside_code
from tableside.table.atlas.trees import PageTree, pages_of

MOST_NAMED = 20


class LinkCount(Struct):
    working: int
    dead: int
    """Those that lead to no file, and so led nowhere in Obsidian either."""
    left_out: int
    """Those that lead to a template or an attachment."""
    missing: list[str]
    """The names that dead links most often have."""


def count_links(
    trees: Sequence[PageTree],
    texts: Mapping[str, str],
    others: Sequence[str],
    pictures: Container[str],
) -> LinkCount | None:
    """Counts the links that work, are dead, or lead to files that are left out.

    `texts` are the notes by their paths, and `others` the paths of the other files.

    Those among them that are in `pictures` come in with the notes.
    """
    numbers = count(1)
    index = LinkIndex(pages_of(trees, lambda: str(next(numbers))))
    files = FileIndex((path.removesuffix(".md"), path) for path in others)
    working = left_out = 0
    dead: Counter[str] = Counter()
    for page in index.pages.values():
        if not page.source or page.source.part:
            continue
        for link in links_in(outside_code(texts[page.path])):
            if index.resolve(link, page):
                working += 1
            elif not (file := files.find(link.name, page.path)):
                dead[link.name] += 1
            elif file in pictures:
                working += 1
            else:
                left_out += 1
    missing = [name for name, _ in dead.most_common(MOST_NAMED)]
    return (
        LinkCount(working, dead.total(), left_out, missing) if working or left_out or dead else None
    )
