"""The one authority over a table: who may do what, and what comes of it.

It is synchronous and stores nothing. `decide` changes nothing and gives an entry; once that is
safely stored, `apply` makes it so.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from random import Random, SystemRandom
from typing import Any

from msgspec import Struct, structs

from tableside.dice.faces import roll_faces
from tableside.engine.action import Action, needs_warnings, warnings_of
from tableside.engine.answers import Answers, check_room
from tableside.engine.form_cache import FormCache
from tableside.engine.forms.ask import Ask, Respond
from tableside.engine.forms.draft import ALL_ODDS, Draft, OddsWanted
from tableside.engine.forms.unseen_ask import UnseenAsk
from tableside.engine.ids import Clock, Ids, wall_clock
from tableside.engine.keys import touched_by
from tableside.engine.layout import SHEET, UNDO, Layout, Place
from tableside.engine.offer import Effect
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.policy import Move
from tableside.engine.record import Character, Record, has_sheet
from tableside.engine.seat import Seat, Viewer
from tableside.engine.seating import Seating
from tableside.engine.sections import PlacedOffer, Places, Sections
from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.engine.undo import DEPTH, History
from tableside.engine.upgrade import check_storable
from tableside.log.entry import Entry, Write
from tableside.log.line import Line
from tableside.refusal import Refusal, Stale

_SECURE = SystemRandom()


class Changes(Struct, frozen=True):
    """What an entry may have changed on screens."""

    places: Places
    """The sections that are out of date, sorted, so that their order tells of no hidden one."""
    lines: tuple[Line, ...] = ()
    writes: tuple[Write[Record], ...] = ()
    reseated: bool = False
    """Whether seats or settings changed, in which case any section may have changed too."""


class Referee:
    preparing = False
    """Whether it shows a scene that is being prepared, and not the live table."""

    def __init__(
        self,
        game: Game,
        layout: Layout,
        records: Iterable[Record] = (),
        recent: Iterable[Entry[Record]] = (),
        *,
        random: Random = _SECURE,
        clock: Clock = wall_clock,
        strict: bool = False,
        shown: bool = True,
    ) -> None:
        """With `strict`, a bug in a source of offers or panels is raised and not just logged.

        A table that is not `shown` has only bots at it, and is spared what screens and undo need.
        """
        self.game = game
        self.random = random
        self.state = State(records)
        self.sections = Sections(layout, self.state, strict=strict, shown=shown)
        self.form_cache = FormCache()
        self.ids = Ids(clock)
        self.history = History(self.state, partial(_copy, game, layout, self.state, self.ids))
        self.recent: deque[Entry[Record]] = deque(maxlen=DEPTH)
        self.number = 0
        """The number of the last entry."""
        self._shown = shown
        self.derived: dict[str, Referee] = {}
        """Other views of this table, by name. They are dropped whenever it changes."""
        self._reseat()
        for entry in recent:
            self._follow(entry)

    @property
    def gm(self) -> Viewer:
        return next(viewer for viewer in self.viewers.values() if viewer.is_gm)

    def viewer(self, seat: str) -> Viewer:
        viewer = self.viewers.get(seat)
        if viewer is None:
            raise Refusal("That seat is no longer at this table. Ask the GM for a link.")
        return viewer

    def sight(self, viewer: Viewer) -> Sight:
        return Sight(self.state, viewer.marks)

    def may(self, viewer: Viewer, placed: PlacedOffer) -> bool:
        by = placed.offer.by
        if viewer.seat.role == "screen" or (self.settings.paused and placed.group == "play"):
            return False
        return by in viewer.marks or (viewer.is_gm and isinstance(self.state.get(by), Character))

    def behalf(self, viewer: Viewer, placed: PlacedOffer) -> Seat | None:
        """The player whose move this would be, if it is another seat that makes it."""
        by = placed.offer.by
        return self.players.get(by) if placed.group == "play" and by not in viewer.marks else None

    def offers_at(self, place: Place, viewer: Viewer) -> list[PlacedOffer]:
        if place == UNDO:
            key = self.sections.layout.key_of(UNDO)
            return [
                PlacedOffer(offer, UNDO, key, "undo")
                for offer in self.history.offers(viewer, self.preparing)
            ]
        made = self.sections.made(place, viewer)
        return [placed for placed in made.placed if self.may(viewer, placed)] if made else []

    def offers(self, viewer: Viewer) -> list[PlacedOffer]:
        return list(self.each_offer(viewer))

    def each_offer(self, viewer: Viewer) -> Iterator[PlacedOffer]:
        """A viewer's offers, one at a time. A source runs only when its offers are reached."""
        for place in [*self.sections.places(self.sections.layout.offering), UNDO]:
            yield from self.offers_at(place, viewer)

    def sheet_offers(self, viewer: Viewer) -> Iterator[PlacedOffer]:
        """A viewer's offers on every sheet. It makes them all, so it is for programs and tests."""
        for record in filter(has_sheet, self.sight(viewer).all(Record)):
            yield from self.offers_at((SHEET, record.id), viewer)

    def moves(self, viewer: Viewer) -> list[PlacedOffer]:
        """The offers of the game's own rules that are this seat's to make."""
        places = self.sections.places(self.sections.layout.playing)
        offered = (placed for place in places for placed in self.offers_at(place, viewer))
        return [placed for placed in offered if not self.behalf(viewer, placed)]

    def find(self, viewer: Viewer, offer_id: str) -> PlacedOffer:
        place = self.sections.layout.place_of(offer_id)
        for placed in self.offers_at(place, viewer) if place else ():
            if placed.id == offer_id:
                return placed
        if self.settings.paused:
            raise Stale("The game is paused. The GM can resume it.")
        raise Stale("That is not on offer now: the table has changed. Have another look.")

    def find_stored(self, entry: Entry[Any]) -> tuple[Viewer, PlacedOffer]:
        """The seat that made an entry and the offer that it answered, or a Refusal."""
        viewer = self.viewer(entry.seat)
        name, _, rest = entry.offer.partition(".")
        for placed in self.offers_at((name, rest.rsplit(".", 4)[0]), viewer):
            if placed.stored_key == entry.offer:
                return viewer, placed
        raise Stale("That is not on offer now.")

    def draft(
        self, seat: str, offer_id: str, answers: Mapping[str, object], wanted: OddsWanted = ALL_ODDS
    ) -> Draft:
        viewer = self.viewer(seat)
        return self.draft_of(viewer, self.find(viewer, offer_id), answers, wanted)

    def draft_of(
        self, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object], wanted: OddsWanted
    ) -> Draft:
        odds = wanted if self.settings.odds else None
        draft = Draft(placed.offer.form, self.sight(viewer), viewer.seat, answers, odds)
        if viewer.is_gm and needs_warnings(placed, draft.trial):
            watches = self.sections.layout.watches
            play = Play(self.state, viewer.seat, copy(self.ids), watches, Random(0))
            draft.trial.remarks += warnings_of(placed, draft.trial, viewer, play)
        return draft

    def decide(
        self, seat: str, offer_id: str, answers: Mapping[str, object], request: str = ""
    ) -> Entry[Record]:
        """What would come of a seat's answer to an offer, or a Refusal."""
        viewer = self.viewer(seat)
        return self.answer(viewer, self.find(viewer, offer_id), answers, request)

    def answer(
        self, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object], request: str
    ) -> Entry[Record]:
        given = Answers(answers)
        entry = self.perform(viewer, placed, given.respond, request)
        given.check_all_asked()
        for write in entry.writes:
            if write.after:
                check_storable(write.after)
        if not viewer.is_gm:
            check_room(entry, self.sight(viewer))
        return entry

    def perform(
        self, viewer: Viewer, placed: PlacedOffer, respond: Respond, request: str = ""
    ) -> Entry[Record]:
        """Like `decide`, for an offer in hand and answers that are given as they are asked for."""
        play = self._play(None if placed.offer.anonymous else viewer.seat)
        play.reads.update(placed.reads)
        ask: Ask | None = None
        if placed.offer.form:
            sight = self.sight(viewer)
            sight.reads = play.reads
            roll = partial(roll_faces, rng=self.random)
            if isinstance(respond, Move) and not self._shown:
                ask = UnseenAsk(sight, viewer.seat, respond.answers, respond, roll)
            else:
                ask = Ask(sight, viewer.seat, respond, roll, wants_odds=self._shown)
        history = self.history if self._shown else None
        action = Action(play, self.ids, self.number + 1, request, history)
        return action.of_offer(placed, ask, viewer.seat, self.behalf(viewer, placed))

    def enact(
        self,
        verb: str,
        label: str,
        effect: Effect,
        *,
        seat: str = "",
        request: str = "",
        answers: Mapping[str, object] | None = None,
    ) -> Entry[Record]:
        """What would come of something that no offer stands behind: a join, an import."""
        play = self._play(self.viewer(seat).seat if seat else None)
        action = Action(play, self.ids, self.number + 1, request, self.history)
        entry = action.of_effect(verb, label, effect)
        return structs.replace(entry, answers=dict(answers)) if answers else entry

    def decide_again(self, entry: Entry[Record]) -> Entry[Record] | None:
        """What an entry's answers and dice would give now. None if they could not be given."""
        if entry.prepared_in:
            return None
        try:
            if effect := self.sections.layout.repeat(entry):
                return self.enact(entry.verb, entry.label, effect, seat=entry.seat)
            _, placed = self.find_stored(entry)
            return self.decide(entry.seat, placed.id, entry.typed | entry.answers)
        except Refusal:
            return None

    def apply(self, entry: Entry[Record]) -> Changes:
        places, reseated = self.write(entry.writes)
        self._follow(entry)
        in_order = dict(sorted(places.items())) if self._shown else places
        return Changes(in_order, entry.lines, entry.writes, reseated)

    def write(self, writes: Sequence[Write[Record]]) -> tuple[Places, bool]:
        """Changes records. Gives the sections that are out of date, and whether any seat's is."""
        for write in writes:
            self.state.write(write.id, write.after)
        self.derived.clear()
        touched = touched_by(writes)
        reseated = self._seating.is_outdated_by(writes, touched)
        if reseated:
            self._reseat()
            self.form_cache.clear()
        self.form_cache.expire(touched)
        return self.sections.expire(writes, touched), reseated

    def _follow(self, entry: Entry[Record]) -> None:
        self.number = entry.number
        self.ids.follow(entry.id)
        self.history.add(entry)
        self.recent.append(entry)

    def _reseat(self) -> None:
        seating = self._seating = Seating(self.state, self.game.title)
        self.settings, self.viewers = seating.settings, seating.viewers
        self.players = seating.players

    def _play(self, seat: Seat | None) -> Play:
        return Play(self.state, seat, self.ids, self.sections.layout.watches, self.random)


def _copy(game: Game, layout: Layout, state: State, ids: Ids) -> Referee:
    """A table on which undo tries actions. As a method it would tie a referee into a cycle."""
    table = Referee(game, layout, state.records.values(), random=Random(0), shown=False)
    table.ids = copy(ids)
    return table
