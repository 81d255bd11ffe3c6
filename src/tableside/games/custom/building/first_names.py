"""Keeps each field's and clock's first name as its `was`, so that renaming one loses no value."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ..design.definition import Definition, Section, key_of
from ..design.files import definition_from
from ..design.former_names import by_present_names
from ..design.limits import LONGEST_NAME

Change = Callable[[Sequence[Any]], Iterator[Any]]


def noted(definition: Definition) -> Definition:
    """Gives everything a `was`, which the editor then keeps whatever becomes of the name."""
    present = by_present_names(definition)
    return _changed(present, lambda things: (replace(o, was=o.was or o.name) for o in things))


def settled(definition: Definition) -> Definition:
    """Tidies the text, and keeps `was` only where it is needed."""
    return by_present_names(_changed(definition_from(to_builtins(definition)), _settled))


def unused_name(name: str, taken: set[str]) -> str:
    """Returns the name, with a number after it if its key is taken, and takes that key."""
    numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {n}" for n in count(2))
    if key_of(name) in taken:
        name = next(one for one in numbered if key_of(one) not in taken)
    taken.add(key_of(name))
    return name


def _settled(things: Sequence[Any]) -> Iterator[Any]:
    """Gives each thing a stored name that no other has.

    A new thing that takes a renamed one's first name must store its values under another.
    """
    former = {key_of(one.was) for one in things if one.was and key_of(one.was) != key_of(one.name)}
    taken = former | {key_of(one.name) for one in things}
    for one in things:
        if one.was == one.name:
            yield replace(one, was="")
        elif not one.was and key_of(one.name) in former:
            yield replace(one, was=unused_name(one.name, taken))
        else:
            yield one


def _changed(definition: Definition, change: Change) -> Definition:
    def sheet(sections: Sequence[Section]) -> tuple[Section, ...]:
        fields = change([field for section in sections for field in section.fields])
        return tuple(replace(s, fields=tuple(next(fields) for _ in s.fields)) for s in sections)

    return replace(
        definition,
        character=sheet(definition.character),
        opposition=sheet(definition.opposition),
        clocks=tuple(change(definition.clocks)),
    )
