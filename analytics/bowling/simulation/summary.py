"""The headline figures of a run. Every simulation ends here, so this imports no pandas or matplotlib."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from analytics.bowling.engine.odds import RACK_COLUMNS, RackOutcomes, ScoreOdds
from analytics.bowling.game.rules import FRAMES
from analytics.bowling.game.scoring import PERFECT
from analytics.bowling.simulation.settings import Setup
from analytics.report.document import wrapped
from analytics.sim.statistics import Estimate, Mean, Ratio, number, percent, percent_or_odds
from analytics.support.text import counted

if TYPE_CHECKING:
    from analytics.sim.store.run import Run

_OUTCOMES = ("strikes", "spares", "tens", "opens")
_MARKS = (150, 200, 250, PERFECT)


@dataclass(frozen=True, repr=False)
class BowlingSummary:
    """The rates are shares of the ten frames, without fill racks."""

    run: Path
    setup: Setup
    games: int
    complete: bool
    mean_score: Estimate
    strike_rate: Estimate
    spare_rate: Estimate
    ten_rate: Estimate | None  # cleared by a third ball; None if the rules have none
    open_rate: Estimate
    odds: ScoreOdds = field(compare=False)
    achieved: Estimate | None = None  # the figure that it played for, unless that was the score

    @property
    def deals(self) -> int:
        return self.games * FRAMES

    @property
    def rates(self) -> dict[str, Estimate]:
        """The outcomes that the rules allow, by name."""
        tens = {"Third-ball tens": self.ten_rate} if self.ten_rate else {}
        return {"Strikes": self.strike_rate, "Spares": self.spare_rate, **tens, "Open frames": self.open_rate}

    @property
    def at_least(self) -> dict[int, Estimate]:
        """The chances of reaching some round scores."""
        return {mark: self.odds.at_least(mark) for mark in _MARKS}

    @property
    def marks(self) -> dict[str, str]:
        """The same as text."""
        return {
            f"{mark} or more" if mark < PERFECT else f"A perfect {mark}": percent_or_odds(chance)
            for mark, chance in self.at_least.items()
        }

    @property
    def figures(self) -> dict[str, str]:
        """Each figure as text, led by the one that the run played for."""
        lead = {}
        if self.achieved:
            measure = self.setup.measure
            lead[measure.figure] = percent(self.achieved) if measure.is_chance else number(self.achieved, 2)
        rates = {name: percent(rate) for name, rate in self.rates.items()}
        return lead | {"Mean score": number(self.mean_score)} | rates

    @property
    def caveat(self) -> str | None:
        if not self.achieved:
            return None
        return (
            f"It played{self.setup.measure.playing}, not for the score, so its mean score is not the best "
            "that can be had."
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "run": str(self.run),
            "deals": self.deals,
            "games": self.games,
            "complete": self.complete,
            "rules": self.setup.rules.to_json(),
            "policy": self.setup.policy,
            "objective": self.setup.objective,
            "seed": self.setup.seed,
            "upper_bound": self.setup.upper_bound,
            "played_for": self.setup.measure.name,
            "achieved": (self.achieved or self.mean_score).to_json(),
            "mean_score": self.mean_score.to_json(),
            "strike_rate": self.strike_rate.to_json(),
            "spare_rate": self.spare_rate.to_json(),
            "ten_rate": self.ten_rate.to_json() if self.ten_rate else None,
            "open_rate": self.open_rate.to_json(),
            "at_least": {str(mark): chance.to_json() for mark, chance in self.at_least.items()},
        }

    def __repr__(self) -> str:
        deals = "given deals" if self.setup.deals_from else "deals"
        intervals = "with 95% intervals" if self.games > 1 else "too few for intervals"
        return "\n".join(
            [
                f"Bowling Solitaire, {self.setup.rules.name} rules, {self.setup.player}",
                f"{self.deals:,} {deals} in {counted(self.games, 'game')}"
                f"{'' if self.complete else ' so far'}, {intervals}:",
                *(f"  {name:<17}{figure}" for name, figure in (self.figures | self.marks).items()),
                "The rates are over frames 1 to 10, and leave out the tenth frame's fill racks.",
                *([wrapped(self.caveat)] if self.caveat else []),
            ]
        )


def bowling_run(run: Run | str | PathLike[str]) -> Run:
    """A run or its folder, refused unless it holds games of bowling."""
    from analytics.sim.store.run import run_of

    return run_of(run, "bowling", "bowling")


def _odds(run: Run, setup: Setup) -> ScoreOdds:
    """Games are counted if their racks may not be independent.

    A user's policy can see the score, and given deals may be in any order.
    """
    if setup.function or setup.deals_from:
        batches = run.batches("games", ["score"])
        return ScoreOdds.of_games(
            np.sum([np.bincount(b["score"], minlength=PERFECT + 1) for b in batches], 0)
        )
    outcomes = RackOutcomes(setup.rules)
    for racks in run.batches("frames", RACK_COLUMNS):
        outcomes.add(racks)
    return outcomes.odds()


def summarize(run: Run | str | PathLike[str]) -> BowlingSummary:
    """The mean score of a bowling run, or of its folder, the rate of each outcome and the odds of each score.

    >>> from analytics.bowling import simulate
    >>> summarize(simulate(100, policy="greedy").path).games
    10
    """
    run = bowling_run(run)
    setup = Setup.of(run.settings)
    score = Mean()
    measure = setup.measure
    outcomes = {name: Ratio() for name in (*_OUTCOMES, measure.column)}
    for games in run.batches("games", ["score", *outcomes]):
        score.add(games["score"])
        for name, ratio in outcomes.items():
            ratio.add(games[name], np.full(len(games[name]), FRAMES))
    achieved = outcomes[measure.column].share() if measure.is_chance else outcomes[measure.column].mean()
    return BowlingSummary(
        run=run.path,
        setup=setup,
        games=score.count,
        complete=run.complete,
        mean_score=score.estimate(),
        strike_rate=outcomes["strikes"].share(),
        spare_rate=outcomes["spares"].share(),
        ten_rate=outcomes["tens"].share() if setup.rules.balls == 3 else None,
        open_rate=outcomes["opens"].share(),
        odds=_odds(run, setup),
        achieved=achieved if measure.column != "score" else None,
    )
