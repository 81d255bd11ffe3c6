"""The options that a form gives to choose from."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar, cast

from msgspec import Struct

from tableside.engine.forms.fields import Option
from tableside.engine.record import Record

T = TypeVar("T", covariant=True)
V = TypeVar("V")


class Choice(Struct, Generic[T], frozen=True):
    """One option. It is answered by `value` (by default a record's id, or the item as text) or by
    one of its `aliases`, in any letter case. A `tucked` one is folded away until asked for."""

    item: T
    label: str
    hint: str = ""
    section: str = ""
    die: int | None = None
    value: str = ""
    aliases: tuple[str, ...] = ()
    tucked: bool = False

    @property
    def answer(self) -> str:
        """The answer that picks it."""
        item = self.item
        return self.value or (item.id if isinstance(item, Record) else str(item))

    def option(self) -> Option:
        value = self.value or self.answer
        return Option(
            value, self.label, self.hint, self.section, self.die, self.aliases, None, self.tucked
        )


Choices = Iterable[Choice[V]] | Mapping[V, str]
"""Choices, or for short a mapping from each item to its label."""


def named(records: Iterable[V]) -> list[Choice[V]]:
    """A choice for each record, by its name. Namesakes are numbered."""
    pairs = [(record, cast("Record", record).called) for record in records]
    names = [name for _, name in pairs]
    if len(set(names)) == len(names):
        return [Choice(record, name) for record, name in pairs]
    namesakes, counts = Counter(names), dict.fromkeys(names, 0)
    choices = []
    for record, name in pairs:
        counts[name] += 1
        choices.append(Choice(record, f"{name} {counts[name]}" if namesakes[name] > 1 else name))
    return choices


def listed(choices: Choices[V]) -> list[Choice[V]]:
    if isinstance(choices, list):
        return choices
    if isinstance(choices, Mapping):
        return [Choice(item, label) for item, label in choices.items()]
    return list(choices)
