"""Turns the rows under a heading into a page's pieces, and its lists of Faces into pages."""

from msgspec.structs import replace

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.markdown.faces import (
    describes,
    faces_in,
    faces_in_a_series,
    has_bullet,
    is_face_with_secret,
    is_next_face,
    margin,
    name_in,
)
from tableside.exchange.markdown.scanning import HeadingSection, MarkdownLine
from tableside.table.atlas.labels import ONE_LINE, SECRET, is_secret, role_of
from tableside.table.atlas.records import Piece
from tableside.table.atlas.trees import PageTree
from tableside.text.typed import tidy


class PageBuilder:
    """Builds one page as it is read. A label's value runs to the next label or heading."""

    def __init__(self, tree: PageTree, level: int, *, secret: bool = False) -> None:
        self.tree = tree
        self.level = level
        self.secret = secret
        """Whether the whole page is secret, along with every page that starts within it."""
        self.listed: list[PageTree] = []
        """The Faces that the page's lines have named, until `PageSplitter` has noted them."""
        self._label = ""
        self._role = ""
        self._lines: list[str] = []
        self._has_words = False
        self._indent = 0
        """The indent of the line that began the secret being read."""
        self._under_secret = False
        """Whether a secret heading stands over the lines, so that no label ends the secret."""
        self._face: tuple[PageTree, MarkdownLine] | None = None
        """The Face who was listed last, and their row, while rows may be indented under it."""
        self._sheet: PageBuilder | None = None
        """Reads the rows that are indented under that Face."""

    def add_section(self, section: HeadingSection, *, secret: bool) -> None:
        """Adds a heading that starts no page of its own, and the lines under it."""
        label, comments = name_in(section.title)
        role = role_of(label) if len(label) <= SHORT_TEXT else ""
        if secret and not (role in SECRET and any(row.text.strip() for row in section.rows)):
            self._start("", section.heading.text, role="secret")
        elif self._takes(role) or (role == "locations" and self.tree.kind == "region"):
            self._start("" if role == "locations" else label)
            self.tree.pieces += comments
        else:
            self._start("", section.heading.text)
        self._under_secret = secret
        self.add_rows(section.rows)

    def add_rows(self, rows: list[MarkdownLine]) -> None:
        for row in rows:
            if self._add_to_sheet(row):
                continue
            if self._under_secret:
                self._lines.append(row.text)
                continue
            if self._role not in SECRET or row.role in SECRET:
                self._indent = row.indent
            if row.piece:
                self._add_whole(row.piece)
            elif self._role == "faces" and is_face_with_secret(row):
                self._add_faces(faces_in(row, first=False, after_gap=False), row, secret=True)
            elif row.warning:
                self._add_warning(row)
            elif self._is_label(row):
                self._start(row.label)
                self._add(MarkdownLine(row.text[row.value :], row.covered[row.value :]), first=True)
            else:
                self._add(row)
            self._under_secret = row.heads_a_secret and row.role != "twist"

    def close(self) -> None:
        self._start("")

    def _add_to_sheet(self, row: MarkdownLine) -> bool:
        """Gives a row to the last Face if it is indented under them, and says whether it was."""
        if not self._face:
            return False
        face, above = self._face
        sheet = self._sheet = self._sheet or PageBuilder(face, self.level, secret=face.secret)
        if not row.text.strip():
            sheet.add_rows([row])
            return False
        in_secret = sheet._role in SECRET or (face.secret and not self.secret and has_bullet(above))
        if margin(row) > margin(above) + 1 and (in_secret or describes(row, above)):
            sheet.add_rows([row])
            return True
        if in_secret:
            # The next Face ends the secret, unless a bare "GM only" stands straight above them.
            under_secret = sheet._under_secret
            is_empty = under_secret and not any(map(str.strip, sheet._lines[1:]))
            if is_empty or not is_next_face(row, above):
                self._start("", role="secret")
                self._under_secret, self._indent = under_secret, above.indent
        self._close_sheet()
        return False

    def _close_sheet(self) -> None:
        if self._sheet:
            self._sheet.close()
        self._face = self._sheet = None

    def _takes(self, role: str) -> bool:
        if role == "faces":
            return self.tree.kind in ("region", "location")
        return role in SECRET or (role not in ("", "locations") and self.tree.kind != "note")

    def _is_label(self, row: MarkdownLine) -> bool:
        if self._role in SECRET and row.indent > self._indent:
            return False  # It is an item in a list that belongs to the secret.
        # On a Face's sheet any short label names an aspect, but never in the middle of a secret.
        own = self.tree.kind == "face" and 0 < len(row.label.split()) <= 3
        return self._takes(row.role) or (own and self._role not in SECRET)

    def _add_whole(self, piece: Piece) -> None:
        label, role = self._label, self._role
        self._start(
            label if role in (*SECRET, "faces") else "", role=role if role in SECRET else ""
        )
        if text := tidy(piece.text, long=True):
            secret = self.secret or is_secret(piece)
            self.tree.pieces.append(Piece(tidy(piece.label), text, secret))

    def _add_warning(self, row: MarkdownLine) -> None:
        """Makes a marked line secret, with what follows it or, in a list of Faces, its Face."""
        listing = self._role == "faces" and not self._is_label(row) and not row.heads_a_secret
        if listing and (faces := faces_in(row, first=False, after_gap=bool(self._lines))):
            self._add_faces(faces, row, secret=True)
        elif self._is_label(row):
            self._start(row.label, row.text[row.value :], role="secret")
        elif self._role in SECRET:
            self._lines.append(row.text)
        else:
            self._start("", row.text, role="secret")

    def _add(self, row: MarkdownLine, *, first: bool = False) -> None:
        has_words = bool(row.text.strip())
        if self._role == "faces" and has_words:
            after_gap = not first and bool(self._lines) and bool(self.listed)
            series = faces_in_a_series(row) if first and self._label.lower() != "face" else []
            if faces := series or faces_in(row, first=first, after_gap=after_gap):
                self._add_faces(faces, None if first else row, secret=self.secret)
                return
            self._start("")
        brief = self._role in ONE_LINE or (self._label and not self._role)
        if brief and not has_words and self._has_words:
            self._start("")
        self._lines.append(row.text)
        self._has_words = self._has_words or has_words

    def _add_faces(self, faces: list[PageTree], row: MarkdownLine | None, *, secret: bool) -> None:
        """Adds listed Faces to the page.

        `row` is their own, or None if they follow the list's label on its row.
        """
        self._face = (faces[0], row) if row and len(faces) == 1 else None
        if secret:
            for face in faces:
                face.secret = True
                face.pieces = [replace(piece, secret=True) for piece in face.pieces]
        self.tree.holds += faces
        self.listed += faces
        self._lines = []

    def _start(self, label: str, *lines: str, role: str = "") -> None:
        self._close_sheet()
        text = tidy("\n".join(self._lines), long=True)
        if text:
            secret = self.secret or self._role in SECRET
            self.tree.pieces.append(Piece(tidy(self._label), text, secret))
        self._label, self._role, self._lines = label, role or role_of(label), list(lines)
        if self._role == "faces" and not self._takes("faces"):
            self._role = ""  # No Face lies within another, so on a sheet this is just a label.
        self._has_words = bool(lines)
        self._under_secret = False
