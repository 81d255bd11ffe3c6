"""Everyone rolls their own dice, in any order. The first roll closes the Conflict to others."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from tableside.kit import EVERYONE, GM, Ask, Effect, Offer, Panel, Play, Sight, Step
from tableside.kit.text import listed

from ..opening import name_of
from ..pro import Pro, in_play
from ..reasons import in_dice
from ..reference import REFERENCE
from ..threat import Threat, strength_of
from .conflict import Conflict, Part, Stage
from .forecast import state_odds
from .seize import seize_offers
from .stage import stage
from .stakes import recite_stakes, stated
from .verdict import Verdict


class Rolling(Stage, frozen=True, kw_only=True, tag="breakdown.rolling/1"):
    # All may tap Roll at once: the first roll must not make the others stale.
    phase: ClassVar[str] = "rolling"

    def panels(self, sight: Sight) -> Iterator[Panel]:
        yield stage(self, sight)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        for part in self.conflict.unrolled:
            yield from roll_offer(self.conflict, part, sight)
        yield from roll_all_offer(self.conflict)
        yield from seize_offers(self, sight)


def roll_offer(conflict: Conflict, part: Part, sight: Sight) -> Iterator[Offer]:
    if part.pool:
        # Those who cannot see how many dice it is still see that the table waits for them.
        dice = part.dice(conflict.threat, sight)
        pool = part.pool.title() if dice is None else f"{dice} {part.pool.title()}"
        label = f"{'Roll' if part.accepted else 'Accept, and roll'} {pool}"
        form = partial(_ask_one, conflict, part)
        basis = stated(conflict, but=part.who)
        yield Offer(
            "roll-pool", label, part.who, form=form, help=REFERENCE.help("Winning"), basis=basis
        )


def roll_all_offer(conflict: Conflict) -> Iterator[Offer]:
    if len(conflict.unrolled) > 1:
        form = partial(_ask_all, conflict)
        owed = tuple(part.who for part in conflict.unrolled)
        label = "Roll for everyone"
        yield Offer("roll-all", label, GM, form=form, weight="option", basis=owed, rolls_for=owed)


def _ask_faces(ask: Ask, conflict: Conflict, part: Part, name: str) -> Part:
    dice = part.dice(conflict.threat, ask.sight) or 0
    label = f"{conflict.called(part.who, ask.sight)}: {in_dice(dice)}"
    return replace(part, faces=ask.dice(name, label, [6] * dice, look=part.pool or ""))


def _ask_one(conflict: Conflict, part: Part, ask: Ask) -> Effect:
    if not part.accepted:
        recite_stakes(ask, conflict, part)
    # Once dice are on the table, the odds of a fresh roll would mislead.
    if all(other.faces is None for other in conflict.parts):
        state_odds(ask, conflict, part.who)
        if outside := [pro.name for pro in in_play(ask.sight) if not conflict.part(pro.id)]:
            ask.remark(f"Once you roll, {listed(outside)} can no longer join in.")
    return partial(_roll, conflict, [_ask_faces(ask, conflict, part, "dice")])


def _ask_all(conflict: Conflict, ask: Ask) -> Effect:
    numbered = enumerate(conflict.unrolled, start=1)
    return partial(_roll, conflict, [_ask_faces(ask, conflict, p, f"dice{n}") for n, p in numbered])


def _roll(conflict: Conflict, rolled: list[Part], play: Play) -> Step:
    for part in rolled:
        broken = part.who != GM and play.get(Pro, part.who).broken
        conflict = conflict.with_part(replace(part, accepted=True, broken=broken))
        strength = strength_of(conflict.threat, play) if part.who == GM else None
        if strength and play.public().find(Threat, conflict.threat):
            play.change(strength, audience=EVERYONE)
    if not conflict.unrolled:
        return Verdict.begin(conflict, play)
    for part in rolled:
        dice = list(conflict.handfuls([part], play))
        play.announce(f"{name_of(part.who, play)} rolls.", dice=dice, style="aside")
    return Rolling(conflict=conflict)
