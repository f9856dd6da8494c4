"""The Python interface to the kernels: random starts, the scores of all moves, and the search."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.lastword.engine.players import SCALE, WEIGHTS, Player
from analytics.lastword.game.grid import CELLS, EMPTY, MIDDLE, NAMES, NUMBERS, SIZE, Grid, Move
from analytics.lastword.game.languages import Language
from analytics.lastword.game.rules import MIN_WORDS
from analytics.lastword.kernels import board, selfplay
from analytics.lastword.kernels.board import MEMO, NO_MOVE, Memo
from analytics.lastword.kernels.evaluation import MAX_PLY, PROVEN, SEARCH_STATE, WIN_BONUS
from analytics.lastword.kernels.search import deepen
from analytics.lastword.kernels.selfplay import deal
from analytics.lastword.kernels.vectors import LANES
from analytics.lastword.words.dictionary import Dictionary
from analytics.lastword.words.frequencies import letter_frequencies
from analytics.lastword.words.index import LETTER_MASK, SPILL
from analytics.support.context import raise_if_cancelled
from analytics.support.jit import announce_compile

MAX_BUDGET = 100_000_000
DECIDED = 100  # points: in a cost, a proven result counts as a margin of this much at least

_PAUSE_AFTER = 1_000_000  # positions between returns to Python
_MEMOS_KEPT = 4
_CODES = bytes.maketrans(
    bytes([*range(ord("A"), ord("A") + LANES), ord(EMPTY)]), bytes([*range(LANES), board.EMPTY])
)


def seeded_start(seed: int, game: int, language: Language) -> Grid:
    """Nine letters drawn by their frequency in text, as for that game of a run with that seed."""
    announce_compile(deal, "the Last Word's dealer")
    letters = np.zeros(CELLS, np.uint8)
    deal(letters, letter_frequencies(language), seed, game)
    return Grid.start("".join(language.alphabet[letters[cell]] for cell in MIDDLE), language)


def letter_codes(grid: Grid) -> np.ndarray:
    return np.frombuffer(bytearray(grid.language.pack(grid.letters).translate(_CODES)), np.uint8)


def code_of(move: Move, language: Language) -> int:
    """A number for a move. Numbers rise by row, then column, then letter."""
    return NUMBERS[move.cell] * LANES + language.alphabet.index(move.letter)


def move_of(code: int, language: Language) -> Move:
    return Move(language.alphabet[code % LANES], NAMES[code // LANES])


def new_memo(dictionary: Dictionary) -> np.ndarray:
    """In an array of one. It holds an address in the dictionary, which must outlive it."""
    memos, table = np.zeros(1, MEMO), dictionary._index.table
    memos["table"], memos["homes"] = table.ctypes.data, len(table) - SPILL
    memos["alphabet_size"] = len(dictionary.language.alphabet)
    return memos


class _Scratch(threading.local):
    """What a thread keeps between calls, as it is large. No answer depends on what it holds."""

    def __init__(self) -> None:
        self.state = np.empty(1, SEARCH_STATE)[0]
        self._memos: dict[Dictionary, tuple[Memo, Dictionary]] = {}

    def memo(self, dictionary: Dictionary) -> tuple[Memo, Dictionary]:
        """A memo for these words, and the dictionary that it points into."""
        if dictionary not in self._memos:
            if len(self._memos) == _MEMOS_KEPT:
                self._memos.clear()
            self._memos[dictionary] = new_memo(dictionary)[0], dictionary
        return self._memos[dictionary]


scratch = _Scratch()


class ScoredBoard:
    """One position on a board of its own, for the thread that made it."""

    def __init__(self, grid: Grid, dictionary: Dictionary, rules: str) -> None:
        self._grid = grid
        self.memo, self._kept_alive = scratch.memo(dictionary)
        self.board = np.empty(1, board.BOARD)[0]
        self.scores = np.empty((CELLS, LANES), np.int16)  # so its flat index is a move's code
        announce_compile(board.score_moves, "the Last Word's scorer")
        board.score_moves(self.board, self.memo, letter_codes(grid), MIN_WORDS[rules], self.scores)

    @property
    def can_move(self) -> bool:
        return bool((self.scores != board.ILLEGAL).any())

    def choices(self, player: Player, lead: int, budget: int, rng: int) -> np.ndarray:
        """The moves that a player likes equally, rising. With one game to play, it weighs every move."""
        announce_compile(selfplay.list_choices, "the Last Word's players")
        [record] = player._record()
        record["budget"], record["first_width"] = player.budget or budget, board.EVERY_MOVE
        if record["depth"] >= _longest_game(self._grid):
            record["width"] = board.EVERY_MOVE
        count = selfplay.list_choices(record, self.board, self.memo, scratch.state, lead, rng)
        return np.sort(scratch.state["moves"][0, :count])


def _longest_game(grid: Grid) -> int:
    """The most moves that can be left: all the cells off one open side, then one on it."""
    return grid.letters.count(EMPTY) - SIZE + 1


class SearchScore(NamedTuple):
    """A search's result for one move."""

    move: int
    value: int  # the lead that the mover can expect; with no scores, the gain on the opponent
    outcome: str | None  # "win", "loss" or "draw", only if that is proven
    depth: int
    line: tuple[int, ...]  # the moves expected after it

    @property
    def win_chance(self) -> float:
        """Between equally strong players, with a draw as half a win. It needs the scores."""
        if self.outcome:
            return {"win": 1.0, "draw": 0.5, "loss": 0.0}[self.outcome]
        logistic = (1 + math.tanh(self.value / SCALE / 2)) / 2
        return min(max(logistic, 0.001), 0.999)

    @property
    def comparable_value(self) -> int:
        """The value for working out costs: a proven result is a margin of DECIDED at least."""
        if self.outcome == "win":
            return max(self.value, DECIDED)
        return min(self.value, -DECIDED) if self.outcome == "loss" else self.value

    def capped_at(self, best: SearchScore) -> SearchScore:
        """Cap this value at the best move's, which was searched deeper."""
        if self.outcome or best.outcome == "win":
            return self
        value = min(self.value, best.value)
        return self._replace(value=value, outcome="loss" if best.outcome == "loss" else None)

    def cost_against(self, best: SearchScore) -> int:
        """The points given up. A win costs nothing, and nor does any move once the game is lost."""
        if self.outcome == "win" or best.outcome == "loss":
            return 0
        changes_result = best.outcome == "win" or self.outcome == "loss"
        return max(best.comparable_value - self.comparable_value, int(changes_result))


def search(
    position: ScoredBoard,
    lead: int | None,
    budget: int,
    *,
    only: int | None = None,
    multi_pv: int = 1,
    depth: int = MAX_PLY - 1,
    weights: Sequence[int] = WEIGHTS,
) -> list[SearchScore]:
    """The scores of the `multi_pv` best moves, best first, or of `only` one move.

    Given the mover's lead it plays to win, and otherwise for points. `budget` is in positions.
    """
    if not position.can_move:
        return []
    announce_compile(deepen, "the Last Word's engine")
    state = scratch.state
    state["weights"] = weights
    state["lead"] = lead or 0
    state["win_bonus"] = 0 if lead is None else WIN_BONUS
    state["budget"] = budget
    state["max_depth"] = depth
    state["multi_pv"] = multi_pv
    state["allowed"] = LETTER_MASK if only is None else 0
    if only is not None:
        state["allowed"][only // LANES] = 1 << only % LANES
    state["rng"] = state["depth"] = state["positions"] = 0
    raise_if_cancelled()
    while not deepen(state, position.board, position.memo, int(state["positions"]) + _PAUSE_AFTER):
        raise_if_cancelled()

    results = []
    for move in state["moves"][0, : min(multi_pv, state["count"])].tolist():
        value, outcome = int(state["values"][move]), None
        line = tuple(later for later in state["lines"][move].tolist() if later != NO_MOVE)
        if abs(value) > PROVEN:
            outcome = "win" if value > 0 else "loss"
            value -= round(value / WIN_BONUS) * WIN_BONUS
        elif lead is not None and not line:
            outcome = "draw"
        results.append(SearchScore(move, value, outcome, int(state["depths"][move]), line))
    return results
