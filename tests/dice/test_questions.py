import re
from fractions import Fraction

import pytest

from tableside import Refusal
from tableside.dice.odds.exact import ANY_DICE
from tableside.dice.questions.charts import MOST_BARS, charts, notes
from tableside.dice.questions.question import Parameter, Question, choice, number, switch
from tableside.dice.questions.sweep import sweep


def echo(**values):
    return {tuple(map(str, values.values())): Fraction(1), ("never",): Fraction(0)}


ECHO = Question(
    name="echo",
    title="What it was told",
    parameters=(
        number("skill", "How good.", -9, 9),
        Parameter("pools", "Dice.", str, " ".join, optional=True, many=True, sweep=True),
        choice("mood", "How.", ("calm", "wild"), default="calm"),
        switch("pushed", "Whether."),
    ),
    columns=("told",),
    answer=echo,
)


def test_text_and_python_values_ask_the_same_question():
    told = {("-2", "['a b', 'c']", "wild", "True"): 1}
    assert ECHO.ask(skill=-2, pools=[["a", "b"], ["c"]], mood="wild", pushed=True) == told
    assert ECHO.ask(skill=" −２", pools=["a b", "c"], mood="Wild", pushed="yes") == told


def test_what_is_left_out_takes_its_default():
    assert ECHO.ask(skill=0) == {("0", "None", "calm", "False"): 1}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "Skill is missing. How good."),
        ({"skill": 10}, "from -9 to 9, not “10”"),
        ({"skill": 1.5}, "whole number"),
        ({"skill": True}, "whole number"),
        ({"skill": 1, "mood": "sad"}, "one of calm, wild"),
        ({"skill": 1, "pushed": 2}, "yes or no"),
        ({"skill": 1, "pools": [3]}, "Pools cannot be “3”"),
        ({"skil": 1}, "but not “skil”"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(given, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        ECHO.ask(**given)


def test_a_sweep_asks_every_combination_in_order():
    cases = sweep(ECHO, {"skill": "-1..0", "pools": ["a:2…1", "b:5..5"]})
    assert [list(case.at.values()) for case in cases] == [
        [skill, a, 5] for skill in (-1, 0) for a in (2, 1)
    ]
    assert cases[1].at == {"skill": -1, "pools 1": 1, "pools 2": 5}
    assert cases[1].odds == ECHO.ask(skill=-1, pools=["a:1", "b:5"])


@pytest.mark.parametrize(
    ("typed", "asked"),
    [("4dF-1..2", ["4dF - 1", "4dF - 2"]), ("4dF+-1..0", ["4dF - 1", "4dF + 0"])],
)
def test_a_minus_after_dice_is_not_part_of_a_range(typed, asked):
    assert [case.odds.read_as for case in sweep(ANY_DICE, {"dice": typed})] == asked


@pytest.mark.parametrize(
    ("dice", "said"), [("1..999999999d6", "200 cases"), ("d100000+1..9", "300,000 outcomes")]
)
def test_a_sweep_has_limits(dice, said):
    with pytest.raises(Refusal, match=said):
        sweep(ANY_DICE, {"dice": dice})


def test_a_note_that_holds_for_one_case_names_it():
    assert notes(sweep(ANY_DICE, {"dice": "1..2d6!", "depth": "1"}))[0].startswith(
        "For 2d6!: Explosions"
    )


@pytest.mark.parametrize("dice", ["100d6", "d1000", "3d6!", "d20*d20-200", "1..30d6"])
def test_many_totals_are_charted_in_bands_that_hold_their_exact_chances(dice):
    cases = sweep(ANY_DICE, {"dice": dice})
    [chart] = charts(ANY_DICE, cases)
    assert len(chart.labels) <= MOST_BARS
    assert sum(chart.chances[-1]) == 1
    for label, chance in zip(chart.labels, chart.chances[-1], strict=True):
        ends = [int(end) for end in label.split(" to ")]
        assert chance == sum(p for t, p in cases[-1].odds.items() if ends[0] <= t <= ends[-1])


def test_several_columns_are_charted_apart_and_then_together():
    third = Fraction(1, 3)
    chances = {("near-miss", 1): third, ("hit", 0): third, ("hit", 1): third}
    question = Question("q", "Q", (), ("result", "cost"), lambda: chances)
    result, cost, both = charts(question, sweep(question, {}))
    assert result == ("Result", ["Near miss", "Hit"], [[third, 2 * third]], False)
    assert (cost.labels, cost.at_least(0)) == (["0", "1"], [1, 2 * third])
    assert both.labels == ["Near miss, cost 1", "Hit, cost 0", "Hit, cost 1"]
