"""A roll that has been made: what it comes to, and how it is shown and told."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import chain

from msgspec import Struct

from tableside.kit import Ask, Die, Handful, Play, Sight, counted
from tableside.kit.text import listed

from .attempt import Attempt, NotKnown
from .design.chances import Held, forecast
from .design.definition import RESULT, Band, key_of
from .design.formulas import Lookup, Value
from .design.rolls import Roll, Shown, Throw, bands_for, dice_owed, shown_by, throw_of, worked_out


class Rolled(Struct, frozen=True, omit_defaults=True, dict=True):
    """It holds faces and no result, from which a secret number could be worked out."""

    attempt: Attempt
    roll: Roll
    against: Throw | None
    """None if the roll is against a secret number."""
    faces: tuple[int, ...] = ()
    their_faces: tuple[int, ...] = ()

    @cached_property
    def shown(self) -> Shown:
        return shown_by(self.roll, self.faces)

    @property
    def owed(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The sizes of the dice that explosions call for next: the actor's, and those against."""
        return dice_owed(self.roll.throw, self.faces), dice_owed(self.against, self.their_faces)

    def opposed_by(self, sight: Sight) -> Throw:
        """Returns what the roll is against, or raises `NotKnown`."""
        if self.against:
            return self.against
        move = self.attempt.whole_move(sight)
        return throw_of(move.against, move, partial(self.attempt.look_up, sight))

    def to_beat(self, sight: Sight) -> int:
        against = self.opposed_by(sight)
        return shown_by(Roll(against), self.their_faces).value if against.dice else against.plus

    def look_ups(self, sight: Sight) -> Lookup:
        """Returns what names stand for in effects. An effect cannot then change `[Result]`."""
        shown = self.shown
        known = shown.tallies | {RESULT: shown.value - self.to_beat(sight)}

        def look_up(name: str) -> Value:
            key = key_of(name)
            return known[key] if key in known else self.attempt.look_up(sight, name)

        return look_up

    def bands(self, sight: Sight) -> list[Band]:
        shown = self.shown
        return bands_for(self.attempt.move.bands, shown.value - self.to_beat(sight), shown.tallies)

    def state_odds(self, ask: Ask, held: Held = ()) -> None:
        """States the odds of rolling, or with `held` of rolling again, if they are no secret."""
        if self.against is None:
            ask.remark("This is against a secret number. Only those who know it see the odds.")
        if ask.wants_odds:
            try:
                against = (
                    Throw(plus=self.to_beat(ask.sight)) if held else self.opposed_by(ask.sight)
                )
            except NotKnown:
                return
            ask.odds(forecast, self.roll, against, self.attempt.move.bands, held)

    def handfuls(self) -> tuple[Handful, ...]:
        mine = _handful("", self.roll, self.faces, "")
        if not self.against or not self.their_faces:
            return (mine,) if mine.dice else ()
        theirs = _handful("Against", Roll(self.against), self.their_faces, "against")
        return (mine, theirs) if mine.dice else (theirs,)

    def tell(
        self, deed: str, answers: str, bands: Sequence[Band], play: Play, *, is_final: bool
    ) -> None:
        """Tells the roll. Its band's words and its great moment wait until it is final."""
        band, *others = bands
        sentence, called = f"{deed}{answers}", listed([b.name for b in (band, *others) if b.name])
        if not self.attempt.move.dice:
            play.announce(f"{sentence}.", about=self.attempt.actor, mood=band.mood)
            return
        working = _in_words(self.roll.throw, self.shown.value)
        if self.against is None:
            working += " against a secret number"
        elif self.attempt.move.against != "":
            working += f" against {self.to_beat(play)}"
        play.announce(
            f"{sentence}: {working}. {called}." if called else f"{sentence}: {working}.",
            outcome=f"{deed}: {called or working}.",
            dice=self.handfuls(),
            style="result",
            mood=band.mood,
            missed=band.mood == "bad",
            about=self.attempt.actor,
            moment=_moment(band, *others) if is_final else "",
        )


def _moment(*bands: Band) -> str:
    return next((band.moment for band in bands if band.moment), "")


def _handful(label: str, roll: Roll, faces: tuple[int, ...], look: str) -> Handful:
    dice: Iterable[tuple[int, int, bool]]
    if roll.throw.explodes:
        dice = chain.from_iterable(worked_out(roll.throw, faces)[0].throws())
    else:
        dice = zip(roll.throw.sizes, faces, shown_by(roll, faces).counting, strict=True)
    return Handful(
        label, tuple(Die(size, face, "" if up else "dim") for size, face, up in dice), look
    )


def _in_words(throw: Throw, value: int) -> str:
    if not throw.dice:
        return f"no dice, for {value}"
    match throw.read:
        case "highest":
            return f"highest {value}"
        case "successes":
            return counted(value, "success", "successes")
        case "matches":
            return f"{value} of a kind"
    return f"{throw.request.read_as} = {value}"
