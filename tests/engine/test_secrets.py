import pytest

from tableside.kit import GM_ONLY, NOBODY
from tableside.testing import Twins
from tests.engine.duel import DUEL, Duellist, Guard


def test_a_record_is_for_nobody_unless_it_says_otherwise(rig, ada):
    guard = rig.put(Guard(of=ada.id, value=6))
    assert guard.audience == NOBODY
    assert guard.id not in rig.gm.view().records


def test_a_characters_id_in_an_audience_means_their_player(rig, sam, kim, ada):
    guard = rig.put(Guard(of=ada.id, value=6, audience=(ada.id,)))
    assert [guard.id in seat.view().records for seat in (sam, kim)] == [True, False]


def test_a_hidden_character_changes_no_byte_that_a_player_gets():
    twins = Twins(DUEL)
    twins.differ(lambda rig: rig.put(Duellist(name="Spy", audience=GM_ONLY)), lambda rig: None)
    twins.play(60)
    assert len(twins.rigs[0].entries) > 30


def test_twins_catch_a_secret_that_shows():
    twins = Twins(DUEL)
    twins.differ(lambda rig: rig.change(rig.only(Guard), value=0), lambda rig: None)
    twins.both(lambda rig, sam: sam.act("challenge", by="Ada", foe=rig.only(Guard).of))
    with pytest.raises(AssertionError, match="A secret shows"):
        twins.both(lambda rig, sam: sam.act("lunge", die="1"))
