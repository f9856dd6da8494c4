"""The strong engine's state, its static evaluation, and its move generation.

A value is the lead, in points, that the player to move can expect. A finished game is worth `win_bonus`
more to its winner, so a value beyond PROVEN says that a win or a loss is certain.

The static evaluation of a position is the lead plus the tempo: what it is worth to be on move.
The tempo is a weighted sum of features of `best`, the best score of each cell:

    top        the highest, among cells that leave the game open
    second     the next lower one
    growth     what a letter in the top cell would open: the most, over its empty neighbours, of their
               best score times the length of the stretch from them to the far end of the run
    neighbour  the highest at an end of the top cell's lines
"""

from typing import Any

import numpy as np

from analytics.lastword.game.grid import CELLS
from analytics.lastword.kernels.board import (
    ALL_SIDES,
    CELL_AT,
    DIRECTIONS,
    EVERY_MOVE,
    ILLEGAL,
    LINE_OF,
    LINES,
    OFF,
    PADDED_CELLS,
    PLACE_OF,
    SIDES,
    Board,
    Memo,
    lengths_in_gap,
    line_with,
    run_through,
    scores_with,
)
from analytics.lastword.kernels.vectors import (
    LANES,
    Vector,
    above,
    highest,
    larger,
    load,
    minus,
    spread,
    store,
    where,
)
from analytics.support.intrinsics import as_int, lowest_bit
from analytics.support.jit import inline, kernel, routine

WIN_BONUS = 1 << 26
PROVEN = WIN_BONUS // 2
INFINITY = 1 << 30
MAX_PLY = 32  # moves
LINE_LENGTH = 6  # the most moves of an expected line that are kept
FEATURES = ("top", "second", "growth", "neighbour", "constant")
WEIGHT_BITS = 8  # a weight is in 256ths
MAX_ENTRIES = 1 << 17

SearchState = Any
SEARCH_STATE = np.dtype(
    [
        # The question.
        ("weights", np.int64, (len(FEATURES),)),
        ("lead", np.int64),
        ("win_bonus", np.int64),  # WIN_BONUS, or 0 to play for points alone
        ("budget", np.int64),  # positions
        ("max_depth", np.int64),
        ("multi_pv", np.int64),  # how many of the best moves need values, and not only bounds
        ("rng", np.int64),  # a random stream that breaks ties, or 0
        ("allowed", np.int64, (CELLS,)),  # the set of letters that the root move may put in each cell
        # How far it has got. The root moves are `moves[0, :count]`, best first.
        ("positions", np.int64),
        ("depth", np.int64),  # 0 before it begins
        ("count", np.int64),
        ("tried", np.int64),  # at this depth
        ("all_listed", np.bool_),  # no root move is left out
        # By root move.
        ("values", np.int32, (CELLS * LANES,)),
        ("depths", np.int8, (CELLS * LANES,)),
        ("lines", np.int16, (CELLS * LANES, LINE_LENGTH)),  # the moves expected after it
        # By ply: the moves worth searching, and their static evaluations.
        ("moves", np.int16, (MAX_PLY, EVERY_MOVE + 1)),
        ("static_evals", np.int32, (MAX_PLY, EVERY_MOVE + 1)),
        # By move: about the tempo that it gave the opponent when it was last evaluated. It orders moves.
        ("reply_values", np.int16, (CELLS + 1, LANES)),
        ("old_reply_values", np.int16, (MAX_PLY, DIRECTIONS, LANES)),
        ("best_after", np.int16, (PADDED_CELLS,)),
        # The transposition table: see transposition.py.
        ("slot_mask", np.int64),
        ("entries", np.int64, (MAX_ENTRIES, 2)),
    ],
    align=True,
)

Cells = tuple[Vector, Vector, Vector]  # a number for each cell

_FEATURE_COUNT = len(FEATURES)
_ENDS_GAME = (np.arange(ALL_SIDES + 1)[:, None] | np.pad(SIDES, (0, PADDED_CELLS - CELLS))) == ALL_SIDES
# By the sides that hold a letter: the cells that would end the game, as three sets of lanes.
_ENDING = _ENDS_GAME.reshape(-1, 3, LANES) @ (1 << np.arange(LANES, dtype=np.int64))
_NO_ESTIMATE = -(1 << 15)


@inline
def terminal_value(state: SearchState, lead: int) -> int:
    """The value of a finished game."""
    return lead + state.win_bonus * ((lead > 0) - (lead < 0))


@inline
def highest_of(cells: Cells) -> int:
    return highest(larger(larger(cells[0], cells[1]), cells[2]))


@inline
def _without(cells: Cells, one: int, two: int, three: int) -> Cells:
    gone = spread(ILLEGAL)
    return where(one, gone, cells[0]), where(two, gone, cells[1]), where(three, gone, cells[2])


@inline
def take_highest(cells: Cells, top: int) -> tuple[int, Cells]:
    """The first cell whose number is `top`, which is the highest, and the other cells."""
    just_below = spread(top - 1)
    cell = lowest_bit(above(cells[0], just_below) | above(cells[1], just_below) << LANES)
    if cell == 2 * LANES:
        cell += lowest_bit(above(cells[2], just_below))
    part, lane = cell // LANES, 1 << cell % LANES
    return cell, _without(cells, lane * (part == 0), lane * (part == 1), lane * (part == 2))


@inline
def split_cells(best: np.ndarray, sides: int) -> tuple[Cells, int]:
    """The best scores of the cells that leave the game open, and the best score that ends it, or ILLEGAL."""
    cells = load(best), load(best[LANES:]), load(best[2 * LANES :])
    one, two, three = _ENDING[sides, 0], _ENDING[sides, 1], _ENDING[sides, 2]
    if not one | three:
        return cells, as_int(ILLEGAL)
    return _without(cells, one, two, three), highest_of(_without(cells, ~one, ~two, ~three))


@inline
def _features(board: Board, best: np.ndarray, cells: Cells, top: int) -> tuple[int, int, int, int, int]:
    cell, others = take_highest(cells, top)
    growth = neighbour = 0
    for line in range(LINES):
        number, at = LINE_OF[cell, line], as_int(PLACE_OF[cell, line])
        first, stop = run_through(as_int(board.filled[number]), at)
        behind, ahead = as_int(best[CELL_AT[number, first]]), as_int(best[CELL_AT[number, stop + 1]])
        neighbour = max(neighbour, behind, ahead)
        growth = max(growth, max(behind * (first == at), ahead * (stop == at + 1)) * (stop - first + 1))
    return top, max(highest_of(others), 0), growth, neighbour, as_int(1)


@inline
def certain_value(state: SearchState, lead: int, top: int, ending: int) -> tuple[bool, int]:
    """Whether the result is certain whatever is played, and then the value.

    No score ever falls, so a player who can end the game next turn can do so for `ending` at least.
    """
    if top == ILLEGAL:
        return True, terminal_value(state, lead + max(ending, 0))
    if ending != ILLEGAL and state.win_bonus:
        if lead + ending > 0:
            return True, terminal_value(state, lead + ending)
        if lead + top < ending:
            return True, max(terminal_value(state, lead + ending), terminal_value(state, lead + top - ending))
    return False, as_int(0)


@inline
def _toggle_filled(board: Board, cell: int) -> None:
    for line in range(LINES):
        board.filled[LINE_OF[cell, line]] ^= 1 << PLACE_OF[cell, line]


@inline
def evaluate_move(
    state: SearchState, board: Board, memo: Memo, cell: int, letter: int, lead: int, alpha: int
) -> tuple[int, int]:
    """The static evaluation of a move that leaves a side open, and its reply value. The move is not made.

    The reply value is the opponent's tempo through the cells whose scores the move raises.
    The evaluation is lazy: it stops as soon as that brings the value down to `alpha`.
    """
    state.positions += 1
    lead += board.scores[cell, letter]
    best, opened = state.best_after, 0
    for first in range(0, PADDED_CELLS, LANES):
        store(best[first:], load(board.best[first:]))
    best[cell] = ILLEGAL
    for line in range(LINES):
        number, new = LINE_OF[cell, line], as_int(PLACE_OF[cell, line])
        text, filled = line_with(board, cell, letter, line)
        first, stop = run_through(filled, new)
        for gap in (first - 1, stop):
            end = as_int(CELL_AT[number, gap + 1])
            if end != OFF:
                lengths = lengths_in_gap(memo, text, filled, gap, new, board.lengths[end, line])
                best[end] = highest(scores_with(board, end, line, lengths))
                opened = max(opened, best[end])
        if lead - usual_tempo(opened) <= alpha:
            return alpha, usual_tempo(opened)
    theirs = -lead
    cells, ending = split_cells(best, board.sides | SIDES[cell])
    top = highest_of(cells)
    certain, value = certain_value(state, theirs, top, ending)
    if certain:
        return -value, as_int(0)
    _toggle_filled(board, cell)
    features, tempo = _features(board, best, cells, top), 0
    _toggle_filled(board, cell)
    for n in range(_FEATURE_COUNT):
        tempo += state.weights[n] * features[n]
    tempo = max(tempo >> WEIGHT_BITS, 0)
    value = theirs + tempo
    if ending != ILLEGAL:
        value = max(value, terminal_value(state, theirs + ending))
    return -value, tempo if opened == top else usual_tempo(opened)


@inline
def usual_tempo(top: int) -> int:
    """A low estimate of the tempo, from the top score alone."""
    return max(top, 0) * 13 // 32


@kernel
def features_of(board: Board) -> tuple[int, int, int, int, int]:
    """The features of a position that has a move which leaves the game open."""
    cells, _ = split_cells(board.best, board.sides)
    return _features(board, board.best, cells, highest_of(cells))


@inline
def insert_move(state: SearchState, ply: int, count: int, move: int, static_eval: int) -> None:
    """Add a move to the first `count` of a ply's list, after those that are evaluated as high."""
    moves, static_evals, at = state.moves[ply], state.static_evals[ply], count
    while at > 0 and static_evals[at - 1] < static_eval:  # "> 0" spares the check for negative indexes
        moves[at] = moves[at - 1]
        static_evals[at] = static_evals[at - 1]
        at -= 1
    moves[at] = move
    static_evals[at] = static_eval


@routine
def generate_moves(
    state: SearchState, board: Board, memo: Memo, ply: int, lead: int, width: int, alpha: int, beta: int
) -> int:
    """List the `width` best moves that leave a side open and are evaluated above `alpha`, and count them.

    Every letter in every cell is a candidate, so a move that scores little but spoils the best cell is found.
    Candidates are evaluated in order of an optimistic estimate, their score less their reply value, until
    that falls to `alpha` or a move reaches `beta`. An `alpha` among the proven losses prunes no move.
    """
    cells, _ = split_cells(board.best, board.sides)
    top = points = highest_of(cells)
    count, alphabet = 0, (1 << as_int(board.alphabet_size)) - 1
    while points != ILLEGAL:
        cell, cells = take_highest(cells, points)
        next_points = highest_of(cells)
        left = usual_tempo(next_points if points == top else top)  # the best cell that stays for the opponent
        if lead + points - left <= alpha:
            break
        scores = load(board.scores[cell])
        letters = above(scores, spread(ILLEGAL)) & (alphabet if ply else alphabet & state.allowed[cell])
        estimates = minus(scores, larger(load(state.reply_values[cell]), spread(left)))
        while letters:
            estimates = where(letters, estimates, spread(_NO_ESTIMATE))
            estimate = highest(estimates)
            if lead + estimate <= alpha:
                break
            letter = lowest_bit(above(estimates, spread(estimate - 1)))
            letters ^= 1 << letter
            static_eval, state.reply_values[cell, letter] = evaluate_move(
                state, board, memo, cell, letter, lead, alpha
            )
            if static_eval > alpha:
                insert_move(state, ply, count, cell * LANES + letter, static_eval)
                count = min(count + 1, width)
                if static_eval >= beta:
                    return count
                if count == width:
                    alpha = state.static_evals[ply, count - 1]
        points = next_points
    return count
