"""Plot Stress: a track that stands for anything, and with traits of its own a Complex Action."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.kit import EVERYONE, Audience, Play, Record, Sight, Words
from tableside.kit.panels import Mood
from tableside.kit.table import KeptWith

from .ladder import DEFAULT_CAP, Track
from .traits import Cap, Lasts, Rated, Rating


class Toward(StrEnum):
    SUCCESS = "success"
    RUIN = "ruin"


class PlotTrack(Record, frozen=True, kw_only=True, tag="plot-stress.track/1"):
    name: str
    toward: Annotated[Toward, Meta(title="Counts toward the crew's")] = Toward.SUCCESS
    stress: Rating = 0
    cap: Cap = DEFAULT_CAP
    lasts: Lasts = Lasts.SCENE
    traits: Annotated[tuple[Rated, ...], Meta(title="Opposition")] = ()
    outcome: Annotated[Words, Meta(title="What happens when it is overcome")] = ""
    audience: Audience = EVERYONE

    concealable: ClassVar[bool] = True
    is_foe: ClassVar[bool] = True

    @property
    def kept_with(self) -> KeptWith:
        return "scene" if self.lasts is Lasts.SCENE else "table"

    @property
    def track(self) -> Track:
        return Track(self.name, self.stress, self.cap)

    def set_stress(self, play: Play, rating: int) -> None:
        if self.track.overcome:  # Another Test got there first.
            return
        if not play.change(self, stress=rating).track.overcome:
            mood: Mood = "bad" if self.toward is Toward.RUIN else "good"
            sentence = f"“{self.name}” rises to d{rating}, of d{self.cap}."
            play.whisper(self.audience, sentence, mood=mood)


def tell_when_overcome(play: Play, before: PlotTrack | None, after: PlotTrack | None) -> None:
    """Announces that a track has passed its cap, whether by a roll or by an edit."""
    if before and after and after.track.overcome and not before.track.overcome:
        ruin = after.toward is Toward.RUIN
        ending = "The worst has come" if ruin else "It is done"
        play.whisper(
            after.audience,
            f"{ending}: “{after.name}” is past its d{after.cap} cap.",
            quote=after.outcome,
            moment="Ruin" if ruin else "Overcome",
            style="result",
            mood="bad" if ruin else "good",
        )


def running(sight: Sight, toward: Toward) -> list[PlotTrack]:
    """Returns the tracks in plain view that a roll can still move."""
    tracks = sight.public().all(PlotTrack)
    return [one for one in tracks if one.toward is toward and not one.track.overcome]
