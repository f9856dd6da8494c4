"""All that a report counts in a Last Word run, batch by batch in bounded memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.lastword.game.grid import CELLS, NAMES, Grid, Move
from analytics.lastword.notation.grids import parse_grid
from analytics.lastword.simulation.experiment import WORD_COLUMNS
from analytics.lastword.simulation.summary import Summary, game_points, summarize
from analytics.sim.statistics import Difference, Mean, by_pair, paired_difference
from analytics.sim.store.run import Run, read_rows
from analytics.sim.tables import between, to_numpy

TURNS = CELLS + 1  # turns count from 1, and 0 is the start
HALFWAY, LATE, LAST = "Halfway through", "Ten moves from the end", "Four moves from the end"


@dataclass
class Comebacks:
    """What became of the player who was behind at one point of the game."""

    wins: Mean = field(default_factory=Mean)
    deficit: Mean = field(default_factory=Mean)
    largest: int = 0  # of the deficits that were overcome

    def add(self, leads: np.ndarray, margins: np.ndarray) -> None:
        overturned = leads * margins < 0
        self.wins.add(by_pair(overturned))
        self.deficit.add(by_pair(abs(leads)))
        self.largest = max(self.largest, int(abs(leads[overturned]).max(initial=0)))


@dataclass(frozen=True)
class Highlight:
    """One move, with those that came before it."""

    game: int
    player: int
    score: int
    words: tuple[str, ...]  # by line; "" for none
    moves: tuple[Move, ...]  # it is the last


class RunCounts:
    def __init__(self, run: Run) -> None:
        self.summary: Summary = summarize(run)
        self.lengths = np.zeros(TURNS, np.int64)
        self.last_mover = Mean()
        # A player has each turn once in a pair, so these samples are independent.
        self.by_turn = [[Mean() for _ in range(TURNS)] for _ in range(2)]
        self.cell_moves, self.cell_points = np.zeros(CELLS, np.int64), np.zeros(CELLS)
        self.letters = np.zeros((TURNS, len(self.summary.language.alphabet)), np.int64)
        self.words: Counter[str] = Counter()
        self.comebacks = {moment: Comebacks() for moment in (HALFWAY, LATE, LAST)}
        self.biggest: Highlight | None = None
        self.before_biggest: Grid | None = None

        for moves in read_rows(run, "moves"):
            if len(moves):
                self._add_moves(moves)
        for games in read_rows(run, "games"):
            self._add_games(games)
        for comebacks in self.comebacks.values():  # a game with no move has no row, and is level throughout
            comebacks.wins.count = comebacks.deficit.count = run.count // 2

    def _add_moves(self, moves: pa.Table) -> None:
        game, turn, player, score = (
            to_numpy(moves[name]).astype(np.int64) for name in ("game", "turn", "player", "score")
        )
        cell = _places(moves["cell"], NAMES)
        self.cell_moves += np.bincount(cell, minlength=CELLS)
        self.cell_points += np.bincount(cell, score, CELLS)
        np.add.at(self.letters, (turn, _places(moves["letter"], self.summary.language.alphabet)), 1)
        for column in WORD_COLUMNS:
            words, counts = pc.value_counts(moves[column]).flatten()
            self.words.update(dict(zip(words.to_pylist(), counts.to_pylist(), strict=True)))
        del self.words[""]
        self._add_turns((player - 1) * TURNS + turn, score)
        self._add_leads(game - game[0] // 2 * 2, turn, np.where(player == 1, score, -score))
        if self.biggest is None or score.max() > self.biggest.score:
            self.biggest = _highlight(moves, int(score.argmax()))

    def _add_turns(self, slot: np.ndarray, score: np.ndarray) -> None:
        sums = (np.bincount(slot, weights, 2 * TURNS).tolist() for weights in (None, score, score**2))
        for mean, count, total, squares in zip(self.by_turn[0] + self.by_turn[1], *sums, strict=True):
            mean.count += count
            mean.total += total
            mean.squares += squares

    def _add_leads(self, game: np.ndarray, turn: np.ndarray, gain: np.ndarray) -> None:
        games = game[-1] // 2 * 2 + 2
        gains = np.zeros((games, TURNS), np.int64)
        gains[game, turn] = gain
        leads, length = gains.cumsum(axis=1), np.bincount(game, minlength=games)
        for moment, made in ((HALFWAY, length // 2), (LATE, length - 10), (LAST, length - 4)):
            even = np.maximum(made, 0) // 2 * 2  # both players have had as many moves
            self.comebacks[moment].add(leads[np.arange(games), even], leads[:, -1])

    def _add_games(self, games: pa.Table) -> None:
        first, winner, length = (to_numpy(games[name]) for name in ("first", "winner", "moves"))
        self.lengths += np.bincount(length, minlength=TURNS)
        self.last_mover.add(by_pair(game_points(winner, np.where(length % 2, first, 3 - first))))
        if self.biggest and len(row := between(games, self.biggest.game, self.biggest.game + 1)):
            start = parse_grid(row["start"][0].as_py(), self.summary.language)
            self.before_biggest = reduce(Grid.after, self.biggest.moves[:-1], start)


def _places(column: pa.ChunkedArray, names: Sequence[str]) -> np.ndarray:
    return to_numpy(pc.index_in(column, pa.array(list(names))))


def _highlight(moves: pa.Table, at: int) -> Highlight:
    turn = moves["turn"][at].as_py()
    rows: list[dict[str, Any]] = moves.slice(at + 1 - turn, turn).to_pylist()
    last = rows[-1]
    return Highlight(
        game=last["game"],
        player=last["player"],
        score=last["score"],
        words=tuple(last[column] for column in WORD_COLUMNS),
        moves=tuple(Move(row["letter"], row["cell"]) for row in rows),
    )


def share_starts(run: Run, other: Run) -> bool:
    """The starts depend on the seed and the language, whatever the rules, the words and the players."""
    languages = {each.settings["dictionary"].get("language", "en") for each in (run, other)}
    return len(languages) == 1 and all(run.settings[key] == other.settings[key] for key in ("seed", "start"))


def differences(run: Run, other: Run) -> tuple[Difference, Difference]:
    """The win rate and the margin of `run` less those of `other`, pair by pair, for as long as both last."""
    return (
        paired_difference(_win_shares(run), _win_shares(other)),
        paired_difference(_margins(run), _margins(other)),
    )


def _margins(run: Run) -> Iterator[np.ndarray]:
    for games in run.batches("games", ["score1", "score2"]):
        yield by_pair(games["score1"] - games["score2"])


def _win_shares(run: Run) -> Iterator[np.ndarray]:
    """The part of each pair of games that player 1 won."""
    return (by_pair(game_points(games["winner"], 1)) for games in run.batches("games", ["winner"]))
