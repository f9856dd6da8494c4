"""Figures of several boards: a gallery of positions, and the moves of one position by their value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from matplotlib.figure import Figure as Plot

from analytics.boards.drawing import BOARD, Canvas, Panel
from analytics.boards.game import Position
from analytics.boards.shapes import without_coordinates
from analytics.report.document import Figure
from analytics.report.plots import WIDTH, to_svg
from analytics.support.text import capitalised

if TYPE_CHECKING:
    from analytics.boards.analysis.solution import Solution

KEY = "Blue (solid) moves first, and red (dashed or hatched) second."

_COLUMNS, _MAX_PER_GROUP = 6, 24
_QUESTION_BOARD, _CHOICE_BOARD = 2.2, WIDTH / 7  # inches; two questions fit on a page


def gallery(positions: Sequence[tuple[Position, str]], caption: str, *, across: int) -> Figure:
    """Positions in rows, each over its label."""
    panels = []
    for position, label in positions:
        shapes = position.game.shapes(position)
        if across > 4:  # a small board has no space for its coordinates
            shapes = without_coordinates(shapes)
        panels.append(Panel(shapes, label))
    canvas = Canvas(WIDTH * min(len(positions) / across, 1))
    canvas.grid(panels, WIDTH / across)
    return Figure(to_svg(canvas.finished()), caption)


def solution_figure(solution: Solution) -> Plot:
    """The verdict on a position beside its best line, and then its moves."""
    position, game, line = solution.position, solution.position.game, solution.line
    canvas = Canvas()
    board = canvas.board(Panel(game.shapes(position.play(line))), 0, BOARD)
    left = BOARD + 0.2 if board else 0.05
    canvas.write(game.title, left=left, bold=True)
    for text in (
        capitalised(game.reading) + ".",
        position.history and f"After {' '.join(position.history)}.",
        solution.summary,
        bool(line) and f"A best line{', as drawn' if board else ''}: {solution.line_text}.",
        board and KEY,
        game.caveat,
    ):
        if text:
            canvas.write(text, left=left)
    canvas.top = max(canvas.top, board + 0.15)
    return moves_figure(solution, canvas)


def choices_figure(position: Position, moves: Sequence[str]) -> Plot:
    """The board, and under it each of these moves, so that one can be chosen without knowing the notation."""
    game, canvas = position.game, Canvas()
    shapes = game.shapes(position)
    canvas.top += canvas.board(Panel(shapes), (WIDTH - _QUESTION_BOARD) / 2, _QUESTION_BOARD) + 0.1
    backdrop = [shape for shape in shapes if shape.kind != "label"]
    canvas.grid([Panel(backdrop, move, game.move_shape(position, move)) for move in moves], _CHOICE_BOARD)
    return canvas.finished()


def moves_figure(solution: Solution, canvas: Canvas | None = None) -> Plot:
    """One solved move of each kind, by value, below whatever the canvas holds already."""
    position, game, canvas = solution.position, solution.position.game, canvas or Canvas()
    backdrop = [shape for shape in game.shapes(position) if shape.kind != "label"]
    for value, moves in solution.groups():
        canvas.write(solution.group_title(value), bold=True)
        if value is None:
            continue
        if not backdrop:
            canvas.write(" ".join(moves))
            continue
        classes, panels = position.alike(moves), []
        for move, *alike in classes[:_MAX_PER_GROUP]:
            caption = f"{move}\nand {len(alike)} alike" if alike else move
            panels.append(Panel(backdrop, caption, game.move_shape(position, move)))
        canvas.grid(panels, WIDTH / _COLUMNS)
        if undrawn := sum(map(len, classes[_MAX_PER_GROUP:])):
            canvas.write(f"And {undrawn:,} more, not drawn.")
    return canvas.finished()
