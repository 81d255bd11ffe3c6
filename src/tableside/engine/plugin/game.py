"""What a game tells the table about itself."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from tableside.dice.questions.question import Question, Resolver
from tableside.engine.forms.ask import Ask
from tableside.engine.offer import Offer
from tableside.engine.panels import Panel
from tableside.engine.play import Play, Watch
from tableside.engine.plugin.art import DEFAULT, illustration_file
from tableside.engine.plugin.builder import Builder
from tableside.engine.plugin.dossier import Adoption
from tableside.engine.plugin.parts import PartGroup
from tableside.engine.plugin.policy import Policy
from tableside.engine.plugin.rehearsal import Rehearsal
from tableside.engine.plugin.shorthand import Shorthand
from tableside.engine.plugin.theme import Theme
from tableside.engine.record import Character, Record, Rules
from tableside.engine.sight import Sight
from tableside.engine.tags import TABLE_PACKAGE, RecordKinds, package_of
from tableside.log.entry import Stored
from tableside.log.line import Handful, Mood
from tableside.reference.entry import RuleEntry
from tableside.reference.files import Reference

R = TypeVar("R", bound=Record)
T = TypeVar("T", covariant=True)

Strengthen = Callable[[Play, Any], object]
"""Changes what a game's `oppose` has just made, to suit the GM's answers."""


@dataclass(frozen=True)
class Source(Generic[T]):
    """Makes offers or panels. It runs again only when something that it read has changed."""

    name: str
    """That of its function. The log names an offer by it."""
    kind: type[Record] | None
    make: Callable[[Any, Sight], Iterable[T]]
    for_bots: bool = True


def each(kind: type[R], make: Callable[[R, Sight], Iterable[T]]) -> Source[T]:
    """Makes a source that runs for each record of a kind, for those who can see that record."""
    return Source(_name_of(make), kind, make)


def once(make: Callable[[Sight], Iterable[T]]) -> Source[T]:
    return Source(_name_of(make), None, lambda _, sight: make(sight))


def _name_of(make: object) -> str:
    return str(getattr(make.func if isinstance(make, partial) else make, "__name__", "source"))


def for_people(source: Source[Offer]) -> Source[Offer]:
    """Marks moves that no tactic takes. Bots skip them, which makes a rehearsal quicker."""
    return replace(source, for_bots=False)


@dataclass(frozen=True)
class Starter:
    """A game that is ready to play. `lay` puts its characters and scenes on an empty table.

    One that is an adventure file has `text` in place of `lay`, which gives that file's text.
    """

    name: str
    title: str
    blurb: str
    lay: Callable[[Play], None] | None = None
    text: Callable[[], str] | None = None


@dataclass(frozen=True)
class Gauge:
    """Numbers that the journal charts over time."""

    title: str
    kind: type[Record]
    read: Callable[[Any], Mapping[str, int]]


def gauge(title: str, kind: type[R], read: Callable[[R], Mapping[str, int]]) -> Gauge:
    return Gauge(title, kind, read)


@dataclass(frozen=True)
class RollReading:
    """What a game makes of dice from the roll box."""

    read_as: str
    result: str
    dice: Sequence[Handful]
    mood: Mood = ""


def _calling_module() -> str:
    """Names the module that is making a `Game`, directly or through `dataclasses.replace`."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") in (__name__, replace.__module__):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__")) if frame else ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    name: str
    title: str
    blurb: str
    credit: str
    theme: Theme
    art: Path | None = None
    """A folder of SVG illustrations, which its scenes name. `default.svg` is for all others."""
    gm: str = "GM"
    """What the game calls its GM."""
    rules: type[Rules] | None = None
    reference: Reference | None = None
    """Its rules in words, which people search and open from the terms on their screens."""
    rule_entries: Callable[[Sight], Iterable[RuleEntry]] | None = None
    """Makes further entries from what a seat may see. Each replaces any entry of the same term."""

    moves: Sequence[Source[Offer]] = ()
    """What the rules allow outside a step."""
    edits: Sequence[Source[Offer]] = ()
    """Making and changing things, such as `create-character`."""
    panels: Sequence[Source[Panel]] = ()
    sheet: Callable[[Any, Sight], Iterable[PartGroup]] | None = None
    """Describes a character's whole sheet. If it yields nothing, one is made from their panel."""
    opposition_sheet: Callable[[Any, Sight], Iterable[PartGroup]] | None = None
    """Does the same for a record that joins the cast and is not a `Character`."""
    watches: Sequence[Watch] = ()
    replaces: tuple[str, ...] = ()
    """The table's own verbs that this game replaces."""

    unprepared: tuple[str, ...] = ("create-character",)
    """The verbs among its `edits` that are not offered in a scene that is being prepared."""

    prepare: Callable[[Play], None] | None = None
    """Puts down what every table of this game has, starter or not."""
    starters: Sequence[Starter] = ()
    shorthand: Shorthand = field(default_factory=Shorthand)
    """What makes its adventure files shorter to write."""
    upgrades: Mapping[str, Callable[[Stored], Stored]] = field(default_factory=dict)
    """By a record's old tag, the pure function that gives it its next shape and tag."""
    refile: Callable[[Play, Sequence[Stored]], None] | None = None
    """Finishes an upgrade that involves several records. It is given them all as they were stored,
    whenever a table is opened, and changes nothing once they have today's shapes."""

    odds: tuple[Question, ...] = ()
    resolve: Resolver | None = None
    read_roll: Callable[[Sequence[int], Sequence[int], bool], RollReading | None] | None = None
    """Reads plain dice from the roll box in the game's way, or declines. It is given their sizes,
    their faces, and whether they were typed as a list (`d8 d6`) and not as a sum."""

    policy: Policy = field(default_factory=Policy)
    """How the game's bots play. By default they follow the odds."""
    rehearsal: Rehearsal | None = None

    gauges: Sequence[Gauge] = ()
    owed: Callable[[Sight], Iterable[str]] | None = None
    """Says what is still unsettled, in sentences, for a recap."""
    oppose: Callable[[Play, str, str], Character | Record] | None = None
    """Makes ordinary opposition from a name and a concept. The table hides all that it makes."""
    ask_strengths: Callable[[Ask, str], Strengthen] | None = None
    """Asks what a Face with this concept is good at, before `oppose` makes opposition of them."""
    set_aspect: Callable[[Play, str], None] | None = None
    """Makes a phrase about the place count in the present scene, where the rules have a way."""
    adoption: Adoption | None = None
    """What imported sheets and scenes become. Without it they are kept as notes."""
    add_aspect: Callable[[Play, Any, str, bool], None] | None = None
    """Gives what `oppose` made one more aspect, which is secret if the flag is set. Without it a
    Face's aspects are kept in the GM's notes on that opposition."""
    conceals_concept: bool = False
    """Whether players never get the concept that `oppose` is given. Otherwise it is given only one
    that they may read."""

    own_blurb: Callable[[Sight], str] | None = None
    """Gives a table's own sentence about its game, if it has one, which its invite then shows."""
    builder: Callable[[], Builder[Any]] | None = None
    """For a game that is played from a definition. It is called only when someone builds one."""

    _module: str = field(init=False, default_factory=_calling_module)

    @property
    def has_sheets(self) -> bool:
        """Whether players change characters on sheets, and so are not shown the editor."""
        return self.sheet is not None

    @property
    def has_builder(self) -> bool:
        return self.builder is not None

    @property
    def has_reference(self) -> bool:
        return bool(self.reference or self.rule_entries)

    @property
    def has_cover(self) -> bool:
        return illustration_file(self.art, DEFAULT) is not None

    @cached_property
    def packages(self) -> set[str]:
        """Returns the package that made the game, and those of the records that it names."""
        named = (self.rules, *(source.kind for source in (*self.moves, *self.edits, *self.panels)))
        modules = (self._module, *(kind.__module__ for kind in named if kind))
        return set(map(package_of, modules)) - {TABLE_PACKAGE}

    @cached_property
    def kinds(self) -> RecordKinds:
        return RecordKinds(self.name, self.packages)
