"""Reads a program's own words for an offer and its answers: verbs, names, labels and records."""

from collections.abc import Mapping
from enum import Enum

from msgspec import UNSET

from tableside.engine.forms import fields
from tableside.engine.forms.trial import Trial
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.engine.screen import offer_view_with_fields
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.sight import Sight
from tableside.engine.view import OfferView
from tableside.refusal import Refusal
from tableside.text.phrases import quoted


def find_offer(
    referee: Referee,
    viewer: Viewer,
    offer: OfferView | str,
    by: Record | str,
    about: Record | str,
    label: str,
) -> PlacedOffer:
    if isinstance(offer, OfferView):
        return referee.find(viewer, offer.id)
    sight, offered = referee.sight(viewer), referee.offers(viewer)

    def fits(placed: PlacedOffer) -> bool:
        named = is_named(sight, by, placed.offer.by) and is_named(sight, about, placed.offer.about)
        return named and label in placed.offer.label

    alike = [placed for placed in offered if placed.offer.verb == offer]
    if not any(map(fits, alike)):
        alike += [placed for placed in referee.sheet_offers(viewer) if placed.offer.verb == offer]
    fitting = list(filter(fits, alike))
    if len(fitting) == 1:
        return fitting[0]
    views = (offer_view_with_fields(referee, viewer, placed) for placed in fitting or alike)
    there = "; ".join(f"{one.label} by {one.actor}" if one.actor else one.label for one in views)
    if fitting:
        raise Refusal(f"Several offers fit {quoted(offer)}: {there}. Say `by`, `about` or `label`.")
    there = there or ", ".join(dict.fromkeys(placed.offer.verb for placed in offered))
    raise Refusal(f"No offer fits {quoted(offer)} now. This seat has: {there}.")


def is_named(sight: Sight, wanted: Record | str, id: str) -> bool:
    if isinstance(wanted, Record):
        return wanted.id == id
    record = sight.find(Record, id)
    return wanted in ("", id) or (record is not None and record.called == wanted)


def form_answers(
    referee: Referee, viewer: Viewer, placed: PlacedOffer, answers: Mapping[str, object]
) -> tuple[dict[str, object], Trial]:
    """Converts answers to the values that the form takes. Each may change the next's choices."""
    given = dict(answers)
    while True:
        trial = Trial(placed.offer.form, referee.sight(viewer), viewer.seat, given)
        for field in trial.fields:
            if (plain := _plain(field, answers.get(field.name))) != given.get(field.name):
                given[field.name] = plain
                break
        else:
            return given, trial


def _plain(field: fields.Field, answer: object) -> object:
    def value(one: object) -> object:
        if isinstance(one, Enum | Record):
            return one.id if isinstance(one, Record) else str(one)
        options = getattr(field, "options", ())
        labelled = [option.value for option in options if option.label == one]
        taken = any(option.value == one for option in options)
        return labelled[0] if len(labelled) == 1 and not taken else one

    return list(map(value, answer)) if isinstance(answer, list | tuple) else value(answer)


def advice_on(trial: Trial, given: Mapping[str, object]) -> str:
    """Tells a programmer which answer is missing, stray or not among the choices."""
    names = [field.name for field in trial.fields]
    if any(name not in names for name, answer in given.items() if answer is not None):
        return f"It asks for: {', '.join(names) or 'nothing'}."
    for field in trial.fields:
        answered = given.get(field.name) is not None
        unfit = field.name in trial.problems or (answered and field.name not in trial.kept)
        if unfit or not (answered or field.fallback() is not UNSET):
            labels = ", ".join(repr(option.label) for option in getattr(field, "options", ()))
            if labels:
                return f"`{field.name}` takes: {labels}."
            return "" if answered else f"Give `{field.name}`."
    return ""
