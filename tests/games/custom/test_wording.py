"""What the prompts, the story and Undo say of a roll."""

import pytest

from tableside.games.custom.records import Foe
from tableside.kit import GM_ONLY

ROW = """
character = [{ name = "Stats", fields = [{ name = "Might", start = 2 }] }]
opposition = [{ name = "Threat", fields = [{ name = "Harm", kind = "track", most = 5 }] }]

[[moves]]
name = "Row"
questions = [{ name = "Stat", among = ["Stats"] }, { name = "Foe", kind = "foe" }]
dice = "[Stat]d6"
read = "highest"
tallies = [{ name = "Sixes", face = 6 }]
push = { name = "Push", effects = [{ do = "clear", what = "Harm", on = "Foe" }] }

[[moves.bands]]
name = "Miss"
most = 3
mood = "bad"
text = "You slip."

[[moves.bands]]
name = "Hit"
least = 4
effects = [{ do = "mark", what = "Harm", on = "Foe" }]
follow = ["Haggle"]
options = [
    { name = "Press", effects = [{ do = "mark", what = "Harm", on = "Foe" }] },
    { name = "Rest" },
]

[[moves.bands]]
name = "Stars"
tally = "Sixes"
least = 2
also = true
effects = [{ do = "raise", what = "Stat" }]

[[moves]]
name = "Haggle"
only_follows = true
"""


@pytest.fixture
def rig(table):
    return table(ROW)


def offer(rig, verb):
    return next(one for one in rig.gm.offers() if one.verb == verb)


def row(rig, dice):
    rig.act("do-row", by="Ada", stat="Might", foe="Ogre", dice=dice)


def test_a_roll_that_may_be_pushed_tells_every_band_and_names_what_was_picked(rig):
    row(rig, "6 6")
    assert offer(rig, "keep").help == "Mark 1 on Ogre’s Harm. Raise Might by 1."
    assert offer(rig, "push").help == "Afterwards: clear 1 on Ogre’s Harm."
    assert "Stars for Ada (Row)." in [line.text for line in rig.act("keep")]
    assert "Mark 1 on Ogre’s Harm." in str(rig.preview("choose"))
    assert rig.act("choose", option="Rest")[0].text == "Ada chooses “Rest”."


def test_a_foe_that_is_hidden_in_the_middle_of_a_roll_is_not_named(rig):
    row(rig, "6 1")
    rig.do(lambda play: play.change(play.only(Foe), audience=GM_ONLY))
    assert offer(rig, "keep").help == "Mark 1 on Foe’s Harm."


def test_undo_finishes_a_sentence_that_leads_to_a_quote(rig):
    row(rig, "1 1")
    assert rig.act("keep")[0].missed
    assert offer(rig, "undo").label == "Undo: Miss for Ada (Row)."
    assert rig.act("undo")[0].text.endswith("undid: Miss for Ada (Row).")


def test_a_follow_up_that_is_renamed_in_the_middle_of_a_roll_is_still_offered(rig):
    row(rig, "6 1")
    renamed = ROW.replace("Haggle", "Bargain")
    assert "The moves lose Haggle." in str(rig.preview("define", text=renamed))
    rig.act("define", text=renamed)
    rig.act("keep")
    rig.act("choose", option="Rest")
    assert "do-bargain" in rig.verbs()
    rig.act("define", text=ROW.replace("Haggle", "Barter"))
    assert "do-barter" in rig.verbs()
