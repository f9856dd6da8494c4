"""The strong engine's search: `deepen` is iterative deepening at the root, and `pv_search` the tree below it.

It is negamax with principal-variation search (Marsland and Campbell, 1982, "Parallel search of strongly
ordered game trees") and a transposition table. Three kinds of forward pruning make it selective:

    futility pruning          a move whose static evaluation is far below alpha is not searched
                              (Heinz, 1998, "Extended futility pruning")
    reverse futility pruning  a move whose static evaluation is far above beta cuts off with no search
    late-move reductions      a move far down the list is searched less deep, and again if it beats alpha

A result up to `alpha` is an upper bound, and one from `beta` a lower bound. Bounds in points are estimates,
as moves are pruned. A bound beyond PROVEN is certain: a position is lost only if all its moves are.
"""

import numpy as np

from analytics.lastword.game.grid import CELLS
from analytics.lastword.kernels.board import (
    DIRECTIONS,
    EVERY_MOVE,
    ILLEGAL,
    NO_MOVE,
    Board,
    Memo,
    best_letter,
    ends_game,
    make,
    unmake,
)
from analytics.lastword.kernels.evaluation import (
    INFINITY,
    LINE_LENGTH,
    PROVEN,
    SearchState,
    certain_value,
    generate_moves,
    highest_of,
    insert_move,
    split_cells,
    terminal_value,
)
from analytics.lastword.kernels.transposition import (
    MOVE_KEYS,
    clear_table,
    cuts_off,
    entry_for,
    move_in,
    probe,
    record,
    value_in,
)
from analytics.lastword.kernels.vectors import LANES, load, spread, store
from analytics.sim.streams import below
from analytics.support.intrinsics import as_int
from analytics.support.jit import inline, kernel, routine

# The width and the margins at depth 2. Each further move adds the step, or else the margin again.
WIDTH, WIDTH_STEP = 10, 2  # moves searched in a position
FUTILITY_MARGIN, FUTILITY_STEP = 8, 7  # points below alpha
REVERSE_FUTILITY_MARGIN = 26  # points above beta

_ROOT_WIDTH = 24  # root moves that are searched, besides the `multi_pv` best

# A late-move reduction, in 256ths of the depth, is
#     lateness × 4 log₂(1 + the moves before it) + shortfall × the points by which it is evaluated below alpha
_LATENESS, _SHORTFALL = 5, 3
_ROOT_LATENESS = 9  # root moves are many, and are reduced more
_REDUCTION_BITS = 8
_LOG = np.array([((place + 1) ** 4).bit_length() - 1 for place in range(EVERY_MOVE + 1)], np.uint8)


@inline
def reduction(depth: int, place: int, lateness: int, shortfall: int) -> int:
    """The late-move reduction: how much less deep to search the move at this place in the list."""
    return depth * (lateness * _LOG[place] + shortfall) >> _REDUCTION_BITS


@inline
def shortfall_of(alpha: int, static_eval: int) -> int:
    """The points by which a static evaluation is below alpha."""
    return max(alpha - static_eval, 0) if abs(alpha) < PROVEN else as_int(0)


@inline
def make_move(state: SearchState, board: Board, memo: Memo, ply: int, move: int) -> None:
    """Make a move, and forget the reply values of the cells whose lines it changes."""
    cell = move // LANES
    state.positions += 1
    make(board, memo, cell, move % LANES)
    for direction in range(DIRECTIONS):
        end = board.ends[cell, direction]
        store(state.old_reply_values[ply, direction], load(state.reply_values[end]))
        store(state.reply_values[end], spread(0))


@inline
def unmake_move(state: SearchState, board: Board, ply: int, move: int) -> None:
    cell = move // LANES
    for direction in range(DIRECTIONS):
        store(state.reply_values[board.ends[cell, direction]], load(state.old_reply_values[ply, direction]))
    unmake(board, cell)


@routine
def pv_search(
    state: SearchState,
    board: Board,
    memo: Memo,
    grid_key: int,
    ply: int,
    lead: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The value of the board for the mover, `depth` moves deep. Past the budget it means nothing."""
    cells, ending = split_cells(board.best, board.sides)
    certain, value = certain_value(state, lead, highest_of(cells), ending)
    if certain:
        return value
    value = as_int(-INFINITY) if ending == ILLEGAL else terminal_value(state, lead + ending)
    if value >= beta:
        return value
    if depth == 1:
        if generate_moves(state, board, memo, ply, lead, as_int(1), max(alpha, value), beta):
            return as_int(state.static_evals[ply, 0])
        return max(alpha, value)
    entry = probe(state, grid_key, lead)
    if cuts_off(entry, depth, alpha, beta):
        return value_in(entry)

    width = WIDTH + WIDTH_STEP * (depth - 2)
    futility = FUTILITY_MARGIN + FUTILITY_STEP * (depth - 2)
    reverse_futility = REVERSE_FUTILITY_MARGIN * (depth - 1)
    original_alpha = alpha
    hash_move, best_move = move_in(entry), as_int(NO_MOVE)
    # Staged move generation: the table's move comes first, and often cuts off before the others are listed.
    tried = count = at = 0
    listed = False
    while value < beta and state.positions < state.budget:
        alpha, reduced_by = max(alpha, value), 0
        if hash_move != NO_MOVE and not tried:
            move = hash_move
        elif not listed:
            count = generate_moves(
                state, board, memo, ply, lead, width, alpha - futility, beta + reverse_futility
            )
            if count and state.static_evals[ply, 0] >= beta + reverse_futility:
                return state.static_evals[ply, 0] - reverse_futility
            listed, at = True, 0
            continue
        elif at == width and value < -PROVEN:  # to prove a loss, every move must be searched
            listed, width = False, as_int(EVERY_MOVE)
            continue
        elif at == count or state.static_evals[ply, at] <= alpha - futility:
            if at < width:  # futility pruning: the rest are taken to fail low
                value = alpha
            break
        else:
            move = as_int(state.moves[ply, at])
            if tried:
                shortfall = shortfall_of(alpha, state.static_evals[ply, at])
                reduced_by = reduction(depth, tried, _LATENESS, _SHORTFALL * shortfall)
            at += 1
            if move == hash_move:
                continue

        child_lead = -lead - board.scores[move // LANES, move % LANES]
        child_key = grid_key + MOVE_KEYS[move]
        make_move(state, board, memo, ply, move)
        # Moves after the first get a null window. One that beats alpha is searched again at the full
        # depth, and then with the full window.
        child_depth, window_top = max(depth - 1 - reduced_by, 1), alpha + 1 if tried else beta
        while True:
            score = -pv_search(
                state, board, memo, child_key, ply + 1, child_lead, child_depth, -window_top, -alpha
            )
            if score > alpha and child_depth < depth - 1:
                child_depth = depth - 1
            elif score > alpha and score < beta and window_top < beta:
                window_top = beta
            else:
                break
        unmake_move(state, board, ply, move)
        tried += 1
        if score > alpha:
            best_move = move
        value = max(value, score)
    if state.positions < state.budget:
        kept_move = hash_move if value <= original_alpha else best_move
        record(state, grid_key, lead, entry_for(value, kept_move, depth, original_alpha, beta))
    return value


@inline
def _list_root_moves(state: SearchState, board: Board, memo: Memo, width: int) -> None:
    """Order the root moves by static evaluation.

    A move that ends the game counts the win bonus twice, so that a win comes soon and a loss late.
    """
    root, infinity = as_int(0), as_int(INFINITY)
    count = generate_moves(state, board, memo, root, state.lead, width, -infinity, infinity)
    state.all_listed = count < width
    for cell in range(CELLS):
        if board.best[cell] == ILLEGAL or not ends_game(board, cell):
            continue
        for letter in range(as_int(board.alphabet_size)):
            if board.scores[cell, letter] != ILLEGAL and state.allowed[cell] >> letter & 1:
                value = terminal_value(state, terminal_value(state, state.lead + board.scores[cell, letter]))
                insert_move(state, root, count, cell * LANES + letter, value)
                state.all_listed &= count < width
                count = min(count + 1, width)
    moves, static_evals = state.moves[0], state.static_evals[0]
    for n in range(count):
        if state.values[moves[n]] >= -PROVEN:
            state.values[moves[n]] = static_evals[n]
            state.depths[moves[n]] = 1
        if state.rng and n and static_evals[n - 1] == static_evals[n] and below(state.rng, n, 2):
            _promote(state, n, n - 1)
    state.count = count
    state.tried = 0


@inline
def _promote(state: SearchState, old: int, new: int) -> None:
    """Move a root move up the list, from one place to another."""
    moves, static_evals = state.moves[0], state.static_evals[0]
    for at in range(old, new, -1):
        moves[at], moves[at - 1] = moves[at - 1], moves[at]
        static_evals[at], static_evals[at - 1] = static_evals[at - 1], static_evals[at]


@inline
def _value_at(state: SearchState, place: int) -> int:
    return as_int(state.values[state.moves[0, place]])


@inline
def _is_unresolved(state: SearchState, board: Board, place: int) -> bool:
    """Whether a deeper search can tell more of a root move."""
    return abs(_value_at(state, place)) < PROVEN and not ends_game(board, state.moves[0, place] // LANES)


@inline
def _search_next_root_move(state: SearchState, board: Board, memo: Memo) -> None:
    """Search one root move. If it is among the best, it gets its value and its place."""
    n, depth = state.tried, state.depth
    move, is_late = as_int(state.moves[0, n]), n >= state.multi_pv
    alpha = _value_at(state, state.multi_pv - 1) if is_late else as_int(-INFINITY)
    score = _value_at(state, n)
    if _is_unresolved(state, board, n):
        child_lead = -state.lead - board.scores[move // LANES, move % LANES]
        reduced_by = 0
        if is_late:
            reduced_by = reduction(
                depth,
                n + 1 - state.multi_pv,
                _ROOT_LATENESS,
                shortfall_of(alpha, state.static_evals[0, n]) // 2,
            )
        child_depth, window_top = max(depth - 1 - reduced_by, 1), alpha + 1 if is_late else as_int(INFINITY)
        make_move(state, board, memo, as_int(0), move)
        while state.positions < state.budget:
            score = -pv_search(
                state, board, memo, MOVE_KEYS[move], as_int(1), child_lead, child_depth, -window_top, -alpha
            )
            if score > alpha and child_depth < depth - 1:
                child_depth = depth - 1
            elif score > alpha and window_top < INFINITY:
                window_top = as_int(INFINITY)
            else:
                break
        unmake_move(state, board, as_int(0), move)
        if state.positions >= state.budget:
            return
        state.values[move] = score
        state.depths[move] = depth
    if score > alpha:
        place = min(n, state.multi_pv - 1)
        while place and _value_at(state, place - 1) < score:
            place -= 1
        _promote(state, n, place)
    state.tried += 1


@inline
def _expected_move(
    state: SearchState, board: Board, memo: Memo, grid_key: int, lead: int
) -> tuple[int, bool]:
    """The move that the search chose here, and whether it looked beyond it."""
    move = move_in(probe(state, grid_key, lead))
    if move != NO_MOVE:
        return move, True
    value, ply, infinity = as_int(-INFINITY), as_int(1), as_int(INFINITY)
    if generate_moves(state, board, memo, ply, lead, as_int(1), -infinity, infinity):
        move, value = as_int(state.moves[ply, 0]), as_int(state.static_evals[ply, 0])
    for cell in range(CELLS):
        if board.best[cell] != ILLEGAL and ends_game(board, cell):
            # The win bonus counts twice, as at the root.
            reached = terminal_value(state, terminal_value(state, lead + board.best[cell]))
            if reached > value:
                move, value = cell * LANES + best_letter(board, cell), reached
    return move, abs(value) > PROVEN


@inline
def _trace_line(state: SearchState, board: Board, memo: Memo, first: int) -> None:
    """Read the principal variation after a root move from the table."""
    line, move, grid_key, lead = state.lines[first], first, 0, state.lead
    line[:] = NO_MOVE
    made, goes_on = 0, True
    while goes_on and move != NO_MOVE and made < LINE_LENGTH and not ends_game(board, move // LANES):
        grid_key += MOVE_KEYS[move]
        lead = -lead - board.scores[move // LANES, move % LANES]
        make(board, memo, move // LANES, move % LANES)
        move, goes_on = _expected_move(state, board, memo, grid_key, lead)
        line[made] = move
        made += 1
    for n in range(made - 2, -2, -1):
        unmake(board, (first if n < 0 else as_int(line[n])) // LANES)


@inline
def _finish(state: SearchState, board: Board, memo: Memo) -> None:
    """Put the root moves that are proven to lose last, and trace the lines of the best."""
    kept = 0
    for n in range(state.count):
        if _value_at(state, n) > -PROVEN:
            _promote(state, n, kept)
            kept += 1
    for n in range(min(state.multi_pv, state.count)):
        _trace_line(state, board, memo, as_int(state.moves[0, n]))


@kernel
def deepen(state: SearchState, board: Board, memo: Memo, pause: int) -> bool:
    """Iterative deepening. Returns True when done, or False at `pause` positions, to be called again."""
    if state.depth == 0:
        state.positions = 0
        state.depth = 2
        clear_table(state)
        for cell in range(CELLS):
            store(state.reply_values[cell], spread(0))
            for lane in range(LANES):
                state.values[cell * LANES + lane] = 0
        _list_root_moves(state, board, memo, min(state.multi_pv + _ROOT_WIDTH, EVERY_MOVE))
    while True:
        all_lost, all_resolved = True, True
        for n in range(state.count):
            all_lost &= _value_at(state, n) < -PROVEN
            all_resolved &= not _is_unresolved(state, board, n)
        if all_lost and not state.all_listed:
            _list_root_moves(state, board, memo, as_int(EVERY_MOVE + 1))
            continue
        won = state.count and _value_at(state, min(state.multi_pv, state.count) - 1) > PROVEN
        if won or all_resolved or state.depth > state.max_depth or state.positions >= state.budget:
            _finish(state, board, memo)
            return True
        if state.positions >= pause:
            return False
        _search_next_root_move(state, board, memo)
        if state.tried == state.count:
            state.tried = 0
            state.depth += 1
