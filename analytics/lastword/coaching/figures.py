"""The heat map of a grid, and the chart of a game. Importing this loads matplotlib."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analytics.lastword.game.grid import COLUMNS, EMPTY, NUMBERS, SIZE, Grid
from analytics.lastword.game.rules import Play
from analytics.report.plots import BLUE, FAINT, GOLD, GREY, HEAT, INK, RED, SMALL, new_figure, new_plot

_DARK = 0.6  # of the colour scale; above it, labels are white
_HALF_SHADE = 15  # the cost, in points, that makes a cell half as dark

ByCell = Sequence[Sequence[int | None]]  # by row and column


def best_scores(grid: Grid, scores: ByCell, top: Play | None) -> Figure:
    """The best score of each cell. With no `top` move, the game is over."""
    figure, axes = new_plot(5.4, 4.8)
    mesh = cell_map(axes, np.array(scores, float))
    figure.colorbar(mesh, ax=axes, label="Best score", shrink=0.8, ticks=MaxNLocator(integer=True))
    _add_letters(axes, grid, top)
    axes.set_title(
        f"Best score of each cell; top score {top.move} for {top.score}" if top else "The game is over"
    )
    return figure


def least_costs(grid: Grid, costs: ByCell, strongest: Play) -> Figure:
    """What the strongest move in each cell costs. The cheaper, the darker."""
    figure, axes = new_plot(4.8, 5.0)
    values = np.array(costs, float)
    cell_map(axes, values, shades=100 * 0.5 ** (values / _HALF_SHADE))
    _add_letters(axes, grid, strongest)
    axes.set_title(f"Strongest move: {strongest.move} for {strongest.score}")
    axes.set_xlabel("Points given up by the best move in each cell")
    return figure


def _add_letters(axes: Axes, grid: Grid, marked: Play | None) -> None:
    for cell, letter in enumerate(grid.letters):
        if letter != EMPTY:
            row, column = divmod(cell, SIZE)
            axes.add_patch(
                Rectangle((column, row), 1, 1, facecolor="#f6efdc", edgecolor=FAINT, linewidth=0.5)
            )
            axes.text(column + 0.5, row + 0.5, letter, ha="center", va="center", color=INK, weight="bold")
    if marked:
        row, column = divmod(NUMBERS[marked.move.cell], SIZE)
        axes.add_patch(
            Rectangle((column, row), 1, 1, fill=False, edgecolor=GOLD, linewidth=2.5, clip_on=False)
        )


def cell_map(axes: Axes, values: np.ndarray, size: int = SMALL, shades: np.ndarray | None = None) -> QuadMesh:
    mesh = heat(axes, values.reshape(SIZE, SIZE), size, shades)
    centres = np.arange(SIZE) + 0.5
    axes.set_xticks(centres, list(COLUMNS))
    axes.set_yticks(centres, [str(row + 1) for row in range(SIZE)])
    axes.set_aspect("equal")
    return mesh


def heat(axes: Axes, values: np.ndarray, size: int, shades: np.ndarray | None = None) -> QuadMesh:
    """Labelled squares, the first row at the top. NaN is left white, and `shades` default to the values."""
    shades = values if shades is None else shades
    most = max(float(np.nan_to_num(shades).max()), 1)
    mesh = axes.pcolormesh(shades, cmap=HEAT, vmin=0, vmax=most)
    for count, rule in zip(values.shape, (axes.axhline, axes.axvline), strict=True):
        for at in range(count + 1):
            rule(at, color=FAINT, linewidth=0.5, clip_on=False, zorder=1)
    for (row, column), value in np.ndenumerate(values):
        if not np.isnan(value):
            colour = "white" if shades[row, column] > _DARK * most else INK
            axes.text(column + 0.5, row + 0.5, f"{value:.0f}", ha="center", va="center", c=colour, size=size)
    axes.invert_yaxis()
    axes.xaxis.tick_top()
    axes.tick_params(length=0, labelcolor=GREY)
    axes.spines[:].set_visible(False)
    return mesh


def course(leads: Sequence[int], chances: Sequence[float], whose: str, turning: int | None) -> Figure:
    """Both are by the number of moves made. `whose` begins the titles, as "Your" does."""
    figure = new_figure(height=4.2)
    upper, lower = figure.subplots(2, 1, sharex=True)
    upper.axhline(0, color=GREY, linewidth=0.8)
    upper.plot(range(len(leads)), leads, color=BLUE)
    upper.set(title=f"{whose} lead", ylabel="Points")
    lower.axhline(0.5, color=GREY, linewidth=0.8)
    lower.plot(range(len(chances)), chances, color=BLUE, clip_on=False)
    lower.set(title=f"{whose} chance of winning", xlabel="Moves made", ylim=(0, 1))
    lower.yaxis.set_major_formatter(PercentFormatter(1))
    lower.xaxis.set_major_locator(MaxNLocator(integer=True))
    if turning is not None:
        upper.axvline(turning, color=RED, linewidth=1, linestyle="--")
        lower.axvline(turning, color=RED, linewidth=1, linestyle="--", label=f"Turning point: move {turning}")
        lower.legend(fontsize=SMALL)
    return figure
