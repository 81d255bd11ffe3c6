"""A contest: its sides, and how they stand in the present exchange."""

from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from tableside.kit import UNEDITED, Id, Play, Sight
from tableside.kit.maps import Attached
from tableside.kit.table import KeptWith
from tableside.kit.text import listed

from ..ladder import Rank
from ..roll import ENDLESS, WITH_STYLE, Deed, Effort, Roll
from ..rules import ruleset_of
from ..sheet import Sheet
from ..skills import Edition
from .challenge import own_skill
from .odds import VICTORIES
from .teamwork import best_with_help

MOST_SIDES = 6

SideNumber = Annotated[int, Meta(ge=1, le=MOST_SIDES)]


class Contest(Attached, frozen=True, kw_only=True, tag="fate.contest/1"):
    name: str
    difficulty: Annotated[
        Rank | None, Meta(title="A difficulty that all roll against, if not against each other")
    ] = None
    victories: Annotated[tuple[int, ...], UNEDITED] = ()
    """The number of a side, once for each victory that it has scored."""
    exchange: Annotated[int, UNEDITED] = 1

    @property
    def kept_with(self) -> KeptWith:
        return "scene"

    def anchors(self) -> tuple[str, ...]:
        return ()

    @property
    def is_won(self) -> bool:
        return any(self.victories.count(side) >= VICTORIES for side in self.victories)


class Entrant(Attached, frozen=True, kw_only=True, tag="fate.entrant/1"):
    """One character's part in a contest. It is hidden, deleted or put away when they are."""

    contest: Annotated[Id, UNEDITED]
    who: Annotated[Id, UNEDITED]
    side: SideNumber
    skill: str
    """The skill that they last rolled, or were asked to."""
    effort: Annotated[Effort | None, UNEDITED] = None
    """Their roll for their side in this exchange."""
    used: Annotated[tuple[str, ...], UNEDITED] = ()
    """The aspects that they have invoked on that roll."""
    stands: Annotated[bool, UNEDITED] = False
    """Whether they have let that roll stand since the efforts last changed."""
    forfeits: Annotated[bool, UNEDITED] = False
    """Whether they have failed to create an advantage in this exchange, and so are out of it."""

    @property
    def called(self) -> str:
        return "the place in the contest"

    def anchors(self) -> tuple[str, ...]:
        return self.contest, self.who


class Team(NamedTuple):
    """Those of one side who are in play."""

    number: int
    members: tuple[tuple[Entrant, Sheet], ...]

    @property
    def name(self) -> str:
        return listed([sheet.name for _, sheet in self.members])

    @property
    def roller(self) -> Entrant | None:
        """Returns the one who has rolled for the side in this exchange, if anyone has."""
        return next((entrant for entrant, _ in self.members if entrant.effort), None)

    @property
    def ready(self) -> list[Sheet]:
        """Returns those who may roll or help in this exchange."""
        return [sheet for entrant, sheet in self.members if not entrant.forfeits]

    @property
    def is_done(self) -> bool:
        return self.roller is not None or not self.ready

    def best(self, sight: Sight, *, now: bool) -> Effort:
        """Returns the side's best effort with all its help, `now` or in a later exchange."""
        members = [(one, sheet) for one, sheet in self.members if not (now and one.forfeits)]
        efforts = [
            Effort.of(sheet, own_skill(entrant.skill, sheet, sight), ruleset_of(sight))
            for entrant, sheet in members
        ]
        return best_with_help(efforts, [sheet for _, sheet in members], sight)


def entrants_of(contest: str, sight: Sight) -> list[Entrant]:
    return [one for one in sight.all(Entrant) if one.contest == contest]


def teams_of(contest: str, sight: Sight) -> list[Team]:
    """Returns the sides that have anyone in play. The rest keep their victories, and wait."""
    return teams_among(entrants_of(contest, sight.public()), sight.public())


def teams_among(entrants: list[Entrant], sight: Sight) -> list[Team]:
    sides: dict[int, list[tuple[Entrant, Sheet]]] = {}
    for entrant in entrants:
        sheet = sight.find(Sheet, entrant.who)
        if sheet and sheet.in_play:
            sides.setdefault(entrant.side, []).append((entrant, sheet))
    return [Team(number, tuple(members)) for number, members in sorted(sides.items())]


class Comparison(Deed, frozen=True, tag="comparison"):
    """Two sides' rolls in an exchange, on which both may invoke before it is scored."""

    contest: Id
    exchange: int
    passive: bool = False

    aim: ClassVar[str] = "to win the exchange"

    @property
    def needed_records(self) -> tuple[str, ...]:
        return (self.contest,)

    def span(self, edition: Edition) -> tuple[int, int]:
        """Returns the range of shifts within which an invoke can change the result.

        Against a difficulty, style does not depend on the margin, so any gain may matter.
        """
        return (-ENDLESS, ENDLESS) if self.passive else (-WITH_STYLE, WITH_STYLE)

    def doing(self, roll: Roll, sight: Sight) -> str:
        return roll.doer(sight).does(f"roll in “{sight.get(Contest, self.contest).called}”")

    def settle(self, roll: Roll, play: Play) -> None:
        if play.get(Contest, self.contest).exchange != self.exchange:
            return
        efforts = {effort.who: effort for effort in roll.efforts}
        rollers = [one for one in entrants_of(self.contest, play) if one.effort]
        changed = any(efforts.get(one.who, one.effort) != one.effort for one in rollers)
        for one in rollers:
            if one.who in efforts:
                used = tuple(key for who, key in roll.used if who == one.who)
                play.change(one, effort=efforts[one.who], used=used, stands=True)
            elif changed:
                play.change(one, stands=False)
