"""The two rule sets, and what a move scores. The kernels are held to this."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from analytics.errors import IllegalMoveError
from analytics.lastword.game.grid import EMPTY, LINES, NAMES, NUMBERS, RAYS, Grid, Move
from analytics.support.options import one_of

# The one difference between the rule sets: how many words a move must make.
MIN_WORDS = {"henle": 0, "sackson": 2}


class Usage(NamedTuple):
    zipf: float
    obscure: bool


# From some letters to the words that they rearrange into, most familiar first.
Anagrams = Callable[[str], Mapping[str, Usage]]


def rules_named(rules: str) -> str:
    return one_of(rules, MIN_WORDS, "rules")


@dataclass(frozen=True)
class Word:
    """What a move makes on one line: the most familiar word, then other anagrams of the same cells."""

    word: str
    line: str  # "row", "column", "rising" or "falling"
    cells: tuple[str, ...]
    zipf: float
    anagrams: tuple[str, ...]
    obscure: bool

    def to_json(self) -> dict[str, Any]:
        return {
            "word": self.word,
            "line": self.line,
            "cells": list(self.cells),
            "zipf": self.zipf,
            "obscure": self.obscure,
            "anagrams": list(self.anagrams),
        }

    def __str__(self) -> str:
        return f"{self.word}?" if self.obscure else self.word


@dataclass(frozen=True)
class Play:
    """A legal move with the words that it makes, line by line."""

    move: Move
    words: tuple[Word, ...]
    _: KW_ONLY
    claimed: int | None = None  # the points that its player took, if they are not those of the words
    unexplained: bool = False  # no words of the dictionary give the points claimed

    @property
    def score(self) -> int:
        return self.possible if self.claimed is None else self.claimed

    @property
    def possible(self) -> int:
        return math.prod(len(word.word) for word in self.words) if self.words else 0

    @property
    def product(self) -> str:
        """Such as "TINE × IF × IS". A question mark follows an obscure word."""
        return " × ".join(map(str, self.words)) or "no word"

    @property
    def scoring(self) -> str:
        """How it came by its score."""
        if self.claimed is None:
            return self.product
        return f"as claimed; {self.product} gives {self.possible}"

    def to_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "cell": self.move.cell,
            "letter": self.move.letter,
            "score": self.score,
            "possible": self.possible,
            "unexplained": self.unexplained,
            "words": [word.word for word in self.words],
            "lines": [word.to_json() for word in self.words],
        }

    def __str__(self) -> str:
        return f"{self.move} scores {self.score}: {self.scoring}"


def stretches(grid: Grid, cell: int, line: int) -> Iterator[tuple[int, ...]]:
    """Every unbroken stretch of letters on a line that holds `cell`, those that begin earlier first."""
    behind, ahead = (tuple(takewhile(lambda c: grid.letters[c] != EMPTY, ray)) for ray in RAYS[cell][line])
    run, at = (*reversed(behind), cell, *ahead), len(behind)
    for first in range(at + 1):
        for last in range(at, len(run)):
            yield run[first : last + 1]


def _longest_word(grid: Grid, cell: int, line: int, anagrams: Anagrams) -> Word | None:
    """Of equally long words, the most familiar."""
    words: list[Word] = []
    for cells in sorted(stretches(grid, cell, line), key=len, reverse=True):
        if words and len(cells) < len(words[0].cells):
            break
        letters = "".join(grid.letters[c] for c in cells)
        if found := anagrams(letters):
            word, *others = found
            zipf, obscure = found[word]
            names = tuple(NAMES[c] for c in cells)
            words.append(Word(word, list(LINES)[line], names, zipf, tuple(others), obscure))
    return max(words, key=lambda word: (not word.obscure, word.zipf), default=None)


def play_of(grid: Grid, move: Move, anagrams: Anagrams, rules: str) -> Play:
    after = grid.after(move)
    found = (_longest_word(after, NUMBERS[move.cell], line, anagrams) for line in range(len(LINES)))
    words = tuple(filter(None, found))
    if len(words) < MIN_WORDS[rules]:
        made = f"only {words[0].word}" if words else "none"
        raise IllegalMoveError(
            f"{move} is illegal: the {rules} rules ask for two words, and it makes {made}."
        )
    return Play(move, words)
