"""The check that gains one item for a Collect condition."""

from typing import ClassVar

from tableside.kit import Ask, Id, Play, Sight, Zone

from ..ladder import rung
from ..roll import Deed, Roll, ask_skill
from ..skills import Edition, in_edition
from ..victory import Collect, Find
from .stance import Declared, Stance


class Search(Deed, frozen=True, tag="search"):
    victory: Id
    zone: Id

    aim: ClassVar[str] = "to find it"

    @property
    def needs(self) -> int:
        return 0

    @property
    def props(self) -> tuple[str, ...]:
        return self.victory, self.zone

    def span(self, edition: Edition) -> tuple[int, int]:
        return -1, 0

    def doing(self, roll: Roll, sight: Sight) -> str:
        return roll.doer(sight).does(f"search {sight.get(Zone, self.zone).name}")

    def settle(self, roll: Roll, play: Play) -> None:
        actor, zone = roll.doer(play), play.get(Zone, self.zone).name
        goal = play.get(Collect, self.victory)
        if roll.shifts < self.needs:
            roll.tell(play, actor.does(f"find no {goal.item} in {zone}"), won=False)
            return
        lying = (one for one in play.all(Find) if one.anchors() == (self.victory, self.zone))
        find = next(lying, None) or play.put(Find(victory=self.victory, zone=self.zone))
        play.change(find, taken=True)
        found = play.change(goal, found=min(goal.found + 1, goal.count)).found
        roll.tell(play, actor.does(f"find {goal.item} {found} of {goal.count} in {zone}"), won=True)


def searches(stance: Stance) -> list[Collect]:
    """What the actor could look for where they stand, or after a step."""
    return [
        goal
        for goal in stance.arena.sight.all(Collect)
        if goal.conflict == stance.arena.conflict.id and goal.side == stance.sheet.side
        if not goal.met and goal.unsearched(stance.arena).intersection(stance.stands)
    ]


def declare_search(goal: Collect, stance: Stance, ask: Ask) -> Declared[Search]:
    sheet, edition = stance.sheet, stance.arena.edition
    skills = in_edition(goal.skills, edition) or stance.arena.skills("attack", sheet)
    effort = ask_skill(ask, sheet, skills, sheet.best(skills, edition), edition)
    left = goal.unsearched(stance.arena)
    effort, step = stance.ask_step(ask, effort, {id: 0 for id in stance.stands if id in left})
    ask.remark(f"It takes {rung(goal.difficulty)} or better.")
    roll = stance.roll(effort, difficulty=goal.difficulty)
    return Declared(roll, Search(goal.id, step or stance.here.id), step)
