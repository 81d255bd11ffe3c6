"""How conflicts begin and end, and how one sets off another."""

from tableside.kit import Play, reveal_map

from .arena import Arena
from .conflict import Conflict, Order, Trigger, order_of
from .rules import edition_of
from .sheet import Sheet, Side, opposite
from .tags import pay_out
from .travel import push
from .victory import Victory, victories_in

_OUTCOMES: dict[Side | None, str] = {
    "players": "The players win",
    "opposition": "The opposition wins",
    "neither": "Nobody wins",
    None: "Nobody wins",
}


def begin(play: Play, conflict: Conflict) -> None:
    """Shows its map, and puts it on a turn order. Initiative is then asked for."""
    reveal_map(play, conflict.map)
    again = conflict.state == "over"
    play.change(conflict, state="running", exchanges=0, winner=None, ending="")
    arena = Arena(play, conflict.id)
    for victory in victories_in(conflict.id, play):
        # What still holds from last time must be undone before it can be met again.
        play.change(victory, met=again and victory.standing(arena).met)
    running = play.first(Order) if conflict.shares_turns else None
    if running:
        play.change(running, conflicts=(*running.conflicts, conflict.id))
    else:
        play.put(Order(conflicts=(conflict.id,)))
    play.announce(f"A conflict begins: {conflict.name}.", style="stakes")


def finish(play: Play, conflict: Conflict, winner: Side | None, why: str) -> None:
    play.change(conflict, state="over", winner=winner, ending=why)
    play.announce(
        f"{_OUTCOMES[winner]} “{conflict.name}”. {why}".strip(),
        style="result",
        mood="good" if winner == "players" else "bad" if winner == "opposition" else "mixed",
    )
    leave_order(play, conflict.id)
    _set_off(play, conflict.id, winner, f"It ends with “{conflict.name}”.")


def leave_order(play: Play, conflict: str) -> None:
    if order := order_of(play, conflict):
        rest = tuple(id for id in order.conflicts if id != conflict)
        play.change(order, conflicts=rest)
        if not rest:
            _pay_for_tags(play, order)
            play.remove(order)


def judge(play: Play, arena: Arena) -> bool:
    """Acts on the first condition that has come to be met, and says whether there was one."""
    conflict = arena.conflict
    if sheet := _blunderer(arena):
        why = f"{sheet.name} entered {arena.zone_of(sheet).name}."
        finish(play, conflict, opposite(sheet.side), why)
        return True
    for victory in victories_in(conflict.id, play):
        standing = victory.standing(arena)
        if standing.met and not victory.met:
            _meet(play, conflict, victory, standing.words.rstrip("."))
            return True
        if victory.met and victory.ends and not standing.met:
            play.change(victory, met=False)
    if _routed(arena):
        finish(play, conflict, "opposition", "None of the players is left standing.")
        return True
    return False


def is_forfeit(arena: Arena) -> bool:
    """Whether a side has lost, whatever the ways to win."""
    return _routed(arena) or _blunderer(arena) is not None


def _blunderer(arena: Arena) -> Sheet | None:
    """Someone who stands in a zone that their side must keep out of."""
    if not arena.features("failure"):
        return None
    sided = (one for one in arena.standing if one.side != "neither")
    return next((one for one in sided if arena.failure(arena.zone_of(one).id, one.side)), None)


def _routed(arena: Arena) -> bool:
    return not arena.side("players") and any(one.side == "players" for one in arena.sheets.values())


def _meet(play: Play, conflict: Conflict, victory: Victory, words: str) -> None:
    play.change(victory, met=True, secret=False)
    if victory.ends:
        finish(play, conflict, victory.side, f"Condition met: {words}.")
    else:
        play.announce(f"Condition met: {words}.", style="result", mood="mixed")
    _set_off(play, victory.id, victory.side, f"Condition met: {words}.")


def _set_off(play: Play, cause: str, winner: Side | None, why: str) -> None:
    for trigger in play.all(Trigger):
        if trigger.cause == cause and (conflict := play.find(Conflict, trigger.conflict)):
            if trigger.effect == "start" and conflict.state == "ready":
                begin(play, conflict)
            elif trigger.effect == "end" and conflict.state == "running":
                finish(play, conflict, winner, why)


def end_exchange(play: Play, order: Order, arenas: list[Arena]) -> None:
    for arena in arenas:
        push(play, arena)
        play.change(arena.conflict, exchanges=arena.conflict.exchanges + 1)
    _pay_for_tags(play, order)
    play.change(order, exchange=order.exchange + 1, acted=(), guarding={})


def _pay_for_tags(play: Play, order: Order) -> None:
    """Fate Core pays at the end of the scene instead."""
    if edition_of(play) == "sotc":
        elsewhere = {
            p.who for other in play.all(Order) if other.id != order.id for p in other.places
        }
        elsewhere -= {place.who for place in order.places}
        pay_out(play, (sheet.id for sheet in play.all(Sheet) if sheet.id not in elsewhere))
