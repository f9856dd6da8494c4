"""A strategy drawn as a tree of boards, from left to right."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from analytics.boards.analysis.strategy import Strategy, Tree
from analytics.boards.drawing import Canvas, Panel
from analytics.boards.game import Position
from analytics.boards.shapes import without_coordinates
from analytics.report.plots import GREY, INK, plain

# In inches.
_BOARD = 0.95
_COLUMN = 1.65
_ROW = 1.35
_MARGIN = 0.25


def tree_figure(strategy: Strategy) -> Figure:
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
