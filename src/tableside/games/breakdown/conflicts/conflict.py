"""A Conflict: who is in it, on which side, and what they have rolled."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tableside.kit import GM, Die, Handful, Id, Play, Record, Sight, Step

from ..calculator import MOST_DARKNESS
from ..opening import Opening, name_of
from ..pro import Pro
from ..reading import HIGHEST_SUCCESS, Reading, Side, Tone, read
from ..threat import Threat, strength_of


class Part(Struct, frozen=True):
    """What one Pro, or Darkness as `GM`, brings to a Conflict."""

    who: Id
    chosen: bool = False
    """Whether this party has stated its Approach."""
    pool: Tone | None = None
    """The pool to roll, or None for a party that has chosen and has no dice."""
    helps: Id = ""
    broken: bool = False
    stakes: str = ""
    accepted: bool = False
    faces: tuple[int, ...] | None = None
    allies: int = 0
    """The dice that other forces add to Darkness's threat, in this Conflict alone."""

    @property
    def side(self) -> str:
        """Returns the id of whoever leads this party's side."""
        return self.helps or self.who

    def dice(self, threat: str, sight: Sight) -> int | None:
        """Returns how many dice this party rolls, or None if this sight cannot tell."""
        if self.faces is not None:
            return len(self.faces)
        if self.pool == "darkness":
            strength = strength_of(threat, sight)
            return min(strength.dice + self.allies, MOST_DARKNESS) if strength else None
        if self.pool is None or (pro := sight.get(Pro, self.who)).broken:
            return 0
        return rolled_of(pro.dice(self.pool), helping=bool(self.helps))


def rolled_of(dice: int, *, helping: bool) -> int:
    """Returns how many of these dice are rolled. A helper rolls half, rounded up."""
    return (dice + 1) // 2 if helping else dice


class Seize(Struct, frozen=True):
    who: Id
    against: Id
    opening: Id
    opened: bool = False
    """Whether the Seize started the Conflict."""
    drawn: bool = False
    """Whether the Seize has survived a draw with another that came at the same time."""


class Conflict(Struct, frozen=True, dict=True):
    parts: tuple[Part, ...]
    """The parties, in the order in which they joined."""
    initiative: Id = ""
    """Who has the initiative. It is blank while that is whichever Pro leads."""
    threat: Id = ""
    seize: Seize | None = None
    held: bool = False
    """Whether Darkness has had its say over the Tone, by telling or by holding it."""

    def part(self, who: str) -> Part | None:
        for part in self.parts:
            if part.who == who:
                return part
        return None

    def with_part(self, part: Part) -> Self:
        if self.part(part.who) is None:
            return replace(self, parts=(*self.parts, part))
        return replace(self, parts=tuple(part if p.who == part.who else p for p in self.parts))

    @cached_property
    def leaders(self) -> list[Part]:
        """Returns each side's leader, in the order that wins ties: initiative, then joining."""
        pros = [part for part in self.parts if part.who != GM]
        first = self.part(self.initiative) or (pros or self.parts)[0]
        leaders, side = [part for part in self.parts if not part.helps], first.side
        return sorted(leaders, key=lambda part: part.who != side)

    @property
    def contenders(self) -> list[Part]:
        """Returns the leaders who can win. A Broken Pro never does."""
        return [leader for leader in self.leaders if not leader.broken]

    def side(self, leader: Part) -> list[Part]:
        return [leader, *(part for part in self.parts if part.helps == leader.who)]

    @property
    def unrolled(self) -> list[Part]:
        return [part for part in self.parts if part.pool and part.faces is None]

    @cached_property
    def reading(self) -> Reading:
        def rolled(parts: Iterable[Part]) -> Side:
            return [(part.pool, part.faces) for part in parts if part.pool and part.faces]

        reading = read([rolled(self.side(leader)) for leader in self.contenders] or [[]])
        if len(self.contenders) == len(self.leaders):
            return reading
        # The helpers of one who has since Broken cannot win, but their dice count for the Tone.
        return reading._replace(hands=read([rolled(self.parts)]).hands)

    @property
    def winner(self) -> str:
        if self.seize:
            return self.seize.who
        contenders = self.contenders
        return contenders[self.reading.winner].who if contenders else GM

    def called(self, who: str, sight: Sight) -> str:
        """Returns a Pro's name, or that of Darkness's threat."""
        threat = sight.public().find(Threat, self.threat) if who == GM else None
        return threat.name if threat and not threat.passing else name_of(who, sight)

    def title(self, sight: Sight) -> str:
        leaders = sorted(self.leaders, key=lambda part: part.who == GM)
        names = [self.called(part.who, sight) for part in leaders]
        return " against ".join(names if len(names) > 1 else ["The Pros", *names])

    def shown(self, sight: Sight) -> list[Handful]:
        """Returns all the dice by side for a story line, once they have all been rolled."""
        if self.unrolled or not all(part.chosen for part in self.parts):
            return []
        return [one for lead in self.leaders for one in self.handfuls(self.side(lead), sight)]

    def handfuls(self, parts: list[Part], sight: Sight) -> Iterator[Handful]:
        for part in parts:
            if part.pool and (count := part.dice(self.threat, sight)):
                faces = sorted(part.faces or (), reverse=True)
                dice = [Die(6, f, "good" if f <= HIGHEST_SUCCESS else "") for f in faces]
                name = self.called(part.who, sight)
                label = name if part.who == GM else f"{name}: {part.pool.title()}"
                yield Handful(label, tuple(dice or [Die(6)] * count), part.pool)


class Stage(Step, frozen=True, kw_only=True):
    """A step of a Conflict."""

    conflict: Conflict

    def heading(self, sight: Sight) -> str:
        return "Conflict"

    def dropped_as(self, sight: Sight) -> str:
        return self.conflict.title(sight)

    def situation(self, sight: Sight) -> str:
        return self.conflict.title(sight)

    def without(self, gone: str) -> Self | None:
        conflict = self.conflict
        if gone != conflict.threat:
            return None if conflict.part(gone) else self
        if any(part.who == GM for part in conflict.unrolled):
            return None
        # Darkness may clear a beaten threat away before its Conflict is played out.
        return replace(self, conflict=replace(conflict, threat=""))

    def cancel(self, play: Play) -> Step | None:
        give_back(self.conflict.seize, play)
        return None


def give_back(seize: Seize | None, play: Play) -> None:
    """Returns the Opening of a Seize that came to nothing."""
    if seize is None or not (seize.who == GM or play.find(Pro, seize.who)):
        return
    if opening := play.find(Opening, seize.opening):
        play.change(opening, holder=seize.who)
        play.announce(f"{name_of(seize.who, play)} takes the Opening back.", style="aside")


def call_off_if_deserted(play: Play, before: Stage | None, after: Stage | None) -> None:
    """Calls off a Conflict that ended because one of its sides was deleted."""
    if before and after is None:
        conflict = before.conflict
        needed = [part.who for part in conflict.parts if part.who != GM]
        if not all(play.find(Record, id) for id in filter(None, [*needed, conflict.threat])):
            play.announce("That ends the Conflict.", style="aside")
            before.cancel(play)


def clear_passing(play: Play, before: Stage | None, after: Stage | None) -> None:
    """Removes a threat with no name once its Conflict no longer faces it."""
    if before and not (after and after.conflict.threat == before.conflict.threat):
        threat = play.find(Threat, before.conflict.threat)
        if threat and threat.passing:
            play.remove(threat)
            if strength := strength_of(threat.id, play):
                play.remove(strength)
