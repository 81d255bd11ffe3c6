"""A roll on the table: throwing a pool, and adding dice to its total afterwards."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from msgspec import Struct, structs

from tableside.kit import GM, Ask, Character, Die, Handful, Id, Play, Sight, Tray
from tableside.kit.panels import Mood

from ..ladder import pool_name
from ..plot_points import held, in_points, pay
from ..reading import Reading, Rolled, read
from ..sheet import Sheet
from .ones import note_ones
from .payment import Payment
from .pool import PoolBuilder
from .pool_die import PoolDie

Price = Callable[[Ask, Sequence[PoolDie]], None]
"""States the odds of rolling these dice."""


class Roll(Struct, frozen=True, dict=True):
    name: str
    dice: tuple[Rolled, ...]
    complications: tuple[Id, ...] = ()
    added: tuple[str, ...] = ()
    """Whose Plot Points have added a die to the total, in order."""
    paid: tuple[Payment, ...] = ()

    @cached_property
    def reading(self) -> Reading:
        return read(self.dice, self.added)

    @property
    def total(self) -> int:
        return self.reading.total

    def plus(self, owner: str) -> "Roll":
        return structs.replace(self, added=(*self.added, owner))

    def spenders(self, sight: Sight, paid: int | None = None) -> list[str]:
        """Lists who has a Plot Point and a die of their own to add, the best die first.

        `paid` is how many of the added dice have been paid for, if not all.
        """
        owing = self.added[len(self.added) if paid is None else paid :]
        return [
            owner
            for owner in {die.owner: None for die in self.reading.unused}
            if (owner == GM or sight.find(Character, owner))
            and held(sight, owner) > owing.count(owner)
        ]

    def could_become(self, sight: Sight, paid: int | None = None) -> Iterator["Roll"]:
        """Yields the roll after each further Plot Point, if the best die were added each time."""
        roll = self
        while spenders := roll.spenders(sight, len(self.added) if paid is None else paid):
            roll = roll.plus(spenders[0])
            yield roll

    def points_to_beat(self, total: int, sight: Sight, paid: int) -> int:
        """Counts the Plot Points beyond those `paid` that would beat a total; 0 if too few are
        held."""
        beating = (one for one in (self, *self.could_become(sight, paid)) if one.total > total)
        return next((len(one.added) - paid for one in beating), 0)

    def question(self, against: "Roll", *, can_spend: bool) -> str:
        """Words the choice that holds up this roll's result."""
        choice = "spend a Plot Point?" if can_spend else "reroll a die?"
        return f"{self.total} against {against.total}: {choice}"

    def handfuls(self, look: str = "") -> tuple[Handful, ...]:
        """Draws each trait's dice, with those that count standing out."""
        counted = list(self.reading.counted)

        def drawn(die: Rolled) -> Die:
            mood: Mood = "bad" if die.face == 1 else "" if die in counted else "dim"
            if not mood:
                counted.remove(die)
            return Die(die.size, die.face, mood)

        traits = groupby(self.dice, attrgetter("trait"))
        return tuple(Handful(trait, tuple(map(drawn, dice)), look) for trait, dice in traits)

    def tray(self, look: str = "", *, deals_stress: bool = True) -> Tray:
        reading = self.reading
        hint = f"Deals d{reading.effect} Stress if it wins" if deals_stress else ""
        return Tray(f"{self.name}: {reading.working}", self.handfuls(look), hint=hint)


class Throw(Struct):
    """A built pool with its helpers' dice and their faces, which only an effect may look at."""

    builder: PoolBuilder
    dice: Sequence[PoolDie]
    faces: Sequence[int]

    def land(self, play: Play, name: str, helpers_paid: tuple[Payment, ...] = ()) -> Roll:
        paid = (*helpers_paid, *self.builder.commit(play))
        rolled = [
            Rolled(die.size, face, die.trait, die.owner)
            for die, face in zip(self.dice, self.faces, strict=True)
        ]
        ones = [die.owner for die in rolled if die.face == 1]
        for owner in {die.owner: None for die in rolled}:
            if owner == self.builder.owner or play.find(Sheet, owner):
                note_ones(play, owner, ones.count(owner))
        return Roll(name, tuple(rolled), tuple(self.builder.complications), paid=paid)


def ask_throw(
    builder: PoolBuilder, helpers: Sequence[PoolDie], price: Price, look: str = ""
) -> Throw:
    """Asks for each roller's dice apart and largest first, as real ones would be read out."""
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
    adds = f"{sheet.name if sheet else 'The GM'} {in_points(1)} to add a die"
    outcome = f"{adds}, for a total of {after.total}."
    play.announce(f"{adds}: {after.reading.working}.", outcome=outcome, about=owner)
    return structs.replace(after, paid=(*after.paid, Payment(owner if sheet else GM, 1)))
