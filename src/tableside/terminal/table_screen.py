"""A table on a screen. Keys come in and lines go out, with no terminal needed."""

from functools import partial

from tableside.engine.view import OfferView
from tableside.log.database import Unavailable
from tableside.refusal import Refusal
from tableside.terminal import frame
from tableside.terminal.drawing.text import Colours, Lines
from tableside.terminal.modes import offers, pages
from tableside.terminal.modes.atlas import atlas_index
from tableside.terminal.modes.erasing import erase_menu
from tableside.terminal.modes.form import Form
from tableside.terminal.modes.menu import Menu
from tableside.terminal.modes.mode import Mode
from tableside.terminal.modes.note_editing import note_menu
from tableside.terminal.modes.preparing import prepare_menu
from tableside.terminal.modes.recap import RecapPage
from tableside.terminal.modes.seating import seat_menu
from tableside.terminal.modes.sheets import SheetPage, sheet_ids, sheet_menu
from tableside.terminal.modes.starring import star_menu
from tableside.terminal.seat_session import SeatSession

_VERBS = {"n": "note", "r": "roll", "u": "undo", "p": "pause"}
_PAGES = {name[0].lower(): name for name in pages.NAMES}
_HELP = ("?", "f1")
_RULES = ("h", "f2")
_MISSING = {"undo": "There is nothing that you can undo.", "pause": "The game is paused already."}


class TableScreen:
    def __init__(self, session: SeatSession, *, light: bool = False) -> None:
        self.session = session
        self.colours = Colours(session.game.theme, light=light)
        self.finished = False
        self._notice = ""
        self._moves = offers.Moves(session, self.take)
        self._modes: list[Mode] = [self._moves]

    def draw(self, width: int, height: int) -> Lines:
        session, mode = self.session, self._modes[-1]
        seat = session.viewer.seat
        who = [seat.name, *filter(None, map(session.called, seat.characters))]
        facts = ("real dice · " if session.real_dice else "") + " as ".join(who[:2])
        if session.scene:
            facts = "preparing, out of sight"
        title = f"{session.referee.settings.title} · {session.game.title}"
        body = frame.at_table(session, mode, width, height - 2)
        return frame.framed(
            frame.banner_of(title, facts, width), body, mode, self._notice, width, height
        )

    def press(self, key: str) -> None:
        self._notice = ""
        try:
            if not self._modes[-1].press(key):
                self._short_cut(key)
        except Refusal as refusal:
            self._notice = str(refusal)
        self._modes = [mode for mode in self._modes if not mode.closed]
        self._catch_up()

    def tick(self) -> bool:
        """Lets a bot move, and takes in what was done elsewhere. False if nothing happened."""
        self.session.let_a_bot_move()
        return self._catch_up()

    def open(self, mode: Mode) -> None:
        self._modes.append(mode)

    def take(self, offer: OfferView) -> None:
        """Opens an offer's form, or acts at once if it has nothing to ask or to warn of."""
        opens_sheet = offer.verb == "create-character" and self.session.game.has_sheets
        form = Form(self.session, offer, self._made if opens_sheet else self._acted)
        warns = offer.grave or offer.group in ("undo", "override") or form.warns
        if warns or form.asks or form.invites_words or (offer.asks and offer.group != "play"):
            self.open(form)
        else:
            form.send()

    def sit(self, seat: str, scene: str = "") -> None:
        self.session.mark_read()
        self.session.sit(seat, scene)
        self._modes = [self._moves]
        self._moves.refresh()
        self._moves.rewind()

    def _made(self) -> None:
        """Opens the sheet of the character who has just been made."""
        known = set(sheet_ids(self.session))
        self._acted()
        if made := [id for id in sheet_ids(self.session) if id not in known]:
            self.open(SheetPage(self.session, made[0], self.open, self.take))

    def _acted(self) -> None:
        self._modes = [mode for mode in self._modes if not mode.closed]
        self._catch_up()
        self._moves.rewind()
        # The one thing that the table now waits for is laid open, which saves a key.
        if self._modes == [self._moves] and (prompt := self._moves.only_prompt):
            others = self._moves.others
            form = Form(self.session, prompt, self._acted, others)
            if form.asks and (form.rolls or not others):
                self.open(form)

    def _catch_up(self) -> bool:
        try:
            if not self.session.catch_up():
                return False
        except Unavailable as trouble:
            self._notice = str(trouble)
            return True
        for mode in self._modes:
            mode.refresh()
        if self._modes[-1].closed:
            self._notice = "That is no longer on offer: the table has changed."
        self._modes = [mode for mode in self._modes if not mode.closed]
        return True

    def _short_cut(self, key: str) -> None:
        session, mode = self.session, self._modes[-1]
        if key == "escape" or (key in _HELP and isinstance(mode, pages.Help)):
            mode.closed = mode is not self._moves
        elif key in ("tab", "s-tab") or key in _PAGES:
            self._turn_page(key)
        elif key in _VERBS:
            self._take_verb(_VERBS[key])
        elif key in _RULES:
            # Imported here, so that a table opens without the libraries that search and draw them.
            from tableside.terminal.modes.rules import rules_index

            self.open(rules_index(session, self.open))
        elif key == "d":
            session.real_dice = not session.real_dice
        elif key == " ":
            session.let_a_bot_move(now=True)
        elif key == "q":
            self.finished = True
        elif opened := self._opened_by(key, mode):
            self.open(opened)

    def _opened_by(self, key: str, mode: Mode) -> Mode | None:
        session = self.session
        match key:
            case "m":
                return offers.AllOffers(session, self.take)
            case "e" if offers.shows_editor(session):
                return offers.Offers("Edit", session, offers.edit_offers, self.take)
            case "e" | "v":
                self._modes = [one for one in self._modes if not isinstance(one, SheetPage)]
                return sheet_menu(session, self.open, self.take)
            case "w":
                return seat_menu(session, self.sit, self.open)
            case "b":
                return prepare_menu(session, partial(self.sit, session.viewer.seat.id))
            case "a":
                return atlas_index(session, self.open)
            case "l" if not isinstance(mode, RecapPage):
                return RecapPage(session)
            case "*":
                return star_menu(session)
            case "x" | "N":
                return (erase_menu if key == "x" else note_menu)(session, self.open)
            case "right" if isinstance(mode, offers.Offers) and mode.offer:
                mode.closed = mode is not self._moves
                return Form(session, mode.offer, self._acted)
            case "c-f" if isinstance(mode, Form):
                return Menu("Go to a question", mode.questions(), search=True)
        return pages.Help(mode.explain) if key in _HELP else None

    def _take_verb(self, verb: str) -> None:
        offer = next((offer for offer in self.session.offers if offer.verb == verb), None)
        if offer is None and self.session.scene and verb != "undo":
            raise Refusal("That is done at the live table. Press b to go back to it.")
        if offer is None:
            raise Refusal(_MISSING.get(verb, "This game does not have that."))
        self.open(Form(self.session, offer, self._acted))

    def _turn_page(self, key: str) -> None:
        """Turns the page. The table's screen comes before the first page and after the last."""
        mode, names = self._modes[-1], ("", *pages.NAMES)
        now = mode.name if isinstance(mode, pages.TablePage) else ""
        name = _PAGES.get(key) or names[(names.index(now) + (key == "tab" or -1)) % len(names)]
        mode.closed = bool(now)
        if name not in ("", now):
            self.open(pages.TablePage(self.session, name))
