"""The forms that a seat's screen shows without being asked, so that they can be sent unasked."""

from collections.abc import Iterator

from tableside.engine.offer import Step
from tableside.engine.referee import Referee


def prompts_with_forms(referee: Referee, seat: str) -> Iterator[str]:
    """Gives the ids of a seat's own prompts. In each step, it answers for one actor at a time."""
    viewer, layout = referee.viewer(seat), referee.sections.layout
    for id in referee.state.of(Step):
        for source in layout.sources_for(type(referee.state.records[id])):
            prompts = [
                placed
                for placed in referee.offers_at((source, id), viewer)
                if placed.weight == "prompt"
                and placed.group == "play"
                and not referee.behalf(viewer, placed)
            ]
            for placed in prompts:
                if placed.offer.form and placed.offer.by == prompts[0].offer.by:
                    yield placed.id
