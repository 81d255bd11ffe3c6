"""A scene keeps one id for life: as planned, while it is played, and after it is left."""

from bisect import bisect_right
from operator import attrgetter
from typing import Annotated, ClassVar

from msgspec import Meta, field, structs

from tableside.engine.offer import Step
from tableside.engine.record import EVERYONE, GM_ONLY, UNEDITED, Audience, Id, Record, Words
from tableside.engine.sight import Sight

CONTINUED = " (continued)"
"""Follows a scene's title in the story when it is returned to."""
MOST_SCENES = 2_000

_ORDER = attrgetter("order")


class Scene(Record, frozen=True, kw_only=True, tag="scene/1"):
    """The scene being played. There is at most one."""

    title: str
    text: Annotated[Words, Meta(title="Description")] = ""
    cue: Annotated[str, UNEDITED] = ""
    """A word by which a game knows a kind of scene."""
    resumed: Annotated[bool, UNEDITED] = False
    """Whether it was left, and has been returned to."""
    number: Annotated[int, UNEDITED] = 0
    """Its place in the order in which the scenes were first played."""
    audience: Audience = EVERYONE

    removable: ClassVar[bool] = False


class SceneGuide(Record, frozen=True, kw_only=True, tag="scene-guide/1"):
    """The GM's notes on the scene being played."""

    text: Words
    audience: Audience = GM_ONLY

    edit_is_unlisted: ClassVar[bool] = True
    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the notes on this scene"


class KeptScene(Record, frozen=True, kw_only=True):
    """A scene that is not being played. Its own things are put away under its id."""

    title: str
    text: Words = ""
    """What the players are told."""
    guide: Words = ""
    """The GM's notes."""
    cast: dict[Id, bool] = field(default_factory=dict)
    """The people who come on with it, and whether each starts out of the players' sight."""
    reveals: tuple[Id, ...] = ()
    """Hidden records that come into sight when it starts."""
    cue: str = ""
    order: int = 0
    """Its place among those of its kind. Zero puts it last, in the order of their making."""
    audience: Audience = GM_ONLY

    shelved: ClassVar[bool] = True


class PlannedScene(KeptScene, frozen=True, kw_only=True, tag="planned-scene/1"):
    """A scene that has yet to be played."""

    shows: dict[Id, tuple[int, ...]] = field(default_factory=dict)
    """The atlas pages that it reveals when it starts, each with the checksums of its pieces."""


class LeftScene(KeptScene, frozen=True, kw_only=True, tag="left-scene/1"):
    """A scene that was played, as it stood when it was left."""

    number: int = 0
    """Its place in the order in which the scenes were first played."""


class Companion(Record, frozen=True, kw_only=True, tag="companion/1"):
    """Marks someone or something that the GM brings along from scene to scene."""

    who: Id
    audience: Audience = GM_ONLY

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


class Session(Record, frozen=True, kw_only=True, tag="session/1"):
    number: int = 1
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


def as_plan(kept: KeptScene) -> PlannedScene:
    """The scene as one that has yet to be played, with no place among those to come."""
    fields = structs.asdict(structs.replace(kept, order=0))
    fields.pop("number", None)
    return PlannedScene(**fields)


def scenes_to_come(sight: Sight) -> list[PlannedScene]:
    scenes = sorted(sight.all(PlannedScene), key=_ORDER)
    unplaced = bisect_right(scenes, 0, key=_ORDER)
    return scenes[unplaced:] + scenes[:unplaced]


def scenes_left(sight: Sight) -> list[LeftScene]:
    """Lists the scenes that were left, in the order in which they were last left."""
    return sorted(sight.all(LeftScene), key=_ORDER)


def last_left(sight: Sight) -> LeftScene | None:
    return max(sight.all(LeftScene), key=_ORDER, default=None)


def is_busy(sight: Sight) -> bool:
    """Says whether a prompt is open that must be finished before the scene can change."""
    return bool(sight.ids_where(Step, "waits_with_scene", False))
