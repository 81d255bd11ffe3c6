"""A person's whole sheet, with a part for each field of the definition."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tableside.kit import GM, Ask, Choice, Item, Sight
from tableside.kit import sheets as parts

from .design.definition import Definition, Field, Section, Side, key_of
from .records import Entry, Foe, Hero, Person, names_at
from .values import audience_of, sees, store, value_of
from .wording import joined

SECRECY = {"": "", "player": "Only its player and the GM see it.", "gm": "Only the GM sees it."}


def whole_sheet(person: Person, sight: Sight) -> list[parts.PartGroup]:
    """Lists the groups of a person's sheet.

    A sheet with no sections has one empty group, so that the table still adds its notes.
    """
    return list(_groups(names_at(sight).definition, person, sight)) or [parts.group("")]


def sample_sheet(definition: Definition, side: Side, sight: Sight) -> list[parts.PartGroup]:
    """Returns a new person's sheet under a definition that need not be the table's."""
    person = (Hero if side == "character" else Foe)(id="sample", name="Sample")
    return list(_groups(definition, person, sight))


def _groups(definition: Definition, person: Person, sight: Sight) -> Iterator[parts.PartGroup]:
    for section in definition.sections(person.side):
        seen = [field for field in section.fields if sees(sight, person, field)]
        made = [_part(person, field, sight) for field in seen]
        # The table adds boxes with these two titles, and no two boxes may share one.
        title = f"{section.name}:" if section.name in ("Notes", "History") else section.name
        yield parts.group(title, *made, _budget(section, person, sight), hint=section.hint)


def _budget(section: Section, person: Person, sight: Sight) -> parts.Budget | None:
    if section.points is None:
        return None
    spent, fields = 0, [one for one in section.fields if not one.secret]
    has_stats = any(one.kind in ("number", "ratings") for one in fields)
    for field in fields:
        if field.kind == ("number" if has_stats else "counter"):
            spent += value_of(person, field, sight)
        elif field.kind == "ratings":
            spent += sum(field.fitted(one.rating) for one in value_of(person, field, sight))
    return parts.Budget("Points", spent, section.points)


def _part(person: Person, field: Field, sight: Sight) -> parts.Part:
    key = key_of(field.name)
    spot = parts.Spot(
        f"{key}-field" if key in ("name", "notes") else key,
        value_of(person, field, sight),
        partial(store, person, field),
        audience_of(person, field.secret),
    )
    options: dict[str, Any] = {
        "hint": joined(field.hint, SECRECY[field.secret]),
        "by": GM if field.secret == "gm" else person.id,
        "history": field.kind in ("number", "die", "ratings"),
    }
    label, least, most = field.name, field.least, field.most
    match field.kind:
        case "text":
            suggested = field.suggestions
            return parts.text_part(
                person, spot, label, suggestions=suggested, long=field.long, **options
            )
        case "die":
            dice = [Choice(size, f"d{size}", die=size) for size in sorted(field.sizes)]
            return parts.choice_part(person, spot, label, dice, **options)
        case "track":
            return parts.number_part(
                person, spot, label, 0, most, look="pips", out_of=most, **options
            )
        case "counter":
            return parts.number_part(person, spot, label, least, most, out_of=most, **options)
        case "number":
            return parts.number_part(person, spot, label, least, most, **options)
    show, ask = partial(item_of, field), partial(_ask_entry, field)
    step = partial(_stepped, field) if field.kind == "ratings" else None
    return parts.list_part(
        person, spot, label, f"a line of {label}", show, ask, step=step, **options
    )


def item_of(field: Field, entry: Entry) -> Item:
    return Item(
        entry.text, value=str(field.fitted(entry.rating)) if field.kind == "ratings" else ""
    )


def _ask_entry(field: Field, ask: Ask, old: Entry | None) -> Entry:
    old = old or Entry("", field.fitted(None))
    text = ask.text(
        "text",
        field.name,
        default=old.text,
        required=True,
        limit=max(len(old.text), 200),
        suggestions=field.suggestions,
    )
    if field.kind != "ratings":
        return Entry(text, old.rating)
    return Entry(text, ask.integer("rating", "Rating", field.least, field.most, default=old.rating))


def _stepped(field: Field, entry: Entry, step: int) -> Entry:
    return Entry(entry.text, field.fitted(field.fitted(entry.rating) + step))
