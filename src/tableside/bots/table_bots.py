"""All the bots at one table, and which of them does what next."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from tableside.bots.memory import Memory
from tableside.bots.random_answers import random_answer
from tableside.bots.stand_in import StandIn
from tableside.engine.forms.ask import Respond
from tableside.engine.offer import Step
from tableside.engine.plugin.policy import Bot, Decide, GmAction, Move
from tableside.engine.record import ANYONE, GM, PLAYERS, Character
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.sight import Sight
from tableside.table.scenes.records import scenes_to_come

RANDOM = "random"
"""The temper of a bot with no purpose, to measure the others against."""

Allowed = Callable[[PlacedOffer], bool]
Seen = tuple[Viewer, PlacedOffer]
SeenOffers = tuple[Viewer, list[PlacedOffer]]
"""Offers that a seat sees: all of one source's, or all of one actor's at one step or at none."""


class Intent(NamedTuple):
    """The arguments of `Referee.perform`."""

    viewer: Viewer
    placed: PlacedOffer
    respond: Respond


def plays(referee: Referee, viewer: Viewer, by: str) -> bool:
    """Whether the bot in a seat makes the moves of `by`. The GM's has only the opposition."""
    if player := referee.players.get(by):
        return player.id == viewer.seat.id
    if not viewer.is_gm:
        return False
    character = referee.state.get(by)
    if isinstance(character, Character):
        return character.npc or referee.settings.solo
    return by == GM


class TableBots:
    """Chooses the moves of a table's bots. Its `memory` must `follow` every entry."""

    def __init__(self, referee: Referee, random: Random) -> None:
        self.referee = referee
        self.random = random
        self.policy = referee.game.policy
        self.memory = Memory(referee)
        self._gm = referee.gm.seat.id
        self._stand_ins = [
            one.viewer for one in referee.state.of(StandIn).values() if one.characters
        ]
        self._reseat()
        layout = referee.sections.layout
        self._steps, others = layout.playing[:1], layout.playing[1:]
        self._moves = [name for name in others if layout.slots[name].source.for_bots]

    @property
    def sight(self) -> Sight:
        """What the GM sees."""
        return self.referee.sight(self.referee.viewers[self._gm])

    @property
    def outcome(self) -> str:
        """How the present conflict has ended, or blank."""
        referee, rehearsal = self.referee, self.referee.game.rehearsal
        if rehearsal is None or referee.state.of(Step):
            return ""
        return rehearsal.outcome(self.sight, self.memory.past)

    def choose(self, allowed: Allowed | None = None) -> Intent | None:
        """Picks the bots' next move from those that are `allowed`."""
        referee = self.referee
        if self._viewers is not referee.viewers:
            self._reseat()
        if referee.settings.paused or not self._bots:
            return None
        if (cue := self._cue()) and (intent := self.cued(cue)):
            return intent
        waiting = bool(referee.state.of(Step))
        offered = self._offered(self._steps if waiting else self._moves)
        for decide, some in self._by_tactic(offered, waiting):
            for viewer, hand in self._hands(some, allowed):
                if intent := self._decide(decide, viewer, hand):
                    return intent
        return None

    def cued(self, cue: GmAction) -> Intent | None:
        """The GM's offer that a cue names, if there is one."""
        referee, sections = self.referee, self.referee.sections
        gm, places = referee.viewer(self._gm), sections.places(sections.layout.offering)
        # A record's offers are nearly always among its own sections.
        for place in sorted(places, key=lambda place: place[1] != cue.about):
            for placed in referee.offers_at(place, gm):
                if placed.offer.verb == cue.verb and cue.about in ("", placed.offer.about):
                    return Intent(gm, placed, Move(placed.offer, cue.answers))
        return None

    def next_scene(self) -> GmAction | None:
        planned = next(iter(scenes_to_come(self.sight)), None)
        return GmAction("start-scene", planned.id) if planned else None

    def _reseat(self) -> None:
        referee = self.referee
        self._viewers = referee.viewers
        self._bots = [one for one in self._viewers.values() if one.seat.bot] + self._stand_ins
        self._seats = {id: seat.id for id, seat in referee.players.items()}
        """By a character's id, that of their player's seat or of their stand-in."""
        for stand_in in self._stand_ins:
            self._seats |= dict.fromkeys(stand_in.seat.characters, stand_in.seat.id)

    def _cue(self) -> GmAction | None:
        referee, policy = self.referee, self.policy
        if not referee.viewers[self._gm].seat.bot:
            return None
        directs = referee.settings.solo and not referee.state.of(Step)
        if directs and policy.scene_over and policy.scene_over(self.sight, self.memory.past):
            return self.next_scene()
        return policy.gm_action(self.sight) if policy.gm_action else None

    def _offered(self, slots: list[str]) -> list[SeenOffers]:
        sections, offered = self.referee.sections, []
        for place in sections.places(slots):
            made = None
            for viewer in self._bots:
                # A section in which no audience mattered is the same for every seat.
                if made is None or made.audiences:
                    made = sections.made(place, viewer)
                if made and made.placed:
                    offered.append((viewer, made.placed))
        return offered

    def _by_tactic(
        self, offered: list[SeenOffers], waiting: bool
    ) -> Iterator[tuple[Decide, list[Seen]]]:
        """Pairs each tactic with the offers that it names. Choosing by the odds comes last."""
        tactics, ranks = self.policy.tactics, self.policy.ranks
        named: dict[int, list[Seen]] = {}
        for viewer, some in offered:
            for placed in some:
                if rank := ranks.get(placed.offer.verb):
                    named.setdefault(rank[0], []).append((viewer, placed))
        for number in sorted(named):
            seen = named[number]
            if len(tactics[number].verbs) > 1:
                seen.sort(key=lambda one: ranks[one[1].offer.verb])
            yield tactics[number].decide, seen
        for tactic in tactics:
            if not tactic.verbs:
                yield tactic.decide, [(v, placed) for v, some in offered for placed in some]
        if waiting or not tactics:
            wanted = "prompt" if waiting else "move"
            yield (
                _by_odds,
                [(v, placed) for v, some in offered for placed in some if placed.weight == wanted],
            )

    def _hands(self, seen: list[Seen], allowed: Allowed | None) -> list[SeenOffers]:
        """Groups offers by actor. Those who have waited longest come first, and the GM last."""
        hands: dict[tuple[str, str, str], SeenOffers] = {}
        for viewer, placed in seen:
            by, step = placed.offer.by, placed.step
            if by in self._seats:
                is_theirs = self._seats[by] == viewer.seat.id
            elif step and by in (ANYONE, PLAYERS):
                is_theirs = by in viewer.marks
            else:
                is_theirs = plays(self.referee, viewer, by)
            if is_theirs and (not allowed or allowed(placed)):
                key = by, viewer.seat.id, step.id if step else ""
                hands.setdefault(key, (viewer, []))[1].append(placed)
        if len(hands) < 2:
            return [*hands.values()]
        turned, lot = self.memory.turned, self.random.random
        keys = sorted(hands, key=lambda key: (key[0] == GM, turned.get(key[0], 0), lot()))
        return [hands[key] for key in keys]

    def _decide(self, decide: Decide, viewer: Viewer, hand: list[PlacedOffer]) -> Intent | None:
        if viewer.seat.bot == RANDOM:
            placed = self.random.choice(hand)
            passes = placed.weight == "option" and self.random.random() < 0.5
            return None if passes else Intent(viewer, placed, partial(random_answer, self.random))
        bot = Bot(
            hand[0].offer.by,
            [placed.offer for placed in hand],
            hand[0].step,
            self.referee.sight(viewer),
            self.memory.past,
            viewer.seat.bot != "cautious",
            self.random,
            viewer.seat,
            self._seats,
        )
        if move := decide(bot):
            for placed in hand:
                if placed.offer is move.offer:
                    return Intent(viewer, placed, move)
            raise LookupError(f"A tactic chose “{move.offer.verb}”, which its bot was not given.")
        return None


def _by_odds(bot: Bot) -> Move | None:
    """Picks the offer with the best odds, or else the first. A grave one is a last resort."""
    offers = [offer for offer in bot.offers if not offer.grave] or (bot.offers if bot.step else [])
    moves = [bot.best(Move(offer, {})) for offer in offers]
    if len(moves) == 1:
        return moves[0]
    return max(moves, key=lambda move: bot.chance(move) or 0, default=None)
