"""What a game that is played from a definition tells the page on which that is built."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from tableside.engine.forms.odds import Forecast
from tableside.engine.play import Play
from tableside.engine.plugin.parts import PartGroup
from tableside.engine.sight import Sight

D = TypeVar("D", bound=Struct)

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a place in a definition: `("moves", 0, "dice")`."""
Naming = Literal["", "everywhere", "nearby"]


class Label(Struct, frozen=True):
    """How the editor presents one key of a definition. The key's type decides the control."""

    text: str
    help: str = ""
    look: Literal["", "prose", "formula", "name", "hidden"] = ""
    """A `name` is picked from the builder's `names`, and a `formula` holds them in [brackets].
    A `hidden` key is kept as it is, and is left out of a copy."""
    options: Mapping[str, str] = {}
    """The words for each value of a `Literal`, or for the blank value of a `name`. A name that
    may be blank is shown only once it is set, or the builder has `names` for it."""
    when: Mapping[str, tuple[str, ...]] = {}
    """It is shown only while these keys beside it have one of these values. Where no value is
    given, any will do that is not blank."""
    tucked: bool = False
    named: Naming = ""
    """For a list, where its items' names are used, so that renaming one changes those uses.
    `nearby` is within the same item of the definition's own lists."""


class Template(Struct, frozen=True):
    """What a new item of a list starts as."""

    label: str
    value: Any
    hint: str = ""


class Mistake(Struct, frozen=True):
    path: KeyPath
    sentence: str


class OddsInput(Struct, frozen=True):
    """A number on which odds depend. `prefix` is written before it, as the "d" of a die is."""

    name: str
    values: tuple[int, ...]
    usual: int
    prefix: str = ""


class OddsTrial(Struct, frozen=True):
    inputs: Sequence[OddsInput]
    odds: Callable[[Mapping[str, int]], Forecast]
    """Gives the odds for a value of each input."""


class LaidField(Struct, frozen=True, omit_defaults=True):
    """One field of another tool's sheet. A `skill` is a number that is added to its `dice`."""

    label: str
    kind: Literal["text", "number", "skill", "counter", "track", "pool"]
    text: str = ""
    number: int = 0
    most: int | None = None
    dice: tuple[str, ...] = ()
    hint: str = ""
    suggestions: tuple[str, ...] = ()


class LaidSection(Struct, frozen=True):
    label: str
    fields: tuple[LaidField, ...]
    hint: str = ""


class LaidSheet(Struct, frozen=True):
    """Another tool's sheet as it is laid out, in plain text. A template is nobody's."""

    name: str
    sections: tuple[LaidSection, ...]
    is_template: bool = False


@dataclass(frozen=True, kw_only=True)
class Builder(Generic[D]):
    """All but `current`, `changes`, `apply` and `bring` are pure, and run away from any table."""

    kind: type[D]
    """A struct with a `name` and an `about`. Its lists of structs make the editor's outline."""
    labels: Mapping[type[Struct], Mapping[str, Label]]
    """In the order in which keys are shown. A key with no label is tucked away at the end."""
    advice: Sequence[str] = ()
    """The steps from nothing to a game, in sentences."""

    read: Callable[[str], D]
    """Reads a file's text. It refuses only what the editor could not show."""
    write: Callable[[D], str]
    to_editor: Callable[[D], D] = lambda definition: definition
    from_editor: Callable[[D], D] = lambda definition: definition
    """These two fill in hidden keys, and tidy what was typed."""
    check: Callable[[D], Iterable[Mistake]]

    templates: Callable[[D, KeyPath], Iterable[Template]]
    names: Callable[[D, KeyPath], Iterable[str]] = lambda definition, path: ()
    summary: Callable[[Any], str] = lambda item: ""
    """Describes an item of a list in a few words, for when it is folded."""
    sheet: Callable[[D, KeyPath, Sight], Iterable[PartGroup] | None] = lambda *_: None
    """Draws the sheet that goes with a place, if any. The sight is of an empty table."""
    trial: Callable[[D, KeyPath], OddsTrial | None] = lambda definition, path: None
    """Both may refuse, to say why a mistake leaves nothing to show."""

    current: Callable[[Sight], str]
    """Returns the text of the table's definition."""
    changes: Callable[[D, Sight], Iterable[str]]
    """Says in sentences what a definition with no mistakes would do to the table."""
    apply: Callable[[str, Play], None]

    extend: Callable[[D, LaidSheet], D] | None = None
    """Adds to a definition whatever it lacks of another tool's sheet."""
    bring: Callable[[LaidSheet, Play], object] | None = None
    """Puts that sheet's character on the table, once the extended definition is applied."""
