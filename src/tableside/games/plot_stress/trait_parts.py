"""The boxes of a crew member's sheet that hold their traits, one for each of the table's sets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from tableside.kit import Ask, Item, Offer, Play, Sight
from tableside.kit.sheets import (
    Budget,
    Part,
    PartGroup,
    Rank,
    Spot,
    buttons_part,
    group,
    is_being_made,
    list_part,
    slots_part,
)

from .crew_making import USUAL_ASPECTS, VALUE_STEPS, suggested_dice
from .ladder import SIZES, stepped_die
from .panels import trait_badges
from .sheet import Sheet
from .trait_forms import STATEMENT_EXAMPLE, ask_trait, example_of
from .traits import MOST_TRAITS, Trait, TraitSet, TraitSets, Use, keys_for

_HINTS = {
    Use.STYLE: "How you go about things. Every pool has one.",
    Use.REFINEMENT: "What you are best at. Each joins a pool with its Style.",
    Use.VALUE: "Why you act. A pool may have one.",
    Use.ASPECT: "Each is a d8 in your favour, or a d4 and a Plot Point when it hinders.",
}
_NOUNS = {
    "Refinements": "a Refinement",
    "Aspects": "an Aspect",
    "Resources": "a Resource",
    "Assets": "an Asset",
}
# A set cannot take a key whose verbs, such as `add-die`, mean something else.
_TAKEN_KEYS = (
    "distinctions",
    "stress",
    "achievements",
    "plot-points",
    "die",
    "npc",
    "track",
    "action",
    "complication",
)


def trait_groups(sheet: Sheet, sight: Sight) -> Iterator[PartGroup]:
    """Yields a box for each of the table's sets, and for any other that the sheet came with."""
    kinds = {one.name: one for one in sight.only(TraitSets).sets}
    kinds |= {kind.name: kind for kind, _ in sheet.by_set(sight)}
    is_new, taken = is_being_made(sheet, sight), {*_TAKEN_KEYS}
    for n, kind in enumerate(kinds.values(), 1):
        key = "-".join(re.findall("[a-z]+", kind.name.lower()))
        key = key if key and key not in taken and "statements" not in key else f"set-{n}"
        taken.add(key)
        box = _Box(sheet, kind, key, is_new)
        parts = box.placed() if kind.use in (Use.STYLE, Use.VALUE) else box.listed(sight)
        yield group(kind.name, *parts, hint=_HINTS.get(kind.use, ""))


@dataclass(frozen=True)
class _Box:
    sheet: Sheet
    kind: TraitSet
    key: str
    is_new: bool

    @property
    def traits(self) -> tuple[Trait, ...]:
        return tuple(one for one in self.sheet.traits if one.set == self.kind.name)

    @property
    def by_name(self) -> dict[str, Trait]:
        return dict(zip(keys_for(one.name for one in self.traits), self.traits, strict=True))

    @property
    def room(self) -> int:
        return MOST_TRAITS - len(self.sheet.traits)

    def listed(self, sight: Sight) -> Iterator[Part | Budget]:
        is_aspect = self.kind.use is Use.ASPECT
        if self.is_new and is_aspect:
            count = len(self.traits)
            warning = "That is more than usual. Ask your table." if count > USUAL_ASPECTS else ""
            yield Budget(self.kind.name, count, USUAL_ASPECTS, warning=warning)
        yield list_part(
            self.sheet,
            Spot(self.key, self.traits, self._store),
            "",
            _NOUNS.get(self.kind.name, "a trait"),
            _trait_item,
            partial(ask_trait, self.sheet, self.kind),
            example=example_of(self.kind, sight),
            step=None if is_aspect else _step,
            most=len(self.traits) + self.room,
            history=True,
        )

    def placed(self) -> Iterator[Part | Budget]:
        """Yields the dice array. Its slots are counted only while the character is being made."""
        is_value, array = self.kind.use is Use.VALUE, suggested_dice(self.kind)
        steps = sum(SIZES.index(one.whole) for one in self.traits)
        guided = self.is_new and bool(array) and not (is_value and steps >= VALUE_STEPS)
        ranks = [
            Rank(size, f"d{size}", array.count(size) if counted else None, size)
            for size in SIZES
            for counted in [guided and not (is_value and size == min(SIZES))]
        ]
        dice = {name: one.die for name, one in self.by_name.items()}
        warning = ""
        if self.is_new and is_value:
            over = "That is more than the rules give. Ask your table."
            hint = f"Each starts at d4, and they share {VALUE_STEPS} steps."
            label = f"Steps of {self.kind.name}"
            yield Budget(label, steps, VALUE_STEPS, hint, over if steps > VALUE_STEPS else "")
        elif guided and any([*dice.values()].count(size) > array.count(size) for size in SIZES):
            warning = "These are not the dice that we suggest. Ask your table."
        yield slots_part(
            self.sheet,
            Spot(self.key, dice, self._place),
            "",
            ranks,
            self.kind.usual,
            own_names=not self.kind.usual and self.room > 0,
            unplaced=dict.fromkeys(self.kind.usual, min(SIZES)) if is_value else None,
            warning=warning,
            hint="Tap a name to swap it with another." if self.is_new and dice else "",
            history=True,
        )
        if self.is_new and self.kind.usual and (steps or (dice and not is_value)):
            clear, id = partial(self._place, dice={}), self.sheet.id
            label = f"Place {self.kind.name} afresh"
            yield buttons_part("", [Offer(f"clear-{self.key}", label, id, clear, about=id)])
        if is_value and self.traits:
            yield from self._statements()

    def _statements(self) -> Iterator[Part | Budget]:
        if self.is_new:
            written = sum(1 for one in self.traits if one.statement)
            yield Budget("Statements", written, len(self.traits), "Say what each means to them.")
        spot = Spot(f"{self.key}-statements", self.traits, self._store)
        label = "" if self.is_new else "Statements"
        yield list_part(
            self.sheet, spot, label, "a statement", _statement_item, _ask_statement, fixed=True
        )

    def _place(self, play: Play, dice: dict[str, int]) -> None:
        """Stores the array. One of the usual Values that leaves its slot goes back to d4."""
        old = self.by_name
        if self.kind.use is Use.VALUE:
            dice = {name: min(SIZES) for name in self.kind.usual if name in old} | dice
        traits = [
            structs.replace(old.get(name) or Trait(name, self.kind.name), die=dice[name])
            for name in {**old, **dice}
            if name in dice
        ]
        self._store(play, traits)

    def _store(self, play: Play, traits: Sequence[Trait]) -> None:
        """Replaces the set's traits where they stand. Distinctions follow one that is renamed."""
        sheet = play.get(Sheet, self.sheet.id)
        others = [one for one in sheet.traits if one.set != self.kind.name]
        at = sheet.traits.index(self.traits[0]) if self.traits else len(others)
        every = (*others[:at], *traits, *others[at:])
        gone = {one.name for one in self.traits} - {one.name for one in every}
        renamed = {}
        if len(traits) == len(self.traits) and self.kind.use not in (Use.STYLE, Use.VALUE):
            pairs = zip(self.traits, traits, strict=True)
            renamed = {old.name: new.name for old, new in pairs if old.name in gone}
        distinctions = tuple(
            structs.replace(one, trait=renamed.get(one.trait, one.trait))
            for one in sheet.distinctions
        )
        play.change(sheet, traits=every, distinctions=distinctions)


def _trait_item(trait: Trait) -> Item:
    detail = " · ".join(filter(None, (trait.under, trait.statement)))
    return Item(trait.name, detail, dice=(trait.die,), badges=trait_badges(trait))


def _step(trait: Trait, step: int) -> Trait:
    return structs.replace(trait, die=stepped_die(trait.die, step))


def _statement_item(value: Trait) -> Item:
    return Item(value.name, value.statement or "No statement yet.", badges=trait_badges(value))


def _ask_statement(ask: Ask, value: Trait | None) -> Trait:
    assert value, "The list of statements is fixed, so none is ever added."
    label = f"{value.name}, in their words"
    statement = ask.text("statement", label, default=value.statement, example=STATEMENT_EXAMPLE)
    return structs.replace(value, statement=statement)
