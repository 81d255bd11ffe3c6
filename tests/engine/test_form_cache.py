from functools import partial
from random import Random

import pytest

from tableside import Table
from tableside.bots.random_answers import random_answer
from tableside.engine.forms.trial import Trial
from tableside.engine.plugin.installed import game_names
from tableside.refusal import Refusal


@pytest.mark.parametrize("game", game_names())
def test_a_form_that_was_kept_is_the_same_as_a_fresh_one(game):
    table, random = Table(game, starter=True, seed=1), Random(1)
    table.join("Sam")
    referee, acted = table.referee, 0
    while acted < 40:
        for viewer in referee.viewers.values():
            for placed in referee.offers(viewer):
                fresh = Trial(placed.offer.form, referee.sight(viewer), viewer.seat, {}).fields
                assert (
                    referee.form_cache.fields(placed, referee.sight(viewer), viewer.seat) == fresh
                )
        viewer = random.choice(list(referee.viewers.values()))
        offers = (acted % 2 and referee.moves(viewer)) or referee.offers(viewer)
        try:
            table.commit(
                referee.perform(viewer, random.choice(offers), partial(random_answer, random))
            )
        except Refusal:
            continue
        acted += 1
