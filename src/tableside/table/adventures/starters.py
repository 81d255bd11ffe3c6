"""Starters that are adventure files."""

import re
import tomllib
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from tableside.engine.plugin.game import Starter


def starters_in(package: str, folder: str, *names: str, shared: str = "") -> tuple[Starter, ...]:
    """Makes a starter of each TOML file in a package's folder, or of those named, in that order.

    Only a file's first lines, with its `title` and `blurb`, are parsed until it is played. The file
    called `shared` is no starter, and is read as the end of each of the others.
    """
    found = {file.name: file for file in (files(package) / folder).iterdir()}
    stems = sorted(name.removesuffix(".toml") for name in found if name.endswith(".toml"))
    ending = [found[f"{shared}.toml"]] if shared else []
    starters = []
    for name in names or [stem for stem in stems if stem != shared]:
        file = found[f"{name}.toml"]
        head = _head(_text(file))
        text = partial(_text, file, *ending)
        starters.append(Starter(name, head["title"], head.get("blurb", ""), text=text))
    return tuple(starters)


def _text(*parts: Traversable) -> str:
    return "\n".join(part.read_text(encoding="utf-8-sig") for part in parts)


def _head(text: str) -> dict[str, str]:
    """Parses what stands before the first heading, such as `[[scenes]]`."""
    heading = re.search(r"^\[\[?[\w.]+\]\]?\s*$", text, re.MULTILINE)
    return tomllib.loads(text[: heading.start()] if heading else text)
