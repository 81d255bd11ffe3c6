"""After the narration: the Tone moves each Pro's pools, and some Snap or Break."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from msgspec.structs import replace

from tableside.kit import GM, Ask, Choice, Effect, Id, Offer, Panel, Play, Sight, Step

from ..house_rules import HouseRules
from ..pro import BREAK, SNAP, Pro, set_dice
from ..reading import Tone
from ..reference import REFERENCE
from ..relief import Relief, ask_relief, renew_relief
from ..strain import check_snap
from .conflict import Conflict, Part, Stage
from .shifts import Shift, danger, shifts
from .stage import stage


class Aftermath(Stage, frozen=True, kw_only=True, tag="breakdown.aftermath/1"):
    """Asks for each Pro's shift and relief together, so that relief comes before a Break."""

    tone: Tone
    waiting: tuple[Id, ...]

    def heading(self, sight: Sight) -> str:
        return f"After a {self.tone.title()} Tone"

    def situation(self, sight: Sight) -> str:
        return REFERENCE.help("Tone")

    def panels(self, sight: Sight) -> Iterator[Panel]:
        yield stage(self, sight, (self.tone,))

    def without(self, gone: str) -> Self | None:
        """Drops a deleted Pro from the step. The others still take the Tone's effect."""
        if not self.conflict.part(gone):
            return super().without(gone)
        waiting = tuple(who for who in self.waiting if who != gone)
        return replace(self, waiting=waiting) if waiting else None

    def offers(self, sight: Sight) -> Iterator[Offer]:
        for part in self._waiting():
            pro, options = sight.get(Pro, part.who), self._shifts(part, sight)
            if len(options) == 1 and (risk := danger(options[0].on(pro))):
                label = f"{risk}, or find relief"
                label = f"{options[0].words(pro)}: {label}" if options[0].pool else label
                help = REFERENCE.help("Relief")
            else:
                label, help = "Take in the Tone", _help(self.tone, sight)
            ruling = self.tone == "darkness" or len(options) == 1
            form = partial(self._ask, part)
            basis = tuple(options)
            yield Offer("adjust", label, pro.id, form=form, help=help, ruling=ruling, basis=basis)

    def skip(self, play: Play) -> Step | None:
        for part in self._waiting():
            pro = play.get(Pro, part.who)
            _settle(pro, _calmest(pro, self._shifts(part, play)), None, play)
        return None

    def cancel(self, play: Play) -> Step | None:
        return None

    def _waiting(self) -> list[Part]:
        return [part for part in self.conflict.parts if part.who in self.waiting]

    def _shifts(self, part: Part, sight: Sight) -> list[Shift]:
        if part.broken:
            return [Shift()]
        return shifts(sight.get(Pro, part.who), part.pool, self.tone, sight.rules(HouseRules))

    def _ask(self, part: Part, ask: Ask) -> Effect:
        pro, options = ask.sight.get(Pro, part.who), self._shifts(part, ask.sight)
        shift = options[0]
        if len(options) > 1:
            choices = [Choice(s, s.words(pro), _warning(s.on(pro)), value=s.value) for s in options]
            shift = ask.one_of("shift", "Your pools", choices, default=_calmest(pro, options))
        shifted, relief = shift.on(pro), None
        ask.confirm = "Done"
        if risk := danger(shifted):
            relief = ask_relief(ask, shifted, shifted.pools_from(SNAP), f"No relief: {risk}")
            if relief is None:
                ask.confirm = risk
            elif still := danger(Shift(relief.pool, -1).on(shifted)):
                ask.remark(f"That is not enough to avoid a {still}.")
        return partial(self._adjust, pro, shift, relief)

    def _adjust(self, pro: Pro, shift: Shift, relief: Relief | None, play: Play) -> Step | None:
        waiting = tuple(who for who in self.waiting if who != pro.id)
        # Relief may start a Scene, which must know whether this step still needs its threat.
        following = play.change(self, waiting=waiting) if waiting else None
        _settle(pro, shift, relief, play)
        return following

    @classmethod
    def begin(cls, conflict: Conflict, tone: Tone, play: Play) -> Step | None:
        """Does the bookkeeping, and waits only for those who have something to choose."""
        renew_relief(play)
        step = cls(conflict=conflict, tone=tone, waiting=())
        for part in conflict.parts:
            if part.who == GM:
                continue
            pro = play.get(Pro, part.who)
            if part.broken:
                pro = _suffer(pro, play)
            shift, *others = step._shifts(part, play)
            if others or danger(shift.on(pro)):
                step = replace(step, waiting=(*step.waiting, pro.id))
            else:
                _settle(pro, shift, None, play)
        return step if step.waiting else None


def _help(tone: Tone, sight: Sight) -> str:
    if tone == "darkness":
        return REFERENCE.help("After a Darkness Tone", sight.rules(HouseRules))
    return REFERENCE.help("Outcome")


def _warning(pro: Pro) -> str:
    return f"A {danger(pro)}, unless relieved" if danger(pro) else ""


def _calmest(pro: Pro, options: list[Shift]) -> Shift:
    return min(options, key=lambda shift: ("", "Snap", "Break").index(danger(shift.on(pro))))


def _suffer(pro: Pro, play: Play) -> Pro:
    for pool in pro.pools_from(BREAK):
        pro = set_dice(play, pro, pool, BREAK - 1)
        sentence = f"{pro.name} suffers the consequences. {pool.title()} returns to {BREAK - 1}."
        play.announce(sentence, about=pro.id)
    return pro


def _settle(pro: Pro, shift: Shift, relief: Relief | None, play: Play) -> None:
    shifted = settled = shift.on(pro)
    if shift.pool:
        play.announce(f"{pro.name}’s {shift.words(pro)}.", about=pro.id)
    else:
        play.announce(f"The Tone moves none of {pro.name}’s pools.", about=pro.id)
    if relief:
        relief.pay(shifted, play)
        settled = Shift(relief.pool, relief.left(shifted) - shifted.dice(relief.pool)).on(shifted)
    check_snap(play.put(settled), shift.pool if shift.step > 0 else None, play)
