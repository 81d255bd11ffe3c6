"""Offers, and the steps that wait for an answer to one."""

from collections.abc import Callable, Hashable, Iterable
from typing import ClassVar, Self

from msgspec import Struct

from tableside.engine.forms.ask import Ask
from tableside.engine.panels import Panel
from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, Audience, Record
from tableside.engine.sight import Sight
from tableside.engine.view import Weight

Effect = Callable[[Play], "Step | None"]
"""Does what was chosen. For a step's offer it returns the step that follows, which takes the same
id, or None to end the procedure. For any other offer it may return a step to open."""

Form = Callable[[Ask], Effect]
"""Asks its questions in order, and returns the effect of those answers. It runs for each preview,
so it must change nothing."""


class Offer(Struct, frozen=True):
    """One thing that somebody may do now. It has either `do`, for one tap, or a `form`."""

    verb: str
    label: str
    by: str
    """A character's id, a seat's id, `GM`, `PLAYERS` or `ANYONE`."""
    do: Effect | None = None
    form: Form | None = None
    about: str = ""
    """The id of the record on whose panel it is shown."""
    help: str = ""
    ruling: bool = False
    """Whether the rule behind it is ours, and not its source's."""
    weight: Weight | None = None
    """By default a step's offer is a `prompt`, a game's other moves `move`, and edits `quiet`."""
    basis: Hashable = None
    """Plain values that an answer relies on. If one changes, an answer on its way is stale."""
    grave: bool = False
    anonymous: bool = False
    rolls_for: tuple[str, ...] = ()
    """Whose dice it rolls, if not those of `by`. It lets a reroll after an undo be labelled."""
    page: str = ""
    """The id of an atlas page. A screen that can open that page does so, in place of `do`."""
    all_in_lines: bool = False
    """Whether its lines hold all of its answers, so that the log need not store them twice."""
    unlisted: bool = False
    """Keeps it out of a browser's menus, because a tap or another control there does the same."""


class Step(Record, frozen=True, kw_only=True):
    """A stage of a procedure that waits for input. It holds all that the procedure knows so far.

    Like any record, it must hold nothing that its audience may not know.
    """

    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False
    phase: ClassVar[str] = ""
    """Steps that share a phase accept each other's answers, if they make the same offer."""
    waits_with_scene: ClassVar[bool] = False
    """Whether the scene may be left while it is open. It then goes with what it cannot do without,
    as a turn goes with its conflict, and is open again on the return."""

    @property
    def holds_result(self) -> bool:
        """Whether a roll or a payment is lost if another action ends it. If so, the story says that
        it was dropped, and the GM is warned first. Set `holds_result = False` where nothing is."""
        return True

    def heading(self, sight: Sight) -> str:
        """What is being decided, in a few words."""
        return self.called

    def dropped_as(self, sight: Sight) -> str:
        """What the story calls it if its result is dropped."""
        return self.heading(sight)

    def situation(self, sight: Sight) -> str:
        """What to bear in mind while answering, such as the goal or the stakes, in a line."""
        return ""

    def offers(self, sight: Sight) -> Iterable[Offer]:
        raise NotImplementedError

    def panels(self, sight: Sight) -> Iterable[Panel]:
        return ()

    def skip(self, play: Play) -> "Step | None":
        """Override it to let the GM move on without the answers that are still owed."""
        raise NotImplementedError

    def cancel(self, play: Play) -> "Step | None":
        """The GM calls the procedure off. Override it to give back what it holds."""
        return None

    def without(self, gone: str) -> Self | None:
        return None
