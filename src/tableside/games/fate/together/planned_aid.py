"""What the invokes that were named beforehand add to the rolls of a contest."""

from tableside.kit import Play, Sight

from ..points.next_roll import invokes_to_come, with_planned_invokes
from ..roll import Effort, Roll
from .contest import Comparison, Entrant, Team
from .odds import Lead


def aid_for(effort: Effort, sight: Sight) -> int:
    """Returns what allies have promised to add to a roll, and can pay for."""
    return sum(invokes_to_come(Roll(effort), Comparison("", 0), sight).changes)


def lead_of(team: Team, sight: Sight) -> Lead:
    """Returns how a side stands in the present exchange, with the aid that is to come."""
    if team.roller and (effort := team.roller.effort):
        return effort.total + aid_for(effort, sight), True
    if not team.ready:
        return None
    effort = team.best(sight, now=True)
    return effort.base + aid_for(effort, sight), False


def give_aid(rolls: list[tuple[Entrant, Effort]], deed: Comparison, play: Play) -> None:
    """Makes the waiting invokes, once every side has rolled.

    Each is weighed against the best rival with all of that rival's aid. One therefore lapses only
    if the score is the same without it, and the odds can count them all.
    """
    aided = {one.who: effort.total + aid_for(effort, play.public()) for one, effort in rolls}
    for entrant, effort in rolls:
        best = max((total for who, total in aided.items() if who != entrant.who), default=0)
        roll = with_planned_invokes(Roll(effort, difficulty=best), deed, play)
        if roll.used:
            used = (*entrant.used, *(key for _, key in roll.used))
            play.change(entrant, effort=roll.actor, used=used)
