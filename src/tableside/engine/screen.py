"""What one seat is shown, whole or as the parts that have changed."""

from collections.abc import Sequence

from msgspec import Raw, Struct, json

from tableside.engine.layout import SHEET, UNDO, Place
from tableside.engine.note_edits import EditedQuote, NoteEdit
from tableside.engine.panels import Panel
from tableside.engine.record import ANYONE, GM, PLAYERS, Character, Record
from tableside.engine.referee import Changes, Referee
from tableside.engine.seat import Role, Seat, Viewer
from tableside.engine.sections import CachedSection, PlacedOffer, Places, gather
from tableside.engine.stars import Stars
from tableside.engine.view import OfferView, Section, Waiting
from tableside.log.entry import Write
from tableside.log.line import Line

_encode = json.Encoder().encode
_NOTHING = b"{}"


class SeatInfo(Struct, frozen=True):
    id: str
    name: str
    role: Role
    characters: list[str]
    bot: str


class TableInfo(Struct, frozen=True):
    title: str
    paused: bool
    odds: bool
    seats: list[SeatInfo]


class Update(Struct, omit_defaults=True, tag_field="is", tag="news"):
    sections: dict[str, Raw | None] = {}
    table: TableInfo | None = None
    story: list[Line] = []
    stars: dict[str, tuple[str, ...]] = {}
    """By the id of each line whose stars have changed, the seats that now star it."""
    edits: dict[str, EditedQuote] = {}
    """By the id of each note that has been edited, its words now."""
    new_rules: bool = False
    """Whether the rules reference may have changed, as it does with the house rules."""


class View(Struct):
    """All that a seat gets, but for the story."""

    seat: str
    role: Role
    table: TableInfo
    offers: list[OfferView]
    panels: list[Panel]
    waiting: list[Waiting]
    records: dict[str, Record]


def offer_view(referee: Referee, viewer: Viewer, placed: PlacedOffer) -> OfferView:
    offer, player = placed.offer, referee.behalf(viewer, placed)
    actor = referee.state.get(offer.by)
    if not (isinstance(actor, Character) and viewer.sees(actor.audience)):
        actor = None
    return OfferView(
        placed.id,
        placed.key,
        offer.verb,
        offer.label,
        "override" if player else placed.group,
        placed.weight,
        offer.form is not None,
        offer.help,
        offer.ruling,
        offer.about,
        actor.id if actor else "",
        actor.name if actor else "",
        player.name if player else "",
        offer.grave,
        offer.page,
        offer.unlisted,
    )


def offer_view_with_fields(referee: Referee, viewer: Viewer, placed: PlacedOffer) -> OfferView:
    head = offer_view(referee, viewer, placed)
    head.fields = referee.form_cache.fields(placed, referee.sight(viewer), viewer.seat)
    return head


def table_info(referee: Referee, viewer: Viewer) -> TableInfo:
    sight, settings = referee.sight(viewer), referee.settings
    seats = [SeatInfo(s.id, s.name, s.role, sight.played_by(s), s.bot) for s in sight.all(Seat)]
    return TableInfo(settings.title, settings.paused, settings.odds, seats)


def waiting_of(referee: Referee, viewer: Viewer, made: CachedSection) -> list[Waiting]:
    sight = referee.sight(viewer)
    waiting: dict[str, Waiting] = {}
    for placed in made.placed if made.title else ():
        if placed.weight == "prompt":
            by = placed.offer.by
            if by in (ANYONE, PLAYERS):
                waiting[by] = Waiting("anyone", by)
            elif who := sight.find(Record, by):
                waiting[by] = Waiting(who.called, by)
            else:
                waiting[GM] = Waiting(referee.game.gm, GM)
    if made.title and not waiting:
        return [Waiting(referee.game.gm, GM)]
    return list(waiting.values())


class Screen:
    """Remembers what one connection has been sent, so that it is sent only what differs.

    A change that a seat cannot see therefore sends it not one byte. The methods raise a Refusal
    once the seat is gone.
    """

    __slots__ = ("_info", "_sent", "_undo", "referee", "seat", "sheet")

    def __init__(self, referee: Referee, seat: str) -> None:
        self.referee = referee
        self.seat = seat
        self.sheet = ""
        """The id of the character whose sheet is open, if any."""
        self._sent: dict[Place, int] = {}
        """The hash of each section as last sent. The sections would fill a server's memory."""
        self._info = 0
        """The hash of the table's seats and settings as last sent."""
        self._undo: object = None

    def whole(self) -> Update:
        """Every section, and the table's seats and settings: what a connection starts from."""
        self._sent, self._info, self._undo = {}, 0, None
        return self._update(Changes({}, reseated=True))

    def news(self, *changes: Changes) -> bytes | None:
        """The JSON message for entries that were just applied, if they changed anything here."""
        update = self._update(changes[0] if len(changes) == 1 else _merged(changes))
        changed = update.sections or update.story or update.table or update.stars or update.edits
        return _encode(update) if changed or update.new_rules else None

    def open_sheet(self, id: str) -> bytes | None:
        """Follows one character's sheet from now on, or none. Gives the message that shows it."""
        closed, self.sheet = self.sheet, id
        return self.news(Changes({(SHEET, closed): True}))

    def _update(self, changes: Changes) -> Update:
        referee = self.referee
        viewer = referee.viewer(self.seat)
        update = Update(story=[line for line in changes.lines if viewer.sees(line.audience)])
        for write in changes.writes:
            _tell_of(write, viewer, update)
        places = changes.places
        if changes.reseated:
            places = dict.fromkeys(sorted({*self._sent, *referee.sections.places()} - {UNDO}), True)
            info = table_info(referee, viewer)
            if (checksum := hash(_encode(info))) != self._info:
                update.table, self._info = info, checksum
        sheet = SHEET, self.sheet
        for place, for_players in places.items():
            if (for_players or viewer.is_gm) and place != sheet:
                self._send_section(update, place, viewer)
        if self.sheet:
            # A sheet that is hidden or gone has read nothing, so no change would name it.
            self._send_section(update, sheet, viewer)
        latest = referee.history.latest_for(viewer, referee.preparing)
        if latest is not self._undo or viewer.is_gm:
            self._undo = latest
            offers = [offer_view(referee, viewer, one) for one in referee.offers_at(UNDO, viewer)]
            self._send_if_changed(update, UNDO, _encode(Section(offers)))
        return update

    def _send_section(self, update: Update, place: Place, viewer: Viewer) -> None:
        is_closed = place[0] == SHEET and place[1] != self.sheet
        made = None if is_closed else self.referee.sections.made(place, viewer)
        if made and (made.placed or made.panels or made.title or made.sheet):
            self._send_if_changed(update, made.place, _encoded(self.referee, viewer, made))
        elif place in self._sent:
            self._send_if_changed(update, place, _NOTHING)

    def _send_if_changed(self, update: Update, place: Place, section: bytes) -> None:
        if section == _NOTHING:
            if self._sent.pop(place, None) is not None:
                update.sections[self.referee.sections.layout.key_of(place)] = None
        elif hash(section) != self._sent.get(place):
            self._sent[place] = hash(section)
            update.sections[self.referee.sections.layout.key_of(place)] = Raw(section)


def _encoded(referee: Referee, viewer: Viewer, made: CachedSection) -> bytes:
    """Encodes a section. Only its offers, and whom a step waits for, depend on the viewer."""
    offers = []
    for placed in made.placed:
        if referee.may(viewer, placed):
            offers.append(offer_view(referee, viewer, placed))
    if offers or made.title:
        waiting = waiting_of(referee, viewer, made) if made.title else []
        return _encode(
            Section(offers, made.panels, waiting, made.title, made.situation, made.sheet)
        )
    if not made.encoded:
        made.encoded = _encode(Section(panels=made.panels, sheet=made.sheet))
    return made.encoded


def _tell_of(write: Write[Record], viewer: Viewer, update: Update) -> None:
    """Adds what a write changed in the story or the rules reference, which are in no section."""
    record = write.after or write.before
    if record and (record.shelved or record.sets_rules) and viewer.sees(record.audience):
        match record:
            case Stars():
                update.stars[record.line] = record.seats if write.after else ()
            case NoteEdit() if write.after:
                update.edits[record.line] = EditedQuote(record.text, record.markdown)
            case Record(sets_rules=True):
                update.new_rules = True


def _merged(changes: Sequence[Changes]) -> Changes:
    places: Places = {}
    for one in changes:
        gather(places, one.places)
    lines = tuple(line for one in changes for line in one.lines)
    writes = tuple(write for one in changes for write in one.writes)
    reseated = any(one.reseated for one in changes)
    return Changes(dict(sorted(places.items())), lines, writes, reseated)
