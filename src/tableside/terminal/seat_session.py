"""One seat's time at a saved table: what it sees, and what it may do."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from tableside.bots.pacing import Pacing, Plan
from tableside.engine.forms.draft import OddsWanted
from tableside.engine.forms.fields import Preview
from tableside.engine.play import Play
from tableside.engine.record import EVERYONE, Character, Record
from tableside.engine.referee import Referee
from tableside.engine.seat import Seat
from tableside.engine.sheet import Sheet
from tableside.engine.sight import Sight
from tableside.engine.view import OfferView
from tableside.log.database import Unavailable
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.log.story import StoryPage
from tableside.refusal import Refusal, Stale
from tableside.table.bot_seats import go_solo
from tableside.table.campaign import Campaign
from tableside.table.commit_loop import Decide
from tableside.table.following_orders import follow_orders
from tableside.table.outline import Outline
from tableside.table.scenes.preparation import NoSuchScene
from tableside.table.seat_api import SeatApi
from tableside.table.seats import give


class SeatSession:
    def __init__(
        self, campaign: Campaign, who: Seat | Character, *, seed: int | None = None
    ) -> None:
        """Sits in a seat, or plays a character alone."""
        self.campaign = campaign
        self.game = campaign.referee.game
        self.real_dice = False
        """Whether forms stop to ask for the faces."""
        self._random = campaign.referee.random if seed is None else Random(seed)
        self._pacing = Pacing(Random(seed))
        self._plan: Plan | None = None
        self.sit(self.play_alone(who) if isinstance(who, Character) else who.id)

    @property
    def referee(self) -> Referee:
        return self.campaign.referee

    @property
    def seats(self) -> list[Seat]:
        return [viewer.seat for viewer in self.referee.viewers.values()]

    @property
    def scene(self) -> str:
        """The scene or person that the GM is preparing; blank at the live table."""
        return self._api.scene

    def outline(self) -> Outline:
        return self._api.outline()

    def story_before(self, line: str | None) -> StoryPage:
        return self._api.story_page(line)

    def sit(self, seat: str, scene: str = "") -> None:
        self.viewer = self.referee.viewer(seat)
        self._api = SeatApi(self.campaign, seat, scene)
        self._sheet_id = ""
        self._look()
        self.read = self.campaign.read_marks.of(seat) or self._last_line
        """The id of the last line before this seat's last action, or of its last visit."""
        self.mark_read()

    def mark_read(self) -> None:
        """Notes that this seat has seen the story so far. Call it on leaving the seat."""
        with suppress(Unavailable):
            self.campaign.read_marks.advance(self.viewer.seat.id, self._last_line)

    def open_sheet(self, id: str) -> None:
        """Keeps `sheet` and `sheet_offers` up to date for this character, from now on."""
        self._sheet_id = id
        self.sheet: Sheet | None = None
        self.sheet_offers: list[OfferView] = []
        with suppress(Stale):
            view = self._api.sheet_view(id, fields=False)
            self.sheet, self.sheet_offers = view.sheet, view.offers

    def catch_up(self) -> bool:
        """Takes in what was done since the last look, and says whether there was anything."""
        self.campaign.catch_up()
        if self.referee.number == self._number:
            return False
        self._look()
        return True

    def preview(
        self, offer: OfferView, answers: Mapping[str, object], detail: bool = False
    ) -> Preview:
        return self._api.draft(offer.id, answers, OddsWanted(detail=detail)).preview()

    def act(self, offer: OfferView, answers: Mapping[str, object]) -> None:
        self.commit(self._api.action(offer.id, answers))
        self.read = self._last_line

    def star(self, line: Line, starred: bool) -> None:
        self.commit(self._api.starring(line, starred))

    def edit_note(self, line: Line, text: str) -> None:
        self.commit(self._api.editing(line, text))

    def commit(self, decide: Decide) -> None:
        """Commits an action, and then whatever standing orders answer to it."""
        self._commit_alone(decide)
        follow_orders(self.campaign, self._commit_alone)

    def _commit_alone(self, decide: Decide) -> None:
        def with_our_dice(referee: Referee) -> Entry[Record]:
            referee.random = self._random
            return decide(referee)

        self.campaign.commit(with_our_dice)

    def play_alone(self, character: Character) -> str:
        """Gives all else to bots, and returns the seat of this character's player."""

        def go(play: Play) -> None:
            go_solo("Player", play)
            seat = next(seat for seat in play.all(Seat) if seat.role == "player" and not seat.bot)
            give(character, seat, play)

        self.commit(lambda referee: referee.enact("solo", "Play alone", go))
        return self.referee.players[character.id].id

    @property
    def bot_is_due(self) -> bool:
        return self._plan is not None

    def let_a_bot_move(self, *, now: bool = False) -> None:
        """Makes a bot's planned move, once people have had time to read, or else `now`."""
        plan = self._plan
        if plan and (now or plan.seconds_left() <= 0):
            self._plan = None
            # A server's bots, or a person, may have got in first.
            with suppress(Refusal):
                self.commit(plan.decide)

    def called(self, id: str) -> str:
        """The name of a record that this seat can see."""
        record = self._shown.sight(self.viewer).find(Record, id)
        return record.called if record else ""

    @property
    def _last_line(self) -> str:
        return self.story.lines[-1].id if self.story.lines else ""

    def _look(self) -> None:
        referee = self.referee
        # A seat that is removed while someone sits in it must not leave them in the GM's.
        viewer = self.viewer = referee.viewer(self.viewer.seat.id)
        try:
            self._shown = self._api.referee
        except NoSuchScene:
            self._api, self._shown = SeatApi(self.campaign, viewer.seat.id), referee
        self.offers = self._api.offers(fields=False)
        self.open_sheet(self._sheet_id)
        self.panels, self.steps = self._api.panels(), self._api.steps()
        self.story = self._api.story_page()
        self._number = referee.number
        self._plan = self._pacing.plan(referee)


def party_of(referee: Referee) -> list[Character]:
    return Sight(referee.state, frozenset(EVERYONE)).party(Character)
