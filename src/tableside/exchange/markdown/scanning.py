"""Cuts a Markdown file into sections at its headings, and finds the labels on their lines.

The Markdown parser says where the headings are. A comment, a code block or a spoiler is
never cut, whatever it holds.
"""

import re
from collections.abc import Iterator
from typing import Literal, cast

from msgspec import Struct

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.markdown.secret_markers import marks_secret
from tableside.table.atlas.labels import SECRET, role_of
from tableside.table.atlas.markup import SPOILER_START, STRETCHES, doubt_in, may_have_stretches
from tableside.table.atlas.properties import PROPERTIES, as_piece_text
from tableside.table.atlas.records import Kind, Piece
from tableside.table.atlas.secrecy import only_warns
from tableside.table.atlas.structure import headings_in, title_of

COVER = "\0"
"""Stands for each character of a stretch, so that nothing is found inside one."""

# Our own marks are comments. They say outright what headings and labels would leave in doubt.
_MARKS = (
    r"(?P<marked>^(?P<level>#{1,6}) (?P<name>[^\n]+) "
    r"<!-- atlas: (?P<kept>secret )?(?P<kind>region|location|face|note) --> *$)"
    r"|(?P<whole>^<!-- atlas: (?P<hidden>secret )?piece --> *\n"
    r"(?:\*\*(?P<label>[^\n]+):\*\* *\n|\n)?(?P<text>(?s:.*?))(?:\n<!-- atlas: end --> *|\Z))"
).replace(" ", r"[^\S\n]")
_STRETCHES = f"{_MARKS}|{STRETCHES}"
_MARK = re.compile(r"<!--(\\*)(?=\satlas:)")
_PROPERTIES = re.compile(
    r"\A\s*+(?:-{3,}+[^\S\n]*+(?:ya?ml|json|toml)?|\+{3}|;{3})[^\S\n]*\n"
    r"(?:(?P<closed>(?s:.*?))^(?:-{3,}+|\.{3}|\+{3}|;{3})[^\S\n]*$"
    r"|(?P<open>(?=\s*+[^\n:]*+:)(?s:.*?))(?=^#+ |\Z))",
    re.MULTILINE,
)
"""Front matter, whatever it holds. If it is never closed, it runs to the first heading."""
_MARGIN = re.compile(r"[\s>]*(?:[-*+•]\s+)?")
_LABEL = re.compile(
    r"[\s>]*+(?:[-*+•]\s+)?(?P<bold>\*\*|__|[*_]|)(?P<label>[^\W_][^:;：\0*_\[\n]{0,79}?)"
    r"(?:(?P=bold) ?(?P<mark>::?|[;：])|(?P<inner>[:;：])(?P=bold))(?!//)\s*"
)


class MarkdownLine(Struct):
    """A line, with any stretches that start on it."""

    text: str
    covered: str
    piece: Piece | None = None
    """The piece that this line makes, if it is a whole piece by itself."""
    label: str = ""
    role: str = ""
    value: int = 0
    """Where the text after the label starts."""
    warning: bool = False
    """Whether the line marks itself as secret by something other than a label."""

    @property
    def indent(self) -> int:
        """How far the line's words stand from the margin, counting any bullet or quotation mark."""
        return len(margin[0]) if (margin := _MARGIN.match(self.text)) else 0

    @property
    def heads_a_secret(self) -> bool:
        """Whether the line says only that what follows is secret, as a heading would."""
        if self.role in SECRET:
            return not self.text[self.value :].strip("*_ \t")
        return self.warning and only_warns(self.text[:SHORT_TEXT])


class HeadingSection(Struct):
    level: int
    heading: MarkdownLine
    title: str
    rows: list[MarkdownLine] = []
    kind: Kind | Literal[""] = ""
    """The kind of page, if one of our own marks states it."""
    secret: bool = False


def escaped(text: str) -> str:
    return _MARK.sub(r"<!--\\\1", text)


def _unescaped(text: str) -> str:
    return _MARK.sub(lambda match: f"<!--{match[1][1:]}", text)


def sections_of(text: str) -> list[HeadingSection]:
    """Splits the text at its headings. The first section, of level 0, precedes any heading."""
    sections = [HeadingSection(0, MarkdownLine("", ""), "")]
    if properties := _PROPERTIES.match(text):
        text = text[properties.end() :]
        if words := (properties["closed"] or properties["open"] or "").strip("\n"):
            piece = Piece(PROPERTIES, as_piece_text(words), secret=True)
            sections[0].rows.append(MarkdownLine(properties[0], COVER, piece))
    rows = list(_rows(text))
    lines = (row.covered if isinstance(row, MarkdownLine) else "" for row in rows)
    headings = list(headings_in("\n".join(lines)))
    marked = {one.line: one.level for one in headings if one.lines == 1}
    underlines = {one.line + 1: one.level for one in headings if one.lines == 2}
    for number, row in enumerate(rows):
        above = sections[-1].rows
        if isinstance(row, HeadingSection):
            sections.append(row)
        elif number in marked and (title := title_of(row.text)):
            sections.append(HeadingSection(marked[number], row, title))
        elif number in underlines and _is_title(above[-1], row):
            line = above.pop()
            both = MarkdownLine(f"{line.text}\n{row.text}", line.covered)
            sections.append(HeadingSection(underlines[number], both, line.text.strip()))
        else:
            above.append(_labelled(row) if row.text else row)
    return sections


def _is_title(row: MarkdownLine, underline: MarkdownLine) -> bool:
    """Says whether an underlined row is a heading.

    A rule under `Twist: …` or under a remark makes no heading of it.
    """
    is_rule = len(underline.text.strip()) >= 3
    return is_rule and row.covered[:1].isalnum() and row.role in ("", "locations")


def _labelled(row: MarkdownLine) -> MarkdownLine:
    if match := _LABEL.match(row.covered):
        label = match["label"].strip()
        role = role_of(label)
        known = only_warns(label) if role == "secret" else role
        if known or (match["mark"] or match["inner"]) != ";":
            row.label, row.role, row.value = label, role, match.end()
    row.warning = row.role not in SECRET and not row.piece and marks_secret(row.text, row.covered)
    return row


def _rows(text: str) -> Iterator[MarkdownLine | HeadingSection]:
    blocks: dict[int, re.Match[str]] = {}

    def cover(match: re.Match[str]) -> str:
        if match["marked"] or match["whole"] or match["spoiler"]:
            blocks[match.start()] = match
        return COVER * len(match[0])

    start = 0
    doubt = doubt_in(text, _STRETCHES)
    clear = (
        re.sub(_STRETCHES, cover, text, flags=re.MULTILINE)[:doubt]
        if may_have_stretches(text)
        else text
    )
    for covered in clear.ljust(len(text), COVER).split("\n"):
        row = MarkdownLine(text[start : start + len(covered)], covered)
        block = blocks.get(start)
        start += len(covered) + 1
        if block and block["marked"] and block[0] == row.text:
            level, kind = len(block["level"]), cast("Kind", block["kind"])
            yield HeadingSection(
                level, row, _unescaped(block["name"]), [], kind, bool(block["kept"])
            )
            continue
        if block and block[0] == row.text:
            row.piece = _spoiler(row.text) if block["spoiler"] else _whole(block)
        yield row


def _whole(block: re.Match[str]) -> Piece:
    label = _unescaped(block["label"] or "")
    return Piece(label, _unescaped(block["text"]), secret=bool(block["hidden"]))


def _spoiler(text: str) -> Piece:
    title, *lines = re.sub(SPOILER_START, "", text, count=1).split("\n")
    body = "\n".join(re.sub(r"^\s{0,3}>\s?", "", line) for line in lines)
    # A label is shown as it stands, so a title that holds links or comments joins the text.
    if not body.strip() or len(title) > SHORT_TEXT or re.search(r"%%|<!--|\[", title):
        return Piece("", f"{title}\n{body}".strip(), secret=True)
    return Piece(title.strip(), body, secret=True)
