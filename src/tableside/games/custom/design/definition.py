"""The types of a definition. Their fields are the keys of its file: see docs/games/custom.md."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tableside.kit.text import name_key

Formula = int | str
"""A whole number, or text in which a name in square brackets stands for a number."""

FieldKind = Literal["number", "counter", "track", "die", "text", "list", "ratings"]
Secrecy = Literal["", "player", "gm"]
Reading = Literal["total", "highest", "successes", "matches"]
Side = Literal["character", "opposition"]

NUMERIC = ("number", "counter", "track")
FILLED = ("counter", "track")
"""The kinds of field that play fills, and so may end a rehearsal."""
LISTS = ("list", "ratings")
USUAL_DICE = (4, 6, 8, 10, 12)
HELP, RESULT, PARTY = "help", "result", "party"
"""The keys of the names that every definition has."""

_SIGNS = {"raise": 1, "mark": 1, "lower": -1, "clear": -1}


class Piece(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """Any table of a definition's file."""


class Field(Piece, frozen=True):
    """One thing on a sheet. A track has `most` boxes, and `least` and `most` bound a rating."""

    name: str
    kind: FieldKind = "number"
    least: int = 0
    most: int = 10
    start: int | None = None
    """A new sheet's number, or the size of its die."""
    sizes: tuple[int, ...] = USUAL_DICE
    suggestions: tuple[str, ...] = ()
    long: bool = False
    hint: str = ""
    full: str = ""
    """What the story says when a move brings it to its `most`."""
    secret: Secrecy = ""
    """Who alone sees its value: the character's `player` and the GM, or the `gm`."""
    vital: bool = False
    was: str = ""
    """Its first name, if it has been renamed. Sheets go on storing its value under that."""

    @property
    def stored_as(self) -> str:
        return self.was or self.name

    def fitted(self, number: int | None) -> int:
        """Returns the nearest value that the field allows, or its first value for None."""
        if number is None:
            number = self.start or 0
        if self.kind == "die":
            return min(self.sizes, key=lambda size: abs(size - number))
        return min(max(number, self.least), self.most)


class Section(Piece, frozen=True):
    """One box of a sheet. With `points`, it shows how many of them its numbers have spent."""

    name: str
    fields: tuple[Field, ...] = ()
    hint: str = ""
    points: int | None = None


class SharedClock(Piece, frozen=True):
    name: str
    size: int = 6
    full: str = ""
    secret: bool = False
    was: str = ""


class Change(Piece, frozen=True):
    """One effect. `what` names a field, a clock, or a question that picks one of them."""

    do: Literal["raise", "lower", "mark", "clear", "set", "add", "remove"]
    what: str
    by: Formula = 1
    """The amount, which for `set` is the new value. Any other amount below 0 counts as 0."""
    text: str = ""
    """The line that is added to a list, or removed from it."""
    on: str = ""
    """Whose field it is: the actor's if blank, the `party`'s, or that of a question's answer."""

    @property
    def sign(self) -> int:
        return _SIGNS.get(self.do, 0)


class Option(Piece, frozen=True):
    """One answer to a `choice` question, whose `effects` are its cost, or one choice of a band."""

    name: str
    value: int = 0
    dice: str = ""
    """The dice that are rolled in place of the move's, if this answers a question."""
    effects: tuple[Change, ...] = ()


class Question(Piece, frozen=True):
    name: str
    kind: Literal["field", "number", "yes-no", "choice", "foe", "character", "clock"] = "field"
    among: tuple[str, ...] = ()
    """The fields, or whole sections, of which a `field` question picks one."""
    of: str = ""
    """The earlier question whose answer has those fields. If blank, they are the actor's."""
    least: int = 0
    most: int = 3
    start: int = 0
    value: int = 1
    """What a yes is worth."""
    options: tuple[Option, ...] = ()
    cost: tuple[Change, ...] = ()
    """What a yes costs, or each point of a number."""
    hint: str = ""


class Tally(Piece, frozen=True):
    """A count of the dice that show a `face`, such as `6` or `"<=[Nerve]"`."""

    name: str
    face: Formula


class Band(Piece, frozen=True):
    """What results from `least` to `most` mean. An end that is left out is open."""

    name: str
    least: int | None = None
    most: int | None = None
    tally: str = ""
    """Makes it a band of that tally, which comes before the bands of the result."""
    also: bool = False
    """Whether a band of a tally is added to the result's band, and does not replace it."""
    mood: Literal["", "good", "mixed", "bad"] = ""
    text: str = ""
    effects: tuple[Change, ...] = ()
    options: tuple[Option, ...] = ()
    choose: int = 1
    follow: tuple[str, ...] = ()
    """The moves of which the actor may then make one."""
    moment: str = ""

    def holds(self, number: int) -> bool:
        above = self.least is None or number >= self.least
        return above and (self.most is None or number <= self.most)


class Push(Piece, frozen=True):
    """One reroll, of the dice whose faces are not among those to `keep`."""

    name: str = "Push"
    keep: tuple[Formula, ...] = ()
    after: tuple[str, ...] = ()
    """The bands after which it is offered. With none, it is offered after any."""
    cost: tuple[Change, ...] = ()
    effects: tuple[Change, ...] = ()
    """What follows the reroll, whatever its band."""


class Move(Piece, frozen=True):
    name: str
    text: str = ""
    by: Literal["character", "opposition", "gm"] = "character"
    only_follows: bool = False
    needs: str = ""
    """A list on the actor's sheet, which must hold the move's name."""
    cost: tuple[Change, ...] = ()
    questions: tuple[Question, ...] = ()
    dice: str = ""
    read: Reading = "total"
    success: Formula = ""
    """The faces that are successes: `5` for five or more, or a comparison such as `"<=3"`."""
    if_no_dice: str = ""
    """What is rolled, and read as a total, when `dice` comes to no dice."""
    against: Formula = ""
    """A number or another roll, which is taken from the result."""
    tallies: tuple[Tally, ...] = ()
    bands: tuple[Band, ...] = ()
    push: Push | None = None


class Help(Piece, frozen=True):
    """Each of up to `most` helpers pays the `cost`, and adds what help `gives` to `[Help]`."""

    text: str = ""
    gives: int = 1
    most: int = 1
    cost: tuple[Change, ...] = ()


class Rule(Piece, frozen=True):
    """A further entry of the rules reference, in Markdown."""

    name: str
    text: str = ""


Whose = Literal["everyone", "anyone"]


class Definition(Piece, frozen=True):
    name: str = ""
    about: str = ""
    how_to_play: str = ""
    wins: str = ""
    """The clock, or the opposition's track, that wins a rehearsal once it is full."""
    loses: str = ""
    """The clock, or the characters' track, that loses it."""
    wins_for: Whose = "everyone"
    """For whom the track that `wins` must be full."""
    loses_for: Whose = "everyone"
    help: Help | None = None
    character: tuple[Section, ...] = ()
    opposition: tuple[Section, ...] = ()
    clocks: tuple[SharedClock, ...] = ()
    moves: tuple[Move, ...] = ()
    rules: tuple[Rule, ...] = ()

    def sections(self, side: str) -> tuple[Section, ...]:
        return {"character": self.character, "opposition": self.opposition}.get(side, ())


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Returns what the spellings of a name have in common, as a word for verbs and answers."""
    return "-".join(name_key(name).split())
