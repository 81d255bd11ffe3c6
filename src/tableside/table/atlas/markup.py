"""What notes add to Markdown: secrets, and links to other pages by name."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from tableside.text.names import fold

_COMMENT = r"%%(?s:.*?)(?:%%|\Z)|<!--(?s:.*?)(?:-->|\Z)"
SPOILER_START = r"^[ \t\xa0>*+\d.)-]*>[ \t\xa0]*\[!(?i:spoiler|secret|gm)[^\]\n]{0,40}\][+-]?"

STRETCHES = (
    r"(?P<fence>^ {0,3}(?P<ticks>`{3,}+(?![^\n]*`)|~{3,}+)[^\n]*"
    r"(?s:.*?)(?:\n {0,3}(?P=ticks)[`~]*[ \t]*$|(?P<unclosed>\Z)))"
    r"|(?P<code>`[^`\n]+`)"
    rf"|(?P<spoiler>{SPOILER_START}(?:{_COMMENT}|[^\n]|\n(?![ \t]*$|#+ ))*+)"
    rf"|(?P<comment>{_COMMENT})"
)
"""Stretches within which nothing else counts. A secret that is never closed runs to the end."""

_STRETCHES = re.compile(STRETCHES, re.MULTILINE)
LINK = re.compile(
    r"!?\[\[(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<alias>[^\[\]\n]{0,300}))?\]\]"
    r"|!?\[(?P<label>[^\[\]\n]{0,300})\]\(<?(?P<file>[^():<>\n]{1,300}\.md(?:#[^()\n>]{0,300})?)>?\)"
)


class Link(NamedTuple):
    name: str
    """As written, without its heading. It may start with folders."""
    words: str
    """What a reader sees."""

    @classmethod
    def of(cls, match: re.Match[str]) -> "Link":
        target = match["target"] or unquote(match["file"])
        name, _, heading = target.partition("#")
        name = name.strip().removesuffix(".md")
        return cls(name, (match["alias"] or match["label"] or name or heading).strip())

    @property
    def keys(self) -> tuple[str, str]:
        """The names that it may mean, the likelier first: a name may hold a slash."""
        return fold(self.name), fold(self.name.rpartition("/")[2])


def link_targets(text: str) -> Iterator[str]:
    if "[" in text:
        for match in LINK.finditer(text):
            yield from Link.of(match).keys


def stretches(text: str) -> Iterator[tuple[str, bool]]:
    """The text in order, each part with whether it is a secret."""
    start = 0
    for match in _STRETCHES.finditer(text):
        # A code block that is never closed has swallowed whatever secrets follow it.
        if match["spoiler"] or match["comment"] or match["unclosed"] is not None:
            yield text[start : match.start()], False
            yield match[0], True
            start = match.end()
    yield text[start:], False


def without_secrets(text: str) -> str:
    """Where a secret stood there is no trace, not even a doubled space or an empty paragraph."""
    kept, gap = [], ""
    for part in (part for part, secret in stretches(text) if not secret):
        words = part.strip()
        gap = max(
            gap, part[: len(part) - len(part.lstrip())], key=lambda s: (s.count("\n"), len(s))
        )
        if words:
            kept += [gap, words]
            gap = part[len(part.rstrip()) :]
    return "".join(kept[1:])


def without_links(text: str, but: Container[str] = ()) -> str:
    """Leaves only the words of each link, unless it leads to one of these folded names."""

    def words(match: re.Match[str]) -> str:
        link = Link.of(match)
        whole, last = link.keys
        if whole not in but and last not in but:
            return link.words
        name = link.name if whole in but else link.name.rpartition("/")[2]
        return f"[[{name}]]" if link.words in (name, link.name) else f"[[{name}|{link.words}]]"

    return LINK.sub(words, text)
