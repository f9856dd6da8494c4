"""The Last Word's plots. Importing this loads matplotlib."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analytics.lastword.coaching.figures import cell_map, heat
from analytics.report.plots import BLUE, RED, SMALL, new_figure, new_plot, plain
from analytics.sim.statistics import Estimate

_HEADROOM = 1.3  # of the highest mean; a wider interval runs off the plot, and does not flatten the curves


def cell_maps(played: np.ndarray, points: np.ndarray) -> Figure:
    """How often each cell is played, as a share of games, beside the mean score of a move there."""
    figure = new_figure(height=3.7)
    left, right = figure.subplots(1, 2)
    cell_map(left, 100 * played, SMALL - 2)
    cell_map(right, points, SMALL - 2)
    left.set_title("Games in which it is played (%)")
    right.set_title("Mean score of a move there")
    return figure


def letter_map(shares: np.ndarray, spans: Sequence[str], alphabet: str) -> Figure:
    """Each letter's share of the moves in each span of turns, most played first."""
    order = np.argsort(-shares[-1], kind="stable")
    figure, axes = new_plot(height=1.0 + 0.27 * len(spans))
    heat(axes, 100 * shares[:, order], SMALL - 2)
    axes.set_xticks(np.arange(len(order)) + 0.5, [alphabet[letter] for letter in order])
    axes.set_yticks(np.arange(len(spans)) + 0.5, spans)
    axes.set_ylabel("Turns")
    axes.set_title("Share of moves (%)")
    return figure


def scores_by_turn(players: Mapping[str, Mapping[int, Estimate]]) -> Figure:
    figure, axes = new_plot()
    for (name, turns), colour, dashes in zip(players.items(), (BLUE, RED), ("-", "--"), strict=False):
        figures = np.array([(mean.estimate, mean.low, mean.high) for mean in turns.values()], float)
        means, lows, highs = figures.reshape(-1, 3).T
        axes.fill_between(list(turns), lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.plot(list(turns), means, dashes, color=colour, label=plain(name), marker="." * (len(turns) < 9))
    highest = max((mean.estimate for turns in players.values() for mean in turns.values()), default=0)
    top = min(axes.get_ylim()[1], _HEADROOM * highest) or 1
    axes.set(xlabel="Turn", ylabel="Mean score of the move", ylim=(0, top))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    axes.legend()
    return figure


def game_lengths(counts: np.ndarray) -> Figure:
    figure, axes = new_plot(height=2.4)
    lengths = np.flatnonzero(counts)
    axes.bar(lengths, counts[lengths] / counts.sum(), color=BLUE, width=0.85)
    axes.set(xlabel="Moves in the game", ylabel="Games")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    return figure
