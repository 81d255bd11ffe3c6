"""What a game tells of a conflict that bots play out: who won, how long it took, what it cost."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tableside.engine.play import Play
from tableside.engine.plugin.policy import Past
from tableside.engine.record import Record
from tableside.engine.sight import Sight
from tableside.text.names import slug

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Cost:
    title: str
    kind: type[Record]
    read: Callable[[Any], int]


def cost(title: str, kind: type[R], read: Callable[[R], int]) -> Cost:
    """Counts every rise in a number that is read from each record of a kind."""
    return Cost(title, kind, read)


@dataclass(frozen=True)
class Dial:
    """A number that makes a conflict harder or easier, and the values that are worth a try."""

    label: str
    now: int
    values: Sequence[int]
    turn: Callable[[int, Play], object]

    @property
    def name(self) -> str:
        """Returns the name by which a command line knows the dial."""
        return slug(self.label)


def dial(label: str, record: Record, field: str, values: Sequence[int]) -> Dial:
    """Makes a dial of one field of a record."""
    return Dial(
        label, getattr(record, field), values, lambda n, play: play.change(record, **{field: n})
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Rehearsal:
    outcomes: tuple[str, ...]
    """Each way that the conflict can end, in a few words. The first is the players' win."""
    outcome: Callable[[Sight, Past], str]
    """Returns the outcome that has come about, or blank. It is asked whenever no step is open."""
    about: str = ""
    """What is played out, and what the bots take for granted."""
    needs: str = ""
    """What must be on the table, for a GM who has nothing to rehearse."""
    ready: Callable[[Sight], bool] = lambda sight: True
    """Says whether the table has what it `needs`, if bots would find moves without that."""
    rounds: str = "Turns"
    """What the game calls the measure of a conflict's length, which is the players' turns."""
    figures: Callable[[Sight, Past], Mapping[str, int]] | None = None
    """Measures more at the end, by title. A figure titled as `rounds` replaces the count."""
    costs: Sequence[Cost] = ()
    dials: Callable[[Sight], Iterable[Dial]] | None = None
    """Lists the dials. House rules that are numbers are dials already."""
