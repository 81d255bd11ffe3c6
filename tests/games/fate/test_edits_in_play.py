"""No edit decides a conflict, drops a roll or deletes something else without saying so."""

from random import Random

import pytest

from tableside import Table
from tableside.games.fate.aspect import Consequence
from tableside.games.fate.conflict import Conflict, Trigger, Withdrawal
from tableside.games.fate.harm import Hit
from tableside.games.fate.late_choices import LateChoice
from tableside.games.fate.rolling import Defence
from tableside.games.fate.sheet import Sheet
from tableside.games.fate.victory import Collect, Reach, TakeOut
from tableside.kit import Step
from tableside.kit.maps import Token, attach, place_token
from tableside.table.scenes.arranging import copy_scene
from tableside.table.scenes.records import PlannedScene, Scene
from tableside.testing import Rig
from tableside.testing.random_play import RandomPlay
from tests.games.fate.yard import Yard, dice, lay_conflict


def with_a_hall(yard, *sheets, **fields):
    hall = yard.do(lambda play: lay_conflict(play, "Hall", ["Door", "Dais"], **fields))
    for sheet in sheets:
        yard.do(lambda play, sheet=sheet: place_token(play, sheet.id, yard.zone("Door").id))
    return hall


def one_opponent_left():
    yard = Yard(begin=False)
    yard.victory(TakeOut)
    yard.foe("Cy", "A", state="taken-out")
    yard.begin()
    return yard


@pytest.mark.parametrize("verb", ["hide", "delete"])
@pytest.mark.parametrize("total", [2, 9])
def test_a_hit_is_taken_though_its_attacker_has_left(verb, total):
    yard = Yard(bram={"skills": {"Fists": total}})
    yard.act("pass")
    yard.contest("attack", 0)
    yard.act(verb, about=yard.bram)
    yard.act("take-consequence")
    assert yard.only(Consequence).holder == "opposition"


def test_a_hidden_target_takes_their_hit_out_of_sight():
    yard = Yard()
    sam = yard.seat("Sam", yard.ada)
    yard.contest("attack", 3)
    yard.act("hide", about=yard.bram)
    told = sam.story()
    yard.act("take-consequence", text="Cracked rib")
    assert (yard.only(Consequence).hidden, sam.story()) == (True, told)


def test_a_player_cannot_bench_their_way_out_of_a_hit():
    yard = Yard()
    sam = yard.seat("Sam", yard.ada)
    yard.act("pass")
    yard.contest("attack", 3)
    sam.act("bench")
    yard.act("take-stress")
    assert yard.get(yard.ada).health == (3,)


@pytest.mark.parametrize("ended", ["Yard", "Hall"])
def test_a_hit_is_taken_though_its_conflict_has_ended(ended):
    yard = Yard()
    hall = with_a_hall(yard)
    yard.put(Trigger(cause=hall.id, conflict=yard.conflict.id, effect="end"))
    yard.act("begin", about=hall)
    yard.contest("attack", 3)
    yard.act("end-conflict", about=ended, winner="players")
    assert (yard.winner, yard.only(Hit).size) == ("players", 3)
    yard.act("take-stress")
    assert yard.get(yard.bram).health == (3,)


def test_a_roll_is_finished_though_a_linked_conflict_has_ended_its_own():
    yard = Yard()
    hall = with_a_hall(yard)
    yard.put(Trigger(cause=hall.id, conflict=yard.conflict.id, effect="end"))
    yard.act("begin", about=hall)
    yard.act("attack", dice=dice(3))
    yard.act("end-conflict", about=hall, winner="players")
    yard.act("defend", dice=dice(0))
    assert yard.only(Hit).size == 3


def test_ending_a_conflict_says_which_roll_it_drops():
    yard = Yard()
    yard.act("attack", dice=dice(3))
    assert "Ada attacks Bram" in yard.preview("end-conflict", winner="players").remarks[0]
    yard.act("end-conflict", winner="players")
    assert "Dropped, with no result" in yard.told


@pytest.mark.parametrize(
    ("verb", "who", "called"),
    [("bench", "ada", "Ada attacks Bram"), ("hide", "bram", "the roll that was on hold")],
)
def test_a_dropped_roll_that_was_on_hold_is_named_as_far_as_the_players_see(verb, who, called):
    yard = Yard()
    yard.act("attack", dice=dice(3))
    yard.act(verb, about=getattr(yard, who))
    yard.act("end-conflict", winner="players")
    assert f"Dropped, with no result: {called}." in yard.told


def test_a_roll_is_on_hold_while_its_defender_is_hidden():
    yard = Yard()
    yard.act("attack", dice=dice(4))
    rolled = yard.only(Defence)
    yard.act("hide", about=yard.bram)
    assert ("on hold" in yard.told, "defend" in yard.verbs()) == (True, False)
    yard.act("reveal", about=yard.bram)
    assert yard.only(Step) == rolled


def test_the_gm_may_drop_a_roll_that_is_on_hold_which_gives_the_turn_back():
    yard = Yard()
    yard.act("attack", dice=dice(4))
    yard.act("remove-token", who=yard.bram)
    yard.act("drop-roll")
    assert ("dropped" in yard.told, yard.turn) == (True, "Ada")


def test_a_compel_that_lapses_says_so():
    yard = Yard({"aspects": ("Rash",)}, begin=False)
    yard.act("compel", about=yard.ada)
    yard.act("bench", about=yard.ada)
    assert ("The compel lapses" in yard.told, yard.all(Step)) == (True, [])


EDITS = {
    "hide": lambda yard: yard.act("hide", about=yard.bram),
    "delete": lambda yard: yard.act("delete", about=yard.bram),
    "take off": lambda yard: yard.act("remove-token", who=yard.bram),
    "change sides": lambda yard: yard.act("edit", about=yard.bram, side="neither"),
    "add a goal": lambda yard: yard.act("add-victory", condition="reach", zone=yard.zone("A")),
    "add a Failure": lambda yard: yard.act(
        "add-zone-aspect", zone=yard.zone("A"), kind="failure", against="opposition"
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_decides_a_conflict_only_at_the_gms_word(edit):
    yard = one_opponent_left()
    EDITS[edit](yard)
    yard.finish_exchange()
    assert yard.winner is None
    yard.act("count-ending")
    assert yard.winner == "players"


def test_a_player_who_is_benched_does_not_lose_the_conflict_for_the_rest():
    yard = Yard(begin=False)
    yard.hero("Cy", "A", state="taken-out")
    yard.begin()
    yard.seat("Sam", yard.ada).act("bench")
    assert (yard.winner, yard.gm.offer("count-ending").label) == (
        None,
        "Count it: The opposition wins",
    )


def test_an_ending_that_no_longer_holds_is_forgotten_and_can_then_be_won_in_play():
    yard = one_opponent_left()
    yard.act("hide", about=yard.bram)
    yard.act("reveal", about=yard.bram)
    assert "count-ending" not in yard.verbs()
    yard.contest("attack", 1)
    yard.act("give-in")
    assert yard.winner == "players"


@pytest.mark.parametrize("hidden", [False, True])
def test_begin_warns_of_a_conflict_that_is_already_decided(hidden):
    yard = Yard(bram={"state": "taken-out"}, begin=False, conflict={"hidden": hidden})
    yard.victory(TakeOut)
    yard.act("add-opposition", zone=yard.zone("B"), hidden=True)
    assert "already decided: the players win" in yard.preview("begin").remarks[0]
    yard.act("begin")
    assert (yard.winner, "count-ending" in yard.verbs()) == (None, True)


def test_conceding_one_conflict_leaves_a_character_in_another():
    yard = Yard(edition="core")
    hall = with_a_hall(yard, yard.ada, yard.bram, shares_turns=True)
    yard.victory(TakeOut)
    yard.put(TakeOut(conflict=hall.id))
    yard.act("begin", about=hall)
    concede = next(one for one in yard.gm.offers("concede") if one.character == yard.bram.id)
    yard.commit(yard.referee.decide(yard.gm.id, concede.id, {}))
    assert [one.state for one in yard.all(Conflict)] == ["over", "running"]
    assert yard.labels("attack", "target") == ["Bram"]


def test_a_villain_who_conceded_stands_in_his_next_conflict():
    yard = Yard(edition="core")
    yard.victory(TakeOut)
    yard.act("concede", by=yard.bram)
    yard.act("bring-along", who=[yard.bram])
    yard.act("scene")
    hall = with_a_hall(yard, yard.ada, yard.bram)
    yard.put(TakeOut(conflict=hall.id))
    yard.act("begin", about=hall)
    assert yard.verbs() & {"initiative", "count-ending"} == {"initiative"}


def test_a_concession_stored_on_a_sheet_ends_when_the_next_conflict_begins():
    yard = Yard(bram={"state": "conceded"})
    assert yard.labels("attack", "target") == ["Bram"]


def test_deleting_a_concession_brings_the_character_back():
    yard = Yard(edition="core")
    yard.act("concede", by=yard.bram)
    assert "attack" not in yard.verbs()
    yard.act("delete", about=yard.only(Withdrawal))
    assert "attack" in yard.verbs()


def test_deleting_a_zone_says_that_the_way_to_win_which_names_it_goes_too():
    yard = Yard()
    yard.victory(Reach, zone=yard.zone("E").id, title="Swim for it")
    assert "Swim for it" in " ".join(yard.preview("remove-zone", zone=yard.zone("E")).remarks)
    yard.act("remove-zone", zone=yard.zone("E"))
    assert "The players lose a way to win" in yard.told


def test_a_collect_never_asks_for_more_things_than_there_are_zones():
    yard = Yard()
    assert yard.field("add-victory", "count", condition="collect").max == 5
    goal = yard.victory(Collect, count=5)
    yard.act("remove-zone", zone=yard.zone("E"))
    assert (yard.get(goal).count, "now takes 4 clues" in yard.told) == (4, True)
    yard.act("edit", about=goal, count=9)
    assert yard.get(goal).count == 4


def test_the_last_result_of_linked_conflicts_names_the_one_that_was_decided():
    rig = Rig("fate", "vault")
    rig.act("begin", about="The vault door")
    rig.act("begin", about="The guards come")
    rig.act("end-conflict", about="The vault door", winner="players")
    (result,) = (line.text for line in rig.entries[-1].lines if line.style == "result")
    assert result.startswith("The players win “The vault door”.")
    assert result.endswith("That also ends “The guards come”.")


def test_the_gms_view_grows_no_faster_than_the_table():
    def size(number):
        yard = Yard(begin=False)
        zones = [f"Zone {n}" for n in range(number)]
        yard.do(lambda play: lay_conflict(play, "Town", zones))
        for name in zones:
            yard.stand(yard.put(Sheet(name=name, npc=True)), name)
            yard.aspect(name)
        fields = (field for offer in yard.gm.offers() for field in offer.fields)
        return sum(len(getattr(field, "options", ())) for field in fields)

    assert size(80) <= 2 * size(40)


def test_in_a_crowd_the_gm_first_says_who_contests():
    yard = Yard(begin=False)
    for number in range(30):
        yard.put(Sheet(name=f"Extra {number}", npc=True))
    yard.act("contest", who=yard.bram, target=yard.ada)
    assert "Bram contests Ada" in yard.told


def test_a_token_waits_until_its_person_and_its_map_are_together_again():
    yard = Yard(at="C", begin=False)
    yard.put(Scene(title="Dawn"))
    yard.act("bring-along", who=["Yard"])
    yard.act("scene", title="Noon")
    yard.act("bring-along", who=[])
    yard.act("scene", title="Dusk")
    yard.act("return-to-scene", about="Dawn")
    assert yard.get(yard.bram)
    Table("fate").load_adventure(yard.save_adventure(as_it_stands=True).text)
    yard.act("bring-along", who=["Bram"])
    yard.act("return-to-scene", about="Noon")
    assert yard.where(yard.bram) == "C"


def test_the_test_kit_expects_no_warning_of_a_concession_that_time_ends():
    yard = Yard(begin=False)
    yard.do(lambda play: attach(play, Withdrawal(conflict=yard.conflict.id, who=yard.ada.id)))
    gm = yard.referee.gm
    recover = next(one for one in yard.referee.offers(gm) if one.offer.verb == "recover")
    RandomPlay(yard, Random(0), undoing=False).act(gm, recover)
    assert not yard.all(Withdrawal)


def test_a_copy_of_a_scene_has_no_choice_that_a_roll_left_open():
    yard = Yard({"skills": {"Fists": 4}})
    scene = yard.sight.first(Scene) or yard.put(Scene(title="Dawn"))
    yard.contest("attack", 0)
    assert yard.all(LateChoice)
    copy = yard.do(lambda play: copy_scene(PlannedScene(id=scene.id, title="Dawn"), play))
    things = yard.sight.held_by(copy.id)
    assert things
    assert not any(isinstance(thing, LateChoice) for thing in things)


def test_someone_revealed_on_a_hidden_map_is_still_in_sight_after_a_return():
    yard = Yard(begin=False, conflict={"hidden": True})
    yard.put(Scene(title="Dawn"))
    yard.change(yard.bram, audience=("gm",))
    yard.act("reveal", about=yard.bram)
    yard.act("bring-along", who=["Bram"])
    yard.leave_and_return()
    assert not yard.get(yard.bram).hidden


def test_someone_hidden_since_is_not_revealed_by_a_return_to_their_map():
    yard = Yard(begin=False)
    dawn = yard.put(Scene(title="Dawn"))
    yard.act("bring-along", who=["Bram"])
    yard.act("scene")
    yard.act("hide", about=yard.bram)
    yard.act("bring-along", who=["Bram"])
    yard.act("return-to-scene", about=dawn)
    assert yard.get(yard.bram).hidden
    assert [token.hidden for token in yard.all(Token) if token.who == yard.bram.id] == [True]
