"""Which aspects a character can invoke on a roll, and who pays whom for it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tableside.kit import Play, Sight, counted
from tableside.kit.maps import Token
from tableside.kit.text import shorten

from .aspect import Aspect, AspectKind, Boost, Taggable
from .conflict import Conflict
from .points.pool import spend, spendable
from .roll import Deed, Roll
from .rules import edition_of
from .sheet import Sheet

INVOKE_BONUS = 2
FREE_USE = "free-"
"""Starts the note, in a roll's `used`, of an aspect that was invoked for nothing."""


class Tag(NamedTuple):
    """An aspect within reach. `key` is a record's id, or names a line on a sheet."""

    key: str
    text: str
    whose: str
    free: bool = False
    owner: str = ""
    """The opponent who is paid when a Fate point is spent on it."""
    rerolls: bool = True

    @property
    def use(self) -> str:
        return FREE_USE + self.key if self.free else self.key


class Tags:
    """The aspects that a character can afford, and has not used, on one roll."""

    def __init__(self, who: str, roll: Roll, deed: Deed, sight: Sight) -> None:
        self._sight = sight = sight.public()
        self._roll, self._deed = roll, deed
        self._sheet = sight.get(Sheet, who)
        other = roll.defender if who == roll.actor.who else roll.actor
        self._rival = sight.get(Sheet, other.who) if other else None
        self._used = [key for user, key in roll.used if user == who]
        self._stacks = edition_of(sight) != "sotc"
        self._alike: dict[tuple[str, str], list[Taggable]] = {}
        for aspect in sight.all(Taggable):
            self._alike.setdefault((aspect.on, aspect.text), []).append(aspect)

    def __iter__(self) -> Iterator[Tag]:
        """Yields the aspects, the free ones first."""
        yield from self._placed(free=True)
        yield from self._paid()

    def any(self) -> bool:
        return next(self._paid(), None) is not None or self.any_free()

    def any_free(self) -> bool:
        return next(self._placed(free=True), None) is not None

    def _paid(self) -> Iterator[Tag]:
        if spendable(self._sheet, self._sight):
            yield from self._written(self._sheet, "Yours")
            yield from self._placed(free=False)
            if rival := self._rival:
                yield from self._written(rival, f"On {rival.name}", rival.id)

    def _written(self, sheet: Sheet, whose: str, owner: str = "") -> Iterator[Tag]:
        """Yields a sheet's own aspects, but for any that a maneuver has also placed on it."""
        for line, text in enumerate(sheet.aspects):
            key = f"{sheet.id}-{line}"
            if key not in self._used and (sheet.id, text) not in self._alike:
                yield Tag(key, shorten(text, 120), whose, owner=owner)

    def _placed(self, *, free: bool) -> Iterator[Tag]:
        sheet, rival, helps = self._sheet, self._rival, None
        for aspect in self._sight.all(Taggable):
            if aspect.is_free_for(sheet.side) != free or not self._is_unused(aspect, free):
                continue
            key = aspect.id
            if isinstance(aspect, Boost):
                if free:
                    yield Tag(key, aspect.called, "Boost", free)
            elif aspect.on in ("", sheet.id):
                yield Tag(key, aspect.called, "Yours" if aspect.on else "Around you", free)
            elif rival and aspect.on == rival.id:
                yield Tag(key, aspect.called, f"On {rival.name}", free, rival.id)
            elif other := self._sight.find(Sheet, aspect.on):
                # An ally's preparation is shared, but only its free tag.
                if free and aspect.holder == other.side and other.in_play:
                    yield Tag(key, aspect.called, f"On {other.name}", free)
            elif isinstance(aspect, Aspect):
                helps = helps or self._helpful_zones()
                if aspect.on in helps.get(aspect.kind, ()):
                    rerolls = aspect.kind == "plain"
                    yield Tag(key, aspect.called, "Around you", free, rerolls=rerolls)

    def _is_unused(self, aspect: Taggable, free: bool) -> bool:
        """Says whether an aspect can still be invoked on this roll.

        Fate Core's free invokes stack, and one paid invoke goes on top. Spirit of the Century
        allows one use in all. Records with the same words on the same thing are one aspect.
        """
        if isinstance(aspect, Boost) or (free and self._stacks):
            return True
        same = self._alike[aspect.on, aspect.text]
        if not free and (
            aspect is not same[0] or any(one.is_free_for(self._sheet.side) for one in same)
        ):
            return False
        uses = {one.id for one in same}
        if not self._stacks:
            uses |= {FREE_USE + id for id in uses}
        return uses.isdisjoint(self._used)

    def _helpful_zones(self) -> dict[AspectKind, tuple[str | None, ...]]:
        """Returns the zones in which each kind of aspect helps."""
        conflict = self._sight.find(Conflict, self._roll.conflict)
        tokens = self._sight.all(Token)
        zones = {t.who: t.zone for t in tokens if t.map == conflict.map} if conflict else {}
        ours, theirs = zones.get(self._sheet.id), zones.get(self._rival.id) if self._rival else None
        acts = self._sheet.id == self._roll.actor.who and self._deed.takes_turn
        return {
            "plain": (ours, theirs, self._deed.place),
            "cover": (ours,) if not acts and theirs not in (None, ours) else (),
            "superior": (ours,) if acts else (),
            "unsteady": (theirs,),
        }


def pay_for(play: Play, who: str, key: str, owner: str = "") -> str:
    """Spends a free tag if the character's side has one, or else a Fate point, and says which."""
    sheet, aspect = play.get(Sheet, who), play.find(Taggable, key)
    if aspect and (isinstance(aspect, Boost) or aspect.is_free_for(sheet.side)):
        return spend_free_tag(play, aspect)
    spend(play, who, 1)
    if owner:
        creditor = play.get(Sheet, owner)
        play.change(creditor, owed=creditor.owed + 1)
    return "1 Fate point"


def spend_free_tag(play: Play, aspect: Taggable) -> str:
    """Uses up a boost, or one of an aspect's free tags, and says which."""
    if isinstance(aspect, Boost):
        play.remove(aspect)
        return "a boost"
    play.change(aspect, free=aspect.free - 1)
    return "a free tag"


def pay_out(play: Play, ids: Iterable[str]) -> None:
    """Hands over the Fate points that were spent on these characters' aspects."""
    for id in ids:
        if (sheet := play.find(Sheet, id)) and sheet.owed:
            play.change(play.put(sheet.paid(sheet.owed)), owed=0)
            points = counted(sheet.owed, "Fate point")
            play.whisper(sheet.audience, sheet.does(f"gain {points} for being tagged."))
