from fractions import Fraction

from tableside.dice.percent import percent
from tableside.games.breakdown.odds import outcomes, tone_chances, win_chances


def chances(field):
    return [Fraction(option.odds.chance) for option in field.options]


def chart(preview, title):
    (found,) = (chart for chart in preview.odds.charts if chart.title == title)
    return {figure.label: Fraction(figure.chance) for figure in found.figures}


def test_each_pool_shows_its_chance_to_win(crew):
    crew.pro("Ada", 1, 2, 4)
    crew.act("threaten", dice=3, show=True)
    expected = [win_chances([{"fury": dice}, {"darkness": 3}])[0] for dice in (1, 2, 4)]
    assert chances(crew.field("approach", "pool")) == expected


def test_helping_and_competing_show_their_own_chances(crew, ada, ben):
    crew.start(ada, "focus", 6, show=True)
    helping = win_chances([{"focus": 5}, {"darkness": 6}])[0]
    competing = win_chances([{"focus": 3}, {"darkness": 6}, {"focus": 3}])[2]
    assert chances(crew.field("approach", "side", by=ben)) == [helping, competing]


def test_darkness_sees_the_odds_of_each_number_of_dice(crew, ada):
    crew.act("conflict")
    expected = [win_chances([{"focus": 3}, {"darkness": dice}])[1] for dice in range(1, 19)]
    assert [Fraction(figure.chance) for figure in crew.field("oppose", "dice").odds] == expected


def test_odds_say_what_they_assume_of_those_yet_to_choose(crew):
    crew.pro("Ada", fury=5)
    assert crew.preview("threaten").odds.covers.startswith("Assumes that Ada rolls Fury.")


def test_secret_dice_mean_no_odds_for_a_pro(crew, ada):
    crew.act("threaten", dice=3)
    assert crew.preview("approach").odds is None


def test_the_winner_and_the_tone_together_come_on_request(crew):
    crew.pro("Ada", fury=4)
    crew.act("threaten", dice=3, show=True)
    joint = chart(crew.preview("approach", detail=True), "Winner and Tone")
    assert list(joint.values()) == list(outcomes([{"fury": 4}, {"darkness": 3}]).values())
    assert joint["Ada wins, Fury"] == Fraction(57289, 139968)


def test_at_five_dice_the_risk_of_a_snap_is_that_of_ones_own_tone(crew):
    crew.pro("Ada", fury=5)
    crew.act("threaten", dice=3, show=True)
    risk = chart(crew.preview("approach"), "Risk of a Snap")["Snap, unless relieved"]
    assert risk == tone_chances([{"fury": 5}, {"darkness": 3}])["fury"]


def test_a_strained_pool_that_is_not_rolled_is_sure_to_snap(crew):
    crew.pro("Ada", fury=6)
    crew.act("threaten", dice=3, show=True)
    preview = crew.preview("approach", pool="focus")
    assert chart(preview, "Risk of a Snap") == {"Snap, unless relieved": 1}


def test_after_a_seize_the_odds_are_of_the_tone(crew, ada):
    crew.opening(ada)
    crew.start(ada, "focus", 3, show=True)
    crew.act("seize")
    assert crew.preview("roll-pool", by=ada).odds.headline.label == "for a Focus Tone"


def test_each_option_shows_its_risk_of_a_snap(crew):
    crew.pro("Ada", focus=2, compassion=5, fury=5)
    crew.act("threaten", dice=3, show=True)
    risk = percent(tone_chances([{"fury": 5}, {"darkness": 3}])["fury"])
    hints = [option.hint for option in crew.field("approach", "pool").options]
    assert hints == ["2 dice", *[f"5 dice, near a Snap · {risk} to Snap"] * 2]


def test_a_pro_who_breaks_after_choosing_has_no_chance(crew, ada, ben):
    crew.start(ada, "focus", 1, show=True)
    crew.act("approach", by=ben, side="lead")
    crew.act("edit", {"fury.dice": 8}, about=ada)
    assert "Ada" not in chart(crew.preview("roll-pool", by=ben), "Winner")
