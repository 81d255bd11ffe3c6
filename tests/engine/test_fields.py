import pytest

from tableside.engine.forms.fields import OneOf, Option, SomeOf
from tableside.kit import Refusal

OPTIONS = [
    Option("north", "North", aliases=("n", "up")),
    Option("Fixin'", "Fixin'"),
    Option("Ash", "The tree", aliases=("up",)),
    Option("ash", "What is left"),
]
ONE = OneOf(name="way", label="Way", options=OPTIONS)


@pytest.mark.parametrize(
    ("answer", "value"),
    [("NORTH", "north"), (" N ", "north"), ("fixin’", "Fixin'"), ("Ash", "Ash"), ("ash", "ash")],
)
def test_a_choice_is_answered_by_its_value_or_an_alias_in_any_case(answer, value):
    assert ONE.check(answer) == value


@pytest.mark.parametrize("answer", ["ASH", "up", "south", "", ["north"], True])
def test_an_answer_that_fits_several_choices_or_none_is_refused(answer):
    with pytest.raises(Refusal, match="no such choice"):
        ONE.check(answer)


def test_several_choices_are_answered_in_the_same_way():
    some = SomeOf(name="ways", label="Ways", options=OPTIONS, min=0, max=4)
    assert some.check(["ash", "N", "North"]) == ["north", "ash"]
    with pytest.raises(Refusal, match="no such choice"):
        some.check(["north", "ASH"])
