"""Undo puts back earlier values. It never runs a rule backwards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from tableside.engine.forms.ask import Ask, Choice
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import GM, NOBODY, Audience, Record, mentioned_in
from tableside.engine.seat import Viewer
from tableside.engine.state import touched_by
from tableside.log.entry import Entry, Write
from tableside.log.line import Line
from tableside.refusal import Refusal
from tableside.text.phrases import shorten

DEPTH = 50
"""How many actions back the GM can reach."""

_HELP = "Puts everything back as it was. The story keeps the struck lines."

Roll = tuple[str, Audience]
"""Whose dice, and who was shown them: a secret roll must not show in the marks of an open one."""


def _rolls(rollers: Iterable[str], lines: Sequence[Line]) -> list[Roll]:
    audience = next((line.audience for line in lines if line.dice), NOBODY)
    return [(who, audience) for who in rollers]


def _rolls_in(entry: Entry[Record]) -> list[Roll]:
    return _rolls(entry.rolled_for or [entry.by], entry.lines) if entry.rolled else []


def _gist(lines: Sequence[Line]) -> Line:
    """The line by which an action is known: that of its dice, or of the scene that it starts."""
    return next((line for line in lines if line.dice or line.style == "scene"), lines[0])


def reversible(write: Write[Record]) -> bool:
    record = write.after or write.before
    return record is not None and not record.lasting


class Done(Struct, gc=False):
    """An entry that can still be undone."""

    entry: Entry[Record]
    _touched: set[str] | None = None
    _needed: set[str] | None = None

    def is_relied_on_by(self, later: Entry[Record]) -> bool:
        if self._touched is None:
            self._touched = touched_by(filter(reversible, self.entry.writes))
        touched = self._touched
        if not touched.isdisjoint(later.reads):
            return True
        return any(write.id in touched or self._takes_away(write) for write in later.writes)

    def _takes_away(self, write: Write[Record]) -> bool:
        """Whether a later write deletes or hides something that the earlier values mention."""
        before, after = write.before, write.after
        if before is None or before.lasting or (after and (before.hidden or not after.hidden)):
            return False
        if self._needed is None:
            earlier = [w.before for w in self.entry.writes if reversible(w)]
            self._needed = mentioned_in(earlier)
        return write.id in self._needed

    def told_to(self, viewer: Viewer) -> Line | None:
        seen = [line for line in self.entry.lines if viewer.sees(line.audience)]
        return _gist(seen) if seen else None

    def summary(self, viewer: Viewer) -> str:
        line = self.told_to(viewer)
        return shorten(line.lead if line else self.entry.label or self.entry.verb, 80)


class History:
    """The latest actions that stand, and who may take back which."""

    def __init__(self) -> None:
        self._done: list[Done] = []
        self._unrolled: Counter[Roll] = Counter()

    def add(self, entry: Entry[Record]) -> None:
        if entry.undoes:
            for done in self._done:
                if done.entry.id in entry.undoes:
                    self._unrolled.update(_rolls_in(done.entry))
            self._done = [done for done in self._done if done.entry.id not in entry.undoes]
        elif entry.undoable:
            if self._unrolled:
                self._unrolled -= Counter(_rolls_in(entry))
                if any(line.style == "session" for line in entry.lines):
                    self._unrolled.clear()
            self._done.append(Done(entry))
            del self._done[:-DEPTH]

    def is_reroll(self, offer: Offer, lines: Sequence[Line]) -> bool:
        """Whether these are the next dice of someone whose roll was undone, whatever the move."""
        return any(roll in self._unrolled for roll in _rolls(offer.rolls_for or [offer.by], lines))

    def latest_for(self, viewer: Viewer) -> Done | None:
        """What this seat's Undo button would take back, as far as it can tell."""
        if viewer.is_gm:
            return self._done[-1] if self._done else None
        since: list[Done] = []
        for done in reversed(self._done):
            if done.entry.seat == viewer.seat.id:
                if done.entry.rolled or done.entry.revealed:
                    return None
                # Only what the player has seen may take the button away.
                for later in since:
                    if done.is_relied_on_by(later.entry) and later.told_to(viewer):
                        return None
                return done
            since.append(done)
        return None

    def offers(self, viewer: Viewer) -> Iterator[Offer]:
        latest = self.latest_for(viewer)
        if latest is None:
            return
        label = f"Undo: {latest.summary(viewer)}"
        undo = partial(self._undo_alone, latest)
        yield Offer("undo", label, viewer.seat.id, undo, help=_HELP, basis=latest.entry.id)
        if viewer.is_gm and len(self._done) > 1:
            # Any new action makes it stale, since that might be undone too without being named.
            label, form = "Undo something earlier", partial(self._pick, viewer)
            yield Offer("undo-earlier", label, GM, form=form, help=_HELP, basis=latest.entry.id)

    def _with_dependants(self, first: Done) -> list[Done]:
        chain = [first]
        start = next(n for n, done in enumerate(self._done) if done is first)
        for later in self._done[start + 1 :]:
            if any(done.is_relied_on_by(later.entry) for done in chain):
                chain.append(later)
        return chain

    def _undo_alone(self, done: Done, play: Play) -> None:
        if len(self._with_dependants(done)) > 1:
            raise Refusal("Play has moved on, so only the GM can undo that now.")
        _undo([done], play)

    def _pick(self, viewer: Viewer, ask: Ask) -> Effect:
        choices = [Choice(d, d.summary(viewer), value=d.entry.id) for d in reversed(self._done)]
        chain = self._with_dependants(ask.one_of("entry", "What to undo", choices))
        for later in chain[1:]:
            ask.remark(f"This also undoes: {later.summary(viewer)}")
        if len(chain) > 1:
            ask.confirm = f"Undo all {len(chain)}"
        return partial(_undo, chain)


def _undo(chain: Sequence[Done], play: Play) -> None:
    play.undoes = tuple(done.entry.id for done in chain)
    for done in reversed(chain):
        entry = done.entry
        for write in filter(reversible, entry.writes):
            play.pending.write(write.id, write.before)
        told: dict[Audience, list[Line]] = {}
        for line in entry.lines:
            told.setdefault(line.audience, []).append(line)
        for audience, lines in told.items():
            strikes = tuple(line.id for line in lines)
            play.whisper(
                audience, f"{play.who} undid: {_gist(lines).lead}", strikes=strikes, style="aside"
            )
        if not told:
            # Its label was worded for whoever did it, and may hold their secrets.
            play.whisper((GM, entry.seat), f"{play.who} undid: {entry.label}", style="aside")
