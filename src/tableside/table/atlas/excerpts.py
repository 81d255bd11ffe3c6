"""A page's Markdown as bare words, for the places that show no Markdown: lists, scenes, sheets."""

import re
from collections.abc import Iterable

from tableside.engine.forms.fields import LONG_TEXT
from tableside.table.atlas.html_tags import without_tags
from tableside.table.atlas.labels import has_role, is_secret
from tableside.table.atlas.links import BLOCK_ID, LINK, PICTURE, PageLink, picture_in_words
from tableside.table.atlas.markup import stretches, unmarked, without_secrets
from tableside.table.atlas.properties import FILING_PROPERTIES, is_front_matter, properties_in
from tableside.table.atlas.records import Page, Piece

_MARKUP = re.compile(
    r"(?m)^[\s>#]+|[*`~]|(?<!=)==(?!=)|\[![^\]\n]{1,80}\][+-]?|\[\^[^\]\s]{1,80}\]:?"
)
_THE_REST = "… The rest is in the atlas."


def bare(text: str) -> str:
    words = LINK.sub(_words, BLOCK_ID.sub("", without_tags(text)))
    return _MARKUP.sub("", PICTURE.sub(picture_in_words, words))


def _words(match: re.Match[str]) -> str:
    """Returns a link's words, or nothing for an embed.

    An embed's name is no part of the text, and may be that of a hidden page.
    """
    link = PageLink.of(match)
    return "" if link.embed else link.words


def plain(text: str) -> str:
    """Strips the Markdown and the secrets from a text."""
    return bare(without_secrets(text))


def for_the_gm(text: str) -> str:
    """Strips the Markdown from a text, and keeps its remarks and spoilers."""
    return bare("".join(unmarked(part) if secret else part for part, secret in stretches(text)))


def piece_for_the_gm(piece: Piece) -> str:
    """Gives all of a piece's words. Front matter gives a line for each property of the world."""
    properties = properties_in(piece.text) if is_front_matter(piece.label, piece.text) else None
    if properties is None:
        return for_the_gm(piece.text)
    return "\n".join(
        for_the_gm(f"{name}: {', '.join(values)}")
        for name, values in properties.items()
        if values and name.lower() not in FILING_PROPERTIES
    )


def entries_of(words: str) -> list[str]:
    """Splits a list that has one entry on each line, and drops its bullets."""
    return [entry for line in words.split("\n") if (entry := line.lstrip("-•+ ").strip())]


def as_notes(lines: Iterable[str]) -> str:
    """Joins lines into one note for the GM. If it must be cut, it says where the rest is."""
    text = "\n".join(lines)
    return text if len(text) <= LONG_TEXT else text[: LONG_TEXT - len(_THE_REST)] + _THE_REST


def open_places(page: Page, *roles: str) -> list[int]:
    """Returns the indexes of the pieces with these roles that are shown, or are not secret."""
    return [
        place
        for place, piece in enumerate(page.pieces)
        if has_role(piece, *roles)
        and (piece.shown or not (is_secret(piece) or page.is_unsettled(place)))
    ]
