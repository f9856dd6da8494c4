"""The Last Word as `sim` takes it: a range of game numbers in, two tables out.

In the tables, players are 1 and 2, in the order that they were named. Nothing is null.
"""

from __future__ import annotations

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.lastword.engine.players import Player
from analytics.lastword.engine.search import letter_codes, new_memo
from analytics.lastword.game.grid import CELLS, LINES, NAMES, Grid
from analytics.lastword.game.languages import Language
from analytics.lastword.game.rules import MIN_WORDS
from analytics.lastword.kernels.board import BOARD, EMPTY
from analytics.lastword.kernels.evaluation import SEARCH_STATE
from analytics.lastword.kernels.selfplay import GAME_ROW, MOVE_ROW, Arena, LastWordRows, play_games
from analytics.lastword.simulation.summary import game_points
from analytics.lastword.words.dictionary import Dictionary
from analytics.lastword.words.frequencies import letter_frequencies
from analytics.sim.statistics import by_pair
from analytics.sim.tables import to_numpy, to_table
from analytics.support.jit import announce_compile

WORD_COLUMNS = tuple(f"{line}_word" for line in LINES)

MOVES_SCHEMA = pa.schema(
    [
        ("game", pa.int64()),
        ("turn", pa.int64()),  # from 1
        ("player", pa.int64()),
        ("letter", pa.string()),
        ("cell", pa.string()),
        ("score", pa.int64()),
        *((name, pa.string()) for name in WORD_COLUMNS),  # the most familiar anagram, or "" for no word
        ("open_sides", pa.int64()),  # after the move
    ]
)

GAMES_SCHEMA = pa.schema(
    [
        ("game", pa.int64()),  # from 0; games 2n and 2n + 1 share a start
        ("start", pa.string()),  # nine letters, or nine rows joined by "/"
        ("first", pa.int64()),  # the player who moved first
        ("score1", pa.int64()),
        ("score2", pa.int64()),
        ("winner", pa.int64()),  # 0 for a draw
        ("moves", pa.int64()),
    ]
)


# Raise it whenever the same settings would give other rows; a test pins each strategy's rows to it.
PLAY_VERSION = 2

_CELL_NAMES = np.array(NAMES, "S")


@dataclass(frozen=True)
class LastWord:
    rules: str
    dictionary: Dictionary
    players: tuple[Player, Player]
    known: tuple[Dictionary, Dictionary]  # the words of each player
    start: Grid | None  # None if each pair of games is dealt its own
    seed: int

    game = "lastword"
    headline = "win rate"
    unit = 2
    bytes_per_game = 700

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        return {"moves": MOVES_SCHEMA, "games": GAMES_SCHEMA}

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "dictionary": self.dictionary.to_json(),
            "players": [
                player.to_json() | {"words": len(known), "sha256": known.sha256}
                for player, known in zip(self.players, self.known, strict=True)
            ],
            "start": self.start and self.start.short_notation,
            "seed": self.seed,
            "play_version": PLAY_VERSION,
        }

    @property
    def name(self) -> str:
        """A hash stands for the settings that names do not fix: a start, and any list that is not shipped."""
        first, second = self.players
        parts = [self.game, self.rules, self.dictionary.name[:24], str(first)[:40], "vs", str(second)[:40]]
        lists = [self.dictionary, *(Dictionary.of(p.vocabulary) for p in self.players if p.vocabulary)]
        if self.start or not all(words.shipped for words in lists):
            parts.append(hashlib.sha256(json.dumps(self.settings).encode()).hexdigest()[:8])
        return re.sub(r"[^a-z0-9.-]+", "-", "-".join([*parts, f"seed{self.seed}"]).lower())

    def prepare(self) -> None:
        announce_compile(play_games, "the Last Word's simulator")
        self.play(0, 0)

    def play(self, first: int, stop: int) -> dict[str, pa.Table]:
        most = (stop - first) * CELLS
        rows = LastWordRows(
            np.zeros(stop - first, GAME_ROW), np.zeros(most, MOVE_ROW), np.zeros((most, 4), "S9")
        )
        start = letter_codes(self.start) if self.start else np.full(CELLS, EMPTY, np.uint8)
        count = play_games(self._arena(), start, self.start is None, first, rows)
        return {
            "moves": _moves_table(rows.moves[:count], rows.words[:count], self.dictionary.language),
            "games": self._games_table(first, rows.games),
        }

    def samples(self, games: pa.Table) -> np.ndarray:
        return by_pair(game_points(to_numpy(games["winner"]), 1))

    def _arena(self) -> Arena:
        first, second = self.known
        return Arena(
            players=np.concatenate([player._record() for player in self.players]),
            indexes=(first._index, second._index),
            boards=np.empty(1 if first == second else 2, BOARD),
            memos=np.concatenate([new_memo(first), new_memo(second)]),
            states=np.empty(1, SEARCH_STATE),
            frequencies=letter_frequencies(self.dictionary.language),
            min_words=MIN_WORDS[self.rules],
            seed=self.seed,
        )

    def _games_table(self, first: int, games: np.ndarray) -> pa.Table:
        numbers = first + np.arange(len(games))
        one, two = games["scores"].T
        dealt = _in_utf8((games["middle"] + ord("A")).view("S9")[:, 0], self.dictionary.language)
        columns = {
            "game": numbers,
            "start": np.full(len(games), self.start.short_notation.encode()) if self.start else dealt,
            "first": numbers % 2 + 1,
            "score1": one,
            "score2": two,
            "winner": (one > two) + 2 * (two > one),
            "moves": games["moves"],
        }
        return to_table(columns, GAMES_SCHEMA)


def _in_utf8(packed: np.ndarray, language: Language) -> np.ndarray:
    if language.alphabet.isascii():
        return packed
    distinct, places = np.unique(packed, return_inverse=True)
    return np.array([language.unpack(each).encode() for each in distinct.tolist()], "S")[places]


def _moves_table(moves: np.ndarray, words: np.ndarray, language: Language) -> pa.Table:
    columns = {
        "game": moves["game"],
        "turn": moves["turn"],
        "player": moves["player"] + 1,
        "letter": _in_utf8((moves["letter"] + ord("A")).view("S1"), language),
        "cell": _CELL_NAMES[moves["cell"]],
        "score": moves["score"],
        **dict(zip(WORD_COLUMNS, _in_utf8(words, language).T, strict=True)),
        "open_sides": 4 - np.bitwise_count(moves["sides"]),
    }
    return to_table(columns, MOVES_SCHEMA)
