import pytest

from tableside.kit import Die, Handful, Refusal, Step
from tableside.refusal import Stale
from tableside.table.tools.counters import Tally
from tests.engine.duel import Lunge


def test_a_player_undoes_their_own_choice(rig, sam, ada):
    (prayer,) = sam.act("pray")
    assert sam.offer("undo").label == "Undo: Ada prays."
    (line,) = sam.act("undo")
    assert (rig.get(ada), line.strikes) == (ada, (prayer.id,))


def test_undo_goes_back_one_action_at_a_time(rig, sam, ada):
    for verb in ("pray", "pray", "undo", "undo"):
        sam.act(verb)
    assert (rig.get(ada), sam.offers("undo")) == (ada, [])


def test_an_unrelated_action_does_not_block_undo(rig, sam, kim, ada):
    sam.act("pray")
    kim.act("add-counter", name="Torches")
    sam.act("undo")
    assert rig.get(ada) == ada


def test_crossing_a_roll_takes_the_gm(rig, sam, ben):
    sam.act("challenge", foe=ben)
    sam.act("lunge", die="1")
    assert not sam.offers("undo")
    rig.act("undo")
    assert rig.only(Lunge)


def test_a_reroll_after_undo_is_shown_as_one(rig, sam, ben):
    sam.act("challenge", foe=ben)
    sam.act("lunge")
    rig.act("undo")
    rig.reload()
    assert sam.act("lunge")[0].marks == ("rolled again after an undo",)


def test_an_earlier_action_goes_with_those_that_rely_on_it(rig, sam, kim, ada, ben):
    sam.act("challenge", foe=ben)
    challenge = rig.entries[-1].id
    kim.act("add-counter", name="Torches")
    sam.act("lunge", luck=2, die="6")
    assert rig.preview("undo-earlier", entry=challenge).remarks == ["This also undoes: Ada hits."]
    rig.act("undo-earlier", entry=challenge)
    assert (rig.get(ada), rig.all(Step)) == (ada, [])
    assert rig.gm.offer("undo").label.startswith("Undo: Kim started counting")


def test_undo_is_stale_once_it_would_reverse_something_else(rig, sam):
    sam.act("pray")
    undo = rig.gm.offer("undo")
    sam.act("pray")
    with pytest.raises(Stale):
        rig.gm.act(undo)


def test_a_secret_that_blocks_undo_is_not_named(rig, sam, ada):
    sam.act("pray")
    rig.do(lambda play: play.change(ada, luck=9))
    with pytest.raises(Refusal, match=r"^Play has moved on, so only the GM can undo that now\.$"):
        sam.act("undo")


def test_undoing_a_secret_tells_the_players_nothing(rig, sam):
    story = sam.story()
    rig.act("add-counter", name="Doom", secret=True)
    rig.act("undo")
    assert sam.story() == story


def test_seats_and_safety_are_outside_undo(rig, sam, ada):
    sam.act("no-go", text="Spiders")
    assert not rig.gm.offers("undo")


def test_undo_brings_back_what_a_deletion_took_with_it(rig, sam, count):
    sam.act("challenge", foe=count)
    before = dict(rig.referee.state.records)
    rig.act("delete", about=count)
    assert len(rig.referee.state.records) == len(before) - 3
    rig.act("undo")
    assert rig.referee.state.records == before


def test_undo_cannot_bring_back_a_step_without_someone_that_it_needs(rig, ada, ben):
    rig.act("challenge", by=ada, foe=ben)
    rig.act("cancel")
    cancelled = rig.entries[-1].id
    rig.act("delete", about=ben)
    rig.act("undo-earlier", entry=cancelled)
    assert (rig.only(Lunge).target, rig.get(ben)) == (ben.id, ben)


def test_an_earlier_undo_is_stale_once_it_might_take_more_with_it(rig, sam, kim):
    kim.act("pray")
    sam.act("pray")
    seen, prayer = rig.gm.offer("undo-earlier"), rig.entries[-1].id
    sam.act("pray")
    with pytest.raises(Stale):
        rig.act(seen, entry=prayer)


def test_each_of_several_undone_rolls_is_shown_as_a_reroll_once(rig, sam, ben):
    def lunge():
        sam.act("challenge", foe=ben)
        return "rolled again after an undo" in sam.act("lunge", die="1")[0].marks

    lunge(), lunge()
    for _ in range(4):
        rig.act("undo")
    assert [lunge(), lunge(), lunge()] == [True, True, False]


def test_undoing_a_great_many_deletions_keeps_the_order_of_age(rig):
    counters = rig.do(lambda play: [play.put(Tally(name=str(n))) for n in range(60)])
    rig.do(lambda play: [play.delete(counter) for counter in counters[::-2]])
    rig.act("undo")
    assert rig.all(Tally) == counters


def test_undo_names_an_action_by_its_dice_and_not_by_what_led_up_to_them(rig):
    def push_and_roll(play):
        play.announce("Ada pushes.")
        play.announce("Ada rolls a 6.", dice=[Handful("", (Die(6, 6),))])
        play.put(Tally(name="Rolls"))

    rig.do(push_and_roll)
    assert rig.gm.offer("undo").label == "Undo: Ada rolls a 6."
