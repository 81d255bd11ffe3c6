"""What Tests and Contests share: a roll on the table, helpers, and dice added afterwards."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter
from typing import Literal, Self

from msgspec import Struct, structs

from tableside.kit import (
    GM,
    Ask,
    Character,
    Die,
    Effect,
    Handful,
    Id,
    Mood,
    Offer,
    Play,
    Record,
    Sight,
    Step,
    Tray,
)

from ..ladder import pool_name
from ..plot_points import held, in_points, pay
from ..reading import Reading, Rolled, read
from ..sheet import Sheet
from .ones import lapse, note_ones
from .pool import Builder, PoolDie

Price = Callable[[Ask, Sequence[PoolDie]], None]
"""States the odds of rolling these dice."""


class Roll(Struct, frozen=True, dict=True):
    name: str
    dice: tuple[Rolled, ...]
    complications: tuple[Id, ...] = ()
    added: tuple[str, ...] = ()
    """Whose Plot Points have added a die to the total, in order."""

    @cached_property
    def reading(self) -> Reading:
        return read(self.dice, self.added)

    @property
    def total(self) -> int:
        return self.reading.total

    def plus(self, owner: str) -> "Roll":
        return structs.replace(self, added=(*self.added, owner))

    def spenders(self, sight: Sight, paid: int | None = None) -> list[str]:
        """Who has a Plot Point and a die of their own to add, the best die first.

        `paid` is how many of the added dice have been paid for, if not all.
        """
        owing = self.added[len(self.added) if paid is None else paid :]
        return [
            owner
            for owner in {die.owner: None for die in self.reading.unused}
            if (owner == GM or sight.find(Character, owner))
            and held(sight, owner) > owing.count(owner)
        ]

    def could_become(self, sight: Sight) -> Iterator["Roll"]:
        """The roll after each further Plot Point, if the best die were added each time."""
        roll = self
        while spenders := roll.spenders(sight, len(self.added)):
            roll = roll.plus(spenders[0])
            yield roll

    def handfuls(self, look: str = "") -> tuple[Handful, ...]:
        """Each trait's dice, with those that count standing out."""
        counted = list(self.reading.counted)

        def drawn(die: Rolled) -> Die:
            mood: Mood = "bad" if die.face == 1 else "" if die in counted else "dim"
            if not mood:
                counted.remove(die)
            return Die(die.size, die.face, mood)

        traits = groupby(self.dice, attrgetter("trait"))
        return tuple(Handful(trait, tuple(map(drawn, dice)), look) for trait, dice in traits)

    def tray(self, look: str = "") -> Tray:
        reading = self.reading
        hint = f"Deals d{reading.effect} Stress if it wins"
        return Tray(f"{self.name}: {reading.working}", self.handfuls(look), hint=hint)


class Throw(Struct):
    """A built pool with its helpers' dice and their faces, which only an effect may look at."""

    builder: Builder
    dice: Sequence[PoolDie]
    faces: Sequence[int]

    def land(self, play: Play, name: str) -> Roll:
        self.builder.commit(play, name)
        rolled = [
            Rolled(die.size, face, die.trait, die.owner)
            for die, face in zip(self.dice, self.faces, strict=True)
        ]
        ones = [die.owner for die in rolled if die.face == 1]
        for owner in {die.owner: None for die in rolled}:
            if owner == self.builder.owner or play.find(Sheet, owner):
                note_ones(play, owner, ones.count(owner))
        return Roll(name, tuple(rolled), tuple(self.builder.complications))


def ask_throw(builder: Builder, helpers: Sequence[PoolDie], price: Price, look: str = "") -> Throw:
    """Each roller's dice are asked for apart and largest first, as real ones would be read out."""
    builder.ask_extra()
    ask, pool = builder.ask, (*builder.dice, *helpers)
    if ask.wants_odds:
        price(ask, pool)
    ask.confirm = f"Roll {pool_name([die.size for die in pool])}"
    dice: list[PoolDie] = []
    faces: list[int] = []
    for n, (owner, own) in enumerate(groupby(pool, attrgetter("owner"))):
        handful = sorted(own, key=attrgetter("size"), reverse=True)
        helper = builder.sight.find(Sheet, owner) if n else None
        name, label = f"helper-{n}" if n else "dice", f"{helper.name}'s dice" if helper else "Dice"
        faces += ask.dice(name, label, [die.size for die in handful], look=look)
        dice += handful
    return Throw(builder, dice, faces)


def add_die(play: Play, roll: Roll, owner: str) -> Roll:
    sheet = play.find(Sheet, owner)
    after = roll.plus(owner)
    pay(play, owner, 1)
    play.announce(
        f"{sheet.name if sheet else 'The GM'} {in_points(1)} to add a die: "
        f"{after.reading.working}.",
        about=owner,
    )
    return after


ADD_DIE_HELP = "Adds your next highest die, which then cannot deal the Stress."


class Rolling(Step, frozen=True, kw_only=True):
    """A stage of a Test or a Contest."""

    helpers: tuple[PoolDie, ...] = ()
    """The dice that others have put with the next roll."""

    @property
    def rollers(self) -> tuple[str, ...]:
        """Who is busy with it."""
        raise NotImplementedError

    @property
    def needs(self) -> tuple[str, ...]:
        """The records that it cannot go on without."""
        return self.rollers

    def without(self, gone: str) -> Self | None:
        return None if gone in self.needs else self

    def helper_trays(self, sight: Sight) -> Iterator[Tray]:
        for owner, dice in groupby(self.helpers, attrgetter("owner")):
            helper = sight.find(Sheet, owner)
            handfuls = tuple(Handful(die.trait, (Die(die.size),)) for die in dice)
            yield Tray(f"{helper.name if helper else 'A friend'} helps", handfuls)

    def helping_offers(self, sight: Sight, against: str, price: Price) -> Iterator[Offer]:
        busy = {*self.rollers, *(die.owner for die in self.helpers)}
        for sheet in sight.party(Sheet):
            if sheet.id not in busy and not sheet.out:
                yield Offer(
                    "help",
                    "Help",
                    sheet.id,
                    form=partial(self._ask_help, sheet, against, price),
                    help="Build a full pool of your own. It is rolled together with theirs.",
                    weight="option",
                )

    def _ask_help(self, sheet: Sheet, against: str, price: Price, ask: Ask) -> Effect:
        builder = Builder(ask, sheet.id, against)
        builder.ask_traits(sheet)
        builder.ask_extra()
        if ask.wants_odds:
            price(ask, (*self.helpers, *builder.dice))
        ask.confirm = f"Add {pool_name(builder.sizes)}"
        return partial(self._help, sheet, builder)

    def _help(self, sheet: Sheet, builder: Builder, play: Play) -> Step:
        play.announce(f"{sheet.name} helps, with {pool_name(builder.sizes)}.", about=sheet.id)
        builder.commit(play, sheet.name)
        return structs.replace(self, helpers=(*self.helpers, *builder.dice))


def busy(sight: Sight) -> set[str]:
    return {id for step in sight.all(Rolling) for id in step.rollers}


def ready(sight: Sight) -> list[Sheet]:
    """The crew who could start a roll now."""
    engaged = busy(sight)
    return [sheet for sheet in sight.party(Sheet) if not sheet.out and sheet.id not in engaged]


def prominence(sight: Sight) -> Literal["quiet"] | None:
    """While one roll is under way, the ways to start another wait in a menu."""
    return "quiet" if sight.exists(Rolling) else None


def clear_the_table(play: Play) -> None:
    """As a Test or Contest starts, old 1s lapse, unless another is still being rolled."""
    if not play.exists(Rolling):
        lapse(play)


def call_off_when_hidden(play: Play, before: Record | None, after: Record | None) -> None:
    if before and after and after.hidden and not before.hidden:
        for step in play.all(Rolling):
            if after.id in step.needs:
                play.remove(step)
                play.announce(f"The roll against {before.called} is called off.", style="aside")
