"""How well the engine plays a board game."""

import random
from typing import Any

from analytics.boards.analysis.solver import Solver
from analytics.boards.game import SIGNS, Game, Position
from analytics.support.options import one_of

LEVELS = EASY, MEDIUM, HARD, PERFECT = "easy", "medium", "hard", "perfect"

_CONSIDERED = 2  # moves, picked at random: easy plays the worse, and medium the better
_LAPSES = 0.25  # the share of its moves that hard plays as medium does


def level_named(name: str) -> str:
    return one_of(name, LEVELS, "level")


def engine_move(level: str, solver: Solver, position: Position, seed: int, budget: int) -> str:
    """Easy and medium look at a few moves, and one reply ahead. Hard is perfect but for its lapses."""
    game, rng = position.game, random.Random(f"{seed} {position.history}")
    if level == PERFECT or (level == HARD and rng.random() >= _LAPSES):
        return solver.choose(position, seed=seed, budget=budget).move
    considered = rng.sample(position.moves, min(len(position.moves), _CONSIDERED))
    choose = min if level == EASY else max  # against random moves a newcomer would win too seldom
    return choose(
        considered, key=lambda move: _outlook(game, game.play(position.state, move), position.mover)
    )


def _outlook(game: Game, state: Any, player: int) -> tuple[int, float]:
    """How the player stands after the worst reply: by the result if there is one, and else by a hunch."""

    def standing(later: Any) -> tuple[int, float]:
        return (0, game.hunch(later)) if game.legal_moves(later) else (SIGNS[player] * game.outcome(later), 0)

    replies = [game.play(state, reply) for reply in game.legal_moves(state)]
    return min(map(standing, replies or [state]))
