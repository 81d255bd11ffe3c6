"""Undo puts back earlier values. It never runs a rule backwards."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from tableside.engine.dependence import Copy, UndoableAction, Undoing, undoing
from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import GM, Audience, Record
from tableside.engine.seat import Settings, Viewer
from tableside.engine.second_tries import SecondTries
from tableside.engine.state import State
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.refusal import Refusal
from tableside.text.phrases import shorten

DEPTH = 50
"""How many actions back the GM can reach."""

_HELP = "Puts everything back as it was. The story keeps the struck lines."

_MOVED_ON = "Play has moved on, so only the GM can undo that now."
_BY_THE_GM = "Something later relies on that. Use “Undo something earlier” to undo both."


def _gist(lines: Sequence[Line]) -> Line:
    """The line by which an action is known: that of its dice, or of the scene that it starts."""
    return next((line for line in lines if line.dice or line.style == "scene"), lines[0])


def _told_to(viewer: Viewer, done: UndoableAction) -> Line | None:
    seen = [line for line in done.entry.lines if viewer.sees(line.audience)]
    return _gist(seen) if seen else None


def _ends_undo(done: UndoableAction, later: UndoableAction) -> bool:
    """Whether a later action plainly puts a player's own out of their reach."""
    is_a_break = any(line.style in ("scene", "session") for line in later.entry.lines)
    return is_a_break or done.is_overwritten_by(later)


def _named(line: Line) -> str:
    """Returns a line's sentence, with its quote if only that says what it is about."""
    if line.quote_leads and line.style and not (line.about or line.dice):
        return f"{line.lead} “{shorten(line.quote.splitlines()[0], 80)}”"
    return f"{line.lead[:-1]}." if line.lead.endswith(":") else line.lead


def _summary(viewer: Viewer, done: UndoableAction, state: State) -> str:
    """Names an action by its line in the story, or else by whose it was and its button."""
    entry, line = done.entry, _told_to(viewer, done)
    if line is None:
        label = entry.label or entry.verb
        who = state.get(entry.by)
        if not (who and viewer.sees(who.audience)):
            who = state.get(entry.seat)
        if who is None or entry.preparing or who.called in label:
            return shorten(label, 80)
        return f"{shorten(label, 60)} ({who.called})"
    return shorten(_named(line), 80)


class _Found(Struct, gc=False):
    """What a viewer could undo when `up_to` was the last action."""

    viewer: Viewer
    up_to: UndoableAction
    latest: UndoableAction | None


class History:
    """The latest actions that stand, and who may take back which."""

    def __init__(self, state: State, copy: Callable[[], Copy]) -> None:
        """`copy` gives a copy of the table, on which to try how actions depend on one another."""
        self._state, self._copy = state, copy
        self._done: list[UndoableAction] = []
        self._has_prepared = False
        """Whether any of those actions may have prepared a scene."""
        self._lasting: deque[Entry[Record]] = deque(maxlen=2 * DEPTH)
        self.second_tries = SecondTries()
        self._found: dict[str, _Found] = {}
        """By a player's seat, what `latest_for` last gave, so that it looks at each action once."""

    def add(self, entry: Entry[Record]) -> None:
        # No rule reads stars or recaps, and a run of them must not push a seat's change out.
        for write in entry.writes:
            if (record := write.after or write.before) and record.lasting and not record.shelved:
                self._lasting.append(entry)
                break
        if entry.undoes:
            self._found.clear()
            undone = [done.entry for done in self._done if done.entry.id in entry.undoes]
            self.second_tries.undo(entry, undone)
            self._done = [done for done in self._done if done.entry.id not in entry.undoes]
        elif entry.undoable:
            self.second_tries.add(entry)
            self._done.append(UndoableAction(entry))
            self._has_prepared |= entry.preparing
            if len(self._done) > DEPTH:
                self._drop_oldest(entry.preparing)

    def _drop_oldest(self, preparing: bool) -> None:
        """Forgets the oldest action once there are too many to undo.

        Play and preparing each reach back as far, so that neither uses up the other's undo.
        """
        if not self._has_prepared:
            del self._done[0]
            return
        alike = [done for done in self._done if done.entry.preparing == preparing]
        self._has_prepared = preparing or len(alike) < len(self._done)
        if len(alike) > DEPTH:
            oldest, place = alike[0], self._done.index(alike[0])
            # An earlier action of the other kind cannot be undone if this one may rely on it.
            relied_on = [n for n in range(place) if self._done[n].may_bear_on(oldest)]
            del self._done[place]
            del self._done[: max(relied_on, default=-1) + 1]
            while self._lasting and self._lasting[0].number < self._done[0].entry.number:
                self._lasting.popleft()

    def entries(self) -> list[Entry[Record]]:
        """Returns the entries that can still be undone, oldest first."""
        return [done.entry for done in self._done]

    def latest_for(self, viewer: Viewer, preparing: bool = False) -> UndoableAction | None:
        """What this seat's Undo button would take back, as far as it can tell."""
        if viewer.is_gm:
            return next(self._latest_first(preparing), None)
        if not self._done:
            return None
        found = self._found.get(viewer.seat.id)
        latest, since = None, []
        for done in reversed(self._done):
            if found and done is found.up_to and viewer is found.viewer:
                latest = found.latest if found.latest and found.latest in self._done else None
                break
            if done.entry.seat == viewer.seat.id:
                latest = None if done.entry.rolled or done.entry.revealed else done
                break
            since.append(done)
        for later in since:
            # A secret action must not remove the button, or the player would notice it.
            if latest and _ends_undo(latest, later) and _told_to(viewer, later):
                latest = None
        self._found[viewer.seat.id] = _Found(viewer, self._done[-1], latest)
        return latest

    def _latest_first(self, preparing: bool) -> Iterator[UndoableAction]:
        """Yields the actions of play, or else those of preparing, the latest first."""
        return (done for done in reversed(self._done) if done.entry.preparing == preparing)

    def offers(self, viewer: Viewer, preparing: bool = False) -> Iterator[Offer]:
        latest = self.latest_for(viewer, preparing)
        if latest is None:
            return
        label = f"Undo: {_summary(viewer, latest, self._state)}"
        undo = partial(self._undo_alone, latest)
        yield Offer("undo", label, viewer.seat.id, undo, help=_HELP, basis=latest.entry.id)
        if viewer.is_gm and len(self._done) > 1:
            # Any new action makes this offer stale, or it might be undone without being named.
            label, form = "Undo something earlier", partial(self._pick, viewer, preparing)
            yield Offer(
                "undo-earlier", label, GM, form=form, help=_HELP, basis=self._done[-1].entry.id
            )

    def _undoing(self, first: UndoableAction) -> Undoing:
        since = self._done[self._done.index(first) :]
        return undoing(since, self._lasting, self._state, self._copy)

    def _undo_alone(self, done: UndoableAction, play: Play) -> None:
        plan = self._undoing(done)
        if len(plan.chain) > 1:
            raise Refusal(_BY_THE_GM if play.seat and play.seat.role == "gm" else _MOVED_ON)
        _undo(plan, play)

    def _pick(self, viewer: Viewer, preparing: bool, ask: Ask) -> Effect:
        choices = [
            Choice(d, _summary(viewer, d, self._state), value=d.entry.id)
            for d in self._latest_first(preparing)
        ]
        plan = self._undoing(ask.one_of("entry", "What to undo", choices))
        for later in plan.chain[1:]:
            ask.remark(f"This also undoes: {_summary(viewer, later, self._state)}")
        if len(plan.chain) > 1:
            ask.confirm = f"Undo all {len(plan.chain)}"
        return partial(_undo, plan)


def _put_title_back(entry: Entry[Record], play: Play) -> None:
    """Settings are outside undo, but a title that came with a change of play goes with it."""
    for write in entry.writes:
        if isinstance(write.before, Settings) and isinstance(write.after, Settings):
            settings = play.only(Settings)
            if settings.title == write.after.title:
                play.change(settings, title=write.before.title)


def _undo(plan: Undoing, play: Play) -> None:
    play.undoes = tuple(done.entry.id for done in plan.chain)
    for id, record in plan.records.items():
        play.pending.write(id, record)
    for done in reversed(plan.chain):
        entry = done.entry
        if done.writes:
            _put_title_back(entry, play)
        told: dict[Audience, list[Line]] = {}
        for line in entry.lines:
            told.setdefault(line.audience, []).append(line)
        for audience, lines in told.items():
            strikes = tuple(line.id for line in lines)
            play.whisper(
                audience,
                f"{play.who} undid: {_named(_gist(lines))}",
                strikes=strikes,
                style="aside",
            )
        if not told and not entry.preparing:
            # Its label was worded for whoever did it, and may hold their secrets.
            play.whisper((GM, entry.seat), f"{play.who} undid: {entry.label}", style="aside")
