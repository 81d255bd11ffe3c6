from types import SimpleNamespace

import pytest
from msgspec import structs

from tableside.engine import dependence
from tableside.kit import Die, Handful, Id, Offer, Refusal, Step
from tableside.refusal import Stale
from tableside.table.tools.counters import NamedCounter
from tests.engine.duel import Guard, Lunge, Wound


def test_a_player_undoes_their_own_choice(rig, sam, ada):
    (prayer,) = sam.act("pray")
    assert sam.offer("undo").label == "Undo: Ada prays."
    (line,) = sam.act("undo")
    assert (rig.get(ada), line.strikes) == (ada, (prayer.id,))


def test_undo_goes_back_one_action_at_a_time(rig, sam, ada):
    for verb in ("pray", "pray", "undo", "undo"):
        sam.act(verb)
    assert (rig.get(ada), sam.offers("undo")) == (ada, [])


@pytest.mark.parametrize(("verb", "answers"), [("scene", {"title": "Dawn"}), ("end-session", {})])
def test_a_players_undo_stops_at_a_new_scene_or_session(rig, sam, verb, answers):
    sam.act("add-counter", name="Torches")
    rig.act(verb, **answers)
    assert sam.offers("undo") == []
    rig.act("undo")
    assert sam.offer("undo").label.startswith("Undo: Sam started counting")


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


@pytest.mark.parametrize(
    ("still_asked", "between", "is_marked"),
    [
        (True, ["pray"] * 9, True),
        (False, ["pray"] * 2, True),
        (False, ["note"] * 9, True),
        (False, ["pray"] * 9, False),
        (False, ["scene"], False),
    ],
)
def test_a_roll_is_a_second_try_until_play_moves_on(
    rig, sam, kim, ben, still_asked, between, is_marked
):
    sam.act("challenge", foe=ben)
    sam.act("lunge")
    rig.act("undo")
    if not still_asked:
        rig.act("undo")
    moves = {
        "pray": lambda: rig.do(
            lambda play: play.announce(play.put(NamedCounter(name="Amen")).name)
        ),
        "note": lambda: kim.act("note", text="Again!"),
        "scene": lambda: rig.act("scene", title="Dawn"),
    }
    for move in between:
        moves[move]()
    rig.reload()
    if not still_asked:
        sam.act("challenge", foe=ben)
    assert ("rolled again after an undo" in sam.act("lunge")[0].marks) == is_marked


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
    counters = rig.do(lambda play: [play.put(NamedCounter(name=str(n))) for n in range(60)])
    rig.do(lambda play: [play.delete(counter) for counter in counters[::-2]])
    rig.act("undo")
    assert rig.all(NamedCounter) == counters


def test_undo_names_an_action_by_its_dice_and_not_by_what_led_up_to_them(rig):
    def push_and_roll(play):
        play.announce("Ada pushes.")
        play.announce("Ada rolls a 6.", dice=[Handful("", (Die(6, 6),))])
        play.put(NamedCounter(name="Rolls"))

    rig.do(push_and_roll)
    assert rig.gm.offer("undo").label == "Undo: Ada rolls a 6."


def undone_with(rig, entry):
    """What the GM is told would be undone too."""
    return rig.preview("undo-earlier", entry=entry.id).remarks


def test_an_edit_to_a_bystander_is_undone_alone(rig, sam, ben, count):
    rig.act("edit", about=count, health=9)
    edit = rig.entries[-1]
    sam.act("challenge", foe=ben)
    sam.act("lunge", die="6")
    assert undone_with(rig, edit) == []
    rig.act("undo-earlier", entry=edit.id)
    assert (rig.get(count), rig.only(Wound).target) == (count, ben.id)


def test_undo_puts_back_only_the_part_of_a_sheet_that_was_changed(rig, sam, ada):
    rig.act("edit", about=ada, notes="Owes the Count")
    edit = rig.entries[-1]
    sam.act("pray")
    rig.reload()
    rig.act("undo-earlier", entry=edit.id)
    assert (rig.get(ada).notes, rig.get(ada).luck) == ("", 3)
    rig.act("undo")
    assert rig.get(ada) == ada


def test_a_player_undoes_their_choice_after_a_roll_that_it_did_not_touch(rig, sam, kim, ada, count):
    sam.act("pray")
    kim.act("challenge", foe=count)
    kim.act("lunge", die="1")
    sam.act("undo")
    assert rig.get(ada) == ada


@pytest.mark.parametrize(("die", "also"), [("6", []), ("4", ["This also undoes: Ada misses."])])
def test_a_roll_goes_with_an_edit_only_if_it_would_have_come_out_otherwise(
    rig, sam, ben, die, also
):
    rig.put(Guard(of=ben.id, value=5))
    guarded = rig.entries[-1]
    sam.act("challenge", foe=ben)
    sam.act("lunge", die=die)
    assert undone_with(rig, guarded) == also


def test_a_roll_goes_with_the_luck_that_it_spent(rig, sam, ben):
    sam.act("pray")
    prayer = rig.entries[-1]
    sam.act("challenge", foe=ben)
    sam.act("lunge", luck=3, die="1")
    assert undone_with(rig, prayer) == ["This also undoes: Ada hits."]


def test_a_change_of_name_or_a_leaving_does_not_tie_two_actions_together(rig, sam, kim, ben, count):
    rig.act("edit", about=count, health=9)
    edit = rig.entries[-1]
    sam.act("edit", notes="Left-handed")
    sam.act("challenge", foe=ben)
    sam.act("rename", name="Samuel")
    rig.act("remove-seat", about=sam.id)
    assert undone_with(rig, edit) == []


def test_an_action_whose_answers_were_not_kept_goes_with_whatever_it_read(rig, sam, ben, count):
    rig.act("edit", about=count, health=9)
    edit = rig.entries[-1]
    sam.act("challenge", foe=ben)
    rig.entries[-1] = structs.replace(rig.entries[-1], offer="", answers={})
    rig.reload()
    assert undone_with(rig, edit) == ["This also undoes: Ada challenges Ben."]


@pytest.mark.parametrize(
    ("read", "tied"), [("*Duellist", True), ("*Guard", False), ("*SinceRenamed", True)]
)
def test_a_log_that_names_kinds_by_their_classes_is_still_understood(rig, count, read, tied):
    rig.act("edit", about=count, health=9)
    edit = rig.entries[-1]
    rig.act("add-counter", name="Torches")
    rig.entries[-1] = structs.replace(rig.entries[-1], offer="", reads=(read,))
    rig.reload()
    assert bool(undone_with(rig, edit)) == tied


class Waver(Step, frozen=True, kw_only=True, tag="duel.waver/1"):
    who: Id

    def offers(self, sight):
        yield Offer("stand", "Let it stand", self.who, lambda play: None)


def test_undo_says_whose_choice_it_was_if_the_story_was_not_told(rig, sam, ada):
    rig.put(Waver(who=ada.id))
    sam.act("stand")
    assert rig.gm.offer("undo").label == "Undo: Let it stand (Ada)"


@pytest.mark.parametrize("made_first", [False, True])
def test_an_action_relies_on_a_record_that_it_cleared_to_no_effect(rig, made_first):
    torches = rig.put(NamedCounter(name="Torches"))
    rig.do(lambda play: play.remove(torches))
    removal = rig.entries[-1]

    def clear(play):
        if made_first:
            play.put(torches)
        play.remove(torches)
        play.put(NamedCounter(name="Rations"))

    rig.do(clear)
    assert len(undone_with(rig, removal)) == 1


def test_the_order_of_an_actions_writes_does_not_tie_it_to_an_earlier_one(rig):
    counters = [NamedCounter(id=name, name=name) for name in ("Oil", "Rope")]
    rig.do(lambda play: [play.put(one) for one in counters])
    entry = rig.entries[-1]
    table = SimpleNamespace(
        decide_again=lambda _: structs.replace(entry, writes=entry.writes[::-1])
    )
    assert not dependence._differs(dependence.UndoableAction(entry), table)
