"""A long answer is read once, however many options a preview prices."""

import pytest

from tableside.engine.forms import fields
from tableside.engine.forms.draft import Draft
from tableside.engine.forms.fields import Text
from tableside.refusal import Refusal
from tableside.testing import Rig


def test_a_long_text_is_not_tidied_again_for_each_priced_option(monkeypatch):
    def form(ask):
        ask.text("why", "Why", long=True)
        ask.integer("dice", "Dice", 0, 30, priced=True)
        ask.odds(int, 1)

    lengths = []
    monkeypatch.setattr(fields, "tidy", lambda text, long: lengths.append(len(text)) or text)
    rig = Rig("contingency")
    viewer = rig.referee.gm
    Draft(form, rig.referee.sight(viewer), viewer.seat, {"why": "x" * 20_000})
    assert len(lengths) > 30
    assert lengths.count(20_000) == 1


def test_texts_far_over_the_limit_are_refused_before_they_are_merged():
    field = Text(name="notes", label="Notes", limit=100, long=True, default="a", shared=True)
    with pytest.raises(Refusal, match="at most 100"):
        field.check(["\n" * 1000, "b"])
