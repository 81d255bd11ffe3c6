from tableside.games.fate.aspect import Consequence
from tableside.games.fate.concession import Concession
from tableside.games.fate.conflict import Withdrawal
from tableside.games.fate.consequences import free_slots
from tests.games.fate.yard import Yard, dice


def hit(size, bram=None, *taken, **rules):
    yard = Yard({"skills": {"Guns": size}}, bram, **rules)
    for severity in taken:
        yard.put(Consequence(text="Sore", on=yard.bram.id, severity=severity))
    yard.contest("attack", 0)
    return yard


def test_a_hit_of_four_with_box_four_full_marks_box_five():
    yard = hit(4, {"health": (4,)})
    yard.act("take-stress")
    assert yard.get(yard.bram).health == (4, 5)


def test_endurance_lengthens_health():
    yard = hit(7, {"skills": {"Endurance": 3}})
    assert yard.gm.offer("take-stress").label == "Mark Health box 7"


def test_a_consequence_takes_the_whole_hit_and_is_free_for_the_attackers_side():
    yard = hit(9)
    assert "take-stress" not in yard.verbs()
    yard.act("take-consequence", text="Winged")
    taken = yard.only(Consequence)
    assert (taken.text, taken.severity, taken.free, taken.holder) == (
        "Winged",
        "mild",
        1,
        "players",
    )
    assert yard.get(yard.bram).health == ()


def test_a_consequence_may_be_chosen_over_a_box_and_needs_no_typing():
    yard = hit(1, None, "mild")
    yard.act("take-consequence")
    assert "takes a moderate consequence.\nBadly hurt" in yard.told


def test_needing_a_fourth_consequence_is_being_taken_out():
    yard = hit(6, None, "mild", "moderate", "severe")
    assert yard.get(yard.bram).state == "taken-out"


def test_a_character_may_choose_to_be_taken_out():
    yard = hit(1)
    yard.act("give-in")
    assert (yard.get(yard.bram).state, yard.turn) == ("taken-out", "Ada")


def test_a_character_may_offer_to_concede_on_taking_a_consequence():
    yard = hit(9)
    yard.act("take-consequence", concede=True)
    yard.act("accept-concession", by=yard.ada)
    assert (yard.only(Withdrawal).who, yard.get(yard.bram).fate_points) == (yard.bram.id, 0)


def test_the_attacker_is_shown_the_terms_of_an_offer_to_concede():
    yard = hit(9)
    lines = yard.act("take-consequence", concede=True, terms="I keep the map")
    assert (lines[-1].lead, lines[-1].quote) == ("Bram offers to concede.", "I keep the map")
    assert yard.only(Concession).situation(yard.sight) == "I keep the map"


def test_the_story_keeps_the_terms_of_a_concession():
    yard = Yard(edition="accelerated")
    assert yard.act("concede", by=yard.ada, terms="I slip away")[0].quote == "I slip away"


def test_a_refused_concession_leaves_them_in_the_conflict():
    yard = hit(9)
    yard.act("take-consequence", concede=True)
    yard.act("refuse-concession")
    assert yard.turn == "Bram"


def test_in_core_a_hit_of_three_with_only_boxes_two_and_four_free_marks_box_four():
    yard = hit(3, {"skills": {"Physique": 3}, "health": (1, 3)}, edition="core")
    yard.act("take-stress")
    assert yard.get(yard.bram).health == (1, 3, 4)


def test_in_core_one_box_and_several_consequences_share_a_hit():
    yard = hit(8, edition="core")
    yard.act("take-consequence", way="mild+moderate", text="Cut", text2="Limping")
    assert [one.text for one in yard.all(Consequence)] == ["Cut", "Limping"]
    assert yard.get(yard.bram).health == (2,)


def test_in_core_a_superb_physique_gives_a_mild_slot_that_only_health_can_use():
    yard = Yard(bram={"skills": {"Physique": 5}}, edition="core")

    def milds():
        return [free_slots(yard.bram, t, yard.sight).count("mild") for t in ("health", "composure")]

    assert milds() == [2, 1]
    for left in ([1, 1], [0, 0]):
        yard.put(Consequence(text="Cut", on=yard.bram.id, severity="mild", track="health"))
        assert milds() == left


def test_a_condensed_sheet_marks_several_boxes_for_one_hit():
    yard = hit(2, {"condensed": True}, edition="core")
    yard.act("take-stress")
    assert yard.get(yard.bram).health == (1, 2)


def test_in_core_conceding_with_a_mild_and_a_moderate_from_this_conflict_pays_three():
    yard = hit(8, None, "severe", edition="core")
    yard.act("take-consequence")
    yard.act("concede", by=yard.bram)
    assert (yard.only(Withdrawal).who, yard.get(yard.bram).fate_points) == (yard.bram.id, 3)


def test_in_core_it_is_too_late_to_concede_once_the_dice_are_rolled():
    yard = Yard(edition="core")
    assert "concede" in yard.verbs(yard.bram)
    yard.act("attack", dice=dice(4))
    assert "concede" not in yard.verbs()


def wounded():
    yard = hit(2, None, "mild", "moderate", "severe")
    yard.act("take-stress")
    yard.act("end-conflict", winner="players")
    return yard


def severities(yard):
    return [one.severity for one in yard.all(Consequence)]


def test_tracks_and_mild_consequences_clear_with_the_scene():
    yard = wounded()
    yard.leave_and_return()
    assert (yard.get(yard.bram).health, severities(yard)) == ((), ["moderate", "severe"])


def test_moderate_consequences_clear_with_downtime_and_severe_ones_with_the_adventure():
    yard = wounded()
    yard.act("recover", time="downtime")
    assert severities(yard) == ["severe"]
    yard.act("recover", time="adventure")
    assert severities(yard) == []


def test_a_players_character_who_was_taken_out_is_back_in_the_next_scene():
    yard = Yard()
    for sheet in (yard.bram, yard.ada):
        yard.change(sheet, state="taken-out")
    yard.leave_and_return()
    assert [yard.get(one).standing for one in (yard.ada, yard.bram)] == [True, False]


def test_the_gm_gives_a_consequence_outside_a_conflict_and_it_fills_its_slot():
    yard = Yard(begin=False)
    yard.act("add-consequence", about=yard.bram, text="A wrenched knee")
    assert yard.labels("add-consequence", "severity", about=yard.bram) == ["Moderate", "Severe"]
    yard.begin()
    yard.contest("attack", 0)
    assert yard.labels("invoke", "aspect", by=yard.ada) == ["A wrenched knee"]
