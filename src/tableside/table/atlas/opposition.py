"""A Face as opposition: made out of the players' sight, with all of their aspects.

Revealing the foe shows their sheet, so what the atlas has not revealed is kept off it, or is
secret there, unless the GM says otherwise.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game, Strengthen
from tableside.engine.record import GM_ONLY, Record
from tableside.refusal import Refusal
from tableside.table.atlas.excerpts import (
    as_notes,
    entries_of,
    for_the_gm,
    open_places,
    piece_for_the_gm,
    plain,
)
from tableside.table.atlas.labels import ONE_LINE, has_role, is_secret
from tableside.table.atlas.markup import stretches
from tableside.table.atlas.opposition_notes import OppositionNotes
from tableside.table.atlas.records import Page
from tableside.table.cast.moving import bring_person_on
from tableside.table.cast.people import link, person_of
from tableside.table.scenes.storage import packed
from tableside.table.scenes.trial_stage import empty_stage, made_on
from tableside.text.phrases import listed_briefly, quoted, shorten

MOST_ASPECTS = 30
"""How many aspects a game is given. Any more go in the GM's notes."""


class _Phrase(NamedTuple):
    text: str
    secret: bool
    shown: bool = False


def ask_foe(game: Game, face: Page, ask: Ask) -> tuple[Page, Strengthen | None]:
    """Asks what a Face's sheet shows and what they are good at. Gives the page to make it from."""
    if phrases := _unrevealed(game, face):
        label = "Their sheet shows what the atlas has not revealed"
        help = f"Players who see them then read {listed_briefly([*map(quoted, phrases)])}."
        if ask.yes_no("unrevealed", label, help=help):
            face = as_if_revealed(face)
    concept = _concept_for(game, face)
    return face, game.ask_strengths(ask, concept) if game.ask_strengths else None


def as_if_revealed(face: Page) -> Page:
    """Returns a copy, never to be stored, in which all but the secrets count as revealed."""
    pieces = (
        piece if is_secret(piece) or face.is_unsettled(n) else structs.replace(piece, shown=True)
        for n, piece in enumerate(face.pieces)
    )
    return structs.replace(face, pieces=tuple(pieces))


def _unrevealed(game: Game, face: Page) -> list[str]:
    """Lists the phrases that a Face's sheet would show only if the page were revealed."""

    def on_sheet(page: Page) -> list[str]:
        aspects = (one.text for one in _aspects(page) if one.shown and game.add_aspect)
        return [*dict.fromkeys(filter(None, (_concept_for(game, page), *aspects)))]

    now = set(on_sheet(face))
    return [phrase for phrase in on_sheet(as_if_revealed(face)) if phrase not in now]


def _concept_for(game: Game, face: Page) -> str:
    """Returns the concept that a game is given, which must be revealed if its foes show it."""
    if game.conceals_concept:
        return concept_of(face)
    return concept_of(structs.replace(face, pieces=tuple(p for p in face.pieces if p.shown)))


def oppose(game: Game, face: Page, play: Play, strengthen: Strengthen | None = None) -> None:
    """Puts a Face on the live table, hidden. If they have a sheet already, it is that one."""
    person = sheet_for(game, face, strengthen, play)
    if not person.stored_with:
        raise Refusal(f"{face.name} is on the table already.")
    bring_person_on(person, True, play)


def sheet_for(game: Game, face: Page, strengthen: Strengthen | None, play: Play) -> Record:
    """Returns a Face's sheet as it is stored. If they have none, it makes one offstage."""
    if face.kind != "face":
        raise Refusal(f"{face.name} is not a Face.")
    if person := person_of(face.id, play):
        return person
    stage = empty_stage(play)
    foe = _make(game, face, strengthen, stage)
    for record in made_on(stage):
        play.move(packed(record, foe.id))
    link(play, face.id, foe.id)
    return packed(stage.get(Record, foe.id), foe.id)


def _make(game: Game, face: Page, strengthen: Strengthen | None, stage: Play) -> Record:
    """Makes hidden opposition, whatever the game's own `oppose` shows."""
    if game.oppose is None:
        raise Refusal(f"{game.title} has no opposition to make.")
    concept = _concept_for(game, face)
    foe = game.oppose(stage, face.public_name, concept)
    if strengthen:
        strengthen(stage, foe)
    withheld = _hide_all(stage)
    aspects: list[str] = []
    secrets: list[str] = []
    for count, (phrase, secret, shown) in enumerate(dict.fromkeys(_aspects(face))):
        if phrase == concept and not secret:
            continue
        if game.add_aspect and count < MOST_ASPECTS and len(phrase) <= SHORT_TEXT:
            game.add_aspect(stage, stage.get(type(foe), foe.id), phrase, not shown)
        else:
            (secrets if secret else aspects).append(phrase)
    # The game's watches may make more.
    stage.settle()
    withheld += _hide_all(stage)
    if foe.concealable and withheld == [foe.id]:
        withheld = []
    if aspects or secrets or withheld:
        notes = OppositionNotes(
            name=face.public_name,
            foe=foe.id,
            aspects=as_notes(aspects),
            secrets=as_notes(secrets),
            withheld=tuple(withheld),
        )
        stage.put(notes)
    return foe


def _hide_all(stage: Play) -> list[str]:
    """Keeps the new public records to the GM, and gives their ids."""
    made = [write.after for write in stage.pending.writes() if write.after and not write.before]
    return [stage.change(one, audience=GM_ONLY).id for one in made if not one.hidden]


def concept_of(face: Page) -> str:
    """Returns a Face's first concept that is not secret."""
    places = open_places(face, "concept")
    return shorten(plain(face.pieces[places[0]].text), SHORT_TEXT) if places else ""


def _aspects(face: Page) -> Iterator[_Phrase]:
    """Yields each phrase of a Face. A remark is a secret phrase of its own."""
    for piece in face.pieces:
        if is_secret(piece) and not piece.shown:
            yield from (_Phrase(phrase, True) for phrase in entries_of(piece_for_the_gm(piece)))
            continue
        if has_role(piece, *ONE_LINE):
            yield from (_Phrase(one, False, piece.shown) for one in entries_of(plain(piece.text)))
        elif piece.label and not has_role(piece, "description", "history"):
            # A label of the writer's own is part of the phrase: "Fear: Dawn".
            phrases = (f"{plain(piece.label)}: {one}" for one in entries_of(plain(piece.text)))
            yield from (_Phrase(phrase, False, piece.shown) for phrase in phrases)
        for part, secret in stretches(piece.text):
            if secret:
                yield from (_Phrase(phrase, True) for phrase in entries_of(for_the_gm(part)))
