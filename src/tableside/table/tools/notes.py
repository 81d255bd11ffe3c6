"""Notes in the story: public, secret, or whispered."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.forms.ask import Ask, Choice
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import ANYONE, GM
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.text.phrases import listed


def note_offers(sight: Sight) -> Iterator[Offer]:
    yield Offer("note", "Write a note", ANYONE, form=_ask_note)


def _ask_note(ask: Ask) -> Effect:
    text = ask.text("text", "Note", required=True, long=True)
    secret = ask.yes_no("secret", "Secret", help="Only you and the GM can read it.")
    others = [s for s in ask.sight.all(Seat) if s.role != "screen" and s.id != ask.seat.id]
    help = "Only they, you and the GM can read it."
    choices = [Choice(seat, seat.name, aliases=(seat.name,)) for seat in others]
    to = ask.some_of("to", "Whisper to", choices, help=help)
    return partial(_note, ask.seat, text, secret, to)


def _note(author: Seat, text: str, secret: bool, to: tuple[Seat, ...], play: Play) -> None:
    if not secret and not to:
        play.announce(f"{author.name}:", quote=text, style="note")
        return
    manner = f"to {listed(seat.name for seat in to)}" if to else "in secret"
    audience = (GM, author.id, *(seat.id for seat in to))
    play.whisper(audience, f"{author.name}, {manner}:", quote=text, style="note")
