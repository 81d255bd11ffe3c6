"""The GM outranks the rules: edit, delete, hide or reveal a record; skip or cancel a step."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.edit_summary import changes
from tableside.engine.forms.editor import edited
from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.panels import Tap
from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, GM, GM_ONLY, Character, Record
from tableside.engine.sight import Sight
from tableside.text.phrases import shorten

VERBS = ("edit", "reveal", "hide", "delete")


def record_offers(record: Record, sight: Sight) -> Iterator[Offer]:
    if isinstance(record, Step):
        return
    name, id = record.called, record.id
    if record.editable:
        by = id if isinstance(record, Character) else GM
        form, unlisted = partial(edit_form, record), record.edit_is_unlisted
        yield Offer("edit", f"Edit {name}", by, form=form, about=id, unlisted=unlisted)
    if record.concealable and record.hidden:
        yield Offer(
            "reveal", f"Reveal {name}", GM, partial(reveal, record), about=id, weight="move"
        )
    elif record.concealable and getattr(record, "npc", True):
        yield Offer("hide", f"Hide {name}", GM, partial(_hide, record), about=id)
    if record.removable:
        yield Offer("delete", f"Delete {name}", GM, partial(_delete, record), about=id, grave=True)


def step_offers(step: Step, sight: Sight) -> Iterator[Offer]:
    if type(step).skip is not Step.skip:
        help = "Moves on without the answers that are still owed."
        yield Offer("skip", "Skip ahead", GM, partial(_skip, step), about=step.id, help=help)
    help = "Ends this with no result. Undo takes back any cost that the game does not return."
    cancel = partial(_cancel, step)
    yield Offer("cancel", "Call it off", GM, cancel, about=step.id, help=help, grave=True)


def set_to(record: Record, field: str, value: object) -> Tap:
    """A tap that sets one field through the editor. A nested one is named as `pool.dice`."""
    return Tap("edit", record.id, {field: value}, at_once=True)


def edit_form(record: Record, ask: Ask) -> Effect:
    ask.confirm = "Save"
    return partial(_edit, record, edited(ask, record))


def _edit(before: Record, after: Record, play: Play) -> None:
    if after != before:
        play.put(after)
        name, quote = _told_as(after)
        sentence = f"{play.who} changed {name}: {'; '.join(changes(before, after))}."
        play.whisper(after.audience, sentence, quote=quote, style="aside")


def _told_as(record: Record) -> tuple[str, str]:
    """A name and a quote. A person's words stay out of the sentence, so that they can be erased."""
    text = getattr(record, "text", "")
    if not text or record.called != shorten(text, 60):
        return record.called, ""
    noun = record.noun.lower()
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}", text


def reveal(record: Record, play: Play) -> None:
    play.change(record, audience=EVERYONE)
    name, quote = _told_as(record)
    play.announce(f"Revealed: {name}.", quote=quote)


def _hide(record: Record, play: Play) -> None:
    play.change(record, audience=GM_ONLY)
    name, quote = _told_as(record)
    play.whisper(GM_ONLY, f"Hidden from the players: {name}.", quote=quote, style="aside")


def _delete(record: Record, play: Play) -> None:
    name, quote = _told_as(record)
    play.whisper(record.audience, f"{play.who} deleted {name}.", quote=quote, style="aside")
    play.delete(record)


def _skip(step: Step, play: Play) -> Step | None:
    play.whisper(step.audience, f"{play.who} skipped ahead.", style="aside")
    return step.skip(play)


def _cancel(step: Step, play: Play) -> Step | None:
    play.whisper(step.audience, f"{play.who} called it off.", style="aside")
    return step.cancel(play)
