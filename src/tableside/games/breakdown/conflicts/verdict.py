"""The dice are down: Darkness may drop out of the Tone, anyone may Seize, the winner narrates."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tableside.kit import GM, Ask, Choice, Effect, Offer, Panel, Play, Sight, Step
from tableside.kit.text import listed

from ..debts import UnsaidTone
from ..opening import name_of
from ..pro import Pro
from ..reading import TONES, Tone
from ..reasons import COLOURING, why_tone, why_winner
from ..reference import REFERENCE
from .aftermath import Aftermath
from .conflict import Conflict, Stage
from .seize import seize_offers
from .stage import stage
from .stakes import settle_stakes


class Verdict(Stage, frozen=True, kw_only=True, tag="breakdown.verdict/1"):
    tones: tuple[Tone, ...]
    """The Tone, or those that the winner chooses from."""
    may_drop: bool = False
    """Whether Darkness has yet to say if it drops out, which would change the Tone."""

    @classmethod
    def begin(cls, conflict: Conflict, play: Play) -> "Verdict":
        for part in conflict.parts:
            if part.who != GM and part.faces is None and play.get(Pro, part.who).broken:
                conflict = conflict.with_part(replace(part, broken=True))
        reading, winner = conflict.reading, conflict.winner
        if conflict.seize:
            won = f"{name_of(winner, play)} wins by Seizing Narration."
        elif len(conflict.contenders) < 2:
            won = f"{name_of(winner, play)} wins: a Broken Pro cannot."
        else:
            names = [name_of(part.who, play) for part in conflict.contenders]
            won = why_winner(reading, names, initiative=not conflict.leaders[0].broken)
        tone = f"The Tone is {_either(reading.tones)}." if reading.hands else why_tone(reading)
        play.announce(
            f"{won} {why_tone(reading)}",
            outcome=f"{name_of(winner, play)} wins. {tone}",
            dice=conflict.shown(play),
            style="result",
            mood="bad" if winner == GM else "mixed" if reading.tones == ("darkness",) else "good",
            about=next(
                who for who in (winner, *(part.who for part in conflict.parts)) if who != GM
            ),
        )
        may_drop = reading.tones_without_darkness != reading.tones
        return cls(conflict=conflict, tones=reading.tones or TONES, may_drop=may_drop)

    @property
    def awaits_darkness(self) -> bool:
        """Says whether the Tone is settled as Darkness, who has yet to say how it plays out."""
        return self.tones == ("darkness",) and not (self.may_drop or self.conflict.held)

    def heading(self, sight: Sight) -> str:
        return "Settling the Tone" if self.may_drop else "Narration"

    def panels(self, sight: Sight) -> Iterator[Panel]:
        yield stage(self, sight, self.tones)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        if self.may_drop:
            help = REFERENCE.help("Dropping out")
            yield Offer("set-tone", "Darkness or not?", GM, form=self._ask_drop, help=help)
        else:
            help = REFERENCE.help("Narrate")
            winner = self.conflict.winner
            label = f"Narrate, in a Tone of {_either(self.tones)}"
            yield Offer("narrate", label, winner, form=self._ask_narration, help=help)
        yield from seize_offers(self, sight)

    def skip(self, play: Play) -> Step | None:
        return self._stay(play) if self.may_drop else self._narrate(self.tones[0], "", play)

    def _ask_drop(self, ask: Ask) -> Effect:
        dropped = self.conflict.reading.tones_without_darkness
        choices = [
            Choice("stay", "Stay in", f"The Tone is {_either(self.tones)}"),
            Choice("drop", "Drop out", f"The Tone is {_either(dropped)}"),
        ]
        drop = ask.one_of("darkness", "Your top die is tied", choices, default="stay") == "drop"
        ask.confirm = "Drop out" if drop else "Stay in"
        return partial(self._drop, dropped) if drop else self._stay

    def _stay(self, play: Play) -> Step:
        play.announce("Darkness stays in the Tone.")
        return replace(self, may_drop=False)

    def _drop(self, tones: tuple[Tone, ...], play: Play) -> Step:
        sentence = f"Darkness drops out. The Tone is {_either(tones)}."
        play.announce(sentence, dice=self.conflict.shown(play), style="result")
        return replace(self, tones=tones, may_drop=False)

    def _ask_narration(self, ask: Ask) -> Effect:
        tone = self.tones[0]
        if len(self.tones) > 1:
            choices = [Choice(tone, tone.title(), COLOURING[tone]) for tone in self.tones]
            tone = ask.one_of("tone", "The Tone is tied: you choose", choices, default=tone)
        example = f"{tone.title()}: {COLOURING[tone]}"
        words = ask.text("words", "Say it aloud, or write it", long=True, example=example)
        ask.confirm = "Narrate"
        return partial(self._narrate, tone, words)

    def _narrate(self, tone: Tone, words: str, play: Play) -> Step | None:
        winner = self.conflict.winner
        sentence = f"{name_of(winner, play)} narrates, in a Tone of {tone.title()}."
        play.announce(sentence, quote=words, style="result" if words else "", about=winner)
        settle_stakes(self.conflict, play)
        if tone == "darkness" and not self.conflict.held:
            play.put(UnsaidTone(title=self.conflict.title(play)))
        return Aftermath.begin(self.conflict, tone, play)


def _either(tones: tuple[Tone, ...]) -> str:
    return listed((tone.title() for tone in tones), "or")
