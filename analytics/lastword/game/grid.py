"""The grid: its cells and lines, its letters, its picture, and a move.

Cells are numbered row by row: a1 is 0, i1 is 8 and i9 is 80.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from analytics.errors import IllegalMoveError, NotationError
from analytics.lastword.game.languages import ENGLISH, Language

SIZE = 9
CELLS = SIZE * SIZE
COLUMNS = "abcdefghi"
NAMES = tuple(f"{column}{row}" for row in range(1, SIZE + 1) for column in COLUMNS)
NUMBERS = {name: cell for cell, name in enumerate(NAMES)}
MIDDLE = tuple(row * SIZE + column for row in (3, 4, 5) for column in (3, 4, 5))
SIDES = {
    "top": range(SIZE),
    "bottom": range(CELLS - SIZE, CELLS),
    "left": range(0, CELLS, SIZE),
    "right": range(SIZE - 1, CELLS, SIZE),
}
# The step along each line, as (rows, columns). The diagonals are named as read from left to right.
LINES = {"row": (0, 1), "column": (1, 0), "rising": (-1, 1), "falling": (1, 1)}

EMPTY = "."

_MOVE = re.compile(r"(?P<letter>[^\W\d_])\s*@\s*(?P<cell>[A-Za-z]\s*[0-9]+)")

MARK = "*"  # reads back as an empty cell, so a printed grid is still the same position

_STEP, _MARGIN = 36, 24
_INK, _FAINT, _RULE = "#1f2933", "#616e7c", "#b8c2cc"
_PAPER, _START, _WORD, _NEW = "#ffffff", "#eceff3", "#cfe3f5", "#f6c85f"


def _ray(cell: int, down: int, right: int) -> Iterator[int]:
    """The cells met in going from `cell` to the edge."""
    row, column = divmod(cell, SIZE)
    while 0 <= (row := row + down) < SIZE and 0 <= (column := column + right) < SIZE:
        yield row * SIZE + column


# For each cell and line, the ray backwards and the ray forwards.
RAYS = tuple(
    tuple(
        (tuple(_ray(cell, -down, -right)), tuple(_ray(cell, down, right))) for down, right in LINES.values()
    )
    for cell in range(CELLS)
)
NEIGHBOURS = tuple(tuple(cells[0] for line in lines for cells in line if cells) for lines in RAYS)


def quoted(text: str) -> str:
    """Users' text, short enough for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def grid_text(letters: str, marked: str | None = None) -> str:
    """The grid with its labels, and a star in the cell `marked`."""
    cells = [MARK if name == marked else letter for name, letter in zip(NAMES, letters, strict=True)]
    rows = (f"{row + 1}  {' '.join(cells[row * SIZE : (row + 1) * SIZE])}" for row in range(SIZE))
    return "\n".join([f"   {' '.join(COLUMNS)}", *rows])


def grid_svg(letters: str, new: str | None = None, lit: Collection[str] = ()) -> str:
    """The grid, with the cell `new` and the cells of its words picked out."""
    side = _MARGIN + SIZE * _STEP + 2
    parts = [f'<rect width="{side}" height="{side}" fill="{_PAPER}"/>']
    for n, column in enumerate(COLUMNS):
        centre = _MARGIN + n * _STEP + _STEP // 2
        parts += [_text(centre, 16, column, 12, _FAINT), _text(12, centre + 4, str(n + 1), 12, _FAINT)]
    for cell, (name, letter) in enumerate(zip(NAMES, letters, strict=True)):
        x, y = _MARGIN + cell % SIZE * _STEP, _MARGIN + cell // SIZE * _STEP
        fill = _START if cell in MIDDLE else _PAPER
        if name == new:
            fill = _NEW
        elif name in lit:
            fill = _WORD
        parts.append(
            f'<rect x="{x}" y="{y}" width="{_STEP}" height="{_STEP}" fill="{fill}" stroke="{_RULE}"/>'
        )
        if letter != EMPTY:
            parts.append(_text(x + _STEP // 2, y + 25, letter, 19, _INK))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" '
        f'font-family="DejaVu Sans, sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _text(x: int, y: int, text: str, size: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>'


@dataclass(frozen=True)
class Move:
    """A letter and the cell it goes in, written `I@c5`."""

    letter: str
    cell: str

    def __post_init__(self) -> None:
        if len(self.letter) != 1 or not self.letter.isupper():
            raise NotationError(f"A move places one capital letter, not {quoted(self.letter)}.")
        if self.cell not in NUMBERS:
            raise NotationError(f"There is no cell {quoted(self.cell)}; columns are a to i, rows 1 to 9.")

    @classmethod
    def of(cls, move: Move | str, language: Language = ENGLISH) -> Move:
        """A move, from its notation in any case. An accent is dropped, unless the alphabet has it.

        >>> Move.of("i@C5")
        Move(letter='I', cell='c5')
        """
        if isinstance(move, Move) and move.letter in language.alphabet:
            return move
        match = _MOVE.fullmatch(language.fold(str(move)).strip())
        if match is None:
            raise NotationError(f"Cannot read the move {quoted(str(move))}; write letter@cell, as in I@c5.")
        letter = language.capitals(match["letter"])
        if not language.spells(letter):
            raise NotationError(f"A move places one letter, {language.letters}, not {quoted(letter)}.")
        return cls(letter, "".join(match["cell"].split()).lower())

    def __str__(self) -> str:
        return f"{self.letter}@{self.cell}"


@dataclass(frozen=True, repr=False)
class Grid:
    """A position: 81 characters, row by row, each a capital or a dot. `parse_grid` reads other forms."""

    letters: str
    language: Language = field(default=ENGLISH, compare=False)

    def __post_init__(self) -> None:
        if len(self.letters) != CELLS or not self.language.spells(self.letters.replace(EMPTY, "")):
            raise NotationError(
                f"A Grid takes 81 capitals and dots, each capital {self.language.letters}; "
                "parse_grid reads other forms."
            )
        if not self.letters.strip(EMPTY):
            raise NotationError("The grid has no letters; a game starts with nine, in d4 to f6.")

    @classmethod
    def start(cls, nine: str, language: Language = ENGLISH) -> Grid:
        """The grid that has nine letters in the middle."""
        if len(nine) != len(MIDDLE):
            raise NotationError(f"A game starts with nine letters, not {len(nine)}.")
        middle = dict(zip(MIDDLE, language.capitals(nine), strict=False))
        return cls("".join(middle.get(cell, EMPTY) for cell in range(CELLS)), language)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self.letters[first : first + SIZE] for first in range(0, CELLS, SIZE))

    @property
    def notation(self) -> str:
        """The nine rows, joined by "/"."""
        return "/".join(self.rows)

    @property
    def short_notation(self) -> str:
        """Nine letters if only the middle is filled, and otherwise the rows."""
        nine = "".join(self.letters[cell] for cell in MIDDLE)
        return nine if nine == self.letters.replace(EMPTY, "") else self.notation

    @cached_property
    def open_sides(self) -> tuple[str, ...]:
        """The sides that hold no letter yet. The game is over when there are none."""
        return tuple(side for side, cells in SIDES.items() if all(self.letters[c] == EMPTY for c in cells))

    def after(self, move: Move | str) -> Grid:
        """The grid with one more letter. `score_move` also checks what the rules ask of its words.

        >>> Grid.start("FASTENSEA").after("I@c5").rows[4]
        '..ITEN...'
        """
        move = Move.of(move, self.language)
        cell = NUMBERS[move.cell]
        if not self.open_sides:
            raise IllegalMoveError(f"{move} is illegal: the game is over, as each side holds a letter.")
        if self.letters[cell] != EMPTY:
            raise IllegalMoveError(f"{move} is illegal: {move.cell} already holds {self.letters[cell]}.")
        if all(self.letters[near] == EMPTY for near in NEIGHBOURS[cell]):
            raise IllegalMoveError(f"{move} is illegal: {move.cell} touches no letter.")
        return Grid(self.letters[:cell] + move.letter + self.letters[cell + 1 :], self.language)

    def __str__(self) -> str:
        return grid_text(self.letters)

    def __repr__(self) -> str:
        return f"<Grid {self.notation}>"

    def _repr_svg_(self) -> str:
        return grid_svg(self.letters)
