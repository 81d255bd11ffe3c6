"""Reads Markdown files into pages. It is pure: the atlas's `shelve` puts them on a table."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from msgspec import Struct

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.decoding import NotUtf8
from tableside.exchange.markdown.filling import Filling, name_in
from tableside.exchange.markdown.scanning import Section, sections_of
from tableside.refusal import Refusal
from tableside.table.atlas.labels import role_of
from tableside.table.atlas.records import HOLDERS, MOST_PAGES, Kind, Leaf, check_size
from tableside.text.names import fold
from tableside.text.phrases import quoted, shorten
from tableside.text.typed import tidy

MOST_CHARACTERS = 20_000_000
MOST_LINES = 500_000
_OF_A_REGION = {"archetype", "inspiration", "theme", "twist"}
_OF_A_LOCATION = {"description", "theme", "threat"}


class World(Struct):
    leaves: list[Leaf] = []
    """The pages that lie within no other."""
    unplaced: list[str] = []
    """In sentences, whatever did not go where its writer may expect."""

    def each(self, kind: Kind) -> list[Leaf]:
        """At any depth."""
        return [leaf for top in self.leaves for leaf in top.walk() if leaf.kind == kind]


def read_markdown(files: Mapping[str, str]) -> World:
    """`files` are texts by their paths, such as `"Places/The Mill.md"`."""
    characters = sum(map(len, files.values()))
    lines = sum(max(text.count("\n"), text.count("\r")) for text in files.values())
    if len(files) > MOST_PAGES or characters > MOST_CHARACTERS or lines > MOST_LINES:
        raise Refusal(
            f"That is too much for an atlas: the limits are {MOST_PAGES:,} files, "
            f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters."
        )
    found: list[tuple[PurePosixPath, Leaf]] = []
    for name, text in sorted(files.items()):
        if "\0" in text:
            raise NotUtf8(name)
        path = PurePosixPath(name.replace("\\", "/"))
        title = shorten(tidy(re.sub(r"(?i)\.(md|markdown|txt)$", "", path.name)), SHORT_TEXT)
        found += [(path, leaf) for leaf in read_file(title or "Notes", text)]
    tops = _gathered(found)
    leaves = [leaf for top in tops for leaf in top.walk()]
    if len(leaves) > MOST_PAGES:
        raise Refusal(f"That is {len(leaves):,} pages, and an atlas holds up to {MOST_PAGES:,}.")
    for leaf in leaves:
        check_size(leaf.name, leaf.pieces)
    return World(tops, list(_remarks(tops, leaves)))


def read_file(title: str, text: str) -> list[Leaf]:
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    leaves = _File(title, sections_of(text)).read()
    for top in leaves:
        for leaf in top.walk():
            _put_in_order(leaf)
    return leaves


class _File:
    def __init__(self, title: str, sections: list[Section]) -> None:
        self._sections = sections
        self._own = Filling(Leaf(self._kind_by_labels(0) or "note", title), 0)
        """The page of the file itself, for whatever belongs to no other."""
        self._open = [self._own]
        self._leaves = [self._own.leaf]
        self._faces: dict[str, tuple[Leaf, Leaf]] = {}
        """By name, the latest listed Face who has no sheet yet, and the top page over them."""
        self._listing = 0
        """The level of the heading "Locations", while under it."""

    def read(self) -> list[Leaf]:
        self._own.add_rows(self._sections[0].rows)
        for place in range(1, len(self._sections)):
            self._note_faces()
            self._read_section(place)
        for filling in self._open:
            filling.close()
        own, *others = self._leaves
        if own.kind != "note" or not others:
            return self._leaves
        if all(piece.label == "Properties" for piece in own.pieces):
            others[0].pieces += own.pieces
            return others
        return self._leaves

    def _read_section(self, place: int) -> None:
        section = self._sections[place]
        while self._open[-1].level >= section.level:
            self._open.pop().close()
        if section.level <= self._listing:
            self._listing = 0
        around = self._open[-1]
        leaf = None if around.keeps(section) else self._leaf_for(place)
        if leaf is None:
            if _role(section) == "locations" and around.leaf.kind == "region":
                self._listing = section.level
            around.add_section(section)
            return
        around.close()
        self._open.append(Filling(leaf, section.level))
        self._open[-1].add_rows(section.rows)

    def _leaf_for(self, place: int) -> Leaf | None:
        """The page that a heading starts, if it starts one."""
        section = self._sections[place]
        if section.kind:
            name = shorten(tidy(section.title), SHORT_TEXT) or "Untitled"
            return self._place(Leaf(section.kind, name, secret=section.secret))
        name, comments = name_in(section.title)
        if role_of(name) or not 0 < len(name) <= SHORT_TEXT:
            return None
        kind = self._kind_by_labels(place)
        if kind in (None, "face") and (face := self._listed_face(name)):
            face.pieces += comments
            return face
        if self._listing and self._open[-1].leaf.kind == "region" and kind != "face":
            kind = "location"
        return self._place(Leaf(kind, name, comments)) if kind else None

    def _place(self, leaf: Leaf) -> Leaf:
        holders = (one.leaf for one in reversed(self._open) if one.leaf.kind in HOLDERS[leaf.kind])
        holder = next(holders, None)
        (holder.holds if holder else self._leaves).append(leaf)
        return leaf

    def _note_faces(self) -> None:
        filling = self._open[-1]
        for face in filling.listed:
            self._faces[fold(face.name)] = face, self._leaves[-1]
        filling.listed.clear()

    def _listed_face(self, name: str) -> Leaf | None:
        face, top = self._faces.get(fold(name), (None, None))
        # A heading in one region is not the sheet of a namesake in another.
        if face and (top is self._leaves[-1] or len(self._open) == 1):
            return self._faces.pop(fold(name))[0]
        return None

    def _kind_by_labels(self, place: int) -> Kind | None:
        sections = self._sections
        labels = [row.role for row in sections[place].rows]
        if labels.count("archetype") > 1 or labels.count("description") > 1:
            return None  # Several places with no headings to part them.
        roles = set(labels)
        level = sections[place].level
        # Headings just below it may stand for labels. A file's own page takes none below a title.
        for later in range(place + 1, len(sections)):
            below = sections[later]
            if below.level <= level or below.kind or (not place and not _role(below)):
                break
            if below.level == sections[place + 1].level:
                roles.add(_role(below))
        if len(roles & _OF_A_REGION) > 1 and ("aspect" not in roles or "archetype" in roles):
            return "region"
        if "locations" in roles and self._lists_locations(place, roles):
            return "region"
        if roles & _OF_A_LOCATION and roles & {"aspect", "faces"}:
            return "location"
        if {"aspect", "faces"} <= roles:
            return "location"
        return "face" if {"concept", "trait"} <= roles else None

    def _lists_locations(self, place: int, roles: set[str]) -> bool:
        """Many a note has a heading "Locations". A region's has the atlas's labels near it."""
        found = set(roles)
        for later in range(place + 1, len(self._sections)):
            if self._sections[later].level <= self._sections[place].level:
                break
            found.update(row.role for row in self._sections[later].rows)
        return bool(found & (_OF_A_REGION | _OF_A_LOCATION | {"aspect", "faces"}))


def _role(section: Section) -> str:
    return role_of(section.title[:SHORT_TEXT].strip("*_: "))


def _put_in_order(leaf: Leaf) -> None:
    leaf.holds.sort(key=lambda held: list(HOLDERS).index(held.kind))


def _gathered(found: list[tuple[PurePosixPath, Leaf]]) -> list[Leaf]:
    """A note in a folder that is named after a place lies within it; a Face's joins that Face."""
    places = {fold(leaf.name): leaf for _, leaf in found if leaf.kind in ("region", "location")}
    faces = {
        fold(leaf.name): (path, leaf)
        for path, top in found
        for leaf in top.walk()
        if leaf.kind == "face" and leaf is not top
    }
    leaves = []
    for path, leaf in found:
        listed_in, face = faces.get(fold(leaf.name), (path, leaf))
        folders = (places.get(fold(folder)) for folder in reversed(path.parts[:-1]))
        holder = next((one for one in folders if one and one.kind in HOLDERS[leaf.kind]), None)
        if leaf.kind == "face" and listed_in != path:
            face.pieces += leaf.pieces
        elif holder:
            holder.holds.append(leaf)
        else:
            leaves.append(leaf)
    for place in places.values():
        _put_in_order(place)
    return leaves


def _remarks(tops: list[Leaf], leaves: list[Leaf]) -> Iterator[str]:
    for leaf in tops:
        if leaf.kind == "location":
            yield f"The location {quoted(leaf.name)} is in no region."
    for leaf in leaves:
        if leaf.kind == "note" and _looks_like_places(leaf):
            yield (
                f"{quoted(leaf.name)} is kept whole as a note. To have its places read, give each "
                "a heading: # for a region, ## Locations, and ### for a location."
            )
    names = Counter(fold(leaf.name) for leaf in leaves)
    for leaf in leaves:
        if (count := names.pop(fold(leaf.name), 0)) > 1:
            yield f"{count} pages are named {quoted(leaf.name)}. A link leads to the nearest."


def _looks_like_places(leaf: Leaf) -> bool:
    return any(re.search(r"(?im)^(aspect|faces?):", piece.text) for piece in leaf.pieces)
