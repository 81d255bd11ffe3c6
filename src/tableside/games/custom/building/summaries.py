"""Describes each part of a definition in a few words, for the builder's folded lists."""

from ..design.band_problems import span
from ..design.definition import Band, Change, Field, Move, Option, Question, Section, SharedClock
from ..wording import what_is_changed
from .labels import LABELS


def summary(item: object) -> str:
    match item:
        case Section():
            return ", ".join(field.name for field in item.fields)
        case Field():
            return _of_field(item) + (", secret" if item.secret else "")
        case SharedClock():
            return f"{item.size} segments"
        case Move():
            return item.dice
        case Question(kind="field"):
            return f"one of {', '.join(item.among)}"
        case Question():
            return LABELS[Question]["kind"].options[item.kind].lower()
        case Band():
            results = f"{item.tally} {span(item.least, item.most)}".strip()
            return " · ".join([results, *map(summary, item.effects)])
        case Option():
            return " · ".join(map(summary, item.effects))
        case Change():
            return _of_change(item)
    return ""


def _of_field(field: Field) -> str:
    match field.kind:
        case "track":
            return f"{field.most} boxes"
        case "die":
            return " ".join(f"d{size}" for size in field.sizes)
        case "text" | "list":
            return field.kind
    kind = "stat" if field.kind == "number" else field.kind
    return f"{kind}, {field.least} to {field.most}"


def _of_change(change: Change) -> str:
    what = what_is_changed(change, {})
    if change.do in ("add", "remove"):
        joint = "to" if change.do == "add" else "from"
        return f"{change.do.capitalize()} “{change.text}” {joint} {what}"
    return f"{change.do.capitalize()} {what} {'to' if change.do == 'set' else 'by'} {change.by}"
