"""What Obsidian adds to Markdown, as rules for markdown-it-py."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from tableside.table.atlas.html_tags import STYLED, WRAPPER
from tableside.table.atlas.links import BLOCK_ID, LINK, PageLink, anchor_key

_CALLOUT = re.compile(r"\[!(?P<type>[^\]|\n]+)(?:\|[^\]\n]*)?\](?P<fold>[+-]?)[ \t]*(?P<title>.*)")
_MOODS = {
    "good": ("tip", "hint", "important", "success", "check", "done"),
    "mixed": ("question", "help", "faq", "warning", "caution", "attention"),
    "bad": ("failure", "fail", "missing", "danger", "error", "bug"),
    "aloud": ("quote", "cite", "read-aloud", "readaloud", "read", "recite", "boxed"),
}
_TAG = re.compile(r"(?<![^\s\x02])#(?![\d/-]+(?![\w/-]))[\w/-]+")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])(?P<words>.{1,2000}?)(?<=\S)==")
_INLINE_FOOTNOTE = re.compile(r"\^\[(?P<words>(?:[^\[\]]|\[\[?[^\[\]]{0,300}+\]\]?){1,2000}+)\]")
_FOOTNOTE_MARK = re.compile(r"\[\^([^\[\]\s]{1,100}+)\]")
_BREAK = re.compile(r"(?i)<br ?/?>")


def obsidian_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "page_link", _page_link)
    markdown.inline.ruler.push("tag", _tag)
    markdown.inline.ruler.push("highlight", partial(_enclosed, _HIGHLIGHT, "mark", ""))
    # The footnote plugin's own inline rules take the square of a text's length.
    markdown.use(footnote_plugin, inline=False, move_to_end=False)
    markdown.inline.ruler.at("footnote_ref", _footnote_mark)
    markdown.inline.ruler.push("aside", partial(_enclosed, _INLINE_FOOTNOTE, "span", "aside-note"))
    markdown.inline.ruler.push("line_break", _line_break)
    markdown.core.ruler.after("block", "callouts", _callouts)
    markdown.core.ruler.after("block", "anchors", _anchors)


def html_tags_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.push("html_tag", _html_tag)


def _html_tag(state: StateInline, silent: bool) -> bool:
    if wrapper := WRAPPER.match(state.src, state.pos, state.posMax):
        state.pos = wrapper.end()
        return True
    styled = STYLED.match(state.src, state.pos, state.posMax)
    return styled is not None and _enclosed(STYLED, styled["tag"].lower(), "", state, silent)


def _page_link(state: StateInline, silent: bool) -> bool:
    match = state.src[state.pos] in "[!" and LINK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("page_link", "", 0).meta["link"] = PageLink.of(match)
    state.pos = match.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    if not (match := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("tag_open", "span", 1).attrSet("class", "tag")
        state.push("text", "", 0).content = match[0]
        state.push("tag_close", "span", -1)
    state.pos = match.end()
    return True


def _enclosed(
    marks: re.Pattern[str], tag: str, look: str, state: StateInline, silent: bool
) -> bool:
    if not (match := marks.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        end = state.posMax
        state.push("enclosed_open", tag, 1).attrs = {"class": look} if look else {}
        state.pos, state.posMax = match.span("words")
        state.md.inline.tokenize(state)
        state.push("enclosed_close", tag, -1)
        state.posMax = end
    state.pos = match.end()
    return True


def _footnote_mark(state: StateInline, silent: bool) -> bool:
    if not (match := _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("footnote_ref", "", 0).meta["label"] = match[1]
    state.pos = match.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    """Reads `<br>` as a line break. `<br>` is the only way to start a line in a table's cell."""
    if not (match := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = match.end()
    return True


def _anchors(state: StateCore) -> None:
    """Marks the headings and blocks that a link can lead to, and takes out the blocks' ids."""
    tokens = state.tokens
    for at, token in enumerate(tokens):
        if token.type != "inline":
            continue
        opener = tokens[at - 2] if tokens[at - 1].hidden else tokens[at - 1]
        if opener.type == "heading_open":
            opener.attrSet("data-at", anchor_key(token.content))
        if block := BLOCK_ID.search(token.content):
            token.content = BLOCK_ID.sub("", token.content).rstrip()
            if "data-at" not in opener.attrs:
                opener.attrSet("data-at", f"^{block['id'].lower()}")


def _callouts(state: StateCore) -> None:
    """Turns each quotation that starts with `[!type]` into a box with a title."""
    tokens: list[Token] = []
    quotes: list[Token] = []
    for at, token in enumerate(state.tokens):
        tokens.append(token)
        if token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        if token.type != "blockquote_open":
            continue
        quotes.append(token)
        if state.tokens[at + 1].type not in ("paragraph_open", "heading_open"):
            continue
        opener, words, closer = state.tokens[at + 1 : at + 4]
        if callout := _CALLOUT.match(words.content):
            tokens += _open_callout(token, callout)
            words.content = words.content[callout.end() :].lstrip()
            opener.hidden = closer.hidden = not words.content
    state.tokens[:] = tokens


def _open_callout(box: Token, callout: re.Match[str]) -> list[Token]:
    """Restyles the quotation, and returns the tokens of its title."""
    kind = callout["type"].strip().lower()
    box.tag, tag = ("details", "summary") if callout["fold"] else ("div", "p")
    mood = next((mood for mood, kinds in _MOODS.items() if kind in kinds), "note")
    box.attrSet("class", f"callout callout-{mood}")
    if callout["fold"] == "+":
        box.attrSet("open", "")
    title = callout["title"].strip() or kind.replace("-", " ").capitalize()
    return [
        Token("title_open", tag, 1, attrs={"class": "callout-title"}),
        Token("inline", "", 0, content=title, children=[]),
        Token("title_close", tag, -1),
    ]
