"""A sheet's history goes wherever its character does."""

import pytest

from tableside.games.contingency.hero import Hero
from tableside.kit.sheets import history_of, record_history
from tableside.table.sheets.history import HistoryLine
from tableside.testing import Rig
from tests.exchange.samples import bring, exported
from tests.table.adventures.comparing import loaded, saved


@pytest.fixture
def rig():
    rig = Rig("contingency")
    rig.act("create-character", name="Ada")
    rig.act("end-session")
    rig.act("set-grace-dice", value=4)
    return rig


def history(rig):
    return [(line.session, line.text) for line in history_of(rig.only(Hero), rig.sight)]


def test_a_characters_file_carries_their_history_and_keeps_its_secrets(rig):
    ada = rig.only(Hero)
    rig.do(lambda play: record_history(play, ada, "Was replaced.", audience=("gm",)))
    other = Rig("contingency")
    bring(other, exported(rig, ada))
    assert history(other) == [(1, "Joined the story."), (2, "Grace 2 → 4."), (2, "Was replaced.")]
    assert "replaced" not in repr(other.join("Sam").sheet("Ada"))


def test_a_deleted_character_takes_their_history_along(rig):
    rig.act("delete", about="Ada")
    assert not rig.all(HistoryLine)


def test_an_adventure_leaves_out_the_history_and_who_is_being_made(rig):
    rig.act("create-character", name="Bo")
    copy = loaded("contingency", saved(rig, as_it_stands=True).text)
    assert [hero.name for hero in copy.all(Hero)] == ["Ada", "Bo"]
    assert not copy.all(HistoryLine)
    assert copy.gm.sheet("Bo").sheet.finish is None
