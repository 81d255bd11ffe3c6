from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.table.zones.layout import arrange, is_gap


def laid_out(zones, links, fixed=None):
    fixed = fixed or {}
    near = {zone: [] for zone in [*zones, *fixed]}
    for a, b in links:
        near[a].append(b)
        near[b].append(a)
    return fixed | arrange(list(zones), near, fixed)


def lengths(cells, links):
    return {abs(cells[a][0] - cells[b][0]) + abs(cells[a][1] - cells[b][1]) for a, b in links}


def test_a_chain_of_nine_winds_to_fit_a_phone():
    links = list(zip("abcdefgh", "bcdefghi", strict=True))
    cells = laid_out("abcdefghi", links)
    assert lengths(cells, links) == {1}
    assert len({x for x, _ in cells.values()}) <= 3


def test_a_ring_of_four_is_a_square():
    links = ["ab", "bc", "cd", "da"]
    assert lengths(laid_out("abcd", links), links) == {1}


def test_a_ring_of_six_closes_with_neighbours_touching():
    links = ["ab", "bc", "cd", "de", "ef", "fa"]
    assert max(lengths(laid_out("abcdef", links), links)) <= 2


def test_a_grid_of_streets_is_drawn_as_a_grid():
    zones = [f"{x} {y}" for y in range(10) for x in range(10)]
    links = [(f"{x} {y}", f"{x + 1} {y}") for x in range(9) for y in range(10)]
    links += [(f"{x} {y}", f"{x} {y + 1}") for x in range(10) for y in range(9)]
    assert lengths(laid_out(zones, links), links) == {1}


def test_a_new_zone_goes_beside_the_one_it_is_linked_to():
    cells = laid_out("c", ["bc"], fixed={"a": (0, 0), "b": (7, 7)})
    assert lengths(cells, ["bc"]) == {1}


def test_a_gap_lies_between_zones_and_a_corner_is_none():
    assert is_gap((1, 0), [(0, 0), (3, 0), (1, 1)])
    assert is_gap((0, 1), [(0, 0), (1, 2)])
    assert not is_gap((1, 1), [(0, 0), (1, 0), (0, 1)])
    assert not is_gap((0, 0), [])


@settings(max_examples=40)
@given(st.sets(st.frozensets(st.sampled_from("abcdefghijkl"), min_size=2, max_size=2)))
def test_no_two_zones_share_a_cell(links):
    cells = laid_out("bcdefghijkl", map(sorted, links), fixed={"a": (0, 0)})
    assert len(set(cells.values())) == 12
