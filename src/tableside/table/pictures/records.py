"""A picture, and the records that show one.

Only the GM and whoever brought a picture see its own record. Its pixels are served to whoever can
see any record that holds its id, so nothing has to be kept in step when such a record is hidden.
"""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, json

from tableside.engine.record import EVERYONE, GM_ONLY, Audience, Id, KeptWith, PictureId, Record
from tableside.table.zones.records import Attached

PICTURE_ID = re.compile("[0-9a-f]{32}")
WHOLE = 1000
"""A picture's width, and its height, in the units of an `PictureArea`."""

_Thousandths = Annotated[int, Meta(ge=0, le=WHOLE)]

Colour = Literal[
    "", "red", "orange", "gold", "olive", "green", "teal", "sky", "blue",
    "navy", "violet", "plum", "pink", "wine", "brown", "slate", "black",
]  # fmt: skip
"""Blank stands for the default."""


class PictureArea(Struct, frozen=True, gc=False):
    """A part of a picture, in thousandths of its width and height."""

    left: _Thousandths = 0
    top: _Thousandths = 0
    width: _Thousandths = WHOLE
    height: _Thousandths = WHOLE


class Picture(Record, frozen=True, kw_only=True, tag="picture/1"):
    """Its id cannot be guessed, and stays the same in every table that it is copied to."""

    name: str
    """Players are never sent it, since a file's name may give a secret away."""
    alt: str = ""
    """Words for those who cannot see it. Each use of the picture starts with them."""
    width: int
    height: int
    size: int
    """In bytes. It is zero once the picture has been erased."""
    audience: Audience = GM_ONLY

    shelved: ClassVar[bool] = True


class Appearance(Attached, frozen=True, kw_only=True, tag="appearance/1"):
    """How a character of any game looks. It is seen, put away and deleted with them."""

    who: Id
    picture: PictureId = ""
    alt: str = ""
    crop: PictureArea = PictureArea()
    """The part of the portrait that a token shows."""
    colour: Colour = ""
    emblem: Annotated[str, Meta(max_length=60)] = ""
    """A name in `emblems.txt`. For any other, a screen draws the default."""

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    def anchors(self) -> tuple[str, ...]:
        return (self.who,)


class Shown(Record, frozen=True, kw_only=True):
    """A record that is there only to show a picture, and is deleted with it."""

    picture: PictureId
    alt: str = ""
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


class SceneArt(Shown, frozen=True, kw_only=True, tag="scene-art/1"):
    @property
    def called(self) -> str:
        return "the scene’s art"

    @property
    def kept_with(self) -> KeptWith:
        return "scene"


class Illustration(Record, frozen=True, kw_only=True, tag="illustration/1"):
    """Names the file of the game's own art that a scene shows while it has no uploaded art."""

    name: str
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the scene’s illustration"

    @property
    def kept_with(self) -> KeptWith:
        return "scene"


class PictureHandout(Shown, frozen=True, kw_only=True, tag="picture-handout/1"):
    """A picture that lies on the table until the GM hides or deletes it."""

    title: str = ""

    concealable: ClassVar[bool] = True
    removable: ClassVar[bool] = True

    @property
    def called(self) -> str:
        return self.title or "a picture"


class OnShow(Record, frozen=True, kw_only=True, tag="on-show/1"):
    """Puts a handout on every screen. There is at most one."""

    handout: Id
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


class NotePicture(Shown, frozen=True, kw_only=True, tag="note-picture/1"):
    """Lets those who can read a note see its picture."""

    shelved: ClassVar[bool] = True


class Background(Attached, frozen=True, kw_only=True, tag="background/1"):
    """Says that a map has a picture under it. Screens fetch that by this record's id."""

    map: Id
    alt: str = ""
    shape: Annotated[float, Meta(ge=0)] = 0
    """The picture's width over its height, so that a screen lays the map out before it comes."""
    repaints: int = 0
    """Counts the changes to what is painted over, so that players' screens fetch it again."""

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    def anchors(self) -> tuple[str, ...]:
        return (self.map,)


class BackgroundPicture(Shown, frozen=True, kw_only=True, tag="background-picture/1"):
    """Which picture a background is. With its id, a player could fetch the hidden parts too."""

    background: Id
    audience: Audience = GM_ONLY


class ZoneArea(Attached, frozen=True, kw_only=True, tag="zone-area/1"):
    """Where a zone lies on a background. That part is sent only to those who see the zone."""

    zone: Id
    background: Id
    area: PictureArea

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    def anchors(self) -> tuple[str, ...]:
        return self.zone, self.background


def pictures_in(value: object) -> set[str]:
    """Finds the ids of the pictures that records show, in a field or in Markdown."""
    # A line at a time, since one search of a whole adventure would hold up every other thread.
    lines = json.encode(value).decode().split("\\n")
    return {id for line in lines for id in PICTURE_ID.findall(line)}
