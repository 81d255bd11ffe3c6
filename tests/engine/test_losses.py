from dataclasses import replace

from tableside.kit import watch
from tableside.testing import Rig
from tests.engine.duel import DUEL, Duellist, Guard, Lunge


def test_the_gm_is_told_what_a_deletion_takes_with_it(rig, sam, count):
    sam.act("challenge", foe=count)
    assert rig.preview("delete", about=count).remarks == [
        "This also drops, with no result: Ada lunges.",
        "This also deletes the guard.",
    ]


def test_a_preview_changes_nothing(rig, count):
    before = dict(rig.referee.state.records)
    rig.preview("delete", about=count)
    assert rig.referee.state.records == before


def test_the_story_says_that_a_waiting_result_was_dropped(rig, sam, count):
    sam.act("challenge", foe=count)
    rig.act("delete", about=count)
    assert sam.story()[-1].text == "Dropped, with no result: Ada lunges."


def test_a_step_that_holds_nothing_ends_quietly(rig, sam, count, monkeypatch):
    monkeypatch.setattr(Lunge, "holds_result", False)
    sam.act("challenge", foe=count)
    rig.act("delete", about=count)
    assert rig.told == "GM deleted The Count."


def test_the_gm_is_told_that_a_deletion_ends_a_step_that_holds_nothing(
    rig, sam, count, monkeypatch
):
    monkeypatch.setattr(Lunge, "holds_result", False)
    sam.act("challenge", foe=count)
    assert "This also ends “Ada lunges”." in rig.preview("delete", about=count).remarks


def test_the_gm_is_told_that_an_edit_would_decide_something():
    def win(play, before, after):
        if before and after and after.health <= 0:
            play.announce("The duel is won.", style="result")

    rig = Rig(replace(DUEL, watches=[watch(Duellist, win)]), starter=True)
    remarks = rig.preview("edit", about="The Count", health=0).remarks
    assert remarks == ["This also decides something: The duel is won."]


def test_each_of_many_deletions_in_one_action_takes_what_hangs_on_it(rig):
    def add(play):
        for _ in range(20):
            foe = play.put(Duellist(name="Henchman", npc=True))
            play.put(Guard(of=foe.id, value=3))

    def delete(play):
        for foe in play.all(Duellist):
            if foe.name == "Henchman":
                play.delete(foe)

    guards = rig.all(Guard)
    for effect in add, delete:
        rig.commit(rig.referee.enact("edit", "Edit", effect))
    assert rig.all(Guard) == guards
