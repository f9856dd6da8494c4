"""A grid that keeps the score of every move up to date as moves are made and unmade.

A letter changes only the eight empty cells at the ends of its lines, and each of those on that line alone.
It only adds stretches, so the score of a move never falls while its cell stays empty. A board is a numpy
record, which kernels pass by address, with no reference to count.

Each of the grid's 52 lines is two integers. Its `text` has six bits for each place: 0 if it is empty, and
1 to 32 for a letter. `filled` has one bit for each place. A gap's pattern is the text of the letters that run
up to it from both sides, with 63 for the gap. A memo keeps, for the patterns met lately, the length of the
longest word that each letter would make in the gap. A slot has a byte for each letter, whose low half
is that length. The high halves of its first two 64-bit items hold the high and the low halves of the
pattern's bytes.
"""

from typing import Any

import numpy as np

from analytics.lastword.game.grid import CELLS, SIZE
from analytics.lastword.kernels.vectors import (
    LANES,
    Vector,
    above,
    highest,
    item_at,
    larger,
    load,
    masked,
    set_bits_at,
    spread,
    store,
    times,
    where,
)
from analytics.lastword.words.index import LETTER_BITS, LETTER_KEYS, LETTER_MASK
from analytics.support.intrinsics import as_int, lowest_bit
from analytics.support.jit import inline, kernel, routine

LINES = 4  # through a cell: its row, its column, and the rising and falling diagonals
ALL_LINES = 52
OFF = CELLS  # stands for every cell past the edge, and is always empty
PLACE_BITS = 6
MIX = -0x61C8864680B583EB  # 2⁶⁴ over the golden ratio, for Fibonacci hashing
EVERY_MOVE = CELLS * LANES
EMPTY = 255
ILLEGAL = -1
NO_MOVE = -1  # a move is cell × LANES + letter
ALL_SIDES = 0b1111
DIRECTIONS = 2 * LINES  # direction 2 × line runs backwards along a line, and 2 × line + 1 forwards
PADDED_CELLS = 3 * LANES

_GAP = (1 << PLACE_BITS) - 1
_SLOT_BITS = 15
_LOW_HALF = 0x0F
_HIGH_HALVES = ~0x0F0F0F0F0F0F0F0F
_KEYS = np.zeros(1 << PLACE_BITS, np.int64)  # by the bits of a place
_KEYS[1 : LANES + 1] = LETTER_KEYS

Memo = Any
MEMO = np.dtype(
    [
        ("table", np.int64),  # the address of a dictionary's table of completions
        ("homes", np.int64),  # how many of its slots are homes
        ("alphabet_size", np.int64),
        ("slots", np.uint8, (1 << _SLOT_BITS, LANES)),
    ],
    align=True,
)

Board = Any
BOARD = np.dtype(
    [
        ("lengths", np.uint8, (CELLS, LINES, LANES)),  # of each letter's longest word; 1 for no word
        ("scores", np.int16, (CELLS, LANES)),  # valid where `best` is not ILLEGAL
        ("best", np.int16, (PADDED_CELLS,)),
        ("texts", np.int64, (ALL_LINES,)),
        ("filled", np.uint16, (ALL_LINES,)),
        ("letters", np.uint8, (CELLS + 1,)),
        ("sides", np.uint8),  # a bit for each side that holds a letter
        ("alphabet_size", np.uint8),  # later lanes are padding
        ("min_words", np.uint8),  # 0 or 2
        # What the letter in each cell overwrote, and the ends of its lines.
        ("old_lengths", np.uint8, (CELLS, DIRECTIONS, LANES)),
        ("old_scores", np.int16, (CELLS, DIRECTIONS, LANES)),
        ("old_best", np.int16, (CELLS, DIRECTIONS + 1)),  # its own is the last
        ("old_sides", np.uint8, (CELLS,)),
        ("ends", np.uint8, (CELLS, DIRECTIONS)),
    ],
    align=True,
)

_ROW, _COLUMN = np.divmod(np.arange(CELLS), SIZE)
# By cell and line: which of the 52 that is, and the cell's place on it.
LINE_OF = np.stack([_ROW, 9 + _COLUMN, 18 + _ROW + _COLUMN, 43 + _ROW - _COLUMN], axis=1).astype(np.uint8)
PLACE_OF = np.stack([_COLUMN, _ROW, _COLUMN, _COLUMN], axis=1).astype(np.uint8)
# By line and place + 1, so that the places before and after a line are OFF.
CELL_AT = np.full((ALL_LINES, SIZE + 2), OFF, np.uint8)
CELL_AT[LINE_OF, PLACE_OF + 1] = np.arange(CELLS)[:, None]
# By cell and direction: the next cell.
NEXT = CELL_AT[LINE_OF[:, :, None], PLACE_OF[:, :, None] + np.array([0, 2])].reshape(CELLS, DIRECTIONS)
# By cell: a bit for each side that it is on.
SIDES = ((NEXT[:, :4] == OFF) @ [1, 2, 4, 8]).astype(np.uint8)


def _run(filled: int, place: int) -> tuple[int, int]:
    first, stop = place, place + 1
    while first and filled >> (first - 1) & 1:
        first -= 1
    while filled >> stop & 1:
        stop += 1
    return first, stop


_RUNS = np.array([[_run(filled, place) for place in range(SIZE)] for filled in range(1 << SIZE)], np.uint8)


@inline
def run_through(filled: int, place: int) -> tuple[int, int]:
    """The first place of the run that a letter here would be in, and the place after its last."""
    return as_int(_RUNS[filled, place, 0]), as_int(_RUNS[filled, place, 1])


@inline
def _completions(memo: Memo, key: int) -> int:
    slot = (key & LETTER_MASK) * memo.homes >> LETTER_BITS
    entry = item_at(memo.table, slot)
    while entry != 0 and (entry ^ key) >> LETTER_BITS != 0:
        slot += 1
        entry = item_at(memo.table, slot)
    return entry & LETTER_MASK


@inline
def _key_at(pattern: int, place: int) -> int:
    return _KEYS[(pattern >> PLACE_BITS * place) & _GAP]


@routine
def _measure(memo: Memo, slot: int, pattern: int, gap: int, new: int) -> None:
    """Add to a slot's lengths the stretches that hold both the gap and the new letter."""
    lengths, key_behind = load(memo.slots[slot]), 0
    low, high = min(gap, new), max(gap, new)
    for place in range(low + 1, high + 1):
        key_behind += _key_at(pattern, place)
    for first in range(low, -1, -1):
        key_behind += _key_at(pattern, first)
        key, last = key_behind, high
        while True:
            lengths = larger(lengths, where(_completions(memo, key), spread(last - first + 1), spread(1)))
            last += 1
            if not pattern >> PLACE_BITS * last:
                break
            key += _key_at(pattern, last)
    store(memo.slots[slot], lengths)
    set_bits_at(memo.slots.ctypes.data, 4 * slot, pattern & _HIGH_HALVES)
    set_bits_at(memo.slots.ctypes.data, 4 * slot + 1, (pattern << 4) & _HIGH_HALVES)


@inline
def lengths_in_gap(memo: Memo, text: int, filled: int, gap: int, new: int, before: np.ndarray) -> Vector:
    """For each letter, the length of the longest word that it would make at an empty place, or 1.

    `before` holds the lengths as they were before the letter at `new` was placed.
    """
    first, stop = run_through(filled, gap)
    marked = text | (_GAP << PLACE_BITS * gap)
    pattern = (marked & ((1 << PLACE_BITS * stop) - 1)) >> PLACE_BITS * first
    slot = (pattern * MIX >> 64 - _SLOT_BITS) & ((1 << _SLOT_BITS) - 1)
    high, low = item_at(memo.slots.ctypes.data, 4 * slot), item_at(memo.slots.ctypes.data, 4 * slot + 1)
    if ((high ^ pattern) | (low ^ pattern << 4)) & _HIGH_HALVES:
        store(memo.slots[slot], load(before))
        _measure(memo, slot, pattern, gap - first, new - first)
    return masked(load(memo.slots[slot]), spread(_LOW_HALF))


@inline
def ends_game(board: Board, cell: int) -> bool:
    return board.sides | SIDES[cell] == ALL_SIDES


@inline
def scores_with(board: Board, cell: int, line: int, lengths: Vector) -> Vector:
    """The score of each letter in a cell that touches one, if one of its lines had these lengths."""
    others = board.lengths[cell]
    one, two, three = load(others[line ^ 1]), load(others[line ^ 2]), load(others[line ^ 3])
    product = times(times(lengths, one), times(two, three))
    if board.min_words:  # only a product of two words or more exceeds the longest
        longest = larger(larger(lengths, one), larger(two, three))
        return where(above(product, longest), product, spread(ILLEGAL))
    return where(above(product, spread(1)), product, spread(0))


@inline
def line_with(board: Board, cell: int, letter: int, line: int) -> tuple[int, int]:
    """The text and the filled places of one of a cell's lines, with a letter added there or taken away."""
    number, at = LINE_OF[cell, line], as_int(PLACE_OF[cell, line])
    return board.texts[number] ^ (letter + 1) << PLACE_BITS * at, as_int(board.filled[number]) ^ 1 << at


@inline
def _toggle(board: Board, cell: int, letter: int) -> None:
    for line in range(LINES):
        number = LINE_OF[cell, line]
        board.texts[number], board.filled[number] = line_with(board, cell, letter, line)


@routine
def make(board: Board, memo: Memo, cell: int, letter: int) -> None:
    board.old_best[cell, DIRECTIONS] = board.best[cell]
    board.old_sides[cell] = board.sides
    board.letters[cell] = letter
    board.best[cell] = ILLEGAL
    board.sides |= SIDES[cell]
    _toggle(board, cell, letter)
    for direction in range(DIRECTIONS):
        line = direction // 2
        number, new = LINE_OF[cell, line], as_int(PLACE_OF[cell, line])
        text, filled = board.texts[number], as_int(board.filled[number])
        first, stop = run_through(filled, new)
        gap = stop if direction % 2 else first - 1
        end = as_int(CELL_AT[number, gap + 1])
        board.ends[cell, direction] = end
        if end == OFF:
            continue
        store(board.old_lengths[cell, direction], load(board.lengths[end, line]))
        store(board.old_scores[cell, direction], load(board.scores[end]))
        board.old_best[cell, direction] = board.best[end]
        lengths = lengths_in_gap(memo, text, filled, gap, new, board.lengths[end, line])
        scores = scores_with(board, end, line, lengths)
        store(board.lengths[end, line], lengths)
        store(board.scores[end], scores)
        board.best[end] = highest(scores)  # a padding lane makes no word, so it never beats a letter


@routine
def unmake(board: Board, cell: int) -> None:
    """Take back the letter that was placed last."""
    for direction in range(DIRECTIONS):
        end = board.ends[cell, direction]
        if end != OFF:
            store(board.lengths[end, direction // 2], load(board.old_lengths[cell, direction]))
            store(board.scores[end], load(board.old_scores[cell, direction]))
            board.best[end] = board.old_best[cell, direction]
    _toggle(board, cell, as_int(board.letters[cell]))
    board.letters[cell] = EMPTY
    board.best[cell] = board.old_best[cell, DIRECTIONS]
    board.sides = board.old_sides[cell]


@routine
def set_up(board: Board, memo: Memo, letters: np.ndarray, min_words: int) -> None:
    """Make the board hold a grid."""
    board.sides = 0
    board.alphabet_size = memo.alphabet_size
    board.min_words = min_words
    for number in range(ALL_LINES):
        board.texts[number] = board.filled[number] = 0
    for cell in range(PADDED_CELLS):
        board.best[cell] = ILLEGAL
    board.letters[OFF] = EMPTY
    for cell in range(CELLS):
        board.letters[cell] = EMPTY
        for line in range(LINES):
            store(board.lengths[cell, line], spread(1))
    for cell in range(CELLS):
        if letters[cell] != EMPTY:
            make(board, memo, cell, as_int(letters[cell]))


@inline
def best_letter(board: Board, cell: int) -> int:
    """The first letter that scores most in a cell that has a legal move."""
    return lowest_bit(above(load(board.scores[cell]), spread(board.best[cell] - 1)))


@kernel
def score_moves(board: Board, memo: Memo, letters: np.ndarray, min_words: int, scores: np.ndarray) -> None:
    """Make the board hold a grid, and give each move's score or ILLEGAL, by cell and lane."""
    set_up(board, memo, letters, min_words)
    for cell in range(CELLS):
        legal_lanes = memo.alphabet_size if board.best[cell] != ILLEGAL and board.sides != ALL_SIDES else 0
        for lane in range(LANES):
            scores[cell, lane] = board.scores[cell, lane] if lane < legal_lanes else ILLEGAL
