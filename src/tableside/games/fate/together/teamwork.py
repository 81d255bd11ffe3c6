"""Teamwork: each ally who has the skill adds 1 to a roll."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from tableside.kit import Ask, Play, Sight, named
from tableside.kit.maps import Token

from ..conflict import Conflict, Withdrawal, order_of
from ..reference import REFERENCE
from ..roll import Deed, Effort, Roll
from ..rules import borrowed, ruleset_of
from ..sheet import CROWD, Sheet

HELP_BONUS = 1
LEAST_RANK = 1


def able_helpers(effort: Effort, allies: Iterable[Sheet], sight: Sight) -> list[Sheet]:
    """Returns the allies who have the skill at Average or better. Any approach will do."""
    ruleset = ruleset_of(sight)
    return [
        one
        for one in allies
        if one.id != effort.who
        and one.in_play
        and (ruleset.by_approach or one.rank(effort.skill, ruleset) >= LEAST_RANK)
    ]


def helped(effort: Effort, helpers: Iterable[Sheet]) -> Effort:
    for helper in helpers:
        effort = effort.plus(f"help from {helper.name}", HELP_BONUS)
    return effort


def best_with_help(efforts: Sequence[Effort], allies: Sequence[Sheet], sight: Sight) -> Effort:
    """Returns the effort that is highest once every able ally helps, with that help added."""
    # The able are found once for each skill, since a side can be large.
    by_skill = {one.skill: structs.replace(one, who="") for one in efforts}
    able = {
        skill: {ally.id for ally in able_helpers(effort, allies, sight)}
        for skill, effort in by_skill.items()
    }

    def with_help(one: Effort) -> int:
        return one.base + HELP_BONUS * (len(able[one.skill]) - int(one.who in able[one.skill]))

    best = max(efforts, key=with_help)
    return helped(best, able_helpers(best, allies, sight))


def ask_helpers(ask: Ask, roll: Roll, deed: Deed) -> tuple[Sheet, ...]:
    sight = ask.sight.public()
    able = _within_reach(roll, sight) if roll.conflict else _free_to_help(roll, sight)
    patient = deed.patient(sight)
    able = [one for one in able if one.id != patient]
    if not able:
        return ()
    help = borrowed(REFERENCE.help("Teamwork"), sight, "core", "accelerated")
    return ask.some_of(
        "helpers", "With help from", named(able), priced=True, help=help, tucked=True
    )


def _free_to_help(roll: Roll, sight: Sight) -> list[Sheet]:
    actor, rolling = roll.doer(sight), {effort.who for effort in roll.efforts}
    everyone = sight.all(Sheet)
    if actor.npc and len(everyone) > CROWD:
        return []
    allies = (one for one in everyone if one.side == actor.side and one.id not in rolling)
    return able_helpers(roll.actor, allies, sight)


def _within_reach(roll: Roll, sight: Sight) -> list[Sheet]:
    """Returns the able allies in the actor's zone who have yet to act in this exchange."""
    order = order_of(sight, roll.conflict)
    if order is None:
        return []
    side, busy = roll.doer(sight).side, {*order.acted, *(effort.who for effort in roll.efforts)}
    waiting = (sight.find(Sheet, place.who) for place in order.places if place.who not in busy)
    able = able_helpers(roll.actor, (one for one in waiting if one and one.side == side), sight)
    if not able:
        return []
    map = sight.get(Conflict, roll.conflict).map
    zones = {token.who: token.zone for token in sight.all(Token) if token.map == map}
    gone = {one.who for one in sight.all(Withdrawal) if one.conflict == roll.conflict}
    return [
        one for one in able if zones.get(one.id) == zones[roll.actor.who] and one.id not in gone
    ]


def use_actions(play: Play, conflict: str, helpers: tuple[Sheet, ...]) -> None:
    if helpers and (order := order_of(play, conflict)):
        play.put(structs.replace(order, acted=(*order.acted, *(one.id for one in helpers))))
