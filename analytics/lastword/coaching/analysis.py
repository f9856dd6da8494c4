"""The analysis of a position. This is the one place where a move gets its cost.

A move's cost is the points of expected lead that it gives up against the strongest move. The strongest is
found by one search with the whole budget. A position has hundreds of other moves, too many to search as
well, so each may get up to three smaller searches, and its cost is the largest of what they say:

    search   of                          budget   the cost is at least
    shallow  all moves, two moves deep   1/4      0.7 of the move's loss in it
    short    the move alone              1/50     0.9 of its loss
    long     the move alone              1/8      all of its loss

So each search gives a lower bound on the cost, which the next can only raise. To list the cheapest moves,
only the move with the lowest bound needs its next search, and few moves ever get the long one. A move
has the same cost however many are listed.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from analytics.lastword.engine.search import ScoredBoard, SearchScore, code_of, move_of, search
from analytics.lastword.game.grid import Grid, Move, grid_svg
from analytics.lastword.game.rules import Play, play_of
from analytics.lastword.kernels.board import ILLEGAL
from analytics.lastword.kernels.vectors import LANES
from analytics.lastword.words.dictionary import Dictionary
from analytics.support.caches import cached_property

DEFAULT_BUDGET = 200_000  # positions, for advice, hints, drills and reviews alike

_LINE_LENGTH = 4  # moves; later ones are seldom played
# Each search gets the budget divided by one of these. The last is for extending an expected line.
_SHALLOW_DIVISOR, _SHORT_DIVISOR, _LONG_DIVISOR, _LINE_DIVISOR = 4, 50, 8, 20
_SHALLOW_DEPTH = 2
_SHALLOW_WEIGHT, _SHORT_WEIGHT = 0.7, 0.9


@dataclass(frozen=True)
class Appraisal(Play):
    """A move with what is known of it. In a list by points, the fields after `rank` are None."""

    line: tuple[Play, ...]  # the play that is expected, beginning with this move
    rank: int | None = field(default=None, compare=False)  # its place in a list, which equal moves share
    value: int | None = None  # the lead that the mover can expect; with no scores, the gain on the opponent
    cost: int | None = None  # the points that it gives up against the strongest move
    win_chance: float | None = None  # with best play on both sides; None without scores
    outcome: str | None = None  # "win", "loss" or "draw", only if that is proven
    depth: int | None = None

    @property
    def reply(self) -> Play | None:
        """None if the move ends the game."""
        return self.line[1] if self.line[1:] else None

    @property
    def net(self) -> int:
        return self.score - (self.reply.score if self.reply else 0)

    @property
    def ends_game(self) -> bool:
        return self.reply is None

    @property
    def margin(self) -> int:
        """The size of the value, whoever it favours."""
        return abs(self.value or 0)

    @property
    def line_text(self) -> str:
        return ", ".join(f"{play.move} for {play.score:,}" for play in self.line)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "rank": self.rank,
            "reply": self.reply.to_json() if self.reply else None,
            "net": self.net,
            "ends_game": self.ends_game,
            "value": self.value,
            "cost": self.cost,
            "win_chance": self.win_chance,
            "outcome": self.outcome,
            "depth": self.depth,
            "line": [play.to_json() for play in self.line],
        }


@dataclass(frozen=True)
class Analysis:
    """A position and a budget. Each answer depends on these fields alone, and on no earlier question."""

    grid: Grid
    dictionary: Dictionary
    rules: str
    lead: int | None  # of the player to move; None if the scores are not known
    budget: int

    def scored_board(self) -> ScoredBoard:
        return ScoredBoard(self.grid, self.dictionary, self.rules)

    @cached_property
    def move_scores(self) -> np.ndarray:
        """The points for each move, by cell and letter, so that the flat index is a move's code."""
        return self.scored_board().scores

    @property
    def legal_moves(self) -> list[int]:
        return np.flatnonzero(self.move_scores != ILLEGAL).tolist()

    def play(self, move: Move, grid: Grid | None = None) -> Play:
        return play_of(grid or self.grid, move, self.dictionary.anagrams, self.rules)

    def greedy_play(self) -> Play | None:
        """The first of the moves that score most, found with no search. None if the game is over."""
        move = int(self.move_scores.argmax())
        return (
            None if self.move_scores.flat[move] == ILLEGAL else self.play(move_of(move, self.grid.language))
        )

    def knowing(self, known: Dictionary, move: Move | None = None) -> Analysis:
        """For players who know fewer words. Where those allow no move, or not this one, all words count."""
        if move and not self._allows(move):  # the players accepted a second word that this dictionary lacks
            return replace(self, rules="henle").knowing(known)
        if known == self.dictionary:
            return self
        narrowed = replace(self, dictionary=known)
        can_play = narrowed._allows(move) if move else narrowed.legal_moves
        return narrowed if can_play else self

    def _allows(self, move: Move) -> bool:
        return self.move_scores.flat[code_of(move, self.grid.language)] != ILLEGAL

    @cached_property
    def strongest(self) -> Appraisal:
        return self._appraisal(self._best, 0)

    @cached_property
    def top_scoring(self) -> Appraisal:
        """The strongest of the moves that score most."""
        return next(self.ranked(np.flatnonzero(self.move_scores == self.move_scores.max()).tolist()))

    def ranked(self, moves: Iterable[int]) -> Iterator[Appraisal]:
        """Legal moves, the cheapest first. Each is searched for only when it is asked for."""
        for move in self._cheapest(moves):
            is_best = move == self._best.move
            yield self.strongest if is_best else self._appraisal(self._result(move), self._cost(move))

    def appraise(self, play: Play) -> Appraisal:
        """A move that was played. Its points count, whether more or fewer than `dictionary` gives it."""
        move = code_of(play.move, self.grid.language)
        bonus = play.score - int(self.move_scores.flat[move])
        if not bonus:
            return next(self.ranked([move]))
        result = self._search_alone(move, _LONG_DIVISOR, bonus)
        if self.lead is None:
            result = result._replace(value=result.value + bonus)
        cost = result.cost_against(self._best)
        if bonus > 0:
            cost = min(cost, self._cost(move))
        elif result.outcome or self._best.outcome:
            cost = max(cost, self._cost(move))
        else:  # each point that was not claimed costs one
            cost = self._cost(move) - bonus
            result = result._replace(value=self._best.value - cost)
        return self._appraisal(result, cost, play)

    def cell_costs(self) -> list[int | None]:
        """What the strongest move in each cell costs; None where there is no move."""
        costs: list[int | None] = []
        for cell, scores in enumerate(self.move_scores):
            moves = (cell * LANES + np.flatnonzero(scores != ILLEGAL)).tolist()
            costs.append(self._cost(next(self._cheapest(moves))) if moves else None)
        return costs

    @cached_property
    def _best(self) -> SearchScore:
        """The one search with the whole budget, which finds the strongest move."""
        return search(self.scored_board(), self.lead, self.budget)[0]

    def _cheapest(self, moves: Iterable[int]) -> Iterator[int]:
        """Best-first search: the move with the lowest bound gets its next search, until one has its cost."""
        waiting = set(moves)
        if self._best.move in waiting:
            waiting.remove(self._best.move)
            yield self._best.move
        # Of equal bounds, the move with the fewest searches left comes first, then the one that scores most.
        queue = [(self._shallow_bounds[move], 2, -self.move_scores.flat[move], move) for move in waiting]
        heapq.heapify(queue)
        while queue:
            _, searches_left, order, move = heapq.heappop(queue)
            if searches_left:
                bound = self._short_bound(move) if searches_left == 2 else self._cost(move)
                heapq.heappush(queue, (bound, searches_left - 1, order, move))
            else:
                yield move

    @cached_property
    def _shallow_bounds(self) -> np.ndarray:
        """The first lower bound on each move's cost, by its code."""
        budget, count = self.budget // _SHALLOW_DIVISOR, len(self.legal_moves)
        results = search(self.scored_board(), self.lead, budget, multi_pv=count, depth=_SHALLOW_DEPTH)
        strongest = next(result for result in results if result.move == self._best.move)
        bounds = np.zeros(self.move_scores.size, np.int32)
        for result in results:
            bounds[result.move] = self._loss(result, strongest) * _SHALLOW_WEIGHT
        return bounds

    def _short_bound(self, move: int) -> int:
        """The second lower bound on a move's cost."""
        result = self._search_alone(move, _SHORT_DIVISOR)
        strongest = self._search_alone(self._best.move, _SHORT_DIVISOR)
        return max(int(self._loss(result, strongest) * _SHORT_WEIGHT), int(self._shallow_bounds[move]))

    def _loss(self, result: SearchScore, strongest: SearchScore) -> int:
        """A move's loss in a small search, against the strongest move's score in that search.

        It is no more than the loss against the strongest's score in the full search.
        """
        if self._best.outcome and not result.outcome:  # a longer search may prove that it does as well
            return 0
        return min(result.cost_against(strongest), result.cost_against(self._best))

    def _cost(self, move: int) -> int:
        if move == self._best.move:
            return 0
        return max(self._long_result(move).cost_against(self._best), self._short_bound(move))

    def _long_result(self, move: int) -> SearchScore:
        return self._search_alone(move, _LONG_DIVISOR).capped_at(self._best)

    def _result(self, move: int) -> SearchScore:
        """The long search's result. If a lower bound set the cost, the value is lowered to agree with it."""
        result, cost = self._long_result(move), self._cost(move)
        if result.cost_against(self._best) < cost and result.outcome != "loss":
            return result._replace(value=self._best.comparable_value - cost, outcome=None)
        return result

    @cached_property
    def _search_cache(self) -> dict[tuple[int, int, int], SearchScore]:
        return {}

    def _search_alone(self, move: int, divisor: int, bonus: int = 0) -> SearchScore:
        """Search one move, no deeper than the strongest. `bonus` is points added to the mover's lead."""
        key = move, divisor, bonus
        if key not in self._search_cache:
            lead = None if self.lead is None else self.lead + bonus
            [self._search_cache[key]] = search(
                self.scored_board(), lead, self.budget // divisor, only=move, depth=max(self._best.depth, 2)
            )
        return self._search_cache[key]

    def _longer_line(self, result: SearchScore) -> tuple[int, ...]:
        """The moves expected after this one. A short line ends in a guess, so search again from there."""
        if result.outcome or not 0 < len(result.line) < _LINE_LENGTH:
            return result.line
        grid, lead = self.grid, self.lead or 0
        for code in (result.move, *result.line[:-1]):
            move = move_of(code, grid.language)
            lead = -lead - self.play(move, grid).score
            grid = grid.after(move)
        board = ScoredBoard(grid, self.dictionary, self.rules)
        [rest] = search(board, None if self.lead is None else lead, self.budget // _LINE_DIVISOR)
        return (*result.line[:-1], rest.move, *rest.line)

    def _appraisal(self, result: SearchScore, cost: int, played: Play | None = None) -> Appraisal:
        play = played or self.play(move_of(result.move, self.grid.language))
        grid, line = self.grid, [play]
        for later in self._longer_line(result)[: _LINE_LENGTH - 1]:
            grid = grid.after(line[-1].move)
            line.append(self.play(move_of(later, grid.language), grid))
        return Appraisal(
            **vars(play),
            line=tuple(line),
            value=result.value,
            cost=cost,
            win_chance=None if self.lead is None else round(result.win_chance, 3),
            outcome=result.outcome,
            depth=result.depth,
        )


def play_svg(grid: Grid, play: Play) -> str:
    """The grid after a move, with its cell and those of its words picked out."""
    lit = {cell for word in play.words for cell in word.cells}
    return grid_svg(grid.after(play.move).letters, play.move.cell, lit)
