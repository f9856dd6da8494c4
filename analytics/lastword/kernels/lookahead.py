"""The `lookahead` player's search: negamax with alpha-beta (Knuth and Moore, 1975).

A value is the lead of the player to move at the horizon or at the end of the game, which is worth the win
bonus more to its winner. It keeps its lists in the strong engine's state, with a move's points for its
static evaluation.
"""

import numpy as np

from analytics.lastword.game.grid import CELLS
from analytics.lastword.kernels.board import ILLEGAL, Board, Memo, ends_game, make, unmake
from analytics.lastword.kernels.evaluation import (
    INFINITY,
    SearchState,
    highest_of,
    insert_move,
    split_cells,
    terminal_value,
)
from analytics.lastword.kernels.vectors import LANES, above, load, spread
from analytics.support.intrinsics import as_int, lowest_bit
from analytics.support.jit import inline, routine

WIDTH = 30  # a position's best moves by points are tried, and all that tie with the last of them


@inline
def add_moves(board: Board, cell: int, least: int, moves: np.ndarray, count: int) -> int:
    """Add a cell's moves that score at least `least` to the first `count` of `moves`; give the new count."""
    for letter in range(as_int(board.alphabet_size)):
        moves[count] = cell * LANES + letter
        count += board.scores[cell, letter] >= least
    return count


@routine
def _shortlist(state: SearchState, board: Board, ply: int, width: int) -> int:
    """List the best moves that leave a side open, by points, and count them."""
    count, least, alphabet = 0, 0, (1 << as_int(board.alphabet_size)) - 1
    for cell in range(CELLS):
        if board.best[cell] < least or ends_game(board, cell):
            continue
        letters = above(load(board.scores[cell]), spread(least - 1)) & alphabet
        while letters:
            letter = lowest_bit(letters)
            letters ^= 1 << letter
            points = board.scores[cell, letter]
            if points < least:
                continue
            insert_move(state, ply, count, cell * LANES + letter, points)
            count += 1
            if count >= width:
                least = state.static_evals[ply, width - 1]
                while state.static_evals[ply, count - 1] < least:
                    count -= 1
    return count


@routine
def _negamax(
    state: SearchState, board: Board, memo: Memo, lead: int, depth: int, width: int, alpha: int, beta: int
) -> int:
    """The value of the board for the mover, `depth` moves deep. Past the budget it means nothing."""
    state.positions += 1
    cells, ending = split_cells(board.best, board.sides)
    top = highest_of(cells)
    if top == ILLEGAL and ending == ILLEGAL:
        return terminal_value(state, lead)
    if depth == 0:
        return lead
    value = as_int(-INFINITY) if ending == ILLEGAL else terminal_value(state, lead + ending)
    if top == ILLEGAL or value >= beta:
        return value
    if depth == 1:
        return max(value, lead + top)

    ply = state.depth - depth
    for n in range(_shortlist(state, board, ply, width)):
        if value >= beta or state.positions > state.budget:
            break
        cell, letter = state.moves[ply, n] // LANES, state.moves[ply, n] % LANES
        reached = lead + board.scores[cell, letter]
        make(board, memo, cell, letter)
        score = -_negamax(state, board, memo, -reached, depth - 1, width, -beta, -max(alpha, value))
        unmake(board, cell)
        value = max(value, score)
    return value


@routine
def list_best(state: SearchState, board: Board, memo: Memo, first_width: int, width: int) -> int:
    """List as the root moves those that are best by a search of `state.depth` moves, and count them."""
    state.positions = 0
    moves, count = state.moves[0], _shortlist(state, board, as_int(0), first_width)
    for cell in range(CELLS):
        if board.best[cell] != ILLEGAL and ends_game(board, cell):
            count = add_moves(board, cell, board.best[cell], moves, count)
    best, ties = -INFINITY, 0
    for n in range(count):
        cell, letter = moves[n] // LANES, moves[n] % LANES
        reached = state.lead + board.scores[cell, letter]
        if ends_game(board, cell):
            value = terminal_value(state, reached)
        else:
            alpha = best - 1  # so that a move which ties gets its exact value
            make(board, memo, cell, letter)
            value = -_negamax(state, board, memo, -reached, state.depth - 1, width, as_int(-INFINITY), -alpha)
            unmake(board, cell)
        if value > best:
            best, ties = value, 0
        if value == best:
            moves[ties] = moves[n]
            ties += 1
    return ties
