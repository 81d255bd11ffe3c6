"""The free roll box, for any dice at any time."""

from collections.abc import Iterator
from functools import partial

from tableside.dice.notation.parser import SUMMED
from tableside.dice.notation.reading import RollRequest, parse
from tableside.dice.rolling import roll_with_blanks
from tableside.engine.forms.ask import Ask
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game, RollReading
from tableside.engine.record import ANYONE, EVERYONE, GM
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.log.line import Die, Handful

_MOST_DRAWN = 60


def roll_offers(game: Game, sight: Sight) -> Iterator[Offer]:
    yield Offer("roll", "Roll dice", ANYONE, form=partial(_ask_roll, game))


def _ask_roll(game: Game, ask: Ask) -> Effect:
    text = ask.text("dice", "Dice", required=True, limit=1000, example="2d6+1")
    help = "Only you see it." if ask.seat.role == "gm" else "Only you and the GM see it."
    secret = ask.yes_no("secret", "Secret", help=help)
    faces = ask.text(
        "faces", "Real dice", limit=5000, help="If you rolled them, their faces.", tucked=True
    )
    if text:
        request = parse(text)
        # Any faces will do to learn how the game would read it.
        reading = _game_reading(game, request, (1,) * len(request.sizes))
        ask.remark(f"Read as {reading.read_as if reading else request.read_as}.")
        for note in _notes(request, reading):
            ask.remark(note)
    return partial(_roll, game, ask.seat, text, secret, faces)


def _notes(request: RollRequest, reading: RollReading | None) -> list[str]:
    """Lists the notes to show with a roll.

    Dice that a game reads by its own rules are no sum, but any other doubt remains.
    """
    return [note for note in request.notes if not (reading and note == SUMMED)]


def _game_reading(game: Game, request: RollRequest, faces: tuple[int, ...]) -> RollReading | None:
    if game.read_roll is None or request.pool is None:
        return None
    return game.read_roll(request.pool, faces, request.listed)


def _roll(game: Game, seat: Seat, text: str, secret: bool, faces: str, play: Play) -> None:
    request = parse(text)
    reading = roll_and_read(game, request, play, faces)
    secret = secret or request.secret
    play.whisper(
        (GM, seat.id) if secret else EVERYONE,
        f"{seat.name} rolled {reading.read_as}{' in secret' if secret else ''}: {reading.result}",
        quote=request.comment,
        dice=reading.dice,
        mood=reading.mood,
    )


def roll_and_read(game: Game, request: RollRequest, play: Play, faces: str = "") -> RollReading:
    """Rolls the dice that have no `faces`, and reads them in the game's way or else as a sum."""
    result, play.marks = roll_with_blanks(request, play.random, faces)
    reading = _game_reading(game, request, result.faces)
    if reading is None:
        drawn = tuple(Die(d.size, d.face, "" if d.kept else "dim") for d in result.dice)
        totals = ", ".join(map(str, result.totals))
        told = " ".join((f"{totals}.", *request.notes))
        reading = RollReading(
            request.read_as, told, [Handful("", drawn)] if len(drawn) <= _MOST_DRAWN else []
        )
    return reading
