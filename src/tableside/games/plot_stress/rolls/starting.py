"""The ways into a Test or a Contest: a player starts one, or the GM calls for one."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, Step, named

from ..complication import Complication
from ..plot_track import PlotTrack, Toward
from ..reference import REFERENCE
from ..sheet import Person, Sheet
from . import chances
from .aim import Test, ask_test
from .attempt import Opposing
from .contest import Raising
from .contest_pool import whole, whole_odds
from .rolling import busy, lapse_old_ones, ready, starting_weight
from .stakes import Stakes, ask_hidden_stakes, ask_stakes, keep_hidden


def starting_offers(sight: Sight) -> Iterator[Offer]:
    crew, offer = ready(sight), partial(Offer, help=REFERENCE.help("Test"), ruling=True)
    played, weight = sight.claimed(), starting_weight(sight)
    for sheet in crew:
        # An unclaimed sheet's buttons would crowd the GM's bar, so they sit on its card.
        about, form = "" if sheet.id in played else sheet.id, partial(_ask_own, sheet)
        yield offer("test", "Test", sheet.id, form=form, about=about, weight=weight)
    if crew:
        yield offer("call-test", "Call for a Test", GM, form=_ask_call)


def tackling_offers(goal: PlotTrack | Complication, sight: Sight) -> Iterator[Offer]:
    if goal.hidden or (
        isinstance(goal, PlotTrack) and (goal.toward is Toward.RUIN or goal.track.overcome)
    ):
        return
    term = "Complex Action" if isinstance(goal, PlotTrack) else "Removing a Complication"
    offer = partial(Offer, "tackle", "Tackle it", about=goal.id, help=REFERENCE.help(term))
    played = sight.claimed()
    for sheet in ready(sight):
        weight: Literal["quiet"] | None = None if sheet.id in played else "quiet"
        yield offer(sheet.id, form=partial(_ask_tackle, sheet, goal), weight=weight)


def _ask_own(sheet: Sheet, ask: Ask) -> Effect:
    test = ask_test(ask, sheet)
    stakes = ask.words("What are you trying?", name="stakes")
    ask.confirm = "Ask the GM to roll"
    return partial(_start, test, stakes)


def _ask_tackle(sheet: Sheet, goal: PlotTrack | Complication, ask: Ask) -> Effect:
    test = Test(sheet.id, goal.id)
    if ask.wants_odds:
        sight = ask.sight.public()
        pools = sheet.likely_pool(sight), test.likely_opposition(sight)
        ask.odds(chances.whole_action, *pools, goal.track, sheet.worst)
    return partial(_start, test, ask.words("How you go about it"))


def _ask_call(ask: Ask) -> Effect:
    crew = ready(ask.sight)
    sheet = ask.one_of("roller", "Who rolls?", named(crew), default=crew[0])
    test = ask_test(ask, sheet)
    stakes = ask.words("What is at stake?", name="stakes")
    oppose = Opposing(test=test).ask_pool(ask)

    def call(play: Play) -> Step | None:
        _start(test, stakes, play)
        return oppose(play)

    return call


def _start(test: Test, stakes: str, play: Play) -> Step:
    lapse_old_ones(play)
    # With no words it is no turning point, and would push the results out of a recap.
    style: Literal["stakes", ""] = "stakes" if stakes else ""
    play.announce(f"{test.title(play)}.", quote=stakes, style=style, about=test.roller)
    return Opposing(test=test)


def contest_offers(sight: Sight) -> Iterator[Offer]:
    engaged = busy(sight)
    people = sight.public().all(Person)
    free = [one for one in people if not (one.out or one.benched or one.id in engaged)]
    played, weight = sight.claimed(), starting_weight(sight)
    for person in free:
        rivals = [one for one in free if one is not person and not (one.npc and person.npc)]
        if rivals:
            # An unclaimed sheet's buttons would crowd the GM's bar, so they sit on its card.
            in_bar = person.id in played
            yield Offer(
                "contest",
                "Contest" if in_bar else "Start a Contest",
                person.id,
                form=partial(_ask_rival, person, rivals),
                about="" if in_bar else person.id,
                help=REFERENCE.help("Contest"),
                ruling=True,
                weight=weight,
            )


def _ask_rival(person: Person, rivals: list[Person], ask: Ask) -> Effect:
    rivals = sorted(rivals, key=lambda one: not one.npc)
    # The crew seldom take each other on while there is a foe.
    choices = [
        Choice(one.item, one.label, tucked=rivals[0].npc and not one.item.npc)
        for one in named(rivals)
    ]
    rival = ask.one_of("rival", "Against", choices, default=rivals[0], priced=True)
    side, other = (rival, person) if person.npc else (person, rival)
    stakes = ask_stakes(ask, Stakes(side.id), (side.name, other.name), tucked=True)
    hidden = ask_hidden_stakes(ask, side.id)
    wish = ask.words("What do you want?", name="stakes")
    if ask.wants_odds:
        ask.odds(whole_odds, whole((person, rival), [stakes, hidden], ask.sight))
    ask.confirm = f"Take on {rival.name}"
    return partial(_take_on, Raising(mover=person.id, other=rival.id, stakes=stakes), hidden, wish)


def _take_on(contest: Raising, hidden: Stakes, wish: str, play: Play) -> Step:
    lapse_old_ones(play)
    person, rival = contest.sides(play)
    sentence = f"{person.does('takes', 'take')} on {rival.name}. {contest.stakes_in_words(play)}"
    play.announce(sentence.strip(), quote=wish, style="stakes", about=person.id)
    keep_hidden(hidden, play)
    return contest
