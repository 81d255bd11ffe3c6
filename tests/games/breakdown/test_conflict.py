import pytest

from tableside.games.breakdown.conflicts.conflict import Stage
from tableside.games.breakdown.conflicts.stakes import Settled
from tableside.games.breakdown.debts import HeldTone
from tableside.games.breakdown.opening import Opening
from tableside.kit import GM, Step
from tableside.refusal import Refusal


def test_an_ordinary_roll_needs_no_typing(crew, ada):
    for verb in ("conflict", "oppose", "roll-all"):
        crew.act(verb)
    assert " wins" in crew.told


def test_darkness_can_threaten_whoever_steps_up(crew, ada, ben):
    crew.act("threaten", dice=1)
    assert [waiting.who for waiting in crew.gm.view().waiting] == ["Ada", "Ben"]
    crew.act("approach", by=ben)
    crew.roll(Ben="444", Darkness="5")
    assert crew.winner == "Ben"


def test_initiative_states_its_stakes_first(crew, ada):
    assert crew.field("threaten", "stakes", lead=ada) is None
    assert crew.field("threaten", "stakes", lead=ada, initiative=GM)
    crew.act("threaten", lead=ada)
    assert "stakes" not in crew.verbs(GM)
    crew.act("approach", stakes="We get out")
    assert "stakes" in crew.verbs(GM)


def test_nobody_rolls_until_all_accept_the_stakes(crew, ada, ben):
    crew.act("conflict", by=ada, stakes="We get out")
    crew.act("approach", by=ben)
    crew.act("oppose", stakes="You are seen")
    assert not {"roll-pool", "roll-all"} & crew.verbs()
    assert crew.preview("accept", by=ben).remarks[-1] == "If Darkness wins: You are seen"
    crew.act("accept", by=ben)
    assert "roll-pool" not in crew.verbs(ben)
    assert crew.gm.offer("roll-pool", by=ada).label == "Accept, and roll 3 Focus"


def test_stakes_that_changed_cannot_be_accepted_unseen(crew, ada):
    crew.start(ada, "focus", 2, stakes="You are seen")
    seen = crew.gm.offer("roll-pool", by=ada)
    crew.act("stakes", by=GM, stakes="You are shot")
    with pytest.raises(Refusal, match="changed"):
        crew.act(seen)


def test_settled_stakes_cannot_be_fought_again_unless_the_situation_is_new(crew, ada):
    crew.act("conflict", stakes="She lets me go.")
    crew.act("oppose", dice=1)
    crew.roll(Ada="644", Darkness="1")
    crew.act("narrate")
    assert [(one.text, one.won) for one in crew.all(Settled)] == [("She lets me go.", False)]
    assert "left out" in crew.preview("conflict", stakes="she lets me  go").remarks[-1]
    crew.act("conflict", stakes="she lets me go")
    assert crew.only(Stage).conflict.part(ada.id).stakes == ""
    crew.act("stakes", stakes="she lets me go", anew=True)
    assert crew.only(Stage).conflict.part(ada.id).stakes == "she lets me go"


def test_pro_against_pro_needs_no_darkness_dice(crew, ada, ben):
    crew.act("conflict", by=ada, against=ben, pool="fury")
    crew.act("approach", by=ben)
    crew.roll(Ada="651", Ben="221")
    assert crew.result == ("Ben", "fury")


def test_darkness_decides_who_has_the_initiative(crew, ada, ben):
    crew.act("conflict", by=ada, against=ben)
    crew.act("approach", by=ben)
    crew.act("initiative", initiative=ben)
    crew.roll(Ada="111", Ben="222")
    assert crew.winner == "Ben"


def test_a_pro_who_stays_out_has_no_part_at_all(crew, ada):
    ben = crew.pro("Ben", focus=7)
    crew.opening(ben)
    crew.start(ada, "focus", 1)
    assert crew.verbs(ben) == {"approach", "give-opening"}
    crew.roll(Ada="611")
    assert crew.verbs(ben) == {"give-opening"}
    crew.roll(Darkness="4")
    crew.act("narrate")
    assert (crew.pools(ben), crew.owes(ben), crew.all(Step)) == ((7, 3, 3), [], [])


def test_with_no_other_side_there_is_no_conflict(crew, ada, ben):
    crew.act("conflict", by=ada, against=ben)
    crew.act("stay-out", by=ben)
    assert not crew.all(Step)


def test_helpers_choose_again_when_their_lead_leaves(crew, ada, ben):
    crew.start(ada, "focus", 1)
    crew.act("approach", by=ben, side=ada)
    crew.act("stay-out", by=ada)
    crew.act("approach", by=ben)
    assert crew.gm.offer("roll-pool", by=ben).label == "Roll 3 Focus"


@pytest.mark.parametrize(("pool", "rolled"), [(1, 1), (3, 2), (4, 2), (7, 4)])
def test_a_helper_rolls_half_rounded_up(crew, ada, pool, rolled):
    ben = crew.pro("Ben", fury=pool)
    crew.start(ada, "focus", 1)
    crew.act("approach", by=ben, side=ada, pool="fury")
    assert len(crew.field("roll-pool", "dice", by=ben).sizes) == rolled


def test_a_pool_of_zero_cannot_be_chosen(crew):
    crew.pro("Ada", compassion=0)
    assert crew.options("conflict", "pool") == ["focus", "fury"]


def test_a_pro_with_nothing_left_joins_with_no_dice_and_may_gain_the_tone(crew, ada):
    ben = crew.pro("Ben", 0, 0, 0)
    crew.start(ada, "compassion", 1)
    crew.act("approach", by=ben, side=ada)
    crew.roll(Ada="611", Darkness="4")
    crew.act("narrate")
    crew.act("adjust", by=ben, shift="gain")
    assert crew.pools(ben) == (0, 1, 0)


@pytest.mark.parametrize("initiative", ["Ada", "Darkness"])
def test_a_tie_goes_to_initiative(crew, ada, initiative):
    crew.start(ada, "focus", 1, initiative=ada if initiative == "Ada" else GM)
    crew.roll(Ada="644", Darkness="5")
    assert crew.winner == initiative


def test_a_tie_without_initiative_goes_to_who_joined_first(crew, ada, ben, cy):
    crew.start(ada, "focus", 1)
    crew.act("approach", by=cy, side="lead")
    crew.act("approach", by=ben, side="lead")
    crew.roll(Ada="444", Ben="441", Cy="441", Darkness="4")
    assert crew.winner == "Cy"


def test_the_lead_narrates_and_never_a_helper(crew, ada, ben):
    crew.start(ada, "focus", 1)
    crew.act("approach", by=ben, side=ada)
    crew.roll(Ada="654", Ben="11", Darkness="1")
    assert ("narrate" in crew.verbs(ada), "narrate" in crew.verbs(ben)) == (True, False)


def test_the_winner_chooses_among_tones_tied_to_the_end(crew, ada, ben):
    crew.act("conflict", by=ada, against=ben, pool="fury")
    crew.act("approach", by=ben, pool="focus")
    crew.roll(Ada="641", Ben="146")
    assert crew.options("narrate", "tone", by=ada) == ["focus", "fury"]
    crew.act("narrate", tone="fury")
    assert crew.pools(ada) == (3, 3, 4)


@pytest.mark.parametrize(
    ("darkness", "asked"), [("55", True), ("541", True), ("53", False), ("61", False)]
)
def test_darkness_is_asked_to_drop_out_only_if_tied_and_it_matters(crew, ada, darkness, asked):
    crew.start(ada, "focus", len(darkness))
    crew.roll(Ada="541", Darkness=darkness)
    assert ("set-tone" in crew.verbs(), "narrate" in crew.verbs()) == (asked, not asked)


def test_darkness_may_dictate_only_a_darkness_tone(crew, ada):
    crew.start(ada, "focus", 2)
    crew.roll(Ada="541", Darkness="55")
    assert "dictate" not in crew.verbs()
    crew.act("set-tone", darkness="stay")
    crew.act("dictate", words="A camera saw it.")
    assert "A camera saw it." in crew.told


@pytest.mark.parametrize("verb", ["dictate", "hold"])
def test_darkness_has_one_say_even_after_the_last_pro_has_answered(crew, ada, verb):
    crew.fight(ada, "focus", "111", "6")
    crew.act("adjust")
    crew.act(verb)
    assert not {"dictate", "hold"} & set(crew.verbs())


def test_a_say_before_the_narration_is_not_offered_again(crew, ada):
    crew.start(ada, "focus", 1)
    crew.roll(Ada="111", Darkness="6")
    crew.act("dictate")
    crew.act("narrate")
    assert "dictate" not in crew.verbs()


def test_an_unused_say_lapses_when_the_next_conflict_starts(crew, ada):
    crew.fight(ada, "focus", "111", "6")
    crew.act("adjust")
    crew.start(ada, "focus", 1)
    assert "dictate" not in crew.verbs()


@pytest.mark.parametrize("initiative", ["The Pros", "Darkness"])
def test_darkness_is_shown_with_the_initiative_only_if_it_has_it(crew, ada, initiative):
    crew.act("threaten", initiative=initiative)
    (panel,) = crew.only(Stage).panels(crew.sight)
    assert bool(panel.blocks[0].badges) == (initiative == "Darkness")


def test_a_held_darkness_tone_stays_listed_until_played(crew, ada):
    crew.fight(ada, "focus", "111", "6")
    crew.act("hold")
    crew.act("adjust")
    assert list(crew.game.owed(crew.sight)) == [
        "Darkness holds a consequence from Ada against Darkness."
    ]
    crew.act("play-held")
    assert not crew.all(HeldTone)


def test_an_edited_pool_counts_until_it_is_rolled(crew, ada):
    crew.start(ada, "focus", 1)
    crew.act("edit", {"focus.dice": 5}, about=ada)
    assert crew.gm.offer("roll-pool", by=ada).label == "Roll 5 Focus"


def test_deleting_a_participant_ends_the_conflict_but_an_opening_does_not(crew, ada):
    opening = crew.opening(ada)
    crew.start(ada, "focus", 1)
    crew.act("seize")
    crew.act("delete", about=opening)
    assert crew.winner == "Ada"
    crew.act("delete", about=ada)
    assert not crew.all(Stage)


@pytest.mark.parametrize(("blank", "rest"), [(1, "another opening"), (2, "2 other openings")])
def test_a_delete_warning_counts_unwritten_openings_after_the_written(crew, blank, rest):
    ada = crew.pro("Ada")
    for text in [""] * blank + ["A debt"]:
        crew.put(Opening(text=text, pro=ada.id, holder=ada.id))
    remarks = crew.preview("delete", about=ada).remarks
    assert remarks == [f"This also deletes the opening “A debt” and {rest}."]


def test_joining_does_not_accept_stakes_that_changed_unseen(crew, ada, ben):
    crew.act("conflict", by=ada, against=ben, stakes="He apologises.")
    seen = crew.gm.offer("approach", by=ben)
    crew.act("stakes", by=ada, stakes="He resigns.")
    with pytest.raises(Refusal, match="changed"):
        crew.act(seen)


def test_all_can_tap_roll_at_the_same_moment(crew, ada, ben):
    crew.start(ada, "focus", 2)
    crew.act("approach", by=ben)
    for tapped in crew.gm.offers("roll-pool"):
        crew.act(tapped)
    assert " wins" in crew.told


def test_the_pros_see_that_the_table_waits_for_secret_dice(crew, ada):
    sam = crew.seat("Sam", ada)
    crew.start(ada, "focus", 2)
    assert [waiting.who for waiting in sam.view().waiting] == ["Ada", "Darkness"]


@pytest.mark.parametrize("alone_first", [True, False])
def test_a_reroll_is_shown_as_one_whoever_makes_it(crew, ada, alone_first):
    crew.start(ada, "focus", 2)
    rolls = [lambda: crew.act("roll-all"), lambda: crew.act("roll-pool", by=ada)]
    rolls[alone_first]()
    crew.act("undo")
    assert "rolled again after an undo" in rolls[not alone_first]()[0].marks


def test_a_first_roll_is_not_marked_for_anothers_undo(crew, ada):
    crew.start(ada, "focus", 2)
    crew.act("roll-pool", by=ada)
    crew.act("undo")
    assert not crew.act("roll-pool", by=GM)[0].marks


def test_a_broken_pros_initiative_wins_nobody_a_tie(crew, ben):
    crew.act("conflict", by=crew.pro("Ada", fury=8), against=GM)
    crew.act("oppose", dice=1)
    crew.act("approach", by=ben)
    crew.roll(Ben="441", Darkness="1")
    assert crew.told.startswith("Darkness wins for joining first")


def test_the_helper_of_one_who_breaks_still_sets_the_tone(crew, ada, ben):
    crew.start(ada, "focus", 1)
    crew.act("approach", by=ben, pool="compassion")
    crew.act("edit", {"fury.dice": 8}, about=ada)
    crew.act("break", pool="focus")
    crew.roll(Ada=None, Ben="61", Darkness="5")
    assert crew.result == ("Darkness", "compassion")


def test_an_order_to_accept_the_stakes_lets_darkness_roll_and_keeps_the_pros_dice(crew, ada):
    crew.seat("Sam", ada).act("standing-orders", orders=["accept"])
    crew.start(ada, "focus", 2, stakes="She is caught")
    assert "Ada accepts the Stakes" in crew.told
    crew.roll(Darkness="44")
    assert "roll-pool" in crew.verbs(ada)


def test_the_story_tells_that_darkness_gets_what_a_deleted_pro_held(crew, ada, ben):
    crew.opening(ben, about=ada)
    crew.act("delete", about=ben)
    assert "Darkness gets an Opening" in crew.told


def test_a_conflict_that_is_dropped_is_named_by_its_sides(crew, ada):
    crew.start(ada, "focus", 1)
    crew.roll(Ada="111")
    crew.act("delete", about=ada)
    assert "Dropped, with no result: Ada against Darkness." in crew.told
