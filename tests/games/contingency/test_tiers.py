import pytest

from tableside.games.contingency.shields import burned, survives_brink
from tableside.games.contingency.tiers import read


@pytest.mark.parametrize(
    ("faces", "tier"),
    [
        ([8, 8], "triumph"),
        ([8, 1, 8, 8], "triumph"),
        ([8], "clean-break"),
        ([7, 8, 7], "clean-break"),
        ([7, 7], "cost"),
        ([1, 6], "cost"),
        ([5, 5, 5], "tight-spot"),
        ([1, 2, 1], "tight-spot"),
        ([1], "catastrophe"),
        ([1, 1, 1], "catastrophe"),
    ],
)
def test_the_best_dice_set_the_tier(faces, tier):
    assert read(faces).tier == tier


@pytest.mark.parametrize(
    ("ones", "tier", "tokens"),
    [
        (0, "triumph", 0),
        (1, "clean-break", 0),
        (2, "cost", 0),
        (3, "tight-spot", 0),
        (4, "catastrophe", 0),
        (5, "catastrophe", 1),
        (7, "catastrophe", 3),
    ],
)
def test_each_pressure_one_lowers_a_tier_or_else_overflows(ones, tier, tokens):
    reading = read([8, 8], [2, 6] + [1] * ones)
    assert (reading.tier, reading.tokens) == (tier, tokens)


@pytest.mark.parametrize(
    ("faces", "pressure", "verdict"),
    [
        ([8, 3], [4], "Clean Break: one 8"),
        ([7, 6, 4], [1], "Tight Spot, down from Cost: one Pressure die shows 1"),
        ([8, 8], [1, 1], "Cost, down from Triumph: 2 Pressure dice show 1"),
        ([1, 1], [1], "Catastrophe: every d8 shows 1, and one Pressure die shows 1"),
    ],
)
def test_a_result_gives_its_reason(faces, pressure, verdict):
    assert read(faces, pressure).verdict == verdict


def test_sixes_sevens_and_eights_burn():
    assert [burned([face]) for face in range(1, 9)] == [0, 0, 0, 0, 0, 1, 1, 1]


def test_the_lower_die_decides_the_brink():
    assert survives_brink([6, 8])
    assert not survives_brink([8, 5])
