"""The questions about a board game. Each also takes the options of the game's own class."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.boards.analysis.search import DEFAULT_BUDGET
from analytics.boards.coaching.levels import LEVELS, PERFECT
from analytics.requests import engine_turn, game_seed, own_seat
from analytics.support.options import option


@dataclass(frozen=True)
class BoardSearch:
    after: Sequence[str] = option((), "Solve the position that these moves lead to.", metavar="MOVES")
    budget: int = option(DEFAULT_BUDGET, "Give up after searching this many positions.")
    winner_only: bool = option(False, "Find only the winner and one best move. This is much quicker.")


@dataclass(frozen=True)
class BoardPlay:
    engine: str = engine_turn()
    player: str | None = own_seat()
    level: str = option(PERFECT, "How well the engine plays.", choices=LEVELS)
    seed: int | None = game_seed()
