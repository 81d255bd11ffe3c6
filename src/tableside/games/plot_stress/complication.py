"""Complications: trouble rated as a die, with a Plot Stress track capped at that die."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.kit import EVERYONE, GM, Ask, Audience, Effect, Offer, Play, Record, Sight
from tableside.kit.table import KeptWith

from .ladder import Track, as_die, step_down, step_up
from .reference import REFERENCE
from .traits import Rating, Size, size_choice


class Complication(Record, frozen=True, kw_only=True, tag="plot-stress.complication/1"):
    name: str
    die: Size = 6
    stress: Annotated[Rating, Meta(title="Plot Stress")] = 0
    audience: Audience = EVERYONE

    concealable: ClassVar[bool] = True
    is_foe: ClassVar[bool] = True

    @property
    def kept_with(self) -> KeptWith:
        return "scene"

    @property
    def track(self) -> Track:
        return Track(self.name, self.stress, self.die)

    def set_stress(self, play: Play, rating: int) -> None:
        if rating > self.die:
            self._remove(play, f"its Plot Stress is past d{self.die}")
        else:
            play.change(self, stress=rating)
            sentence = f"“{self.name}” has d{rating} Plot Stress, of d{self.die}."
            play.whisper(self.audience, sentence, mood="good")

    def stress_at(self, die: int) -> int:
        """Returns its Stress at a new die, having risen as far. Ruling: no Stress stays none."""
        return min(self.stress, self.die) + die - self.die if self.stress else 0

    def step_up(self, steps: int, play: Play) -> None:
        die = as_die(step_up(self.die, steps))
        stress = self.stress_at(die)
        play.change(self, die=die, stress=stress)
        too = f", and its Plot Stress to d{stress}" if stress else ""
        play.whisper(self.audience, f"“{self.name}” steps up to d{die}{too}.", mood="bad")

    def step_down(self, play: Play, *, keep_stress: bool) -> None:
        die, stress = step_down(self.die), self.stress if keep_stress else 0
        if not die:
            self._remove(play, "it has stepped down from d4")
        elif stress > die:
            self._remove(play, f"its d{stress} Plot Stress is past its new cap of d{die}")
        else:
            play.change(self, die=die, stress=stress)
            anew = ", and its Plot Stress starts anew" if self.stress > stress else ""
            play.whisper(self.audience, f"“{self.name}” steps down to d{die}{anew}.", mood="good")

    def _remove(self, play: Play, why: str) -> None:
        play.delete(self)
        play.whisper(self.audience, f"“{self.name}” is gone: {why}.", style="result", mood="good")


def follow_edits(play: Play, before: Complication | None, after: Complication | None) -> None:
    """Gives an edit the effect that play would have. Stress past the die removes the Complication,
    and a raised die takes its Stress along, unless the GM set that too."""
    if not before or not after or play.find(Complication, after.id) != after:
        return
    if after.track.overcome and after.track != before.track:
        after.set_stress(play, after.stress)
    elif after.die > before.die and after.stress == before.stress != 0:
        stress = before.stress_at(after.die)
        play.change(after, stress=stress)
        play.whisper(after.audience, f"The Plot Stress on “{after.name}” steps up to d{stress}.")


def in_play(sight: Sight) -> list[Complication]:
    return sight.public().all(Complication)


def complication_offers(complication: Complication, sight: Sight) -> Iterator[Offer]:
    if complication.die < 12:
        yield Offer(
            "step-up",
            "Step it up",
            GM,
            form=partial(_ask_steps, complication),
            about=complication.id,
            help=REFERENCE.help("Stepping up a Complication"),
            weight="quiet",
        )


def _ask_steps(complication: Complication, ask: Ask) -> Effect:
    larger = range(step_up(complication.die), 13, 2)
    die = ask.one_of("die", "To", map(size_choice, larger), default=larger[0])
    return partial(complication.step_up, larger.index(die) + 1)
