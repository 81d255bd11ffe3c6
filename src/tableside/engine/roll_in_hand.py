"""The odds of the roll that is about to be made, as someone who only watches could work them out.

The form is run again on the watcher's own sight, so no figure depends on anything hidden from them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from tableside.engine.forms.draft import Draft, OddsWanted
from tableside.engine.forms.fields import Dice
from tableside.engine.forms.trial import Trial
from tableside.engine.record import GM, Character
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer

_MOST_ALTERNATIVES = 2
"""Of more forms than this, such as the actions of a turn, none is the obvious one to roll."""


class OpenForm(NamedTuple):
    """A form that a player has open, with their answers so far."""

    offer: str
    answers: Mapping[str, object]


class RollInHand(Struct, frozen=True, omit_defaults=True):
    label: str
    character: str = ""
    """The id of whoever would roll, if that is a character."""


def roll_in_hand(
    referee: Referee, viewer: Viewer, open_forms: Iterable[OpenForm]
) -> tuple[RollInHand, Draft] | None:
    """Finds the first open form that rolls dice and states odds, or else the first such prompt."""
    if not referee.settings.odds or referee.settings.paused:
        return None
    sight = referee.sight(viewer)
    for placed, answers in _candidates(referee, viewer, open_forms):
        offer = placed.offer
        trial = Trial(offer.form, sight, viewer.seat, answers)
        rolls = any(isinstance(field, Dice) for field in trial.fields)
        # The GM's choices are never followed, so odds that depend on them would be a guess.
        is_guess = offer.by == GM and bool(trial.priced)
        if rolls and trial.query and not trial.problems and not is_guess:
            roller = sight.find(Character, offer.by)
            draft = Draft(offer.form, sight, viewer.seat, answers, OddsWanted(prices=False))
            return RollInHand(offer.label, roller.id if roller else ""), draft
    return None


def _candidates(
    referee: Referee, viewer: Viewer, open_forms: Iterable[OpenForm]
) -> Iterator[tuple[PlacedOffer, Mapping[str, object]]]:
    sections = referee.sections
    answered = set()
    for form in open_forms:
        answered.add(form.offer)
        place = sections.layout.place_of(form.offer)
        made = sections.made(place, viewer) if place else None
        for placed in made.placed if made else ():
            if placed.id == form.offer and placed.group == "play":
                yield placed, form.answers
    shown = (sections.made(place, viewer) for place in sections.places(sections.layout.playing))
    prompts = [one for made in shown if made for one in made.placed if one.weight == "prompt"]
    forms = Counter(one.offer.by for one in prompts if one.offer.form)
    # Where both sides roll, the room wants the players' odds.
    for placed in sorted(prompts, key=lambda one: one.offer.by == GM):
        # Its defaults would misstate a form whose real answers could not be shown.
        if placed.id not in answered and forms[placed.offer.by] <= _MOST_ALTERNATIVES:
            yield placed, {}
