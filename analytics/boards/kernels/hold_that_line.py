"""Who wins a position of Hold That Line: bitboards, misère canonical forms, and a depth-first search.

Bitboards. The board stands on its shorter side, and dot (x, y) is bit `y * stride + x`. The stride is 8 if
the board fits in 8x8, which makes mirroring quick, and otherwise the width. A cell has the bit of its top
left dot:

    c ─────── c + 1
    │  cell c  │
    c + stride ┘

Forms. A small region is replaced by its misère canonical form (Conway, "On Numbers and Games", chapter 12).
A form is a number that stands for a sorted set of forms, its options; form 0 has none. Regions of quite
different shapes have one form, and may replace each other beside any other game. Forms that are equal in
misère play are equal in normal play too, so only the result of form 0 tells the two apart.

The search looks for a move that leaves the other player lost. After each move the dots that no end can reach
are dropped, and a small region with an end of its own becomes a form. Every child is looked up before any
is searched (an enhanced transposition cutoff), and the one that should take least effort is searched first.
"""

from typing import Any, NamedTuple

import numpy as np

from analytics.boards.kernels.table import (
    NO,
    UNKNOWN,
    YES,
    Key,
    hash_of,
    look_up,
    prefetch_bucket,
    store,
    table_type,
)
from analytics.support.intrinsics import (
    as_int,
    down,
    highest_bit,
    lowest_bit,
    popcount,
    reverse_bits,
    reverse_bytes,
)
from analytics.support.jit import inline, kernel, routine

DOTS, BYTE = 64, 8
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))  # towards higher bits; a ray back is at the same place + 4

GRID = np.dtype(
    [
        ("stride", "i8"),
        ("first_column", "i8"),
        ("last_column", "i8"),
        ("row", "i8", DOTS),
        ("rays", "i8", (DOTS, 2 * len(DIRECTIONS))),
        ("used", "i8", (DOTS, DOTS)),  # by the line from one dot to another, without its start
        ("crossed", "i8", (DOTS, DOTS)),  # the cells that such a line runs through
    ]
)
DotGrid = Any  # a record of GRID

_DOT_BITS = 6
_NO_KEY = (2**63 - 1,) * 3

SMALL = 10  # the most dots in a region that becomes a form, and so the most options of one
MAX_FORMS = 2**19

FORMS = np.dtype(
    [
        ("memo", table_type(20)),  # the form of a region, and who wins a sum of two forms
        ("newest", "i8"),
        ("overflowed", "i8"),  # once this is set, no answer can be trusted
        ("listed", "i8", (SMALL + 1, SMALL)),  # the options found so far, by the dots in the region
        ("options", "i4", (MAX_FORMS, SMALL)),
        ("size", "i1", MAX_FORMS),
        ("depth", "i1", MAX_FORMS),
        ("wins", "i1", MAX_FORMS),  # whether the player to move does
        ("numbers", "i4", 2 * MAX_FORMS),  # each form at the hash of its options, or the next free place
    ]
)
Forms = Any  # a record of FORMS

_SUM = -1  # ends the key of a sum, and of no region

_MAX_CHILDREN = 64  # no dot of any board has more than 28 lines
_WON = -1  # in place of a count of children
_SEARCHED = 2**62  # in place of a child's effort

_CHILD = np.dtype([("board", "i8", 4), ("key", "i8", 3), ("hash", "i8"), ("effort", "i8")])
LINE_WORKSPACE = np.dtype(
    [
        ("table", table_type()),
        ("forms", FORMS),
        ("grid", GRID),
        ("children", _CHILD, (DOTS, _MAX_CHILDREN)),  # by depth
        ("left", "i8"),  # how many more positions may be searched
    ]
)
Workspace = Any  # a record of LINE_WORKSPACE


class Board(NamedTuple):
    """What is left to play for."""

    live: int  # the unused dots
    crossed: int  # the cells in which a diagonal is drawn
    ends: int  # of the path: one or two dots
    form: int  # a separate game, which stands for the other end and its dots; 0 if there is none


@inline
def around(grid: DotGrid, dots: int, crossed: int) -> int:
    """The dots one step from these. It may include bits past the board."""
    stride, clear = grid.stride, ~crossed
    may_go_east = dots & ~grid.last_column
    west = down(dots & ~grid.first_column, 1)
    straight = may_go_east << 1 | west | dots << stride | down(dots, stride)
    southwards = (may_go_east & clear) << stride + 1 | (west & clear) << stride
    northwards = (down(may_go_east, stride) & clear) << 1 | down(west, stride) & clear
    return straight | southwards | northwards


@inline
def flood(grid: DotGrid, dots: int, live: int, crossed: int) -> int:
    """These live dots, and all that can be reached from them."""
    while True:
        grown = dots | around(grid, dots, crossed) & live
        if grown == dots:
            return dots
        dots = grown


@inline
def trimmed(grid: DotGrid, live: int, crossed: int, ends: int, form: int) -> Board:
    """A board without the diagonals that block nothing."""
    stride, either = grid.stride, live | ends
    falling = live & down(either, stride + 1) | either & down(live, stride + 1)
    rising = down(live, 1) & down(either, stride) | down(either, 1) & down(live, stride)
    return Board(live, crossed & (falling | rising), ends, form)


@inline
def targets(grid: DotGrid, board: Board, end: int) -> int:
    """The dots at which a line from an end may stop."""
    live, crossed, stride = board.live, board.crossed, grid.stride
    onwards = (live, live, live & ~(crossed << stride + 1), live & ~(crossed << stride))
    backwards = (live, live, live & ~crossed, live & ~(crossed << 1))
    found = 0
    for direction in range(len(DIRECTIONS)):
        ray = grid.rays[end, direction]
        blocked = ray & ~onwards[direction]
        found |= ray & (blocked - 1) & ~blocked
        ray = grid.rays[end, direction + len(DIRECTIONS)]
        blocked = ray & ~backwards[direction]
        found |= ray & backwards[direction] & -1 << highest_bit(blocked | 1)
    return found


@inline
def drawn(grid: DotGrid, board: Board, end: int, stop: int) -> Board:
    """The board after a line from one of its ends."""
    live = board.live & ~grid.used[end, stop]
    return Board(live, board.crossed | grid.crossed[end, stop], board.ends ^ 1 << end ^ 1 << stop, board.form)


@inline
def _mirrored(grid: DotGrid, bits: int, width: int) -> int:
    if grid.stride == BYTE:
        return down(reverse_bytes(reverse_bits(bits)), BYTE - width)
    image = 0
    for column in range(width):
        image |= (down(bits, column) & grid.first_column) << width - 1 - column
    return image


@inline
def _turned(grid: DotGrid, bits: int, width: int, height: int) -> int:
    return down(reverse_bits(bits), DOTS - (height - 1) * grid.stride - width)


@inline
def _exchanged(bits: int, mask: int, distance: int) -> int:
    differing = (bits ^ down(bits, distance)) & mask
    return bits ^ differing ^ differing << distance


@inline
def _transposed(bits: int) -> int:
    """Rows for columns in an 8x8 square, by exchanging blocks of 1, 2 and 4 across the diagonal."""
    bits = _exchanged(bits, 0x00AA00AA00AA00AA, BYTE - 1)
    bits = _exchanged(bits, 0x0000CCCC0000CCCC, 2 * (BYTE - 1))
    return _exchanged(bits, 0x00000000F0F0F0F0, 4 * (BYTE - 1))


@inline
def _image(grid: DotGrid, bits: int, width: int, height: int, mirror: int, turn: int) -> int:
    if mirror:
        bits = _mirrored(grid, bits, width)
    return _turned(grid, bits, width, height) if turn else bits


@inline
def _least_image(grid: DotGrid, board: Board, width: int, height: int) -> Key:
    """The least key of a board that fills a box at the top left, under the four symmetries of the box."""
    dots = board.live | board.ends
    mirrored = _mirrored(grid, dots, width)
    images = (dots, mirrored, _turned(grid, dots, width, height), _turned(grid, mirrored, width, height))
    least = min(images)
    tied = 0
    for symmetry in range(len(images)):
        tied |= (images[symmetry] == least) << symmetry
    best = _NO_KEY
    while tied:
        turn, mirror = lowest_bit(tied) >> 1, lowest_bit(tied) & 1
        tied &= tied - 1
        ends = _image(grid, board.ends, width, height, mirror, turn)
        crossed = _image(grid, board.crossed, width - 1, height - 1, mirror, turn) if board.crossed else 0
        rest = (board.form << _DOT_BITS | lowest_bit(ends)) << _DOT_BITS | highest_bit(ends)
        if rest < best[2] or (rest == best[2] and crossed < best[1]):
            best = (least, crossed, rest)
    return best


@routine
def key_of(grid: DotGrid, board: Board) -> Key:
    """The same for a trimmed board wherever it lies, and however it is turned or flipped."""
    stride, dots = grid.stride, board.live | board.ends
    columns, span = dots, stride
    while span < DOTS:
        columns |= down(columns, span)
        span *= 2
    columns &= (1 << stride) - 1
    left, top = lowest_bit(columns), grid.row[lowest_bit(dots)]
    width, height = highest_bit(columns) - left + 1, grid.row[highest_bit(dots)] - top + 1
    corner = top * stride + left
    live, crossed, ends = down(board.live, corner), down(board.crossed, corner), down(board.ends, corner)
    key = _NO_KEY
    if stride != BYTE or width <= height:
        key = _least_image(grid, Board(live, crossed, ends, board.form), width, height)
    if stride == BYTE and width >= height:
        upright = Board(_transposed(live), _transposed(crossed), _transposed(ends), board.form)
        other = _least_image(grid, upright, height, width)
        if other < key:
            key = other
    return key


@inline
def _is_option(forms: Forms, option: int, form: int) -> bool:
    found = False
    for place in range(forms.size[form]):
        found |= forms.options[form, place] == option
    return found


@routine
def _reduces_to(forms: Forms, options: np.ndarray, simpler: int) -> bool:
    """Whether these are the options of `simpler`, and reversible moves: each has `simpler` as an option."""
    shared = 0
    for option in options:
        if _is_option(forms, option, simpler):
            shared += 1
        elif not _is_option(forms, simpler, option):
            return False
    return shared == forms.size[simpler]


@routine
def _canonical(forms: Forms, options: np.ndarray) -> int:
    """The canonical form of the game with these options, which are sorted, distinct and canonical."""
    wins, depth, code = NO, 0, 0
    for option in options:
        wins |= forms.wins[option] == NO
        depth = max(depth, forms.depth[option] + 1)
        code = hash_of((code, option, 1))
    for option in options:
        for place in range(forms.size[option]):
            simpler = as_int(forms.options[option, place])
            if wins == forms.wins[simpler] and _reduces_to(forms, options, simpler):
                return simpler
    slot = code % len(forms.numbers)
    while forms.numbers[slot]:
        known = as_int(forms.numbers[slot])
        if forms.size[known] == len(options) and _reduces_to(forms, options, known):
            return known
        slot = (slot + 1) % len(forms.numbers)
    if forms.newest + 1 == len(forms.size):
        forms.overflowed = True
        return 0
    forms.newest += 1
    form = forms.newest
    forms.numbers[slot] = form
    forms.size[form] = len(options)
    forms.depth[form] = depth
    forms.wins[form] = wins
    for place, option in enumerate(options):
        forms.options[form, place] = option
    return form


@inline
def _insert(ordered: np.ndarray, size: int, form: int) -> int:
    """Add a form to the first `size` of a sorted list, unless it is there. Returns the new size."""
    for place in range(size):
        if ordered[place] == form:
            return size
    place = size
    while place and ordered[place - 1] > form:
        ordered[place] = ordered[place - 1]
        place -= 1
    ordered[place] = form
    return size + 1


@routine
def form_of(forms: Forms, grid: DotGrid, live: int, crossed: int, end: int) -> int:
    """The form of at most SMALL live dots, all of which can be reached from one end, given as a bit."""
    if not live:
        return 0
    region = trimmed(grid, live, crossed, end, as_int(0))
    key = key_of(grid, region)
    form = look_up(forms.memo, key, hash_of(key))
    if form == UNKNOWN:
        options, size = forms.listed[popcount(live)], 0
        stops = targets(grid, region, lowest_bit(end))
        while stops:
            after = drawn(grid, region, lowest_bit(end), lowest_bit(stops))
            stops &= stops - 1
            option = form_of(forms, grid, reached(grid, after, after.ends), after.crossed, after.ends)
            size = _insert(options, size, option)
        form = _canonical(forms, options[:size])
        store(forms.memo, key, form, 1 << SMALL - popcount(live))  # the smaller a region, the more it is met
    return form


@inline
def reached(grid: DotGrid, board: Board, end: int) -> int:
    """The live dots that can be reached from an end, given as a bit."""
    return flood(grid, around(grid, end, board.crossed) & board.live, board.live, board.crossed)


@routine
def sum_wins(forms: Forms, one: int, other: int) -> int:
    """YES if the player to move wins two forms that are played side by side, and otherwise NO."""
    if not one or not other:
        return as_int(forms.wins[one + other])
    key = (min(one, other), max(one, other), _SUM)
    wins = look_up(forms.memo, key, hash_of(key))
    if wins == UNKNOWN:
        wins = NO
        for moved, kept in ((one, other), (other, one)):
            for place in range(forms.size[moved]):
                if wins == NO and sum_wins(forms, as_int(forms.options[moved, place]), kept) == NO:
                    wins = YES
        store(forms.memo, key, wins, 1)
    return wins


@inline
def _simplified(work: Workspace, board: Board) -> tuple[int, Board]:
    """Whether the mover wins, if that needs no search, and the board without what no longer matters."""
    grid, live, crossed, form = work.grid, board.live, board.crossed, board.form
    end = board.ends & -board.ends
    other_end = board.ends ^ end
    region = reached(grid, board, end)
    if other_end:
        beside = around(grid, other_end, crossed) & live
        other_region = flood(grid, beside & ~region, live, crossed) if beside & ~region else 0
        if beside & region or min(popcount(region), popcount(other_region)) > SMALL:
            live = region | other_region
            wins = YES - work.forms.wins[0] if popcount(live) == 1 else UNKNOWN
            return wins, trimmed(grid, live, crossed, board.ends, form)
        if popcount(region) < popcount(other_region):
            region, other_region = other_region, region
            end, other_end = other_end, end
        form = form_of(work.forms, grid, other_region, crossed, other_end)
    if popcount(region) <= SMALL:
        return sum_wins(work.forms, form_of(work.forms, grid, region, crossed, end), form), board
    return UNKNOWN, trimmed(grid, region, crossed, end, form)


@inline
def _board(child: Any) -> Board:
    return Board(child.board[0], child.board[1], child.board[2], child.board[3])


@inline
def _key(child: Any) -> Key:
    return child.key[0], child.key[1], child.key[2]


@inline
def _put(child: Any, board: Board) -> None:
    child.board[0], child.board[1], child.board[2], child.board[3] = board


@inline
def _effort(work: Workspace, board: Board) -> int:
    """An estimate of how long a board takes to search: its moves, its live dots and its form's depth."""
    moves = popcount(targets(work.grid, board, lowest_bit(board.ends))) + work.forms.size[board.form]
    if popcount(board.ends) == 2:
        moves += popcount(targets(work.grid, board, highest_bit(board.ends)))
    return moves + popcount(board.live) + work.forms.depth[board.form]


@routine
def _list_children(work: Workspace, board: Board, depth: int) -> int:
    """List the children that need a search, and count them; or give _WON if one is lost without any."""
    children, size = work.children[depth], 0
    ends = board.ends
    while ends:
        end = lowest_bit(ends)
        ends &= ends - 1
        stops = targets(work.grid, board, end)
        while stops:
            wins, after = _simplified(work, drawn(work.grid, board, end, lowest_bit(stops)))
            stops &= stops - 1
            if wins == NO:
                return _WON
            if wins == UNKNOWN:
                _put(children[size], after)
                size += 1
    for place in range(work.forms.size[board.form]):
        option = as_int(work.forms.options[board.form, place])
        _put(children[size], Board(board.live, board.crossed, board.ends, option))
        size += 1
    return size


@routine
def _rank_children(work: Workspace, depth: int, size: int) -> bool:
    """Give each child its key and its effort. True if the table knows one to be lost."""
    children = work.children[depth]
    for place in range(size):
        child = children[place]
        child.key[0], child.key[1], child.key[2] = key_of(work.grid, _board(child))
        child.hash = hash_of(_key(child))
        prefetch_bucket(work.table, child.hash)
    for place in range(size):
        child = children[place]
        known = look_up(work.table, _key(child), child.hash)
        if known == NO:
            return True
        child.effort = _SEARCHED if known == YES else _effort(work, _board(child))
    return False


@routine
def _search(work: Workspace, board: Board, key: Key, depth: int) -> int:
    """Whether the player to move wins a simplified board, or UNKNOWN once no more may be searched."""
    wins = look_up(work.table, key, hash_of(key))
    if wins != UNKNOWN or not work.left:
        return wins
    before = work.left
    work.left -= 1
    children = work.children[depth]
    size = _list_children(work, board, depth)
    wins = YES if size == _WON or _rank_children(work, depth, size) else NO
    while wins == NO and size:
        best = 0
        for place in range(1, size):
            if children[place].effort < children[best].effort:
                best = place
        child = children[best]
        if child.effort == _SEARCHED:
            break
        child.effort = _SEARCHED
        reply = _search(work, _board(child), _key(child), depth + 1)
        if reply == UNKNOWN:
            return UNKNOWN
        wins = YES - reply
    store(work.table, key, wins, before - work.left)
    return wins


@kernel
def mover_wins(work: Workspace, live: int, crossed: int, ends: int) -> int:
    """YES or NO for a position with a line drawn, or UNKNOWN if `work.left` runs out first."""
    wins, board = _simplified(work, Board(live, crossed, ends, as_int(0)))
    if wins != UNKNOWN:
        return wins
    return _search(work, board, key_of(work.grid, board), as_int(0))
