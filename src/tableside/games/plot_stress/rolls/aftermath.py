"""What a win brings: Stress for the loser, and perhaps a Complication eased."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Id, Offer, Play, Sight, Step

from ..complication import Complication
from ..distinction import SUGGESTED_STRESS
from ..ladder import Track, step_down, step_up
from ..reference import REFERENCE
from ..sheet import COMBINED, STRESS_TRACKS, Detail, Npc, Person, Sheet
from ..traits import ask_size
from .roll import Roll
from .rolling import Rolling


class Easing(Rolling, frozen=True, kw_only=True, tag="plot-stress.easing/1"):
    """An Extraordinary Success over a pool that held Complications may weaken one of them."""

    winner: Id
    complications: tuple[Id, ...]

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.winner,)

    def heading(self, sight: Sight) -> str:
        return "An Extraordinary Success weakens a Complication"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        for one in _still_there(sight, self.complications):
            stress, die = step_up(one.stress), step_down(one.die)
            yield Offer(
                "ease-stress",
                f"{one.name}: "
                + (f"d{stress} Plot Stress" if stress <= one.die else "overcome it"),
                self.winner,
                partial(_add_stress, one),
                about=one.id,
                help="Steps up its Plot Stress. It is gone when that passes its die.",
            )
            yield Offer(
                "ease-die",
                f"{one.name}: " + (f"down to d{die}" if die else "down to nothing"),
                self.winner,
                partial(one.step_down, keep_stress=False),
                about=one.id,
                help="Steps down its die, and clears any Plot Stress that it has.",
            )
        yield Offer("leave-it", "Leave it", self.winner, lambda play: None)


def _still_there(sight: Sight, ids: tuple[str, ...]) -> list[Complication]:
    return [one for id in ids if (one := sight.public().find(Complication, id))]


def _add_stress(complication: Complication, play: Play) -> None:
    complication.set_stress(play, step_up(complication.stress))


def easing(sight: Sight, winner: str, beaten: Roll) -> Easing | None:
    if sight.find(Sheet, winner) and _still_there(sight, beaten.complications):
        return Easing(winner=winner, complications=beaten.complications)
    return None


class Stressing(Rolling, frozen=True, kw_only=True, tag="plot-stress.stressing/1"):
    """The winner says which of five tracks the Stress lands on."""

    winner: str
    loser: Id
    effect: int
    extraordinary: bool = False
    then: Easing | None = None

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.loser, self.winner)

    def heading(self, sight: Sight) -> str:
        steps = ", and at least two steps" if self.extraordinary else ""
        return f"{sight.get(Person, self.loser).does('takes', 'take')} d{self.effect} Stress{steps}"

    def without(self, gone: str) -> Self | None:
        """Keeps the step when its winner is deleted, and the GM then names the Stress."""
        if gone == self.winner:
            return structs.replace(self, winner=GM, then=None)
        return super().without(gone)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer(
            "stress",
            "Name the Stress",
            self.winner,
            form=self._ask,
            help=REFERENCE.help("Stress"),
            ruling=True,
        )

    def _ask(self, ask: Ask) -> Effect:
        loser = ask.sight.get(Person, self.loser)
        return partial(self._land, loser, _ask_track(ask, loser, self.effect, self.extraordinary))

    def _land(self, loser: Person, track: Track, play: Play) -> Step | None:
        set_stress(loser, track, play)
        return self.then


def _ask_track(ask: Ask, loser: Person, effect: int, extraordinary: bool) -> Track:
    """Asks which track is hit, and returns it with the Stress on it."""

    def hit(name: str) -> Track:
        return loser.track(name).take(effect, extraordinary=extraordinary)

    def choice(name: str) -> Choice[str | None]:
        before, after = loser.track(name), hit(name)
        was = f"from d{before.rating}" if before.rating else ""
        hint = "stressed out" if after.overcome else was
        return Choice(name, name, hint, die=after.rating)

    room = len(loser.stress) < STRESS_TRACKS
    names = [*(one.name for one in loser.stress), *(SUGGESTED_STRESS if room else ())]
    known = dict.fromkeys(loser.track(name).name for name in names)
    choices = [choice(name) for name in known]
    if room and "other" not in known:
        choices.append(Choice(None, "Something else…", value="other"))
    name = ask.one_of("track", "Which Stress?", choices, default=choices[0].item)
    ask.confirm = "Deal it"
    return hit(
        name if name is not None else ask.text("name", "Called", example="Ashamed") or COMBINED
    )


def set_stress(person: Person, track: Track, play: Play) -> None:
    play.change(person, stress=play.get(Person, person.id).stress_with(track))
    if track.overcome and not person.track(track.name).overcome:
        return  # `tell_when_stressed_out` says so.
    if track.rating:
        sentence = f"{person.does('has', 'have')} d{track.rating} {track.die_name}."
    else:
        sentence = f"{person.does('is', 'are')} clear of {track.die_name}."
    play.whisper(person.audience, sentence)


def tell_when_stressed_out(play: Play, before: Person | None, after: Person | None) -> None:
    """Announces that Stress has passed a cap, whether by a roll or by an edit."""
    if not before or not after or not after.out:
        return
    were = [track.name for track in before.tracks if track.overcome]
    for track in after.tracks:
        if track.overcome and track.name not in were:
            sentence = f"{after.does('is', 'are')} stressed out: {track.name} is past d{track.cap}."
            _tell_out(after, sentence, "Stressed out", play)


def _tell_out(person: Person, sentence: str, moment: str, play: Play) -> None:
    play.whisper(
        person.audience,
        sentence,
        style="result",
        mood="good" if person.npc else "bad",
        about=person.id,
        moment=moment,
    )


def drop_minion(mob: Npc, play: Play) -> None:
    """Takes a minion from a mob. Ruling: the smallest die goes first, and the mob with its last."""
    left = sorted(mob.minions, reverse=True)[:-1]
    play.change(mob, minions=tuple(left), beaten=not left)
    if left:
        play.whisper(mob.audience, f"{mob.name}: one drops, leaving {len(left)}.")
    else:
        _tell_out(mob, f"{mob.name}: the last one drops.", "Taken out", play)


def deal_stress(play: Play, blow: Stressing) -> Step | None:
    """Lands the Stress at once, unless there is a track to choose."""
    loser = play.get(Person, blow.loser)
    if not isinstance(loser, Npc) or loser.detail is Detail.FIVE_TRACKS:
        return blow
    if loser.detail.tracked:
        set_stress(loser, loser.worst.take(blow.effect, extraordinary=blow.extraordinary), play)
    elif loser.detail is Detail.THINNING_MOB:
        drop_minion(loser, play)
    else:
        play.change(loser, beaten=True)
        _tell_out(loser, f"{loser.does('is', 'are')} taken out.", "Taken out", play)
    return blow.then


def dealing_offers(person: Person, sight: Sight) -> Iterator[Offer]:
    if not isinstance(person, Npc) or person.detail.tracked:
        form, help = partial(_ask_dealt, person), "Stress that the story deals without a roll."
        yield Offer("deal-stress", "Deal Stress", GM, form=form, about=person.id, help=help)


def _ask_dealt(person: Person, ask: Ask) -> Effect:
    effect = ask_size(ask, "die", "How much?", 6)
    if isinstance(person, Npc) and person.detail is not Detail.FIVE_TRACKS:
        return partial(set_stress, person, person.worst.take(effect))
    return partial(set_stress, person, _ask_track(ask, person, effect, False))
