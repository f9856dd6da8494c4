"""Alpha-beta search within a budget of positions, in Python or through a game's compiled prover."""

import math
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeVar

from analytics.boards.game import SIGNS, Game, Prover
from analytics.errors import AnalyticsError
from analytics.support.context import raise_if_cancelled
from analytics.support.options import whole_number

DEFAULT_BUDGET = 5_000_000
MAX_TABLE = 4_000_000  # entries; a table that has filled up starts again

_REPORT_EVERY = 1024
_FIRST_ALLOWANCE, _GROWTH = 64, 8

T = TypeVar("T")
OnSearched = Callable[[int], object]  # is told how many positions have been searched
TranspositionTable = dict[Hashable, tuple[float, float]]  # proven bounds on a value, for the player to move

_SLICE = 2**14  # positions in one call of a prover, after which progress and Ctrl-C are handled


class UnsolvedError(AnalyticsError):
    """The budget ran out before the answer was known."""


class NodeBudget:
    """Counts positions, reports progress, and raises `UnsolvedError` at the limit."""

    def __init__(self, budget: int, progress: OnSearched | None = None) -> None:
        self.budget = whole_number(budget, "The budget", 1)
        self.limit = self.budget
        self.spent = 0
        self._progress = progress

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def exhausted(self) -> UnsolvedError:
        return UnsolvedError(f"Unsolved within the budget of {self.budget:,} positions.")

    def tick(self) -> None:
        if self.spent >= self.limit:
            raise self.exhausted()
        self.spent += 1
        if not self.spent % _REPORT_EVERY:
            self._report()

    def add(self, searched: int) -> None:
        """Count positions that were searched elsewhere, within what was left."""
        self.spent += searched
        if searched:
            self._report()

    def _report(self) -> None:
        raise_if_cancelled()
        if self._progress:
            self._progress(self.spent)

    @contextmanager
    def allowing(self, positions: int) -> Iterator[None]:
        """Lower the limit for one part of the work."""
        before, self.limit = self.limit, min(self.spent + positions, self.limit)
        try:
            yield
        finally:
            self.limit = before

    def in_turns(self, moves: Iterable[str], ask: Callable[[str], T]) -> Iterator[tuple[str, T]]:
        """Ask about each move in rounds, with a growing allowance, so that a hard one starves no easy one."""
        waiting, allowance = list(moves), _FIRST_ALLOWANCE
        while waiting and self.left:
            for move in list(waiting):
                try:
                    with self.allowing(allowance):
                        answer = ask(move)
                except UnsolvedError:
                    continue
                waiting.remove(move)
                yield move, answer
            allowance *= _GROWTH


@lru_cache(1024)
def _entry(low: float, high: float) -> tuple[float, float]:
    """There are few different entries, so the table shares them."""
    return low, high


class Search:
    """Negamax with fail-soft alpha-beta (Knuth and Moore, 1975) and a transposition table of bounds.

    Only what is proven goes into the table, so a search may be cut short at any time.
    """

    def __init__(self, game: Game, table: TranspositionTable, nodes: NodeBudget) -> None:
        self.game, self.table, self.nodes = game, table, nodes

    def value(self, state: Any) -> int:
        """The outcome under best play, from the first player's side."""
        return int(SIGNS[self.game.mover(state)] * self._search(state, -math.inf, math.inf))

    def secures(self, state: Any, player: int, value: int) -> bool:
        """Whether a player can do as well as `value`, which is from the first player's side."""
        goal = SIGNS[player] * value
        if self.game.mover(state) == player:
            return self._reaches(state, goal)
        return not self._reaches(state, 1 - goal)

    def keeping_move(self, state: Any, value: int) -> str:
        """The likeliest move that secures `value` for a mover who is known to have one."""
        mover = self.game.mover(state)
        children = self._children(state, mover)
        return next(move for _, move, child, _ in children if self.secures(child, mover, value))

    def value_first(self, state: Any) -> int | None:
        """The position's value if it is worth seeking before its moves' values, and is found; else None."""
        return None

    def _reaches(self, state: Any, goal: int) -> bool:
        """Whether the player to move gets `goal` or more, from their own side."""
        return self._search(state, goal - 1, goal) >= goal

    def _bounds(self, state: Any) -> tuple[float, float]:
        """For the player to move."""
        least, most = self.game.bounds(state)
        return (-most, -least) if self.game.mover(state) else (least, most)

    def _children(self, state: Any, mover: int) -> list[tuple[float, str, Any, bool]]:
        """Each move's rank, name and state, and whether it ends the turn; the likeliest first."""
        game, children = self.game, []
        for move in game.legal_moves(state):
            child = game.play(state, move)
            ends_turn = game.mover(child) != mover
            children.append((game.hunch(child) if ends_turn else -game.hunch(child), move, child, ends_turn))
        children.sort(key=itemgetter(0))
        return children

    def _search(self, state: Any, alpha: float, beta: float) -> float:
        """The value for the player to move, if it lies between alpha and beta.

        A result at or below alpha is an upper bound on the value, and one at or above beta a lower bound.
        """
        self.nodes.tick()
        game = self.game
        key, mover = game.key(state), game.mover(state)
        low, high = self.table.get(key) or self._bounds(state)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta, best = max(alpha, low), min(beta, high), -math.inf
        children = self._children(state, mover)
        for _, _, child, ends_turn in children:
            floor = max(alpha, best)
            best = max(
                best, -self._search(child, -beta, -floor) if ends_turn else self._search(child, floor, beta)
            )
            if best >= beta:
                break
        if not children:
            low = high = best = SIGNS[mover] * game.outcome(state)
        if best > alpha:
            low = best
        if best < beta:
            high = best
        if len(self.table) >= MAX_TABLE:
            self.table.clear()
        self.table[key] = _entry(low, high)
        return best


class CompiledSearch(Search):
    """The same values as `Search`, from null-window questions to a game's prover.

    A prover remembers what it has proved, so a question that is asked again goes on where it stopped.
    """

    def __init__(self, game: Game, prover: Prover, lock: threading.Lock, nodes: NodeBudget) -> None:
        super().__init__(game, {}, nodes)
        self._prover, self._lock = prover, lock

    def value(self, state: Any) -> int:
        low, high = self._bounds(state)
        while low < high:
            goal = int(min(max(1, low + 1), high))  # a win by 1 first, and then a step at a time
            if self._reaches(state, goal):
                low = goal
            else:
                high = goal - 1
        return int(SIGNS[self.game.mover(state)] * low)

    def keeping_move(self, state: Any, value: int) -> str:
        """The move that is proven already, if there is one, and otherwise the quickest to prove."""
        mover = self.game.mover(state)
        children = {move: child for _, move, child, _ in self._children(state, mover)}

        def keeps(move: str) -> bool:
            return self.secures(children[move], mover, value)

        for move in children:
            with suppress(UnsolvedError), self.nodes.allowing(0):
                if keeps(move):
                    return move
        for move, kept in self.nodes.in_turns(children, keeps):
            if kept:
                return move
        raise self.nodes.exhausted()

    def value_first(self, state: Any) -> int | None:
        """A prover orders moves well, so half the budget may find the winner where equal shares would not."""
        with suppress(UnsolvedError), self.nodes.allowing(self.nodes.budget // 2):
            return self.value(state)
        return None

    def _reaches(self, state: Any, goal: int) -> bool:
        low, high = self._bounds(state)
        if not low < goal <= high:
            return goal <= low
        if not self.game.legal_moves(state):
            return SIGNS[self.game.mover(state)] * self.game.outcome(state) >= goal
        while True:
            with self._lock:
                reached, searched = self._prover.prove(state, goal, min(self.nodes.left, _SLICE))
            self.nodes.add(searched)
            if reached is not None:
                return reached
            if not self.nodes.left:
                raise self.nodes.exhausted()
