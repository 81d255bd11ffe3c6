"""Between the rolls: rest, the end of a scene, and the end of a session."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from msgspec import structs

from tableside.kit import (
    GM,
    Ask,
    Choice,
    Effect,
    Id,
    Offer,
    Play,
    Scene,
    Sight,
    Step,
    item_keys,
    named,
)
from tableside.kit.text import listed

from .complication import in_play
from .ladder import step_down, step_up
from .plot_points import Purse
from .plot_track import PlotTrack
from .reference import REFERENCE
from .rolls.habit import Habit
from .rolls.ones import lapse
from .sheet import Person, Sheet, Stress
from .traits import Lasts, Trait


def rest_offers(sight: Sight) -> Iterator[Offer]:
    if stressed := [one for one in sight.public().all(Person) if one.worst.rating]:
        help = REFERENCE.help("Rest")
        yield Offer(
            "rest",
            "Rest",
            GM,
            form=partial(_ask_rest, stressed),
            help=help,
            ruling=True,
            weight="quiet",
        )


def _ask_rest(stressed: list[Person], ask: Ask) -> Effect:
    usual = [one for one in stressed if not one.npc] or stressed
    return partial(_rest, ask.some_of("who", "Who rests?", named(stressed), least=1, default=usual))


def _rest(resting: tuple[Person, ...], play: Play) -> None:
    for person in resting:
        eased = tuple(Stress(one.name, step_down(one.rating)) for one in person.stress)
        play.change(person, stress=eased)
    play.announce(f"Rest steps down all the Stress of {listed(one.name for one in resting)}.")


def _expire(play: Play, lasts: Lasts) -> None:
    """Ends the tracks and traits that last this long, and renews Distinctions with this limit.

    A hidden track has not begun, and stays. A track that lasts for a scene is put away with it.
    """
    ended = []
    for track in play.public().all(PlotTrack):
        if track.lasts is lasts and track.kept_with == "table":
            play.delete(track)
            ended.append(track.name)
    for sheet in play.all(Sheet):
        ended += (trait.name for trait in sheet.traits if trait.lasts is lasts)
        traits = tuple(one for one in sheet.traits if one.lasts is not lasts)
        renewed = tuple(
            structs.replace(one, used=False) if one.limit.value == lasts.value else one
            for one in sheet.distinctions
        )
        play.change(sheet, traits=traits, distinctions=renewed)
    if ended:
        play.announce(f"Over with the {lasts}: {listed(ended)}.", style="aside")


def scene_ends(play: Play, scene: Scene) -> None:
    """Closes a scene. Ruling: the stressed out come back, with that track at its cap."""
    _expire(play, Lasts.SCENE)
    lapse(play)
    for habit in play.all(Habit):
        play.remove(habit)
    for sheet in play.all(Sheet):
        if sheet.out:
            stress = tuple(Stress(one.name, min(one.rating, one.cap)) for one in sheet.tracks)
            play.change(sheet, stress=stress)
            play.announce(f"{sheet.name} is back on their feet, barely.", style="aside")


def session_ends(play: Play) -> None:
    """Closes a session. Ruling: the crew keep their Plot Points, at least one; the GM's reset."""
    _expire(play, Lasts.SCENE)
    _expire(play, Lasts.SESSION)
    play.change(play.only(Purse), beyond=0)
    for sheet in play.all(Sheet):
        play.change(sheet, plot_points=max(1, sheet.plot_points))
        if any(trait.challenged for trait in sheet.traits):
            play.put(Reflecting(sheet=sheet.id))


class Reflecting(Step, frozen=True, kw_only=True, tag="plot-stress.reflecting/1"):
    """Each challenged Value is rewritten and restored, or its steps move to other Values."""

    sheet: Id

    holds_result: ClassVar[bool] = False

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Sheet, self.sheet).name} thinks over a challenged Value"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        sheet = sight.get(Sheet, self.sheet)
        place = next((n for n, trait in enumerate(sheet.traits) if trait.challenged), None)
        if place is None:  # The GM has edited the challenge away.
            yield Offer("carry-on", "Carry on", sheet.id, lambda play: None)
            return
        value = sheet.traits[place]
        yield Offer(
            "rewrite",
            f"Rewrite {value.name}, back at d{value.whole}",
            sheet.id,
            form=partial(self._ask_statement, sheet, place),
            help="Say what you believe now, and the Value is restored.",
        )
        others = {
            n: trait
            for n, trait in enumerate(sheet.traits)
            if n != place and trait.set == value.set and trait.whole < 12
        }
        if value.lost and others:
            yield Offer(
                "move-step",
                f"Leave {value.name} lower, and raise another",
                sheet.id,
                form=partial(self._ask_other, sheet, place, others),
                help="A step that this Value lost goes to another.",
                basis=value.lost,
            )

    def _ask_statement(self, sheet: Sheet, place: int, ask: Ask) -> Effect:
        value = sheet.traits[place]
        statement = ask.text("statement", f"{value.name}, now", default=value.statement)
        return partial(self._restore, place, statement)

    def _restore(self, place: int, statement: str, play: Play) -> Step | None:
        sheet = play.get(Sheet, self.sheet)
        value = sheet.traits[place]
        die = value.whole
        traits = sheet.traits_with(place, die=die, lost=0, locked=False, statement=statement)
        play.announce(f"{sheet.name}'s {value.name} is d{die} again.", quote=statement)
        return self._next(play.change(sheet, traits=traits))

    def _ask_other(self, sheet: Sheet, place: int, others: dict[int, Trait], ask: Ask) -> Effect:
        keys = item_keys(sheet.traits)
        choices = [
            Choice(n, one.name, die=step_up(one.die), value=keys[n]) for n, one in others.items()
        ]
        return partial(self._move, sheet, place, ask.one_of("value", "Raise", choices))

    def _move(self, sheet: Sheet, place: int, to: int, play: Play) -> Step | None:
        value, other = sheet.traits[place], sheet.traits[to]
        sheet = play.change(sheet, traits=sheet.traits_with(to, die=step_up(other.die)))
        sheet = play.change(
            sheet, traits=sheet.traits_with(place, lost=value.lost - 1, locked=False)
        )
        play.announce(f"{sheet.name} moves a step from {value.name} to {other.name}.")
        return self._next(sheet)

    def _next(self, sheet: Sheet) -> Step | None:
        return self if any(trait.challenged for trait in sheet.traits) else None

    def cancel(self, play: Play) -> None:
        """Restores the Values as they were written."""
        for place, trait in enumerate(play.get(Sheet, self.sheet).traits):
            if trait.challenged:
                self._restore(place, trait.statement, play)


def owed(sight: Sight) -> Iterator[str]:
    for one in sight.all(PlotTrack):
        if one.stress and not one.track.overcome:
            yield f"“{one.name}” stands at d{one.stress}, of d{one.cap}."
    for complication in in_play(sight):
        yield f"“{complication.name}” is still in play, at d{complication.die}."
    for sheet in sight.party(Sheet):
        if stress := [f"{one.name} d{one.rating}" for one in sheet.stress if one.rating]:
            yield f"{sheet.name} carries {listed(stress)}."
