"""Springerle: the players colour triangles, and race to join all four sides of a square.

Coordinates are doubled, so that the centre of a cell is a whole point. A set of triangles is an integer
with one bit for each, in reading order.
"""

import re
import reprlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from analytics.boards.game import EXACT_BUDGET, MOVE_BUDGET, SIGNS, Game, Position, Prover
from analytics.boards.games.grid import Spot, grid_labels, members, place_name, symmetries
from analytics.boards.shapes import Shape, label
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.support.options import check_types, option
from analytics.support.text import listed

_NW, _NE, _SE, _SW, _CENTRE = (0, 0), (2, 0), (2, 2), (0, 2), (1, 1)
PIECES = {
    "b": {"NE": (_NW, _NE, _SE), "SW": (_NW, _SE, _SW)},
    "f": {"NW": (_NW, _NE, _SW), "SE": (_NE, _SE, _SW)},
    "x": {
        "N": (_NW, _NE, _CENTRE),
        "E": (_NE, _SE, _CENTRE),
        "S": (_SE, _SW, _CENTRE),
        "W": (_SW, _NW, _CENTRE),
    },
}

MAX_SIDE = 6
KERNEL_TRIANGLES = range(19, 41)  # fewer take less time than a compiler, and more have too many winning sets
EXACT_TRIANGLES = 32  # a 4×4 board with one diagonal a cell, on which the kernel values every move in seconds
PASS = "pass"

# A test holds these figures to the sweep in `analytics solve article`.
_CAVEAT = (
    "The article's board is unknown, and the result depends on the board: with a side reached by an edge, "
    "the first player wins on 77 of the 84 classes of 3×3 boards, and the other 7 are draws."
)
_CELL_PICTURES = {
    "b": ("  \\  {NE} ", "   \\   ", " {SW}  \\  "),
    "f": (" {NW}  /  ", "   /   ", "  /  {SE} "),
    "x": (" \\ {N} / ", " {W} X {E} ", " / {S} \\ "),
}


class Colouring(NamedTuple):
    """A state of the game, as the player to move sees it."""

    mine: int
    open_to_me: int
    theirs: int
    open_to_them: int
    mover: int


class Triangles:
    def __init__(self, board: str, vertex_touch: bool) -> None:
        self.rows = board.split("/")
        self._arguments = board, vertex_touch
        self.size = len(self.rows)
        self.corners: dict[str, tuple[Spot, ...]] = {
            place_name(column, row) + piece: tuple((2 * column + x, 2 * row + y) for x, y in corners)
            for row, column in product(range(self.size), repeat=2)
            for piece, corners in PIECES[self.rows[row][column]].items()
        }
        self.names = list(self.corners)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.everywhere = (1 << len(self.names)) - 1
        shapes = [frozenset(corners) for corners in self.corners.values()]

        def meeting(points: frozenset[Spot], least: int) -> int:
            return sum(1 << number for number, shape in enumerate(shapes) if len(shape & points) >= least)

        self.barred_by = [meeting(shape, 2) for shape in shapes]  # itself, and those that share a side
        self.touching = [meeting(shape, 1) for shape in shapes]
        far = 2 * self.size
        # The top, right, bottom and left.
        edges = zip(*(((n, 0), (far, n), (n, far), (0, n)) for n in range(far + 1)), strict=True)
        self.sides = [meeting(frozenset(edge), 1 if vertex_touch else 2) for edge in edges]
        images = [[frozenset(map(image, shape)) for shape in shapes] for image in symmetries(far, far)]
        self._mirrors = [list(map(shapes.index, image)) for image in images if set(image) == set(shapes)]
        self.spans = lru_cache(2**16)(self._spans)
        self.images = lru_cache(2**16)(self._images)

    def __reduce__(self) -> tuple[object, ...]:
        return triangles_of, self._arguments  # caches do not pickle

    def _spans(self, triangles: int) -> bool:
        """Whether some of these, joined at their vertices, reach every side."""
        while all(triangles & side for side in self.sides):
            group = waiting = triangles & -triangles
            while waiting:
                number = waiting.bit_length() - 1
                found = self.touching[number] & triangles & ~group
                group |= found
                waiting ^= 1 << number | found
            if all(group & side for side in self.sides):
                return True
            triangles ^= group
        return False

    def _images(self, triangles: int) -> list[int]:
        """These triangles under each symmetry of the board."""
        numbers = list(members(triangles))
        return [sum(1 << mirror[number] for number in numbers) for mirror in self._mirrors]


@lru_cache(8)
def triangles_of(board: str, vertex_touch: bool) -> Triangles:
    return Triangles(board, vertex_touch)


def _parse_board(board: str) -> str:
    rows = re.findall(r"[^\s/,;|]+", board.lower())
    if size := re.fullmatch(r"\s*([0-9]{1,3})\s*[x×]\s*([0-9]{1,3})\s*", board.lower()):
        if int(size[1]) != int(size[2]):
            raise InputError(f"The board {size[1]}x{size[2]} is not square; try {size[1]}x{size[1]}.")
        rows = ["b" * int(size[1])] * int(size[1])
    if max(map(len, [rows, *rows])) > MAX_SIDE:
        raise InputError(f"That board is too big to try: the limit is {MAX_SIDE} cells to a side.")
    if not any(rows) or not set("".join(rows)) <= set(PIECES):
        raise NotationError(
            f"Cannot read the board {reprlib.repr(board)}; give a size such as 4x4, or its rows from the "
            "top, as in bbf/bxb/fbb, with b for a cell cut by \\, f for one cut by / and x for one cut "
            "by both."
        )
    if any(len(row) != len(rows) for row in rows):
        raise InputError(f"The board {'/'.join(rows)} is not square: each row needs a cell for every row.")
    return "/".join(rows)


@dataclass(frozen=True, kw_only=True)
class Springerle(Game[Colouring]):
    """`board` is a size, or rows of b, f and x. With `vertex_touch`, a vertex on a side reaches it."""

    board: str = option(
        "bbb/bbb/bbb",
        "A size, such as 4x4. Or type the rows, as in bfb/fxf/bfb, to choose how each cell is cut into "
        "triangles: b is one diagonal (\\), f is the other (/), and x is both.",
        metavar="SIZE|ROWS",
        example="bfb/fbf/bfb",
    )
    vertex_touch: bool = option(
        False,
        "Let a triangle reach a side of the square with just a corner. Usually it takes a whole edge.",
    )

    name = "springerle"
    title = "Springerle"
    summary = "Colour triangles, and join all four sides of a square."
    aim = "Colour triangles that share no side with your own, and join all four sides of the square."
    notation = r"([a-z][0-9]{1,3})[ -]?([ns][ew]|[nesw])"
    example = "a move is a cell and a part of it, as in b1SW, or pass"

    def __post_init__(self) -> None:
        check_types(self)
        object.__setattr__(self, "board", _parse_board(self.board))

    @cached_property
    def _triangles(self) -> Triangles:
        return triangles_of(self.board, self.vertex_touch)

    @property
    def reading(self) -> str:
        return f"board {self.board}; a side is reached by {'a vertex' if self.vertex_touch else 'an edge'}"

    @property
    def caveat(self) -> str:
        return _CAVEAT

    @property
    def rules_on_paper(self) -> list[str]:
        reach = "a corner" if self.vertex_touch else "a whole edge"
        return [
            "Two players take turns to colour an empty triangle. It may not share an edge with one of their "
            "own, so a player's triangles join only at their corners.",
            "You win with one joined group that reaches all four sides of the square. It reaches a side if "
            f"one of its triangles has {reach} on that side.",
            "A player who has no move passes. When neither has one, the game is a draw.",
        ]

    def start(self) -> Colouring:
        return Colouring(0, self._triangles.everywhere, 0, self._triangles.everywhere, mover=0)

    def mover(self, state: Colouring) -> int:
        return state.mover

    def legal_moves(self, state: Colouring) -> list[str]:
        if not state.open_to_me | state.open_to_them or self._triangles.spans(state.theirs):
            return []
        names = self._triangles.names
        return [names[number] for number in members(state.open_to_me)] or [PASS]

    def play(self, state: Colouring, move: str) -> Colouring:
        mine, open_to_me, theirs, open_to_them, mover = state
        if move != PASS:
            number = self._triangles.numbers[move]
            mine |= 1 << number
            open_to_me &= ~self._triangles.barred_by[number]
            open_to_them &= ~mine
        return Colouring(theirs, open_to_them, mine, open_to_me, 1 - mover)

    def outcome(self, state: Colouring) -> int:
        return -SIGNS[state.mover] if self._triangles.spans(state.theirs) else 0

    def key(self, state: Colouring) -> tuple[int, int]:
        images = self._triangles.images
        return min(zip(images(state.mine), images(state.theirs), strict=True))

    def bounds(self, state: Colouring) -> tuple[int, int]:
        """A player who could not span the square with every triangle left open cannot win."""
        i_can = int(self._triangles.spans(state.mine | state.open_to_me))
        they_can = int(self._triangles.spans(state.theirs | state.open_to_them))
        return (-i_can, they_can) if state.mover else (-they_can, i_can)

    def hunch(self, state: Colouring) -> int:
        """Room at every side is good, above all at the side that has least."""
        if self._triangles.spans(state.theirs):
            return -(10**6)
        return self._room(state.mine, state.open_to_me) - self._room(state.theirs, state.open_to_them)

    def _room(self, held: int, free: int) -> int:
        room = free.bit_count()
        for side in self._triangles.sides:
            if not held & side:
                room -= 24 >> (free & side).bit_count()
        return room

    @property
    def _has_kernel(self) -> bool:
        """A subclass may have other rules than the kernel's."""
        return type(self) is Springerle and len(self._triangles.names) in KERNEL_TRIANGLES

    def prover(self) -> Prover | None:
        if not self._has_kernel:
            return None
        from analytics.boards.games.provers import set_prover

        return set_prover(self._triangles)

    @property
    def move_budget(self) -> int:
        in_reach = self._triangles.size == 3 or len(self._triangles.names) == EXACT_TRIANGLES
        return EXACT_BUDGET if self._has_kernel and in_reach else MOVE_BUDGET

    def read(self, position: Position, text: str) -> str:
        triangles = self._triangles
        if text.lower() == PASS:
            if PASS in position.moves:
                return PASS
            raise IllegalMoveError("only a player who has no move may pass.")
        match = re.fullmatch(self.notation, text.lower())
        if match is None:
            raise NotationError(f"{self.example}.")
        cell, move = match[1], match[1] + match[2].upper()
        if move in position.moves:
            return move
        if move in position.history:
            raise IllegalMoveError(f"{move} is already coloured.")
        if move in triangles.numbers:
            beside = next(members(triangles.barred_by[triangles.numbers[move]] & position.state.mine))
            raise IllegalMoveError(f"it shares a side with {triangles.names[beside]}, of the same colour.")
        if pieces := [name for name in triangles.names if name.rstrip("NESW") == cell]:
            raise IllegalMoveError(f"the triangles of {cell} are {listed(pieces)}.")
        last = place_name(triangles.size - 1, triangles.size - 1)
        raise IllegalMoveError(f"there is no cell {cell}; the board runs from a1 to {last}.")

    def text(self, position: Position) -> str:
        """B is blue, R red and a full stop empty."""
        size = self._triangles.size
        marks = {move: "BR"[turn % 2] for turn, move in enumerate(position.history)}
        rule = "   " + "+-------" * size + "+"
        lines = ["       " + "       ".join(ascii_lowercase[:size]), rule]
        for y, row in enumerate(self._triangles.rows):
            filled = [
                {piece: marks.get(place_name(x, y) + piece, ".") for piece in PIECES[cut]}
                for x, cut in enumerate(row)
            ]
            for part, margin in enumerate(("", y + 1, "")):
                cells = (_CELL_PICTURES[cut][part].format(**filled[x]) for x, cut in enumerate(row))
                lines.append(f"{margin:>2} |{'|'.join(cells)}|")
            lines.append(rule)
        return "\n".join(lines)

    def shapes(self, position: Position) -> list[Shape]:
        turns = {move: turn for turn, move in enumerate(position.history) if move != PASS}
        areas = {
            name: self._area(name, turns[name] % 2 if name in turns else None)
            for name in self._triangles.names
        }
        numbers = [label(str(turn + 1), *areas[name].centre, turn % 2) for name, turn in turns.items()]
        return [*grid_labels(self._triangles.size, self._triangles.size, 0.5), *areas.values(), *numbers]

    def move_shape(self, position: Position, move: str) -> Shape | None:
        return None if move == PASS else self._area(move, position.mover)

    def _area(self, name: str, player: int | None) -> Shape:
        return Shape("area", tuple((x / 2, y / 2) for x, y in self._triangles.corners[name]), player, name)
