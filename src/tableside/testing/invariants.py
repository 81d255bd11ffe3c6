"""What must hold of a table after any action, whatever its game."""

from collections.abc import Mapping
from copy import copy
from random import Random

from msgspec import Raw, Struct, json

from tableside.engine.action import needs_warnings, warnings_of
from tableside.engine.layout import UNDO
from tableside.engine.losses import DROPPED
from tableside.engine.offer import Step
from tableside.engine.play import Play
from tableside.engine.record import Record
from tableside.engine.referee import Changes, Referee
from tableside.engine.screen import Screen
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.tags import tag_of
from tableside.log.entry import Entry
from tableside.testing.rig import Rig
from tableside.testing.scene_checks import check_put_away
from tableside.testing.sheet_checks import sheets_seen

_ABSENT = Raw(b"null")


class Invariants:
    """Watches a table from now on, through a screen for each of its seats."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._mirrors: dict[str, _Mirror] = {}
        self._follow_seats()

    @property
    def sent_to_players(self) -> int:
        """The bytes of news that all seats but the GM's have had."""
        return sum(one.sent for seat, one in self._mirrors.items() if seat != self._rig.gm.id)

    def check(self) -> None:
        rig = self._rig
        check_put_away(rig)
        reopened = _reopened(rig)
        self._follow_seats()
        for mirror in self._mirrors.values():
            viewer = reopened.viewer(mirror.seat)
            fresh = Screen(reopened, mirror.seat)
            fresh.sheet = mirror.sheet
            whole = json.encode(fresh.whole())
            mirror.check_against(whole)
            asked_for = reopened.sight(viewer).all(Record), sheets_seen(rig.referee, viewer)
            check_no_hidden_id(rig, viewer, whole + json.encode(asked_for))
        offered = reopened.offers(reopened.viewer(rig.gm.id))
        answerable = {
            placed.step.id for placed in offered if placed.step and placed.group == "play"
        }
        for step in rig.all(Step):
            assert step.id in answerable, f"The GM cannot answer {step}."

    def _follow_seats(self) -> None:
        rig, kept = self._rig, self._mirrors
        self._mirrors = {seat: kept.get(seat) or _Mirror(rig, seat) for seat in rig.referee.viewers}


def _reopened(rig: Rig) -> Referee:
    for write in rig.entries[-1].writes:
        if write.after:
            assert "/" in tag_of(type(write.after)), f"{type(write.after)} needs a versioned tag."
    live = rig.referee
    # Each earlier entry was read back when it was the last.
    rig.reload(entries=1)
    reopened, rig.referee = rig.referee, live
    for id, record in live.state.records.items():
        stored = reopened.state.get(id)
        assert stored == record, f"Storing turned\n{record}\ninto\n{stored}"
    return reopened


class _Mirror:
    """A screen as a client holds it: one whole, and then only news."""

    def __init__(self, rig: Rig, seat: str) -> None:
        self.seat = seat
        self.sent = 0
        self._screen = Screen(rig.referee, seat)
        own = rig.referee.viewer(seat).seat.characters
        self.sheet = self._screen.sheet = own[0] if own else ""
        """A player keeps their own sheet open."""
        self._parts = _parts_of(json.encode(self._screen.whole()))
        rig.listeners.append(self._hear)

    def _hear(self, news: Changes) -> None:
        if self.seat in self._screen.referee.viewers:
            message = self._screen.news(news) or b""
            self.sent += len(message)
            self._parts |= _parts_of(message or b"{}")

    def check_against(self, whole: bytes) -> None:
        expected = _parts_of(whole)
        # A reopened table remembers fewer actions to undo.
        undo = self._screen.referee.sections.layout.key_of(UNDO)
        for key in (expected.keys() | self._parts.keys()) - {undo}:
            have, want = self._parts.get(key, _ABSENT), expected.get(key, _ABSENT)
            if have != want:
                # The same JSON may list its keys in another order.
                have, want = json.decode(have), json.decode(want)
                assert have == want, f"A screen has\n{have}\nand not\n{want}"


class _Update(Struct):
    """A message to a screen. Its parts stay encoded, since bytes are quick to compare."""

    sections: dict[str, Raw] = {}
    table: Raw = Raw()


def _parts_of(message: bytes) -> dict[str, Raw]:
    """Its sections by their keys, and the facts of the table if it has them."""
    update = json.decode(message, type=_Update)
    return update.sections | {"table": update.table} if update.table else update.sections


def check_no_hidden_id(rig: Rig, viewer: Viewer, sent: bytes) -> None:
    """An id may linger once its record is hidden again; one that was never shown may not appear."""
    for record in rig.all(Record):
        if not viewer.sees(record.audience) and record.id.encode() in sent:
            writes = (w for entry in rig.entries for w in entry.writes if w.id == record.id)
            shown = any(w.after and w.after.audience != record.audience for w in writes)
            assert shown or not record.id[0].isdigit(), (
                f"{viewer.seat.name} is sent the id of {record}."
            )


def concluded_by(
    referee: Referee, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object]
) -> set[str]:
    """The ids of what a GM's edit would remove with `Play.conclude`, which needs no warning."""
    if not (placed.group == "edit" and viewer.is_gm):
        return set()
    trial = referee.draft(viewer.seat.id, placed.id, answers).trial
    watches = referee.sections.layout.watches
    play = Play(referee.state, viewer.seat, copy(referee.ids), watches, Random(0))
    if needs_warnings(placed, trial):
        warnings_of(placed, trial, viewer, play)
    return play.concluded


def check_nothing_vanished(
    entry: Entry[Record],
    viewer: Viewer,
    placed: PlacedOffer,
    remarks: list[str],
    concluded: set[str],
) -> None:
    """Only the GM drops a waiting result, or by an edit deletes or decides something else, and only
    after a preview that said so in its `remarks`. Only a form or a grave offer has one shown."""
    if entry.undoes:
        return
    warned = (
        viewer.is_gm and bool(remarks) and (placed.offer.grave or placed.offer.form is not None)
    )
    gone = [write.before for write in entry.writes if write.before and not write.after]
    for record in gone:
        if isinstance(record, Step) and record.holds_result and record != placed.step:
            assert warned, f"This was dropped with no warning to the GM: {record}."
            leads = [line.lead for line in entry.lines if line.audience == record.audience]
            told = any(lead.startswith(DROPPED) for lead in leads)
            assert told, f"The story does not say that this was dropped: {record}."
    if placed.group == "edit" and viewer.is_gm:
        expected = {placed.offer.about, *concluded}
        others = [record for record in gone if record.removable and record.id not in expected]
        seen = [record for record in others if viewer.sees(record.audience)]
        # A list's offer to remove an item is about the sheet, and may delete that one record.
        meant = 1 if placed.offer.verb.startswith("remove-") else 0
        assert warned or len(seen) <= meant, (
            f"An edit deleted something else with no warning: {seen}."
        )
        decided = [line.text for line in entry.lines if line.style == "result" and not line.dice]
        assert warned or not decided, f"An edit decided something with no warning: {decided}."
