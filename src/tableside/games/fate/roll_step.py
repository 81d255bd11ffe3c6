"""What every step of a roll holds: the roll so far, and what it is for."""

from typing import Self

from tableside.kit import Sight

from .actions.advantage import Maneuver
from .actions.attack import Attack
from .actions.block import Block
from .actions.check import Check
from .actions.hazard import Dodge
from .actions.move import Move, MoveOther
from .actions.obstacle import Clear
from .actions.search import Search
from .conflict import FateStep
from .healing.treatment import Treatment
from .roll import Roll
from .together.advantage import ContestAdvantage
from .together.challenge import Attempt
from .together.contest import Comparison

AnyDeed = (
    Attack
    | Maneuver
    | Move
    | MoveOther
    | Block
    | Search
    | Check
    | Clear
    | Dodge
    | Treatment
    | Attempt
    | Comparison
    | ContestAdvantage
)


class RollStep(FateStep, frozen=True, kw_only=True):
    roll: Roll
    deed: AnyDeed

    def needed_characters(self) -> tuple[str, ...]:
        return (*(effort.who for effort in self.roll.efforts), *self.deed.needed_characters)

    def needed_records(self) -> tuple[str, ...]:
        return self.deed.needed_records

    def without(self, gone: str) -> Self | None:
        """Ends the step only for a record that it needs. An invoked aspect has done its work."""
        return (
            None
            if gone in (self.conflict, *self.needed_characters(), *self.needed_records())
            else self
        )

    def dropped_as(self, sight: Sight) -> str:
        return self.deed.doing(self.roll, sight)

    def heading(self, sight: Sight) -> str:
        """Says how the roll stands."""
        shifts, needs = self.roll.shifts, self.deed.needs
        if shifts >= needs:
            return f"{self.roll.doer(sight).name} would {self.deed.success(self.roll, sight)}"
        return self.roll.doer(sight).does(f"need {needs - shifts} more {self.deed.aim}")
