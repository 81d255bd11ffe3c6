"""A stored table, played by blocking calls. It is safe beside a server on the same store."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Self
from weakref import WeakKeyDictionary

from tableside.engine.note_edits import as_read
from tableside.engine.plugin.installed import load_game
from tableside.engine.record import Record
from tableside.engine.referee import Changes, Referee
from tableside.engine.upgrade import revive_entry
from tableside.log.appends import Append
from tableside.log.credentials import Credential
from tableside.log.entry import Entry
from tableside.log.line import ERASED, Line
from tableside.log.outbox import CONNECTED, DISCONNECTED, Outbox
from tableside.log.pictures import StoredPictures
from tableside.log.read_marks import StoredReadMarks
from tableside.log.rows import size_of
from tableside.log.store import RECENT, Store
from tableside.log.story import StoryPage
from tableside.log.usage import check_room
from tableside.refusal import Refusal
from tableside.table.appending import append_of, request_key
from tableside.table.commit_loop import Decide, commit_blocking
from tableside.table.erasing.choices import ErasureChoices, ErasurePreview
from tableside.table.erasing.cursor import VERB, LogCursor
from tableside.table.erasing.erasure import Erasure, attempts, finish_owed
from tableside.table.journal.chapters import Journal, Landmarks
from tableside.table.new_tables import create_table
from tableside.table.opening import open_referee, upgrading
from tableside.table.pictures.erasing import erase_picture, fate_of_picture, goes_with
from tableside.table.pictures.records import PICTURE_ID, Picture
from tableside.table.pictures.serving import NoSuchPicture, address_in_file
from tableside.table.scenes.upgrading import gathering
from tableside.table.seat_api import SeatApi
from tableside.table.seat_requests import SeatRequest, remove_by_id
from tableside.table.seats import seating

# An erasure gives a table a new referee, and so its landmarks are read afresh.
_landmarks: WeakKeyDictionary[Referee, Landmarks] = WeakKeyDictionary()


class Campaign:
    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = table
        self.pictures = StoredPictures(store.database, table)
        self.read_marks = StoredReadMarks(store.database, table)
        self.posts_to_discord = False
        self.referee = self._open()
        """Replaced by `catch_up` after an erasure or a long absence."""
        if ending := self.end_of_void_requests():
            with suppress(Refusal):  # Another process has ended them, or nothing can be written.
                self.commit(ending)

    @classmethod
    def create(
        cls, store: Store, game: str, starter: str | bool = False, *, title: str = "", gm: str = ""
    ) -> Self:
        return cls(store, create_table(store, game, starter, title=title, gm=gm).table)

    @property
    def gm(self) -> str:
        """The id of the GM's seat."""
        return self.referee.gm.seat.id

    def act(
        self, seat: str, offer: str, answers: Mapping[str, object], request: str = ""
    ) -> Entry[Record] | None:
        """Answers an offer. None if this request was carried out before."""
        key = request_key(seat, request)
        return self.commit(SeatApi(self, seat).action(offer, answers, key), key)

    def join(self, name: str) -> str:
        """Seats a player, and gives the seat's id. `store.credentials.reissue` makes it a token."""
        entry = self.commit(lambda referee: seating(referee, name))
        assert entry
        return entry.writes[0].id

    def end_of_void_requests(self) -> Decide | None:
        """Gives the change that ends the requests for seats that can no longer be granted, if any.

        A request's token is gone once its seat has moved, and no export holds it.
        """
        requests = list(self.referee.state.of(SeatRequest).values())
        known = self.store.credentials.digests(self.table) if requests else set()
        void = [one.id for one in requests if one.device not in known]
        if not void:
            return None
        return lambda referee: referee.enact("end-return", "Expire", partial(remove_by_id, void))

    def commit(self, decide: Decide, request: str = "") -> Entry[Record] | None:
        """Stores and applies the entry that `decide` makes. None if `request` was done before."""
        self.catch_up()
        stored = commit_blocking(
            lambda: (entry := decide(self.referee), self.prepare(entry)),
            lambda append: self.store.append([append]) == [True],
            lambda: request and self.store.has_request(self.table, request),
            lambda: self.catch_up() != [],
        )
        if stored is None:
            return None
        entry, append = stored
        self.apply(entry, append.rows.size)
        return entry

    def prepare(self, entry: Entry[Record], credentials: Sequence[Credential] = ()) -> Append:
        """Makes an entry's rows, and refuses if its seat has no room left at the table."""
        append = append_of(self.table, entry, credentials)
        check_room(self._usage, entry.seat, append.rows.size, gm=self.gm)
        return append._replace(posts=True) if self.posts_to_discord else append

    def apply(self, entry: Entry[Record], size: int) -> Changes:
        """Takes in an entry that has been stored, and took `size` bytes."""
        self._usage[entry.seat] += size
        if entry.verb in (CONNECTED, DISCONNECTED):
            self.posts_to_discord = entry.verb == CONNECTED
        return self.referee.apply(entry)

    def story(self, seat: str, before: str | None = None) -> StoryPage:
        return SeatApi(self, seat).story_page(before)

    def heard_by(self, marks: Collection[str], before: str | None) -> StoryPage:
        return self.store.story.page(self.table, marks, before, through=self.referee.number)

    def line(self, seat: str, id: str) -> Line:
        """One line that a seat has heard."""
        _, line = self.store.story.line(self.table, self.referee.viewer(seat).marks, id)
        return as_read(line, self.referee.state)

    def journal(self, marks: Collection[str]) -> Journal:
        """The story as it was heard by these audiences. Making it reads the store."""
        referee = self.referee
        landmarks = _landmarks.setdefault(referee, Landmarks(self.store, self.table))
        return Journal(landmarks, marks, referee)

    def picture_addresses(self, marks: frozenset[str]) -> Callable[[str], str]:
        """Returns a lookup of the pictures that these marks see now, for a downloaded journal.

        Any thread may call it.
        """
        return partial(address_in_file, self.referee.state.records.copy(), marks, self.pictures)

    def preview_erasure(
        self, seat: str, line: str, texts: Collection[str] | None = None
    ) -> ErasurePreview:
        """Says what `erase` would take, and what else this seat could erase from the line."""
        cursor = LogCursor(self.store, self.table, self.referee.game)
        choices = ErasureChoices(cursor, self.referee.viewer(seat), line, texts)
        preview = choices.preview()
        if choices.origins and (fate := fate_of_picture(choices.line, self.referee, seat)):
            preview.summary += f" {fate}"
        return preview

    def erase(self, seat: str, line: str, texts: Collection[str] | None = None) -> None:
        """Erases words of a line for good. That is for whoever typed them, or the GM.

        `texts` are ids from `preview_erasure`. Without them, it takes what the line quotes.
        """
        self.catch_up()
        for erasure in attempts(lambda: self.begin_erasing(seat, line, texts)):
            erasure.commit()
        self.erase_picture_of_note(seat, line)
        self.catch_up()

    def erase_picture(self, seat: str, id: str) -> None:
        """Erases a picture for good, even a deleted one. That is for whoever brought it, or the GM.

        Call `catch_up` afterwards.
        """
        viewer, picture = self.referee.viewer(seat), self.referee.state.get(id)
        if isinstance(picture, Picture):
            is_theirs = viewer.sees(picture.audience)
        else:
            owner = self.pictures.owner(id) if PICTURE_ID.fullmatch(id) else None
            is_theirs = owner is not None and (viewer.is_gm or owner == seat)
        if not is_theirs:
            raise NoSuchPicture
        erase_picture(self.store, self.table, id, VERB)

    def erase_picture_of_note(self, seat: str, line: str) -> None:
        """Erases the picture of a note whose words have been erased, if nothing else shows it."""
        note = self.line(seat, line)
        if note.quote == ERASED and goes_with(note, self.referee, seat):
            self.erase_picture(seat, note.picture)

    def catch_up(self) -> list[Changes] | None:
        """Takes in what other processes have done. None if that took a new referee."""
        missed = self.missed()
        if missed is None:
            self.referee = self._open()
            return None
        return self.follow(missed)

    def missed(self) -> list[tuple[Entry[Record], int]] | None:
        """Reads the entries to `follow`, with their sizes. None if the table must be reopened."""
        number = self.referee.number
        behind = self.store.head(self.table) - number
        if not 0 <= behind <= RECENT:
            return None
        entries = list(self.store.entries(self.table, after=number)) if behind else []
        if any(entry.verb == VERB for entry in entries):
            return None
        return [(revive_entry(entry, self.referee.game), size_of(entry)) for entry in entries]

    def follow(self, entries: Sequence[tuple[Entry[Record], int]]) -> list[Changes]:
        return [self.apply(entry, size) for entry, size in entries]

    def begin_erasing(self, seat: str, line: str, texts: Collection[str] | None) -> Erasure | None:
        """Traces the words, while the table can be played. None if they have gone already."""
        was_cut_short = finish_owed(self.store, self.table)
        since = self.store.head(self.table)
        cursor = LogCursor(self.store, self.table, self.referee.game)
        choices = ErasureChoices(cursor, self.referee.viewer(seat), line, texts)
        if not choices.origins:
            if was_cut_short or (texts is None and ERASED in choices.line.text):
                return None
            raise choices.refusal
        erasure = Erasure(cursor, choices.origins, since)
        erasure.trace()
        return erasure

    def _open(self) -> Referee:
        while True:
            game, records, recent = self.store.snapshot(self.table)
            referee = open_referee(load_game(game), records, recent)
            log = partial(self.store.entries, self.table)
            upgrade = upgrading(referee, records) or gathering(referee, log)
            if upgrade is None:
                self._usage = self.store.usage(self.table)
                self.posts_to_discord = Outbox(self.store.database, self.table).is_connected()
                return referee
            self.store.append([append_of(self.table, upgrade)])
