"""Says what an edit changed in a record, for the story."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from msgspec import Struct, inspect

from tableside.engine.forms.field_info import fields_of, in_words
from tableside.text.names import renamed


def changes(before: Struct, after: Struct) -> Iterator[str]:
    """What differs, in a few words each. Texts are named, not repeated."""
    for field, shape, info in fields_of(type(before)):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if old == new:
            continue
        if isinstance(new, int | Enum) or isinstance(shape, inspect.LiteralType):
            change = f"{info.words(old)} → {info.words(new)}"
            # A number stands apart from its label, but words would run into it.
            yield f"{info.label} {change}" if type(new) is int else f"{info.label} ({change})"
        elif isinstance(new, Struct) and type(new) is type(old):
            yield from (f"{info.label} {change}" for change in changes(old, new))
        elif isinstance(new, dict) and not info.is_id and _numbers(old) and _numbers(new):
            for key in {**old, **new}:
                if old.get(key) != new.get(key):
                    yield f"{in_words(key)} {in_words(old.get(key))} → {in_words(new.get(key))}"
        elif info.among:
            ticked = [f"ticked {word}" for word in new if word not in old]
            cleared = [f"cleared {word}" for word in old if word not in new]
            yield f"{info.label} ({', '.join(ticked + cleared)})"
        elif isinstance(new, tuple) and (items := _changed_items(old, new)):
            yield f"{info.label} ({items})"
        elif info.needed:
            yield f"{info.label} (was {old})"
        else:
            yield info.label


def _changed_items(old: tuple[Any, ...], new: tuple[Any, ...]) -> str:
    """Names the items of a list that were changed, added or removed, if they have names."""
    if not all(isinstance(one, Struct) and getattr(one, "name", "") for one in (*old, *new)):
        return ""
    before, after = [one.name for one in old], [one.name for one in new]
    was = {name: earlier for earlier, name in renamed(before, after).items()}
    changed = [one.name for one in new if one not in old]
    told = [f"{name}, was {was[name]}" if name in was else name for name in changed]
    told += [f"removed {name}" for name in before if name not in (*after, *was.values())]
    return "; ".join(told)


def _numbers(values: dict[Any, Any]) -> bool:
    return all(isinstance(value, int) for value in values.values())
