"""A Contest: two sides take turns to beat the last total, until one fails or gives in."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from tableside.kit import Ask, Effect, Offer, Panel, Play, Sight, Step

from ..house_rules import HouseRules
from ..plot_points import held, in_points, pay
from ..reference import REFERENCE
from ..sheet import Detail, Npc, Person
from ..theme import OPPOSITION
from . import chances, contest_pool
from .aftermath import drop_minion, easing
from .contest_result import far_above, finish_mob, lose, softening
from .contesting import Contesting
from .payment import give_back
from .pool import PoolBuilder
from .pool_die import PoolDie
from .reroll import reroll_offers, rerolls
from .roll import Roll, Throw, add_die, ask_throw


def _look(person: Person) -> str:
    return OPPOSITION if person.npc else ""


class Raising(Contesting, frozen=True, kw_only=True, tag="plot-stress.raising/1"):
    standing: Roll | None = None
    """The other side's last roll; None until the initiator has rolled."""
    has_rolled: bool = False
    """Whether the mover has rolled yet in this Contest."""
    beaten: Roll | None = None
    """The mover's last roll, over which the other side has raised the stakes."""

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.standing,) if self.standing else ()

    @property
    def holds_result(self) -> bool:
        return self.standing is not None

    @property
    def _raised_far(self) -> bool:
        """Says whether giving in now would hand the other side an Extraordinary Success."""
        return bool(self.standing and self.beaten and far_above(self.standing, self.beaten))

    def heading(self, sight: Sight) -> str:
        mover, other = self.sides(sight)
        if self.standing:
            return f"{mover.name} must beat {self.standing.total}"
        return f"{mover.does('takes', 'take')} on {other.name}"

    def situation(self, sight: Sight) -> str:
        _, other = self.sides(sight)
        choice = f"A Contest with {other.name}." if self.standing else ""
        return f"{choice} {self.stakes_in_words(sight)}".strip()

    def panels(self, sight: Sight) -> Iterator[Panel]:
        mover, other = self.sides(sight)
        standing = [self.standing.tray(_look(other))] if self.standing else []
        if blocks := (*standing, *self.helper_trays(sight)):
            yield Panel(f"{mover.name} against {other.name}", "stage", blocks)

    def moves(self, sight: Sight) -> Iterator[Offer]:
        mover, _ = self.sides(sight)
        total = self.standing.total if self.standing else None
        label, help = (
            ("Raise the stakes", REFERENCE.help("Raise the stakes"))
            if self.standing
            else ("Roll", REFERENCE.help("Pool"))
        )
        yield Offer("raise", label, self.mover, form=self._ask, help=help, ruling=True, basis=total)
        cost = sight.rules(HouseRules).giving_in.cost if self.has_rolled else 0
        if cost <= held(sight, self.mover):
            price = f" ({in_points(cost)})" if cost else ""
            help = (
                REFERENCE.help("Give in") if self.standing else "You drop it, and take no Stress."
            )
            if self._raised_far:
                help += " They raised by 5 or more, so it is an Extraordinary Success."
            label = f"Give in{price}" if self.standing else "Back down"
            yield Offer(
                "give-in", label, self.mover, partial(self._give_in, cost), help=help, ruling=True
            )
        yield from self.stakes_offers(self.standing, sight)
        if not mover.npc:
            yield from self.helping_offers(sight, self.other, self._price_help)
        if self.standing:
            for owner in self.standing.spenders(sight):
                yield Offer(
                    "add-die",
                    f"Spend a Plot Point: make it {self.standing.plus(owner).total}",
                    owner,
                    form=partial(self._ask_add, self.standing, owner),
                    help=REFERENCE.help("Plot Point"),
                    weight="option",
                )

    def _likely(self, sight: Sight) -> tuple[int, ...]:
        return contest_pool.likely_pool(*self.sides(sight), self.stakes, sight)

    def _state_odds(self, ask: Ask, pool: tuple[int, ...]) -> None:
        people, sight = self.sides(ask.sight), ask.sight.public()
        ahead = contest_pool.whole(people, [self.stakes], sight, self.standing, pool)
        ask.odds(contest_pool.roll_odds, ahead, detail=contest_pool.roll_odds_in_detail)

    def _price(self, ask: Ask, dice: Sequence[PoolDie]) -> None:
        self._state_odds(ask, chances.sizes(dice))

    def _price_help(self, ask: Ask, helpers: Sequence[PoolDie]) -> None:
        self._state_odds(ask, self._likely(ask.sight) + chances.sizes(helpers))

    def _ask_add(self, standing: Roll, owner: str, ask: Ask) -> Effect:
        pool = self._likely(ask.sight) + chances.sizes(self.helpers)
        beats = self.sides(ask.sight)[0].does("beats", "beat")
        ask.odds(chances.their_success, pool, standing.plus(owner).total, beats)
        return lambda play: structs.replace(self, standing=add_die(play, standing, owner))

    def _ask(self, ask: Ask) -> Effect:
        mover, other = self.sides(ask.sight)
        builder = PoolBuilder(ask, mover.id, other.id)
        contest_pool.ask_pool(builder, mover, other, self.stakes)
        ask.words("What you do")
        return partial(
            self._roll, mover, ask_throw(builder, self.helpers, self._price, _look(mover))
        )

    def _roll(self, mover: Person, throw: Throw, play: Play) -> Step | None:
        roll = throw.land(play, mover.name, self.helpers_paid)
        sentence = f"{mover.does('rolls', 'roll')} {roll.reading.working}."
        outcome = f"{mover.does('rolls', 'roll')} {roll.total}."
        play.announce(sentence, outcome=outcome, dice=roll.handfuls(_look(mover)), about=mover.id)
        if self.standing is None:
            return Raising(mover=self.other, other=self.mover, stakes=self.stakes, standing=roll)
        return Straining(
            mover=self.mover,
            other=self.other,
            stakes=self.stakes,
            standing=self.standing,
            roll=roll,
        ).go(play)

    def _give_in(self, cost: int, play: Play) -> Step | None:
        mover, other = self.sides(play)
        pay(play, mover.id, cost)
        joined = ", and the GM" if mover.npc else " and"
        price = f"{joined} {in_points(cost)}" if cost else ""
        sentence = f"{mover.does('gives', 'give')} in to {other.name}{price}."
        if self._raised_far:
            sentence += " After a raise of 5 or more, that is an Extraordinary Success."
        play.announce(sentence, style="result", mood="mixed", about=mover.id)
        give_back(self.helpers_paid, play)
        return easing(play, other.id, self.beaten) if self.beaten and self._raised_far else None


class Straining(Contesting, frozen=True, kw_only=True, tag="plot-stress.straining/1"):
    """A roll that falls short, while Plot Points or a reroll could save it or soften the blow."""

    standing: Roll
    roll: Roll

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.standing, self.roll)

    def heading(self, sight: Sight) -> str:
        return self.roll.question(self.standing, can_spend=bool(self._spenders(sight)))

    def panels(self, sight: Sight) -> Iterator[Panel]:
        mover, other = self.sides(sight)
        blocks = (self.standing.tray(_look(other)), self.roll.tray(_look(mover)))
        yield Panel(f"{mover.name} against {other.name}", "stage", blocks)

    def moves(self, sight: Sight) -> Iterator[Offer]:
        for owner in self._spenders(sight):
            after = self.roll.plus(owner)
            yield Offer(
                "add-die",
                f"Spend one for {after.total}: {self._meaning(after, sight)}",
                owner,
                partial(self._add, owner),
                help=REFERENCE.help("Plot Point"),
                weight="prompt" if owner == self.mover else "option",
            )
        spared = self.stakes.moved_by(self.other, sight.public())
        label = f"Keep {self.roll.total} and {'lose' if spared else 'take Stress'}"
        yield Offer("stand", label, self.mover, self.lose)
        yield from reroll_offers(self.roll, self.standing.total, self.mover, self._with_roll, sight)

    def _spenders(self, sight: Sight) -> list[str]:
        """Lists whose Plot Point would raise or soften the blow, alone or with further ones."""

        def gains(after: Roll) -> bool:
            return any(
                roll.total > self.standing.total
                or softening(self, self.standing, self.roll, roll, sight)
                for roll in (after, *after.could_become(sight, len(self.roll.added)))
            )

        return [owner for owner in self.roll.spenders(sight) if gains(self.roll.plus(owner))]

    def _meaning(self, after: Roll, sight: Sight) -> str:
        """Says what one more Plot Point would do, and what several would."""
        needed = after.points_to_beat(self.standing.total, sight, len(self.roll.added))
        if needed == 1:
            return "a raise"
        gain = softening(self, self.standing, self.roll, after, sight)
        meaning = f"still short, but {gain}" if gain else "still short"
        return f"{meaning}; {needed} would raise" if needed else meaning

    def _add(self, owner: str, play: Play) -> Step | None:
        return self._with_roll(add_die(play, self.roll, owner), play)

    def _with_roll(self, roll: Roll, play: Play) -> Step | None:
        return structs.replace(self, roll=roll).go(play)

    def go(self, play: Play) -> Step | None:
        if self.roll.total > self.standing.total:
            return self._raise(play)
        has_choice = self._spenders(play) or any(rerolls(self.roll, self.standing.total, play))
        return self if has_choice else self.lose(play)

    def _raise(self, play: Play) -> Step | None:
        mover, other = self.sides(play)
        play.announce(f"{mover.does('raises', 'raise')} the stakes, to {self.roll.total}.")
        if isinstance(other, Npc) and other.detail is Detail.THINNING_MOB:
            drop_minion(other, play)
            if play.get(Npc, other.id).out:
                return finish_mob(self, self.standing, self.roll, play)
        return Raising(
            mover=other.id,
            other=mover.id,
            stakes=self.stakes,
            standing=self.roll,
            has_rolled=True,
            beaten=self.standing,
        )

    def lose(self, play: Play) -> Step | None:
        return lose(self, self.standing, self.roll, play)

    def skip(self, play: Play) -> Step | None:
        return self.end(play) if any(one.out for one in self.sides(play)) else self.lose(play)
