"""Where the value of a sheet's part is kept: in a field, in records, or wherever a game says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, Generic, TypeVar

from msgspec import structs

from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, Audience, Record

V = TypeVar("V")
R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Spot(Generic[V]):
    """A value as it now is, and how to store another."""

    key: str
    """Ends the verbs of its part, as in `set-KEY`. No two parts of a sheet may share one."""
    value: V
    write: Callable[[Play, V], object]
    audience: Audience = EVERYONE
    """Who may be told of a change, among those who see the sheet."""
    ordered: bool = True
    """For a list, whether its order can be stored."""


def field_of(record: Record, path: str, key: str = "") -> Spot[Any]:
    """A field of any record. A nested one is named as `pool.dice`."""
    names = path.split(".")
    key = key or path.replace(".", "-").replace("_", "-")
    return Spot(key, reduce(getattr, names, record), partial(_set, record, names), record.audience)


def records_of(key: str, records: Sequence[R]) -> Spot[tuple[R, ...]]:
    """A list whose items are records of their own. They stay in the order of their making."""
    return Spot(key, tuple(records), partial(_store, tuple(records)), ordered=False)


def spot_of(owner: Record, where: str | Spot[V]) -> Spot[V]:
    return field_of(owner, where) if isinstance(where, str) else where


def _set(record: Record, names: Sequence[str], play: Play, value: object) -> None:
    play.put(_with(play.get(Record, record.id), names, value))


def _with(struct: Any, names: Sequence[str], value: object) -> Any:
    first, *rest = names
    inner = _with(getattr(struct, first), rest, value) if rest else value
    return structs.replace(struct, **{first: inner})


def _store(before: tuple[R, ...], play: Play, after: tuple[R, ...]) -> None:
    kept = {record.id for record in after}
    for record in before:
        if record.id not in kept:
            play.delete(record)
            play.concluded.add(record.id)
    for record in after:
        if record not in before:
            play.put(record)
