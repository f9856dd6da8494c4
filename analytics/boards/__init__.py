"""Hold That Line, Cutting Corners and Springerle, and exact analysis of any game like them."""

from analytics.boards.analysis.search import UnsolvedError
from analytics.boards.analysis.solution import Choice, MoveValue, Solution
from analytics.boards.analysis.solver import Solver, solve
from analytics.boards.game import Game
from analytics.boards.games import CuttingCorners, HoldThatLine, Springerle, make_game
from analytics.boards.position import Position
from analytics.boards.shapes import Shape

__all__ = [
    "Choice",
    "CuttingCorners",
    "Game",
    "HoldThatLine",
    "MoveValue",
    "Position",
    "Shape",
    "Solution",
    "Solver",
    "Springerle",
    "UnsolvedError",
    "make_game",
    "solve",
]
