"""Initiative: who takes turns, and the roll that puts them in order."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, named
from tableside.kit.text import listed

from .arena import Arena
from .conflict import Conflict, FateStep, InitiativeScore, Order, order_of
from .flow import finish
from .ladder import signed
from .points.pool import spendable
from .roll import Effort, ask_dice
from .sheet import Sheet
from .skill_choice import ask_modifier, ready_stunts, with_stunts
from .stunt import ANY_SKILL, Stunt
from .stunt_uses import pay


def takers(arenas: list[Arena]) -> dict[str, Arena]:
    """Returns everyone who takes turns, each with the first of these conflicts that they are in."""
    found: dict[str, Arena] = {}
    for arena in arenas:
        for sheet in arena.standing:
            if sheet.side != "neither":
                found.setdefault(sheet.id, arena)
    return found


class OrderStep(FateStep, frozen=True, kw_only=True):
    """A step between actions, which the turn order opens and replaces by itself."""

    holds_result = False
    waits_with_scene = True

    def without(self, gone: str) -> Self | None:
        return None if gone == self.conflict else super().without(gone)

    def seen(self, sight: Sight) -> tuple[Order, list[Arena]]:
        order = order_of(sight, self.conflict)
        assert order
        return order, [Arena(sight, conflict) for conflict in order.conflicts]

    def cancel(self, play: Play) -> None:
        finish(play, play.get(Conflict, self.conflict), None, "It was called off.")


class Initiative(OrderStep, frozen=True, kw_only=True, tag="fate.initiative/1"):
    """Asks for initiative, which a character rolls once, when they first stand in sight."""

    def heading(self, sight: Sight) -> str:
        return "Initiative"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        order, arenas = self.seen(sight)
        tie = arenas[0].ruleset.translated("Resolve")[0]
        help = f"One roll each sets the turn order. Ties go to {tie}, and then to the players."
        due = tuple(sorted(takers(arenas).keys() - {place.who for place in order.places}))
        yield Offer(
            "initiative",
            "Roll initiative",
            GM,
            form=self._ask,
            help=help,
            ruling=True,
            rolls_for=due,
        )

    def _ask(self, ask: Ask) -> Effect:
        order, arenas = self.seen(ask.sight)
        placed, taking = {place.who for place in order.places}, takers(arenas)
        due = named(taking[id].sheets[id] for id in taking if id not in placed)
        bases = [_ask_effort(ask, one.item, one.label, taking[one.item.id]) for one in due]
        modified = ask.some_of("modified", "Modifiers", due, tucked=True)
        efforts = []
        for choice, base in zip(due, bases, strict=True):
            sheet, effort = choice.item, base
            if sheet in modified:
                name, label = f"modifier-{sheet.id}", f"{choice.label}: modifier"
                effort = ask_modifier(ask, effort, name, label)
            faces = ask_dice(ask, f"dice-{sheet.id}", f"{choice.label}: {effort.working}")
            resolve = sheet.rank("Resolve", taking[sheet.id].ruleset)
            efforts.append((effort.rolled(faces), resolve))
        return partial(self._roll, order, efforts)

    def _roll(self, order: Order, efforts: list[tuple[Effort, int]], play: Play) -> None:
        for effort, _ in efforts:
            pay(play, effort.who, effort.prices, rolling=False)
        places = [
            *order.places,
            *(InitiativeScore(e.who, e.total, resolve) for e, resolve in efforts),
        ]
        sheets = {place.who: play.get(Sheet, place.who) for place in places}
        places.sort(key=lambda p: (-p.score, -p.resolve, sheets[p.who].side != "players"))
        play.change(order, places=tuple(places))
        rolled = {effort.who: effort for effort, _ in efforts}
        new = [(sheets[place.who], rolled[place.who]) for place in places if place.who in rolled]
        scores = listed(f"{sheet.name} {signed(effort.total)}" for sheet, effort in new)
        dice = [effort.handful(sheet, sheet.name) for sheet, effort in new]
        outcome = f"Initiative: {listed(sheet.name for sheet, _ in new)}."
        play.announce(f"Initiative: {scores}.", outcome=outcome, dice=dice)


def _ask_effort(ask: Ask, sheet: Sheet, label: str, arena: Arena) -> Effort:
    """Asks for one character's stunts. Those made for initiative are on, unless they have a
    price."""
    ruleset = arena.ruleset
    skill = arena.conflict.initiative(sheet, ruleset)
    ready = ready_stunts(sheet, "initiative", arena.sight)
    choices = [
        Choice(stunt, stunt.name, stunt.terms or stunt.text, value=str(number))
        for number, stunt in ready.items()
        if _bears_on(stunt, skill, sheet, arena)
    ]
    used: tuple[Stunt, ...] = ()
    if choices:
        usual = [one for one in ready.values() if one.action == "initiative" and not one.has_price]
        used = ask.some_of(
            f"stunts-{sheet.id}", f"{label}: stunts", choices, default=usual, tucked=True
        )
    swaps = [one for stunt in used if stunt.swaps for one in sheet.rolled_as(stunt.skill, ruleset)]
    effort = Effort.of(sheet, sheet.best((*swaps, skill), ruleset), ruleset)
    return with_stunts(effort, [*used], sheet, spendable(sheet, arena.sight))


def _bears_on(stunt: Stunt, skill: str, sheet: Sheet, arena: Arena) -> bool:
    if not stunt.swaps:
        return stunt.bonus != 0 and sheet.suits(stunt, skill, arena.ruleset)
    replaced = sheet.rolled_as(stunt.instead_of, arena.ruleset)
    return stunt.instead_of == ANY_SKILL or skill in replaced
