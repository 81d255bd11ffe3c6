"""What a scene at a location copies from the atlas, and taking back what is then made secret."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from tableside.engine.forms.fields import LONG_TEXT, SHORT_TEXT
from tableside.engine.play import Play, watch
from tableside.engine.record import GM_ONLY
from tableside.table.atlas.excerpts import as_notes, entries_of, for_the_gm, open_places, plain
from tableside.table.atlas.opposition import concept_of
from tableside.table.atlas.records import Page
from tableside.table.cast.people import person_of
from tableside.table.scenes.records import PlannedScene
from tableside.text.phrases import shorten


def description_of(location: Page) -> list[str]:
    return [plain(location.pieces[n].text) for n in open_places(location, "description")]


def aspects_of(location: Page) -> Iterator[str]:
    for place in open_places(location, "aspect"):
        for aspect in entries_of(plain(location.pieces[place].text)):
            yield shorten(aspect, SHORT_TEXT)


def aspect_line(aspect: str) -> str:
    return f"Aspect: {aspect}"


def introduced(face: Page) -> str:
    return _face_line(face.public_name, concept_of(face))


def _face_line(name: str, concept: str) -> str:
    return " – ".join(filter(None, (name, concept)))


def _follow_page(play: Play, before: Page | None, after: Page | None) -> None:
    """Keeps a scene to come from telling what has since been hidden, or a name that was changed."""
    if not (before and after):
        return
    aspects: set[str] = set()
    if before.kind == "face":
        lines = _face_changes(before, after)
    elif before.kind == "location":
        aspects = _hidden_on(after, {*aspects_of(before)} - {*aspects_of(after)})
        hidden = _hidden_on(after, _described(before) - _described(after))
        lines = dict.fromkeys([*hidden, *map(aspect_line, aspects)], "")
    else:
        return
    if lines or before.public_name != after.public_name:
        for scene in play.all(PlannedScene):
            if after.id in scene.shows:
                _take_back(scene, before, after, lines, play)
                for thing in play.held_by(scene.id):
                    if any(aspect in structs.astuple(thing) for aspect in aspects):
                        play.discard(thing.id)


def _described(location: Page) -> set[str]:
    return {line for text in description_of(location) for line in text.split("\n") if line.strip()}


def _hidden_on(page: Page, phrases: set[str]) -> set[str]:
    """Returns those of some phrases, no longer open, that are still on a page for the GM."""
    if not phrases:
        return set()
    words = "".join(word for piece in page.pieces for word in for_the_gm(piece.text).split())
    return {one for one in phrases if "".join(one.removesuffix("…").split()) in words}


def _face_changes(before: Page, after: Page) -> dict[str, str]:
    concept = concept_of(before)
    if _hidden_on(after, {concept} - {concept_of(after)}):
        concept = ""
    old, new = introduced(before), "" if after.secret else _face_line(after.public_name, concept)
    return {} if old == new else {old: new}


def _take_back(
    scene: PlannedScene, before: Page, after: Page, lines: Mapping[str, str], play: Play
) -> None:
    """`lines` gives what replaces each line of the scene's words. A blank takes the line out."""
    told = scene.text.split("\n")
    text = "\n".join(lines.get(line, line) for line in told if lines.get(line) != "")
    kept = [f"Not told: {line}" for line in told if line in lines]
    new = structs.replace(scene, text=text[:LONG_TEXT])
    if kept:
        new = structs.replace(new, guide=as_notes(filter(None, (scene.guide, *kept))))
    if before.kind == "location" and scene.title == before.public_name:
        new = structs.replace(new, title=after.public_name)
    person = person_of(after.id, play) if after.secret and not before.secret else None
    if person and person.id in scene.cast:
        new = structs.replace(new, cast=scene.cast | {person.id: True})
    if new != scene:
        play.put(new)
        play.whisper(GM_ONLY, f"The scene {new.title} has changed to match.", style="aside")


FOLLOW_PAGES = watch(Page, _follow_page)
