import pytest

from tableside.games.plot_stress.reading import Rolled, read, result


def dice(*pairs, owner=""):
    return [Rolled(size, face, owner=owner) for size, face in pairs]


def test_the_total_is_the_two_highest_dice():
    assert read(dice((10, 3), (8, 7), (6, 5))).total == 12


def test_ones_never_count():
    reading = read(dice((10, 1), (8, 7), (6, 1)))
    assert (reading.total, len(reading.ones)) == (7, 2)
    assert read(dice((8, 1), (8, 1))).total == 0


def test_stress_is_the_size_of_the_highest_showing_unused_die():
    assert read(dice((8, 8), (8, 7), (6, 5), (12, 2))).effect == 6


def test_a_one_deals_no_stress_and_no_unused_die_deals_a_d4():
    assert read(dice((8, 8), (8, 7), (12, 1))).effect == 4


def test_among_equal_faces_the_larger_die_deals_the_stress():
    assert read(dice((12, 5), (6, 5), (8, 5))).effect == 12
    assert read(dice((8, 8), (8, 7), (6, 3), (10, 3))).effect == 10


def test_each_plot_point_adds_the_next_highest_die():
    rolled = dice((10, 9), (8, 6), (8, 4), (6, 2), (6, 1))
    assert [read(rolled, [""] * spent).total for spent in range(4)] == [15, 19, 21, 21]


def test_a_die_added_to_the_total_no_longer_deals_the_stress():
    assert read(dice((8, 8), (8, 7), (12, 5), (6, 2)), [""]).effect == 6


def test_in_teamwork_a_plot_point_adds_only_ones_own_die():
    rolled = dice((8, 8), (8, 7), (8, 6), owner="ada") + dice((6, 2), owner="bo")
    assert read(rolled, ["bo"]).total == 17
    assert read(rolled, ["bo"]).spare("bo") is None


@pytest.mark.parametrize(
    ("total", "expected"), [(8, "failure"), (9, "success"), (12, "success"), (13, "extraordinary")]
)
def test_a_tie_fails_and_five_over_is_extraordinary(total, expected):
    assert result(total, 8) == expected
