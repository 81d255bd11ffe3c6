"""What a Conflict's prompts, its story and its recap say."""

from tableside.games.breakdown.conflicts.conflict import Stage
from tableside.kit import GM


def test_a_recap_has_the_stakes_that_were_won_and_not_those_that_were_lost(crew, ada):
    crew.act("conflict", by=ada, against=GM, pool="focus", stakes="We get the key")
    crew.act("oppose", dice=1, stakes="The shaft is sealed")
    crew.roll(Ada=[1, 1, 6], Darkness=[5])
    crew.act("narrate")
    recap = str(crew.gm.recap())
    assert "Ada gets the Stakes:" in recap
    assert "We get the key" in recap
    assert "sealed" not in recap


def test_the_prompt_after_the_roll_does_not_repeat_the_result(crew, ada):
    crew.start(ada, "focus", 1)
    crew.roll(Ada=[1, 1, 6], Darkness=[5])
    assert crew.only(Stage).heading(crew.sight) == "Narration"


def test_a_pro_who_competes_is_named_as_a_side_of_their_own(crew, ada, ben):
    crew.start(ada, "focus", 1)
    crew.act("approach", by=ben, side="lead")
    assert crew.only(Stage).situation(crew.sight) == "Ada against Ben against Darkness"


def test_the_first_to_roll_is_told_whom_that_shuts_out(crew, ada, ben, cy):
    crew.start(ada, "focus", 1)
    crew.act("approach", by=ben)
    assert "Once you roll, Cy can no longer join in." in crew.preview("roll-pool", by=ada).remarks
    crew.roll(Ben=[1, 1])
    assert not crew.preview("roll-pool", by=ada).remarks


def test_a_broken_pro_who_has_just_lost_a_die_is_not_called_unchanged(crew):
    ada = crew.pro("Ada", fury=8)
    crew.act("conflict", by=ada, against=GM)
    crew.act("oppose", dice=1)
    crew.roll(Darkness=[5])
    crew.act("narrate")
    crew.act("adjust", relief="none")
    assert "The Tone moves none of Ada’s pools." in crew.told
