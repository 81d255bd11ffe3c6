from hypothesis import given
from hypothesis import strategies as st

from tableside.games.fate.stress import ABSORBS, SEVERITIES, Way, track_length, ways_to_take


def lengths(boxes):
    return [track_length(rank, boxes) for rank in range(-1, 8)]


def test_a_track_has_five_boxes_and_up_to_three_more():
    assert lengths("sotc") == [5, 5, 6, 6, 7, 7, 8, 8, 8]


def test_a_core_track_has_two_to_four_boxes():
    assert lengths("core") == [2, 2, 3, 3, 4, 4, 4, 4, 4]


def test_a_condensed_track_has_three_four_or_six_boxes():
    assert lengths("condensed") == [3, 3, 4, 4, 6, 6, 6, 6, 6]


def test_a_hit_marks_only_its_own_box():
    assert ways_to_take(2, [1, 2, 3, 4, 5], [], "sotc") == [Way((2,))]


def test_a_hit_on_a_full_box_marks_the_next_free_one_above():
    assert ways_to_take(4, [1, 2, 3, 5], [], "sotc") == [Way((5,))]


def test_the_mildest_free_consequence_may_take_a_whole_hit():
    assert ways_to_take(9, [1, 2], ["severe", "moderate"], "sotc") == [Way((), ("moderate",))]
    assert ways_to_take(1, [1], SEVERITIES, "sotc") == [Way((1,)), Way((), ("mild",))]


def test_needing_a_fourth_consequence_leaves_no_way():
    assert ways_to_take(6, [1, 2, 3, 4, 5], [], "sotc") == []


def test_a_core_hit_takes_one_box_that_is_large_enough():
    assert ways_to_take(3, [2, 4], SEVERITIES, "core")[0] == Way((4,))
    assert ways_to_take(3, [1, 2], [], "core") == []


def test_a_core_hit_is_shared_between_one_box_and_any_consequences():
    assert ways_to_take(7, [1, 2], SEVERITIES, "core") == [
        Way((1,), ("severe",)),
        Way((1,), ("mild", "moderate")),
        Way((), ("mild", "severe")),
        Way((), ("moderate", "severe")),
    ]


def test_a_condensed_hit_marks_several_boxes():
    assert ways_to_take(3, [2, 3, 4], [], "condensed") == [Way((2, 3, 4))]
    assert ways_to_take(3, [3], ["mild"], "condensed") == [Way((3,), ("mild",))]


@given(st.integers(1, 20), st.sets(st.integers(1, 4)), st.sets(st.sampled_from(SEVERITIES)))
def test_a_core_hit_can_be_taken_exactly_when_the_best_box_and_all_slots_cover_it(hit, free, slots):
    ways = ways_to_take(hit, free, list(slots), "core")
    assert bool(ways) == (max(free, default=0) + sum(map(ABSORBS.get, slots)) >= hit)
    assert all(sum(w.boxes) + sum(map(ABSORBS.get, w.consequences)) >= hit for w in ways)
