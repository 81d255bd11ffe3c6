"""A roll whose dice are kept while someone or something that it needs is out of play."""

from collections.abc import Iterator
from typing import Self

from msgspec import structs

from tableside.kit import GM, Offer, Play, Record, Sight, watch

from .conflict import FateStep
from .invoking import Invoking, Spin
from .roll_step import AnyDeed, RollStep
from .rolling import Defence
from .stunt_uses import StuntUse, refund_all_but
from .travel import Travel

Rolled = Defence | Spin | Invoking | Travel


class PausedRoll(FateStep, frozen=True, kw_only=True, tag="fate.paused-roll/1"):
    """Holds `step` in its place, and gives it back unchanged when it can go on."""

    step: Rolled

    def without(self, gone: str) -> Self | None:
        step = self.step.without(gone)
        return structs.replace(self, step=step) if step else None

    def heading(self, sight: Sight) -> str:
        return "A roll is on hold"

    def dropped_as(self, sight: Sight) -> str:
        needed = (*self.step.needed_characters(), *self.step.needed_records())
        in_sight = all(sight.find(Record, id) for id in needed if id)
        return self.step.dropped_as(sight) if in_sight else "the roll that was on hold"

    def situation(self, sight: Sight) -> str:
        return "Someone or something in it is out of play. It goes on if they come back."

    def offers(self, sight: Sight) -> Iterator[Offer]:
        help = "The dice count for nothing. Stunts are refunded, and aspects are not."
        yield Offer("drop-roll", "Drop the roll", GM, _drop, help=help, grave=True)


def deeds_under_way(sight: Sight) -> list[AnyDeed]:
    """Returns what each unsettled roll is for, whether or not it is on hold."""
    steps = [*sight.all(RollStep), *(one.step for one in sight.all(PausedRoll))]
    return [one.deed for one in steps if isinstance(one, RollStep)]


def pause(play: Play, step: Rolled) -> None:
    play.put(PausedRoll(id=step.id, conflict=step.conflict, step=step))
    play.announce("The roll is on hold: someone or something in it is out of play.", style="aside")


def _drop(play: Play) -> None:
    play.announce("The roll that was on hold is dropped, with no result.", style="aside")


def _refund_stunts(play: Play, before: FateStep | None, after: FateStep | None) -> None:
    """Refunds the stunts of a roll that has ended with no result, however that came about."""
    if isinstance(before, RollStep | PausedRoll) and play.exists(StuntUse):
        steps = [one.step if isinstance(one, PausedRoll) else one for one in play.all(FateStep)]
        efforts = [
            effort for one in steps if isinstance(one, RollStep) for effort in one.roll.efforts
        ]
        refund_all_but(play, [(effort.who, effort.prices) for effort in efforts])


REFUNDS = watch(FateStep, _refund_stunts)
