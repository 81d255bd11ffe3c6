"""Tells the templates of a vault from its notes."""

import json
import re
from collections.abc import Iterator, Mapping

from tableside.exchange.markdown.page_mark import has_mark

SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}
"""The files and keys in which Obsidian's Templates and Templater name their folders."""
LARGEST_SETTINGS = 200_000

_FOLDER = re.compile(r"(?i)(?:^|/)(?:z{1,3}[ _-])?[\W\d_]*?templat(?:es?|er)[^\w/]*/")
_TITLE = re.compile(r"(?m)^# .*")
_PLACEHOLDER = re.compile(r"(?i)\{\{\s*(?:title|name|date|value)\b|<%")


def template_folders(settings: Mapping[str, bytes]) -> Iterator[str]:
    """Yields the folders that a vault's settings name, in lower case and ending in a slash."""
    for path, data in settings.items():
        try:
            folder = json.loads(data)[SETTINGS[path]].strip("/ ")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            continue
        if folder:
            yield f"{folder.lower()}/"


def is_template(path: str, text: str, folders: tuple[str, ...] = ()) -> bool:
    """Says whether a note is a template.

    A template lies in a folder that is set or named for them, or has a placeholder for a title.

    >>> is_template("_Templates/NPC.md", ""), is_template("NPC.md", "# {{title}}")
    (True, True)
    """
    if has_mark(text):
        return False
    if path.lower().startswith(folders) or ("templat" in path.lower() and _FOLDER.search(path)):
        return True
    title = (
        _TITLE.search(text.lstrip("\ufeff").replace("\r", "\n"))
        if "{{" in text or "<%" in text
        else None
    )
    return bool(title and _PLACEHOLDER.search(title[0]))
