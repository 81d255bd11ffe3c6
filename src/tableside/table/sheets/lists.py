"""The parts of a sheet that hold a list: its items are added, changed, moved and removed."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar, Unpack

from msgspec import json, structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice
from tableside.engine.offer import Effect, Offer
from tableside.engine.panels import Item, Tap
from tableside.engine.plugin.parts import Part
from tableside.engine.record import EVERYONE, Record
from tableside.engine.sheet import Row, Rows
from tableside.table.sheets.editing import Editing, PartOptions, editing
from tableside.table.sheets.spots import Spot
from tableside.table.sheets.values import ask_text
from tableside.text.phrases import capitalised, shorten

T = TypeVar("T")

MOST_ITEMS = 100


def list_part(
    owner: Record,
    where: str | Spot[tuple[T, ...]],
    label: str,
    noun: str,
    show: Callable[[T], Item],
    ask: Callable[[Ask, T | None], T],
    *,
    example: str = "",
    step: Callable[[T, int], T | None] | None = None,
    most: int = MOST_ITEMS,
    fixed: bool = False,
    **options: Unpack[PartOptions],
) -> Part:
    """A list of items with fields. `noun` has its article: "a stunt".

    `ask` is given the item to change, or None for a new one. `step` gives an item one step up or
    down, or None if it cannot go that way. A `fixed` list's items can only be changed. The offers
    are `add-KEY`, and with an `item`: `change-KEY`, `remove-KEY`, `move-KEY` and `step-KEY`.
    """
    things = _List(editing(owner, where, label, **options), noun, show, ask, step, fixed)
    has_room = not fixed and len(things.items) < most
    add = things.part.tap("add") if has_room else None
    block = Rows(label, tuple(things.rows()), things.part.hint, example, add)
    return Part(block, tuple(things.offers(has_room)))


def lines_part(
    owner: Record,
    where: str | Spot[tuple[str, ...]],
    label: str,
    noun: str,
    *,
    example: str = "",
    suggestions: Iterable[str] = (),
    most: int = MOST_ITEMS,
    **options: Unpack[PartOptions],
) -> Part:
    """A list whose items are one line each, which is asked for as `text`."""
    suggested = tuple(suggestions)

    def ask_line(ask: Ask, old: str | None) -> str:
        question = capitalised(noun)
        return ask_text(ask, question, old or "", example, suggested, required=True)

    return list_part(
        owner, where, label, noun, Item, ask_line, example=example, most=most, **options
    )


@dataclass(frozen=True)
class _List(Generic[T]):
    part: Editing[tuple[T, ...]]
    noun: str
    show: Callable[[T], Item]
    ask_item: Callable[[Ask, T | None], T]
    step: Callable[[T, int], T | None] | None
    fixed: bool

    @property
    def items(self) -> tuple[T, ...]:
        return self.part.spot.value

    @property
    def movable(self) -> bool:
        return self.part.spot.ordered and not self.fixed and len(self.items) > 1

    @cached_property
    def shown(self) -> list[Item]:
        return [self.show(item) for item in self.items]

    @cached_property
    def keys(self) -> list[str]:
        return _keys(self.items, [one.text for one in self.shown])

    def rows(self) -> Iterator[Row]:
        for place in range(len(self.items)):
            yield self._row(place)

    def offers(self, has_room: bool) -> Iterator[Offer]:
        offer, noun = self.part.offer, self.noun
        if has_room:
            yield offer("add", f"Add {noun}", self._ask_add)
        if self.items:
            yield offer("change", f"Change {noun}", self._ask_change)
        if self.items and not self.fixed:
            yield offer("remove", f"Remove {noun}", self._ask_remove)
        if self.movable:
            yield offer("move", f"Move {noun}", self._ask_move)
        if self.items and self.step:
            yield offer("step", f"Raise or lower {noun}", self._ask_step)

    def _row(self, place: int) -> Row:
        item, shown, key = self.items[place], self.shown[place], self.keys[place]

        def stepping(action: str, step: int, is_possible: bool) -> Tap | None:
            answers = {"item": key, "step": step}
            return self.part.tap(action, answers, at_once=True) if is_possible else None

        return Row(
            structs.replace(shown, tap=self.part.tap("change", {"item": key})),
            up=stepping("move", -1, self.movable and place > 0),
            down=stepping("move", 1, self.movable and place < len(self.items) - 1),
            remove=None if self.fixed else self.part.tap("remove", {"item": key}, at_once=True),
            less=stepping("step", -1, self._stepped(item, -1) != item),
            more=stepping("step", 1, self._stepped(item, 1) != item),
        )

    def _ask_place(self, ask: Ask) -> int:
        choices = [
            Choice(place, shorten(one.text, 80) or self.noun, value=key, aliases=(one.text,))
            for place, (one, key) in enumerate(zip(self.shown, self.keys, strict=True))
        ]
        return ask.one_of("item", "Which one", choices)

    def _ask_add(self, ask: Ask) -> Effect:
        ask.confirm = "Add"
        new = self.ask_item(ask, None)
        return self._change((*self.items, new), "Added", new)

    def _ask_change(self, ask: Ask) -> Effect:
        ask.confirm = "Save"
        place = self._ask_place(ask)
        return self._replace(place, self.ask_item(ask, self.items[place]))

    def _ask_step(self, ask: Ask) -> Effect:
        place = self._ask_place(ask)
        step = ask.one_of("step", "Which way", {1: "Raise", -1: "Lower"})
        return self._replace(place, self._stepped(self.items[place], step))

    def _ask_remove(self, ask: Ask) -> Effect:
        place = self._ask_place(ask)
        rest = (*self.items[:place], *self.items[place + 1 :])
        return self._change(rest, "Removed", self.items[place])

    def _ask_move(self, ask: Ask) -> Effect:
        place, items = self._ask_place(ask), list(self.items)
        step = ask.one_of("step", "Which way", {-1: "Up", 1: "Down"})
        items.insert(max(place + step, 0), items.pop(place))
        return self.part.change(tuple(items))

    def _stepped(self, item: T, step: int) -> T:
        stepped = self.step(item, step) if self.step else None
        return item if stepped is None else stepped

    def _replace(self, place: int, new: T) -> Effect:
        return self._change((*self.items[:place], new, *self.items[place + 1 :]), "Changed", new)

    def _change(self, items: tuple[T, ...], did: str, item: T) -> Effect:
        shown = self.show(item)
        quote = " ".join(filter(None, (shown.text, shown.value, *(f"d{n}" for n in shown.dice))))
        audience = item.audience if isinstance(item, Record) else EVERYONE
        return self.part.change(items, f"{did} {self.noun}.", quote=quote, audience=audience)


def _keys(items: Sequence[object], texts: Sequence[str]) -> list[str]:
    """Names each item so that an answer cannot land on another, and the log keeps no words of it.

    Items that read alike are told apart by their places, but only while the list is unchanged.
    """
    counts = Counter(texts)
    edition = json.encode(items) if len(counts) < len(texts) else b""
    keys = []
    for place, (item, text) in enumerate(zip(items, texts, strict=True)):
        name = text.encode() if counts[text] == 1 else b"%d%b" % (place, edition)
        keys.append(item.id if isinstance(item, Record) else f"{zlib.crc32(name):08x}")
    return keys
