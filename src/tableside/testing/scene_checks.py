"""What must hold of scenes that are prepared, left and returned to, whatever the game."""

from collections.abc import Callable, Container
from copy import copy
from functools import partial
from random import Random

from msgspec import structs

from tableside.engine.ids import MADE_ID
from tableside.engine.play import Play
from tableside.engine.record import Offstage, Record, mentioned_in
from tableside.engine.seat import Seat
from tableside.engine.state import State
from tableside.log.entry import Entry
from tableside.table.scenes import storage
from tableside.table.scenes.changing import end_scene, start_planned
from tableside.table.scenes.records import KeptScene, LeftScene, Scene, SceneGuide, is_busy
from tableside.testing.rig import Rig


def check_only_prepared(entry: Entry[Record]) -> None:
    """An entry that prepares tells no story, and changes nothing that is on the table."""
    assert not entry.lines, f"Preparing told the story: {entry.lines}."
    for write in entry.writes:
        for record in filter(None, (write.before, write.after)):
            assert record.stored_with or record.shelved, f"Preparing changed the live {record}."


def check_put_away(rig: Rig) -> None:
    """Nothing on the table names what is put away, and all that is put away can come back."""
    state = rig.referee.state
    away = {record.id: record for record in rig.all(Offstage)}
    # Undo leaves seats alone, so a seat keeps its claim on someone whom an undo put away again.
    has_undone = any(entry.undoes for entry in rig.entries)
    for record in rig.all(Record):
        if has_undone and isinstance(record, Seat):
            continue
        for id in away.keys() & mentioned_in(record):
            raise AssertionError(f"The live {record} refers to {away[id]}, which is put away.")
    for record in away.values():
        holder = state.get(record.stored_with)
        is_copy = record.stored_with.endswith(storage.AS_PREPARED_SUFFIX)
        kept = isinstance(holder, KeptScene) or (holder and holder.stored_with == holder.id)
        assert kept or is_copy, f"Nothing holds {record}."


def check_nothing_prepared_is_lost(entry: Entry[Record], state: State) -> None:
    """Play removes what was put away only if something that it needs has been deleted."""
    if entry.preparing or entry.undoes:
        return
    for write in entry.writes:
        if write.before and write.before.stored_with and not write.after:
            ids = filter(MADE_ID.fullmatch, mentioned_in(storage.unpacked(write.before)))
            orphaned = any(id != write.id and not state.get(id) for id in ids)
            assert orphaned, f"This was prepared, and is lost: {write.before}."


def check_leaving_and_returning(rig: Rig) -> None:
    """Leaving a scene and returning at once changes only what the rules clear at its end."""
    scene = rig.sight.first(Scene)
    if scene is None or is_busy(rig.sight):
        return
    away: set[str] = set()

    def leave_and_return(play: Play) -> None:
        end_scene(play)
        away.update(record.id for record in play.all(Offstage))
        start_planned(play.get(LeftScene, scene.id), play)

    returned = _table_after(rig, leave_and_return)
    cleared = _table_after(rig, partial(_end_in_place, scene))
    for id in returned.keys() | cleared.keys():
        have, want = returned.get(id), cleared.get(id)
        # A record that the scene's end made is known here by its order, so `away` cannot name it.
        # A seat forgets nobody: it keeps its claim on someone whom an undo put away again.
        if want and not want.lasting and id not in away and rig.referee.state.get(id):
            want = _forgetting(want, away)
        assert have == want, f"Leaving and returning left\n{have}\nand not\n{want}"


def _end_in_place(scene: Scene, play: Play) -> None:
    """Runs the rules for a scene's end and for a return, and puts nothing away."""
    play.remove(scene)
    play.settle()
    play.put(structs.replace(scene, resumed=True))


def _table_after(rig: Rig, effect: Callable[[Play], None]) -> dict[str, Record]:
    """Gives the live records after a trial. Those that it made are known by their order."""
    referee = rig.referee
    watches = referee.sections.layout.watches
    play = Play(referee.state, rig.referee.gm.seat, copy(referee.ids), watches, Random(0))
    play.is_edit = True
    effect(play)
    play.settle()
    old = {one.id: one for one in play.all(Record) if referee.state.get(one.id)}
    new = [one for one in play.all(Record) if one.id not in old]
    notes = "\n\n".join(guide.text for guide in play.all(SceneGuide))
    records = {id: one for id, one in old.items() if not isinstance(one, SceneGuide)}
    made = (structs.replace(one, id="") for one in new if not isinstance(one, SceneGuide))
    return records | {"notes": SceneGuide(text=notes)} | {str(n): r for n, r in enumerate(made)}


def _forgetting(record: Record, away: Container[str]) -> Record | None:
    """Gives a record that stayed on the table as it is once it no longer names what left."""
    return storage.without_all(record, [id for id in mentioned_in(record) if id in away])
