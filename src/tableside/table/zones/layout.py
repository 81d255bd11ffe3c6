"""Automatic layout: zones sit on a grid, linked ones side by side, in a shape that fits a phone."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from math import dist, gcd, inf

Cell = tuple[int, int]
Neighbours = Mapping[str, Collection[str]]

# What makes a cell a poor place for a zone, by weight.
_LONG_LINK = 10.0
_LINK_THROUGH_ZONE = 25.0
_CROSSED_LINKS = 8.0
_BENT_SQUARE = 6.0
_FAR_ACROSS = 0.5
_FAR_DOWN = 0.3

_POLISHES = 2


def arrange(
    zones: Sequence[str], neighbours: Neighbours, fixed: Mapping[str, Cell]
) -> dict[str, Cell]:
    """Finds a cell for each of `zones`, round the `fixed` ones. Links to others are ignored."""
    grid = _Grid(neighbours, fixed, {*zones, *fixed})
    order = list(_most_linked_first(zones, neighbours, fixed))
    for _ in range(1 + _POLISHES):
        before = dict(grid.cells)
        for zone in order:
            grid.settle(zone)
        if grid.cells == before:
            break
    return {zone: grid.cells[zone] for zone in zones}


def is_gap(cell: Cell, cells: Collection[Cell]) -> bool:
    """Says whether an empty cell stands out: it has zones on either side of it in its own row or
    column, or it is in an empty row or column that parts the map."""
    for along, across in (0, 1), (1, 0):
        parts = all(one[along] != cell[along] for one in cells)
        line = [one[along] for one in cells if parts or one[across] == cell[across]]
        if line and min(line) < cell[along] < max(line):
            return True
    return False


def _most_linked_first(
    zones: Sequence[str], neighbours: Neighbours, fixed: Collection[str]
) -> Iterator[str]:
    """Yields next the zone with the most links to those before it, so that rings close early."""
    pull = Counter(other for zone in fixed for other in neighbours[zone])
    waiting = list(zones)
    reached: dict[str, int] = {}
    while waiting:
        zone = max(waiting, key=lambda one: (pull[one], -reached.get(one, 0)))
        waiting.remove(zone)
        for other in neighbours[zone]:
            pull[other] += 1
            reached.setdefault(other, len(zones) - len(waiting))
        yield zone


class _Grid:
    def __init__(self, neighbours: Neighbours, fixed: Mapping[str, Cell], known: set[str]) -> None:
        self.neighbours = {zone: [z for z in neighbours[zone] if z in known] for zone in known}
        self.cells = dict(fixed)
        self.zones = {cell: zone for zone, cell in fixed.items()}

    def settle(self, zone: str) -> None:
        """Puts a zone, or moves it, where it suits the zones that are placed."""
        if zone in self.cells:
            del self.zones[self.cells.pop(zone)]
        linked = [self.cells[other] for other in self.neighbours[zone] if other in self.cells]
        opposite = self._opposite_corners(zone)
        centre = _centre(self.zones)

        def awkwardness(cell: Cell) -> float:
            return (
                sum(self._link_cost(cell, other) for other in linked)
                + sum(_BENT_SQUARE * abs(dist(cell, other) - 2**0.5) for other in opposite)
                + _LINK_THROUGH_ZONE * self._links_through(cell)
                + _FAR_ACROSS * abs(cell[0] - centre[0])
                + _FAR_DOWN * abs(cell[1] - centre[1])
            )

        free, least = self._free_round(_centre(linked) if linked else centre), inf
        for cell in free:
            # The length of its links alone rules out most cells, and is quick to work out.
            stretch = sum(_LONG_LINK * (dist(cell, other) - 1) for other in linked)
            if stretch < least and (cost := awkwardness(cell)) < least:
                self.cells[zone], least = cell, cost
        self.zones[self.cells[zone]] = zone

    def _opposite_corners(self, zone: str) -> list[Cell]:
        """Returns the cells of the zones that lie opposite this one in a ring of four."""
        near = self.neighbours[zone]
        ways = Counter(far for other in near for far in self.neighbours[other])
        return [
            self.cells[far]
            for far, number in ways.items()
            if number > 1 and far in self.cells and far not in near
        ]

    def _free_round(self, centre: tuple[float, float]) -> list[Cell]:
        x, y = round(centre[0]), round(centre[1])
        for reach in count(2):
            # Reading order wins a tie: the next zone goes below or to the right.
            steps = sorted(range(-reach, reach + 1), key=lambda step: (abs(step), -step))
            if free := [
                (x + i, y + j) for i in steps for j in steps if (x + i, y + j) not in self.zones
            ]:
                break
        return free

    def _link_cost(self, start: Cell, end: Cell) -> float:
        across, down = end[0] - start[0], end[1] - start[1]
        parts = gcd(across, down)
        passed = sum(
            (start[0] + across * part // parts, start[1] + down * part // parts) in self.zones
            for part in range(1, parts)
        )
        crossed = abs(across * down) == 1 and self._linked((start[0], end[1]), (end[0], start[1]))
        cost = _LONG_LINK * (dist(start, end) - 1) + _LINK_THROUGH_ZONE * passed
        return cost + _CROSSED_LINKS if crossed else cost

    def _links_through(self, cell: Cell) -> int:
        x, y = cell
        lines = ((1, 0), (0, 1), (1, 1), (1, -1))
        return sum(self._linked((x - i, y - j), (x + i, y + j)) for i, j in lines)

    def _linked(self, one: Cell, other: Cell) -> bool:
        return one in self.zones and self.zones.get(other) in self.neighbours[self.zones[one]]


def _centre(cells: Collection[Cell]) -> tuple[float, float]:
    number = len(cells) or 1
    return sum(x for x, _ in cells) / number, sum(y for _, y in cells) / number
