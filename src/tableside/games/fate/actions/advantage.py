"""Creating an advantage: a new aspect, a free tag on a known one, or finding a hidden one."""

from typing import ClassVar, Literal, Self

from msgspec import structs

from tableside.kit import Ask, Choice, Id, Play, Record, Sight, counted
from tableside.kit.maps import attach
from tableside.kit.text import shorten

from ..aspect import TAGGED_KINDS, Aspect, AspectKind, Boost, Taggable
from ..boosts import give_boost, reward_defence
from ..roll import WITH_STYLE, Alternative, Deed, Roll
from ..rules import edition_of
from ..sheet import MOST, Sheet, Side, opposite
from ..skills import Edition

Aim = Literal["new", "known", "hidden"]

AIMS: dict[Aim, str] = {
    "new": "Make a new aspect",
    "known": "Use a known aspect",
    "hidden": "Discover a hidden aspect",
}


class Maneuver(Deed, frozen=True, tag="maneuver"):
    on: Id
    text: str
    """The aspect's words. They are blank for a hidden one, which a public step must not name."""
    kind: AspectKind = "plain"
    aims_at: Aim = "new"
    backfires: bool = False
    """Whether the actor has chosen to place the aspect on a failure, for the other side's use."""

    aim: ClassVar[str] = "to gain the advantage"
    graded: ClassVar[bool] = True

    @property
    def needs(self) -> int:
        return 0 if self.aims_at == "known" else 1

    @property
    def place(self) -> str:
        return self.on

    def span(self, edition: Edition) -> tuple[int, int]:
        return (self.needs - 1, self.needs) if edition == "sotc" else (-WITH_STYLE, WITH_STYLE)

    def alternatives(self, roll: Roll, sight: Sight) -> tuple[Alternative[Self], ...]:
        if self.aims_at != "new" or roll.shifts >= 0:
            return ()
        help = "The aspect is true, but the other side gets its free tag."
        backfiring = structs.replace(self, backfires=True)
        return (Alternative("at-cost", "Place it anyway", help, backfiring),)

    def plain(self) -> Self:
        return structs.replace(self, backfires=False)

    def doing(self, roll: Roll, sight: Sight) -> str:
        verb = "study" if self.aims_at == "hidden" else "maneuver on"
        return roll.doer(sight).does(f"{verb} {self._subject(roll, sight)}")

    def settle(self, roll: Roll, play: Play) -> None:
        is_core = edition_of(play) != "sotc"
        if roll.shifts >= self.needs:
            self._succeed(roll, play, 2 if is_core and roll.shifts >= WITH_STYLE else 1)
            return
        self._fail(roll, play)
        if is_core and roll.shifts == 0:
            give_boost(play, roll.actor.who, "for the tie")
        reward_defence(roll, play)

    def _succeed(self, roll: Roll, play: Play, free: int) -> None:
        actor, subject, tags = roll.doer(play), self._subject(roll, play), counted(free, "free tag")
        if self.aims_at != "hidden":
            self._grant(play, actor.side, free)
            placed = f"place an aspect on {subject}, with {tags}"
            deed = placed if self.aims_at == "new" else f"gain {tags} on an aspect of {subject}"
            roll.tell(play, actor.does(deed), won=True, quote=self.text)
        elif found := self._first_hidden(play):
            # A secret aspect may come with a free tag for its finder, which is this one.
            free = max(free, found.free) if found.is_free_for(actor.side) else free
            attach(play, structs.replace(found, secret=False, free=free, holder=actor.side))
            deed = f"discover an aspect of {subject}, with {counted(free, 'free tag')}"
            roll.tell(play, actor.does(deed), won=True, quote=found.text)
        else:
            roll.tell(play, actor.does(f"find nothing hidden about {subject}"), won=True)
            give_boost(play, actor.id, "for knowing that")

    def _fail(self, roll: Roll, play: Play) -> None:
        actor, subject = roll.doer(play), self._subject(roll, play)
        if self.backfires or (self.aims_at == "known" and edition_of(play) == "core"):
            self._grant(play, opposite(actor.side), 1)
            deed = f"give the other side a free tag on an aspect of {subject}"
            roll.tell(play, actor.does(deed), won=False, quote=self.text)
            return
        deeds = {"new": "place an aspect on", "known": "use an aspect of", "hidden": "see through"}
        roll.tell(play, actor.does(f"fail to {deeds[self.aims_at]} {subject}"), won=False)

    def _grant(self, play: Play, side: Side, free: int) -> None:
        """Adds free tags to the aspect with these words. A record holds one side's tags, so a new
        one is made if the other side has some, or if the aspect is only written on a sheet."""
        same = [one for one in _lying_on(self.on, play.public()) if one.text == self.text]
        if self.aims_at == "new":
            same = [one for one in same if isinstance(one, Aspect) and one.kind == self.kind]
        if open := [one for one in same if one.holder == side or not one.free]:
            play.change(open[0], free=min(open[0].free + free, MOST), holder=side)
            return
        aspect = Aspect(text=self.text, on=self.on, kind=self.kind, free=free, holder=side)
        if same and isinstance(model := same[0], Aspect):
            aspect = structs.replace(aspect, kind=model.kind, rating=model.rating)
        play.put(aspect)

    def _first_hidden(self, play: Play) -> Aspect | None:
        """Returns a hidden aspect, but none that waits for a map which is itself still hidden."""
        hidden = (one for one in play.all(Aspect) if one.secret and one.on == self.on)
        in_sight = play.public().find
        return next(
            (one for one in hidden if all(in_sight(Record, id) for id in one.anchors())), None
        )

    def _subject(self, roll: Roll, sight: Sight) -> str:
        if self.on == roll.actor.who:
            return "themselves"
        return sight.get(Record, self.on).called if self.on else "the scene"


def _lying_on(on: str, sight: Sight) -> list[Taggable]:
    """Returns the aspects on something that can be tagged more than once."""
    return [
        one
        for one in sight.all(Taggable)
        if one.on == on and not isinstance(one, Boost)
        if not isinstance(one, Aspect) or one.kind in TAGGED_KINDS
    ]


def known_aspects(on: str, sight: Sight) -> list[str]:
    """Returns the words of each aspect on a character, a zone or the scene."""
    sheet = sight.find(Sheet, on)
    texts = (*(one.text for one in _lying_on(on, sight)), *(sheet.aspects if sheet else ()))
    return [*dict.fromkeys(texts)]


def ask_known(ask: Ask, on: str, *, tucked: bool = False) -> Maneuver:
    texts = known_aspects(on, ask.sight.public())
    choices = [Choice(text, shorten(text, 120), value=shorten(text, 120)) for text in texts]
    text = ask.one_of("known", "The aspect", choices, default=texts[0], tucked=tucked)
    return Maneuver(on, text, aims_at="known")
