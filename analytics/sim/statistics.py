"""Estimates with 95% intervals, gathered batch by batch over independent units, and how they are written.

Means have Student's interval and shares have Wilson's.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike

Z95 = NormalDist().inv_cdf(0.975)
_RARE, _REMOTE = 1e-3, 1e-9  # chances


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. One unit gives no interval, and then `low` and `high` are None.

    >>> f"{Estimate(0.482, 0.481, 0.483):.1%}"
    '48.2% (48.1% to 48.3%)'
    """

    estimate: float
    low: float | None
    high: float | None

    def to_json(self) -> dict[str, float | None]:
        return {"estimate": self.estimate, "low": self.low, "high": self.high}

    def __format__(self, spec: str) -> str:
        spec = spec or ".2f"
        if self.low is None or self.high is None:
            return f"{self.estimate:{spec}} (too few games for an interval)"
        return f"{self.estimate:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


def t95(units: int) -> float:
    """How many standard errors a 95% interval reaches each way, when the spread comes from so many units.

    >>> round(t95(3), 2), round(t95(1000), 2)
    (4.3, 1.96)
    """
    from scipy.special import stdtrit  # slow to import, and many commands print no interval

    return float(stdtrit(units - 1, 0.975))


def with_margin(estimate: float, margin: float) -> Estimate:
    return Estimate(estimate, estimate - margin, estimate + margin)


def non_negative(figure: Estimate) -> Estimate:
    """With its interval cut off at 0, for a quantity such as a cost."""
    return figure if figure.low is None else Estimate(figure.estimate, max(figure.low, 0.0), figure.high)


def _student(mean: float, variance: float, units: int) -> Estimate:
    """`variance` is that of the mean itself."""
    if units < 2:
        return Estimate(mean, None, None)
    return with_margin(mean, t95(units) * math.sqrt(variance))


def _wilson(rate: float, trials: float, quantile: float = Z95) -> Estimate:
    pull = quantile**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Estimate(rate, min(max(centre - margin, 0.0), rate), max(min(centre + margin, 1.0), rate))


def share_of(rate: float, variance: float, units: int, most_trials: float = math.inf) -> Estimate:
    """Wilson's interval, for as many independent trials as would give the variance seen between units."""
    if units < 2:
        return Estimate(rate, None, None)
    if not variance:
        return _wilson(rate, units)
    return _wilson(rate, min(rate * (1 - rate) / variance, most_trials), t95(units))


def proportion(successes: float, trials: int) -> Estimate:
    """Wilson's interval for independent trials, which keeps a width at 0% and 100%.

    >>> percent(proportion(0, 10))
    '0.0% (0.0% to 27.8%)'
    """
    return _wilson(successes / trials, trials)


def slope(series: np.ndarray) -> Estimate:
    """The change from each of three or more values to the next, by least squares."""
    import numpy as np

    steps = np.arange(len(series)) - (len(series) - 1) / 2
    change = float(steps @ series / (steps @ steps))
    residuals = series - series.mean() - change * steps
    variance = float(residuals @ residuals / (len(series) - 2) / (steps @ steps))
    return _student(change, variance, len(series) - 1)  # the line has used one more degree of freedom


def by_pair(values: np.ndarray) -> np.ndarray:
    """One sample for each pair of games, from one value a game. Only the pairs are independent."""
    return values.reshape(-1, 2).mean(axis=1)


@dataclass
class Mean:
    """A running mean. Sums of whole numbers and halves are exact, so batching does not change them."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    @classmethod
    def of(cls, samples: ArrayLike) -> Mean:
        """The mean of samples that are all at hand.

        >>> print(Mean.of([1, 2, 6]).estimate())
        3.00 (-3.57 to 9.57)
        """
        mean = cls()
        mean.add(samples)
        return mean

    def add(self, samples: ArrayLike) -> None:
        import numpy as np

        values = np.asarray(samples, "float64")
        self.count += len(values)
        self.total += float(values.sum())
        self.squares += float((values * values).sum())

    def variance(self) -> float:
        """Of the mean."""
        residuals = max(self.squares - self.total * (self.total / self.count), 0.0)
        return residuals / max(self.count - 1, 1) / self.count

    def estimate(self) -> Estimate:
        return _student(self.total / self.count, self.variance(), self.count)

    def share(self) -> Estimate:
        """For samples from 0 to 1, such as the part of a pair of games that a player won."""
        return share_of(self.total / self.count, self.variance(), self.count)


@dataclass
class Ratio:
    """One count over another, such as strikes over frames.

    The cases within a game need not be independent, so the game is the unit.
    Sums of whole numbers are exact, so batching does not change them.
    """

    games: int = 0  # those with a case in them
    amount: float = 0
    cases: int = 0
    amount_squares: float = 0
    case_squares: int = 0
    products: float = 0

    def add(self, amounts: np.ndarray, cases: np.ndarray) -> None:
        """Both have one entry a game."""
        amounts = amounts if amounts.dtype.kind == "f" else amounts.astype("int64")
        cases = cases.astype("int64")
        self.games += int((cases > 0).sum())
        self.amount += amounts.sum().item()
        self.cases += int(cases.sum())
        self.amount_squares += (amounts @ amounts).item()
        self.case_squares += int(cases @ cases)
        self.products += (amounts @ cases).item()

    def variance(self) -> float:
        """Of the ratio, by the delta method."""
        amount, cases = self.amount, self.cases
        residuals = (
            cases**2 * self.amount_squares
            - 2 * amount * cases * self.products
            + amount**2 * self.case_squares
        )
        return max(residuals, 0) * self.games / (cases**4 * max(self.games - 1, 1))

    def mean(self) -> Estimate:
        return _student(self.amount / self.cases, self.variance(), self.games)

    def share(self) -> Estimate:
        return share_of(self.amount / self.cases, self.variance(), self.games, self.cases)

    def mean_chance(self) -> Estimate:
        """For cases that are chances, which vary less than trials do."""
        return share_of(self.amount / self.cases, self.variance(), self.games)


@dataclass(frozen=True)
class Difference:
    """The mean of one series less that of another."""

    mean: Estimate
    pairs: int = 0  # the samples that were compared one to one; 0 for independent series
    higher: Estimate | None = None  # the share of the pairs in which the first series is higher

    def to_json(self) -> dict[str, object]:
        higher = self.higher and self.higher.to_json()
        return {"mean": self.mean.to_json(), "pairs": self.pairs, "higher": higher}


def paired_difference(series: Iterable[np.ndarray], other: Iterable[np.ndarray]) -> Difference:
    """Sample by sample, for as long as both last. The two need not be cut into the same batches.

    >>> import numpy as np
    >>> gap = paired_difference([np.array([5, 7, 9])], [np.array([4]), np.array([10])])
    >>> gap.mean.estimate, gap.pairs, gap.higher.estimate
    (-1.0, 2, 0.5)
    """
    import numpy as np

    mean, higher = Mean(), 0
    others, waiting = iter(other), np.zeros(0)
    for samples in series:
        while len(waiting) < len(samples) and (more := next(others, None)) is not None:
            waiting = np.concatenate([waiting, more])
        if not len(waiting):
            break
        gaps = samples[: len(waiting)] - waiting[: len(samples)]
        mean.add(gaps)
        higher += int((gaps > 0).sum())
        waiting = waiting[len(gaps) :]
    return Difference(mean.estimate(), mean.count, proportion(higher, mean.count))


def independent_difference(mean: Estimate, other: Estimate) -> Difference:
    """The margins of the two intervals add in quadrature."""
    gap = mean.estimate - other.estimate
    if mean.high is None or other.high is None:
        return Difference(Estimate(gap, None, None))
    margin = math.hypot(mean.high - mean.estimate, other.high - other.estimate)
    return Difference(with_margin(gap, margin))


def sign(figure: Estimate, mark: float = 0) -> int:
    """1 or −1 if the whole interval lies on that side of `mark`, and otherwise 0."""
    if figure.low is None or figure.high is None:
        return 0
    return (figure.low > mark) - (figure.high < mark)


def scaled(estimate: Estimate, factor: float) -> Estimate:
    if estimate.low is None or estimate.high is None:
        return Estimate(estimate.estimate * factor, None, None)
    low, high = sorted((estimate.low * factor, estimate.high * factor))
    return Estimate(estimate.estimate * factor, low, high)


def number(estimate: Estimate, digits: int = 1, unit: str = "") -> str:
    """An estimate as text, with more digits if the interval would not show otherwise.

    >>> number(Estimate(194.31, 194.29, 194.33))
    '194.31 (194.29 to 194.33)'
    """
    if estimate.low is None or estimate.high is None:
        return f"{estimate.estimate:z,.{digits}f}{unit}".replace("-", "−")
    if digits and estimate.high > estimate.low:
        digits = max(digits, math.ceil(-math.log10((estimate.high - estimate.low) / 2)))
    value, low, high = (f"{x:z,.{digits}f}{unit}" for x in (estimate.estimate, estimate.low, estimate.high))
    return f"{value} ({low} to {high})".replace("-", "−")


def percent(estimate: Estimate) -> str:
    return number(scaled(estimate, 100), unit="%")


def one_in(chance: Estimate) -> str:
    """Such as "1 in 6,400 (6,100 to 6,700)". A chance that was never seen has only a bound."""

    def odds(value: float) -> str:
        return f"{float(f'{1 / value:.2g}'):,.0f}"

    if not chance.estimate:
        return f"under 1 in {odds(chance.high)}" if chance.high else "not seen"
    if chance.high and chance.high < _REMOTE:
        return f"under 1 in {odds(_REMOTE)}"
    interval = f" ({odds(chance.high)} to {odds(chance.low)})" if chance.low and chance.high else ""
    return f"1 in {odds(chance.estimate)}{interval}"


def percent_or_odds(chance: Estimate) -> str:
    """A percentage, or odds if it is small.

    >>> percent_or_odds(Estimate(0.41, 0.4, 0.42)), percent_or_odds(Estimate(1.6e-4, 1.5e-4, 1.7e-4))
    ('41.0% (40.0% to 42.0%)', '1 in 6,200 (5,900 to 6,700)')
    """
    return one_in(chance) if chance.estimate < _RARE and (chance.high or 1) < 10 * _RARE else percent(chance)


def share_cell(ratio: Ratio) -> str:
    return percent(ratio.share()) if ratio.cases else "–"


def mean_cell(ratio: Ratio) -> str:
    return number(ratio.mean(), 2) if ratio.cases else "–"
