"""A map typed in a few lines, such as `Gate > Yard > Keep 3/1`."""

import re
from itertools import pairwise

from msgspec import Struct

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.refusal import Refusal
from tableside.table.zones.records import HIGHEST_BORDER, MOST_ZONES
from tableside.text.names import name_key
from tableside.text.phrases import quoted

_ARROW = re.compile(r"<?[-–—=]{0,2}>|[→↔]|\s[-–—]{1,2}\s")
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,3}[.)])\s")
_BORDER = re.compile(r"(.+) \(?(\d+) ?/ ?(\d+)\)?")


class Sketch(Struct):
    """A typed map. Zones are keyed by `name_key`, so a name may be typed again in any case."""

    names: dict[str, str] = {}
    borders: dict[str, tuple[int, int]] = {}
    links: list[tuple[str, str]] = []


def read_sketch(text: str) -> Sketch:
    """Reads each line as a chain of linked zones. A name may end in its border: enter/leave."""
    sketch = Sketch()
    for line in text.splitlines():
        bullet = _BULLET.match(line)
        parts = _ARROW.split(line[bullet.end() :] if bullet else line)
        sketch.links += pairwise([_note(sketch, part) for part in parts if part.strip()])
    if text and not sketch.names:
        raise Refusal("Name at least one zone.")
    if len(sketch.names) > MOST_ZONES:
        raise Refusal(f"A map holds up to {MOST_ZONES} zones.")
    return sketch


def road_with(sketch: Sketch, road: list[str]) -> list[str]:
    """Returns a road with each new zone beside the one that it is linked to, or at the front."""
    road = [*road]
    for new in [found for found in sketch.names if found not in road]:
        after = (road.index(a) + 1 for a, b in sketch.links if b == new and a in road)
        before = (road.index(b) for a, b in sketch.links if a == new and b in road)
        road.insert(next(after, next(before, len(road))), new)
    onward = dict(pairwise(road))
    for one, other in sketch.links:
        if onward.get(one) != other:
            names = sketch.names[one], sketch.names[other]
            raise Refusal(f"A road has no branches, so {names[0]} cannot lead to {names[1]}.")
    return road


def _note(sketch: Sketch, part: str) -> str:
    name = " ".join(part.split())
    if len(name) > SHORT_TEXT:
        raise Refusal(f"The name {quoted(name)} is too long. Put > between one zone and the next.")
    if bordered := _BORDER.fullmatch(name):
        name, enter, leave = bordered[1], int(bordered[2]), int(bordered[3])
        if max(enter, leave) > HIGHEST_BORDER:
            raise Refusal(f"The border of {quoted(name)} can be at most {HIGHEST_BORDER}.")
        sketch.borders[name_key(name)] = enter, leave
    sketch.names.setdefault(name_key(name), name)
    return name_key(name)
