import pytest

from tableside.games.turbopulp.adventure import Pile, Prepared, Threat, incident
from tableside.games.turbopulp.hero import Levels
from tableside.kit import GM, Refusal, Step


def test_the_bowl_holds_the_sum_of_the_ratings_and_the_gm_sees_what_that_means(table_with):
    table = table_with(begin=False)
    table.change(table.ada, levels=Levels(5, 5, 0))
    preview = table.preview("begin-adventure")
    assert preview.confirm == "Begin with 30 Threat"
    assert "about 40 Conflict Rolls and 30 Conditions" in preview.remarks[0]
    table.act("begin-adventure")
    assert table.only(Pile).tokens == 30


def test_heroes_whom_nobody_plays_bring_no_threat(table_with):
    table = table_with(begin=False)
    table.seat("Sam", table.ada)
    table.act("begin-adventure")
    assert table.bowl == 10


def test_by_option_each_hero_has_a_pile_that_pays_for_their_threats(table_with):
    table = table_with(threat="pile-per-hero")
    adas, bens = table.all(Pile)
    table.change(adas, tokens=0)
    table.act("act", by=table.ada, skill="Flair")
    assert "convert" not in table.verbs()
    table.place("Guards")
    assert table.get(bens).tokens == 9
    table.act("take-back")
    assert [pile.tokens for pile in table.all(Pile)] == [0, 10]


def test_a_deleted_heros_pile_can_still_be_spent(table_with):
    table = table_with(threat="pile-per-hero")
    table.act("delete", about=table.ada)
    table.place("Guards", pile=table.all(Pile)[0])
    assert [pile.tokens for pile in table.all(Pile)] == [9, 10]


def test_converting_a_roll_moves_one_token_into_play(table):
    table.act("act", by=table.ben, skill="Flair", words="Bluff the sentry")
    table.act("convert")
    assert (table.bowl, table.in_play) == (19, ["Bluff the sentry"])
    table.act("roll-skill", dice="1 1")
    assert (table.bowl, table.in_play) == (19, [])


def test_with_an_empty_bowl_the_gm_can_neither_convert_nor_place(table):
    table.leave(1)
    table.place("Guards")
    table.act("act", by=table.ben, skill="Flair")
    assert not {"convert", "interrupt", "place-threat"} & table.verbs(GM)


def test_an_interrupted_action_becomes_a_threat_that_costs_and_returns_nothing(table):
    table.place("Guards", kind="in-the-way", hero=table.ada, intent="Reach the door")
    assert (table.bowl, table.in_play) == (19, ["Guards", "Reach the door"])
    assert table.labels("face", "threat", by=table.ben) == ["Guards"]
    table.act("scene")
    assert table.bowl == 20


def test_going_over_a_fifth_rounded_down_takes_a_confirmation(table_with):
    table = table_with(begin=False)
    table.act("begin-adventure", threat=14)
    table.place("One", "Two")
    with pytest.raises(Refusal, match="3 Threat in one incident, over its share of 2"):
        table.place("Three")
    table.place("Three", over=["yes"])
    assert incident(table.sight) == (3, 2)


@pytest.mark.parametrize("verb", ["scene", "new-incident"])
def test_the_fifth_is_of_the_starting_threat_and_counted_afresh_each_incident(table, verb):
    table.leave(5)
    table.place("Guards")
    table.act(verb)
    assert incident(table.sight) == (0, 4)


def test_a_threat_left_at_a_scenes_end_goes_back_and_comes_true_unless_waived(table):
    table.place("Guards", threatens="You are arrested")
    table.place("Fire", threatens="The library burns")
    table.act("scene")
    assert (table.bowl, table.in_play) == (20, [])
    table.act("fallout", true=[2])
    assert table.told == "A Threat from the last scene comes true.\nThe library burns"


def test_a_temporary_threat_faces_each_hero_alone_for_a_token_each(table):
    table.place("Boulder", kind="temporary", threatens="Flattened")
    assert (table.bowl, table.labels("face", "threat", by=table.ada)) == (18, ["Boulder"])
    table.face(table.ada, "decisive")
    assert "face" not in table.verbs(table.ada)
    table.act("run-out")
    assert (table.bowl, table.in_play) == (19, [])
    assert table.told.endswith("Flattened (Ben)")


def test_a_temporary_threat_faces_no_more_heroes_than_there_are_tokens(table):
    table.leave(1)
    assert table.field("place-threat", "heroes", kind="temporary").max == 1


def test_taking_a_threat_back_ends_the_roll_against_it(table):
    table.place("Guards")
    table.act("call-roll", hero=table.ben, skill="Daring")
    table.act("take-back")
    assert (table.bowl, table.all(Step)) == (20, [])


def test_a_prepared_threat_is_secret_and_free_until_it_is_placed(table):
    sam = table.seat("Sam", table.ada)
    table.act("prepare-threat", name="Assassin")
    assert (table.bowl, "Assassin" in repr(sam.view())) == (20, False)
    table.act("place-threat", prepared=table.only(Prepared))
    assert (table.bowl, table.in_play, table.all(Prepared)) == (19, ["Assassin"], [])


def test_players_see_the_bowl_unless_the_table_hides_it(table):
    assert table.sight.public().exists(Pile)
    table.act("house-rules", hide_bowl=True)
    assert not table.sight.public().exists(Pile)


def test_one_temporary_threat_runs_out_without_its_namesake(table):
    table.place("Rocks", kind="temporary", heroes=[table.ada], threatens="Buried")
    table.place("Rocks", kind="temporary", heroes=[table.ben], threatens="Cut off")
    table.act("run-out", about=table.all(Threat)[0])
    assert table.only(Threat).threatens == "Cut off"
