"""The distribution of a game's score, from the outcomes of single racks.

Racks are independent given their stage, unless the player looks at the score. So a game is a Markov chain,
and the distribution of its score is a convolution of its racks' outcomes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import PERFECT, SECOND_FILL, Pending, Stage, pin_weights
from analytics.sim.statistics import Estimate, proportion, share_of
from analytics.support.options import whole_number

if TYPE_CHECKING:
    import pandas as pd

RACK_COLUMNS = ("frame", "pending", "cleared_by", "ball1", "ball2", "ball3")
SCORES = 331  # from 0 to twelve strikes on top of a double
_RACK_POINTS = 31  # from 0 to a strike on top of a double
_ENDINGS = 4  # not cleared, or cleared by one of three balls
_NEARLY_SURE = 1 - 1e-9  # beyond this, rounding errors swamp what is left of a chance


def points_per_pin(rules: Rules) -> np.ndarray:
    """`pin_weights` as a table, by frame, pending bonus and ball."""
    points = np.zeros((SECOND_FILL + 1, len(Pending), 3), np.int64)
    for frame, pending in np.ndindex(points.shape[:2]):
        weights = pin_weights(rules, frame, Pending(pending))
        points[frame, pending, : len(weights)] = weights
    return points


def _added(chances: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The distribution of the sum of two independent scores."""
    return np.convolve(chances, others)[:SCORES]


def _no_points() -> np.ndarray:
    return (np.arange(SCORES) == 0).astype(float)


def tails(chances: np.ndarray) -> np.ndarray:
    """Along the last axis: the chance of each score or more."""
    return chances[..., ::-1].cumsum(axis=-1)[..., ::-1]


@dataclass(frozen=True, repr=False)
class Chances:
    """One for each score, with the variance of its estimate. Without variances, they are counted shares."""

    games: int
    estimates: np.ndarray
    variances: np.ndarray | None = None

    def __call__(self, score: int) -> Estimate:
        score = whole_number(score, "A score", 0, PERFECT)
        chance = float(self.estimates[score])
        if self.variances is None:
            return proportion(chance * self.games, self.games)
        if chance > _NEARLY_SURE:
            return proportion(self.games, self.games)
        return share_of(chance, float(self.variances[score]), self.games)


@dataclass(frozen=True, repr=False)
class ScoreOdds:
    """The chances of a game's score, with 95% intervals: `exactly(300)`, `at_least(200)`."""

    exactly: Chances
    at_least: Chances

    @classmethod
    def of_games(cls, counts: np.ndarray) -> ScoreOdds:
        """From the number of games with each score."""
        games = int(counts.sum())
        return cls(Chances(games, counts / games), Chances(games, tails(counts) / games))

    @property
    def is_counted(self) -> bool:
        return self.exactly.variances is None

    def to_frame(self) -> pd.DataFrame:
        """By score: the chances `exactly` and `at_least`, each with its `_low` and `_high`."""
        import pandas as pd

        columns: dict[str, list[float | None]] = {}
        for name, chances in (("exactly", self.exactly), ("at_least", self.at_least)):
            rows = [chances(score) for score in range(PERFECT + 1)]
            columns[name] = [row.estimate for row in rows]
            columns[f"{name}_low"] = [row.low for row in rows]
            columns[f"{name}_high"] = [row.high for row in rows]
        return pd.DataFrame(columns, dtype=float).rename_axis("score")


@dataclass
class RackOutcomes:
    """How many racks had each frame, pending bonus, clearing ball (0 for none) and points."""

    rules: Rules
    counts: np.ndarray = field(
        default_factory=lambda: np.zeros((SECOND_FILL + 1, len(Pending), _ENDINGS, _RACK_POINTS), np.int64)
    )

    def add(self, racks: Mapping[str, np.ndarray]) -> None:
        """Count racks by their `RACK_COLUMNS`."""
        weights = points_per_pin(self.rules)
        stage = racks["frame"], racks["pending"]
        points = sum(weights[(*stage, ball)] * racks[f"ball{ball + 1}"] for ball in range(3))
        places = np.ravel_multi_index((*stage, racks["cleared_by"], points), self.counts.shape)
        self.counts += np.bincount(places, minlength=self.counts.size).reshape(self.counts.shape)

    def _stages(self) -> list[Stage]:
        """Those that have racks, in the order of play."""
        seen = np.argwhere(self.counts.any(axis=(2, 3))).tolist()
        return [Stage(frame, Pending(pending)) for frame, pending in seen]

    def _endings(self, stage: Stage) -> Iterator[tuple[Stage, np.ndarray]]:
        """For each way in which the rack has ended: the next stage, and the chance of it with each points."""
        counts = self.counts[stage.frame, stage.pending]
        for cleared_by in np.flatnonzero(counts.any(axis=1)).tolist():
            yield stage.after(cleared_by), counts[cleared_by] / counts.sum()

    def to_come(self) -> dict[Stage, np.ndarray]:
        """By stage: the chance of each number of points from the start of that rack to the game's end.

        It has the stages that have racks, and those at which the game is over.
        """
        over = [Stage(frame) for frame in range(SECOND_FILL - 1, SECOND_FILL + 2)]
        to_come = dict.fromkeys(over, _no_points())
        for stage in reversed(self._stages()):
            to_come[stage] = np.sum([_added(to_come[after], rack) for after, rack in self._endings(stage)], 0)
        return to_come

    def _so_far(self) -> dict[Stage, np.ndarray]:
        """By stage: the chance that a game comes to it with each number of points."""
        so_far: dict[Stage, np.ndarray] = defaultdict(lambda: np.zeros(SCORES), {Stage(): _no_points()})
        for stage in self._stages():
            for after, rack in self._endings(stage):
                so_far[after] += _added(so_far[stage], rack)
        return so_far

    def odds(self) -> ScoreOdds:
        """Of whole games, whose racks were all added. The variances are by the delta method.

        A chance is linear in the shares of one stage's outcomes. So the stage adds the variance, over its
        outcomes, of the chance given that outcome, divided by the number of its racks.
        """
        to_come, so_far = self.to_come(), self._so_far()
        of_exactly, of_at_least = np.zeros(SCORES), np.zeros(SCORES)
        for stage in self._stages():
            shares, given = [], []
            for after, rack in self._endings(stage):
                other_racks, points = _added(so_far[stage], to_come[after]), np.flatnonzero(rack)
                shares.append(rack[points])
                given.append(other_racks[np.arange(SCORES) - points[:, None]])  # shifted by the points
            rows, weights = np.concatenate(given), np.concatenate(shares)
            racks = self.counts[stage.frame, stage.pending].sum()
            of_exactly += _variance(rows, weights) / racks
            of_at_least += _variance(tails(rows), weights) / racks
        games, chances = int(self.counts[1].sum()), to_come[Stage()]
        return ScoreOdds(Chances(games, chances, of_exactly), Chances(games, tails(chances), of_at_least))


def _variance(rows: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return shares @ (rows - shares @ rows) ** 2
