"""The closed set of questions that an offer can ask. Each field checks its own answer."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from tableside.dice.faces import read_some_faces
from tableside.engine.forms.merging import merged
from tableside.engine.forms.odds import Figure, ShownOdds
from tableside.refusal import Refusal
from tableside.text.names import name_key
from tableside.text.phrases import quoted
from tableside.text.typed import tidy

SHORT_TEXT = 200
LONG_TEXT = 20_000


class Option(Struct, omit_defaults=True):
    value: str
    label: str
    hint: str = ""
    section: str = ""
    """A heading that neighbouring options share."""
    die: int | None = None
    """The size of a die to draw beside it."""
    aliases: tuple[str, ...] = ()
    """Other words that answer it."""
    odds: Figure | None = None
    """The headline with this option picked; in a some-of, with it switched."""
    tucked: bool = False
    """Seldom chosen: a screen may fold it away, unless it is picked."""


def is_typed(answer: object) -> bool:
    """Whether it is text, or a number of a size that someone might type."""
    return isinstance(answer, str) or (isinstance(answer, int | float) and abs(answer) < 1e18)


def meant(options: list[Option], answers: Iterable[object]) -> list[str | None]:
    """The value that each answer gives exactly, or else by an alias or in another letter case.

    It is None for an answer that fits no option, or several.
    """
    values = {option.value for option in options}
    texts = [str(answer) if is_typed(answer) else None for answer in answers]
    if values.issuperset(texts):
        return texts
    loose: dict[str, str | None] = {}
    for option in options:
        for key in {name_key(word) for word in (option.value, *option.aliases)}:
            loose[key] = None if key in loose else option.value
    longest = SHORT_TEXT + max(map(len, loose), default=0)

    def value_of(text: str | None) -> str | None:
        if text is None or text in values:
            return text
        return loose.get(name_key(text)) if len(text) <= longest else None

    return [value_of(text) for text in texts]


class EditConflict(Refusal):
    """Two people changed the same words. `insisting` is the answer that replaces the other's."""

    def __init__(self, label: str, theirs: str, mine: str) -> None:
        super().__init__(
            f"Someone else has just changed “{label}” to {quoted(theirs, 300)}. "
            "Send yours again to replace that."
        )
        self.insisting = [theirs, mine]


class Field(Struct, kw_only=True, omit_defaults=True, tag_field="kind"):
    name: str
    label: str
    help: str = ""
    tucked: bool = False
    """Seldom needed: a screen may fold it away."""
    unlisted: bool = False
    """Whether a browser leaves it out, because it has a better place for the same answer."""

    def check(self, answer: object) -> object:
        """The answer in its plain form, or a Refusal that says what is wrong with it."""
        raise NotImplementedError

    def fallback(self) -> object:
        """What stands for an answer that is left out; UNSET if one is needed."""
        return getattr(self, "default", UNSET)

    def stand_in(self) -> object:
        """A legal answer, for a preview to go on with."""
        return self.fallback()

    def _refuse(self, reason: str) -> Refusal:
        return Refusal(f"“{self.label}” {reason}.")


class OneOf(Field, kw_only=True, tag="one-of"):
    options: list[Option]
    default: str | UnsetType = UNSET
    decisive: bool = False
    """Whether a tap on an option sends the form. It suits a choice that is easily undone."""
    pictures: bool = False
    """Whether the values are pictures' ids. A screen draws them, and offers to upload another."""

    def check(self, answer: object) -> str:
        for option in self.options:
            if option.value == answer:
                return option.value
        (value,) = meant(self.options, [answer])
        if value is None:
            raise self._refuse("has no such choice now; pick again")
        return value

    def stand_in(self) -> str:
        return self.options[0].value if self.default is UNSET else self.default


class SomeOf(Field, kw_only=True, tag="some-of"):
    options: list[Option]
    min: int
    max: int
    default: list[str] | UnsetType = UNSET
    shared: bool = False
    """Others may change the default meanwhile, and a screen's ticks should follow."""

    def check(self, answer: object) -> list[str]:
        if not isinstance(answer, list | tuple):
            raise self._refuse("takes a list of choices")
        picked = set(meant(self.options, answer))
        values = [option.value for option in self.options if option.value in picked]
        if len(values) < len(picked):
            raise self._refuse("has no such choice now; pick again")
        if not self.min <= len(values) <= self.max:
            span = self.min if self.min == self.max else f"{self.min} to {self.max}"
            raise self._refuse(f"takes {span} of its choices")
        return values

    def stand_in(self) -> list[str]:
        if self.default is UNSET:
            return [option.value for option in self.options[: self.min]]
        return self.default


class Integer(Field, kw_only=True, tag="integer"):
    min: int
    max: int
    default: int | UnsetType = UNSET
    odds: list[Figure | None] | None = None
    """The headline for each number from `min` to `max`."""

    def check(self, answer: object) -> int:
        if isinstance(answer, str) and re.fullmatch(r"\s*[-+−]?\d{1,18}\s*", answer):
            answer = int(answer.replace("−", "-"))
        if type(answer) is not int or not self.min <= answer <= self.max:
            raise self._refuse(f"takes a whole number from {self.min} to {self.max}")
        return answer

    def stand_in(self) -> int:
        return min(max(0, self.min), self.max) if self.default is UNSET else self.default


class Text(Field, kw_only=True, tag="text"):
    limit: int
    long: bool = False
    required: bool = False
    default: str | UnsetType = UNSET
    example: str = ""
    suggestions: tuple[str, ...] = ()
    file: str = ""
    """A file's name. A screen can save the default as that, or else fill it from a file."""
    shared: bool = False
    """Others may change the default meanwhile. The answer `[was, text]` keeps their change."""
    narration: bool = False
    """It invites words for the story. A screen keeps it in view, but never waits for it."""

    def check(self, answer: object) -> str:
        match answer:
            case [str(was), str(mine)] if self.shared:
                if max(len(was), len(mine)) > self.limit + len(self.stand_in()):
                    raise self._refuse(f"takes at most {self.limit:,} characters")
                answer = merged(was, self.stand_in(), mine)
                if answer is None or ("\n" in answer and "\n" not in mine and not self.long):
                    raise EditConflict(self.label, self.stand_in(), mine)
        if not isinstance(answer, str):
            raise self._refuse("takes text")
        if len(answer) > self.limit:
            raise self._refuse(f"takes at most {self.limit:,} characters")
        text = tidy(answer, long=self.long)
        if self.required and not text:
            raise self._refuse("cannot be blank")
        return text

    def stand_in(self) -> str:
        return "" if self.default is UNSET else self.default


class YesNo(Field, kw_only=True, tag="yes-no"):
    default: bool
    odds: tuple[Figure | None, Figure | None] | None = None
    """The headline for no, then for yes."""

    def check(self, answer: object) -> bool:
        if not isinstance(answer, bool):
            raise self._refuse("takes true or false")
        return answer


class Dice(Field, kw_only=True, tag="dice"):
    """Left out, null or blank, the table rolls. Otherwise it holds the faces of real dice, and
    the table rolls any die that has none."""

    sizes: tuple[int, ...]
    look: str = ""

    def check(self, answer: object) -> tuple[int | None, ...] | None:
        if isinstance(answer, str):
            return read_some_faces(answer, self.sizes) if answer.strip() else None
        if isinstance(answer, list | tuple) and all(f is None or type(f) is int for f in answer):
            return read_some_faces(answer, self.sizes)
        raise self._refuse("takes the faces that the dice show, such as 6 4 2")

    def fallback(self) -> Literal[None]:
        return None


class Preview(Struct, omit_defaults=True):
    """A form, narrowed by the answers so far."""

    fields: list[Field]
    odds: ShownOdds | None
    answers: dict[str, object]
    """The given answers, less those to a field that is gone. A pick that is gone is a problem."""
    problems: dict[str, str]
    """What is wrong with an answer, by its field's name; under "" if with them all."""
    remarks: list[str]
    """What the answers so far would mean, in words."""
    confirm: str = ""
    """The words for the button that sends it, where they differ from the offer's label."""
