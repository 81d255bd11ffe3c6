"""Seats, and who plays which character. The two are separate: a player may run several."""

from collections.abc import Iterable, Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import GM, GM_ONLY, Character, Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Role, Seat
from tableside.engine.sight import Sight
from tableside.log.entry import Entry
from tableside.refusal import Refusal
from tableside.text.names import name_key
from tableside.text.typed import tidy

MOST_SEATS = 32
LONGEST_NAME = 60


def seating(referee: Referee, name: str, role: Role = "player") -> Entry[Record]:
    """Makes the entry that adds a seat, which is its first write."""
    return referee.enact("join", "Join", partial(sit, name, role))


def sit(name: str, role: Role, play: Play) -> None:
    if len(play.all(Seat)) >= MOST_SEATS:
        raise Refusal(f"A table has up to {MOST_SEATS} seats. Ask the GM to free one.")
    seat = play.put(Seat(name=_free_name(name, play) if role != "screen" else name, role=role))
    if role == "player":
        # The line is the new seat's own, so that its player can erase the name from it.
        actor, play.seat = play.seat, seat
        play.announce(f"{seat.name} joined the table.", style="aside")
        play.seat = actor


def _free_name(typed: str, sight: Sight, keeper: str = "") -> str:
    name = tidy(typed[: 4 * LONGEST_NAME])
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give a name of up to {LONGEST_NAME} characters.")
    if seat := seat_named(name, [seat for seat in sight.all(Seat) if seat.id != keeper]):
        way_back = ", or open the invite and tap this one if it is you" if is_invited(seat) else ""
        raise Refusal(f"{seat.name} already has a seat here. Pick another name{way_back}.")
    return name


def seat_named(typed: str, seats: Iterable[Seat]) -> Seat | None:
    key = name_key(tidy(typed[: 4 * LONGEST_NAME]))
    return next((one for one in seats if name_key(one.name) == key and one.role != "screen"), None)


def seat_offers(seat: Seat, sight: Sight) -> Iterator[Offer]:
    if seat.role != "screen":
        yield Offer("rename", "Change my name", seat.id, form=partial(_ask_name, seat))
    if seat.role != "gm":
        label, remove = f"Remove {seat.name} from the table", partial(_remove, seat)
        help = "The invite changes too, so that they cannot join again." if is_invited(seat) else ""
        yield Offer("remove-seat", label, GM, remove, about=seat.id, help=help, grave=True)


def ends_invite(entry: Entry[Record]) -> bool:
    """Whether the entry removes a seat that knew the invite, and could use it to come back."""
    gone = (write.before for write in entry.writes if write.after is None)
    return any(isinstance(record, Seat) and is_invited(record) for record in gone)


def is_invited(seat: Seat) -> bool:
    """Whether a person came to this seat by the invite, unlike the GM, a bot or a TV."""
    return seat.role == "player" and not seat.bot


def _ask_name(seat: Seat, ask: Ask) -> Effect:
    name = ask.text("name", "Your name", default=seat.name, required=True, limit=LONGEST_NAME)
    return partial(_rename, seat, name)


def _rename(seat: Seat, name: str, play: Play) -> None:
    if name != seat.name:
        play.change(seat, name=_free_name(name, play, keeper=seat.id))
        play.announce(f"{seat.name} is now called {name}.", style="aside")


def _remove(seat: Seat, play: Play) -> None:
    play.remove(seat)
    if seat.role == "player":
        play.announce(f"{seat.name} left the table.", style="aside")
    if is_invited(seat):
        news = "The invite has changed, and the old link no longer works."
        play.whisper(GM_ONLY, news, style="aside")


def give(character: Character, seat: Seat | None, play: Play) -> None:
    if holder := play.player_of(character.id):
        left = tuple(c for c in holder.characters if c != character.id)
        play.change(holder, characters=left)
        if holder.bot and not left and holder != seat:
            play.remove(holder)
    if seat:
        play.change(seat, characters=(*play.get(Seat, seat.id).characters, character.id))
        play.announce(f"{seat.name} plays {character.name}.", style="aside")
    elif holder:
        play.announce(f"{holder.name} no longer plays {character.name}.", style="aside")
