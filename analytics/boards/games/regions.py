"""The geometry of Cutting Corners: the Ls, and the regions into which they cut the square.

With n bends drawn, the lines x = 1 … n and y = 1 … n (from the south-west) make a grid of n + 1 cells to
a side. A set of cells is an integer with bit `y * side + x` for the cell north-east of the point (x, y).
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from analytics.boards.games.grid import Spot, members

BLUE, RED = 0, 1


class Cut(NamedTuple):
    """An L: the sides that its arms reach, and the rank of its bend from the west and from the south."""

    north: bool
    east: bool
    x: int
    y: int

    def __str__(self) -> str:
        return f"{'SN'[self.north]}{'WE'[self.east]}{self.x},{self.y}"


cut_at = cache(Cut)  # a search holds very many positions, and they can share their Ls
Cuts = tuple[Cut, ...]  # in the order drawn, so blue's are at the even places


@cache
def _block(side: int, west: int, east: int, south: int, north: int) -> int:
    return sum(1 << y * side + x for x in range(west, east) for y in range(south, north))


def _walls(cuts: Cuts) -> tuple[list[int], list[int]]:
    """For each colour, the cells with one of its arms to their west, and with one to their south."""
    side, west, south = len(cuts) + 1, [0, 0], [0, 0]
    for turn, (north, east, x, y) in enumerate(cuts):
        west[turn % 2] |= _block(side, x, x + 1, y, side) if north else _block(side, x, x + 1, 0, y)
        south[turn % 2] |= _block(side, x, side, y, y + 1) if east else _block(side, 0, x, y, y + 1)
    return west, south


def regions(cuts: Cuts) -> Iterator[tuple[int, int]]:
    """The cells of each region, and by how many its blue sides outnumber its red."""
    side = len(cuts) + 1
    (blue_west, red_west), (blue_south, red_south) = _walls(cuts)
    left = _block(side, 0, side, 0, side)
    open_west = _block(side, 1, side, 0, side) & ~(blue_west | red_west)
    open_south = _block(side, 0, side, 1, side) & ~(blue_south | red_south)

    # A side is counted at one cell, its westmost or southmost. A cell can begin a side in each of the four
    # directions, so each direction has a layer of bits, and multiplying by `layers` copies cells to all four.
    def beginnings(west: int, east: int, south: int, north: int) -> int:
        upright = [wall & ~(wall << side & open_south) for wall in (west, east)]
        level = [wall & ~(wall << 1 & open_west) for wall in (south, north)]
        return upright[0] | upright[1] << area | level[0] << 2 * area | level[1] << 3 * area

    area = side * side
    layers = 1 | 1 << area | 1 << 2 * area | 1 << 3 * area
    first_column, first_row = _block(side, 0, 1, 0, side), _block(side, 0, side, 0, 1)
    last_column, last_row = first_column << side - 1, first_row << area - side
    blue = beginnings(blue_west | first_column, blue_west >> 1, blue_south, blue_south >> side | last_row)
    red = beginnings(red_west, red_west >> 1 | last_column, red_south | first_row, red_south >> side)
    while left:
        cells, before = left & -left, 0
        while cells != before:
            before = cells
            cells |= cells << 1 & open_west | (cells & open_west) >> 1
            cells |= cells << side & open_south | (cells & open_south) >> side
        left ^= cells
        layered = cells * layers
        yield cells, (layered & blue).bit_count() - (layered & red).bit_count()


def owner(lead: int) -> int | None:
    return None if lead == 0 else BLUE if lead > 0 else RED


def cell_spots(cells: int, side: int) -> list[Spot]:
    return [(cell % side, cell // side) for cell in members(cells)]


def outline(cells: int, side: int) -> list[Spot]:
    """The corners of a region, in order. Every L reaches the edge of the square, so no region has a hole."""
    edges: set[tuple[Spot, Spot]] = set()
    for x, y in cell_spots(cells, side):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        edges |= {(corners[n - 1], corners[n]) for n in range(4)}
    onward = {start: stop for start, stop in edges if (stop, start) not in edges}
    walk = [min(onward)]
    while onward[walk[-1]] != walk[0]:
        walk.append(onward[walk[-1]])
    return [
        spot
        for before, spot in zip([walk[-1], *walk], walk, strict=False)
        if before[0] != onward[spot][0] and before[1] != onward[spot][1]
    ]


def tally(cuts: Cuts) -> tuple[int, int]:
    """How many regions are blue, and how many red."""
    leads = [lead for _, lead in regions(cuts)]
    return sum([lead > 0 for lead in leads]), sum([lead < 0 for lead in leads])


def reflected(cuts: Cuts) -> Cuts:
    """Under the reflection that keeps the colours, which exchanges north with west and south with east."""
    side = len(cuts) + 1
    return tuple([cut_at(not east, not north, side - y, side - x) for north, east, x, y in cuts])
