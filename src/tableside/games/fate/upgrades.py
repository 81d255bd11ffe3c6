"""Takes up what earlier versions of Fate stored."""

from collections.abc import Sequence
from typing import ClassVar

from tableside.kit import GM_ONLY, Audience, Id, Play, Record, Scene, on_scene_start
from tableside.kit.maps import attach
from tableside.kit.sheets import SceneCard
from tableside.kit.table import PlannedScene, Stored

from .adopt import furnish
from .aspect import Aspect


class Props(Record, frozen=True, kw_only=True, tag="fate.props/1"):
    """The aspects of an imported scene, which were once listed beside it until it started."""

    scene: Id
    shown: tuple[str, ...]
    secret: tuple[str, ...]
    audience: Audience = GM_ONLY

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    @property
    def cards(self) -> list[SceneCard]:
        shown = [SceneCard(title) for title in self.shown]
        return shown + [SceneCard(title, secret=True) for title in self.secret]


def refile(play: Play, stored: Sequence[Stored]) -> None:
    """Gives an imported scene the aspects that were listed beside it."""
    for props in play.all(Props):
        if play.find(PlannedScene, props.scene):
            furnish(play, props.scene, props.cards)
            play.discard(props.id)


def _lay_props(play: Play, scene: Scene) -> None:
    """Turns a scene's stored list of props into aspects.

    Undoing the start of such a scene brings its list back, for when it starts again.
    """
    for props in play.all(Props):
        if props.scene == scene.id:
            play.remove(props)
            for card in props.cards:
                attach(play, Aspect(text=card.title, on="", secret=card.secret))


LAY_PROPS = on_scene_start(_lay_props)
