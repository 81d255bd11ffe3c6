"""What a GM may choose before a rehearsal."""

from msgspec import Struct

from tableside.bots.results import PastResult


class SceneChoice(Struct):
    id: str
    title: str
    left: bool = False


class HiddenChoice(Struct):
    id: str
    name: str


class DialChoice(Struct):
    name: str
    label: str


class RehearsalChoices(Struct):
    about: str
    lacking: str
    """Why there is nothing to rehearse, or blank."""
    scene: str
    """The id of the scene that was asked for, or blank if that is the one being played."""
    scenes: list[SceneChoice]
    dials: list[DialChoice]
    hidden: list[HiddenChoice]
    revealed: list[str]
    """The names of the hidden things that the bots would find in sight."""
    results: list[PastResult]
    """The scene's last two, the newest first."""
