"""The GM's list of a campaign's scenes and people, as the Prepare page shows it."""

from msgspec import Struct

from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.sight import Sight
from tableside.refusal import NotYours
from tableside.table.cast.people import CastMember, cast_list
from tableside.table.pictures.records import Illustration, SceneArt
from tableside.table.scenes import storage
from tableside.table.scenes.records import KeptScene, scenes_left, scenes_to_come
from tableside.table.scenes.rehearsed import last_result
from tableside.text.phrases import shorten

_LONGEST_TEXT = 120


class SceneSummary(Struct, frozen=True):
    id: str
    title: str
    text: str
    """The start of what the players are told."""
    holds: list[str]
    """The names of its people, and then of its chief things."""
    rehearsed: str
    """The last rehearsal's result in a few words; blank if there has been none."""


class Outline(Struct, tag_field="is", tag="outline"):
    played: list[SceneSummary]
    """In the order in which they were last left."""
    now: SceneSummary | None
    to_come: list[SceneSummary]
    cast: list[CastMember]


def outline_of(table: Referee, seat: str) -> Outline:
    viewer = table.viewer(seat)
    if not viewer.is_gm:
        raise NotYours(f"Only the {table.game.gm} can see what is prepared.")
    sight = table.sight(viewer)
    present = storage.present_scene(sight)
    on_the_table = [one for one in sight.all(Record) if one.kept_with == "scene"]
    return Outline(
        [_summary(scene, sight.held_by(scene.id), sight) for scene in scenes_left(sight)],
        _summary(present, on_the_table, sight) if present else None,
        [_summary(scene, sight.held_by(scene.id), sight) for scene in scenes_to_come(sight)],
        cast_list(sight),
    )


def _summary(scene: KeptScene, things: list[Record], sight: Sight) -> SceneSummary:
    people = [person for id in scene.cast if (person := sight.find_anywhere(id))]
    chief = [
        thing
        for thing in things
        if thing.kept_with == "scene" and not isinstance(thing, (Illustration, SceneArt))
    ]
    names = dict.fromkeys(one.called for one in (*people, *chief))
    text = shorten(scene.text, _LONGEST_TEXT)
    return SceneSummary(scene.id, scene.title, text, list(names), last_result(sight, scene.id))
