"""What the GM changes in an import's preview: pages' kinds, and which pieces are secret."""

import re
from typing import cast

from msgspec.structs import replace

from tableside.exchange.markdown.gathering import put_in_order
from tableside.exchange.markdown.reading import World
from tableside.refusal import Refusal
from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.records import HOLDERS, Kind
from tableside.table.atlas.trees import PageTree
from tableside.text.phrases import quoted

_KIND = re.compile(rf"([0-9]{{1,6}}):({'|'.join(HOLDERS)})")
_SECRET = re.compile(r"([0-9]{1,6})\.([0-9]{1,6}):(secret|open)")


def amend(world: World, kinds: str, secrets: str) -> None:
    """Applies changes such as `3:face,4:note` and `3.0:secret,3.2:open`, counted from 0."""
    if world.unchanged or not (kinds or secrets):
        return
    pages = [tree for top in world.trees for tree in top.walk()]
    for change in filter(None, kinds.split(",")):
        if not (match := _KIND.fullmatch(change)) or int(match[1]) >= len(pages):
            raise Refusal(f"{quoted(change)} is not a page’s number and a kind, such as 0:face.")
        pages[int(match[1])].kind = cast("Kind", match[2])
    for change in filter(None, secrets.split(",")):
        match = _SECRET.fullmatch(change)
        pieces = pages[int(match[1])].pieces if match and int(match[1]) < len(pages) else []
        if not match or (place := int(match[2])) >= len(pieces):
            raise Refusal(f"{quoted(change)} names no piece of a page, as 0.1:secret would.")
        pieces[place] = piece = replace(pieces[place], secret=match[3] == "secret")
        if is_secret(piece) and not piece.secret:
            raise Refusal(f"A piece that is labelled {quoted(piece.label)} is always secret.")
    world.trees = [tree for top in world.trees for tree in _rehoused(top)]


def _rehoused(tree: PageTree) -> list[PageTree]:
    """Returns a page, followed by the pages that can no longer lie within it."""
    within = [one for held in tree.holds for one in _rehoused(held)]
    tree.holds = [one for one in within if tree.kind in HOLDERS[one.kind]]
    put_in_order(tree)
    return [tree, *(one for one in within if tree.kind not in HOLDERS[one.kind])]
