"""The duel conforms, and each check fails once its fault is planted."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest
from msgspec import structs

from tableside.engine import dependence, losses
from tableside.engine.record import Record
from tableside.engine.undo import History
from tableside.kit import GM, Offer, Step, each
from tableside.log.line import Line
from tableside.table.scenes import changing, preparation, storage
from tableside.testing import Rig, conforms, scene_checks
from tableside.testing.random_play import RandomPlay
from tableside.testing.undo_check import UndoCheck
from tests.engine.duel import DUEL, Duellist, Guard


@pytest.mark.parametrize("seed", range(3))
def test_the_duel_conforms(seed):
    assert conforms(DUEL, seed=seed, actions=120).keys() >= {"challenge", "lunge", "pray"}


def fails(game, complaint):
    with pytest.raises(AssertionError, match=complaint):
        [conforms(game, seed=seed, actions=200) for seed in range(10)]


def offering(effect, by=None, among="moves"):
    def offers(duellist, sight):
        yield Offer("planted", "Do it", by or duellist.id, partial(effect, duellist))

    return replace(DUEL, **{among: [*getattr(DUEL, among), each(Duellist, offers)]})


def test_a_hidden_word_in_a_public_line_is_found():
    def gossip(duellist, play):
        play.announce(" ".join(one.notes for one in play.all(Duellist)))

    rig = Rig(offering(gossip), starter=True)
    rig.seat("Sam")
    rig.act("hide", about="The Count")
    play, gm = RandomPlay(rig, Random(0), undoing=False), rig.referee.gm
    planted = next(one for one in rig.referee.offers(gm) if one.offer.verb == "planted")
    play.act(gm, planted)
    rig.change(rig.named(Duellist, "The Count"), notes="Zq1x")
    with pytest.raises(AssertionError, match="is sent the secret word"):
        play.act(gm, planted)


def test_a_move_that_drops_a_waiting_result_is_found():
    def shrug(duellist, play):
        for step in play.all(Step):
            play.remove(step)

    fails(offering(shrug), "dropped with no warning")


def test_a_dropped_result_that_the_story_leaves_out_is_found(monkeypatch):
    monkeypatch.setattr(losses, "announce_dropped", lambda play, answered: None)
    rig = Rig(DUEL, starter=True)
    attacker, target = rig.all(Duellist)[:2]
    rig.act("challenge", by=attacker, foe=target)
    gm = rig.referee.gm
    offers = rig.referee.offers(gm)
    delete = next(o for o in offers if (o.offer.verb, o.offer.about) == ("delete", target.id))
    with pytest.raises(AssertionError, match="The story does not say"):
        RandomPlay(rig, Random(0), undoing=False).act(gm, delete)


def test_an_edit_that_deletes_something_else_is_found():
    def disarm(duellist, play):
        for guard in play.all(Guard):
            play.remove(guard)

    rig = Rig(offering(disarm, GM, "edits"), starter=True)
    gm = rig.referee.gm
    planted = next(one for one in rig.referee.offers(gm) if one.offer.verb == "planted")
    with pytest.raises(AssertionError, match="deleted something else"):
        RandomPlay(rig, Random(0), undoing=False).act(gm, planted)


def test_an_edit_that_decides_a_conflict_is_found():
    game = offering(lambda duellist, play: play.announce("Won.", style="result"), GM, "edits")
    fails(game, "decided something")


@pytest.mark.parametrize(
    ("differs", "complaint"), [(True, "took unrelated play"), (False, "was not undone with it")]
)
def test_an_undo_that_takes_too_much_or_too_little_is_found(monkeypatch, differs, complaint):
    monkeypatch.setattr(dependence, "_differs", lambda done, table: differs)
    fails(DUEL, complaint)


def test_preparing_that_changes_the_live_table_is_found(monkeypatch):
    store = preparation.Preparation.store

    def store_and_spill(*arguments):
        store(*arguments)
        arguments[-1].put(Duellist(name="Stray"))

    monkeypatch.setattr(preparation.Preparation, "store", store_and_spill)
    fails(DUEL, "Preparing changed the live")


def test_preparing_that_tells_the_story_is_found(monkeypatch):
    answer = preparation.Preparation.answer

    def answer_and_tell(*arguments):
        return structs.replace(answer(*arguments), lines=(Line("1", (GM,), "Prepared."),))

    monkeypatch.setattr(preparation.Preparation, "answer", answer_and_tell)
    fails(DUEL, "Preparing told the story")


def test_preparing_that_takes_a_players_undo_away_is_found(monkeypatch):
    def forget_play(history, preparing):
        if preparing:
            del history._done[:-1]

    monkeypatch.setattr(History, "_drop_oldest", forget_play)
    monkeypatch.setattr(UndoCheck, "undo_one", lambda check, random: None)
    fails(DUEL, "Preparing sent a player")


def test_a_thing_that_comes_back_changed_is_found(monkeypatch):
    unpacked = storage.unpacked

    def renamed(record):
        record = unpacked(record)
        return structs.replace(record, name="Other") if isinstance(record, Duellist) else record

    monkeypatch.setattr(storage, "unpacked", renamed)
    fails(DUEL, "Leaving and returning left")


def test_a_seat_may_keep_its_claim_on_someone_whom_an_undo_put_away(rig, sam, count):
    rig.act("scene", title="The inn")
    rig.act("scene", title="The road")
    rig.act("return-to-scene", about="The inn")
    returning = rig.entries[-1].id
    foe = rig.get(count)
    rig.change(rig.referee.viewer(sam.id).seat, characters=(foe.id,))
    rig.act("undo-earlier", entry=returning)
    assert rig.referee.state.get(foe.id).stored_with
    scene_checks.check_leaving_and_returning(rig)


def test_a_live_record_that_names_what_is_put_away_is_found(monkeypatch):
    def put_away_people_only(play, held):
        for id, holder in held.items():
            if holder == id:
                play.move(storage.packed(play.get(Record, id), holder))

    monkeypatch.setattr(storage, "put_away", put_away_people_only)
    monkeypatch.setattr(scene_checks, "check_leaving_and_returning", lambda rig: None)
    fails(DUEL, "which is put away")


def test_a_prepared_person_who_is_lost_on_the_way_is_found(monkeypatch):
    def lose(play, kept):
        for thing in play.held_by(*kept.cast):
            play.discard(thing.id)

    monkeypatch.setattr(changing, "bring_on", lose)
    monkeypatch.setattr(scene_checks, "check_leaving_and_returning", lambda rig: None)
    fails(DUEL, "was prepared, and is lost")


def test_a_thing_that_no_scene_holds_is_found(monkeypatch):
    packed = storage.packed
    monkeypatch.setattr(storage, "packed", lambda record, holder: packed(record, "nowhere"))
    monkeypatch.setattr(scene_checks, "check_leaving_and_returning", lambda rig: None)
    fails(DUEL, "Nothing holds")
