"""A roll from its dice to its result: Spin, and then aspects until both sides let it stand."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Effect, Id, Offer, Play, Sight, Step, counted

from .actions.attack import Attack
from .actions.move import Move
from .conflict import end_turn, order_of
from .harm import Hit
from .invocation import Invocation, ask_invocation
from .ladder import signed
from .late_choices import late_offer, leave_open
from .points.next_roll import with_planned_invokes
from .points.pool import spendable
from .reference import REFERENCE
from .roll import WITH_STYLE, Effort, Roll
from .roll_step import AnyDeed, RollStep
from .rules import edition_of, ruleset_of
from .sheet import Sheet
from .stunt_uses import keep_payment
from .tags import Tags, pay_out
from .together.contest import Comparison
from .travel import Travel


def after_dice(roll: Roll, deed: AnyDeed, play: Play) -> Step | None:
    roll = with_planned_invokes(roll, deed, play)
    order = order_of(play, roll.conflict) if deed.takes_turn else None
    holder = play.public().find(Sheet, order.spin) if order else None
    if holder and holder.in_play:
        return Spin(conflict=roll.conflict, roll=roll, deed=deed, holder=holder.id)
    return _ask_round(roll, deed, (), play)


class Spin(RollStep, frozen=True, kw_only=True, tag="fate.spin/1"):
    holder: Id

    def offers(self, sight: Sight) -> Iterator[Offer]:
        actor, holder = self.roll.doer(sight), sight.public().find(Sheet, self.holder)
        if holder is None:
            help = "Whoever held the Spin has left the table, and the dice stand."
            yield Offer("waive-spin", "Go on without Spin", GM, self.skip, help=help)
            return
        help = REFERENCE.help("Spin")
        helpful = 1 if actor.side == holder.side else -1
        for by in (helpful, -helpful):
            yield Offer(
                "spin-up" if by > 0 else "spin-down",
                f"Spin: {signed(by)} for {actor.name}",
                self.holder,
                partial(self._spin, by),
                help=help if by == helpful else "",
                weight=None if by == helpful else "option",
            )
        yield Offer("waive-spin", "Let it go", self.holder, self.skip, weight="option")

    def skip(self, play: Play) -> Step | None:
        return _ask_round(self.roll, self.deed, (), play)

    def _spin(self, by: int, play: Play) -> Step | None:
        holder, actor = play.get(Sheet, self.holder), self.roll.doer(play)
        play.announce(holder.does(f"spend Spin: {signed(by)} for {actor.name}."))
        roll = self.roll.with_effort(self.roll.actor.plus("Spin", by))
        return _ask_round(roll, self.deed, (), play)


def _ask_round(
    roll: Roll, deed: AnyDeed, passed: tuple[str, ...], play: Play, first: str = ""
) -> Step | None:
    """Asks `first`, or else the side that is behind, and skips anyone who has no choice."""
    deed.prepare(roll, play)
    sides = [effort.who for effort in roll.efforts]
    sides = sides if roll.shifts < deed.needs else sides[::-1]
    for who in sorted(sides, key=lambda one: one != first):
        if who not in passed and _has_choice(who, roll, deed, play):
            return Invoking(conflict=roll.conflict, roll=roll, deed=deed, who=who, passed=passed)
    return _settle(roll, deed, play)


def _has_choice(who: str, roll: Roll, deed: AnyDeed, sight: Sight) -> bool:
    if who == roll.actor.who and _is_owed_alternative(roll, deed, sight):
        return True
    return _can_gain(who, roll, deed, sight) and Tags(who, roll, deed, sight).any()


def _can_gain(who: str, roll: Roll, deed: AnyDeed, sight: Sight) -> bool:
    least, most = deed.span(edition_of(sight))
    return roll.shifts < most if who == roll.actor.who else roll.shifts > least


def _is_owed_alternative(roll: Roll, deed: AnyDeed, sight: Sight) -> bool:
    """Says whether a roll must wait for its actor to choose an alternative result.

    Spirit of the Century only borrows the alternatives, so no roll waits for them alone.
    """
    return edition_of(sight) != "sotc" and bool(deed.alternatives(roll, sight))


class Invoking(RollStep, frozen=True, kw_only=True, tag="fate.invoking/1"):
    who: Id
    passed: tuple[Id, ...] = ()
    """The characters who have let the roll stand since it last changed."""

    @property
    def effort(self) -> Effort:
        return next(effort for effort in self.roll.efforts if effort.who == self.who)

    @property
    def is_move(self) -> bool:
        return isinstance(self.deed, Move)

    @property
    def travel(self) -> Travel | None:
        """Returns the choice of where to go. Choosing lets a Move stand, which saves a tap."""
        if not isinstance(self.deed, Move) or self.roll.defender:
            return None
        return structs.replace(self.deed.travel(self.roll), id=self.id)

    def heading(self, sight: Sight) -> str:
        return travel.heading(sight) if (travel := self.travel) else super().heading(sight)

    def situation(self, sight: Sight) -> str:
        """Says why a defender is asked, or what a mover may do before spending the shifts."""
        if self.travel:
            short = self.deed.needs - self.roll.shifts
            gain = (
                f": {short} more would {self.deed.success(self.roll, sight)}" if short > 0 else ""
            )
            return f"An aspect can still be invoked{gain}."
        if isinstance(self.deed, Comparison):
            return "The best effort scores a victory, or two with style."
        if self.who == self.roll.actor.who:
            return ""
        name, shifts = sight.get(Sheet, self.who).name, self.roll.shifts
        if shifts >= self.deed.needs:
            return f"{signed(shifts - self.deed.needs + 1)} for {name} would stop it."
        if self.deed.span(edition_of(sight))[0] != -WITH_STYLE:
            return ""
        prize = "a boost" if edition_of(sight) != "sotc" else "Spin"
        return f"It is stopped. {signed(shifts + WITH_STYLE)} for {name} would also earn {prize}."

    def offers(self, sight: Sight) -> Iterator[Offer]:
        roll, deed = self.roll, self.deed
        offer = partial(Offer, by=self.who, basis=(roll.shifts, len(roll.used)))
        if travel := self.travel:
            yield from travel.offers(sight)
        tags = Tags(self.who, roll, deed, sight)
        if tags.any():
            points = spendable(sight.get(Sheet, self.who), sight)
            help = REFERENCE.help("Invoke")
            if not (free := tags.any_free()):
                price = f"1 of your {points} Fate points" if points > 1 else "your last Fate point"
                help += f" It costs {price}."
            label = "Invoke an aspect (one is free)" if free else "Invoke an aspect"
            yield offer("invoke", label, form=self._ask, help=help)
        if travel:
            return
        margin = f": {counted(roll.shifts, 'shift')}" if roll.shifts > 0 else ""
        reason = f"{roll.reason}{margin}."
        marking = self._marking(sight)
        if marking:
            label = f"Let it stand, and m{marking.label[1:]}"
            yield offer("keep-and-mark", label, do=self._keep_and_mark, help=reason)
        yield offer(
            "keep",
            "Let it stand",
            do=partial(self._keep, deed),
            help="Then choose how to take the hit." if marking else reason,
            weight="option" if marking else None,
        )
        note = " Borrowed from Fate Core." if edition_of(sight) == "sotc" else ""
        for one in deed.alternatives(roll, sight) if self.who == roll.actor.who else ():
            keep = partial(self._keep, one.deed)
            yield offer(
                one.verb,
                one.label,
                do=keep,
                help=one.help + note,
                weight="option" if note else None,
            )

    def skip(self, play: Play) -> Step | None:
        return _settle(self.roll, self.deed, play)

    def _keep(self, deed: AnyDeed, play: Play) -> Step | None:
        return _ask_round(self.roll, deed, (*self.passed, self.who), play)

    def _marking(self, sight: Sight) -> Offer | None:
        """Returns the offer of a stress box that would follow if the defender let a hit stand."""
        hit, actor = self.coming_hit(sight), self.roll.actor.who
        if not hit or (
            actor not in self.passed and _has_choice(actor, self.roll, self.deed, sight)
        ):
            return None
        return next((one for one in hit.offers(sight) if one.verb == "take-stress"), None)

    def coming_hit(self, sight: Sight) -> Hit | None:
        """Returns the hit that the defender would have to absorb, as the roll stands."""
        roll, deed, actor = self.roll, self.deed, self.roll.actor.who
        if self.who == actor or not isinstance(deed, Attack) or roll.shifts < deed.needs:
            return None
        sheet, conflict = roll.target(sight), deed.harming(roll, sight)
        if sheet.minions:
            return None
        track = sheet.track(conflict.harms.casefold(), conflict.kind, ruleset_of(sight)).key
        size = deed.stress(roll)
        return Hit(conflict=conflict.id, attacker=actor, who=self.who, size=size, track=track)

    def _keep_and_mark(self, play: Play) -> Step | None:
        marking = self._marking(play)
        assert marking
        assert marking.do
        _settle(self.roll, self.deed, play)
        return marking.do(play)

    def _ask(self, ask: Ask) -> Effect:
        return partial(self._invoke, ask_invocation(ask, self.effort, self.roll, self.deed))

    def _invoke(self, invocation: Invocation, play: Play) -> Step | None:
        """Applies an invoke, and asks who else would invoke.

        Whoever takes +2 and is then ahead has let the roll stand, unless they ask to go on.
        """
        roll, deed, who = invocation.make(self.roll, play), self.deed.plain(), self.who
        if invocation.goes_on or invocation.rerolls or self.travel:
            return _ask_round(roll, deed, (), play, first=who if invocation.goes_on else "")
        acts = who == roll.actor.who
        rests = acts == (roll.shifts >= deed.needs)
        if acts and _is_owed_alternative(roll, deed, play):
            rests = False
        # A defender who is still behind has the last word, and can take the hit with it.
        first = "" if acts else roll.actor.who
        return _ask_round(roll, deed, (who,) if rests else (), play, first)


def early_trade_offers(step: Invoking, sight: Sight) -> Iterator[Offer]:
    """Lets an attacker who was not asked trade a shift while the defender decides, since the
    defender may then take the hit at once."""
    roll, deed, sight = step.roll, step.deed, sight.public()
    if edition_of(sight) != "sotc" or not isinstance(deed, Attack) or deed.trades:
        return
    for one in deed.alternatives(roll, sight) if step.who != roll.actor.who else ():
        trade = partial(_trade, structs.replace(step, deed=one.deed))
        offer = late_offer(roll.actor.who, one, sight)
        yield structs.replace(offer, do=trade, basis=(step.id, roll.shifts))


def _trade(step: Invoking, play: Play) -> Step:
    play.announce(step.roll.doer(play).does("offer to trade a shift for a boost."))
    return step


def _settle(roll: Roll, deed: AnyDeed, play: Play) -> Step | None:
    if deed.takes_turn:
        end_turn(play, roll.conflict, roll.actor.who)
    for effort in roll.efforts:
        keep_payment(play, effort.who, effort.prices)
    leave_open(roll, deed, play)
    following = deed.settle(roll, play)
    if not roll.conflict and edition_of(play) == "sotc":
        pay_out(play, (effort.who for effort in roll.efforts))
    return following
