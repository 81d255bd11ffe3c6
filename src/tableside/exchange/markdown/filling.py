"""Turns the rows under a heading into a page's pieces, and its lists of Faces into pages."""

import re

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.markdown.scanning import COVER, Row, Section
from tableside.table.atlas.labels import ONE_LINE, SECRET, role_of
from tableside.table.atlas.markup import LINK, stretches, without_links, without_secrets
from tableside.table.atlas.records import Leaf, Piece
from tableside.text.typed import tidy

_DASH = re.compile(r"(?<=\s)(?:-{1,3}|[‐-―−])(?=\s)")
_BULLET = re.compile(r"\s*+(?:(?P<bullet>[-*+•]|\d+[.)])\s+)?")
_LONGEST_NAME = 6
"""In words, where only its look tells a further Face from a sentence with a dash in it."""


def name_in(text: str) -> tuple[str, list[Piece]]:
    """A name without its markup, and as secret pieces any comments that stood in it."""
    name = tidy(without_links(without_secrets(text))).strip("*_ ").removesuffix(":").strip("*_ ")
    return name, [Piece("", part, secret=True) for part, secret in stretches(text) if secret]


class Filling:
    """One page as it is read. A label's value runs to the next label or heading."""

    def __init__(self, leaf: Leaf, level: int) -> None:
        self.leaf = leaf
        self.level = level
        self.listed: list[Leaf] = []
        """The Faces that its rows have named, until the reader has noted them."""
        self._label = ""
        self._role = ""
        self._lines: list[str] = []
        self._secret_below = 0
        """The level of the heading that began a secret, which takes in all that is under it."""

    def keeps(self, section: Section) -> bool:
        """Whether a heading lies inside a secret, so that it can start no page."""
        return not section.kind and 0 < self._secret_below < section.level

    def add_section(self, section: Section) -> None:
        """Takes in a heading that is no page's own, with its rows."""
        if self.keeps(section):
            self._lines.append(section.heading.text)
        else:
            label, comments = name_in(section.title)
            role = role_of(label)
            if self._takes(role) or (role == "locations" and self.leaf.kind == "region"):
                self._start("" if role == "locations" else label)
                self.leaf.pieces += comments
                self._secret_below = section.level if role in SECRET else 0
            else:
                self._start("", section.heading.text)
        self.add_rows(section.rows)

    def add_rows(self, rows: list[Row]) -> None:
        for row in rows:
            if self._secret_below:
                self._lines.append(row.text)
            elif row.piece:
                self._add_whole(row.piece)
            elif self._is_label(row):
                self._start(row.label)
                self._add(Row(row.text[row.value :], row.covered[row.value :]), first=True)
            else:
                self._add(row)

    def close(self) -> None:
        self._start("")

    def _takes(self, role: str) -> bool:
        if role == "faces":
            return self.leaf.kind in ("region", "location")
        return role in SECRET or (role not in ("", "locations") and self.leaf.kind != "note")

    def _is_label(self, row: Row) -> bool:
        # On a Face's sheet any short label names an aspect, but never in the middle of a secret.
        own = self.leaf.kind == "face" and 0 < len(row.label.split()) <= 3
        return self._takes(row.role) or (own and self._role not in SECRET)

    def _add_whole(self, piece: Piece) -> None:
        label, role = self._label, self._role
        self._start(label if role in (*SECRET, "faces") else "")
        if text := tidy(piece.text, long=True):
            self.leaf.pieces.append(Piece(tidy(piece.label), text, piece.secret))

    def _add(self, row: Row, *, first: bool = False) -> None:
        if self._role == "faces" and row.text.strip():
            after_gap = not first and bool(self._lines) and bool(self.listed)
            if faces := _faces(row, first=first, after_gap=after_gap):
                self.leaf.holds += faces
                self.listed += faces
                self._lines = []
                return
            self._start("")
        brief = self._role in ONE_LINE or (self._label and not self._role)
        if brief and not row.text.strip() and any(self._lines):
            self._start("")
        self._lines.append(row.text)

    def _start(self, label: str, *lines: str) -> None:
        if text := tidy("\n".join(self._lines), long=True):
            self.leaf.pieces.append(Piece(tidy(self._label), text, self._role in SECRET))
        self._label, self._role, self._lines = label, role_of(label), list(lines)
        self._secret_below = 0


def _faces(row: Row, *, first: bool, after_gap: bool) -> list[Leaf]:
    bullet = _BULLET.match(row.covered)
    assert bullet
    text, covered = row.text[bullet.end() :], row.covered[bullet.end() :]
    dash = _DASH.search(covered)
    if not dash and LINK.search(covered) and not LINK.sub("", covered).strip(",;& "):
        return [Leaf("face", name_in(link[0])[0]) for link in LINK.finditer(text)]
    name, comments = name_in(text[: dash.start()] if dash else text)
    sentence = covered.rstrip(f" {COVER}").endswith((".", "!", "…"))
    doubtful = (
        len(name.split()) > _LONGEST_NAME
        or (sentence and not dash)
        or (after_gap and (not dash or (sentence and len(name.split()) > 3)))
    )
    if not 0 < len(name) <= SHORT_TEXT or (doubtful and not first and not bullet["bullet"]):
        return []
    concept = tidy(text[dash.end() :], long=True) if dash else ""
    return [Leaf("face", name, [*([Piece("Concept", concept)] if concept else []), *comments])]
