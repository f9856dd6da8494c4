"""Cutting Corners: the players cut a square into regions with Ls, and each tries to own more of them.

With n bends drawn, the lines x = 1 … n and y = 1 … n (from the south-west) make a grid of n + 1 cells to a
side. A set of cells is an integer with bit `y * side + x` for the cell north-east of the point (x, y).
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from analytics.boards.game import COLOURS, SIGNS, Game, Position, Prover
from analytics.boards.games.grid import Spot, members
from analytics.boards.shapes import Point, Shape, label
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.support.options import check_types, option
from analytics.support.text import counted

BLUE, RED = 0, 1

MAX_MOVES = 12
PLAIN_MOVES = 6  # up to here the plain search takes less time than a compiler

_WIDTH = 4  # of the square in its picture, whatever the number of bends
_EVEN_TURNS = sum(1 << turn for turn in range(0, MAX_MOVES, 2))
_LEVEL, _UPRIGHT = "─═", "│║"
_CROSSINGS = {"─│": "┼", "─║": "╫", "═│": "╪", "═║": "╬"}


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


@cache
def _cuts_by_name(bends: int) -> dict[str, Cut]:
    """Every L that could be drawn after some others."""
    ranks, either = range(1, bends + 2), (False, True)
    return {str(cut): cut for cut in map(Cut._make, product(either, either, ranks, ranks))}


def _crossed(cuts: Cuts) -> Iterator[tuple[str, Cut, int, int]]:
    """Each possible L, with the earlier Ls that its level arm and its upright arm would cross, as bits."""
    ranks, everyone = range(len(cuts) + 2), (1 << len(cuts)) - 1
    west_of = [sum(1 << turn for turn, cut in enumerate(cuts) if cut.x < x) for x in ranks]
    south_of = [sum(1 << turn for turn, cut in enumerate(cuts) if cut.y < y) for y in ranks]
    going_west = sum(1 << turn for turn, cut in enumerate(cuts) if not cut.east)
    going_south = sum(1 << turn for turn, cut in enumerate(cuts) if not cut.north)
    for name, cut in _cuts_by_name(len(cuts)).items():
        west, south = west_of[cut.x], south_of[cut.y]
        level = (everyone ^ west if cut.east else west) & (south ^ going_south)
        upright = (everyone ^ south if cut.north else south) & (west ^ going_west)
        yield name, cut, level, upright


@dataclass(frozen=True, kw_only=True)
class CuttingCorners(Game[Cuts]):
    """The game lasts `moves` moves. With `either_end`, one end on an enemy side is as good as both."""

    moves: int = option(6, "How many moves the two players make in all.", example=4)
    either_end: bool = option(
        False,
        "Allow an L with just one end on the opponent's sides of the square. Usually it needs both ends "
        "there, unless it crosses one of the opponent's Ls.",
    )

    name = "cutting-corners"
    title = "Cutting Corners"
    summary = "Cut a square with Ls, and own most of its regions."
    aim = "Move n draws an L with n − 1 crossings, and a region goes to the colour with more of its sides."
    unit = "region"
    notation = r"([ns][ew]) ?([0-9]{1,3}) ?, ?([0-9]{1,3})"
    example = "a move is a corner, then its bend's place from the west and from the south, as in SE1,1"

    def __post_init__(self) -> None:
        check_types(self)
        if self.moves < 1:
            raise InputError("A game of Cutting Corners has one move at least.")
        if self.moves > MAX_MOVES:
            raise InputError(
                f"That game of Cutting Corners is too long to try: the limit is {MAX_MOVES} moves."
            )

    @property
    def reading(self) -> str:
        ends = "either end on an enemy side" if self.either_end else "both ends on enemy sides"
        return f"{counted(self.moves, 'move')}; an L crosses an enemy L or has {ends}"

    @property
    def rules_on_paper(self) -> list[str]:
        ends = "at least one end" if self.either_end else "both ends"
        return [
            "The top (north) and left (west) sides of the square are blue, and the other two are red. Two "
            "players take turns to draw an L in their own colour. One arm runs to the left or right side, "
            "and one to the top or bottom. Its bend may not be level with another, or above or below one.",
            "Move 2 must cross earlier Ls at exactly one point, move 3 at exactly two, and so on. An L must "
            f"also cross one of the opponent's, or else have {ends} on the opponent's sides.",
            f"The game ends after {counted(self.moves, 'move')}. Each region then goes to the colour that "
            "has more of its straight sides, or to nobody if they are level. Win by as many regions as you "
            "can. The shading shows who holds each region now.",
        ]

    def start(self) -> Cuts:
        return ()

    def mover(self, state: Cuts) -> int:
        return len(state) % 2

    def legal_moves(self, state: Cuts) -> list[str]:
        if len(state) == self.moves:
            return []
        return [
            name
            for name, cut, level, upright in _crossed(state)
            if self._crossings(level, upright) == len(state)
            and self._meets_enemy(cut, level | upright, len(state) % 2)
        ]

    def _crossings(self, level: int, upright: int) -> int:
        return level.bit_count() + upright.bit_count()

    def _meets_enemy(self, cut: Cut, crossed: int, mover: int) -> bool:
        red_ends = cut.east + (not cut.north)
        enemy_ends = red_ends if mover == BLUE else 2 - red_ends
        return enemy_ends + self.either_end >= 2 or bool(crossed & _EVEN_TURNS << 1 - mover)

    def play(self, state: Cuts, move: str) -> Cuts:
        new = _cuts_by_name(len(state))[move]
        moved = [cut_at(north, east, x + (x >= new.x), y + (y >= new.y)) for north, east, x, y in state]
        return (*moved, new)

    def outcome(self, state: Cuts) -> int:
        blue, red = tally(state)
        return blue - red

    def key(self, state: Cuts) -> Cuts:
        return min(state, reflected(state))

    def hunch(self, state: Cuts) -> int:
        """The score so far; but not at the end, where the guess would cost as much as the truth."""
        return SIGNS[len(state) % 2] * self.outcome(state) if len(state) < self.moves else 0

    def prover(self) -> Prover | None:
        if type(self) is not CuttingCorners or self.moves <= PLAIN_MOVES:  # a subclass may have other rules
            return None
        from analytics.boards.games.provers import CornerProver

        return CornerProver(self.moves, self.either_end)

    def read(self, position: Position, text: str) -> str:
        match = re.fullmatch(self.notation, text.lower())
        if match is None:
            raise NotationError(f"{self.example}.")
        move, drawn = f"{match[1].upper()}{int(match[2])},{int(match[3])}", len(position.state)
        if move in position.moves:
            return move
        points = {
            name: self._crossings(level, upright) for name, _, level, upright in _crossed(position.state)
        }
        if move not in points:
            places = f"from 1 to {drawn + 1}" if drawn else "1"
            raise IllegalMoveError(f"with {counted(drawn, 'bend')} drawn, each number is {places}.")
        if points[move] != drawn:
            raise IllegalMoveError(f"it has {counted(points[move], 'crossing')}, and needs exactly {drawn}.")
        enemy = COLOURS[1 - position.mover]
        ends = f"an end on a {enemy} side" if self.either_end else f"both ends on {enemy} sides"
        raise IllegalMoveError(f"it must cross a {enemy} L or have {ends}.")

    def text(self, position: Position) -> str:
        """Blue is drawn single and red double. A bend shows its move's number, and a region B or R."""
        cuts, side = position.state, len(position.state) + 1
        canvas = [[" "] * (4 * side + 1) for _ in range(2 * side + 1)]
        for player, points in [
            *_edges(side),
            *((turn % 2, _arms(cut, side)) for turn, cut in enumerate(cuts)),
        ]:
            for start, stop in pairwise(points):
                _stroke(canvas, player, *sorted((round(4 * x), round(2 * y)) for x, y in (start, stop)))
        for x, y in product((0, -1), repeat=2):
            canvas[y][x] = "╘╝┌╖"[-x - 2 * y]
        for turn, cut in enumerate(cuts):
            number = str(turn + 1)
            canvas[2 * cut.y][4 * cut.x : 4 * cut.x + len(number)] = number
        for cells, lead in regions(cuts):
            x, y = cell_spots(cells, side)[0]
            canvas[2 * y + 1][4 * x + 2] = "B" if lead > 0 else "R" if lead < 0 else " "
        return "\n".join(
            [*map("".join, reversed(canvas)), "Regions: blue (─) {}, red (═) {}".format(*tally(cuts))]
        )

    def shapes(self, position: Position) -> list[Shape]:
        cuts, side = position.state, len(position.state) + 1
        arms = [_placed(_arms(cut, side), side) for cut in cuts]
        return [
            *(
                Shape("area", _placed(outline(cells, side), side), owner(lead))
                for cells, lead in regions(cuts)
            ),
            *(Shape("line", _placed(points, side), player) for player, points in _edges(side)),
            *(Shape("line", points, turn % 2, position.history[turn]) for turn, points in enumerate(arms)),
            *(label(str(turn + 1), *points[1], turn % 2) for turn, points in enumerate(arms)),
        ]

    def move_shape(self, position: Position, move: str) -> Shape:
        side = len(position.state) + 1
        return Shape(
            "line", _placed(_arms(_cuts_by_name(side - 1)[move], side, 0.5), side), position.mover, move
        )


def _edges(side: int) -> list[tuple[int, list[Point]]]:
    return [(BLUE, [(0, 0), (0, side), (side, side)]), (RED, [(0, 0), (side, 0), (side, side)])]


def _arms(cut: Cut, side: int, back: float = 0) -> list[Point]:
    """An end, the bend and the other end. An L that is not yet drawn is half a cell `back` from its rank."""
    x, y = cut.x - back, cut.y - back
    return [(side * cut.east, y), (x, y), (x, side * cut.north)]


def _placed(points: Sequence[Point], side: int) -> tuple[Point, ...]:
    return tuple((x * _WIDTH / side, (side - y) * _WIDTH / side) for x, y in points)


def _stroke(canvas: list[list[str]], player: int, start: tuple[int, int], stop: tuple[int, int]) -> None:
    """Draw between two points, and not on them."""
    if start[1] == stop[1]:
        for x in range(start[0] + 1, stop[0]):
            canvas[start[1]][x] = _CROSSINGS.get(_LEVEL[player] + canvas[start[1]][x], _LEVEL[player])
    for y in range(start[1] + 1, stop[1]):
        canvas[y][start[0]] = _CROSSINGS.get(canvas[y][start[0]] + _UPRIGHT[player], _UPRIGHT[player])
