"""A Contest: two sides take turns to beat the last total, until one fails or gives in."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from tableside.kit import Ask, Effect, Id, Offer, Panel, Play, Sight, Step, named

from ..complication import in_play
from ..house_rules import HouseRules
from ..plot_points import held, in_points, pay
from ..reading import result
from ..sheet import Detail, Npc, Person, Sheet
from ..theme import OPPOSITION
from . import chances
from .aftermath import Stressing, deal_stress, drop_minion, easing
from .pool import Builder, PoolDie
from .roll import (
    ADD_DIE_HELP,
    Roll,
    Rolling,
    Throw,
    add_die,
    ask_throw,
    busy,
    clear_the_table,
    prominence,
)

_CONTEST_HELP = "Face someone down. Take turns to beat the last total, until one fails or gives in."
_OPENING_HELP = "You roll first. Your best two dice are added; a 1 never counts."
_RAISING_HELP = "Fail, and you lose and take Stress: a step worse if you fail by 5 or more."


def _look(person: Person) -> str:
    return OPPOSITION if person.npc else ""


class Contesting(Rolling, frozen=True, kw_only=True):
    mover: Id
    other: Id

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.mover, self.other)

    def sides(self, sight: Sight) -> tuple[Person, Person]:
        return sight.get(Person, self.mover), sight.get(Person, self.other)


class Raising(Contesting, frozen=True, kw_only=True, tag="plot-stress.raising/1"):
    standing: Roll | None = None
    """The other side's last roll; None until the initiator has rolled."""
    has_rolled: bool = False
    """Whether the mover has, in this Contest."""

    def heading(self, sight: Sight) -> str:
        mover, other = self.sides(sight)
        if self.standing:
            return f"{mover.name} must beat {self.standing.total}"
        return f"{mover.does('takes', 'take')} on {other.name}"

    def situation(self, sight: Sight) -> str:
        _, other = self.sides(sight)
        return f"A Contest with {other.name}: roll higher, or give in." if self.standing else ""

    def panels(self, sight: Sight) -> Iterator[Panel]:
        mover, other = self.sides(sight)
        standing = [self.standing.tray(_look(other))] if self.standing else []
        if blocks := (*standing, *self.helper_trays(sight)):
            yield Panel(f"{mover.name} against {other.name}", "stage", blocks)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        mover, _ = self.sides(sight)
        total = self.standing.total if self.standing else None
        if not mover.out:
            label, help = "Raise the stakes", _RAISING_HELP
            if not self.standing:
                label, help = "Roll", _OPENING_HELP
            yield Offer(
                "raise", label, self.mover, form=self._ask, help=help, ruling=True, basis=total
            )
        cost = sight.rules(HouseRules).giving_in.cost if self.has_rolled and not mover.out else 0
        if cost <= held(sight, self.mover):
            price = f" ({in_points(cost)})" if cost else ""
            help = "They get what they want, and you take no Stress."
            label = f"Give in{price}" if self.standing else "Back down"
            yield Offer(
                "give-in", label, self.mover, partial(self._give_in, cost), help=help, ruling=True
            )
        if not mover.npc and not mover.out:
            yield from self.helping_offers(sight, self.other, self._price_help)
        if self.standing:
            for owner in self.standing.spenders(sight):
                yield Offer(
                    "add-die",
                    f"Spend a Plot Point: make it {self.standing.plus(owner).total}",
                    owner,
                    form=partial(self._ask_add, self.standing, owner),
                    help=ADD_DIE_HELP,
                    weight="option",
                )

    def _likely(self, sight: Sight) -> tuple[int, ...]:
        mover, other = self.sides(sight)
        return (*mover.likely_pool(sight), *other.free_die)

    def _state_odds(self, ask: Ask, pool: tuple[int, ...]) -> None:
        if self.standing:
            ask.odds(chances.raising, pool, self.standing.total)
        else:
            mover, other = self.sides(ask.sight)
            theirs = (*other.likely_pool(ask.sight), *mover.free_die)
            ask.odds(chances.their_success, theirs, pool, other.name)

    def _price(self, ask: Ask, dice: Sequence[PoolDie]) -> None:
        self._state_odds(ask, chances.sizes(dice))

    def _price_help(self, ask: Ask, helpers: Sequence[PoolDie]) -> None:
        self._state_odds(ask, self._likely(ask.sight) + chances.sizes(helpers))

    def _ask_add(self, standing: Roll, owner: str, ask: Ask) -> Effect:
        pool = self._likely(ask.sight) + chances.sizes(self.helpers)
        name = self.sides(ask.sight)[0].name
        ask.odds(chances.their_success, pool, standing.plus(owner).total, name)
        return lambda play: structs.replace(self, standing=add_die(play, standing, owner))

    def _ask(self, ask: Ask) -> Effect:
        mover, other = self.sides(ask.sight)
        builder = Builder(ask, mover.id, other.id)
        if isinstance(mover, Npc):
            builder.add(mover.name, mover.minions)
            builder.ask_rated(mover.traits)
        elif isinstance(mover, Sheet):
            builder.ask_traits(mover)
        if not other.npc:
            builder.ask_complications(in_play(ask.sight))
        builder.ask_stress(other.tracks)
        return partial(
            self._roll, mover, ask_throw(builder, self.helpers, self._price, _look(mover))
        )

    def _roll(self, mover: Person, throw: Throw, play: Play) -> Step | None:
        roll = throw.land(play, mover.name)
        sentence = f"{mover.does('rolls', 'roll')} {roll.reading.working}."
        play.announce(sentence, dice=roll.handfuls(_look(mover)), about=mover.id)
        if self.standing is None:
            return Raising(mover=self.other, other=self.mover, standing=roll)
        return Straining(mover=mover.id, other=self.other, standing=self.standing, roll=roll).go(
            play
        )

    def _give_in(self, cost: int, play: Play) -> None:
        mover, other = self.sides(play)
        pay(play, mover.id, cost)
        price = f" and {in_points(cost)}" if cost else ""
        sentence = f"{mover.does('gives', 'give')} in to {other.name}{price}."
        play.announce(sentence, style="result", mood="mixed", about=mover.id)


class Straining(Contesting, frozen=True, kw_only=True, tag="plot-stress.straining/1"):
    """A roll that falls short, while Plot Points could still save it or soften the blow."""

    standing: Roll
    roll: Roll

    def heading(self, sight: Sight) -> str:
        return f"{self.roll.total} against {self.standing.total}: spend a Plot Point?"

    def panels(self, sight: Sight) -> Iterator[Panel]:
        mover, other = self.sides(sight)
        blocks = (self.standing.tray(_look(other)), self.roll.tray(_look(mover)))
        yield Panel(f"{mover.name} against {other.name}", "stage", blocks)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        for owner in self.roll.spenders(sight):
            total = self.roll.plus(owner).total
            meaning = "a raise" if total > self.standing.total else "still short"
            yield Offer(
                "add-die",
                f"Spend one for {total}: {meaning}",
                owner,
                partial(self._add, owner),
                help=ADD_DIE_HELP,
                weight="prompt" if owner == self.mover else "option",
            )
        label = f"Keep {self.roll.total} and take Stress"
        yield Offer("stand", label, self.mover, self.lose)

    def _routed(self, roll: Roll) -> bool:
        return result(self.standing.total, roll.total) == "extraordinary"

    def _add(self, owner: str, play: Play) -> Step | None:
        return structs.replace(self, roll=add_die(play, self.roll, owner)).go(play)

    def go(self, play: Play) -> Step | None:
        if self.roll.total > self.standing.total:
            return self._raise(play)
        for roll in self.roll.could_become(play):
            if roll.total > self.standing.total or self._routed(roll) < self._routed(self.roll):
                return self
        return self.lose(play)

    def _raise(self, play: Play) -> Step | None:
        mover, other = self.sides(play)
        play.announce(f"{mover.does('raises', 'raise')} the stakes, to {self.roll.total}.")
        if isinstance(other, Npc) and other.detail is Detail.THINNING_MOB:
            drop_minion(other, play)
            if play.get(Npc, other.id).out:
                return None
        return Raising(mover=other.id, other=mover.id, standing=self.roll, has_rolled=True)

    def lose(self, play: Play) -> Step | None:
        loser, winner = self.sides(play)
        routed = self._routed(self.roll)
        play.announce(
            f"{winner.does('wins', 'win')}{' with an Extraordinary Success' * routed}: "
            f"{self.roll.total} does not beat {self.standing.total}.",
            style="result",
            mood="bad" if winner.npc else "good",
            about=winner.id,
        )
        blow = Stressing(
            winner=winner.id,
            loser=loser.id,
            effect=self.standing.reading.effect,
            extraordinary=routed,
            then=easing(play, winner.id, self.roll) if routed else None,
        )
        return deal_stress(play, blow)

    def skip(self, play: Play) -> Step | None:
        return self.lose(play)


def contest_offers(sight: Sight) -> Iterator[Offer]:
    engaged = busy(sight)
    people = sight.public().all(Person)
    free = [one for one in people if not (one.out or one.benched or one.id in engaged)]
    played, weight = sight.claimed(), prominence(sight)
    for person in free:
        rivals = [one for one in free if one is not person and not (one.npc and person.npc)]
        if rivals:
            # An unclaimed sheet's buttons would crowd the GM's bar, so they sit on its card.
            in_bar = person.id in played
            yield Offer(
                "contest",
                "Contest" if in_bar else "Start a Contest",
                person.id,
                form=partial(_ask_rival, person, rivals),
                about="" if in_bar else person.id,
                help=_CONTEST_HELP,
                ruling=True,
                weight=weight,
            )


def _ask_rival(person: Person, rivals: list[Person], ask: Ask) -> Effect:
    rivals = sorted(rivals, key=lambda one: not one.npc)
    rival = ask.one_of("rival", "Against", named(rivals), default=rivals[0])
    stakes = ask.text("stakes", "What do you want?", long=True, tucked=True)
    ask.confirm = f"Take on {rival.name}"
    return partial(_start, person, rival, stakes)


def _start(person: Person, rival: Person, stakes: str, play: Play) -> Step:
    clear_the_table(play)
    sentence = f"{person.does('takes', 'take')} on {rival.name}."
    play.announce(sentence, quote=stakes, style="stakes", about=person.id)
    return Raising(mover=person.id, other=rival.id)
