"""Stars on the story's lines. They are outside undo, and no view of the table reads them."""

from typing import ClassVar

from msgspec.structs import replace

from tableside.engine.play import Play
from tableside.engine.record import Id, Record
from tableside.engine.state import State
from tableside.log.line import Line
from tableside.refusal import Refusal

MOST_STARRED = 2000
_SUFFIX = "-stars"


class Stars(Record, frozen=True, kw_only=True, tag="stars/1"):
    """Who has starred one line. It has that line's audience, and an id made from the line's."""

    seats: tuple[Id, ...]

    lasting: ClassVar[bool] = True
    shelved: ClassVar[bool] = True

    @property
    def line(self) -> str:
        return self.id.removesuffix(_SUFFIX)


def set_star(line: Line, starred: bool, play: Play) -> None:
    """Gives or takes back the acting seat's star. `line` must be one that the seat has heard."""
    if play.seat is None or play.seat.role == "screen":
        raise Refusal("A shared screen cannot star a line.")
    old = play.find(Stars, line.id + _SUFFIX)
    seats = {*old.seats} if old else set()
    seats = seats | {play.seat.id} if starred else seats - {play.seat.id}
    if seats:
        if old is None:
            _check_room(play, play.seat.id)
        play.put(Stars(id=line.id + _SUFFIX, audience=line.audience, seats=tuple(sorted(seats))))
    elif old:
        play.remove(old)


def _check_room(play: Play, seat: str) -> None:
    """Counts only the seat's own stars, so that the refusal tells of no secret line."""
    if sum(seat in stars.seats for stars in play.all(Stars)) >= MOST_STARRED:
        raise Refusal(f"A seat can star up to {MOST_STARRED:,} lines. Take some stars back first.")


def with_stars(line: Line, state: State) -> Line:
    """Fills in the stars of a line, for a reader who has heard it."""
    stars = state.get(line.id + _SUFFIX)
    return replace(line, stars=stars.seats) if isinstance(stars, Stars) else line
