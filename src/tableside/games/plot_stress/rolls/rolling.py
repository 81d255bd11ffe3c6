"""What the stages of Tests and Contests share: helpers, being called off, and who is busy."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Literal, Self

from msgspec import structs

from tableside.kit import (
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Die,
    Effect,
    Handful,
    Offer,
    Play,
    Sight,
    Step,
    Tray,
)

from ..ladder import pool_name
from ..reference import REFERENCE
from ..sheet import Person, Sheet
from .ones import lapse
from .payment import Payment, give_back
from .pool import PoolBuilder
from .pool_die import PoolDie
from .roll import Price, Roll
from .stakes import drop_hidden


class Rolling(Step, frozen=True, kw_only=True):
    """A stage of a Test or a Contest."""

    helpers: tuple[PoolDie, ...] = ()
    """The dice that others have put with the next roll."""
    helpers_paid: tuple[Payment, ...] = ()

    @property
    def rollers(self) -> tuple[str, ...]:
        """Returns the ids of those who are busy with this roll."""
        raise NotImplementedError

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """Returns the dice on the table that have yet to decide anything."""
        return ()

    def without(self, gone: str) -> Self | None:
        return None if gone in self.rollers else self

    def cancel(self, play: Play) -> Step | None:
        """Calls the roll off. Ruling: what was paid for dice that decide nothing is given back."""
        give_back([*(one for roll in self.rolls for one in roll.paid), *self.helpers_paid], play)
        return None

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
                    help=REFERENCE.help("Teamwork"),
                    weight="option",
                )

    def _ask_help(self, sheet: Sheet, against: str, price: Price, ask: Ask) -> Effect:
        builder = PoolBuilder(ask, sheet.id, against)
        builder.ask_traits(sheet)
        builder.ask_extra()
        if ask.wants_odds:
            price(ask, (*self.helpers, *builder.dice))
        ask.confirm = f"Add {pool_name(builder.sizes)}"
        return partial(self._help, sheet, builder)

    def _help(self, sheet: Sheet, builder: PoolBuilder, play: Play) -> Step:
        play.announce(f"{sheet.name} helps, with {pool_name(builder.sizes)}.", about=sheet.id)
        paid = (*self.helpers_paid, *builder.commit(play))
        return structs.replace(self, helpers=(*self.helpers, *builder.dice), helpers_paid=paid)


def busy(sight: Sight) -> set[str]:
    return {id for rollers in sight.values_of(Rolling, "rollers").values() for id in rollers}


def ready(sight: Sight) -> list[Sheet]:
    """Returns the crew who could start a roll now."""
    engaged = busy(sight)
    return [sheet for sheet in sight.party(Sheet) if not sheet.out and sheet.id not in engaged]


def starting_weight(sight: Sight) -> Literal["quiet"] | None:
    """Puts the ways to start a roll in a menu while another roll is under way."""
    return "quiet" if sight.exists(Rolling) else None


def lapse_old_ones(play: Play) -> None:
    """Lets old 1s lapse as a Test or Contest starts, unless another is still being rolled."""
    if not play.exists(Rolling):
        lapse(play)


def call_off_if_deserted(play: Play, before: Rolling | None, after: Rolling | None) -> None:
    """Calls off a roll that ended because someone in it was deleted."""
    if before and not after and not all(id == GM or play.find(Person, id) for id in before.rollers):
        before.cancel(play)


def drop_hidden_stakes(play: Play, before: Rolling | None, after: Rolling | None) -> None:
    """Drops the hidden stakes of whoever is done with a roll, so that their next has none."""
    for id in before.rollers if before else ():
        if not after or id not in after.rollers:
            drop_hidden(id, play)


def follow_hiding(play: Play, before: Person | None, after: Person | None) -> None:
    """Hides a roll while anyone in it is hidden. Its dice stand until they are revealed."""
    if not before or not after or before.hidden == after.hidden:
        return
    for step in play.all(Rolling):
        if after.id in step.rollers:
            hidden = any(one.hidden for id in step.rollers if (one := play.find(Person, id)))
            if hidden and not step.hidden:
                play.announce("The roll under way waits for the GM.", style="aside")
            play.change(step, audience=GM_ONLY if hidden else EVERYONE)
