"""Hold That Line: the players take turns to lengthen one path, and the last to draw loses.

A step joins two dots with no dot between them, and a line is a run of steps in one direction. A set of
steps is an integer with bit `start * dots + stop` for each, so the steps from one dot are adjacent bits.
"""

import re
import reprlib
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise, permutations
from math import gcd
from string import ascii_lowercase
from typing import NamedTuple

from analytics.boards.game import EXACT_BUDGET, MOVE_BUDGET, SIGNS, Game, Position, Prover
from analytics.boards.games.grid import NOWHERE, Spot, grid_labels, members, place_name, symmetries
from analytics.boards.shapes import Shape, label
from analytics.errors import IllegalMoveError, InputError, NotationError
from analytics.support.options import check_types, option

_CACHE_BYTES = 2**24

MAX_DOTS, MAX_SIDE = 64, 26
PLAIN_DOTS = 20  # up to here the plain search takes less time than a compiler
EXACT_DOTS = 36  # and up to here the kernel values every move in seconds
_LARGE_BUDGET = 3_000_000  # finds the winning opening of 8x8

_STROKES = {(1, 0): "---", (0, 1): "|", (1, 1): "\\", (-1, 1): "/"}


class Path(NamedTuple):
    """A state of the game."""

    steps: int  # those that are still open
    head: int  # an end of the path, or NOWHERE before the first line
    tail: int
    mover: int

    @property
    def ends(self) -> tuple[int, int]:
        return self.head, self.tail


def _turn(a: Spot, b: Spot, c: Spot) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cross(a: Spot, b: Spot, c: Spot, d: Spot) -> bool:
    """Whether the segments ab and cd pass through each other."""
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0


class Dots:
    """Dots are numbered in reading order."""

    def __init__(self, columns: int, rows: int, any_slope: bool) -> None:
        self.columns, self.rows, self.count = columns, rows, columns * rows
        self._arguments = columns, rows, any_slope
        self.everywhere = (1 << self.count) - 1
        self.spots = [(x, y) for y in range(rows) for x in range(columns)]
        self.names = [place_name(*spot) for spot in self.spots]
        self.lines = {
            self.line_name(start, stop): (start, stop)
            for start, stop in permutations(range(self.count), 2)
            if any_slope or max(map(abs, self._direction(start, stop))) == 1
        }
        self.openings = [name for name, (start, stop) in self.lines.items() if start < stop]
        steps = [line for line in self.lines.values() if len(self.along(*line)) == 2]
        self.steps = {step: self._bit(*step) for step in steps}
        self.all_steps = sum(self.steps.values())
        self._rays = [[self._ray(*step) for step in steps if step[0] == dot] for dot in range(self.count)]
        mirrors = [
            [self.spots.index(image(spot)) for spot in self.spots]
            for image in symmetries(columns - 1, rows - 1)
        ]
        # A step's mirror images lie side by side in one integer, each with one bit for every step.
        numbers = {step: number for number, step in enumerate(steps)}
        self._image_starts = range(0, len(mirrors) * len(steps), len(steps))
        self._step_images = {
            (start, stop): sum(
                1 << first + numbers[mirror[start], mirror[stop]]
                for first, mirror in zip(self._image_starts, mirrors, strict=True)
            )
            for start, stop in steps
        }
        self._one_image = (1 << len(steps)) - 1
        self.spared_by = cache(self._spared_by)
        self._spared_by_step = cache(self._find_spared_by_step)
        self._images = lru_cache(_CACHE_BYTES // (len(steps) + 200))(self._find_images)

    def __reduce__(self) -> tuple[object, ...]:
        return dots_of, self._arguments  # caches do not pickle

    def line_name(self, start: int, stop: int) -> str:
        return f"{self.names[start]}-{self.names[stop]}"

    @property
    def middle_line(self) -> str:
        """The whole of the middle row or column, the long way; of two middles, the first."""
        if self.columns > self.rows:
            start = (self.rows - 1) // 2 * self.columns
            return self.line_name(start, start + self.columns - 1)
        start = (self.columns - 1) // 2
        return self.line_name(start, start + self.count - self.columns)

    def along(self, start: int, stop: int) -> range:
        """The dots of a line, both ends included."""
        dx, dy = self._direction(start, stop)
        stride = dy * self.columns + dx
        return range(start, stop + stride, stride)

    def lines_from(self, dot: int, steps: int) -> list[str]:
        """The lines from a dot that use only these steps."""
        lines = []
        for ray in self._rays[dot]:
            for step, line in ray:
                if not steps & step:
                    break
                lines.append(line)
        return lines

    def exits(self, dot: int, steps: int) -> int:
        return (steps >> dot * self.count & self.everywhere).bit_count()

    def prospect(self, head: int, tail: int, steps: int) -> int:
        """The steps that the path can still reach, in whichever mirror image gives the least number.

        The ends need no mention: they are the dots with a step out and none in.
        """
        images, count, everywhere, images_of = 0, self.count, self.everywhere, self._images
        seen = waiting = 1 << head | 1 << tail
        while waiting:
            dot = waiting.bit_length() - 1
            stops = steps >> dot * count & everywhere
            images |= images_of(dot, stops)
            waiting ^= 1 << dot | stops & ~seen
            seen |= stops
        return min([images >> start & self._one_image for start in self._image_starts])

    def _bit(self, start: int, stop: int) -> int:
        return 1 << start * self.count + stop

    def _direction(self, start: int, stop: int) -> Spot:
        (x, y), (u, v) = self.spots[start], self.spots[stop]
        steps = gcd(u - x, v - y)
        return (u - x) // steps, (v - y) // steps

    def _ray(self, start: int, second: int) -> list[tuple[int, str]]:
        """Each step in one direction, with the line that ends on it."""
        (x, y), (dx, dy) = self.spots[start], self._direction(start, second)
        dots = []
        while 0 <= x < self.columns and 0 <= y < self.rows:
            dots.append(y * self.columns + x)
            x, y = x + dx, y + dy
        return [(self._bit(*step), self.line_name(start, step[1])) for step in pairwise(dots)]

    def _spared_by(self, line: str) -> int:
        """The steps that neither cross a line nor end on it."""
        steps = self.all_steps
        for step in pairwise(self.along(*self.lines[line])):
            steps &= self._spared_by_step(*sorted(step))
        return steps

    def _find_spared_by_step(self, start: int, stop: int) -> int:
        a, b = self.spots[start], self.spots[stop]
        return self.all_steps - sum(
            self._bit(p, q)
            for p, q in self._step_images
            if q in (start, stop) or cross(a, b, self.spots[p], self.spots[q])
        )

    def _find_images(self, start: int, stops: int) -> int:
        images = 0
        for stop in members(stops):
            images |= self._step_images[start, stop]
        return images


@lru_cache(8)
def dots_of(columns: int, rows: int, any_slope: bool) -> Dots:
    return Dots(columns, rows, any_slope)


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,30})(?:\s*(?:[x×*,]|by)\s*([0-9]{1,30}))?", size.strip().lower())
    if match is None:
        raise NotationError(f"Cannot read the size {reprlib.repr(size)}; write columns x rows, as in 4x4.")
    columns, rows = int(match[1]), int(match[2] or match[1])
    if columns * rows < 2:
        raise InputError(f"A {columns}x{rows} board has no room for a line; it needs two dots at least.")
    if columns * rows > MAX_DOTS or max(columns, rows) > MAX_SIDE:
        raise InputError(
            f"A {columns}x{rows} board is too big to try: the limit is {MAX_DOTS} dots, {MAX_SIDE} to a side."
        )
    return columns, rows


@dataclass(frozen=True, kw_only=True)
class HoldThatLine(Game[Path]):
    """`size` is columns x rows of dots. With `normal`, the last player to draw wins."""

    size: str = option(
        "4x4", "The grid: how many dots across, and how many down.", metavar="CxR", example="5x2"
    )
    any_slope: bool = option(False, "Allow lines at any angle, not only along rows, columns and diagonals.")
    normal: bool = option(False, "Whoever draws the last line wins. In the usual game they lose.")

    name = "hold-that-line"
    title = "Hold That Line"
    summary = "Lengthen one path over a grid of dots; the last to draw loses."
    aim = "After the first line, draw on from either end (@) without meeting the path."
    notation = r"([a-z][0-9]{1,3}) ?(?:->?|to)? ?([a-z][0-9]{1,3})"
    example = "a line is two dots, as in a1-d4"

    def __post_init__(self) -> None:
        check_types(self)
        object.__setattr__(self, "size", "{}x{}".format(*_parse_size(self.size)))

    @cached_property
    def _dots(self) -> Dots:
        return dots_of(*_parse_size(self.size), self.any_slope)

    @property
    def reading(self) -> str:
        slopes = "any slope" if self.any_slope else "rows, columns and diagonals"
        return f"{self.size}; {slopes}; the last to draw {'wins' if self.normal else 'loses'}"

    @property
    def rules_on_paper(self) -> list[str]:
        slopes = "at any slope" if self.any_slope else "along a row, a column or a 45° diagonal"
        return [
            "Two players take turns to lengthen one path over the dots. "
            f"Whoever draws the last line {'wins' if self.normal else 'loses'}.",
            f"A line is straight, of any length, and runs {slopes} from either end of the path to an unused "
            "dot. It uses each dot that it passes over, and may not cross or touch the path anywhere else.",
        ]

    def start(self) -> Path:
        return Path(self._dots.all_steps, NOWHERE, NOWHERE, mover=0)

    def mover(self, state: Path) -> int:
        return state.mover

    def legal_moves(self, state: Path) -> list[str]:
        if state.head == NOWHERE:
            return list(self._dots.openings)
        return self._dots.lines_from(state.head, state.steps) + self._dots.lines_from(state.tail, state.steps)

    def play(self, state: Path, move: str) -> Path:
        start, stop = self._dots.lines[move]
        kept_end = start if state.head == NOWHERE else state.tail if start == state.head else state.head
        return Path(state.steps & self._dots.spared_by(move), kept_end, stop, 1 - state.mover)

    def outcome(self, state: Path) -> int:
        return SIGNS[state.mover ^ self.normal]

    def key(self, state: Path) -> int:
        return NOWHERE if state.head == NOWHERE else self._dots.prospect(state.head, state.tail, state.steps)

    def bounds(self, state: Path) -> tuple[int, int]:
        return -1, 1

    def hunch(self, state: Path) -> int:
        """Few ways out are bad and quick to search, but in the usual game none at all is a win."""
        if state.head == NOWHERE:
            return 0
        exits = self._dots.exits(state.head, state.steps) + self._dots.exits(state.tail, state.steps)
        return exits if exits or self.normal else 2 * MAX_DOTS

    @property
    def _has_kernel(self) -> bool:
        """A subclass may have other rules than the kernel's."""
        return type(self) is HoldThatLine and not self.any_slope and self._dots.count > PLAIN_DOTS

    def prover(self) -> Prover | None:
        if not self._has_kernel:
            return None
        from analytics.boards.games.provers import LineProver

        return LineProver(self._dots, self.normal)

    @property
    def move_budget(self) -> int:
        if not self._has_kernel:
            return MOVE_BUDGET
        return EXACT_BUDGET if self._dots.count <= EXACT_DOTS else _LARGE_BUDGET

    @property
    def middle_line(self) -> str:
        """The opening that draws the whole of a middle row or column, the long way."""
        return self._dots.middle_line

    def read(self, position: Position, text: str) -> str:
        match = re.fullmatch(self.notation, text.lower())
        if match is None:
            raise NotationError(f"{self.example}.")
        start, stop = map(self._dot, match.groups())
        for line in (self._dots.line_name(start, stop), self._dots.line_name(stop, start)):
            if line in position.moves:
                return line
        raise IllegalMoveError(self._fault(position, start, stop))

    def _dot(self, name: str) -> int:
        names = self._dots.names
        if name not in names:
            raise IllegalMoveError(f"there is no dot {name}; the board runs from a1 to {names[-1]}.")
        return names.index(name)

    def _fault(self, position: Position, start: int, stop: int) -> str:
        dots, ends = self._dots, sorted(position.state.ends)
        if start == stop:
            return "a line joins two different dots."
        if dots.line_name(start, stop) not in dots.lines:
            return "a line runs along a row, a column or a 45° diagonal."
        if start not in ends and stop not in ends:
            return f"a line starts at an end of the path, {dots.names[ends[0]]} or {dots.names[ends[1]]}."
        if start not in ends:
            start, stop = stop, start
        used = self._used(position)
        if met := [dot for dot in dots.along(start, stop)[1:] if dot in used]:
            return f"the path has already used {dots.names[met[0]]}."
        ours = dots.spots[start], dots.spots[stop]
        return next(f"it crosses {line}." for line in position.history if cross(*ours, *self._ends(line)))

    def _ends(self, line: str) -> tuple[tuple[int, int], ...]:
        return tuple(self._dots.spots[dot] for dot in self._dots.lines[line])

    def _used(self, position: Position) -> set[int]:
        return {dot for line in position.history for dot in self._dots.along(*self._dots.lines[line])}

    def text(self, position: Position) -> str:
        """`@` is an end of the path and `o` a used dot. A line of another slope is listed, not drawn."""
        dots, used = self._dots, self._used(position)
        canvas = [[" "] * (4 * dots.columns) for _ in range(2 * dots.rows - 1)]
        for dot, (x, y) in enumerate(dots.spots):
            canvas[2 * y][4 * x] = "@" if dot in position.state.ends else "o" if dot in used else "."
        undrawn = {}
        for line in position.history:
            for step in pairwise(dots.along(*sorted(dots.lines[line]))):
                (x, y), (u, v) = (dots.spots[dot] for dot in step)
                if stroke := _STROKES.get((u - x, v - y)):
                    left = 2 * (x + u) - len(stroke) // 2
                    canvas[y + v][left : left + len(stroke)] = stroke
                else:
                    undrawn[line] = True
        rows = [f"{'' if y % 2 else y // 2 + 1:>2}  {''.join(row)}".rstrip() for y, row in enumerate(canvas)]
        also = [f"Also drawn: {' '.join(undrawn)}"] if undrawn else []
        return "\n".join(["    " + "   ".join(ascii_lowercase[: dots.columns]), *rows, *also])

    def shapes(self, position: Position) -> list[Shape]:
        dots, drawn = self._dots, list(enumerate(map(self._ends, position.history)))
        return [
            *grid_labels(dots.columns, dots.rows, 0),
            *(Shape("line", ends, turn % 2, position.history[turn]) for turn, ends in drawn),
            *(Shape("dot", (spot,), None, name) for spot, name in zip(dots.spots, dots.names, strict=True)),
            *(self._number(turn, position.history[turn]) for turn, _ in drawn),
        ]

    def _number(self, turn: int, line: str) -> Shape:
        """A line's number, half way along its middle step, where it hides no dot."""
        run = self._dots.along(*self._dots.lines[line])
        (x, y), (u, v) = (self._dots.spots[run[len(run) // 2 - back]] for back in (0, 1))
        return label(str(turn + 1), (x + u) / 2, (y + v) / 2, turn % 2)

    def move_shape(self, position: Position, move: str) -> Shape:
        return Shape("line", self._ends(move), position.mover, move)
