"""Invoking an aspect for someone's next roll, or against it, since no roll waits for onlookers."""

from collections import Counter
from typing import ClassVar, Self

from msgspec import structs

from tableside.kit import Id, Play, Sight, on_scene_end
from tableside.kit.maps import Attached

from ..actions.advantage import Maneuver
from ..actions.hazard import Dodge
from ..actions.overcome import Overcome
from ..aspect import Taggable
from ..forecast import InvokesToCome, gains
from ..ladder import rung
from ..roll import Deed, Roll
from ..rules import edition_of
from ..sheet import Sheet
from ..tags import FREE_USE, INVOKE_BONUS, spend_free_tag
from .pool import Pool


class PlannedInvoke(Attached, frozen=True, kw_only=True, tag="fate.planned-invoke/1"):
    """It is paid for only when it is used, so nothing has to be refunded if it lapses."""

    by: Id
    """The ally who gives +2, or blank if the GM raises the difficulty."""
    roller: Id
    text: str
    aspect: Id = ""
    """The aspect's record, or blank for one that is written on the sheet of `owner`."""
    owner: Id = ""

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False
    portable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "The invoke for a next roll"

    def anchors(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.roller, self.by, self.aspect, self.owner)))

    def without(self, gone: str) -> Self | None:
        return None if gone in self.anchors() else self


def gm_payer(sight: Sight) -> Pool | Sheet | None:
    """Returns the pool if it has a Fate point, or else the first opponent who has one."""
    if (pool := sight.first(Pool)) and pool.points:
        return pool
    return next((one for one in _foes(sight) if one.fate_points), None)


def _foes(sight: Sight) -> list[Sheet]:
    return [one for one in sight.all(Sheet) if one.side == "opposition" and one.npc and one.in_play]


def _waiting_for(roll: Roll, deed: Deed, sight: Sight) -> list[PlannedInvoke]:
    """Lists the planned invokes that apply to a roll.

    The GM's come first, since a higher difficulty may give an ally something to gain.
    """
    return [
        plan
        for plan in sorted(sight.all(PlannedInvoke), key=lambda one: bool(one.by))
        if _is_rolling(plan.roller, roll) and (plan.by or has_difficulty(roll, deed))
    ]


def _is_rolling(who: str, roll: Roll) -> bool:
    return any(effort.who == who for effort in roll.efforts)


def _change(plan: PlannedInvoke, roll: Roll) -> int:
    """Returns what an invoke does to the actor's shifts."""
    return INVOKE_BONUS if plan.by and plan.roller == roll.actor.who else -INVOKE_BONUS


def invokes_to_come(roll: Roll, deed: Deed, sight: Sight) -> InvokesToCome:
    """Foresees, for the odds, which invokes `with_planned_invokes` will be able to pay for."""
    spent: Counter[str] = Counter()
    changes = []
    for plan in _waiting_for(roll, deed, sight):
        purses = _purses(plan, roll, sight) if _key(plan, sight) else {}
        if purse := next((one for one, held in purses.items() if held > spent[one]), None):
            spent[purse] += 1
            changes.append(_change(plan, roll))
    return InvokesToCome(tuple(changes), deed.span(edition_of(sight)))


def _purses(plan: PlannedInvoke, roll: Roll, sight: Sight) -> dict[str, int]:
    """Returns how many invokes each record could pay for, in the order in which they are asked."""
    if plan.by:
        ally = sight.get(Sheet, plan.by)
        return {ally.id: ally.fate_points} if _can_aid(ally, roll) else {}
    aspect = sight.find(Taggable, plan.aspect)
    tags = {aspect.id: aspect.free} if aspect and aspect.is_free_for("opposition") else {}
    pools = {pool.id: pool.points for pool in sight.all(Pool)}
    return tags | pools | {foe.id: foe.fate_points for foe in _foes(sight)}


def _can_aid(ally: Sheet, roll: Roll) -> bool:
    return ally.fate_points > 0 and ally.in_play and not _is_rolling(ally.id, roll)


def with_planned_invokes(roll: Roll, deed: Deed, play: Play) -> Roll:
    """Makes the invokes that waited for these dice. One that could gain nothing lapses unpaid."""
    span = deed.span(edition_of(play))
    for plan in _waiting_for(roll, deed, play.public()):
        play.remove(plan)
        key = _key(plan, play.public())
        is_made = key and gains(_change(plan, roll), roll.shifts, span)
        made = (_aid if plan.by else _hinder)(plan, key, roll, play) if is_made else None
        if made is None:
            play.announce(f"The invoke of “{plan.text}” lapses, and costs nothing.", style="aside")
        roll = made or roll
    return roll


def has_difficulty(roll: Roll, deed: Deed) -> bool:
    """Says whether a roll is against a difficulty that an invoke can raise."""
    return roll.defender is None and isinstance(deed, Overcome | Maneuver | Dodge)


def _key(plan: PlannedInvoke, sight: Sight) -> str:
    """Returns the aspect's key among a roll's `used`, or a blank if the aspect is gone."""
    if plan.aspect:
        return plan.aspect if sight.find(Taggable, plan.aspect) else ""
    aspects = sight.get(Sheet, plan.owner).aspects
    return f"{plan.owner}-{aspects.index(plan.text)}" if plan.text in aspects else ""


def _aid(plan: PlannedInvoke, key: str, roll: Roll, play: Play) -> Roll | None:
    ally = play.get(Sheet, plan.by)
    if not _can_aid(ally, roll):
        return None
    return invoke_for_ally(ally, plan.roller, key, plan.text, roll, play)


def invoke_for_ally(ally: Sheet, who: str, key: str, text: str, roll: Roll, play: Play) -> Roll:
    play.put(play.get(Sheet, ally.id).paid(-1))
    before = next(effort for effort in roll.efforts if effort.who == who)
    effort = before.plus(f"aspect of {ally.name}", INVOKE_BONUS)
    name, total = play.get(Sheet, who).name, rung(effort.total)
    sentence = f"{ally.name} invokes “{text}” with 1 Fate point, for {name}: {total}."
    play.announce(sentence, about=ally.id)
    return structs.replace(roll.with_effort(effort), used=(*roll.used, (who, key)))


def _hinder(plan: PlannedInvoke, key: str, roll: Roll, play: Play) -> Roll | None:
    aspect = play.find(Taggable, plan.aspect)
    if aspect and aspect.is_free_for("opposition"):
        price, key = spend_free_tag(play, aspect), FREE_USE + key
    elif payer := gm_payer(play.public()):
        price = "1 Fate point"
        if isinstance(payer, Pool):
            play.change(payer, points=payer.points - 1)
        else:
            play.put(payer.paid(-1))
        if plan.roller == (aspect.on if aspect else plan.owner):
            roller = play.get(Sheet, plan.roller)
            play.change(roller, owed=roller.owed + 1)
    else:
        return None
    difficulty = roll.difficulty + INVOKE_BONUS
    invokes = f"The GM invokes “{plan.text}” with {price}"
    play.announce(f"{invokes}: the difficulty is now {rung(difficulty)}.")
    return structs.replace(roll, difficulty=difficulty, used=(*roll.used, ("", key)))


def _lapse(play: Play, _: object = None) -> None:
    for plan in play.all(PlannedInvoke):
        play.remove(plan)


LAPSE = on_scene_end(_lapse)
