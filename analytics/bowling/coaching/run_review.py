"""The review of a run: every decision graded against exact play, and where its policy goes wrong."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from analytics.bowling.coaching.advice import rate
from analytics.bowling.coaching.reasons import KINDS, THRESHOLDS, kind_of
from analytics.bowling.coaching.review import Comparison
from analytics.bowling.engine.objectives import ValueTable
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.cards import DECK, Deal, Play, card_names
from analytics.bowling.game.position import position_svg
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.scoring import Pending, Stage
from analytics.bowling.notation.cards import parse_plays
from analytics.bowling.simulation.deals import row_cards
from analytics.bowling.simulation.summary import BowlingSummary, bowling_run, summarize
from analytics.coach.grades import ErrorKind, ErrorTotal, by_kind
from analytics.coach.review import PICTURED
from analytics.errors import RunError
from analytics.report.document import (
    Block,
    Code,
    Data,
    Document,
    Figure,
    Notice,
    Paragraph,
    Table,
    block_texts,
)
from analytics.report.style import own_style
from analytics.sim.pool import in_order
from analytics.sim.progress import Listener, Pace
from analytics.sim.statistics import Estimate, Mean, independent_difference, non_negative, number, with_margin
from analytics.sim.store.run import Run, read_rows
from analytics.sim.tables import between, to_numpy
from analytics.support.text import capitalised, counted

COSTLIEST = 100  # errors that are kept one by one
_BATCH_GAMES = 20
_COLUMNS = ("game", "frame", "pending", "pins", "piles", "plays")

_LISTED = 10
_METHOD = (
    "A play is written pile:pins. Its cost is the fall in the expected final score against the best play, "
    "for a player who cannot see the face-down cards; a play that ties with the best loses nothing. The "
    "luck-adjusted score is what best play expects from random deals, less the errors. It estimates the "
    "same thing as the mean score, without the luck of the cards. Figures in brackets are 95% intervals "
    "over games, and that of the luck-adjusted score includes the sampling error of the value table."
)


@dataclass(frozen=True)
class WrongPlay(Comparison):
    game: int
    cost: float
    kind: ErrorKind

    def to_json(self) -> dict[str, Any]:
        grade = THRESHOLDS.grade(self.cost)
        return {
            "game": self.game,
            **super().to_json(),
            "cost": self.cost,
            "grade": grade,
            "kind": self.kind.name,
        }


class GradedGames(NamedTuple):
    """The errors of some consecutive games."""

    games: range
    decisions: int  # those with a choice
    errors: list[WrongPlay]


@dataclass
class ErrorCost:
    """How many errors of one sort were made, and what they cost in each game."""

    count: int = 0
    per_game: Mean = field(default_factory=Mean)

    def add(self, errors: list[WrongPlay], games: range) -> None:
        self.count += len(errors)
        places = np.array([error.game - games.start for error in errors], int)
        self.per_game.add(np.bincount(places, [error.cost for error in errors], len(games)))

    @property
    def estimate(self) -> Estimate:
        """The points lost a game. No interval reaches below 0, as no error gains."""
        return non_negative(self.per_game.estimate())

    def to_json(self) -> dict[str, Any]:
        return {"count": self.count, "cost": self.per_game.total, "per_game": self.estimate.to_json()}


def _batches(run: Run) -> Iterator[pa.Table]:
    for rows in read_rows(run, "frames", _COLUMNS):
        games = to_numpy(rows["game"])
        for first in range(games[0], games[-1] + 1, _BATCH_GAMES):
            yield between(rows, first, first + _BATCH_GAMES)


@cache
def _play(word: str) -> Play:
    return parse_plays(word)[0]


def _grade(table: ValueTable, rows: pa.Table) -> GradedGames:
    from analytics.bowling.engine.solver import rate_plays

    rules, racks = table.rules, rows.to_pydict()
    games = range(racks["game"][0], racks["game"][-1] + 1)
    stages = [
        Stage(frame, Pending(owed)) for frame, owed in zip(racks["frame"], racks["pending"], strict=True)
    ]
    objectives = {stage: table.objective(stage.frame, stage.pending) for stage in set(stages)}
    cards = [
        row_cards(pins, "", piles, rules) for pins, piles in zip(racks["pins"], racks["piles"], strict=True)
    ]
    plays = [[_play(word) for word in text.split()] for text in racks["plays"]]
    deals = np.frombuffer(b"".join(cards), np.uint8).reshape(-1, len(DECK))
    rated = rate_plays(rules, [objectives[stage] for stage in stages], deals, plays)

    costs = rated.best_value - rated.played
    errors = []
    started = -1
    for at in np.flatnonzero(costs > 0):
        number, step = rated.rack[at], rated.step[at]
        if number != started:
            started = number
            rack = Rack.start(Deal.split(cards[number], rules.piles), rules, stages[number])
        for play in plays[number][len(rack.steps) : step]:
            rack = rack.play(play)
        position, played, best = rack.position, plays[number][step], rated.best[at]
        kind = kind_of(position, played, best)
        errors.append(WrongPlay(position, played, best, racks["game"][number], float(costs[at]), kind))
    return GradedGames(games, int((rated.plays > 0).sum()), errors)


@dataclass(repr=False)
class RunReview:
    """Every decision of a run, graded against exact play for the score. Costs are in points."""

    summary: BowlingSummary
    table: ValueTable
    graded: int = 0  # decisions
    total: ErrorCost = field(default_factory=ErrorCost)
    by_kind: defaultdict[ErrorKind, ErrorCost] = field(default_factory=lambda: defaultdict(ErrorCost))
    by_ball: defaultdict[int, ErrorCost] = field(default_factory=lambda: defaultdict(ErrorCost))
    decisions: tuple[WrongPlay, ...] = ()  # the `COSTLIEST`, worst first

    def add(self, graded: GradedGames) -> None:
        games, errors = graded.games, graded.errors
        self.graded += graded.decisions
        self.total.add(errors, games)
        for kind in KINDS:
            self.by_kind[kind].add([error for error in errors if error.kind is kind], games)
        for ball in range(1, self.table.rules.balls + 1):
            self.by_ball[ball].add([error for error in errors if error.position.ball == ball], games)
        self.decisions = tuple(heapq.nlargest(COSTLIEST, [*self.decisions, *errors], lambda each: each.cost))

    @property
    def errors_per_game(self) -> Estimate:
        return self.total.estimate

    @property
    def expected(self) -> float:
        """The mean score of best play, by the value table."""
        return float(self.table.expected(1, Pending.NONE))

    @property
    def luck_adjusted_score(self) -> Estimate:
        """The score less its luck, which is `expected` less the errors. It has the table's error too."""
        expected = with_margin(self.expected, self.table.error)
        return independent_difference(expected, self.total.per_game.estimate()).mean

    @property
    def kinds(self) -> tuple[ErrorTotal, ...]:
        """The kinds of error that were made, the costliest first, each with its cost over the whole run."""
        costs = self.by_kind.items()
        return by_kind(
            ErrorTotal(kind, cost.count, cost.per_game.total) for kind, cost in costs if cost.count
        )

    @property
    def verdict(self) -> str:
        player, decisions = capitalised(self.summary.setup.player), counted(self.graded, "decision")
        score = f"Its luck-adjusted score is {number(self.luck_adjusted_score)}"
        if not self.total.count:
            return f"{player} made a best play in each of {decisions}. {score}."
        return (
            f"{player} loses {number(self.errors_per_game, 2)} points a game to exact play, by "
            f"{counted(self.total.count, 'error')} in {decisions}. {score}, "
            f"where best play expects {self.expected:.{self.table.decimals}f}; its mean score was "
            f"{number(self.summary.mean_score)}. Its costliest kind of error is {self.kinds[0].kind.title}."
        )

    def to_json(self, *, top: int = 0) -> dict[str, Any]:
        """With the `top` costliest decisions; 0 lists all that are kept."""
        return {
            "game": "bowling",
            "run": str(self.summary.run),
            "games": self.summary.games,
            "complete": self.summary.complete,
            **self.summary.setup.to_json(),
            "summary": self.verdict,
            "errors_per_game": self.errors_per_game.to_json(),
            "luck_adjusted_score": self.luck_adjusted_score.to_json(),
            "mean_score": self.summary.mean_score.to_json(),
            "expected": self.expected,
            "decisions_graded": self.graded,
            "decisions_wrong": self.total.count,
            "kinds": [total.to_json() | self.by_kind[total.kind].to_json() for total in self.kinds],
            "balls": [{"ball": ball} | cost.to_json() for ball, cost in self.by_ball.items()],
            "decisions": [error.to_json() for error in self.decisions[: top or None]],
        }

    def text(self, *, top: int = 0) -> str:
        """With the `top` costliest decisions listed, by default ten, and the worst one drawn."""
        blocks: list[Block] = [Paragraph(self._subtitle), *self._opening(), *self._tables(top or _LISTED)]
        for error in self.decisions[:1]:
            blocks += [Paragraph(f"The costliest: {self._caption(error)}"), Code(str(error.position))]
        return "\n\n".join(block_texts(blocks))

    def blocks(self) -> Iterator[Block]:
        """As a section of a report."""
        yield from self._opening()
        if self.kinds:
            yield self._plot()
        yield from self._tables(_LISTED)
        for error in self.decisions[:PICTURED]:
            cards = [
                card_names(part) for part in (error.position.pins, error.position.tops, error.position.unseen)
            ]
            data = Data(
                ("pins", "tops", "unseen", "played", "best", "cost"),
                [(*cards, error.played, error.best, error.cost)],
            )
            yield Figure(position_svg(error.position, error.best), self._caption(error, marked=True), data)
        yield Paragraph(_METHOD)

    @own_style()
    def document(self) -> Document:
        return Document("Review of a run of Bowling Solitaire", list(self.blocks()), self._subtitle)

    def __repr__(self) -> str:
        return self.text()

    @property
    def _subtitle(self) -> str:
        summary = self.summary
        games = counted(summary.games, "game") + ("" if summary.complete else " so far")
        return f"Bowling Solitaire, {summary.setup.rules.name} rules, {summary.setup.player}: {games}"

    def _opening(self) -> Iterator[Block]:
        setup = self.summary.setup
        yield Paragraph(self.verdict)
        if self.summary.achieved:
            yield Notice(f"It played{setup.measure.playing}, but is graded here by what it loses in score.")
        if setup.deals_from:
            yield Notice(
                "Its deals were given. The errors are those on these deals, which may not be typical."
            )

    def _tables(self, top: int) -> Iterator[Block]:
        if not self.kinds:
            return
        by_title = {capitalised(total.kind.title): self.by_kind[total.kind] for total in self.kinds}
        yield _costs_table("Kind of error", by_title, "The errors by kind, the costliest first.")
        yield Paragraph(f"Against {self.kinds[0].kind.title}: {self.kinds[0].kind.rule}")
        by_ball = {str(ball): cost for ball, cost in self.by_ball.items()}
        yield _costs_table("Ball", by_ball, "The errors by ball.")
        rows = [
            (
                str(error.game),
                error.position.stage.label,
                str(error.position.ball),
                str(error.played),
                str(error.best),
                f"{error.cost:.2f}",
                error.kind.title,
            )
            for error in self.decisions[:top]
        ]
        header = ("Game", "Frame", "Ball", "Played", "Best", "Cost", "Kind")
        yield Table(header, rows, "rrrllrl", "The costliest decisions. Games count from 0.")

    def _plot(self) -> Figure:
        from analytics.report.plots import BLUE, INK, new_rows, to_svg

        costs = {total.kind.title: self.by_kind[total.kind].estimate for total in self.kinds}
        figure, axes = new_rows([capitalised(title) for title in costs])
        for row, cost in enumerate(costs.values()):
            axes.barh(row, cost.estimate, 0.7, color=BLUE, alpha=0.55)
            if cost.low is not None and cost.high is not None:
                axes.plot([cost.low, cost.high], [row, row], color=INK, linewidth=1.2)
        axes.set_xlabel("Points lost a game")
        data = Data.of_estimates("kind", costs)
        return Figure(to_svg(figure), "What each kind of error costs, with its 95% interval.", data)

    def _caption(self, error: WrongPlay, *, marked: bool = False) -> str:
        moves = rate(error.position, table=self.table).moves
        why = next(choice.why for choice in moves if choice.play == error.played)
        return f"Game {error.game}. {error.caption(f'{error.cost:.2f} points', marked=marked)} {why}"


def _costs_table(heading: str, costs: dict[str, ErrorCost], caption: str) -> Table:
    rows = [(name, f"{cost.count:,}", number(cost.estimate, 2)) for name, cost in costs.items()]
    return Table((heading, "Errors", "Points lost a game"), rows, caption=caption)


def review_run(
    run: Run | str | PathLike[str],
    *,
    games: int | None = None,
    workers: int | None = None,
    progress: Listener | None = None,
) -> RunReview:
    """Grade every decision of a run, or of its first so many `games`, against exact play for the score.

    >>> from analytics.bowling import simulate
    >>> review_run(simulate(100, policy="optimal")).errors_per_game.estimate
    0.0
    """
    run = bowling_run(run)
    run = run if games is None else run.first(games)
    summary = summarize(run)
    if summary.setup.upper_bound:
        raise RunError(
            f"{run.path} was played with the hidden cards in view, so it cannot be graded against play "
            "without them."
        )
    rules = summary.setup.rules
    table = ValueTable.from_json(rules, run.settings) if run.settings.get("values") else value_table(rules)
    review, pace = RunReview(summary, table), Pace(run.count, "errors a game", progress)
    for graded in in_order(partial(_grade, table), _batches(run), workers):
        review.add(graded)
        pace.report(graded.games.stop, review.errors_per_game)
    return review
