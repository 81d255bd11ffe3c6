"""An entry's Markdown as plain text, and as HTML in which tags stay text and nothing is loaded."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode


@lru_cache(maxsize=2048)
def html_of(text: str) -> str:
    """Renders an entry's Markdown. A link to an entry has that entry's anchor as `data-entry`."""
    html: str = _markdown.render(text)
    return html


@lru_cache(maxsize=2048)
def plain_text(text: str) -> str:
    """Puts each paragraph, list item and row of a table on one line.

    >>> print(plain_text("A **slip**\\ncosts:\\n\\n| Face | Tide |\\n|-|-|\\n| 1 | [Two](#tide) |"))
    A slip costs:
    <BLANKLINE>
    • Face: 1; Tide: Two
    """
    return "\n\n".join(map(_block, SyntaxTreeNode(_markdown.parse(text)).children))


def _block(node: SyntaxTreeNode) -> str:
    if node.type in ("bullet_list", "ordered_list"):
        return "\n".join(_items(node))
    if node.type == "table":
        heads, *rows = (
            [_inline(cell) for cell in row.children] for row in node.walk() if row.type == "tr"
        )
        labelled = (
            [
                f"{head}: {cell}" if head else cell
                for head, cell in zip(heads, row, strict=True)
                if cell
            ]
            for row in rows
        )
        return "\n".join(f"• {'; '.join(cells)}" for cells in labelled)
    if node.type == "blockquote":
        return "\n\n".join(map(_block, node.children))
    return _inline(node).rstrip()


def _items(listing: SyntaxTreeNode) -> Iterator[str]:
    for number, item in enumerate(listing.children, int(listing.attrs.get("start", 1))):
        bullet = f"{number}. " if listing.type == "ordered_list" else "• "
        yield bullet + "\n".join(map(_block, item.children)).replace("\n", "\n  ")


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_inline, node.children)) if node.children or node.is_nested else node.content


def _draw_link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    address = str(tokens[at].attrs["href"])
    if address.startswith("#"):
        return f'<a href="#" data-entry="{escape(unquote(address[1:]))}">'
    if address.startswith("https://"):
        return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'
    return "<a>"


def _adapt(state: Any) -> None:
    """Ranks headings below the entry's own, and drops inline styles, which our pages forbid."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"
        token.attrs.pop("style", None)
        if token.type == "fence":
            token.info = ""


_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_markdown.core.ruler.push("adapt", _adapt)
_markdown.add_render_rule("link_open", _draw_link)
