"""Finds what a name means: among a definition's fields, clocks and moves, or within one move."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from .definition import (
    HELP,
    LISTS,
    NUMERIC,
    RESULT,
    Definition,
    Field,
    Move,
    Question,
    SharedClock,
    key_of,
)
from .formulas import Value
from .limits import MOST_DICE

Renamed = TypeVar("Renamed", Field, SharedClock)

SIDE_PICKED = {"foe": "opposition", "character": "character"}
"""By the kind of a question that picks somebody, the sheet that they have."""

_USUAL_ENTRIES = 3


class Meaning(NamedTuple):
    """What can be known of a name in square brackets before anyone plays."""

    least: int
    usual: int
    most: int
    is_die: bool = False
    is_secret: bool = False

    def value(self, number: int) -> Value:
        return f"d{number}" if self.is_die else number


class Names:
    """A definition, with its parts filed by the keys of their names."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.fields = {
            side: [field for section in definition.sections(side) for field in section.fields]
            for side in ("character", "opposition", "gm")
        }
        self._fields = {side: _filed(fields) for side, fields in self.fields.items()}
        self._clocks = _filed(definition.clocks)
        self.moves = {key_of(move.name): move for move in definition.moves}
        self._among: dict[tuple[str, tuple[str, ...]], list[Field]] = {}

    def field(self, side: str, name: str) -> Field | None:
        return self._fields[side].get(key_of(name))

    def clock(self, name: str) -> SharedClock | None:
        return self._clocks.get(key_of(name))

    def side_of(self, move: Move, who: str) -> str:
        """Returns the sheet of the actor, or of a question's answer. It is blank for no sheet."""
        if not who:
            return move.by
        question = question_in(move, who)
        return SIDE_PICKED.get(question.kind, "") if question else ""

    def among(self, side: str, names: tuple[str, ...]) -> list[Field]:
        """Returns the fields so named. A section's name stands for its public stats."""
        if (side, names) not in self._among:
            self._among[side, names] = self._find_among(side, names)
        return self._among[side, names]

    def _find_among(self, side: str, names: Iterable[str]) -> list[Field]:
        sections = {key_of(one.name): one for one in self.definition.sections(side)}
        found: list[Field] = []
        for name in names:
            if side and (field := self.field(side, name)):
                found.append(field)
            elif section := sections.get(key_of(name)):
                rated = (one for one in section.fields if one.kind in ("number", "die", "ratings"))
                found += [one for one in rated if not one.secret]
        return list(dict.fromkeys(found))

    def meaning(self, move: Move, name: str, *, rolled: bool = False) -> Meaning | None:
        """Returns None if the name is no number. The result and tallies need the roll made."""
        key = key_of(name)
        if question := question_in(move, name):
            return self._answer(move, question)
        if key == HELP and (help := self.definition.help):
            return _span(0, [0, help.gives * help.most])
        if rolled and key in (RESULT, *(key_of(one.name) for one in move.tallies)):
            return Meaning(0, 1, MOST_DICE)
        who, field_name = owner_and_field(move, name)
        side = self.side_of(move, who)
        if side and (field := self.field(side, field_name)):
            return _of_field(field)
        if clock := self.clock(name):
            return Meaning(0, 0, clock.size, is_secret=clock.secret)
        return None

    def _answer(self, move: Move, question: Question) -> Meaning | None:
        match question.kind:
            case "number":
                return _span(question.start, [question.least, question.most])
            case "yes-no":
                return _span(0, [0, question.value])
            case "choice" if question.options:
                return _span(question.options[0].value, [one.value for one in question.options])
            case "field":
                fields = self.among(self.side_of(move, question.of), question.among)
                ends = [end for one in fields for end in _ends(one)]
                if ends:
                    usual = _span(fields[0].fitted(None), ends)
                    return usual._replace(is_die=fields[0].kind == "die")
        return None


def question_in(move: Move, name: str) -> Question | None:
    key = key_of(name)
    for question in move.questions:
        if key_of(question.name) == key:
            return question
    return None


def owner_and_field(move: Move, name: str) -> tuple[str, str]:
    """Splits "Target.Armour". The owner is blank for a field of the actor's."""
    who, dot, field = name.partition(".")
    return (who, field) if dot and question_in(move, who) else ("", name)


def _filed(things: Iterable[Renamed]) -> dict[str, Renamed]:
    """Indexes things by their present and former names.

    A former name still finds a thing, so a roll that is under way outlives a renaming.
    """
    things = list(things)
    former = {key_of(one.was): one for one in things if one.was}
    return former | {key_of(one.name): one for one in things}


def _span(usual: int, numbers: list[int]) -> Meaning:
    return Meaning(min(numbers), min(max(usual, min(numbers)), max(numbers)), max(numbers))


def _ends(field: Field) -> list[int]:
    return list(field.sizes) if field.kind == "die" else [field.least, field.most]


def _of_field(field: Field) -> Meaning | None:
    if field.kind in LISTS:
        return Meaning(0, 0, _USUAL_ENTRIES, is_secret=bool(field.secret))
    if field.kind not in (*NUMERIC, "die"):
        return None
    span = _span(field.fitted(None), _ends(field))
    return span._replace(is_die=field.kind == "die", is_secret=bool(field.secret))
