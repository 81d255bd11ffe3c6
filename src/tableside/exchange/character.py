"""The file of one character: exact for a table of their own game, and a dossier for any other."""

import re
from collections.abc import Iterable
from typing import Any, cast

import msgspec
from msgspec import UNSET, Struct, inspect, json, structs

from tableside.engine.forms.fields import LONG_TEXT
from tableside.engine.plugin.dossier import Dossier, Note
from tableside.engine.plugin.game import Game
from tableside.engine.record import EVERYONE, Character, Record, mentions
from tableside.engine.referee import Referee
from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.engine.tags import tag_of
from tableside.engine.upgrade import UnreadableRecord, revive
from tableside.exchange.bundle import Bundle, ImportedCharacter, StoredCharacter
from tableside.exchange.formats import FORMAT, check_format
from tableside.log.entry import Stored
from tableside.log.pictures import PictureBytes, PicturesInMemory
from tableside.refusal import Refusal
from tableside.table.cast.people import sight_with
from tableside.table.pictures.carrying import CarriedPicture, carried_by, read_pictures
from tableside.table.pictures.records import Appearance
from tableside.table.sheets.history import HistoryLine, history_of
from tableside.text.typed import tidy

LONGEST_LIST = 500
LARGEST_NUMBER = 9999
_MOST_HISTORY = 300
"""How many lines of history a file takes. With the other belongings they must fit a list."""
_DEEPEST = 20
_ID = re.compile(rb'"([0-9a-f]{13})"')


class CharacterFile(Struct, kw_only=True):
    tableside: str = "character"
    format: int = FORMAT
    game: str
    dossier: Dossier
    sheet: Stored
    belongings: list[Stored] = []
    pictures: list[CarriedPicture] = []


def dossier_of(character: Character, game: Game, sight: Sight) -> Dossier:
    dossier = game.adoption.describe(character, sight) if game.adoption else Dossier()
    notes = [*dossier.notes, Note("Notes", character.notes)] if character.notes else dossier.notes
    return dossier.but(name=character.name, npc=character.npc, notes=notes)


def _file_of(character: Character, game: Game, sight: Sight) -> CharacterFile:
    kinds = game.adoption.belongings if game.adoption else ()
    seen = [one for kind in kinds for one in sight.all(kind) if mentions(one, character.id)]
    if game.adoption and game.adoption.detach:
        seen = [game.adoption.detach(one, character) for one in seen]
    if game.adoption and game.adoption.pack:
        seen += game.adoption.pack(character, sight)
    seen += history_of(character, sight)[-_MOST_HISTORY:]
    seen += [one for one in sight.all(Appearance) if one.who == character.id]
    return CharacterFile(
        game=game.name,
        dossier=dossier_of(character, game, sight),
        sheet=msgspec.to_builtins(character),
        belongings=msgspec.to_builtins(_belonging_to(character, seen)),
    )


def character_file(id: str, referee: Referee, marks: frozenset[str]) -> tuple[str, CharacterFile]:
    """Returns the name and the file of a character whom these marks see, offstage or on."""
    theirs = Sight(referee.state, marks).held_by(id)
    sight = sight_with(theirs, referee.state, marks)
    character = sight.get(Character, id)
    return character.name, _file_of(character, referee.game, sight)


def file_text(
    file: CharacterFile, state: State, marks: frozenset[str], stored: PictureBytes
) -> str:
    """Writes a character's file with the pictures that it shows. It reads the store."""
    whole = structs.replace(file, pictures=[*carried_by(file, state, marks, stored)])
    return json.format(json.encode(whole)).decode() + "\n"


def export_character(
    id: str, referee: Referee, marks: frozenset[str], stored: PictureBytes | None = None
) -> tuple[str, str]:
    """Returns a character's name, and the text of their file. The GM's file includes secrets."""
    name, file = character_file(id, referee, marks)
    return name, file_text(file, referee.state, marks, stored or PicturesInMemory())


def appearance_in(original: StoredCharacter, game: Game) -> Appearance | None:
    """Finds how a character looks, which every game can use."""
    looks = (one for one in original.belongings if one.get("record") == tag_of(Appearance))
    return next((cast("Appearance", _revived(one, game)) for one in looks), None)


def read_character(data: dict[str, Any]) -> Bundle:
    check_format(data.get("format"))
    try:
        file = msgspec.convert(_tidied(data | {"pictures": []}), CharacterFile, strict=False)
    except msgspec.ValidationError as error:
        raise _damaged(str(error)) from None
    original = StoredCharacter(file.game, file.sheet, file.belongings)
    audience = file.sheet.get("audience")
    shown = None if audience is None else audience == list(EVERYONE)
    arrival = ImportedCharacter(file.dossier, original, shown)
    pictures = read_pictures(data.get("pictures", []))
    return Bundle("a tableside character", [arrival], game=file.game, pictures=pictures)


def restored(original: StoredCharacter, game: Game) -> tuple[Character, list[Record]] | None:
    """Returns the stored character and their belongings, if they belong to this game."""
    if original.game != game.name:
        return None
    character, *others = (_revived(one, game) for one in (original.sheet, *original.belongings))
    kinds = game.adoption.belongings if game.adoption else ()
    kinds = (*kinds, HistoryLine, Appearance)
    if not isinstance(character, Character) or not all(isinstance(one, kinds) for one in others):
        raise _damaged("it holds things that are no part of a character")
    if not tag_of(type(character)).startswith(f"{game.name}."):
        return None
    # A file that was edited by hand may hold several appearances, and a person has only one.
    looks = [one for one in others if isinstance(one, Appearance)]
    rest = [one for one in others if not isinstance(one, Appearance)]
    return character, _belonging_to(character, [*rest, *looks[:1]])


def _belonging_to(character: Character, records: Iterable[Record]) -> list[Record]:
    """Returns the records about the character, without references to the rest of the table."""
    kept = []
    for record in records:
        left: Record | None = structs.replace(record, id="")
        for id in {id.decode() for id in _ID.findall(json.encode(left))} - {character.id}:
            left = left and left.without(id)
        if left and mentions(left, character.id):
            kept.append(left)
    return kept


def _revived(stored: Stored, game: Game) -> Record:
    record = revive({"id": ""} | stored, game)
    if isinstance(record, UnreadableRecord):
        raise _damaged(record.problem)
    if record.stored_with:
        raise _damaged("it is put away with a scene")
    _check_choices(record, inspect.type_info(type(record)))
    return record


def _check_choices(value: Any, shape: inspect.Type) -> None:
    """Refuses a number, such as a die's size, that is not among the editor's choices for it."""
    match shape:
        case inspect.Metadata():
            if value not in [*(shape.extra or {}).get("choices", [value])]:
                raise _damaged(f"it has {value} where the game allows no such number")
            _check_choices(value, shape.type)
        case inspect.StructType() if value is not UNSET:
            for field in shape.fields:
                _check_choices(getattr(value, field.name), field.type)
        case inspect.VarTupleType():
            for item in value:
                _check_choices(item, shape.item_type)


def _tidied(value: Any, depth: int = 0) -> Any:
    """Cleans the data of anything that nobody could have typed at a table."""
    if isinstance(value, dict | list) and (len(value) > LONGEST_LIST or depth > _DEEPEST):
        raise _damaged(f"a list is over {LONGEST_LIST} long or {_DEEPEST} deep")
    if isinstance(value, dict):
        return {tidy(key): _tidied(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item, depth + 1) for item in value]
    if isinstance(value, str) and len(value) > LONG_TEXT:
        raise _damaged(f"a text is over {LONG_TEXT:,} characters long")
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise _damaged(f"a number is over {LARGEST_NUMBER:,}")
    return tidy(value, long=True) if isinstance(value, str) else value


def _damaged(reason: str) -> Refusal:
    return Refusal(f"That character’s file is damaged: {tidy(reason[:200]).rstrip('.')}.")
