"""A Face as opposition: made out of the players' sight, with all of their aspects."""

from collections.abc import Iterator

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
from tableside.text.phrases import shorten

MOST_ASPECTS = 30
"""How many aspects a game is given. Any more go in the GM's notes."""


def ask_strengths(game: Game, face: Page, ask: Ask) -> Strengthen | None:
    return game.ask_strengths(ask, concept_of(face)) if game.ask_strengths else None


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
    concept = concept_of(face)
    foe = game.oppose(stage, face.public_name, concept)
    if strengthen:
        strengthen(stage, foe)
    withheld = _hide_all(stage)
    aspects: list[str] = []
    secrets: list[str] = []
    for count, (phrase, secret) in enumerate(dict.fromkeys(_aspects(face))):
        if phrase == concept and not secret:
            continue
        if game.add_aspect and count < MOST_ASPECTS and len(phrase) <= SHORT_TEXT:
            game.add_aspect(stage, stage.get(type(foe), foe.id), phrase, secret)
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


def _aspects(face: Page) -> Iterator[tuple[str, bool]]:
    """Yields each phrase with whether it is secret. A remark is a secret phrase of its own."""
    for piece in face.pieces:
        if is_secret(piece) and not piece.shown:
            yield from ((phrase, True) for phrase in entries_of(piece_for_the_gm(piece)))
            continue
        if has_role(piece, *ONE_LINE):
            yield from ((phrase, False) for phrase in entries_of(plain(piece.text)))
        elif piece.label and not has_role(piece, "description", "history"):
            # A label of the writer's own is part of the phrase: "Fear: Dawn".
            phrases = entries_of(plain(piece.text))
            yield from ((f"{plain(piece.label)}: {phrase}", False) for phrase in phrases)
        for part, secret in stretches(piece.text):
            if secret:
                yield from ((phrase, True) for phrase in entries_of(for_the_gm(part)))
