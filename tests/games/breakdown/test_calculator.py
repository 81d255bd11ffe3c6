import pytest

from tableside.games.breakdown.calculator import ALLIES, PLANNING, SCALES, specialists, suggest


@pytest.mark.parametrize(
    ("skill", "number", "span"),
    [
        ("novice", "one", "1 to 2"),
        ("skilled", "one", "2 to 4"),
        ("elite", "one", "5 to 6"),
        ("skilled", "few", "3 to 5"),
        ("elite", "few", "7 to 8"),
        ("novice", "bunch", "4 to 8"),
        ("elite", "bunch", "10 to 12"),
        ("skilled", "crowd", "6 to 12"),
        ("elite", "crowd", "15 to 18"),
    ],
)
def test_specialists_have_dice_by_skill_and_number(skill, number, span):
    assert suggest(specialists(skill, number)).span == span


def test_a_trap_is_rated_as_its_makers_and_never_below_one_die():
    assert suggest(specialists("elite", "one"), PLANNING["favoured"]).span == "6 to 8"
    assert suggest(specialists("novice", "one"), PLANNING["hindered"]).span == "1"


def test_combined_forces_add_to_the_most_serious():
    assert suggest(SCALES["nature"]["disaster"], ALLIES["lesser"]).span == "7 to 10"


def test_above_eighteen_dice_is_no_single_conflict():
    assert "no single Conflict" in suggest(specialists("elite", "crowd"), ALLIES["equal"]).label
    assert "Keep to 18" in suggest(specialists("elite", "crowd"), ALLIES["support"]).label
