"""Changing seats at one keyboard, and playing alone with bots."""

from collections.abc import Callable, Iterator
from functools import partial

from tableside.engine.forms import fields
from tableside.engine.record import Character
from tableside.table.seats import LONGEST_NAME
from tableside.terminal.modes.inputs.typed import TextInput
from tableside.terminal.modes.menu import Action, Menu
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.modes.text_prompt import TextPrompt
from tableside.terminal.seat_session import SeatSession, party_of
from tableside.text.phrases import listed

Sit = Callable[[str], None]


def seat_menu(session: SeatSession, sit: Sit, open: Callable[[Mode], None]) -> Menu:
    def seat_newcomer(name: str) -> None:
        sit(session.campaign.join(name))

    name = TextInput(fields.Text(name="name", label="Name", limit=LONGEST_NAME), "")
    prompt = TextPrompt("The new player’s name", name, "join", seat_newcomer)
    join = PickerRow[Action]("new", partial(open, prompt), "Add a player")
    return Menu("Whose seat will you take?", [*_seats(session, sit), *_solos(session, sit), join])


def _seats(session: SeatSession, sit: Sit) -> Iterator[PickerRow[Action]]:
    for seat in session.seats:
        if seat.role == "gm":
            hint = "sees the secrets, and plays whoever is not claimed"
        else:
            hint = listed(filter(None, map(session.called, seat.characters)))
        if seat.role == "gm" or (seat.role == "player" and not seat.bot):
            name = session.game.gm if seat.bot else seat.name
            yield PickerRow(seat.id, partial(sit, seat.id), name, hint)


def _solos(session: SeatSession, sit: Sit) -> Iterator[PickerRow[Action]]:
    def play(character: Character) -> None:
        sit(session.play_alone(character))

    for one in party_of(session.referee) if len(session.seats) == 1 else ():
        yield PickerRow(one.id, partial(play, one), f"Play {one.name}", "with bots for the rest")
