"""Pictures on their way to or from a table: as uploads, in files, or from another campaign.

Their bytes are stored first, and then an action adds their records. Bytes whose action never came
are freed later.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert, structs

from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.play import Play
from tableside.engine.record import GM, GM_ONLY
from tableside.engine.referee import Referee
from tableside.engine.state import State
from tableside.log.pictures import PictureBytes, StoredPicture
from tableside.refusal import NotYours, Refusal
from tableside.table.pictures.records import PICTURE_ID, Picture, pictures_in
from tableside.table.pictures.sizes import MOST_FOR_A_PLAYER, MOST_PICTURES
from tableside.text.phrases import quoted, shorten
from tableside.text.typed import tidy

LONGEST_ALT = 1000
_TIME_LENGTH = 13


class CarriedPicture(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=rf"\A{PICTURE_ID.pattern}\Z")]
    name: str = ""
    alt: str = ""
    width: int = 0
    height: int = 0
    data: bytes


def new_picture(file: bytes, name: str, alt: str, time: str) -> CarriedPicture:
    """Reads someone's file. `time` is a fresh id of the table's, which starts the picture's id.

    The rest is a hash, since whoever could guess a hidden picture's id could put it in a page.
    """
    from tableside.table.pictures.pixels import cleaned

    if len(alt) > LONGEST_ALT:
        raise Refusal(f"A picture’s description takes at most {LONGEST_ALT:,} characters.")
    data, width, height = cleaned(file)
    id = _id_of(data, time)
    return CarriedPicture(id=id, name=name, alt=alt, width=width, height=height, data=data)


def exported_picture(file: bytes, name: str) -> CarriedPicture | None:
    """Knows a picture again by the id in its file's name, if its bytes are still the same."""
    id = next(iter(PICTURE_ID.findall(name)), "")
    if not id or _id_of(file, id[:_TIME_LENGTH]) != id:
        return None
    return checked_pictures([CarriedPicture(id=id, name=name.replace(f" {id}", ""), data=file)])[0]


def _id_of(data: bytes, time: str) -> str:
    return (time + blake2b(data, key=time.encode()).hexdigest())[:32]


def checked_pictures(pictures: Sequence[CarriedPicture]) -> list[CarriedPicture]:
    """Checks each picture's data, cleans it unless a table did, and fills in its size."""
    if not pictures:
        return []
    from tableside.table.pictures.pixels import checked

    whole = []
    for one in pictures:
        try:
            whole.append(structs.replace(one, **checked(one.data)._asdict()))
        except Refusal as refusal:
            raise Refusal(f"The picture {quoted(one.name or one.id)}: {refusal}") from None
    return whole


def carried_by(
    shown: object, state: State, marks: frozenset[str], stored: PictureBytes
) -> Iterator[CarriedPicture]:
    """Yields the pictures that some records or a text show. `marks` must see all of that."""
    for id in sorted(pictures_in(shown)):
        found = state.get(id)
        if isinstance(found, Picture) and (data := stored.get(id)):
            name, alt = (found.name, found.alt) if marks & {*found.audience} else ("", "")
            yield CarriedPicture(
                id=id, name=name, alt=alt, width=found.width, height=found.height, data=data
            )


def carried_picture(
    state: State, marks: frozenset[str], stored: PictureBytes, id: str
) -> CarriedPicture | None:
    """Returns one picture, which something that `marks` see must show."""
    return next(carried_by(id, state, marks, stored), None)


def store_bytes(
    pictures: Sequence[CarriedPicture], stored: PictureBytes, referee: Referee, seat: str
) -> None:
    if pictures:
        check_may_add(referee, seat, len(pictures))
        stored.put([StoredPicture(one.id, seat, one.data) for one in pictures], referee.gm.seat.id)


def check_may_add(referee: Referee, seat: str, count: int = 1) -> None:
    viewer = referee.viewer(seat)
    if viewer.seat.role == "screen":
        raise NotYours("A shared screen cannot add a picture.")
    most = MOST_PICTURES if viewer.is_gm else MOST_FOR_A_PLAYER
    own = GM_ONLY if viewer.is_gm else (GM, seat)
    had = sum(one.audience == own and one.size > 0 for one in referee.state.copy_of(Picture))
    if had + count > most:
        raise Refusal(f"This seat can keep up to {most:,} pictures. Delete some first.")


def add_records(pictures: Iterable[CarriedPicture], play: Play) -> None:
    """Adds the records of pictures whose bytes are stored. One that is here already is kept."""
    seat = play.seat
    for one in pictures:
        here = play.find(Picture, one.id)
        if here is None or not here.size:
            picture = Picture(
                id=one.id,
                name=shorten(tidy(one.name[: 2 * SHORT_TEXT]), SHORT_TEXT) or "Picture",
                alt=tidy(one.alt[:LONGEST_ALT]),
                width=one.width,
                height=one.height,
                size=len(one.data),
                audience=(GM, seat.id) if seat and seat.role == "player" else GM_ONLY,
            )
            play.put(picture)


def bring_along(
    available: Callable[[set[str]], Iterable[CarriedPicture]],
    stored: PictureBytes | None,
    referee: Referee,
    play: Play,
) -> None:
    """Adds the pictures that an import or a copy has made records show. It blocks.

    `available` is given their ids. With no `stored`, as for a preview, no bytes are kept.
    """
    # One at a time, since encoding and searching them all at once would hold every thread up.
    wanted = {id for record in play.pending.changes.values() for id in pictures_in(record)}
    wanted -= {one.id for one in referee.state.copy_of(Picture) if one.size}
    pictures = [one for one in available(wanted) if one.id in wanted] if wanted else []
    if stored is not None and play.seat:
        store_bytes(pictures, stored, referee, play.seat.id)
    add_records(pictures, play)


def read_pictures(listed: object) -> list[CarriedPicture]:
    """Reads the `pictures` of a file of ours as warily as uploads, since anyone can write one."""
    try:
        pictures = convert(listed, Annotated[list[CarriedPicture], Meta(max_length=MOST_PICTURES)])
    except ValidationError as error:
        raise Refusal(f"That file’s pictures are damaged: {tidy(str(error)[:200])}.") from None
    return checked_pictures(pictures)
