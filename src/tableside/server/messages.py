"""What callers send, over HTTP or the socket, and what a socket is sent besides its news."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct, convert

from tableside.engine.forms.fields import Preview
from tableside.engine.forms.odds import ShownOdds
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.theme import Theme
from tableside.engine.roll_in_hand import RollInHand
from tableside.engine.screen import TableInfo
from tableside.engine.seat import Role
from tableside.log.line import Line
from tableside.refusal import Refusal

T = TypeVar("T")

Plain = str | int | float | bool | None
Answers = Annotated[
    dict[str, Plain | Annotated[list[Plain], Meta(max_length=10_000)]], Meta(max_length=5000)
]
"""No field takes anything deeper, so nothing deeper reaches a rule."""


class ActionRequest(Struct):
    offer: str
    answers: Answers | None = None
    request: str = ""


class PreviewRequest(Struct):
    offer: str
    answers: Answers | None = None
    detail: bool = False


class Greeting(Struct):
    token: str
    seat: str | None = msgspec.field(name="as", default=None)
    scene: str = ""
    """For the GM: the scene or person to prepare, in place of the live table."""
    sheet: str = ""
    """The character whose sheet is open from the start, as after a lost connection."""
    gzip: bool = False
    """Whether the first hello may come compressed."""


class ActionMessage(ActionRequest, tag_field="do", tag="act"):
    n: int = 0
    prompts: Annotated[int, Meta(ge=0, le=8)] = 0
    """How many of the prompts that follow the action may be previewed without being asked for."""
    remarks: list[str] | None = None
    """What the sender has read of the action. If a preview would say anything else, it is stale."""


class PreviewMessage(PreviewRequest, tag_field="do", tag="preview"):
    n: int = 0
    folded: bool = False
    """Whether all that is tucked is out of sight, and so needs no odds."""
    closed: bool = False
    """Whether only the offer's button is in sight, so that no option needs odds."""


class SheetMessage(Struct, tag_field="do", tag="sheet"):
    """Opens a character's sheet, which then comes as a section. A blank id closes it."""

    about: str = ""
    n: int = 0


class Ping(Struct, tag_field="do", tag="ping"):
    n: int = 0


class Numbered(Struct):
    """The number of a malformed message, which is all that a reply needs."""

    n: int = 0


class StarterInfo(Struct):
    name: str
    title: str
    blurb: str


class GameInfo(Struct):
    name: str
    title: str
    blurb: str
    credit: str
    gm: str
    theme: Theme
    starters: list[StarterInfo]
    has_sheets: bool
    has_reference: bool
    has_builder: bool
    has_cover: bool
    """Whether its art has a default illustration."""


class Hello(Struct, tag_field="is", tag="hello"):
    seat: str
    role: Role
    game: GameInfo
    sections: dict[str, Raw | None]
    table: TableInfo | None
    present: list[str]
    story: list[Line]
    earlier: str | None


class Compressed(Struct, tag_field="is", tag="gzip"):
    """Another message, compressed. JSON holds its bytes in base64."""

    data: bytes


class Present(Struct, tag_field="is", tag="present"):
    present: list[str]


class Reply(Struct, omit_defaults=True, tag_field="is", tag="reply"):
    n: int
    preview: Preview | None = None
    error: str = ""
    stale: bool = False
    prompts: list[str] = []
    """The offers whose previews follow, as replies with the numbers after this one's."""


class NextRoll(Struct, frozen=True, omit_defaults=True, tag_field="is", tag="roll-in-hand"):
    """For a TV: the roll that is about to be made. It is empty if there is none."""

    roll: RollInHand | None = None
    odds: ShownOdds | None = None


class Bye(Struct, tag_field="is", tag="bye"):
    error: str


def describe(game: Game) -> GameInfo:
    return convert(game, GameInfo, from_attributes=True)


def parse(data: bytes | str, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        raise Refusal(f"That request is not in the right shape. {str(error)[:200]}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal("That request could not be read. Send one JSON object, in UTF-8.") from error
