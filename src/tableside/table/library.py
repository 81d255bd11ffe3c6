"""A whole table in Python, with no server."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom

from tableside.engine.ids import Clock, wall_clock
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.installed import load_game
from tableside.engine.record import GM_ONLY, Record
from tableside.engine.referee import Referee
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.log.opening import open_store
from tableside.log.pictures import PictureBytes, PicturesInMemory
from tableside.log.read_marks import ReadMarks, ReadMarksInMemory
from tableside.log.search import EntrySearch, LogSearch
from tableside.log.story import StoryPage
from tableside.refusal import Refusal
from tableside.table.adventures.adventure import SavedAdventure
from tableside.table.adventures.loading import load_adventure, loading_remarks
from tableside.table.adventures.pictures import pictures_of, with_pictures
from tableside.table.adventures.reading import read_adventure
from tableside.table.adventures.saving import save_adventure
from tableside.table.campaign import Campaign
from tableside.table.commit_loop import Decide
from tableside.table.following_orders import follow_orders
from tableside.table.house_rules import first_ruling
from tableside.table.lookup import find_table
from tableside.table.opening import new_referee
from tableside.table.pictures.carrying import bring_along
from tableside.table.player import Player
from tableside.table.seats import seating
from tableside.text.phrases import quoted

Folder = str | PathLike[str] | None


class Table:
    """A table in memory.

    >>> table = Table("contingency", starter=True, seed=1)
    >>> sam = table.join("Sam")
    >>> [line.text for line in sam.act("note", text="Ready.")]
    ['Sam:\\nReady.']
    """

    def __init__(
        self,
        game: str | Game,
        starter: str | bool = False,
        *,
        title: str = "",
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
        clock: Clock = wall_clock,
        strict: bool = False,
    ) -> None:
        """`starter` is a starter's name, or True for the first. A `seed` makes the dice repeat."""
        self.game = load_game(game) if isinstance(game, str) else game
        random = SystemRandom() if seed is None else Random(seed)
        self.referee, first, gm = new_referee(
            self.game, starter, title=title, random=random, clock=clock, strict=strict
        )
        self.entries = [first]
        self.pictures: PictureBytes = PicturesInMemory()
        self.read_marks: ReadMarks = ReadMarksInMemory()
        self.gm = Player(self, gm)
        if rules:
            self.commit(first_ruling(self.referee, rules))

    @staticmethod
    @contextmanager
    def open(name: str, data: Folder = None, database: str | None = None) -> Iterator["Table"]:
        """A saved table, by its id or title. Each action is saved, safely beside a server."""
        with open_store(None if data is None else Path(data), database) as store:
            yield _Saved(Campaign(store, find_table(store, name)))

    def __repr__(self) -> str:
        return f"<Table {self.title!r} of {self.game.title}>"

    @property
    def title(self) -> str:
        return self.referee.settings.title

    def join(self, name: str) -> Player:
        entry = self.enact(lambda referee: seating(referee, name))
        return Player(self, entry.writes[0].id)

    def player(self, name: str) -> Player:
        """Finds a player who has joined already."""
        seats = {v.seat.name: v.seat for v in self.referee.viewers.values()}
        if name not in seats:
            raise Refusal(f"Nobody here is called {quoted(name)}. There are: {', '.join(seats)}.")
        return Player(self, seats[name].id)

    def save(self, data: Folder = None, database: str | None = None) -> str:
        """Stores a copy among the saved tables, and gives its id."""
        with open_store(None if data is None else Path(data), database) as store:
            return store.create(self.game.name, self.title, self.entries, (), self.pictures)

    def save_adventure(self, *, as_it_stands: bool = False) -> SavedAdventure:
        """Gives the scenes, cast, party and atlas as a file's `text`, and what is `left_out`."""
        sight = self.referee.sight(self.referee.gm)
        saved = save_adventure(self.game, sight, as_it_stands=as_it_stands)
        return with_pictures(saved, self.referee.state, self.pictures)

    def load_adventure(self, text: str, *, show_pages: bool = False) -> list[str]:
        """Adds an adventure file's text, and says what the players can see of it."""
        adventure, remarks = read_adventure(self.game, text), list[str]()
        pictures = pictures_of(text)

        def load(play: Play) -> None:
            remarks[:] = loading_remarks(self.game, adventure, play)
            load_adventure(self.game, adventure, play, show_pages=show_pages)
            bring_along(lambda _: pictures, self.pictures, self.referee, play)
            play.whisper(GM_ONLY, f"{play.who} imported {adventure.title}.")

        self.enact(lambda referee: referee.enact("import", "Import", load, seat=self.gm.id))
        return remarks

    def enact(self, decide: Decide) -> Entry[Record]:
        """Commits an action, and then whatever standing orders answer to it."""
        entry = self._enact_alone(decide)
        follow_orders(self, self._enact_alone)
        return entry

    def _enact_alone(self, decide: Decide) -> Entry[Record]:
        self.commit(entry := decide(self.referee))
        return entry

    def commit(self, entry: Entry[Record]) -> None:
        self.entries.append(entry)
        self.referee.apply(entry)

    def lines(self) -> Iterator[Line]:
        """The whole story, with everyone's secrets."""
        return (line for entry in self.entries for line in entry.lines)

    def heard_by(self, marks: Collection[str], before: str | None) -> StoryPage:
        """Gives all that these audiences heard as one page, so no page comes before it."""
        hearers = frozenset(marks)
        heard = [line for line in self.lines() if not hearers.isdisjoint(line.audience)]
        return StoryPage([] if before else heard, None)

    def log_search(self) -> LogSearch | EntrySearch:
        return EntrySearch(self.entries)


class _Saved(Table):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.pictures = campaign.pictures
        self.read_marks = campaign.read_marks
        self.game = campaign.referee.game
        self.gm = Player(self, campaign.gm)

    @property
    def referee(self) -> Referee:  # type: ignore[override]
        self._campaign.catch_up()
        return self._campaign.referee

    def save(self, data: Folder = None, database: str | None = None) -> str:
        raise Refusal("This table is saved as it is played. `tableside export` makes a copy.")

    def _enact_alone(self, decide: Decide) -> Entry[Record]:
        entry = self._campaign.commit(decide)
        assert entry
        return entry

    def lines(self) -> Iterator[Line]:
        entries = self._campaign.store.entries(self._campaign.table)
        return (line for entry in entries for line in entry.lines)

    def heard_by(self, marks: Collection[str], before: str | None) -> StoryPage:
        self._campaign.catch_up()
        return self._campaign.heard_by(marks, before)

    def log_search(self) -> LogSearch:
        return LogSearch(self._campaign.store.database, self._campaign.table)
