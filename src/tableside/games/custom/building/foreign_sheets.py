"""Makes fields and moves of another tool's sheet, and a character of its values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tableside.kit import Play, Refusal
from tableside.kit.builder import LaidField, LaidSheet
from tableside.kit.text import LONG_TEXT, quoted, tidy

from ..design import limits
from ..design.definition import (
    HELP,
    PARTY,
    RESULT,
    USUAL_DICE,
    Definition,
    Field,
    Move,
    Question,
    Section,
    key_of,
)
from ..design.names import Names
from ..records import Hero, names_at
from ..values import store
from .first_names import unused_name

_ASKED = ("Skill rolled", "Modifier", "First die", "Second die", "Third die")
"""The names of the moves' questions, which no field may hide."""
_POOL_MOVES = ("Roll one die", "Roll two dice", "Roll three dice")
_PLAIN_DICE = re.compile(r"([1-9]?)d([0-9]+)")
_LONGEST_ON_ONE_LINE = 80


class _Made(NamedTuple):
    section: str
    field: Field
    value: int | str
    dice: str = ""
    """What a skill is added to, or the whole roll of a pool that is not one die."""


def extend(definition: Definition, sheet: LaidSheet) -> Definition:
    """Adds the fields that the character sheet lacks, and widens those that are too narrow."""
    made, known = list(_fields(sheet)), Names(definition)
    sections = {key_of(one.name): one for one in definition.character}
    if len(sections) < len(definition.character):
        raise Refusal("Two sections of the draft share a name. Mend that first.")
    wider = {}
    for name, laid in zip(_section_names(sheet), sheet.sections, strict=True):
        hint = laid.hint[: limits.LONGEST_TEXT]
        fields = []
        for one in (one for one in made if one.section == name):
            if old := known.field("character", one.field.name):
                wider[old] = _widened(old, one.field)
            else:
                fields.append(one.field)
        if fields or hint:
            section = sections.get(key_of(name), Section(name, hint=hint))
            sections[key_of(name)] = replace(section, fields=(*section.fields, *fields))
    character = tuple(
        replace(one, fields=tuple(wider.get(field, field) for field in one.fields))
        for one in sections.values()
    )
    moves = {key_of(one.name): one for one in definition.moves}
    for move in _moves(made):
        moves[key_of(move.name)] = _joined(moves.get(key_of(move.name), move), move)
    name = definition.name or (_name(sheet.name, "") if sheet.is_template else "")
    return replace(definition, name=name, character=character, moves=tuple(moves.values()))


def bring(sheet: LaidSheet, play: Play) -> None:
    """Adds a hero with the values of an imported sheet.

    A field that has since left the draft, or changed its kind, takes no value.
    """
    names = names_at(play)
    hero = play.introduce(Hero(name=_name(sheet.name, "Unnamed")))
    for one in _fields(sheet):
        field = names.field("character", one.field.name)
        if field and _sort_of(field) == _sort_of(one.field):
            store(hero, field, play, one.value)
    play.announce(f"{hero.name} joins the table.", style="aside")


def _sort_of(field: Field) -> str:
    return "number" if field.kind in ("counter", "track") else field.kind


def _name(label: str, otherwise: str) -> str:
    """Makes a name of a label. Square brackets would end a name in a move's dice."""
    name = tidy(label).translate(str.maketrans("[]", "()")).rstrip(": ")
    name = name[: limits.LONGEST_NAME].rstrip()
    return name if key_of(name) else otherwise


def _section_names(sheet: LaidSheet) -> list[str]:
    taken: set[str] = set()
    return [unused_name(_name(one.label, "Section"), taken) for one in sheet.sections]


def _fields(sheet: LaidSheet) -> Iterator[_Made]:
    most = limits.MOST_IN_A_LIST["character"] * limits.MOST_IN_A_LIST["fields"]
    if max(len(sheet.sections), sum(len(one.fields) for one in sheet.sections)) > most:
        raise Refusal(f"The sheet of {quoted(sheet.name)} has over {most:,} fields.")
    taken = {HELP, RESULT, PARTY, *map(key_of, _ASKED)}
    for section, laid in zip(_section_names(sheet), sheet.sections, strict=True):
        for one in laid.fields:
            if len(one.text) > LONG_TEXT or abs(one.number) > limits.LARGEST_NUMBER:
                raise Refusal(f"{quoted(one.label)} holds too much for a field of a sheet.")
            name = unused_name(_name(one.label, section), taken)
            yield _Made(section, *_field(name, one, sheet.is_template))


def _field(name: str, laid: LaidField, is_template: bool) -> tuple[Field, int | str, str]:
    """Makes a field of an imported one.

    A template's values are where a new sheet starts. A character's are theirs alone.
    """
    number, dice = laid.number, " + ".join(laid.dice)
    words = laid.text if is_template or laid.kind == "pool" else ""
    hint = "\n".join(filter(None, (laid.hint, words)))[: limits.LONGEST_TEXT]
    field = Field(name, hint=hint, start=number if is_template and number else None)
    match laid.kind:
        case "text":
            suggested = tuple(one[: limits.LONGEST_FORMULA] for one in laid.suggestions)
            is_long = len(laid.text) > _LONGEST_ON_ONE_LINE or "\n" in laid.text
            text = Field(name, "text", suggestions=suggested, long=is_long, hint=hint)
            return text, tidy(laid.text, long=True), ""
        case "track" if 1 <= (laid.most or 0) <= limits.MOST_BOXES:
            return replace(field, kind="track", most=laid.most, vital=True), number, ""
        case "track" | "counter":
            # Fari lets points rise past their maximum, which is often only where they start.
            most = max(number, laid.most or 0, 10)
            return replace(field, kind="counter", least=min(number, 0), most=most), number, ""
        case "pool":
            return _pool(field, laid.dice)
    return replace(field, least=min(number, -2), most=max(number, 8)), number, dice


def _pool(field: Field, dice: Sequence[str]) -> tuple[Field, int | str, str]:
    plain = [found for found in map(_PLAIN_DICE.fullmatch, dice) if found]
    sizes = [int(one[2]) for one in plain for _ in range(int(one[1] or 1))]
    if len(plain) < len(dice) or len(set(sizes)) != 1:
        roll = " + ".join(dice)
        return Field(field.name, "text", hint=f"{field.hint}\nRolls {roll}.".strip()), "", roll
    if len(sizes) == 1:
        all_sizes = tuple(sorted({*USUAL_DICE, sizes[0]}))
        return replace(field, kind="die", sizes=all_sizes, start=sizes[0]), sizes[0], ""
    hint = f"{field.hint}\nThe number of d{sizes[0]}.".strip()
    counted = replace(field, least=1, most=max(len(sizes), 10), start=len(sizes), hint=hint)
    return counted, len(sizes), f"[{field.name}]d{sizes[0]}"


def _widened(old: Field, new: Field) -> Field:
    if old.kind != new.kind:
        return old
    return replace(
        old,
        least=min(old.least, new.least),
        most=max(old.most, new.most),
        sizes=tuple(sorted({*old.sizes, *new.sizes})) if old.kind == "die" else old.sizes,
        long=old.long or new.long,
    )


def _moves(made: Sequence[_Made]) -> Iterator[Move]:
    skills: dict[str, list[str]] = defaultdict(list)
    for one in (one for one in made if one.dice):
        if one.field.kind == "text" or "[" in one.dice:
            yield Move(_name(f"Roll {one.field.name}", ""), dice=one.dice)
        else:
            skills[one.dice].append(one.field.name)
    modifier = Question("Modifier", "number", least=-4, most=8)
    for dice, names in skills.items():
        asked = (Question("Skill rolled", among=tuple(names)), modifier)
        name = _name(f"Roll a skill ({dice})", "")
        yield Move(name, questions=asked, dice=f"{dice} + [Skill rolled] + [Modifier]")
    singles = tuple(one.field.name for one in made if one.field.kind == "die")
    for count, name in enumerate(_POOL_MOVES[: len(singles)], 1):
        picks = tuple(Question(one, among=singles) for one in _ASKED[2 : 2 + count])
        yield Move(name, questions=picks, dice=" + ".join(f"[{one.name}]" for one in picks))


def _joined(old: Move, new: Move) -> Move:
    """Lets a move that an earlier sheet brought pick among this sheet's fields too."""
    more = {one.name: one.among for one in new.questions}
    questions = (
        replace(one, among=tuple(dict.fromkeys((*one.among, *more.get(one.name, ())))))
        for one in old.questions
    )
    return replace(old, questions=tuple(questions))
