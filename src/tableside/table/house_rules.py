"""House rules as a command line or a program gives them, set through the table's own form."""

from collections.abc import Mapping

from msgspec import structs

from tableside.engine.forms import fields
from tableside.engine.record import Record
from tableside.engine.referee import Referee
from tableside.log.entry import Entry
from tableside.refusal import Refusal
from tableside.text.phrases import listed, quoted
from tableside.text.typed import YES_NO


def ruling(referee: Referee, given: Mapping[str, object]) -> Entry[Record]:
    """Makes the entry that sets house rules. Any value may be given as it would be typed."""
    form = preview_rules(referee, {}).fields
    known = {field.name.replace("_", "-"): field for field in form}
    answers = {}
    for typed, value in given.items():
        name = typed.strip().lower().replace("_", "-")
        if name not in known:
            there = f"There {'are' if len(known) > 1 else 'is'} {listed(known)}."
            raise Refusal(f"There is no house rule called {quoted(typed)}. {there}")
        answers[known[name].name] = _answer(name, known[name], value)
    return referee.decide(referee.gm.seat.id, _offer_id(referee), answers)


def first_ruling(referee: Referee, given: Mapping[str, object]) -> Entry[Record]:
    """Makes the entry that sets a new table's house rules, which has nothing to tell or undo."""
    return structs.replace(ruling(referee, given), lines=(), reads=(), undoable=False)


def preview_rules(referee: Referee, answers: Mapping[str, object]) -> fields.Preview:
    return referee.draft(referee.gm.seat.id, _offer_id(referee), answers).preview()


def _offer_id(referee: Referee) -> str:
    for placed in referee.offers(referee.gm):
        if placed.offer.verb == "house-rules":
            return placed.id
    raise Refusal(f"{referee.game.title} has no house rules.")


def _answer(name: str, field: fields.Field, value: object) -> object:
    word = str(value).strip().lower()
    if isinstance(field, fields.YesNo):
        if word not in YES_NO:
            raise Refusal(f"The house rule {name} is yes or no.")
        return YES_NO[word]
    if isinstance(field, fields.OneOf):
        values = {option.value.lower(): option.value for option in field.options}
        if word not in values:
            raise Refusal(f"The house rule {name} is {listed(values.values(), 'or')}.")
        return values[word]
    if isinstance(field, fields.Text) and field.long:
        if isinstance(value, list | tuple):
            return "\n".join(map(str, value))
        # Commas part the items of a plain list. After a colon they belong to one item.
        text = str(value)
        return text if ":" in text or "\n" in text else text.replace(",", "\n")
    return value
