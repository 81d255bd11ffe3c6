"""A roll from its declaration to its result: the defence, then Spin, then aspects."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import structs

from tableside.kit import (
    Ask,
    Choice,
    Effect,
    Id,
    Offer,
    Panel,
    Play,
    Prose,
    Sight,
    Step,
    Tray,
    move_token,
)

from . import forecast
from .actions.attack import Attack
from .actions.block import Block
from .actions.check import Check, every_skill
from .actions.maneuver import Maneuver
from .actions.move import Move, MoveOther
from .actions.search import Search
from .actions.stance import FULL_DEFENCE, Declared
from .arena import Arena
from .aspect import Aspect
from .conflict import FateStep, end_turn, order_of, set_spin
from .ladder import rung, signed
from .roll import ENDLESS, Effort, Roll, ask_dice, ask_skill
from .rules import edition_of
from .sheet import Sheet
from .tags import INVOKE_BONUS, Tag, pay_for, pay_out, tags_for

AnyDeed = Attack | Maneuver | Move | MoveOther | Block | Search | Check
Declare = Callable[[Ask], Declared[AnyDeed]]


def action_form(declare: Declare, ask: Ask) -> Effect:
    """Completes the questions of any action with its odds and its dice."""
    declared = declare(ask)
    roll, deed = declared.roll, declared.deed
    if deed.needs == -ENDLESS:
        ask.odds(forecast.certain, deed.aim)
    else:
        ask.odds(forecast.acting, roll.shifts, roll.defender is not None, deed.needs, deed.aim)
    ask.confirm = f"Roll {roll.actor.skill} {signed(roll.actor.base)}"
    return partial(_act, declared, ask_dice(ask))


def _act(declared: Declared[AnyDeed], faces: tuple[int, ...], play: Play) -> Step | None:
    roll, deed, step, tagged = declared
    sheet = play.get(Sheet, roll.actor.who)
    if step:
        ground = Arena(play, roll.conflict).ground
        move_token(play, ground.tokens[sheet.id], step)
        play.announce(f"{sheet.name} steps into {ground.zones[step].name}.")
    if tagged:
        hazard = play.get(Aspect, tagged).called
        play.announce(f"{sheet.name} tags “{hazard}”, with {pay_for(play, sheet.id, tagged)}.")
    roll = roll.with_effort(roll.actor.rolled(faces))
    _tell_dice(play, deed.doing(roll, play), roll.actor)
    if roll.defender:
        return Defence(conflict=roll.conflict, roll=roll, deed=deed)
    return _after_dice(roll, deed, play)


def _tell_dice(play: Play, deed: str, effort: Effort) -> None:
    dice = [effort.handful(play.get(Sheet, effort.who))]
    play.announce(f"{deed}: {rung(effort.total)}.", dice=dice, about=effort.who)


class RollStep(FateStep, frozen=True, kw_only=True):
    roll: Roll
    deed: AnyDeed

    def cast(self) -> tuple[str, ...]:
        return tuple(effort.who for effort in self.roll.efforts)

    def props(self) -> tuple[str, ...]:
        return self.deed.props

    def heading(self, sight: Sight) -> str:
        return self.deed.doing(self.roll, sight)

    def panels(self, sight: Sight) -> Iterator[Panel]:
        roll, trays = self.roll, []
        for effort in roll.efforts:
            sheet = sight.get(Sheet, effort.who)
            label = f"{sheet.name}: {rung(effort.total)}" if effort.faces else sheet.name
            trays.append(Tray(label, (effort.handful(sheet),)))
        rolled = all(effort.faces for effort in roll.efforts)
        so_far = [Prose("", f"{roll.reason}: {roll.margin}.")] if rolled else []
        yield Panel(self.heading(sight), "stage", (*trays, *so_far))


class Defence(RollStep, frozen=True, kw_only=True, tag="fate.defence/1"):
    def offers(self, sight: Sight) -> Iterator[Offer]:
        assert self.roll.defender
        help = "Roll against their effort. Either side may invoke aspects afterwards."
        form = partial(self._ask, self.roll.defender)
        yield Offer("defend", "Defend", self.roll.defender.who, form=form, help=help)

    def _ask(self, expected: Effort, ask: Ask) -> Effect:
        sight = ask.sight.public()
        sheet, edition = sight.get(Sheet, expected.who), edition_of(sight)
        skills, best = every_skill(sheet, edition), expected.skill
        if self.conflict:
            arena = Arena(sight, self.conflict)
            skills, best = arena.skills("block", sheet), arena.best_block(sheet)
        effort = ask_skill(ask, sheet, tuple(dict.fromkeys((best, *skills))), best, edition)
        order, guards = order_of(sight, self.conflict), False
        if order and sheet.id not in order.acted and sheet.side != "neither":
            help = "It lasts for this exchange, and takes the place of your action."
            label = f"Full defence (+{FULL_DEFENCE})"
            guards = ask.yes_no("full_defence", label, priced=True, help=help, tucked=True)
        if guards or (order and sheet.id in order.guarding):
            effort = effort.plus("full defence", FULL_DEFENCE)
        ask.odds(forecast.defending, self.roll.with_effort(effort).shifts, self.deed.needs)
        ask.confirm = f"Roll {effort.skill} {signed(effort.base)}"
        return partial(self._defend, effort.rolled(ask_dice(ask)), guards)

    def _defend(self, effort: Effort, guards: bool, play: Play) -> Step | None:
        if guards:
            end_turn(play, self.conflict, effort.who, guarding=True)
        _tell_dice(play, f"{play.get(Sheet, effort.who).name} defends", effort)
        return _after_dice(self.roll.with_effort(effort), self.deed, play)


def _after_dice(roll: Roll, deed: AnyDeed, play: Play) -> Step | None:
    order = order_of(play, roll.conflict)
    holder = play.public().find(Sheet, order.spin) if order else None
    if holder and holder.standing and not holder.benched:
        return Spin(conflict=roll.conflict, roll=roll, deed=deed, holder=holder.id)
    return _ask_round(roll, deed, (), play)


class Spin(RollStep, frozen=True, kw_only=True, tag="fate.spin/1"):
    holder: Id

    def offers(self, sight: Sight) -> Iterator[Offer]:
        actor, holder = sight.get(Sheet, self.roll.actor.who), sight.get(Sheet, self.holder)
        help = "A defence that won by 3 or more tips the very next action by 1, either way."
        helpful = 1 if actor.side == holder.side else -1
        for by in (helpful, -helpful):
            yield Offer(
                "spin-up" if by > 0 else "spin-down",
                f"Spin: {signed(by)} for {actor.name}",
                self.holder,
                partial(self._spin, by),
                help=help,
                weight=None if by == helpful else "option",
            )
        yield Offer("waive-spin", "Let it go", self.holder, self.skip, weight="option")

    def skip(self, play: Play) -> Step | None:
        return _ask_round(self.roll, self.deed, (), play)

    def _spin(self, by: int, play: Play) -> Step | None:
        holder, actor = play.get(Sheet, self.holder).name, self.roll.names(play)[0]
        play.announce(f"{holder} spends Spin: {signed(by)} for {actor}.")
        return _ask_round(
            self.roll.with_effort(self.roll.actor.plus("Spin", by)), self.deed, (), play
        )


def _ask_round(roll: Roll, deed: AnyDeed, passed: tuple[str, ...], play: Play) -> Step | None:
    """Asks whoever is behind first, and nobody who has nothing to invoke or nothing to gain."""
    least, most = deed.span(edition_of(play))
    hopeful = [(roll.actor, roll.shifts < most), (roll.defender, roll.shifts > least)]
    for effort, can_gain in hopeful if roll.shifts < deed.needs else reversed(hopeful):
        who = effort.who if effort and can_gain else ""
        if who and who not in passed and tags_for(who, roll, deed, play):
            return Invoking(conflict=roll.conflict, roll=roll, deed=deed, who=who, passed=passed)
    return _settle(roll, deed, play)


def _settle(roll: Roll, deed: AnyDeed, play: Play) -> Step | None:
    end_turn(play, roll.conflict, roll.actor.who)
    set_spin(play, roll.conflict, "")
    following = deed.settle(roll, play)
    if not roll.conflict and edition_of(play) == "sotc":
        pay_out(play, (effort.who for effort in roll.efforts))
    return following


class Invoking(RollStep, frozen=True, kw_only=True, tag="fate.invoking/1"):
    who: Id
    passed: tuple[Id, ...] = ()
    """Those who have let the roll stand since it last changed."""

    @property
    def effort(self) -> Effort:
        return next(effort for effort in self.roll.efforts if effort.who == self.who)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        basis = self.roll.shifts, len(self.roll.used)
        yield Offer("keep", f"Keep {rung(self.effort.total)}", self.who, self._keep, basis=basis)
        if tags := tags_for(self.who, self.roll, self.deed, sight):
            yield Offer(
                "invoke",
                "Invoke an aspect",
                self.who,
                form=partial(self._ask, tags),
                help="A free tag or 1 Fate point buys +2 or a reroll, once for each aspect.",
                basis=basis,
            )

    def skip(self, play: Play) -> Step | None:
        return _settle(self.roll, self.deed, play)

    def _keep(self, play: Play) -> Step | None:
        return _ask_round(self.roll, self.deed, (*self.passed, self.who), play)

    def _ask(self, tags: list[Tag], ask: Ask) -> Effect:
        choices = [
            Choice(tag, tag.text, section="Free" if tag.free else tag.whose, value=tag.key)
            for tag in tags
        ]
        tag = ask.one_of("aspect", "Aspect", choices, default=tags[0])
        effects = {"bonus": f"+{INVOKE_BONUS}"} | ({"reroll": "Reroll"} if tag.rerolls else {})
        reroll = ask.one_of("effect", "For", effects, default="bonus", priced=True) == "reroll"
        effort = self.effort.rolled(()) if reroll else self.effort.plus("aspect", INVOKE_BONUS)
        self._forecast(ask, self.roll.with_effort(effort).shifts, reroll)
        ask.confirm = "Invoke, free" if tag.free else "Spend 1 Fate point"
        return partial(
            self._invoke, tag, effort.rolled(ask_dice(ask)) if reroll else effort, reroll
        )

    def _forecast(self, ask: Ask, lead: int, reroll: bool) -> None:
        acts, shifts, needs = self.who == self.roll.actor.who, self.roll.shifts, self.deed.needs
        if acts == (shifts >= needs):
            needs, aim = shifts + acts, "to do better"
        else:
            aim = self.deed.aim if acts else "to stop it"
        ask.odds(forecast.invoking, lead, reroll, needs, acts, aim)

    def _invoke(self, tag: Tag, effort: Effort, reroll: bool, play: Play) -> Step | None:
        name, price = play.get(Sheet, self.who).name, pay_for(play, self.who, tag.key, tag.owner)
        invokes = f"{name} invokes “{tag.text}” with {price}"
        if reroll:
            _tell_dice(play, f"{invokes}, to reroll", effort)
        else:
            play.announce(f"{invokes}, for +{INVOKE_BONUS}: {rung(effort.total)}.", about=self.who)
        roll = structs.replace(self.roll.with_effort(effort), used=(*self.roll.used, tag.key))
        return _ask_round(roll, self.deed, (), play)
