"""What the bots remember of a table: this scene's events, and who last had a turn."""

from tableside.engine.plugin.policy import Event
from tableside.engine.record import ANYONE, EVERYONE, GM, Record
from tableside.engine.referee import Referee
from tableside.log.entry import Entry
from tableside.log.line import Mood

_MOST_EVENTS = 5_000


class Memory:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._turns = frozenset(referee.game.policy.turns)
        self._entries: list[str] = []
        self.past: list[Event] = []
        self.turned: dict[str, int] = {}
        """By a character's id, the number of the entry in which they last had a turn."""

    def is_turn(self, verb: str, *, in_step: bool = False) -> bool:
        """Says whether a move is a turn. In a game that lists none, any outside a step is."""
        return verb in self._turns if self._turns else not in_step

    def follow(self, entry: Entry[Record]) -> None:
        if entry.undoes:
            self._forget(entry.undoes)
            return
        if entry.undoable and self.is_turn(entry.verb):
            self.turned[entry.by] = entry.number
        told = False
        mood: Mood | None = None
        for line in entry.lines:
            if line.audience == EVERYONE:
                told = True
                if line.style == "scene" and not self._is_interlude(entry):
                    self.past, self._entries = [], []
                    return
                if line.style == "result" and mood is None:
                    mood = line.mood
        changed = [w.id for w in entry.writes if w.after and w.after.audience == EVERYONE]
        if told or changed:
            self.past.append(Event(entry.verb, entry.by, mood or "", changed))
            self._entries.append(entry.id)
            if len(self.past) > _MOST_EVENTS:
                del self.past[0], self._entries[0]

    def _is_interlude(self, entry: Entry[Record]) -> bool:
        """Whether the scene that an entry starts is a break in the one being played.

        It is if a character's own move brought it on, or if someone who plays alone framed it.
        Bots that took it for a new scene would play the last conflict again.
        """
        return self._referee.settings.solo if entry.by == ANYONE else entry.by not in (GM, "")

    def _forget(self, undone: tuple[str, ...]) -> None:
        kept = [
            pair for pair in zip(self._entries, self.past, strict=True) if pair[0] not in undone
        ]
        self._entries, self.past = [id for id, _ in kept], [event for _, event in kept]
