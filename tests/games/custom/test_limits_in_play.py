"""What cannot be paid for or aimed at is not offered, and the player is told why."""

import pytest

from tableside.games.custom.building.picking import names_for
from tableside.games.custom.building.previews import trial
from tableside.games.custom.cards import card
from tableside.games.custom.design.problems import checked
from tableside.kit import GM_ONLY, Prose, Refusal, Step

GRAVES = """
[[character]]
name = "Sheet"
fields = [
  { name = "Will" }, { name = "Obols", kind = "counter", start = 0 },
  { name = "Blood", kind = "track", most = 1 },
]
[[opposition]]
name = "Sheet"
fields = [{ name = "Harm", kind = "track" }]
[[clocks]]
name = "Dawn"
[[moves]]
name = "Dig"
dice = "d6"
[[moves.bands]]
name = "At a cost"
options = [
  { name = "Pay", effects = [{ do = "lower", what = "Obols", by = "[Result]" }] },
  { name = "Bleed", effects = [{ do = "mark", what = "Blood" }] },
]
[[moves]]
name = "Banish"
questions = [{ name = "Ghost", kind = "foe" }, { name = "Stat", among = ["Will"] }]
dice = "[Stat]d6"
read = "highest"
[[moves.bands]]
name = "Done"
effects = [
  { do = "mark", what = "Dawn" }, { do = "lower", what = "Stat" },
  { do = "mark", what = "Harm", on = "Ghost" },
]
[[moves]]
name = "Bribe"
cost = [{ do = "lower", what = "Obols" }]
"""


def remarks(rig):
    (panel,) = card(rig.get(rig.ada), rig.sight)
    return [block.text for block in panel.blocks if isinstance(block, Prose)]


@pytest.mark.parametrize(("obols", "offered"), [(0, False), (1, False), (2, True)])
def test_an_option_is_offered_only_if_its_price_can_be_paid_in_full(table, obols, offered):
    rig = table(GRAVES.replace("start = 0", f"start = {obols}"))
    rig.act("do-dig", dice="2")
    assert ("Pay" in rig.labels("choose", "option")) == offered
    assert rig.only(Step).situation(rig.sight) == ("" if offered else "Ada cannot pay for “Pay”.")


def test_with_too_few_options_left_all_are_offered_and_say_what_would_do_nothing(table):
    rig = table(GRAVES.replace('name = "At a cost"', 'name = "At a cost"\nchoose = 2'))
    rig.act("adjust", about=rig.ada.id, field="Blood")
    rig.act("do-dig", dice="2")
    assert [one.hint for one in rig.field("choose", "options").options] == [
        "Lower Obols by [Result]. Obols can go no lower.",
        "Mark 1 on Blood. Blood can go no higher.",
    ]


def test_a_card_says_why_a_move_is_closed_alike_for_a_hidden_foe_and_for_none(table):
    rig = table(GRAVES)
    assert remarks(rig) == ["Cannot pay for: Bribe."]
    rig.change(rig.ogre, audience=GM_ONLY)
    hidden = remarks(rig)
    rig.act("delete", about=rig.ogre.id)
    assert hidden == remarks(rig) == ["Needs a foe in sight: Banish.", "Cannot pay for: Bribe."]


def test_the_builder_asks_whose_only_of_a_field():
    effects = ("moves", 1, "bands", 0, "effects")
    owners = [list(names_for(checked(GRAVES), (*effects, at, "on"))) for at in range(3)]
    assert owners == [[], [], ["party", "Ghost"]]


def test_a_name_is_suggested_from_the_sheet_that_an_effect_is_on():
    with pytest.raises(Refusal, match="“Wil”") as refusal:
        checked(GRAVES.replace('what = "Harm"', 'what = "Wil"'))
    assert "Will" not in str(refusal.value)


def test_a_pools_odds_are_first_shown_with_some_dice_in_it():
    assert trial(checked(GRAVES), ("moves", 1)).inputs[0].usual == 2
