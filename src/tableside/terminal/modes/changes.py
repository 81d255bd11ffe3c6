"""What other people's actions have changed about a form while it was open."""

from tableside.engine.forms import fields
from tableside.engine.forms.fields import Field, Preview
from tableside.engine.view import OfferView


def is_weighty(offer: OfferView) -> bool:
    """Says whether an offer ends, deletes or undoes something, and so must do just as it said."""
    return offer.grave or offer.group == "undo"


def change_between(was: OfferView, before: Preview, offer: OfferView, after: Preview) -> str:
    """Says in a sentence how the same answers would now do something else, or gives a blank."""
    if is_weighty(offer) and (was.id, before.remarks) != (offer.id, after.remarks):
        return "The table has moved on, and this would now do something else."
    now = {field.name: field for field in after.fields}
    for field in before.fields:
        later = now.get(field.name)
        if field.name in before.answers:
            changed = later is None or _lost_pick(field, before, after)
        else:
            # The editor's defaults are stored values, and leaving one alone changes nothing.
            changed = offer.verb != "edit" and later is not None and _moved(field, later)
        if changed:
            return f"“{field.label}” has changed. Look again."
    return ""


def _lost_pick(field: Field, before: Preview, after: Preview) -> bool:
    if not isinstance(field, fields.OneOf | fields.SomeOf):
        return False
    same = after.answers.get(field.name) == before.answers[field.name]
    newly_unfit = field.name in after.problems and field.name not in before.problems
    return newly_unfit or (isinstance(field, fields.OneOf) and not same)


def _moved(field: Field, later: Field) -> bool:
    if isinstance(field, fields.Text) or getattr(field, "shared", False):
        return False
    return field.fallback() != later.fallback()
