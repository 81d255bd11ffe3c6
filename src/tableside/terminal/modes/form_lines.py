"""The lines that a form is drawn with: its questions, its rule and its foot."""

from rich.text import Text

from tableside.engine.forms.fields import Field, Preview, SomeOf
from tableside.engine.view import OfferView
from tableside.terminal.drawing import odds
from tableside.terminal.drawing.text import Lines, fitted, joined, styled, wrapped
from tableside.terminal.modes.changes import is_weighty
from tableside.terminal.modes.inputs import in_brief

_USUAL_FOOT = 3


def rule_of(offer: OfferView) -> Text:
    return joined(
        (styled(offer.help, "dim"), styled("‹our ruling›" if offer.ruling else "", "accent"))
    )


def answered(field: Field, value: object, width: int) -> Text:
    """Draws a question that is not selected, with its answer."""
    label = styled(f"  {field.label}{'' if field.label.endswith('?') else ':'} ", "dim")
    return fitted(label + in_brief(field, value), width)


def asked(field: Field, width: int) -> Text:
    """Draws the selected question, with its help."""
    hint = field.help
    if isinstance(field, SomeOf) and (field.min or field.max < len(field.options)):
        span = field.min if field.min == field.max else f"{field.min} to {field.max}"
        hint = f"Pick {span}. {hint}"
    return fitted(joined((styled(f"  {field.label}", "bold"), styled(hint, "dim")), "  "), width)


def foot_of(offer: OfferView, preview: Preview, change: str, width: int, height: int) -> Lines:
    """Draws what the answers would mean. A weighty offer's warnings may take half the height."""
    said = [styled(words, "bad") for words in (change, preview.problems.get("")) if words]
    said += [styled(remark, "italic") for remark in preview.remarks]
    if is_weighty(offer):
        lines = [line for one in said for line in wrapped(one, width, "  ")]
        room = max(height // 2, _USUAL_FOOT)
    else:
        lines, room = wrapped(joined(said), width, "  ") if said else [], _USUAL_FOOT
    if len(lines) > room:
        more = f"  … {len(lines) - room + 1} more lines: F1 shows them all"
        lines[room - 1 :] = [fitted(styled(more, "dim"), width)]
    if preview.odds:
        lines += wrapped(odds.headline(preview.odds.headline), width, "  ")
    return lines
