"""The evidence by which a note or a heading is a region, a location or a Face."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.exchange.markdown.scanning import HeadingSection, MarkdownLine
from tableside.table.atlas.labels import role_of
from tableside.table.atlas.records import Kind

_OF_A_REGION = {"archetype", "inspiration", "theme", "twist"}
_OF_A_LOCATION = {"description", "theme", "threat"}
_STATED: dict[str, Kind] = {
    "region": "region",
    "location": "location",
    "face": "face",
    "npc": "face",
}
_NAMES_SOMEONE = re.compile(r"\s[-‐-―−]+\s|\[")


def stated_kind(properties: Mapping[str, list[str]]) -> Kind | None:
    """Returns the kind that front matter gives, as in `type: npc`."""
    values = (value.lower() for key in ("kind", "type") for value in properties.get(key, ()))
    return next((_STATED[value] for value in values if value in _STATED), None)


def role_of_heading(section: HeadingSection) -> str:
    return role_of(section.title[:SHORT_TEXT].strip("*_: "))


def kind_by_roles(roles: set[str]) -> Kind | None:
    if len(roles & _OF_A_REGION) > 1 and ("aspect" not in roles or "archetype" in roles):
        return "region"
    if roles & _OF_A_LOCATION and roles & {"aspect", "faces"}:
        return "location"
    if {"aspect", "faces"} <= roles:
        return "location"
    return "face" if {"concept", "trait"} <= roles else None


def kind_by_labels(sections: Sequence[HeadingSection], place: int) -> Kind | None:
    labels = _roles(sections[place].rows)
    if labels.count("archetype") > 1 or labels.count("description") > 1:
        return None  # Several places with no headings to part them.
    roles = set(labels)
    level = sections[place].level
    # Headings just below it may stand for labels. A file's own page takes none below a title.
    for later in range(place + 1, len(sections)):
        below = sections[later]
        if below.level <= level or below.kind or (not place and not role_of_heading(below)):
            break
        if below.level == sections[place + 1].level:
            roles.add(role_of_heading(below))
    if "locations" in roles and (roles & _OF_A_REGION or _lists_locations(sections, place)):
        return "region"
    return kind_by_roles(roles)


def _roles(rows: Iterable[MarkdownLine]) -> list[str]:
    return [row.role for row in rows if row.role and not _describes_a_face(row)]


def _describes_a_face(row: MarkdownLine) -> bool:
    """Says whether a row with the label "Face" only describes someone.

    `Face: round and pale` is about a person's looks, and lists nobody.
    """
    value = row.text[row.value :]
    return row.label.lower() == "face" and value[:1].islower() and not _NAMES_SOMEONE.search(value)


def _lists_locations(sections: Sequence[HeadingSection], place: int) -> bool:
    """Tells a region's "Locations" from any other, by the labelled places that follow it."""
    is_listing = any(row.role == "locations" for row in sections[place].rows)
    level = sections[place].level
    for later in range(place + 1, len(sections)):
        section = sections[later]
        if section.level <= sections[place].level:
            break
        if role_of_heading(section) == "locations":
            is_listing, level = True, section.level
        elif section.level <= level:
            is_listing = False
        elif is_listing and {*_OF_A_LOCATION, "aspect", "faces"}.intersection(_roles(section.rows)):
            return True
    return False
