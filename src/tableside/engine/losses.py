"""What an action takes off the table besides the thing that it is about."""

from collections import Counter
from collections.abc import Iterator

from tableside.engine.offer import Step
from tableside.engine.play import Play
from tableside.engine.record import Record
from tableside.engine.seat import Viewer
from tableside.engine.sight import Sight, Unseen
from tableside.text.phrases import listed

DROPPED = "Dropped, with no result"

_MOST_NAMED = 8


def announce_dropped(play: Play, answered: Step | None) -> None:
    """Tells the story of each waiting result that an action has ended without an answer."""
    for step in dropped_steps(play, answered):
        sentence = f"{DROPPED}: {_heading(step, play)}."
        play.whisper(step.audience, sentence, style="aside")


def dropped_steps(play: Play, answered: Step | None) -> list[Step]:
    """Lists the waiting steps with a result that this action removed.

    An undo drops none, since it takes their dice back too.
    """
    if play.undoes or all(play.pending.changes.values()):
        return []
    return [
        record
        for record in _removed(play)
        if isinstance(record, Step)
        and record != answered
        and record.holds_result
        and record.id not in play.concluded
    ]


def drop_warnings(play: Play, answered: Step | None, viewer: Viewer) -> Iterator[str]:
    for step in dropped_steps(play, answered):
        if viewer.sees(step.audience):
            yield f"This also drops, with no result: {_heading(step, play)}."


def warnings(play: Play, answered: Step | None, about: str, viewer: Viewer) -> Iterator[str]:
    """What the GM should know before an edit, from a trial of it that is thrown away."""
    yield from drop_warnings(play, answered, viewer)
    yield from _step_warnings(play, answered, about, viewer)
    yield from play.remarks
    for line in play.lines:
        if line.style == "result" and not line.dice and viewer.sees(line.audience):
            yield f"This also decides something: {line.lead}"
    deleting = _deletes(play, about)
    deleted = Counter(
        (record.noun, record.called)
        for record in _removed(play)
        if (record.removable or (deleting and hasattr(record, "name")))
        and not isinstance(record, Step)
        and record.id != about
        and record.id not in play.concluded
        and not _is_spare_copy(record, play)
        and viewer.sees(record.audience)
    )
    named = {noun for noun, called in deleted if called != noun}
    names = []
    # Those with no name come last, so that they can be "other" than those that were named.
    for noun, called in sorted(deleted, key=lambda one: one[0] == one[1] and one[0] in named):
        names.append(_described(noun, called, deleted[noun, called], noun in named))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    if names:
        yield f"This also deletes {listed(names)}."


def _step_warnings(play: Play, answered: Step | None, about: str, viewer: Viewer) -> Iterator[str]:
    """Names each step that ends with no result to drop, or goes on without what is deleted."""
    for id, now in play.pending.changes.items():
        step = play.pending.base.records.get(id)
        if not isinstance(step, Step) or step == answered or not viewer.sees(step.audience):
            continue
        if now is None and not step.holds_result and id not in play.concluded:
            yield f"This also ends “{_heading(step, play)}”."
        elif now and now != step and _deletes(play, about):
            yield f"This also changes “{_heading(step, play)}”, which is under way."


def _is_spare_copy(record: Record, play: Play) -> bool:
    """Says whether it is put away with no scene or person, as what is kept as prepared is."""
    return bool(record.stored_with) and record.stored_with not in play.pending.base.records


def _deletes(play: Play, id: str) -> bool:
    return id in play.pending.changes and play.pending.changes[id] is None


def _removed(play: Play) -> list[Record]:
    before = play.pending.base.records
    return [before[id] for id, now in play.pending.changes.items() if not now and id in before]


def _heading(step: Step, play: Play) -> str:
    """Returns what the story calls a step, as everyone could see it before the action."""
    try:
        return step.dropped_as(Sight(play.pending.base, None).public()).rstrip(".")
    except Unseen:
        return step.called


def _described(noun: str, called: str, count: int, some_are_named: bool) -> str:
    # A phrase such as "the concession" already says what it is.
    if called.startswith(("the ", "a ")):
        return called if count == 1 else f"{called} ({count} of them)"
    kind = noun.lower()
    kinds = f"{kind.removesuffix('s')}s"
    if called == noun and some_are_named:
        return f"another {kind}" if count == 1 else f"{count} other {kinds}"
    things = f"the {kind}" if count == 1 else f"{count} {kinds}"
    return things if called == noun else f"{things} “{called}”"
