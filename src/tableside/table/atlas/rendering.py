"""A piece's Markdown as HTML that runs no script and loads nothing from outside."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from tableside.engine.record import Record
from tableside.table.atlas.links import LINK, SIZE, PageLink, anchor_key
from tableside.table.atlas.markup import ICON, stretches, unmarked
from tableside.table.atlas.syntax import html_tags_plugin, obsidian_plugin
from tableside.table.pictures.records import Picture

Follow = Callable[[PageLink], str | None]
"""Gives the id of the page that a link leads to."""
Embed = Callable[[PageLink], str | None]
"""Gives the HTML of what a link embeds."""

_STORED = re.compile("picture:([0-9a-f]{32})")
_ICON = re.compile(ICON)
_ATTACHMENT = re.compile(
    r"(?i)\.(?:png|jpe?g|gif|webp|avif|bmp|svg|pdf|canvas|base|mp[34]|ogg|wav)$"
)
_LINE = re.compile(r"(?m)^(?![ \t>]*(?:```|~~~))([ \t>#*-]*+)(.+)$")
_OUTWARD = re.compile("(?i)https?://|mailto:")
_OPEN, _CLOSE = "\x02", "\x03"
"""These enclose a secret within a line. No stored text holds control characters."""


def html_of(
    text: str, follow: Follow, embed: Embed | None = None, records: Mapping[str, Record] = {}
) -> str:
    """Renders a piece's Markdown.

    `records` are read only for the shapes of the pictures that the text shows.
    """
    source = "".join(_as_secret(part) if secret else part for part, secret in stretches(text))
    html: str = _markdown.render(source, {"follow": follow, "embed": embed, "records": records})
    return html.replace(_OPEN, '<span class="kept">').replace(_CLOSE, "</span>")


def html_of_properties(properties: dict[str, list[str]], follow: Follow) -> str:
    def value(text: str) -> str:
        link = LINK.fullmatch(text)
        return _page_link(PageLink.of(link), follow) if link else escape(text)

    rows = (
        f"<tr><th>{escape(key)}</th><td>{', '.join(map(value, values))}</td></tr>"
        for key, values in properties.items()
    )
    return f'<table class="properties"><tbody>{"".join(rows)}</tbody></table>'


def _as_secret(text: str) -> str:
    """Marks each line of a secret. The line that opens or closes a code block must stay bare."""
    if _ICON.fullmatch(text):
        return ""
    return _LINE.sub(rf"\1{_OPEN}\2{_CLOSE}", unmarked(text))


def _page_link(link: PageLink, follow: Follow) -> str:
    headings = [] if link.anchor.startswith("^") else link.anchor.split("#")
    words = escape(link.alias or " › ".join(filter(None, (link.name, *headings))) or link.anchor)
    if page := follow(link):
        key = anchor_key(link.anchor.rpartition("#")[2])
        anchor = f' data-anchor="{_attribute(key)}"' if key else ""
        return f'<a data-page="{_attribute(page)}"{anchor}>{words}</a>'
    if _ATTACHMENT.search(link.name):
        return f'<span class="attachment">{escape(link.words)}</span>'
    return f'<span data-missing="{_attribute(link.file_name)}">{words}</span>'


def _draw_page_link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    token = tokens[at]
    link = _page_link(token.meta["link"], env["follow"])
    if html := token.meta.get("embedded"):
        return f'<div class="embed"><p class="embed-title">{link}</p>{html}</div>'
    return link


def _draw_footnote_mark(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """Draws a footnote's mark as a link.

    A footnote stays where it was written, since its mark may be in another piece.
    """
    label = _attribute(tokens[at].meta["label"])
    return f'<sup><a data-anchor="note-{label}">{label}</a></sup>'


def _draw_footnote(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    if tokens[at].nesting < 0:
        return "</div></div>"
    label = _attribute(tokens[at].meta["label"])
    return f'<div class="footnote" data-at="note-{label}"><sup>{label}</sup><div>'


def _draw_checkbox(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """Tags that were typed are text, so the only HTML among the tokens is a task's box."""
    state = 'checked aria-label="Done"' if "checked" in tokens[at].content else 'aria-label="To do"'
    return f'<input type="checkbox" disabled {state}>'


def _draw_link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return _outward(str(tokens[at].attrs["href"]))


def _draw_image(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """Draws an image from outside as a link, since fetching it would tell its host who reads."""
    image = tokens[at]
    if stored := _STORED.fullmatch(str(image.attrs["src"])):
        size, alt = SIZE.search(image.content), SIZE.sub("", image.content) or "Picture"
        room = _room(int(size["width"]), env["records"].get(stored[1])) if size else ""
        return f'<img data-picture="{stored[1]}" alt="{_attribute(alt)}"{room}>'
    return f"{_outward(str(image.attrs['src']))}{escape(image.content or 'Picture')}</a>"


def _room(width: int, picture: Record | None) -> str:
    """States a picture's height too, so that the words beneath it stay put as it loads."""
    if isinstance(picture, Picture) and picture.width:
        return f' width="{width}" height="{round(width * picture.height / picture.width)}"'
    return f' width="{width}"'


def _outward(address: str) -> str:
    if not _OUTWARD.match(address):
        return "<a>"
    return f'<a href="{_attribute(address)}" target="_blank" rel="noopener noreferrer">'


def _attribute(text: str) -> str:
    return escape(text.replace(_OPEN, "").replace(_CLOSE, ""))


def _adapt(state: Any) -> None:
    """Ranks headings below the page's name, and drops inline styles, which our pages forbid."""
    for at, token in enumerate(state.tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        if "data-at" in token.attrs:
            token.attrSet("data-at", re.sub(f"[{_OPEN}{_CLOSE}]", "", str(token.attrs["data-at"])))
        if token.type == "fence":
            token.info = ""
        if _embed_within(token, state.env) and state.tokens[at - 1].tag == "p":
            state.tokens[at - 1].tag = state.tokens[at + 1].tag = "div"


def _embed_within(token: Token, env: Any) -> bool:
    """Draws the token's embeds, and says whether it has any, as a paragraph cannot hold one."""
    links = (child for child in token.children or () if child.type == "page_link")
    embeds = [child for child in links if child.meta["link"].embed and env["embed"]]
    for child in embeds:
        child.meta["embedded"] = env["embed"](child.meta["link"])
    return any(child.meta["embedded"] for child in embeds)


def new_parser() -> MarkdownIt:
    """Makes a parser, whose `render` takes `follow` and `embed` in its environment."""
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})
    markdown.enable(["table", "strikethrough"])
    markdown.use(tasklists_plugin).use(gfm_autolink_plugin).use(obsidian_plugin)
    markdown.add_render_rule("footnote_ref", _draw_footnote_mark)
    markdown.add_render_rule("footnote_reference_open", _draw_footnote)
    markdown.add_render_rule("footnote_reference_close", _draw_footnote)
    markdown.add_render_rule("html_inline", _draw_checkbox)
    markdown.core.ruler.push("adapt", _adapt)
    markdown.add_render_rule("page_link", _draw_page_link)
    markdown.add_render_rule("link_open", _draw_link)
    markdown.add_render_rule("image", _draw_image)
    return markdown


_markdown = new_parser().use(html_tags_plugin)
