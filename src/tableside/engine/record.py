"""Records: the small frozen values that all of a table's state is made of."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import NODEFAULT, UNSET, Meta, Struct, UnsetType, json, structs

from tableside.text.phrases import shorten

Audience = tuple[str, ...]
"""Who may see a thing: any of `ANYONE`, `GM`, a seat's id, and a character's id for its player."""

ANYONE = "all"
GM = "gm"
PLAYERS = "players"

EVERYONE: Audience = (ANYONE,)
GM_ONLY: Audience = (GM,)
NOBODY: Audience = ()

Id = Annotated[str, Meta(extra={"id": True})]
"""The id of another record."""

PictureId = Annotated[str, Meta(extra={"unedited": True, "picture": True})]
"""The id of a picture. Whoever can see the record that holds it can see the picture."""

Words = Annotated[str, Meta(extra={"long": True})]
"""Text that may run to paragraphs."""

UNEDITED = Meta(extra={"unedited": True})
"""Keeps a field out of the editor: `Annotated[int, UNEDITED]`."""

UNERASED = Meta(extra={"unerased": True})
"""Keeps erasure out of a text that a rule parses, and that a gap would break."""


KeptWith = Literal["table", "scene", "cast"]


class PutAway(Struct, frozen=True):
    holder: str
    """The id of the scene or the person with which a record is put away."""
    audience: Audience
    """Who sees it when it is on the table."""


class Record(Struct, frozen=True, kw_only=True, tag_field="record"):
    """A subclass names its stored shape with a tag and a version: `tag="game.sheet/1"`."""

    id: str = ""
    """Given when it is first put on the table. Ids sort by age."""
    audience: Audience = NOBODY
    put_away: Annotated[PutAway | UnsetType, UNEDITED] = UNSET
    """Set while it is off the table with its scene. No rule can find it until it comes back."""

    lasting: ClassVar[bool] = False
    """Whether undo leaves it alone, as it does seats and safety tools."""
    shelved: ClassVar[bool] = False
    """Whether it is left out of views and fetched when wanted, as the atlas's pages are."""
    editable: ClassVar[bool] = True
    edit_is_unlisted: ClassVar[bool] = False
    """Whether menus leave its editor out, because another control changes all that it holds."""
    removable: ClassVar[bool] = True
    most_for_players: ClassVar[int] = 5000
    """How many of its kind a player may bring the table to. It stops one from filling it."""
    concealable: ClassVar[bool] = False
    """Whether the GM may hide and reveal it."""
    is_foe: ClassVar[bool] = False
    """Whether it is opposition that can have a portrait, though it does not join the cast."""
    portable: ClassVar[bool] = True
    """Whether the GM may bring it along or copy it to another scene, if it is kept with one."""
    sets_rules: ClassVar[bool] = False
    """Whether the rules reference depends on it, so that screens fetch that again if it changes."""
    kinds_defined: ClassVar[int] = 0
    """How many subclasses there have been. An index of them is good until this changes."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Record.kinds_defined += 1

    @property
    def called(self) -> str:
        """What a menu calls it."""
        for field in ("name", "title", "text"):
            if words := getattr(self, field, ""):
                return shorten(words, 60)
        return self.noun

    @property
    def noun(self) -> str:
        """Its kind in words: "Planned Scene"."""
        return _spaced(type(self).__name__)

    @property
    def hidden(self) -> bool:
        return self.audience != EVERYONE

    @property
    def stored_with(self) -> str:
        """The id of the scene or person with which it is put away; blank if it is on the table."""
        return "" if self.put_away is UNSET else self.put_away.holder

    @property
    def kept_with(self) -> KeptWith:
        """Where it goes when the scene is left: it stays on the `table`, is put away with the
        `scene`, or joins the `cast` as a person whom any scene can bring on."""
        return "table"

    def without(self, gone: str) -> Self | None:
        """What is left of it once the record `gone`, which it mentions, is deleted."""
        changes: dict[str, Any] = {}
        for field in _fields_of(type(self)):
            value = getattr(self, field.name)
            if field.name in ("audience", "put_away") or not mentions(value, gone):
                continue
            if isinstance(value, tuple):
                changes[field.name] = tuple(item for item in value if not mentions(item, gone))
            elif isinstance(value, dict):
                changes[field.name] = dict(i for i in value.items() if not mentions(i, gone))
            elif field.default is not NODEFAULT:
                changes[field.name] = field.default
            else:
                return None
        return structs.replace(self, **changes)


class Character(Record, frozen=True, kw_only=True):
    """Someone whom a seat can play. Until a player claims them they are the GM's."""

    name: str
    npc: Annotated[bool, UNEDITED] = False
    benched: Annotated[bool, UNEDITED] = False
    """Their player is away: they are offered no moves, and a game leaves them out."""
    notes: Annotated[Words, Meta(description="Anyone who sees the sheet can read them.")] = ""
    audience: Audience = EVERYONE

    most_for_players: ClassVar[int] = 500
    concealable: ClassVar[bool] = True

    @property
    def kept_with(self) -> KeptWith:
        return "cast" if self.npc else "table"

    @property
    def retired(self) -> bool:
        """Whether their story is over. Nobody can claim them, and their player picks another."""
        return False


class Rules(Record, frozen=True, kw_only=True):
    """A game's house rules: each field is an option, with a default."""

    id: str = "rules"
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False
    sets_rules: ClassVar[bool] = True

    @property
    def called(self) -> str:
        return "the house rules"


class Offstage(Record, frozen=True, kw_only=True):
    """The kind under which every record that is put away is found, in place of its own."""

    shelved: ClassVar[bool] = True


def has_sheet(record: Record | None) -> bool:
    """Characters have sheets, and so does any other opposition that joins the cast."""
    return isinstance(record, Character) or (record is not None and record.kept_with == "cast")


def filed_as(record: Record) -> type[Record]:
    return type(record) if record.put_away is UNSET else Offstage


_fields_of = cache(structs.fields)


@cache
def _spaced(name: str) -> str:
    return "".join(f" {c}" if c.isupper() else c for c in name).strip()


def mentions(value: object, id: str) -> bool:
    return json.encode(id) in json.encode(value)


def mentioned_in(value: object) -> set[str]:
    """Every id that a value mentions, among other strings."""
    return set(json.encode(value).decode().split('"'))


@cache
def kinds_of(kind: type[Record]) -> tuple[type[Record], ...]:
    """Every kind under which such a record is found. Shelved ones are not under `Record`."""
    kinds = [base for base in kind.__mro__ if issubclass(base, Record)]
    return tuple(kinds[:-1] if kind.shelved else kinds)
