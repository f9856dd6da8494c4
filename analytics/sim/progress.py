"""How far long work has come, as told to a caller's `progress` function."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from analytics.sim.experiment import Experiment
from analytics.sim.statistics import Estimate, Mean
from analytics.sim.store.run import Run, read_rows
from analytics.sim.tables import Chunk

_REPORT_SECONDS = 0.1
_RATE_REPORTS = 300  # the rate is taken over so many of the latest reports


@dataclass(frozen=True)
class Progress:
    """Counts are of games. The first report comes before any is played, and shows what was already stored."""

    done: int
    total: int
    rate: float | None  # games a second, lately
    headline: str  # what `estimate` measures
    estimate: Estimate | None

    @property
    def seconds_left(self) -> float | None:
        return (self.total - self.done) / self.rate if self.rate else None


Listener = Callable[[Progress], None]


class ProgressTracker:
    """Keeps the running mean, and reports to a listener a few times a second."""

    def __init__(self, experiment: Experiment, total: int, listener: Listener) -> None:
        self._experiment, self._total, self._listener = experiment, total, listener
        self._mean, self._played = Mean(), 0
        self._reports: deque[tuple[float, int]] = deque(maxlen=_RATE_REPORTS)

    @property
    def done(self) -> int:
        return self._mean.count * self._experiment.unit

    def recall(self, run: Run) -> None:
        """Count the stored games that are not counted yet."""
        for games in read_rows(run, "games", first=self.done):
            self._mean.add(self._experiment.samples(games))

    def recall_chunk(self, chunk: Chunk) -> None:
        if chunk.stop > self.done:
            self._mean.add(self._experiment.samples(chunk.between(self.done, chunk.stop).tables["games"]))

    def add(self, chunk: Chunk) -> None:
        """Count games that were just played."""
        self.recall_chunk(chunk)
        self._played += chunk.stop - chunk.first
        if time.monotonic() - self._reports[-1][0] >= _REPORT_SECONDS:
            self.report()

    def report(self) -> None:
        now = time.monotonic()
        self._reports.append((now, self._played))
        then, played = self._reports[0]
        rate = (self._played - played) / (now - then) if self._played > played and now > then else None
        estimate = self._mean.estimate() if self.done else None
        done = min(self.done, self._total)
        self._listener(Progress(done, self._total, rate, self._experiment.headline, estimate))


class Pace:
    """Reports on work through stored batches. The rate leaves out the first batch, which may compile."""

    def __init__(self, total: int, headline: str, listener: Listener | None) -> None:
        self._total, self._headline, self._listener = total, headline, listener
        self._first: tuple[float, int] | None = None
        if listener:
            listener(Progress(0, total, None, headline, None))

    def report(self, done: int, estimate: Estimate | None = None) -> None:
        now = time.monotonic()
        then, before = self._first = self._first or (now, done)
        rate = (done - before) / (now - then) if now > then else None
        if self._listener:
            self._listener(Progress(done, self._total, rate, self._headline, estimate))
