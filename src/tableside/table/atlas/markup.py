"""What notes add to Markdown: remarks, spoilers and plugins' code, which players never get.

These are found by patterns of our own before a note is parsed, because a doubtful mark must hide
text where a Markdown parser would show it.
"""

import re
from collections.abc import Iterator

from tableside.table.atlas.secrecy import LABEL_PATTERN

_COMMENT = r"%%(?s:.*?)(?:%%|\Z)|<!--(?s:.*?)(?:-->|\Z)"
SPOILER_START = (
    r"^[ \t\xa0\ufeff>*+\d.)-]*>[ \t\xa0]*\[!"
    rf"(?=(?i:spoiler|secret|gm|[^\n]{{0,200}}?(?:{LABEL_PATTERN})))[^\]\n]{{0,80}}\][+-]?"
)
"""A callout with a word of secrecy in its type or its title."""

_LISTINGS = (
    "te?xt|plain(?:text)?|md|markdown|ya?ml|json|toml|csv|xml|html|css|js|javascript|py|python"
    "|sh|bash|shell"
)
"""The languages of code blocks that are only shown. Obsidian hands any other to a plugin."""
ICON = r"`(?:fa[srb]?|ri[sf]|ra):[\w-]+`"
_PLUGIN_CODE = (
    r"^[ \t]*+(?P<quoted>>[ \t>]*+)?(?:(?:[-*+]|\d+[.)])[ \t]++)?"
    r"(?P<marks>`{3,}+(?![^\n]*`)|~{3,}+)[ \t]*+"
    rf"(?!(?i:{_LISTINGS})\s)\S(?s:.*?)(?:\n[ \t>]*+(?P=marks)[`~]*[ \t]*$|\Z"
    # A block in a callout need not be closed, since it ends with the callout.
    r"|(?(quoted)(?=\n[ \t]*\n)|(?!)))"
    r"|`(?:\$?=[ \w(\[]|(?:dice|encounter)[\w+-]*:|button-|(?:INPUT|VIEW|BUTTON)\[)[^`\n]*`"
    rf"|{ICON}|<%(?:[^<]|<(?!%))*?%>"
)

STRETCHES = (
    # The first test is only for speed: it rules out most places in a text at once.
    r"(?:^|(?=[`<%]))(?:"
    rf"(?P<plugin>{_PLUGIN_CODE})"
    r"|(?P<fence>^ {0,3}(?P<ticks>`{3,}+(?![^\n]*`)|~{3,}+)[^\n]*"
    r"(?s:.*?)(?:\n {0,3}(?P=ticks)[`~]*[ \t]*$|(?P<unclosed>\Z)))"
    r"|(?P<code>`[^`\n]+`)"
    rf"|(?P<spoiler>{SPOILER_START}(?:{_COMMENT}|[^\n]|\n(?![ \t]*$|#+ ))*+)"
    rf"|(?P<comment>{_COMMENT}))"
)
"""Stretches within which nothing else counts. A secret that is never closed runs to the end.

It needs `re.MULTILINE`. It is slow to compile, as `SPOILER_START` is, so both wait for a first use.
"""

_REMARK = re.compile(_COMMENT)
_CLOSED = re.compile(r"%%(?s:.*)%%|<!--(?s:.*)-->")
_LATE_CLOSE = re.compile(r"(?:(?!<!--|\n[ \t]*\n)(?s:.))*?-->")
_HEADING = re.compile(r"\n#{1,6} ")
_MAY_HAVE_STRETCHES = re.compile(r"%%|<!--|<%|`|~~~|\[!")


def may_have_stretches(text: str) -> bool:
    """A quick test that spares most texts the search for `STRETCHES`."""
    return _MAY_HAVE_STRETCHES.search(text) is not None


def doubt_in(text: str, found: str = STRETCHES) -> int | None:
    """Returns where secrecy must start, if the marks of remarks can be paired in several ways.

    That is at the first mark under the heading where they go wrong. If one is merely left over,
    any of them may be the stray one, so it is at the first mark of all.
    `found` matches `STRETCHES`, and perhaps other stretches whose marks do not count.
    """
    if not _has_marks(text):
        return None
    first = nearest = None
    end = 0
    for match in re.finditer(found, text, re.MULTILINE):
        if _HEADING.search(text, end, match.start()):
            nearest = None
        end = match.end()
        counts = any(match.group("comment", "code", "fence", "spoiler", "plugin"))
        if counts and _has_marks(match[0]):
            first = match.start() if first is None else first
            nearest = match.start() if nearest is None else nearest
            if _is_doubtful(match):
                left_over = match[0].startswith("%%") and not _CLOSED.fullmatch(match[0])
                return first if left_over and not _follows_a_digit(match) else nearest
    return None


def _follows_a_digit(match: re.Match[str]) -> bool:
    return match.string[match.start() - 1 : match.start()].isdigit()


def _has_marks(text: str) -> bool:
    return "%%" in text or "<!--" in text


def _leaves_open(text: str) -> bool:
    return not all(map(_CLOSED.fullmatch, _REMARK.findall(text)))


def _is_doubtful(match: re.Match[str]) -> bool:
    text, words = match.string, match[0]
    if not match["comment"]:
        return _leaves_open(words)
    if not _CLOSED.fullmatch(words):
        return True
    if words.startswith("<!--"):
        late = _LATE_CLOSE.match(text, match.end())
        return bool(late) or _leaves_open(words[4:-3])
    before, inside = text[match.start() - 1 : match.start()], words[2:-2]
    per_cent = _follows_a_digit(match) or (inside[:1].isspace() and inside[-1:].isdigit())
    run = before == "\\" or inside.startswith("%") or text.startswith("%", match.end())
    return per_cent or run or not inside or _leaves_open(inside)


def stretches(text: str) -> Iterator[tuple[str, bool]]:
    """Yields the parts of a text in order, each with whether it is secret."""
    start, doubt = 0, doubt_in(text)
    for match in re.finditer(STRETCHES, text, re.MULTILINE) if may_have_stretches(text) else ():
        if match.start() == doubt:
            yield text[start:doubt], False
            yield text[doubt:], True
            return
        # A code block that is never closed has swallowed whatever secrets follow it. Backticks
        # round a remark may be apostrophes.
        is_marked = match["spoiler"] or match["plugin"] or _has_marks(match[0])
        if is_marked or match["unclosed"] is not None:
            yield text[start : match.start()], False
            yield match[0], True
            start = match.end()
    yield text[start:], False


def unmarked(secret: str) -> str:
    """Strips the marks that made a part secret. Marks that are in doubt stay."""
    if _REMARK.findall(secret) == [secret] and _CLOSED.fullmatch(secret):
        return (secret[2:-2] if secret.startswith("%%") else secret[4:-3]).strip()
    return re.sub(SPOILER_START, "> ", secret, count=1).strip()


def without_secrets(text: str) -> str:
    """Removes secrets without a trace, not even a doubled space or an empty paragraph."""
    if not may_have_stretches(text):
        return text.strip()
    kept: list[str] = []
    gaps: list[str] = []
    for part in (part for part, secret in stretches(text) if not secret):
        gaps.append(part[: len(part) - len(part.lstrip())])
        if words := part.strip():
            kept += [max(gaps, key=lambda gap: (gap.count("\n"), len(gap))), words]
            gaps = [part[len(part.rstrip()) :]]
    return "".join(kept[1:])
