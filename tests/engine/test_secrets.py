import pytest

from tableside.engine.record import NOBODY
from tableside.engine.screen import Screen
from tableside.engine.undo import History
from tableside.kit import EVERYONE, GM_ONLY, Handful, Offer
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.testing import Twins
from tests.engine.duel import DUEL, Duellist, Guard, Wound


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


def test_a_screen_stops_naming_someone_who_is_hidden_in_mid_step(rig, sam, count):
    rig.put(Wound(target=count.id))
    screen, sent = Screen(rig.referee, sam.id), []
    screen.whole()
    rig.listeners.append(lambda news: sent.append(screen.news(news)))
    rig.act("hide", about=count)
    assert b'"waiting":[{"who":"GM"' in sent[0]


def test_an_undone_secret_roll_leaves_no_mark_on_an_open_one(ada):
    def roll(audience):
        line = Line("1", audience, "Rolled.", dice=(Handful("", ()),))
        return Entry(
            number=1, id="a", verb="roll", by=ada.id, lines=(line,), undoable=True, rolled=True
        )

    history, offer = History(state=None, copy=None), Offer("roll", "Roll", ada.id)
    history.add(roll(GM_ONLY))
    history.add(Entry(number=2, id="b", verb="undo", undoes=("a",)))
    marked = [
        history.second_tries.is_one(offer, roll(audience).lines) for audience in (EVERYONE, GM_ONLY)
    ]
    assert marked == [False, True]


def test_a_public_line_about_someone_hidden_does_not_carry_their_id(rig, count):
    rig.act("hide", about=count)
    rig.do(lambda play: play.announce("Something stirs.", about=count.id))
    rig.do(lambda play: play.whisper(GM_ONLY, "It is the Count.", about=count.id))
    assert [entry.lines[0].about for entry in rig.entries[-2:]] == ["", count.id]
