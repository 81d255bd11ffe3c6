"""A person's card on the table, and the offers that make people and nudge their numbers."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from tableside.kit import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Choice,
    Counter,
    Die,
    Effect,
    Handful,
    Item,
    Listing,
    Offer,
    Panel,
    Play,
    Prose,
    Sight,
    Tap,
    Tray,
)
from tableside.kit.panels import Block
from tableside.kit.sheets import start_making
from tableside.kit.text import listed, shorten

from .changes import set_number
from .design.definition import LISTS, Field, Section, key_of
from .moves import is_known, what_is_lacking
from .records import Foe, Hero, Person, names_at
from .sheet import SECRECY, item_of
from .values import sees, value_of

_NUDGED = ("counter", "track")


def card(person: Person, sight: Sight) -> Iterator[Panel]:
    """Shows all but the texts. The subtitle is the first public text, or a foe's notes."""
    names = names_at(sight)
    sections = names.definition.sections(person.side)
    blocks = tuple(block for one in sections for block in _blocks(person, one, sight))
    if not person.npc and not person.benched:
        blocks = (*_closed_moves(person, sight.public()), *blocks)
    texts = (one for one in names.fields[person.side] if one.kind == "text" and not one.secret)
    subtitle = next(filter(None, (value_of(person, one, sight) for one in texts)), "")
    if person.npc and not subtitle:
        subtitle = person.notes.partition("\n")[0]
    yield Panel(
        person.name,
        "opposition" if person.npc else "cast",
        blocks,
        about=person.id,
        subtitle=shorten(subtitle, 80),
        secret=person.hidden,
    )


def _closed_moves(person: Person, sight: Sight) -> Iterator[Prose]:
    """Says why some of a person's moves have no button just now."""
    closed: dict[str, list[str]] = {}
    for move in names_at(sight).definition.moves:
        is_listed = move.by == person.side and not move.only_follows
        lack = what_is_lacking(move, person.id, sight) if is_listed else ""
        if lack and is_known(move, person.id, sight):
            closed.setdefault(lack, []).append(move.name)
    for lack, moves in closed.items():
        yield Prose("", f"{lack}: {listed(moves)}.", mood="dim")


def _blocks(person: Person, section: Section, sight: Sight) -> Iterator[Block]:
    stats, others = list[Item](), list[Block]()
    for field in section.fields:
        if field.kind != "text" and sees(sight, person, field):
            value = value_of(person, field, sight)
            if field.kind in ("number", "die") and not field.vital:
                shown = f"d{value}" if field.kind == "die" else str(value)
                stats.append(Item(_label(field), value=shown))
            elif field.kind in LISTS:
                items = tuple(item_of(field, entry) for entry in value)
                others.append(Listing(_label(field), items, "chips", vital=field.vital))
            else:
                others.append(_number(person, field, value))
    if stats:
        yield Listing(section.name, tuple(stats), "chips")
    yield from others


def _label(field: Field) -> str:
    return f"{field.name} (secret)" if field.secret else field.name


def _number(person: Person, field: Field, value: int) -> Block:
    label, hint = _label(field), field.hint or SECRECY[field.secret]
    if field.kind == "die":
        return Tray(label, (Handful("", (Die(value),)),), hint=hint, vital=field.vital)
    if field.kind not in _NUDGED:
        return Counter(label, value, hint=hint, vital=field.vital)
    key = key_of(field.name)
    less, more = (Tap("adjust", person.id, {"field": key, "step": n}, True) for n in (-1, 1))
    look: Literal["pips", "number"] = "pips" if field.kind == "track" else "number"
    return Counter(label, value, field.most, look, hint, less=less, more=more, vital=field.vital)


def adjust_offers(person: Person, sight: Sight) -> Iterator[Offer]:
    fields = names_at(sight).fields[person.side]
    if nudged := [one for one in fields if one.kind in _NUDGED and sees(sight, person, one)]:
        id, form = person.id, partial(_ask_adjust, person, nudged)
        yield Offer("adjust", "Raise or lower a track", id, form=form, about=id, unlisted=True)


def _ask_adjust(person: Person, fields: list[Field], ask: Ask) -> Effect:
    choices = [Choice(one, one.name, value=key_of(one.name), aliases=(one.name,)) for one in fields]
    field = ask.one_of("field", "Which", choices, default=fields[0])
    return partial(_adjust, person, field, ask.integer("step", "By how much", -99, 99, default=1))


def _adjust(person: Person, field: Field, step: int, play: Play) -> None:
    old = value_of(person, field, play)
    if (new := field.fitted(old + step)) != old:
        set_number(person, field, old, play, new)


def making_offers(sight: Sight) -> Iterator[Offer]:
    help = "A name is enough. You fill in the rest on their sheet."
    yield Offer("create-character", "Make a character", ANYONE, form=_ask_hero, help=help)
    yield Offer("add-foe", "Add opposition", GM, form=_ask_foe, help=help)


def _ask_hero(ask: Ask) -> Effect:
    return partial(_introduce, Hero(name=ask.text("name", "Name", required=True)))


def _introduce(hero: Hero, play: Play) -> None:
    hero = start_making(play, hero)
    play.announce(f"{hero.name} joins the story.", style="aside", about=hero.id)


def _ask_foe(ask: Ask) -> Effect:
    name = ask.text("name", "Name", required=True)
    audience = GM_ONLY if ask.yes_no("secret", "Hidden from the players") else EVERYONE
    return partial(_add_foe, Foe(name=name, audience=audience))


def _add_foe(foe: Foe, play: Play) -> None:
    foe = play.put(foe)
    play.whisper(foe.audience, f"{foe.name} appears.", style="aside", about=foe.id)


def oppose(play: Play, name: str, concept: str) -> Foe:
    return play.put(Foe(name=name, notes=concept))
