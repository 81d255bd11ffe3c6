"""Says in words what a definition's effects do."""

from collections.abc import Iterable

from tableside.kit.text import capitalised, listed

from .design.definition import PARTY, Change, key_of


def effects_in_words(changes: Iterable[Change]) -> str:
    """Describes changes in a sentence.

    For example: "Mark 2 Stress and lower Supplies by 1." It is blank if there are none.
    """
    told = listed([_in_words(change) for change in changes])
    return f"{capitalised(told)}." if told else ""


def cost_in_words(changes: Iterable[Change], label: str = "Cost") -> str:
    told = listed([_in_words(change) for change in changes])
    return f"{label}: {told}." if told else ""


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _in_words(change: Change) -> str:
    owner = "everyone" if key_of(change.on) == PARTY else change.on
    what = f"{owner}’s {change.what}" if owner else change.what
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
