"""Following standing orders. Each is an ordinary action of its seat, from what that seat sees.

What is due follows from the table's records alone, and is decided afresh at each try to commit.
So an order survives a restart, and of several processes only one carries it out.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.play import Play
from tableside.engine.plugin.policy import Bot, Move
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.undo import DEPTH
from tableside.log.entry import Entry
from tableside.refusal import Refusal, Stale
from tableside.table.commit_loop import Decide
from tableside.table.seat_api import Refereed
from tableside.table.standing_orders import StandingOrders

ORDER_MARK = "standing order"
ORDER_REQUEST = "order-"
MOST_IN_A_ROW = 200
"""How many orders are followed after one change. It stops orders that set one another off."""


class _Due(NamedTuple):
    viewer: Viewer
    placed: PlacedOffer
    move: Move
    orders: StandingOrders
    """The seat's orders as they will be once this one has been followed."""


def may_be_due(referee: Referee) -> bool:
    """A quick test, which spares a table with no orders any further work."""
    return bool(referee.state.of(StandingOrders) and referee.state.of(Step))


def is_due(referee: Referee) -> bool:
    return may_be_due(referee) and any(_each_due(referee))


def next_order(referee: Referee) -> Entry[Record]:
    """Decides the first order that is due and that the rules accept, or raises Stale."""
    for due in _each_due(referee):
        with suppress(Refusal):
            return _decide(referee, due)
    raise Stale("No standing order is due.")


def about_to_answer(referee: Referee) -> set[tuple[str, str]]:
    """Gives the ids of each step and seat for which an order is due that the rules accept."""
    found = set()
    for due in _each_due(referee):
        with suppress(Refusal):
            _decide(referee, due)
            found.add((due.placed.place[1], due.viewer.seat.id))
    return found


def follow_orders(table: Refereed, commit: Callable[[Decide], object]) -> None:
    """Commits every order that is due, for a program that blocks."""
    with suppress(Refusal):
        for _ in range(MOST_IN_A_ROW):
            if not may_be_due(table.referee):
                return
            commit(next_order)


def _decide(referee: Referee, due: _Due) -> Entry[Record]:
    placed = replace(due.placed, offer=_by_order(due))
    request = f"{ORDER_REQUEST}{referee.number + 1}"
    return referee.perform(due.viewer, placed, due.move, request)


def _each_due(referee: Referee) -> Iterator[_Due]:
    for orders in referee.state.of(StandingOrders).values():
        viewer = referee.viewers.get(orders.seat)
        if viewer is None:
            continue
        sections = referee.sections
        for place in sections.places(sections.layout.playing[:1]):
            offered = referee.offers_at(place, viewer)
            for who in viewer.seat.characters:
                if own := [placed for placed in offered if placed.offer.by == who]:
                    yield from _due_for(referee, viewer, orders, own)


def _due_for(
    referee: Referee, viewer: Viewer, orders: StandingOrders, own: list[PlacedOffer]
) -> Iterator[_Due]:
    """Yields the orders that answer what one step offers one character."""
    who, step = own[0].offer.by, own[0].step
    question = zlib.crc32(json.encode((who, step)))
    if question in orders.answered:
        return
    after = replace(orders, answered=(*orders.answered[-DEPTH:], question))
    for order in orders.among(referee.game):
        offers = [one.offer for verb in order.tactic.verbs for one in own if one.offer.verb == verb]
        if not offers:
            continue
        sight, seat = referee.sight(viewer), viewer.seat
        bot = Bot(who, offers, step, sight, (), False, Random(question), seat, referee.players)
        try:
            move = order.tactic.decide(bot)
        except Refusal:  # It needs something that is hidden from this seat.
            continue
        if move:
            yield _Due(viewer, next(one for one in own if one.offer is move.offer), move, after)


def _by_order(due: _Due) -> Offer:
    """Gives the offer with an effect that also says, and remembers, that an order answered it."""
    offer = due.placed.offer
    if form := offer.form:
        return replace(offer, form=lambda ask: partial(_carry_out, due, form(ask)))
    assert offer.do
    return replace(offer, do=partial(_carry_out, due, offer.do))


def _carry_out(due: _Due, effect: Effect, play: Play) -> Step | None:
    step, offer = due.placed.step, due.placed.offer
    assert step
    play.marks = (ORDER_MARK,)
    play.put(due.orders)
    following = effect(play)
    if not play.lines:
        who = play.get(Record, offer.by)
        audience = who.audience if who.hidden else step.audience
        play.whisper(audience, f"{who.called}: {offer.label}.", style="aside")
    return following
