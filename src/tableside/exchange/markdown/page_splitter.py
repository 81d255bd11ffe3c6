"""Decides which of a file's headings start pages, of what kind, and which are secret."""

from msgspec.structs import replace

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.markdown.faces import name_in
from tableside.exchange.markdown.kinds import kind_by_labels, role_of_heading
from tableside.exchange.markdown.page_builder import PageBuilder
from tableside.exchange.markdown.scanning import HeadingSection
from tableside.table.atlas.labels import role_of
from tableside.table.atlas.properties import PROPERTIES
from tableside.table.atlas.records import HOLDERS, Kind
from tableside.table.atlas.secrecy import labels_a_secret, names_a_secret, only_warns
from tableside.table.atlas.trees import PageTree
from tableside.text.names import fold
from tableside.text.phrases import shorten
from tableside.text.typed import tidy


class PageSplitter:
    def __init__(
        self,
        title: str,
        sections: list[HeadingSection],
        *,
        secret: bool,
        kind: Kind | None,
        is_one_page: bool = False,
    ) -> None:
        """With `secret`, all that the file holds is secret. `kind` is what it says that it is."""
        self._sections = sections
        self._stated = kind
        self._is_one_page = is_one_page
        kind = (kind if is_one_page else kind_by_labels(sections, 0)) or "note"
        self._own = PageBuilder(PageTree(kind, title), 0, secret=secret)
        """The page of the file itself, for whatever belongs to no other."""
        self._open = [self._own]
        self._trees = [self._own.tree]
        self._faces: dict[str, tuple[PageTree, PageTree]] = {}
        """By name, the latest listed Face who has no sheet yet, and their top-level page."""
        self._listing = 0
        """The level of the heading "Locations", while under it."""
        self._secret_heading = 0
        """The level of a secret heading, while under it. No page starts there."""
        self._secret_label: int | None = None
        """The level under which a label on a line of its own makes everything secret."""
        self._secret_siblings = False
        """Whether that label also covers headings of its own level, until one starts a page."""

    def read(self) -> list[PageTree]:
        self._own.add_rows(self._sections[0].rows)
        for place in range(1, len(self._sections)):
            self._note_faces()
            self._read_section(place)
        for builder in self._open:
            builder.close()
        own, *others = self._trees
        if names_a_secret(own.name) and not self._is_one_page:
            own.pieces = [replace(piece, secret=True) for piece in own.pieces]
        if self._stated and own.kind == "note" and not others:
            own.kind = self._stated
        if own.kind != "note" or not others:
            return self._trees
        if all(piece.label == PROPERTIES for piece in own.pieces):
            others[0].pieces += own.pieces
            return others
        return self._trees

    def _read_section(self, place: int) -> None:
        section = self._sections[place]
        while self._open[-1].level >= section.level:
            self._open.pop().close()
        if section.level <= self._listing:
            self._listing = 0
        if section.level <= self._secret_heading:
            self._secret_heading = 0
        around = self._open[-1]
        tree = None if self._secret_heading and not section.kind else self._tree_for(place)
        labelled = self._is_under_a_secret_label(place, starts_page=tree is not None)
        if tree is None:
            if not self._secret_heading and labels_a_secret(section.title):
                self._secret_heading = section.level
            if role_of_heading(section) == "locations" and around.tree.kind == "region":
                self._listing = section.level
            around.add_section(section, secret=labelled or bool(self._secret_heading))
            return
        around.close()
        # Our own marks say outright what is secret, but for a file that is secret as a whole.
        secret = around.secret or (not section.kind and (labelled or names_a_secret(tree.name)))
        tree.secret = tree.secret or (secret and tree.kind == "face")
        self._open.append(PageBuilder(tree, section.level, secret=secret))
        self._open[-1].add_rows(section.rows)

    def _is_under_a_secret_label(self, place: int, *, starts_page: bool) -> bool:
        """Says whether a heading lies under a secret label.

        A label such as `**GM notes:**`, alone on its line, covers the headings under it.

        If nothing stands between them, it covers the next heading whatever its level, and that
        heading's siblings.
        """
        above, section = self._sections[place - 1 : place + 1]
        rows = [row for row in above.rows if row.text.strip()]
        structural = starts_page or role_of_heading(section) == "locations"
        # A blank Twist before the next place is a form that was not filled in.
        if rows and rows[-1].heads_a_secret and not (rows[-1].role == "twist" and structural):
            self._cover(min(above.level, section.level))
            self._secret_siblings = section.level <= above.level
            return True
        if any(row.heads_a_secret and row.role != "twist" for row in rows):
            self._cover(above.level)
        if self._secret_label is not None and section.level <= self._secret_label:
            sibling = self._secret_siblings and section.level == self._secret_label
            if structural or not sibling:
                self._secret_label, self._secret_siblings = None, False
        return self._secret_label is not None

    def _cover(self, level: int) -> None:
        self._secret_label = level if self._secret_label is None else min(level, self._secret_label)

    def _tree_for(self, place: int) -> PageTree | None:
        """Returns the page that a heading starts, if it starts one."""
        section = self._sections[place]
        if self._is_one_page:
            return None
        if section.kind:
            name = shorten(tidy(section.title), SHORT_TEXT) or "Untitled"
            return self._place(PageTree(section.kind, name, secret=section.secret))
        name, comments = name_in(section.title)
        if (
            not 0 < len(name) <= SHORT_TEXT
            or only_warns(name)
            or role_of(name) not in ("", "secret")
        ):
            return None
        kind = kind_by_labels(self._sections, place)
        if kind in (None, "face") and (face := self._listed_face(name)):
            face.pieces += comments
            return face
        if self._listing and self._open[-1].tree.kind == "region" and kind != "face":
            kind = "location"
        return self._place(PageTree(kind, name, comments)) if kind else None

    def _place(self, tree: PageTree) -> PageTree:
        holders = (one.tree for one in reversed(self._open) if one.tree.kind in HOLDERS[tree.kind])
        holder = next(holders, None)
        (holder.holds if holder else self._trees).append(tree)
        return tree

    def _note_faces(self) -> None:
        builder = self._open[-1]
        for face in builder.listed:
            self._faces[fold(face.name)] = face, self._trees[-1]
        builder.listed.clear()

    def _listed_face(self, name: str) -> PageTree | None:
        face, top = self._faces.get(fold(name), (None, None))
        # A heading in one region is not the sheet of a namesake in another.
        if face and (top is self._trees[-1] or len(self._open) == 1):
            return self._faces.pop(fold(name))[0]
        return None
