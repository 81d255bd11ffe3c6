"""The answers about invites, new seats and seats that move."""

from msgspec import Struct

from tableside.server.messages import GameInfo


class SeatToken(Struct):
    token: str


class NewSeat(SeatToken):
    seat: str


class CreatedTable(SeatToken):
    table: str
    invite: str


class Named(Struct):
    id: str
    name: str


class InvitedSeat(Named):
    away: bool
    can_return: bool
    """Whether its player may ask for it back."""


class Invitation(Struct):
    title: str
    game: GameInfo
    seats: list[InvitedSeat]
    named: str
    """The id of the seat that already has the name that was sent, if one does."""


class ReturnRequest(SeatToken):
    code: str


class ReturnState(Struct):
    approved: bool


class RoomInvite(Struct):
    join: str
    qr: list[str]


class InviteLinks(Struct):
    invite: str
    join: str
    qr: list[str]
    tv: str
    room: RoomInvite | None
    """While `join` is the online link, the one for devices on the server's own network."""


class MoveLink(Struct):
    code: str
    link: str
    qr: list[str]
