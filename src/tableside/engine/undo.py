"""Undo puts back earlier values. It never runs a rule backwards."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from tableside.engine.ask import Ask, Choice
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import GM, Audience, Record, shorten
from tableside.engine.seat import Viewer
from tableside.engine.state import touched_by
from tableside.log.entry import Entry, Write
from tableside.log.line import Line
from tableside.refusal import Refusal

DEPTH = 50
"""How many actions back the GM can reach."""

_HELP = "Puts everything back as it was. The story keeps the struck lines."


def reversible(write: Write[Record]) -> bool:
    record = write.after or write.before
    return record is not None and not record.lasting


class Done(Struct, gc=False):
    """An entry that can still be undone."""

    entry: Entry[Record]
    _touched: set[str] | None = None

    def is_relied_on_by(self, later: Entry[Record]) -> bool:
        if self._touched is None:
            self._touched = touched_by(filter(reversible, self.entry.writes))
        touched = self._touched
        return not touched.isdisjoint(later.reads) or any(w.id in touched for w in later.writes)

    def told_to(self, viewer: Viewer) -> Line | None:
        return next((line for line in self.entry.lines if viewer.sees(line.audience)), None)

    def summary(self, viewer: Viewer) -> str:
        line = self.told_to(viewer)
        return shorten(line.lead if line else self.entry.label, 80)


class History:
    """The latest actions that stand, and who may take back which."""

    def __init__(self) -> None:
        self._done: list[Done] = []
        self._unrolled: set[tuple[str, str]] = set()

    def add(self, entry: Entry[Record]) -> None:
        if entry.undoes:
            undone = [done.entry for done in self._done if done.entry.id in entry.undoes]
            self._unrolled.update((old.verb, old.by) for old in undone if old.rolled)
            self._done = [done for done in self._done if done.entry.id not in entry.undoes]
        elif entry.undoable:
            if entry.rolled:
                self._unrolled.discard((entry.verb, entry.by))
            self._done.append(Done(entry))
            del self._done[:-DEPTH]

    def is_reroll(self, offer: Offer) -> bool:
        return (offer.verb, offer.by) in self._unrolled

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
            form = partial(self._pick, viewer)
            yield Offer("undo-earlier", "Undo something earlier", GM, form=form, help=_HELP)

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
            # Naming the last of them makes the answer stale if more come to rely on it.
            last = {chain[-1].entry.id: chain[-1].summary(viewer)}
            ask.one_of("through", "Up to and including", last)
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
                audience, f"{play.who} undid: {lines[0].lead}", strikes=strikes, style="aside"
            )
        if not told:
            # Its label was worded for whoever did it, and may hold their secrets.
            play.whisper((GM, entry.seat), f"{play.who} undid: {entry.label}", style="aside")
