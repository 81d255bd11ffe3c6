"""The forms that a seat's screen previews without a tap, so that they can be sent unasked."""

from collections.abc import Iterator

from tableside.engine.offer import Step
from tableside.engine.referee import Referee
from tableside.engine.sections import PlacedOffer

MOST_OPTIONS = 2
"""Beside a prompt, a screen folds away any more options with forms than this."""


def prompts_with_forms(referee: Referee, seat: str) -> Iterator[PlacedOffer]:
    """Gives a seat's own prompts, and the few options that are shown beside them."""
    viewer, layout = referee.viewer(seat), referee.sections.layout
    for id, step in referee.state.of(Step).items():
        for source in layout.sources_for(type(step)):
            offered = referee.offers_at((source, id), viewer)
            own = [
                one for one in offered if one.group == "play" and not referee.behalf(viewer, one)
            ]
            yield from _shown(own)


def _shown(offered: list[PlacedOffer]) -> list[PlacedOffer]:
    """Picks the offers that a screen shows first.

    A screen answers for one actor at a time, and starts with the first who is prompted.
    """
    prompted = [one for one in offered if one.weight == "prompt"]
    asked = prompted or [one for one in offered if one.weight == "option"]
    if not asked:
        return []
    forms = [one for one in offered if one.offer.by == asked[0].offer.by and one.offer.form]
    prompts = [one for one in forms if one.weight == "prompt"]
    options = [one for one in forms if one.weight == "option"]
    return prompts if prompted and len(options) > MOST_OPTIONS else prompts + options
