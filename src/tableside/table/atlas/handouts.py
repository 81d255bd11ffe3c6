"""Makes the players' copy of a page, whose links lead where the GM's do or are only words."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence

from tableside.engine.play import Play
from tableside.engine.tags import tag_of
from tableside.log.entry import Stored
from tableside.table.atlas.links import (
    BLOCK_ID,
    LINK,
    PageLink,
    linkable,
    may_hold_a_table,
    without_links,
)
from tableside.table.atlas.markup import without_secrets
from tableside.table.atlas.records import Handout, Page, Piece
from tableside.table.atlas.resolving import LinkIndex
from tableside.table.atlas.structure import (
    is_title,
    outside_code_blocks,
    outside_inline_code,
    part_of,
)
from tableside.text.names import fold

_FOOTNOTE = re.compile(
    r"(?m)^ {0,3}(\[\^[^\[\]\s]+\]):.*(?:\n(?! {0,3}\[\^|#).+|\n++(?: {4}|\t).*)*"
)
_LINK_TO_A_DEVICE = re.compile(
    r"(?i)!?\[([^\[\]\n]{0,300})\]\(<?(?:obsidian|file|app):(?:[^()\n]|\([^()\n]*\)){0,2000}+\)"
)
"""Such a link opens nothing for a player, and its address holds the names of folders."""
_FOOTNOTE_MARK = re.compile(r"\[\^[^\[\]\s]+\]")


def hand_out(changed: Sequence[Page], play: Play) -> bool:
    """Brings the players' copies into step with these pages, and says whether any changed."""
    index = LinkIndex(play.all(Page))
    shown = {page.id: page for page in index.pages.values() if page.shown}
    ids, names = {page.id for page in changed}, {name for page in changed for name in page.names}
    handouts = (play.find(Handout, id + Handout.SUFFIX) for id in ids)
    names.update(handout.page.key for handout in handouts if handout)
    near = (page.id for page in shown.values() if page.within in ids or page.may_link(ids, names))
    different = False
    for id in sorted(ids.union(near)):
        old = play.find(Handout, id + Handout.SUFFIX)
        new = _Copy(shown[id], index).handout() if id in shown else None
        different = different or new != old
        if new:
            play.put(new)
        elif old:
            play.remove(old)
    return different


def renew_earlier_handouts(stored: Iterable[Stored], play: Play) -> None:
    """Makes again the copies from before links had targets, whose links may lead elsewhere."""
    tag = tag_of(Handout)
    ids = [one["id"] for one in stored if one.get("record") == tag and "targets" not in one]
    pages = (play.find(Page, id.removesuffix(Handout.SUFFIX)) for id in ids)
    if earlier := [page for page in pages if page]:
        hand_out(earlier, play)


def public_words(text: str) -> str:
    return without_links(without_secrets(text))


def _told(page: Page) -> Iterator[Piece]:
    for place in range(len(page.pieces)):
        for piece in page.told_at(place):
            yield Piece(public_words(piece.label), without_secrets(piece.text))


def _numbered(block_id: str) -> str:
    """Replaces a block's id with its checksum.

    A block's id shows nowhere on a page, so the players do not get the words in it.
    """
    return f"^{zlib.crc32(block_id.lower().encode())}"


def _footnote_marks(pieces: Sequence[Piece]) -> set[str]:
    texts = (_FOOTNOTE.sub("", piece.text) for piece in pieces if "[^" in piece.text)
    return {mark for text in texts for mark in _FOOTNOTE_MARK.findall(text)}


class _Copy:
    def __init__(self, page: Page, index: LinkIndex) -> None:
        self._page, self._index = page, index
        self._targets: dict[int, str] = {}
        self._told: dict[str, list[Piece]] = {}

    def handout(self) -> Handout:
        page, told = self._page, list(_told(self._page))
        # A footnote belongs to the words that refer to it, in whichever piece it is written.
        earlier = [Piece(one.label, one.text) for one in page.earlier]
        withheld = _footnote_marks([*page.pieces, *earlier]) - _footnote_marks(told)
        pieces = [Piece(piece.label, self._text(piece.text, withheld)) for piece in told]
        holder = self._index.pages.get(page.within)
        return Handout(
            id=page.id + Handout.SUFFIX,
            kind=page.kind,
            name=page.public_name,
            within=holder.id if holder and holder.shown else "",
            pieces=tuple(piece for piece in pieces if piece.text),
            targets=tuple(sorted(self._targets.items())),
        )

    def _text(self, text: str, withheld: set[str]) -> str:
        if withheld:
            text = _FOOTNOTE.sub(lambda note: "" if note[1] in withheld else note[0], text)
        text = _LINK_TO_A_DEVICE.sub(r"\1", text)
        text = BLOCK_ID.sub(lambda block: _numbered(block["id"]), text)
        return self._with_links(text).strip() if "[" in text else text.strip()

    def _with_links(self, text: str) -> str:
        """Rewrites the links, and leaves code as it was typed.

        Backticks may be apostrophes, so between them a link stays only if it hides nothing.
        """
        in_table, unfenced = may_hold_a_table(text), outside_code_blocks(text)
        prose = outside_inline_code(unfenced)

        def told(match: re.Match[str]) -> str:
            at = match.start()
            if not unfenced[at : match.end()].strip():
                return match[0]
            if prose[at] == " " and match[0] == f"[[{PageLink.of(match).words}]]":
                return match[0]
            return self._link(in_table, match)

        return LINK.sub(told, text)

    def _told_of(self, page: Page) -> list[Piece]:
        if page.id not in self._told:
            self._told[page.id] = list(_told(page))
        return self._told[page.id]

    def _link(self, in_table: bool, match: re.Match[str]) -> str:
        """Rewrites a link for the players' copy.

        An embed of what is hidden leaves nothing, since its name was never part of the text.
        """
        link = PageLink.of(match)
        target = self._index.follow(link, self._page)
        if not (target and target.shown):
            return "" if link.embed else link.words
        is_whole = fold(linkable(f"{link.name} {link.anchor}")) == fold(linkable(target.name))
        words = link.alias or (target.public_name if is_whole and link.anchor else link.words)
        if not link.alias and link.keys[0] == target.key:
            words = link.name
        anchor = ""
        if link.anchor and not is_whole and not is_title(target, link.anchor):
            if part_of(self._told_of(target), link.anchor):
                is_block = link.anchor.startswith("^")
                anchor = _numbered(link.anchor[1:]) if is_block else link.anchor
                if link.name and not link.alias and not is_block:
                    words = " › ".join([words, *anchor.split("#")])
            elif link.embed:
                return ""
        name = linkable(target.public_name) or "Page"
        told, count = PageLink(name, "", anchor, link.embed), 1
        while self._targets.setdefault(told.checksum, target.id) != target.id:
            count += 1
            told = told._replace(name=f"{name} ({count})")
        if link.embed:
            words = target.public_name
        is_plain = words == told.name and not anchor
        return told._replace(alias="" if is_plain else words).written(in_table=in_table)
