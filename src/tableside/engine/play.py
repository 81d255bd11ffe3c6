"""One action in the making: all that a rule may do to a table."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypedDict, TypeVar, Unpack

from msgspec import Struct, structs

from tableside.engine.ids import Ids
from tableside.engine.keys import content_key
from tableside.engine.record import EVERYONE, Audience, Character, Record, mentions
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.engine.state import Pending, State
from tableside.log.line import Handful, Line, Mood, Style
from tableside.refusal import Refusal

R = TypeVar("R", bound=Record)
C = TypeVar("C", bound=Character)

MOST_RECORDS = 50_000
_MOST_REACTIONS = 10 * MOST_RECORDS


class Watch(Struct, frozen=True, eq=False):
    kind: type[Record]
    react: Callable[["Play", Any, Any], None]


def watch(kind: type[R], react: Callable[["Play", R | None, R | None], None]) -> Watch:
    """Calls `react(play, before, after)` when any action, a GM's edit too, changes such a record.

    It runs after the verb, within the same entry. Undo runs no rule, so it does not call it.
    """
    return Watch(kind, react)


@lru_cache(maxsize=4096)
def _hearing(
    watches: tuple[Watch, ...], types: tuple[type, type]
) -> list[tuple[Callable[["Play", Any, Any], None], bool, bool]]:
    """The reactions to a change between two types, and whether each is given either version."""
    old, new = types
    found = ((one.react, issubclass(old, one.kind), issubclass(new, one.kind)) for one in watches)
    return [(react, had, has) for react, had, has in found if had or has]


class Telling(TypedDict, total=False):
    quote: str
    """A person's own words. They are shown apart from the sentence, which holds only names."""
    outcome: str
    """The sentence without its arithmetic. Screens show this, and fold the whole one beneath."""
    missed: bool
    """Whether it tells of a roll that failed, which a recap leaves out."""
    moment: str
    """Makes it a great moment, with this title of a word or two, in the line's `mood`."""
    dice: Sequence[Handful]
    style: Style
    mood: Mood
    about: str
    strikes: tuple[str, ...]


class Play(Sight):
    """Sees every record, hidden ones too. Nothing is changed until its entry has been stored."""

    __slots__ = (
        "_ids",
        "_pending",
        "_unsettled",
        "_watches",
        "answering",
        "concluded",
        "is_edit",
        "lines",
        "marks",
        "preparing",
        "random",
        "remarks",
        "revealed",
        "seat",
        "undoes",
    )

    def __init__(
        self, state: State, seat: Seat | None, ids: Ids, watches: Sequence[Watch], random: Random
    ) -> None:
        self._pending = Pending(state)
        super().__init__(self._pending, None)
        self._ids = ids
        self._watches = tuple(watches)
        self._unsettled: deque[tuple[Record | None, Record | None]] = deque()
        self.seat = seat
        """Who acts; None if that is anonymous, or the table itself."""
        self.random = random
        """The generator of the roll box. A game does not use it: its dice are answers to offers."""
        self.is_edit = False
        """Whether a person is editing the table or keeping house, and not playing by its rules."""
        self.preparing = False
        """Set it on an action that changes only what is offstage. It has an undo of its own."""
        self.answering = ""
        """The id of the step that this action answers, if any."""
        """The ids of records whose deletion is the action's purpose, and so needs no warning."""
        self.concluded: set[str] = set()
        self.lines: list[Line] = []
        self.marks: tuple[str, ...] = ()
        self.remarks: list[str] = []
        """Sentences for the GM's preview of an edit. They are not stored."""
        self.revealed = False
        """Whether it told a secret, so that only the GM can undo it. A reveal sets it by itself."""
        self.undoes: tuple[str, ...] = ()

    @property
    def who(self) -> str:
        return self.seat.name if self.seat else "Someone"

    @property
    def pending(self) -> Pending:
        return self._pending

    @property
    def unsettled(self) -> Iterable[tuple[Record | None, Record | None]]:
        """The changes that watches have yet to hear of. A costly watch may wait for the last."""
        return self._unsettled

    def fork(self) -> "Play":
        """Starts another action, on a copy of what is on the table now. It is never stored."""
        self.new_id()  # Refuses if the table has no room for what the copy would make.
        records = self._pending.of(Record).values()
        return Play(State(records), self.seat, self._ids, self._watches, self.random)

    def having(self, kind: type[R], keys: Callable[[R], Iterable[str]], key: str) -> list[R]:
        """The records of a kind whose `keys` include `key`, from an index that is built once."""
        self.reads.add(content_key(kind))
        found = (self.find(kind, id) for id in self._pending.filed(kind, keys, key))
        return [one for one in found if one and key in keys(one)]

    def put(self, record: R) -> R:
        """Adds or replaces a record, and gives it back with its id."""
        if not record.id:
            record = structs.replace(record, id=self.new_id())
        self._write(record.id, record)
        return record

    def new_id(self) -> str:
        """An id for a record that is about to be added, or a Refusal if the table is full."""
        if len(self._pending.base.records) + len(self._pending.changes) >= MOST_RECORDS:
            raise Refusal(f"A table holds up to {MOST_RECORDS:,} things. Delete some first.")
        return self._ids.next()

    def change(self, record: R, **fields: Any) -> R:
        """Sets some fields on the latest version of a record."""
        return self.put(structs.replace(self.get(type(record), record.id), **fields))

    def move(self, record: Record) -> None:
        """Stores a record as it is put away or taken out. No watch hears of it."""
        self._write(record.id, record, watched=False)

    def discard(self, id: str) -> None:
        """Removes a record, even one that is put away. No watch hears of it."""
        self._write(id, None, watched=False)

    def remove(self, record: Record) -> None:
        self._write(record.id, None)

    def conclude(self, record: Record) -> None:
        """Removes a record that has served its purpose, so nobody is warned of a loss.

        A step whose result another step's answer has applied is one such.
        """
        self.concluded.add(record.id)
        self.remove(record)

    def delete(self, record: Record) -> None:
        """Removes a record, with every mention of it and whatever cannot do without it."""
        self.remove(record)
        for id in self._pending.mentioning(record.id):
            other = self._pending.get(id)
            if other and not (other.lasting or other.stored_with) and mentions(other, record.id):
                left = other.without(record.id)
                if left is None:
                    self.delete(other)
                else:
                    self.put(left)

    def introduce(self, character: C) -> C:
        """Puts a new character on the table, in the hands of the player who made them."""
        character = self.put(character)
        if self.seat and self.seat.role == "player" and not character.npc:
            seat = self.get(Seat, self.seat.id)
            self.change(seat, characters=(*seat.characters, character.id))
        return character

    def announce(self, sentence: str, **telling: Unpack[Telling]) -> None:
        self.whisper(EVERYONE, sentence, **telling)

    def whisper(self, audience: Audience, sentence: str, **telling: Unpack[Telling]) -> None:
        text = sentence.replace("\n", " ")
        if quote := telling.get("quote"):
            text += "\n" + quote
        about = self._pending.get(telling.get("about", ""))
        outcome = telling.get("outcome", "")
        line = Line(
            self._ids.next(),
            audience,
            text,
            telling.get("style", ""),
            telling.get("mood", ""),
            tuple(telling.get("dice", ())),
            self.seat.id if self.seat else "",
            about.id if about and about.audience in (EVERYONE, audience) else "",
            self.marks,
            telling.get("strikes", ()),
            "" if outcome == sentence else outcome.replace("\n", " "),
            telling.get("missed", False),
            moment=telling.get("moment", ""),
        )
        self.lines.append(line)

    def settle(self) -> None:
        """Lets the game's watches react to all that has changed so far."""
        for _ in range(_MOST_REACTIONS):
            if not self._unsettled:
                return
            before, after = self._unsettled.popleft()
            types: tuple[type, type] = type(before), type(after)
            for react, had, has in _hearing(self._watches, types):
                react(self, before if had else None, after if has else None)
        raise RuntimeError("The game's watches keep setting one another off.")

    def _write(self, id: str, record: Record | None, *, watched: bool = True) -> None:
        before = self._pending.get(id)
        if before == record or id in self._pending.changes:
            # The entry may list no write for it, and undo must still know that its value mattered.
            self.reads.add(id)
        if before == record:
            return
        if watched and before and record and before.audience != record.audience:
            self.revealed = True
        self._pending.write(id, record)
        if watched and self._watches:
            self._unsettled.append((before, record))
