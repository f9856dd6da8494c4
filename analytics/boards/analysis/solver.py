"""The value of a position and of each of its moves, a best line, and a move for the engine."""

import random
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from analytics.boards.analysis.search import (
    DEFAULT_BUDGET,
    CompiledSearch,
    NodeBudget,
    OnSearched,
    Search,
    TranspositionTable,
    UnsolvedError,
)
from analytics.boards.analysis.solution import Choice, MoveValue, Solution, Verdict
from analytics.boards.analysis.strategy import Strategy, unfold
from analytics.boards.game import SIGNS, Game, Position, Prover
from analytics.errors import IllegalMoveError, InputError
from analytics.support.options import whole_number

_PLAYOUTS = 400  # in all, for one choice

MAX_STRATEGY_MOVES = 2_000_000  # about 25 MB as JSON


def by_merit(position: Position, moves: Sequence[MoveValue], seed: int) -> list[MoveValue]:
    """The mover's best first. Of equal wins the quicker is better, and of equal losses the slower."""
    game, sign = position.game, SIGNS[position.mover]
    rng = random.Random(f"{seed} {position.history}")
    games = 1 + _PLAYOUTS // len(moves)

    def merit(move: MoveValue) -> tuple[float, ...]:
        state = game.play(position.state, move.move)
        outcomes, lengths = zip(*(playout(game, state, rng) for _ in range(games)), strict=True)
        # One more game, drawn, puts a guess behind a proven win and ahead of a proven loss.
        guess = sign * sum(outcomes) / (games + 1)
        exact = guess if move.value is None else sign * move.value
        return exact, guess, -sum(lengths) if exact > 0 else sum(lengths), rng.random()

    return sorted(moves, key=merit, reverse=True) if moves[1:] else list(moves)


def playout(game: Game, state: Any, rng: random.Random) -> tuple[int, int]:
    """The outcome and the length of a game that goes on at random."""
    length = 0
    while moves := game.legal_moves(state):
        state, length = game.play(state, rng.choice(moves)), length + 1
    return game.outcome(state), length


class Solver:
    """Exact play in one game. It remembers what it has proved, so later calls are quicker.

    `budget` is the most positions that one call may search, and `progress` is told the count now and then;
    an exception from it ends the call. Threads may share a solver.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._table: TranspositionTable = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.game,)  # a copy starts with nothing proved

    @cached_property
    def _prover(self) -> Prover | None:
        return self.game.prover()

    def value(
        self, position: Position, *, budget: int = DEFAULT_BUDGET, progress: OnSearched | None = None
    ) -> int | None:
        """The outcome of best play from the first player's side, or None if the budget runs out."""
        with suppress(UnsolvedError):
            return self._search(position, budget, progress).value(position.state)
        return None

    def decide(
        self, position: Position, *, budget: int = DEFAULT_BUDGET, progress: OnSearched | None = None
    ) -> Verdict:
        """Who wins, and one move that keeps the result."""
        search = self._search(position, budget, progress)
        value = move = None
        with suppress(UnsolvedError):
            value = search.value(position.state)
            is_lost = SIGNS[position.mover] * value < 0 and not self.game.unit
            if not position.over and not is_lost:
                move = search.keeping_move(position.state, value)
        return Verdict(position, value, search.nodes.spent, move)

    def solve(
        self, position: Position, *, budget: int = DEFAULT_BUDGET, progress: OnSearched | None = None
    ) -> Solution:
        """Who wins, the value of every move, and a best line."""
        search = self._search(position, budget, progress)
        return _solution(search, position, search.value_first(position.state))

    def choose(
        self,
        position: Position,
        *,
        seed: int = 0,
        budget: int = DEFAULT_BUDGET,
        progress: OnSearched | None = None,
    ) -> Choice:
        """A move to play. Random games break ties, and stand in for any value that is unsolved."""
        if position.over:
            raise IllegalMoveError("There is no move to choose: the game is over.")
        search = self._search(position, budget, progress)
        if (value := search.value_first(position.state)) is not None:
            with suppress(UnsolvedError):
                return Choice(_first_keeping(search, position, value, seed), value, proven=True)
        solution = _solution(search, position)
        proven = solution.value is not None
        moves = [move for move in solution.moves if not proven or move.value == solution.value]
        best = by_merit(position, moves, seed)[0]
        return Choice(best.move, best.value, proven)

    def strategy(
        self,
        position: Position,
        *,
        player: int | None = None,
        budget: int = DEFAULT_BUDGET,
        progress: OnSearched | None = None,
    ) -> Strategy:
        """Best play against every reply: for the winner or, in a draw, the mover, unless `player` is given.

        It raises `UnsolvedError` past the budget, or if the tree is too big to write out.
        """
        search = self._search(position, budget, progress)
        value = search.value(position.state)
        if player is None:
            player = int(value < 0) if value else position.mover
        player = whole_number(player, "The player", 0, 1)
        policy = cache(lambda state: search.keeping_move(state, value))
        tree = unfold(position, player, lambda state, _: policy(state), search.nodes, MAX_STRATEGY_MOVES)
        return Strategy(position, player, value, tree)

    def _search(self, position: Position, budget: int, progress: OnSearched | None) -> Search:
        if position.game != self.game:
            raise InputError(f"This solver is for {self.game}, but the position is in {position.game}.")
        nodes = NodeBudget(budget, progress)
        if self._prover is None:
            return Search(self.game, self._table, nodes)
        return CompiledSearch(self.game, self._prover, self._lock, nodes)


def solve(
    game: Game,
    *,
    after: str | Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    progress: OnSearched | None = None,
) -> Solution:
    """Who wins from the start or `after` some moves, the value of every move, and a best line.

    >>> from analytics.boards import HoldThatLine
    >>> solution = solve(HoldThatLine(size="3x2"))
    >>> solution.winner, solution.best_moves
    ('first', ('a1-c1', 'a1-a2', 'c1-c2', 'a2-c2'))
    """
    return Solver(game).solve(game.after(after), budget=budget, progress=progress)


def decide(
    game: Game,
    *,
    after: str | Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    progress: OnSearched | None = None,
) -> Verdict:
    """Only who wins, and by which move. That is far less work than the value of every move.

    >>> from analytics.boards import HoldThatLine
    >>> verdict = decide(HoldThatLine(size="3x3"))
    >>> verdict.winner, verdict.move
    ('first', 'a1-c3')
    """
    return Solver(game).decide(game.after(after), budget=budget, progress=progress)


def _solution(search: Search, position: Position, proven: int | None = None) -> Solution:
    """`proven` is the position's value, if that is known before the values of its moves."""
    game, sign = search.game, SIGNS[position.mover]
    children = {move: game.play(position.state, move) for move in position.moves}
    known = dict(search.nodes.in_turns(children, lambda move: search.value(children[move])))
    best = max(known.values(), key=lambda value: sign * value, default=position.outcome)
    unbeatable = game.bounds(position.state)[1 - position.mover]
    value = best if len(known) == len(position.moves) or best == unbeatable else None
    if value is None and proven is not None:
        with suppress(UnsolvedError):
            known[search.keeping_move(position.state, proven)] = proven
            value = proven
    ranked = sorted(position.moves, key=lambda move: (-sign * known.get(move, 0), move not in known))
    moves = tuple(MoveValue(move, known.get(move)) for move in ranked)
    line = () if value is None or position.over else _best_line(search, position, known, value)
    return Solution(position, value, search.nodes.spent, moves, line)


def _first_keeping(search: Search, position: Position, value: int, seed: int) -> str:
    """The move of most merit that keeps a known value, so that the moves behind it need no search."""
    hoped = [MoveValue(move, value) for move in position.moves]
    with suppress(UnsolvedError):
        for each in by_merit(position, hoped, seed):
            if search.secures(search.game.play(position.state, each.move), position.mover, value):
                return each.move
    return search.keeping_move(position.state, value)


def _best_line(search: Search, position: Position, known: dict[str, int], value: int) -> tuple[str, ...]:
    """Best play to the end of the game, or as far as the budget goes."""
    game = search.game
    options = {move: game.play(position.state, move) for move in position.moves if known.get(move) == value}
    line = [min(options, key=lambda move: game.hunch(options[move]))]
    state = options[line[0]]
    with suppress(UnsolvedError):
        while game.legal_moves(state):
            line.append(search.keeping_move(state, value))
            state = game.play(state, line[-1])
    return tuple(line)
