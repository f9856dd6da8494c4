"""The plots of a bowling report, each as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, NullLocator

from analytics.bowling.findings.statistics import PERFECT, Scores
from analytics.bowling.game.cards import PLACES
from analytics.report.plots import (
    BLUE,
    COLOURS,
    FAINT,
    GOLD,
    GREY,
    HEAT,
    INK,
    RED,
    SKY,
    SMALL,
    new_figure,
    new_plot,
    new_rows,
    plain,
    to_svg,
)
from analytics.sim.statistics import Estimate, Ratio

_DASHES = ("-", "--", "-.", ":")
_PERCENT = "{x:.0%}"
_OUTCOMES = {  # the colours of a bar and of its label
    "Strikes": (BLUE, "white"),
    "Spares": (SKY, INK),
    "Third-ball tens": (GOLD, INK),
    "Open frames": (FAINT, INK),
}
_LEAST_LABELLED_SHARE = 0.06
_RAREST = 1e-6  # chance that is plotted


def _percent_axis(axes: Axes, label: str) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(_PERCENT)
    axes.set_ylabel(label)
    axes.grid(axis="y")


def _line_with_interval(axes: Axes, estimates: Mapping[int, Estimate]) -> None:
    values, lows, highs = np.array([astuple(each) for each in estimates.values()], float).T
    axes.fill_between(list(estimates), lows, highs, color=SKY, alpha=0.5, linewidth=0)
    axes.plot(list(estimates), values, color=BLUE, linewidth=1.2)


def score_histogram(scores: Scores, mean: float, mark: int) -> str:
    """Bars from `mark` up are darker."""
    width = 5 if scores.games >= 2_000 else 10
    starts = np.arange(scores.lowest // width * width, scores.highest + 1, width)
    shares = np.add.reduceat(scores.counts, starts) / scores.games
    figure, axes = new_plot(height=2.7)
    axes.bar(starts, shares, width * 0.88, align="edge", color=[BLUE if at >= mark else SKY for at in starts])
    axes.axvline(mean, color=RED, linewidth=1.2)
    above = axes.get_xaxis_transform()
    axes.text(mean, 1.02, f"mean {mean:.1f}", transform=above, ha="center", color=RED, fontsize=SMALL)
    axes.set_xlim(0, PERFECT + width)
    axes.set_xlabel(f"Score, in steps of {width}")
    _percent_axis(axes, "Share of games")
    return to_svg(figure)


def chances_of_scores(runs: Mapping[str, np.ndarray]) -> str:
    columns = 3 if max(map(len, runs)) <= 20 else 1
    figure, axes = new_plot(height=2.7 + 0.2 * len(runs) / columns)
    for at, chances in enumerate(runs.values()):
        axes.plot(chances, color=COLOURS[at % len(COLOURS)], linestyle=_DASHES[at % len(_DASHES)])
    axes.set_xlim(0, PERFECT)
    axes.set_xlabel("Score")
    _percent_axis(axes, "Chance of at least that score")
    figure.legend(
        axes.lines, [plain(fill(name, 80)) for name in runs], loc="outside lower center", ncols=columns
    )
    return to_svg(figure)


def odds_of_scores(at_least: Mapping[int, Estimate]) -> str:
    """On a logarithmic scale, as far as the scores that have a chance."""
    possible = {score: chance for score, chance in at_least.items() if chance.estimate >= _RAREST}
    rarest = min(chance.estimate for chance in possible.values())
    figure, axes = new_plot(height=2.7)
    _line_with_interval(axes, possible)
    axes.set(yscale="log", xlim=(0, PERFECT), ylim=(min(rarest / 2, 0.05), 1.5), xlabel="Score")
    axes.set_ylabel("Odds of at least that score")
    axes.yaxis.set_major_locator(LogLocator(numticks=10))
    axes.yaxis.set_major_formatter(lambda chance, _: f"1 in {1 / chance:,.0f}")
    axes.yaxis.set_minor_locator(NullLocator())
    axes.grid(axis="y")
    return to_svg(figure)


def outcomes(runs: Mapping[str, Mapping[str, Estimate]]) -> str:
    """A bar for each run, divided as its frames end."""
    figure, axes = new_rows(list(runs))
    reached = np.zeros(len(runs))
    for outcome, (colour, ink) in _OUTCOMES.items():
        shares = [rates[outcome].estimate if outcome in rates else 0 for rates in runs.values()]
        if any(shares):
            bars = axes.barh(range(len(runs)), shares, 0.7, reached, color=colour, label=outcome)
            labels = [f"{share:.0%}" if share >= _LEAST_LABELLED_SHARE else "" for share in shares]
            axes.bar_label(bars, labels, label_type="center", color=ink, size=SMALL)
            reached += shares
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(_PERCENT)
    figure.legend(loc="outside upper right", ncols=len(_OUTCOMES), handlelength=1, columnspacing=1.2)
    return to_svg(figure)


def pins_by_ball(spreads: Sequence[np.ndarray]) -> str:
    figure = new_figure(height=2.1)
    panels = figure.subplots(1, len(spreads), sharey=True, squeeze=False)[0]
    for ball, (axes, counts) in enumerate(zip(panels, spreads, strict=True), 1):
        axes.bar(range(len(counts)), counts / counts.sum(), color=BLUE)
        axes.set_xticks(range(0, len(counts), 2))
        axes.set_title(f"Ball {ball}")
        axes.set_xlabel("Pins felled")
        _percent_axis(axes, "Share of rolls" if ball == 1 else "")
    return to_svg(figure)


def _rack(axes: Axes, shares: Mapping[int, float], most: float) -> None:
    for pin, (row, across) in PLACES.items():
        x, y, depth = across / 2, row * 0.87, shares[pin] / most
        ink = "white" if depth > 0.68 else INK
        axes.add_patch(Circle((x, y), 0.45, facecolor=HEAT(depth), edgecolor=GREY, linewidth=0.5))
        axes.text(x, y - 0.09, f"{shares[pin]:.0%}", ha="center", va="center", color=ink, weight="bold")
        axes.text(x, y + 0.21, str(pin), ha="center", va="center", color=ink, size=8)
    axes.set(xlim=(-2.1, 2.1), ylim=(-0.5, 3.1), aspect="equal")
    axes.set_axis_off()


def pins_standing(racks: Mapping[str, Mapping[int, Ratio]]) -> str:
    figure = new_figure(3.0 * len(racks), 2.7)
    panels = figure.subplots(1, len(racks), squeeze=False)[0]
    shares = [{pin: ratio.amount / ratio.cases for pin, ratio in each.items()} for each in racks.values()]
    most = max(max(each.values()) for each in shares)
    for axes, title, standing in zip(panels, racks, shares, strict=True):
        _rack(axes, standing, most)
        axes.set_title(title)
    return to_svg(figure)


def strike_chances(shares: np.ndarray) -> str:
    """The share of deals in each of some equal steps of the chance, from 0 to 1."""
    step = 1 / len(shares)
    figure, axes = new_plot(height=2.4)
    axes.bar((np.arange(len(shares)) + 0.5) * step, shares, 0.88 * step, color=BLUE)
    axes.set(xlim=(0, 1), xlabel="Exact chance of a strike")
    axes.xaxis.set_major_formatter(_PERCENT)
    _percent_axis(axes, "Share of deals")
    return to_svg(figure)


def convergence(running: Mapping[int, Estimate]) -> str:
    games = list(running)
    figure, axes = new_plot(height=2.3)
    _line_with_interval(axes, running)
    axes.axhline(running[games[-1]].estimate, color=GREY, linewidth=0.7, linestyle="--")
    axes.set(xscale="log", xlim=(games[0], games[-1]), xlabel="Games played", ylabel="Mean score so far")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if games[-1] <= 1_000 else (1,)))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    return to_svg(figure)
