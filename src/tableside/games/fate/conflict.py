"""A conflict on a map, the turn order that it runs on, and the links between conflicts."""

from functools import lru_cache
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, field

from tableside.kit import EVERYONE, GM_ONLY, UNEDITED, Audience, Id, Play, Record, Sight, Step
from tableside.kit.maps import Attached

from .ladder import Rank
from .ruleset import Ruleset
from .sheet import Sheet, Side
from .skills import BOOK_SKILLS, Kind, Use, spelled

_NO_SKILL = "Initiative"


class Conflict(Attached, frozen=True, kw_only=True, tag="fate.conflict/1"):
    """A conflict among all who stand in sight on its map. Its skills replace those of its kind."""

    name: str
    kind: Kind
    map: Annotated[Id, UNEDITED]
    attack: Annotated[tuple[str, ...], Meta(title="Attack skills, if not the usual")] = ()
    block: Annotated[tuple[str, ...], Meta(title="Block skills, if not the usual")] = ()
    maneuver: Annotated[tuple[str, ...], Meta(title="Maneuver skills, if not the usual")] = ()
    move: Annotated[tuple[str, ...], Meta(title="Move skills, if not the usual")] = ()
    close: Annotated[tuple[str, ...], Meta(title="More skills that reach no other zone")] = ()
    harms: Annotated[str, Meta(title="The stress track that hits go to, if not the usual")] = ""
    any_skill: Annotated[bool, Meta(title="Allow any skill")] = False
    resists_moves: Annotated[bool, Meta(title="An opponent in the same zone resists a Move")] = (
        False
    )
    difficulty: Annotated[Rank, Meta(title="Difficulty of a maneuver that nobody opposes")] = 1
    shares_turns: Annotated[bool, Meta(title="Join the turn order that is running")] = False
    state: Annotated[Literal["ready", "running", "over"], UNEDITED] = "ready"
    exchanges: Annotated[int, UNEDITED] = 0
    """How many exchanges have been played to their end."""
    winner: Annotated[Side | None, UNEDITED] = None
    ending: Annotated[str, UNEDITED] = ""
    """Why it is over."""
    inflicted: Annotated[tuple[Id, ...], UNEDITED] = ()
    """The consequences taken in it before its scene was left, which then no longer name it, and
    the characters who took an extreme consequence in it."""

    def anchors(self) -> tuple[str, ...]:
        return (self.map,)

    def initiative(self, sheet: Sheet, ruleset: Ruleset) -> str:
        """Returns the skill that a character rolls. On a list with none for it, no skill counts."""
        return sheet.best(
            _serving(sheet.own(ruleset), self.kind, "initiative") or (_NO_SKILL,), ruleset
        )

    def skills(self, use: Use, ruleset: Ruleset) -> tuple[str, ...]:
        """Returns the skills that serve for an action. Where the list has none, all do."""
        return _skills(ruleset, self.kind, use, getattr(self, use))

    def fitting(self, use: Use, sheet: Sheet, ruleset: Ruleset) -> tuple[str, ...]:
        """Returns the skills that serve one character for an action.

        Skills of unstated use count too, if they are most of what the character has.
        """
        own = sheet.own(ruleset)
        skills = self.skills(use, own)
        if own.by_approach:
            return tuple(
                [one for one in skills if one in own.skills or one in sheet.skills] or own.skills
            )
        if own.edition == "core":
            # A skill that Fate Core lacks, such as Survival, is offered only to those who have it.
            has = sheet.every_skill(ruleset)
            skills = (
                tuple([one for one in skills if one in has or one not in BOOK_SKILLS]) or skills
            )
        if own.open and 2 * len((ranks := sheet.ranks(ruleset)).keys() & own.open) > len(ranks):
            return tuple(dict.fromkeys((*(one for one in skills if one in ranks), *own.open)))
        return skills

    def allowed(self, use: Use, sheet: Sheet, ruleset: Ruleset) -> tuple[str, ...]:
        """Returns the skills that fit, and after them any others that may be tried."""
        fitting = self.fitting(use, sheet, ruleset)
        others = sheet.every_skill(ruleset) if self.any_skill else sheet.own(ruleset).open
        return tuple(dict.fromkeys((*fitting, *others))) if others else fitting

    def close_skills(self, sheet: Sheet, ruleset: Ruleset) -> frozenset[str]:
        """Returns, in lower case, the skills that reach only their user's zone."""
        return _close(sheet.own(ruleset), self.close)


_serving = lru_cache(maxsize=1024)(Ruleset.serving)
_close = lru_cache(maxsize=1024)(Ruleset.close)


@lru_cache(maxsize=1024)
def _skills(ruleset: Ruleset, kind: Kind, use: Use, named: tuple[str, ...]) -> tuple[str, ...]:
    skills = ruleset.named(named)
    if {*skills}.isdisjoint(ruleset.skills) and not BOOK_SKILLS.isdisjoint(map(spelled, named)):
        # The conflict was written for skills that this table's list has nothing like.
        return (*skills, *_skills(ruleset, kind, use, ()))
    return skills or ruleset.serving(kind, use) or ruleset.skills


class Trigger(Record, frozen=True, kw_only=True, tag="fate.trigger/1"):
    """When `cause` is met (a victory) or is over (a conflict), `conflict` starts, or it ends with
    the same winner. It is the GM's secret."""

    cause: Annotated[Id, UNEDITED]
    conflict: Annotated[Id, UNEDITED]
    effect: Literal["start", "end"] = "start"
    audience: Audience = GM_ONLY

    editable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the link between conflicts"


class Withdrawal(Attached, frozen=True, kw_only=True, tag="fate.withdrawal/1"):
    """Someone has conceded one conflict, and stays in any other. Deleting it brings them back."""

    conflict: Id
    who: Id

    editable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the concession"

    def anchors(self) -> tuple[str, ...]:
        return self.conflict, self.who


class InitiativeScore(Struct, frozen=True):
    """Someone's initiative, and the Resolve that breaks a tie."""

    who: Id
    score: int
    resolve: int


class Order(Record, frozen=True, kw_only=True, tag="fate.order/1"):
    """The turn order of one conflict, or of several that share it. `places` is first to last."""

    conflicts: tuple[Id, ...]
    places: tuple[InitiativeScore, ...] = ()
    exchange: int = 1
    acted: tuple[Id, ...] = ()
    guarding: dict[Id, int] = field(default_factory=dict)
    """The characters in full defence, each with the bonus that it gives."""
    spin: Id = ""
    """Who holds Spin for the next action."""
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    def without(self, gone: str) -> Self | None:
        return None if self.conflicts == (gone,) else super().without(gone)


def is_unplayed(sight: Sight) -> bool:
    """Says whether the scene has conflicts, of which none has been begun."""
    return {(one.state, one.exchanges) for one in sight.all(Conflict)} == {("ready", 0)}


def order_of(sight: Sight, conflict: str) -> Order | None:
    for order in sight.all(Order):
        if conflict in order.conflicts:
            return order
    return None


def when_idle(sight: Sight) -> Literal["move"] | None:
    """Makes an offer a main button while no conflict is waiting or running."""
    return "move" if all(one.state == "over" for one in sight.public().all(Conflict)) else None


def give_up_turn(play: Play, conflict: str, who: str, guard: int) -> None:
    """Puts someone on full defence, in place of their action in this exchange."""
    if order := order_of(play, conflict):
        play.change(order, acted=(*order.acted, who), guarding=order.guarding | {who: guard})


def end_turn(play: Play, conflict: str, who: str) -> None:
    """Notes that someone has had their action in this exchange. Any Spin lapses with it."""
    if order := order_of(play, conflict):
        acted = order.acted if who in order.acted else (*order.acted, who)
        play.change(order, acted=acted, spin="")


def set_spin(play: Play, conflict: str, holder: str) -> None:
    if order := order_of(play, conflict):
        play.change(order, spin=holder)


class FateStep(Step, frozen=True, kw_only=True):
    """A step that cannot go on while someone whom it needs is hidden, benched or out."""

    conflict: Id = ""
    """The conflict whose turn order waits for it, if one does."""

    def needed_characters(self) -> tuple[str, ...]:
        """Returns the ids of the characters that the step needs."""
        return ()

    def needed_records(self) -> tuple[str, ...]:
        """Returns the ids of the other records that must stay in sight for the step."""
        return ()

    def lapse(self, play: Play) -> None:
        """Ends a step that holds no dice, because it cannot go on."""
        play.remove(self)
