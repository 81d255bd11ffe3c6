"""Reads and writes the fields of a sheet, and keeps each value where only its audience sees it."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from tableside.kit import GM, GM_ONLY, Audience, Play, Sight
from tableside.kit.table import Offstage, put_in_scene

from .design.definition import LISTS, Field, key_of
from .records import Design, Entry, Person, Secrets, names_at

STORES = ("numbers", "dice", "texts", "lists")
MOST_ENTRIES = 100

_STORE_OF = {"die": "dice", "text": "texts", "list": "lists", "ratings": "lists"}


def store_of(field: Field) -> str:
    return _STORE_OF.get(field.kind, "numbers")


def audience_of(person: Person, secret: str) -> Audience:
    if not secret:
        return person.audience
    is_shared = secret == "player" and not person.npc and not person.hidden
    return (GM, person.id) if is_shared else GM_ONLY


def sees(sight: Sight, person: Person, field: Field) -> bool:
    return not field.secret or sight.sees(audience_of(person, field.secret))


def value_of(person: Person, field: Field, sight: Sight) -> Any:
    """Returns a number, a die's size, a text or a list's entries. Ask `sees` first."""
    secrets = _secrets(person, field.secret, sight) if field.secret else None
    stored = stored_in(secrets, field) if secrets else None
    if stored is None:
        stored = stored_in(person, field)
    if field.kind == "text":
        return stored or ""
    return (stored or ()) if field.kind in LISTS else field.fitted(stored)


def stored_in(holder: Person | Secrets, field: Field) -> Any:
    """Returns a value just as it is stored, or None."""
    values = getattr(holder, store_of(field))
    return values.get(_key_in(values, field))


def store(person: Person, field: Field, play: Play, value: int | str | tuple[Entry, ...]) -> None:
    holder: Person | Secrets = play.get(Person, person.id)
    if field.secret:
        holder = _secrets(person, field.secret, play) or _new_secrets(person, field.secret)
    values = getattr(holder, store_of(field))
    changed = {store_of(field): values | {_key_in(values, field): value}}
    play.put(structs.replace(holder, **changed))


def refile_everyone(play: Play, _: object = None) -> None:
    """Moves the values of fields whose secrecy has changed, for the offstage cast too."""
    secrets = play.all(Secrets)
    for person in play.all(Person):
        _refile(person, [one for one in secrets if one.owner == person.id], play)
    for person in offstage_people(play):
        _refile(person, [one for one in play.held_by(person.id) if isinstance(one, Secrets)], play)


def offstage_people(sight: Sight) -> list[Person]:
    put_away: Sequence[object] = sight.all(Offstage)
    return [one for one in put_away if isinstance(one, Person) and one.stored_with == one.id]


def refile_newcomer(play: Play, before: Person | None, after: Person | None) -> None:
    """Moves the secret values of a person who is new, hidden or revealed to where they belong.

    A file may give a secret field's value along with all the others.
    """
    if after and (before is None or before.audience != after.audience):
        person = play.find(Person, after.id)
        if person and play.exists(Design):
            _refile(person, [one for one in play.all(Secrets) if one.owner == person.id], play)


def _refile(person: Person, secrets: Sequence[Secrets], play: Play) -> None:
    holders: dict[str, Person | Secrets] = {"": person}
    holders |= {one.secret: one for one in secrets}
    fields = names_at(play).fields[person.side]
    secrecy = {key_of(field.stored_as): field.secret for field in fields}
    sorted_out: dict[str, dict[str, dict[str, Any]]] = {
        secret: {name: {} for name in STORES} for secret in ("", "player", "gm")
    }
    for secret, holder in holders.items():
        for name in STORES:
            for key, value in getattr(holder, name).items():
                sorted_out[secrecy.get(key_of(key), secret)][name][key] = value
    for secret, stores in sorted_out.items():
        if secret in holders or any(stores.values()):
            old = holders.get(secret) or _new_secrets(person, secret)
            new = structs.replace(old, **stores)
            if not person.stored_with:
                play.put(structs.replace(new, audience=audience_of(person, secret)))
            elif new.stored_with:
                play.move(new)
            else:
                put_in_scene(play, person.id, new)


def _secrets(person: Person, secret: str, sight: Sight) -> Secrets | None:
    theirs = (one for one in sight.all(Secrets) if one.owner == person.id)
    return next((one for one in theirs if one.secret == secret), None)


def _new_secrets(person: Person, secret: str) -> Secrets:
    audience = audience_of(person, secret)
    return Secrets(owner=person.id, secret="gm" if secret == "gm" else "player", audience=audience)


def _key_in(values: dict[str, Any], field: Field) -> str:
    """Finds the key under which a field's value is stored.

    A file that was written by hand may spell a field's name with other capitals.
    """
    name = field.stored_as
    if name not in values:
        sought = key_of(name)
        for key in values:
            if key_of(key) == sought:
                return key
    return name
