"""Self-play: the moves that each strategy chooses among, and whole games between two of them.

Games 2n and 2n + 1 are a pair: one start, with each player moving first once.
"""

from typing import Any, NamedTuple

import numpy as np

from analytics.lastword.game.grid import CELLS, MIDDLE
from analytics.lastword.kernels.board import (
    ALL_SIDES,
    EMPTY,
    LINES,
    NEXT,
    Board,
    Memo,
    make,
    set_up,
)
from analytics.lastword.kernels.evaluation import FEATURES, MAX_PLY, WIN_BONUS, SearchState
from analytics.lastword.kernels.lookahead import add_moves, list_best
from analytics.lastword.kernels.search import deepen
from analytics.lastword.kernels.vectors import LANES
from analytics.lastword.words.index import LETTER_KEYS, LETTER_MASK
from analytics.sim.streams import below, stream
from analytics.support.intrinsics import as_int
from analytics.support.jit import inline, kernel, routine

RANDOM, GREEDY, LOOKAHEAD, STRONG = range(4)

Player = Any
# A search tries the `first_width` moves that score most, and `width` of them in each later position.
PLAYER = np.dtype(
    [
        *((name, np.int64) for name in ("behaviour", "depth", "budget", "first_width", "width")),
        ("weights", np.int64, (len(FEATURES),)),
    ]
)

_NO_WORD = -1
_MIDDLE = np.array(MIDDLE)
_START_LANE, _TIES_LANE = 0, 1

MOVE_ROW = np.dtype(
    [
        ("game", np.int64),
        ("score", np.int16),
        ("turn", np.int8),
        ("player", np.int8),
        ("cell", np.int8),
        ("letter", np.int8),
        ("sides", np.uint8),
    ],
    align=True,
)
GAME_ROW = np.dtype(
    [("scores", np.int32, (2,)), ("moves", np.int8), ("middle", np.uint8, (len(MIDDLE),))], align=True
)


class LastWordRows(NamedTuple):
    """Where games are written. All begin as zeros."""

    games: np.ndarray
    moves: np.ndarray
    words: np.ndarray  # by move and line


class Arena(NamedTuple):
    """All that one thread plays with."""

    players: np.ndarray
    indexes: tuple[Any, Any]  # of the words that each player knows
    boards: np.ndarray  # one for each player, or one for both if they know the same words
    memos: np.ndarray  # one for each board
    states: np.ndarray  # one, for the searches of both
    frequencies: np.ndarray  # of the letters, for dealing
    min_words: int
    seed: int


@inline
def _prepare(state: SearchState, player: Player, lead: int, rng: int) -> None:
    for n in range(len(player.weights)):
        state.weights[n] = player.weights[n]
    for cell in range(CELLS):
        state.allowed[cell] = LETTER_MASK
    state.lead = lead
    state.win_bonus = WIN_BONUS
    state.budget = player.budget
    state.max_depth = MAX_PLY - 1
    state.multi_pv = 1
    state.rng = rng
    state.depth = 0


@kernel
def list_choices(player: Player, board: Board, memo: Memo, state: SearchState, lead: int, rng: int) -> int:
    """List as the root moves those that a player likes equally, and count them. It may have none."""
    if player.behaviour == STRONG:
        _prepare(state, player, lead, rng)
        deepen(state, board, memo, player.budget)
        return min(state.count, 1)
    if player.behaviour == LOOKAHEAD:
        _prepare(state, player, lead, rng)
        for depth in range(player.depth, 0, -1):
            state.depth = depth
            count = list_best(state, board, memo, player.first_width, player.width)
            if state.positions <= state.budget:
                return count
    least, count = 0, 0
    if player.behaviour != RANDOM:
        for cell in range(CELLS):
            least = max(least, board.best[cell])
    for cell in range(CELLS):
        if board.best[cell] >= least:
            count = add_moves(board, cell, least, state.moves[0], count)
    return count


@kernel
def deal(letters: np.ndarray, frequencies: np.ndarray, seed: int, game: int) -> None:
    """Fill the middle of a grid with the start of a game."""
    rng = stream(seed, game // 2, _START_LANE)
    for n in range(len(_MIDDLE)):
        draw, letter = below(rng, n, frequencies.sum()), 0
        while frequencies[letter] <= draw:
            draw -= frequencies[letter]
            letter += 1
        letters[_MIDDLE[n]] = letter


@inline
def _place_of(keys: np.ndarray, key: int) -> int:
    """Where the first word with a key is, or _NO_WORD. A bisection with no branch to mispredict."""
    at, span = 0, len(keys)
    while span > 1:
        at += span // 2 * (keys[at + span // 2 - 1] < key)
        span -= span // 2
    return at if keys[at] == key else _NO_WORD


@routine
def _word(board: Board, keys: np.ndarray, familiarity: np.ndarray, cell: int, line: int, length: int) -> int:
    """Where the most familiar word is, of those of a length that a cell's letter makes on a line."""
    first = cell
    for _ in range(length - 1):
        if board.letters[NEXT[first, 2 * line]] != EMPTY:
            first = NEXT[first, 2 * line]
    best, key, held, last, passed = _NO_WORD, 0, 0, first, False
    while board.letters[last] != EMPTY and not passed:
        key += LETTER_KEYS[board.letters[last]]
        last, held = NEXT[last, 2 * line + 1], held + 1
        if held >= length:
            found = _place_of(keys, key)
            if found != _NO_WORD and (best == _NO_WORD or familiarity[found] > familiarity[best]):
                best = found
            key -= LETTER_KEYS[board.letters[first]]
            first, passed = NEXT[first, 2 * line + 1], first == cell
    return best


@routine
def _play_game(
    arena: Arena, start: np.ndarray, game: int, scores: np.ndarray, rows: LastWordRows, count: int
) -> int:
    """Add up the players' scores, write the moves after the first `count` rows, and give the new count."""
    boards, state, rng = arena.boards, arena.states[0], stream(arena.seed, game, _TIES_LANE)
    for n in range(len(boards)):
        set_up(boards[n], arena.memos[n], start, arena.min_words)
    turn = as_int(0)
    while boards[0].sides != ALL_SIDES:
        mover = (game + turn) % 2
        board, index = boards[mover % len(boards)], arena.indexes[mover]
        lead = as_int(scores[mover] - scores[1 - mover])
        player, memo = arena.players[mover], arena.memos[mover % len(boards)]
        choices = list_choices(player, board, memo, state, lead, rng + turn)
        if not choices:
            break
        move = as_int(state.moves[0, below(rng, turn, choices)])
        row, cell, letter = rows.moves[count], move // LANES, move % LANES
        row.game, row.turn, row.player, row.cell, row.letter = game, turn + 1, mover, cell, letter
        row.score = board.scores[cell, letter]
        scores[mover] += row.score
        for n in range(len(boards)):
            make(boards[n], arena.memos[n], cell, letter)
        row.sides = board.sides
        for line in range(LINES):
            length = as_int(board.lengths[cell, line, letter])
            if length > 1:
                found = _word(board, index.keys, index.familiarity, cell, line, length)
                rows.words[count, line] = index.words[found]
        turn, count = turn + 1, count + 1
    return count


@kernel
def play_games(arena: Arena, start: np.ndarray, dealt: bool, first: int, rows: LastWordRows) -> int:
    """Play a game for each row of games, from number `first`, and say how many moves there were."""
    count = as_int(0)
    for n in range(len(rows.games)):
        row, before = rows.games[n], count
        if dealt:
            deal(start, arena.frequencies, arena.seed, first + n)
        for at in range(len(_MIDDLE)):
            row.middle[at] = start[_MIDDLE[at]]
        count = _play_game(arena, start, first + n, row.scores, rows, count)
        row.moves = count - before
    return count
