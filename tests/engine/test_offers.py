import dataclasses

import pytest

from tableside import Table
from tableside.kit import Refusal, each
from tableside.refusal import Stale
from tests.engine.duel import DUEL, Duellist, Lunge, Wound


def test_a_step_keeps_its_id_from_stage_to_stage(rig, sam, ben):
    sam.act("challenge", foe=ben)
    lunge = rig.only(Lunge)
    sam.act("lunge", die="6")
    assert rig.only(Wound).id == lunge.id


def test_a_seat_cannot_answer_for_another(rig, sam, kim, ben):
    sam.act("challenge", foe=ben)
    with pytest.raises(Stale):
        kim.act(sam.offer("lunge"))


def test_an_unclaimed_character_is_the_gms_to_play(rig, sam, ada, ben):
    groups = {head.actor: head.group for head in rig.gm.offers("pray")}
    assert (groups["Ada"], groups["Ben"]) == ("override", "play")


def test_the_story_shows_when_the_gm_answers_for_a_player(rig, sam, ada):
    (line,) = rig.act("pray", by=ada)
    assert line.marks == ("GM for Sam",)


def test_an_offer_outlives_what_does_not_change_it(rig, sam, kim, ben):
    challenge = sam.offer("challenge")
    kim.act("pray")
    assert sam.act(challenge, foe=ben)[0].text == "Ada challenges Ben."


def test_a_second_answer_to_a_step_is_stale(sam, ben):
    sam.act("challenge", foe=ben)
    lunge = sam.offer("lunge")
    sam.act(lunge)
    with pytest.raises(Stale, match="not on offer"):
        sam.act(lunge)


@pytest.mark.parametrize(
    ("answers", "sentence"),
    [
        ({"luck": 3}, "“Luck” takes a whole number from 0 to 2."),
        ({"luck": True}, "“Luck” takes a whole number"),
        ({"die": "7"}, "A d6 shows 1 to 6"),
        ({"die": [1, 2]}, "Give 1 face"),
        ({"die": {"face": 1}}, "takes the faces"),
        ({"lcuk": 1}, "does not ask for “lcuk”"),
    ],
)
def test_an_illegal_answer_gets_a_sentence_and_changes_nothing(rig, sam, ben, answers, sentence):
    sam.act("challenge", foe=ben)
    before = rig.gm.view()
    with pytest.raises(Refusal, match=sentence):
        sam.act("lunge", answers)
    assert rig.gm.view() == before


def test_a_field_without_a_default_needs_an_answer(sam):
    with pytest.raises(Refusal, match="“Whom” needs an answer"):
        sam.act("challenge")


def test_real_dice_are_marked(sam, ben):
    sam.act("challenge", foe=ben)
    (line,) = sam.act("lunge", die="2")
    assert (line.dice[0].dice[0].face, line.marks) == (2, ("real dice",))


def test_a_preview_prices_each_option(sam, ben):
    sam.act("challenge", foe=ben)
    preview = sam.preview("lunge", luck=1)
    assert preview.odds.headline.chance == "2/3"
    assert [figure.percent for figure in preview.fields[0].odds] == ["50%", "67%", "83%"]


def test_a_preview_keeps_a_half_typed_answer_and_says_what_is_wrong(sam, ben):
    sam.act("challenge", foe=ben)
    preview = sam.preview("lunge", die="9", gone=1)
    assert (preview.answers, list(preview.problems)) == ({"die": "9"}, ["die"])


def test_odds_can_be_switched_off(rig, sam, ben):
    rig.act("settings", odds=False)
    sam.act("challenge", foe=ben)
    preview = sam.preview("lunge")
    assert (preview.odds, preview.fields[0].odds) == (None, None)


def test_everyone_sees_whom_the_table_waits_for(sam, kim, ben):
    sam.act("challenge", foe=ben)
    assert [one.who for one in kim.view().waiting] == ["Ada"]


def test_a_bug_in_one_sheets_offers_leaves_the_table_playing(caplog):
    def broken(duellist, sight):
        raise ZeroDivisionError

    table = Table(dataclasses.replace(DUEL, moves=[each(Duellist, broken), *DUEL.moves]), True)
    assert table.gm.act("pray", by="Ada")[0].text == "Ada prays."
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("field", ["foe", "luck", "die"])
@pytest.mark.parametrize("kind", ["huge", "nested", "mapping", "fraction"])
def test_an_answer_of_no_sensible_shape_is_refused_and_not_echoed(rig, sam, ben, field, kind):
    nested = []
    for _ in range(5000):
        nested = [nested]
    answer = {"huge": 10**5000, "nested": nested, "mapping": {"a": 1}, "fraction": 0.5}[kind]
    verb = "challenge" if field == "foe" else "lunge"
    if verb == "lunge":
        sam.act("challenge", foe=ben)
    assert sam.preview(verb, {field: answer}).answers in ({}, {field: 0.5})
    with pytest.raises(Refusal):
        sam.act(verb, {field: answer})
