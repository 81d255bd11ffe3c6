"""Says in words what a definition's effects do."""

from collections.abc import Iterable, Mapping

from tableside.kit.text import capitalised, listed

from .design.definition import PARTY, Change, key_of

Answered = Mapping[str, str] | None
"""By a question's key, the name of the person, clock or field that it picked."""


def effects_in_words(changes: Iterable[Change], answered: Answered = None) -> str:
    """Describes changes in a sentence.

    For example: "Mark 2 Stress and lower Supplies by 1." It is blank if there are none.
    """
    told = listed([_in_words(change, answered or {}) for change in changes])
    return f"{capitalised(told)}." if told else ""


def cost_in_words(changes: Iterable[Change], label: str = "Cost", answered: Answered = None) -> str:
    told = listed([_in_words(change, answered or {}) for change in changes])
    return f"{label}: {told}." if told else ""


def limit_in_words(change: Change, answered: Mapping[str, str]) -> str:
    """Says why a change would do nothing."""
    what = what_is_changed(change, answered)
    if change.do in ("add", "remove"):
        return f"“{change.text}” is {'already' if change.do == 'add' else 'not'} in {what}."
    return f"{capitalised(what)} can go no {'higher' if change.sign > 0 else 'lower'}."


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def what_is_changed(change: Change, answered: Mapping[str, str]) -> str:
    on = key_of(change.on)
    owner = "everyone" if on == PARTY else answered.get(on, change.on)
    return f"{owner}’s {change.what}" if owner else answered.get(key_of(change.what), change.what)


def _in_words(change: Change, answered: Mapping[str, str]) -> str:
    what = what_is_changed(change, answered)
    match change.do:
        case "add":
            return f"add “{change.text}” to {what}"
        case "remove":
            return f"remove “{change.text}” from {what}"
        case "set":
            return f"set {what} to {change.by}"
        case "mark" | "clear":
            return f"{change.do} {change.by} on {what}"
    return f"{change.do} {what} by {change.by}"
