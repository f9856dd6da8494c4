"""Figures of several boards: a gallery of positions, the moves of one position, and a strategy as a tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from matplotlib.figure import Figure as Plot

from analytics.boards.drawing import BOARD, Canvas, Panel
from analytics.boards.game import Position
from analytics.boards.shapes import without_coordinates
from analytics.report.document import Figure
from analytics.report.plots import GREY, INK, WIDTH, plain, to_svg
from analytics.support.text import capitalised

if TYPE_CHECKING:
    from analytics.boards.analysis.solution import Solution
    from analytics.boards.analysis.strategy import Strategy, Tree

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


# The lengths of a tree, in inches.
_BOARD = 0.95
_COLUMN = 1.65
_ROW = 1.35
_MARGIN = 0.25


def tree_figure(strategy: Strategy) -> Plot:
    """Blue's strategy after the opening, in a game that red loses by moving last."""
    canvas, position = Canvas(_BOARD), strategy.position
    canvas.top = _draw(canvas, position, strategy.tree, f"blue {position.history[0]}", _MARGIN, canvas.top)
    return canvas.finished()


def _branches(position: Position, answers: Tree) -> Iterator[tuple[Position, Tree, str]]:
    """One reply of each kind with its answer: the position after them, the tree from there, and a caption."""
    for reply, *_ in position.alike(position.moves):
        if not answers[reply]:
            yield position.play(reply), {}, f"red {reply}\nand loses"
        for move, later in answers[reply].items():
            yield position.play([reply, move]), later, f"red {reply}\nblue {move}"


def _draw(canvas: Canvas, position: Position, answers: Tree, caption: str, left: float, top: float) -> float:
    """Draw a board with its first branch beside it and the others below that; return where they end."""
    shapes = without_coordinates(position.game.shapes(position))
    canvas.width = max(canvas.width, left + _BOARD + _MARGIN)
    canvas.top = top
    height = canvas.board(Panel(shapes), left, _BOARD)
    canvas.axes.text(
        left + _BOARD / 2, top + height, plain(caption), size=8, color=INK, ha="center", va="top"
    )
    below = top
    for branch in _branches(position, answers):
        fork = left + (_BOARD + _COLUMN) / 2
        across = [left + _BOARD, fork, fork, left + _COLUMN]
        down = [top + height / 2] * 2 + [below + height / 2] * 2
        canvas.axes.plot(across, down, color=GREY, linewidth=0.8)
        below = _draw(canvas, *branch, left + _COLUMN, below)
    return max(below, top + _ROW)
